"""Reinforcements, until the table resolves the encounter."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import board, deck, hands, hazards, kickers, powers, reinforcements, subjects, totals
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.events import Verdict
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.phases import resolution
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Outcome, Side
from companion.play.messages import Message, player, verbatim

RESULTS: Final = (Outcome.OFFENSE_WINS, Outcome.DEFENSE_WINS, Outcome.DEAL, Outcome.BOTH_LOSE)


def forecast(outcome: Outcome) -> Message:
    return tell("outcome.try-deal" if outcome is Outcome.DEAL else f"outcome.{outcome}")


def standing(verdict: Verdict) -> Message:
    """Who is ahead while cards can still be played."""
    winner, sums = verdict.outcome.winner, verdict.totals
    if winner is None:
        return forecast(verdict.outcome)
    margin = sums[winner] - sums[winner.other] if sums else 0
    return tell(f"leads.{winner}", by=margin) if margin > 0 else tell(f"ahead.{winner}")


def doubts(p: Position) -> tuple[Message, ...]:
    """The names of the powers and hazards that are not played here, and could change the result."""
    deciding = (verbatim(hazard.name) for hazard in hazards.in_force(p) if hazard.decides)
    return (*(me.title for me in powers.may_decide(p)), *deciding)


def asks(p: Position) -> Iterator[Ask]:
    yield Ask("resolve", None, tell("ask.resolve"), lambda: _results(p), "resolve")
    if not p.encounter.decided:
        yield from kickers.asks(p)
        yield from (_reinforce(p, seat) for seat in board.timing_order(p))


def _results(p: Position) -> Iterator[Choice]:
    """Where a power that is not played could have changed the result, the table may give another."""
    worked_out = totals.verdict(p).outcome
    yield Choice("resolve", forecast(worked_out), resolution.resolve)

    def overrule(p: Position, outcome: Outcome) -> Position:
        return resolution.resolve(p.with_encounter(replace(p.encounter, overruled=outcome)))

    for outcome in RESULTS if doubts(p) else ():
        if outcome is not worked_out:
            label, subject = tell("overrule", result=forecast(outcome)), subjects.Overrule(outcome)
            yield Choice(f"overrule:{outcome}", label, do(overrule, outcome), odds=0, subject=subject)


def _reinforce(p: Position, seat: int) -> Ask:
    own = board.side_of(p, seat)

    def cards(values: Iterable[int]) -> Iterator[Choice]:
        warning = hands.empty_handed(p, seat) if own else tell("warn.bystander", player=player(seat))
        for side in (own, own.other) if own else Side:
            for value in values:
                yield reinforcements.choice(seat, side, value, warning)

    usual = deck.REINFORCEMENTS
    return Ask(
        "reinforce",
        seat,
        tell("ask.reinforce", player=player(seat)),
        lambda: cards(usual if own else ()),
        required=False,
        more=lambda: cards(deck.other_reinforcements(p) if own else usual),
        waits=False,
        standing=True,
    )
