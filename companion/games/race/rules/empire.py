"""What one player has: a tableau, goods, chips and a hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar, cast

from companion.games.race.cards.catalogue import Edition, base_game
from companion.games.race.cards.facts import Card, Power

P = TypeVar("P", bound=Power)

STARTING_HAND = 4
HAND_LIMIT = 10


@dataclass(frozen=True, slots=True)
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
        return base_game(self.edition)[card_id]

    @property
    def cards(self) -> list[Card]:
        catalogue = base_game(self.edition)
        return [catalogue[card_id] for card_id in self.tableau]

    def powers(self, kind: type[P]) -> Sequence[tuple[Card, P]]:
        return cast("Sequence[tuple[Card, P]]", _powers(self.edition, self.tableau).get(kind, ()))

    def drawing(self, cards: int) -> "Empire":
        """A negative number leaves the hand. The count may be too low, so it stops at none."""
        return replace(self, hand=max(0, self.hand + cards)) if cards else self

    def with_goods(self, worlds: Iterable[str]) -> "Empire":
        return replace(self, goods=tuple(filter(set(worlds).__contains__, self.tableau)))

    def placing(self, card: Card) -> "Empire":
        """A windfall world comes with a good."""
        goods = (*self.goods, card.id) if card.windfall else self.goods
        return replace(self, tableau=(*self.tableau, card.id), goods=goods)

    def without(self, card_id: str) -> "Empire":
        at = self.tableau.index(card_id)
        return replace(self, tableau=self.tableau[:at] + self.tableau[at + 1 :]).with_goods(self.goods)


@lru_cache(maxsize=64)
def _powers(edition: Edition, tableau: tuple[str, ...]) -> dict[type[Power], list[tuple[Card, Power]]]:
    by_kind: dict[type[Power], list[tuple[Card, Power]]] = {}
    for card in map(base_game(edition).__getitem__, tableau):
        for power in card.powers:
            by_kind.setdefault(type(power), []).append((card, power))
    return by_kind
