"""What the voice says of a step: how an encounter or a deal came out."""

from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.phases import deal, reveal
from companion.games.cosmic.rules.position import Outcome, Position, Side, Stage, add_up
from companion.play.messages import Message, player
from companion.play.protocol import Moment


def between(before: Position, after: Position) -> tuple[Moment, ...]:
    """A result that a late card or a correction overturns is told again."""
    was, now = before.encounter, after.encounter
    if now.stage is Stage.DEAL and was.stage is not Stage.DEAL:
        return (Moment("negotiation", reveal.forecast(Outcome.DEAL)),)
    if now.outcome is None or now.outcome is was.outcome:
        return ()
    return (Moment("result", _brief(now.outcome), _full(after, now.outcome), subject=now.outcome),)


def _brief(outcome: Outcome) -> Message:
    return tell("deal.walk-away" if outcome is Outcome.FAILED_DEAL else f"outcome.{outcome}")


def _full(p: Position, outcome: Outcome) -> Message:
    encounter, result = p.encounter, tell(f"outcome.{outcome}")
    if outcome is Outcome.DEAL and (terms := deal.each_term(p, encounter.terms)):
        return tell("moment.details", result=result, details=terms)
    if encounter.sums:
        totals = add_up(encounter.sums)
        sides = tuple(tell("moment.total", player=player(encounter.main(side)), total=totals[side]) for side in Side)
        return tell("moment.details", result=result, details=sides)
    return result
