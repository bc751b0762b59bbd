"""What the voice says of a step: who meets whom, what the cards show, and how the encounter or the deal came out."""

from companion.games.cosmic.rules import board, flow, totals
from companion.games.cosmic.rules.encounter import Encounter, Stage
from companion.games.cosmic.rules.labels import card_name, tell, unnumbered
from companion.games.cosmic.rules.phases import deal, reveal
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Outcome, Side, Term, add_up
from companion.play.messages import Message, player
from companion.play.protocol import Moment


def between(before: Position, after: Position) -> tuple[Moment, ...]:
    """A result that a late card or a correction overturns is told again."""
    was, now = before.encounter, after.encounter
    if now.stage is Stage.DEAL and was.stage is not Stage.DEAL:
        return (Moment("negotiation", reveal.forecast(Outcome.DEAL), tell("moment.clock-started")),)
    if now.stage is Stage.TERMS and was.stage is Stage.DEAL:
        return (Moment("agreement", tell("outcome.agreed")),)
    if now.stage is Stage.REVEAL and was.stage is not Stage.REVEAL and now.cards:
        return (_reveal(after),)
    if now.stage is Stage.LAUNCH and now.defense not in (None, was.defense):
        meeting = tell("moment.meeting", offense=player(now.offense), defense=player(now.main(Side.DEFENSE)))
        return (Moment("meeting", full=meeting),)
    if now.outcome is None or now.outcome is was.outcome:
        return ()
    return (Moment("result", _brief(now.outcome), _full(after, now.outcome), subject=now.outcome),)


def _reveal(p: Position) -> Moment:
    """Who leads is not said while a part of a total has yet to be entered."""
    encounter = p.encounter
    shown = tuple(
        tell("moment.shows", player=player(encounter.main(side)), card=card_name(encounter.cards[side]))
        for side in Side
    )
    if any(ask.completes_totals for ask in flow.power_asks(p)):
        return Moment("reveal", full=tell("list", items=shown))
    verdict = totals.verdict(p)
    details = _totals(encounter, verdict.sums) if verdict.sums else shown
    said = tell("moment.details", result=reveal.standing(verdict), details=details)
    if causes := reveal.doubts(p):
        said = tell("moment.and", said=said, more=tell("why.may-differ", causes=causes))
    return Moment("reveal", full=said)


def _totals(encounter: Encounter, sums: dict[Side, tuple[Term, ...]]) -> tuple[Message, ...]:
    return tuple(tell("moment.total", player=player(encounter.main(side)), total=n) for side, n in add_up(sums).items())


def _brief(outcome: Outcome) -> Message:
    return tell("deal.walk-away" if outcome is Outcome.FAILED_DEAL else f"outcome.{outcome}")


def _full(p: Position, outcome: Outcome) -> Message:
    encounter, result = p.encounter, tell(f"outcome.{outcome}")
    if outcome is Outcome.DEAL and (terms := deal.each_term(p, encounter.terms)):
        return unnumbered(tell("moment.details", result=result, details=terms))
    if outcome is Outcome.FAILED_DEAL:
        return deal.stakes(p)
    said = tell("moment.result", result=result)
    if encounter.sums:
        said = tell("moment.details", result=result, details=_totals(encounter, encounter.sums))
    for seat in board.timing_order(p):
        if deeds := tuple(line.text for line in encounter.to_do if line.seat == seat):
            said = tell("moment.then", said=said, player=player(seat), deeds=deeds)
    return said
