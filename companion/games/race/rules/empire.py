"""What one player has: a tableau, goods, chips and a hand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter
from typing import TypeVar

from companion.games.race.cards.catalogue import Edition, all_sets
from companion.games.race.cards.facts import Card, Match, Power, Special
from companion.games.race.cards.powers import Adding, Figure, Situation, military
from companion.play.messages import Message

P = TypeVar("P", bound=Power)

STARTING_HAND = 4
HAND_LIMIT, LARGER_HAND_LIMIT = 10, 12
FULL_TABLEAU, LARGER_FULL_TABLEAU = 12, 14

# One part of a sum: where it comes from (often a card's name), and how much.
Term = tuple[Message | str, int]


def total(terms: Iterable[Term]) -> int:
    return sum(map(itemgetter(1), terms))


@dataclass(frozen=True, slots=True)
class Margin:
    """How many fewer, and how many more, there may really be than are counted."""

    fewer: int = 0
    more: int = 0

    def __bool__(self) -> bool:
        return bool(self.fewer or self.more)

    def allowing(self, *differences: int) -> "Margin":
        """Wider by the furthest that any one of these would go."""
        return Margin(self.fewer - min((0, *differences)), self.more + max((0, *differences)))


@dataclass(frozen=True, slots=True)
class Doubt:
    """What assumed answers leave open, until a correction says how things are."""

    chips: Margin = Margin()
    prestige: Margin = Margin()
    # The worlds that may or may not hold a good.
    goods: tuple[str, ...] = ()
    hand: bool = False
    # The unseen gains that its player has been asked about outright.
    told: tuple[str, ...] = ()

    def settled(self, what: str, card: str) -> "Doubt":
        """Once a correction of this kind has been made."""
        return Doubt(
            Margin() if what == "chips" else self.chips,
            Margin() if what == "prestige" else self.prestige,
            tuple(world for world in self.goods if world != card),
            self.hand and what not in ("hand", "hand-in-develop"),
            self.told,
        )


@dataclass(frozen=True)
class Empire:
    edition: Edition
    # Card ids, in order of placing.
    tableau: tuple[str, ...] = ()
    # The worlds that hold a good, in the same order. One that stockpiles comes once for each.
    goods: tuple[str, ...] = ()
    chips: int = 0
    hand: int = STARTING_HAND
    # How many cards this player last chose to discard for VP, which is what is suggested next time.
    usual_discards: int = 0
    # Likewise, the cards whose exchange in Consume was last taken up.
    usual_exchanges: tuple[str, ...] = ()
    # The start world, which fixes the turn order even after it has left.
    home: str | None = None
    prestige: int = 0
    # It has gained prestige and led alone ever since, which earns a card as the next round begins.
    marked: bool = False
    # The search or the prestige action has been made.
    spent: bool = False
    # Cards under Galactic Scavengers.
    saved: int = 0
    # The goals that it holds, and the "most" goals for which it is level with the best.
    goals: tuple[str, ...] = ()
    tied_goals: tuple[str, ...] = ()
    # Cards more for every sale, on the stock that a prestige Trade works with.
    premium: int = 0
    doubt: Doubt = Doubt()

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

    @cached_property
    def military(self) -> int:
        return military(self.cards)

    @cached_property
    def specials(self) -> frozenset[Special]:
        return frozenset(rule for card in self.cards for rule in card.special)

    @property
    def hand_limit(self) -> int:
        return LARGER_HAND_LIMIT if Special.HAND_OF_12 in self.specials else HAND_LIMIT

    @property
    def ends_at(self) -> int:
        """The size of this tableau that ends the game."""
        return LARGER_FULL_TABLEAU if Special.ENDS_AT_14 in self.specials else FULL_TABLEAU

    def gaining(self, prestige: int) -> "Empire":
        """A negative number is spent."""
        if not prestige:
            return self
        return replace(self, prestige=max(0, self.prestige + prestige), marked=self.marked or prestige > 0)

    def drawing(self, cards: int) -> "Empire":
        """A negative number leaves the hand. The count may be too low, so it stops at none."""
        hand = max(0, self.hand + cards)
        return self if hand == self.hand else replace(self, hand=hand)

    def with_goods(self, worlds: Iterable[str]) -> "Empire":
        counts = Counter(worlds)
        held = (world for world in dict.fromkeys(self.tableau) if world in counts)
        goods = (world for world in held for _ in range(counts[world] if self.card(world).stockpiles else 1))
        return replace(self, goods=tuple(goods))

    def without_goods(self, worlds: Iterable[str]) -> "Empire":
        """One good from each."""
        gone = Counter(worlds)
        return replace(self, goods=tuple((Counter(self.goods) - gone).elements())) if gone else self

    def placing(self, card: Card) -> "Empire":
        """A windfall world comes with a good."""
        goods = (*self.goods, card.id) if card.windfall else self.goods
        return replace(self, tableau=(*self.tableau, card.id), goods=goods)

    def without(self, card_id: str) -> "Empire":
        """With its goods, and the cards under it."""
        at = self.tableau.index(card_id)
        saved = 0 if Special.STARTS_BY_SAVING in self.card(card_id).special else self.saved
        return replace(self, tableau=self.tableau[:at] + self.tableau[at + 1 :], saved=saved).with_goods(self.goods)
