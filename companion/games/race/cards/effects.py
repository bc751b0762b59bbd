"""What a consume power does with goods: what it may take, what it must, and what it gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from companion.games.race.cards.facts import PRICES, Good

# As many times as there are goods.
UNLIMITED = 1000


class Gain(NamedTuple):
    """VP are counted before doubling. Gains compare in the order of their fields."""

    vp: int = 0
    prestige: int = 0
    cards: int = 0


NO_GAIN = Gain()


def added(gains: Iterable[Gain]) -> Gain:
    return Gain(*map(sum, zip(*gains, strict=True)))


class HeldGood(NamedTuple):
    world: str
    # None if its owner names the kind each time. A power that needs certain kinds may take it, and need not.
    kind: Good | None
    # What it sells for, with trade bonuses.
    price: int
    # How much its owner would like to keep it, which decides between plans that gain the same.
    worth: int = 0


class Sale(Enum):
    PLAIN = auto()
    WITH_BONUSES = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Effect:
    """Takes a good for each of `kinds` (None is any kind) and gives `each`, as often as it can, up to `times`."""

    kinds: tuple[Good | None, ...] = (None,)
    times: int = 1
    each: Gain = NO_GAIN
    # Added once, if it takes anything.
    once: Gain = NO_GAIN
    # It takes no two goods of one kind.
    different: bool = False
    # It takes only the good on this world.
    world: str | None = None
    # It also gives the good's price in cards.
    sale: Sale | None = None

    def __post_init__(self) -> None:
        assert 1 in (len(self.kinds), self.times), "the search relies on a power that repeats taking single goods"

    @property
    def capacity(self) -> int:
        return len(self.kinds) * self.times

    def accepts(self, good: HeldGood) -> bool:
        right_kind = None in self.kinds or good.kind is None or good.kind in self.kinds
        return right_kind and self.world in (None, good.world)

    def may_combine(self, goods: Sequence[HeldGood]) -> bool:
        """Whether these goods could be among those that it takes."""
        kinds = [good.kind for good in goods if good.kind]
        if self.different:
            return len(set(kinds)) == len(kinds)
        beyond_named = sum(max(0, kinds.count(kind) - self.kinds.count(kind) * self.times) for kind in set(kinds))
        return beyond_named <= self.kinds.count(None) * self.times and all(map(self.accepts, goods))

    def can_take(self, goods: Sequence[HeldGood]) -> bool:
        """Whether it could take just these goods, if there were no others."""
        return len(goods) % len(self.kinds) == 0 and len(goods) <= self.capacity and self.may_combine(goods)

    def must_take(self, goods: Sequence[HeldGood]) -> int:
        """How many of these goods it takes, at the least."""
        kinds = [good.kind for good in goods if self.world in (None, good.world)]
        usable = len(set(kinds) - {None}) if self.different else len(kinds)
        times = min(self.times, usable // len(self.kinds))
        for kind in filter(None, self.kinds):
            times = min(times, kinds.count(kind) // self.kinds.count(kind))
        return times * len(self.kinds)

    def must_go_on(self, taken: Sequence[HeldGood], others: Sequence[HeldGood]) -> bool:
        """Whether, having taken some goods, it must take more from the others."""
        if self.different:
            others = [good for good in others if self.may_combine((*taken, good))]
        return len(taken) < self.capacity and self.must_take(others) > 0

    def gain(self, goods: Sequence[HeldGood]) -> Gain:
        if not goods:
            return NO_GAIN
        prices = [Gain(cards=self._price(good)) for good in goods if self.sale]
        return added([self.once, *[self.each] * (len(goods) // len(self.kinds)), *prices])

    def _price(self, good: HeldGood) -> int:
        if self.sale is Sale.WITH_BONUSES:
            return good.price
        return PRICES[good.kind] if good.kind else max(PRICES.values())
