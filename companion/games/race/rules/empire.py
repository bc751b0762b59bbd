"""What one player has: a tableau, goods, chips and a hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter
from typing import TypeVar

from companion.games.race.cards.catalogue import Edition, all_sets
from companion.games.race.cards.facts import Card, Match, Power
from companion.games.race.cards.powers import Adding, Figure, Situation, military
from companion.play.messages import Message

P = TypeVar("P", bound=Power)

STARTING_HAND = 4
HAND_LIMIT = 10

# One part of a sum: where it comes from (often a card's name), and how much.
Term = tuple[Message | str, int]


def total(terms: Iterable[Term]) -> int:
    return sum(map(itemgetter(1), terms))


@dataclass(frozen=True)
class Empire:
    edition: Edition
    # Card ids, in order of placing.
    tableau: tuple[str, ...] = ()
    # The worlds that hold a good, in the same order.
    goods: tuple[str, ...] = ()
    chips: int = 0
    hand: int = STARTING_HAND
    # How many cards this player last chose to discard for VP, which is what is suggested next time.
    usual_discards: int = 0

    def card(self, card_id: str) -> Card:
        return all_sets(self.edition)[card_id]

    @cached_property
    def cards(self) -> Sequence[Card]:
        return tuple(map(all_sets(self.edition).__getitem__, self.tableau))

    def powers(self, kind: type[P]) -> list[tuple[Card, P]]:
        return [(card, power) for card in self.cards for power in card.powers if isinstance(power, kind)]

    @cached_property
    def _adding(self) -> dict[Figure, list[tuple[Card, Adding]]]:
        found: dict[Figure, list[tuple[Card, Adding]]] = {}
        for card, power in self.powers(Adding):
            found.setdefault(power.figure, []).append((card, power))
        return found

    def terms(self, figure: Figure, target: Card | Match | None = None) -> list[Term]:
        """What each card adds to a figure."""
        return self.terms_in(figure, Situation(self.cards, target)) if figure in self._adding else []

    def terms_in(self, figure: Figure, situation: Situation) -> list[Term]:
        powers = self._adding.get(figure, ())
        return [(card.name, value) for card, power in powers if (value := power.value(card, situation))]

    @property
    def military(self) -> int:
        return military(self.cards)

    def drawing(self, cards: int) -> "Empire":
        """A negative number leaves the hand. The count may be too low, so it stops at none."""
        hand = max(0, self.hand + cards)
        return self if hand == self.hand else replace(self, hand=hand)

    def with_goods(self, worlds: Iterable[str]) -> "Empire":
        return replace(self, goods=tuple(filter(set(worlds).__contains__, self.tableau)))

    def placing(self, card: Card) -> "Empire":
        """A windfall world comes with a good."""
        goods = (*self.goods, card.id) if card.windfall else self.goods
        return replace(self, tableau=(*self.tableau, card.id), goods=goods)

    def without(self, card_id: str) -> "Empire":
        at = self.tableau.index(card_id)
        return replace(self, tableau=self.tableau[:at] + self.tableau[at + 1 :]).with_goods(self.goods)
