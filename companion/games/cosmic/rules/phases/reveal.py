"""Reinforcements, until the table resolves the encounter."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, deck, hands, reinforcements, totals
from companion.games.cosmic.rules.asks import Ask, Choice
from companion.games.cosmic.rules.events import Verdict
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.phases import resolution
from companion.games.cosmic.rules.position import Outcome, Position, Side
from companion.play.messages import Message, player


def forecast(outcome: Outcome) -> Message:
    return tell("outcome.try-deal" if outcome is Outcome.DEAL else f"outcome.{outcome}")


def standing(verdict: Verdict) -> Message:
    """Who is ahead while cards can still be played."""
    winner, sums = verdict.outcome.winner, verdict.totals
    if winner is None:
        return forecast(verdict.outcome)
    margin = sums[winner] - sums[winner.other] if sums else 0
    return tell(f"leads.{winner}", by=margin) if margin > 0 else tell(f"ahead.{winner}")


def asks(p: Position) -> Iterator[Ask]:
    def choices() -> list[Choice]:
        return [Choice("resolve", forecast(totals.verdict(p).outcome), resolution.resolve)]

    yield Ask("resolve", None, tell("ask.resolve"), choices, "resolve")
    for seat in board.timing_order(p):
        yield _reinforce(p, seat)


def _reinforce(p: Position, seat: int) -> Ask:
    own = board.side_of(p, seat)

    def cards(values: Iterable[int]) -> Iterator[Choice]:
        warning = hands.empty_handed(p, seat) if own else tell("warn.bystander", player=player(seat))
        for side in (own, own.other) if own else Side:
            for value in values:
                yield replace(reinforcements.choice(seat, side, value), warning=warning)

    usual = deck.REINFORCEMENTS
    return Ask(
        "reinforce",
        seat,
        tell("ask.reinforce", player=player(seat)),
        lambda: cards(usual if own else ()),
        required=False,
        more=lambda: cards(deck.OTHER_REINFORCEMENTS if own else usual),
        waits=False,
        standing=True,
    )
