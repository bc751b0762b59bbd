"""The exact search for the best Consume plans.

Trying each power on each good in each order takes minutes on a large tableau. But what a plan gains depends only on
each power's share of the goods, and most powers care only how many goods they get. So there are three steps:

1. `_divisions` lists the ways to give each power a share, the greatest gain first, for as long as they are wanted.
2. `_kept` says whether a division can be played in some order, and how much the goods that it leaves are worth.
3. `_first_plan` puts the best divisions of one gain in order, and names the goods.

Order matters little. A power that gets all it can hold may go at any time. One that stops short must wait until the
other goods that it would have to take are gone, and one that gets nothing must find nothing to take at the end.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from itertools import combinations, combinations_with_replacement, count, groupby, islice
from operator import itemgetter, sub
from typing import NamedTuple, TypeVar

from companion.games.race.cards.effects import Effect, Gain, HeldGood, Sale, added
from companion.games.race.rules.phases.consuming import ConsumePower, GoodsLeft
from companion.games.race.rules.subjects import Plan

T = TypeVar("T")

BEST_FEW = 5


Handful = tuple[HeldGood, ...]
# How many goods there are in each pile, and last how many in all. A power that takes any goods lowers only the last.
Counts = tuple[int, ...]


@dataclass(frozen=True, slots=True, eq=False)
class _Share:
    """What one power gets, told only as exactly as that power cares."""

    effect: Effect
    # One handful that would do.
    example: Handful
    # For each of its goods, all that could stand in for it. Empty for a power that takes any goods.
    slots: tuple[frozenset[HeldGood], ...]
    gain: Gain
    # The goods that it would have to take as well, if they were still there.
    waits_for: frozenset[HeldGood]


Division = tuple[_Share, ...]


class _Choice(NamedTuple):
    """Shares for all the powers that have one effect."""

    shares: Division
    needs: Counts
    score: int
    # What the powers that are not full demand of the end: these goods are gone, and at most so many are left.
    must_go: frozenset[HeldGood]
    may_stay: int


@lru_cache(maxsize=256)
def search(start: GoodsLeft) -> "Search":
    """Goods and powers outlast many steps of a game, so their search is kept."""
    return Search(start)


class Search:
    def __init__(self, start: GoodsLeft) -> None:
        self._powers: dict[Effect, list[ConsumePower]] = {}
        for power in start.powers:
            self._powers.setdefault(power.effect, []).append(power)
        # A pile is the goods of one kind. A good that some power asks for by its world is a pile by itself.
        named = {effect.world for effect in self._powers}
        self._pile = {good: (good.kind or "", good.world if good.world in named else "") for good in start.goods}
        self._goods = sorted(start.goods, key=lambda good: good.worth)

    @cached_property
    def best_gain(self) -> Gain:
        best = next(division for _, division in self._divisions() if self._kept(division, self._goods) is not None)
        return added(share.gain for share in best)

    @cached_property
    def best_plans(self) -> tuple[Plan, ...]:
        """For each of the best few gains, the plan that keeps the goods of most worth. The best is first."""
        return tuple(islice(self._plans(), BEST_FEW))

    def _plans(self) -> Iterator[Plan]:
        for _, level in groupby(self._divisions(), itemgetter(0)):
            by_worth: dict[int, list[Division]] = {}
            for _, division in level:
                if (worth := self._kept(division, self._goods)) is not None:
                    by_worth.setdefault(worth, []).append(division)
            if by_worth:
                yield self._first_plan(by_worth[max(by_worth)], max(by_worth))

    def _label(self, effect: Effect, good: HeldGood) -> Hashable:
        """All that this effect can tell about a good."""
        if _takes_any(effect):
            return None
        return self._pile_and_price(good) if effect.sale is Sale.WITH_BONUSES else self._pile[good]

    def _pile_and_price(self, good: HeldGood) -> tuple[tuple[str, str], int]:
        return self._pile[good], good.price

    def _shares(self, effect: Effect) -> Iterator[_Share]:
        alike = _grouped(filter(effect.accepts, self._goods), lambda good: self._label(effect, good))
        like = {good: frozenset(group) for group in alike for good in group}
        for size in range(0, min(effect.capacity, len(self._goods)) + 1, len(effect.kinds)):
            for handful in filter(effect.can_take, _handfuls(alike, size)):
                slots = () if _takes_any(effect) else tuple(like[good] for good in handful)
                awaited = (good for group in alike if effect.must_go_on(handful, group[:1]) for good in group)
                yield _Share(effect, handful, slots, effect.gain(handful), frozenset(awaited))

    def _choices(self, effect: Effect, piles: Sequence[Handful]) -> Iterator[_Choice]:
        for shares in combinations_with_replacement(self._shares(effect), len(self._powers[effect])):
            if _deadlocked(shares):
                continue
            named = [self._pile[good] for share in shares if share.slots for good in share.example]
            size = sum(len(share.example) for share in shares)
            satisfied = size == effect.capacity * len(shares)
            yield _Choice(
                shares,
                needs=(*(named.count(self._pile[pile[0]]) for pile in piles), size),
                score=sum(_score(share.gain) for share in shares),
                must_go=frozenset().union(*(share.waits_for for share in shares)),
                may_stay=len(effect.kinds) - 1 if _takes_any(effect) and not satisfied else len(self._goods),
            )

    def _divisions(self) -> Iterator[tuple[int, Division]]:
        """A* search, one effect at a time. It gives every division that can be played, and a few that cannot."""
        piles = _grouped(self._goods, self._pile.__getitem__)
        steps = [list(self._choices(effect, piles)) for effect in sorted(self._powers, key=_fussiest_first)]
        # The most that the steps from each one on could take.
        room = [(0,) * (len(piles) + 1)]
        for choices in reversed(steps):
            most = map(max, zip(*(choice.needs for choice in choices), strict=True))
            room.insert(0, tuple(map(sum, zip(most, room[0], strict=True))))

        def affordable(step: int, left: Counts) -> Iterator[tuple[_Choice, Counts]]:
            for choice in steps[step]:
                after = tuple(map(sub, left, choice.needs))
                if min(after) >= 0:
                    yield choice, after

        def at_best(step: int, left: Counts) -> int:
            """The most that the steps from this one on could score, if no power had to take anything."""
            return best_within_room(step, tuple(map(min, left, room[step]))) if step < len(steps) else 0

        @cache
        def best_within_room(step: int, left: Counts) -> int:
            return max(choice.score + at_best(step + 1, after) for choice, after in affordable(step, left))

        def too_many_stay(step: int, left: Counts, so_far: _Choice) -> bool:
            *in_piles, in_all = left
            free = sum(number for pile, number in zip(piles, in_piles, strict=True) if pile[0] not in so_far.must_go)
            return in_all - room[step][-1] > min(free, so_far.may_stay)

        # Of equal hopes the newest goes first, so that a division is finished before another is begun.
        newest = count(0, -1)
        counts = (*map(len, piles), len(self._goods))
        queue = [(0, next(newest), 0, counts, _Choice((), (), 0, frozenset(), len(self._goods)))]
        while queue:
            _, _, step, left, so_far = heappop(queue)
            if step == len(steps):
                yield so_far.score, so_far.shares
                continue
            for choice, after in affordable(step, left):
                joined = _Choice(
                    so_far.shares + choice.shares,
                    (),
                    so_far.score + choice.score,
                    so_far.must_go | choice.must_go,
                    min(so_far.may_stay, choice.may_stay),
                )
                if not too_many_stay(step + 1, after, joined):
                    heappush(queue, (-joined.score - at_best(step + 1, after), next(newest), step + 1, after, joined))

    def _kept(self, division: Division, goods: Sequence[HeldGood]) -> int | None:
        """The most that the goods left at the end can be worth, or None if the division cannot be played on these."""
        short = [share for share in division if share.waits_for and share.example]
        if _deadlocked(short):
            return None
        # The goods come in order of worth, so each slot takes the one that is missed least.
        spare = list(goods)
        for share in division:
            for slot in share.slots:
                good = next(filter(slot.__contains__, spare), None)
                if good is None:
                    return None
                spare.remove(good)
        staying = len(goods) - sum(len(share.example) for share in division)
        # A power that takes any goods and stops short goes last, so it cannot have goods that another waits for.
        if last := next((share for share in short if not share.slots), None):
            late = [good for good in spare if not any(good in share.waits_for for share in short if share.slots)]
            return 0 if not staying and len(late) >= len(last.example) else None
        if not staying:
            return 0
        must_go = frozenset().union(*(share.waits_for for share in division))
        may_stay = [good for good in reversed(spare) if good not in must_go]
        unused = [share.effect for share in division if not share.example and share.effect.must_take(may_stay)]
        endings = _handfuls(_grouped(may_stay, self._pile.__getitem__) if unused else [tuple(may_stay)], staying)
        legal = (ending for ending in endings if not any(effect.must_take(ending) for effect in unused))
        return max((sum(good.worth for good in ending) for ending in legal), default=None)

    def _first_plan(self, divisions: list[Division], worth: int) -> Plan:
        """At each step, the first use in tableau order after which one of the divisions can still keep this worth."""
        plan: Plan = ()
        goods, powers = self._goods, {effect: iter(powers) for effect, powers in self._powers.items()}
        while any(share.example for share in divisions[0]):
            effect, handful, goods, divisions = next(self._next_uses(divisions, goods, worth))
            plan += (next(powers[effect]).on(handful),)
        return plan

    def _next_uses(
        self, divisions: list[Division], goods: list[HeldGood], worth: int
    ) -> Iterator[tuple[Effect, Handful, list[HeldGood], list[Division]]]:
        """Each legal use that some of the divisions allow, with the goods and the rest of those divisions after it."""
        ordered = sorted(goods, key=self._pile_and_price)
        for effect in self._powers:
            holders: dict[_Share, list[Division]] = {}
            for division in divisions:
                for share in dict.fromkeys(share for share in division if share.effect is effect and share.example):
                    holders.setdefault(share, []).append(division)
            if not holders:
                continue
            by_labels = {self._labels(effect, share.example): share for share in holders}
            alike = _grouped(filter(effect.accepts, ordered), self._pile_and_price)
            for size in sorted({len(share.example) for share in holders}, reverse=True):
                for handful in _handfuls(alike, size):
                    used = by_labels.get(self._labels(effect, handful))
                    others = _without(goods, handful)
                    if used is None or effect.must_go_on(handful, others):
                        continue
                    rests = (tuple(_without(division, [used])) for division in holders[used])
                    if playable := [rest for rest in rests if self._kept(rest, others) == worth]:
                        yield effect, handful, others, playable

    def _labels(self, effect: Effect, handful: Handful) -> Hashable:
        return tuple(self._label(effect, good) for good in sorted(handful, key=self._pile_and_price))


def _deadlocked(shares: Sequence[_Share]) -> bool:
    """Two powers would each have to wait for the other. No power makes a longer circle without such a pair in it."""

    def waits(one: _Share, other: _Share) -> bool:
        if other.slots:
            return not one.waits_for.isdisjoint(other.example)
        return bool(one.waits_for and other.example and not one.slots)

    return any(waits(one, other) and waits(other, one) for one, other in combinations(shares, 2))


def _takes_any(effect: Effect) -> bool:
    """It cares only how many goods it gets."""
    return not (any(effect.kinds) or effect.different or effect.world or effect.sale)


def _fussiest_first(effect: Effect) -> tuple[bool, bool, bool, str]:
    """A sale for the full price picks first. Then one kind is finished after another, which keeps the search small."""
    one_kind = all(effect.kinds) and len(set(effect.kinds)) == 1
    return effect.sale is not Sale.WITH_BONUSES, _takes_any(effect), one_kind, effect.kinds[0] or ""


def _score(gain: Gain) -> int:
    """One number that adds and compares as gains do."""
    return (gain.vp * 1000 + gain.prestige) * 1000 + gain.cards


def _grouped(goods: Iterable[HeldGood], key: Callable[[HeldGood], Hashable]) -> list[Handful]:
    groups: dict[Hashable, list[HeldGood]] = {}
    for good in goods:
        groups.setdefault(key(good), []).append(good)
    return [tuple(group) for group in groups.values()]


def _handfuls(groups: Sequence[Handful], size: int) -> Iterator[Handful]:
    """Every way to take so many goods, from the front of each group. The last groups are drawn on first."""
    if not size:
        yield ()
    elif groups:
        first, *others = groups
        for number in range(max(0, size - sum(map(len, others))), min(size, len(first)) + 1):
            for rest in _handfuls(others, size - number):
                yield first[:number] + rest


def _without(items: Iterable[T], removed: Iterable[T]) -> list[T]:
    rest = list(items)
    for item in removed:
        rest.remove(item)
    return rest
