"""Kickers, which multiply a main player's attack, compensation, or the opponent's loss from a failed deal."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.games.cosmic.rules import deck, hands, subjects
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.card_kinds import CROOKED_DEAL, REVERSE_POLARITY, Card, Kicker, negotiates
from companion.games.cosmic.rules.encounter import Encounter
from companion.games.cosmic.rules.events import Payout, Verdict
from companion.games.cosmic.rules.labels import kicker_name, tell
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import player


def asks(p: Position) -> Iterator[Ask]:
    return (_ask(p, side) for side in Side if side not in p.encounter.kickers)


def _ask(p: Position, side: Side) -> Ask:
    seat = p.encounter.main(side)

    def lay(p: Position, kicker: Kicker) -> Position:
        p = p.with_encounter(replace(p.encounter, kickers={**p.encounter.kickers, side: kicker}))
        return hands.spend(p, seat, "kicker")

    def choices(kickers: Iterable[Kicker]) -> Iterator[Choice]:
        for kicker in kickers:
            name = f"times:{kicker}" if isinstance(kicker, int) else kicker
            warning = hands.empty_handed(p, seat)
            yield Choice(name, kicker_name(kicker), do(lay, kicker), warning, subject=subjects.Kicker(kicker))

    text = tell("ask.kicker", player=player(seat))
    usual, rare = lambda: choices(deck.KICKERS), lambda: choices(deck.other_kickers(p))
    return Ask("kicker", seat, text, usual, required=False, more=rare, waits=False, standing=True)


def on_attack(encounter: Encounter, side: Side) -> Iterator[tuple[Side, Kicker, int]]:
    """Each kicker that multiplies a side's attack: whose it is, and by how much."""
    for owner, kicker in encounter.kickers.items():
        if kicker == REVERSE_POLARITY:
            yield owner, kicker, -1
        elif owner is side and isinstance(kicker, int):
            yield owner, kicker, kicker


def on_negotiate(encounter: Encounter, side: Side, card: Card | None) -> int:
    """A kicker follows the kind that its card ends up as."""
    kicker = encounter.kickers.get(side)
    return kicker if isinstance(kicker, int) and negotiates(card) else 1


def compensation(encounter: Encounter, verdict: Verdict, seat: int, side: Side, ships: int) -> Payout:
    """What the cards give a beaten player who lost that many ships, before any power."""
    due = Payout(seat, side, verdict, ships, earned=0, payer=encounter.main(side.other))
    if seat != encounter.main(side) or not verdict.compensates(side):
        return due
    card = verdict.cards[side]
    return replace(
        due, earned=1, each=on_negotiate(encounter, side, card), extra=int(card == CROOKED_DEAL and ships > 0)
    )
