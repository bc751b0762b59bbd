"""The exact search for the best Consume plans.

Trying each power on each good in each order takes minutes on a large tableau. But what a plan gains depends only on
each power's share of the goods, and most powers care only how many goods they get. So the search has four layers:

1. `_Stage.totals` says which gains the powers could add up to, if order did not matter. That rules out nearly all.
2. `_divisions` lists the ways to give each power a share that make one such gain.
3. `_kept` says whether a division can be played in some order, and how much the goods that it leaves are worth.
4. `_first_plan` names the goods and the order, one use at a time, asking the other three whether the rest can follow.

Order matters little. A power that gets all it can hold may go at any time. One that stops short must wait until the
other goods that it would have to take are gone, and one that gets nothing must find nothing to take at the end.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, combinations, combinations_with_replacement, islice
from operator import add, sub
from typing import NamedTuple, TypeVar

from companion.games.race.cards.effects import Effect, Gain, HeldGood, Sale, added
from companion.games.race.rules.phases.consuming import ConsumePower, GoodsLeft
from companion.games.race.rules.subjects import Plan

T = TypeVar("T")

BEST_FEW = 5

Handful = tuple[HeldGood, ...]
# How many goods there are in each pile, and last how many in all. A power that takes any goods lowers only the last.
Counts = tuple[int, ...]
# The piles' counts alone, as the digits of one number. Taking goods from them is then one subtraction.
Piles = int
# Powers, each as the place of its effect in `_Solver.effects`, in rising order.
Powers = tuple[int, ...]


@lru_cache(maxsize=256)
def search(start: GoodsLeft) -> "Search":
    """Goods and powers outlast many steps of a game, so what was found for them is kept."""
    return Search(start)


@dataclass(frozen=True)
class Search:
    start: GoodsLeft

    @cached_property
    def best_gain(self) -> Gain:
        solver = _Solver(self.start)
        return next(solver.gains(solver.goods))

    @cached_property
    def best_gain_without(self) -> dict[str, Gain]:
        """For each world with a good, the best gain once that good is sold. One solver serves them all."""
        solver = _Solver(self.start)
        return {good.world: next(solver.gains(_without(solver.goods, [good]))) for good in solver.goods}

    @cached_property
    def best_gains(self) -> tuple[Gain, ...]:
        """Those of `best_plans`, which are found much sooner than the plans."""
        solver = _Solver(self.start)
        return tuple(islice(solver.gains(solver.goods), BEST_FEW))

    @cached_property
    def best_plans(self) -> tuple[Plan, ...]:
        """For each of the best few gains, the plan that keeps the goods of most worth. The best is first."""
        solver = _Solver(self.start)
        return tuple(map(solver.plan, islice(solver.gains(solver.goods), BEST_FEW)))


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
    from_piles: Piles
    score: int
    # Its score and the number of its goods, as one number that adds as both do.
    total: int
    # The piles of which these shares allow nothing to be left.
    must_go: frozenset[int]


class _Choices:
    """Those for one effect. Many stages share them."""

    def __init__(self, choices: Sequence[_Choice], no_goods: Counts) -> None:
        self._choices = choices
        self.most: Counts = tuple(map(max, zip(no_goods, *(choice.needs for choice in choices), strict=True)))
        # By pile and by its size: the places of the choices that need no more than that.
        self._within = [
            [{at for at, choice in enumerate(choices) if choice.needs[pile] <= size} for size in range(most)]
            for pile, most in enumerate(self.most)
        ]
        self._steps: dict[Piles, set[tuple[Piles, int]]] = {}

    def affordable(self, counts: Iterable[int]) -> Iterable[_Choice]:
        """The number in all may be left off the counts."""
        limits = [sizes[size] for sizes, size in zip(self._within, counts, strict=False) if size < len(sizes)]
        return map(self._choices.__getitem__, sorted(set.intersection(*limits))) if limits else self._choices

    def steps(self, piles: Piles) -> set[tuple[Piles, int]]:
        """What the piles can be left as, each with the total that it adds."""
        if piles not in self._steps:
            choices = self.affordable(_unpacked(piles, len(self.most) - 1))
            self._steps[piles] = {(piles - choice.from_piles, choice.total) for choice in choices}
        return self._steps[piles]


class _Stage:
    """The choices for one effect, followed by the stages of the others."""

    def __init__(self, choices: _Choices, rest: "_Stage | _End") -> None:
        self.choices, self.rest = choices, rest
        # The most that this stage and the rest could take.
        self.room: Counts = tuple(map(add, choices.most, rest.room))
        self._totals: dict[Piles, int] = {}

    def totals(self, piles: Piles) -> int:
        """The set of totals within reach, a bit for each, so that adding a total to all of them is one shift."""
        if piles not in self._totals:
            # Goods that no stage can ask for by pile make no difference.
            usable = _packed(map(min, _unpacked(piles, len(self.room) - 1), self.room))
            if usable not in self._totals:
                found = 0
                for after, total in self.choices.steps(usable):
                    found |= self.rest.totals(after) << total
                self._totals[usable] = found
            self._totals[piles] = self._totals[usable]
        return self._totals[piles]


class _End(NamedTuple):
    """After the last stage."""

    room: Counts

    def totals(self, piles: Piles) -> int:
        return 1


class _Solver:
    def __init__(self, start: GoodsLeft) -> None:
        self.alike: dict[Effect, list[ConsumePower]] = {}
        for power in start.powers:
            self.alike.setdefault(power.effect, []).append(power)
        self.effects = sorted(self.alike, key=_fussiest_first)
        self.powers = tuple(at for at, effect in enumerate(self.effects) for _ in self.alike[effect])
        self.goods = tuple(sorted(start.goods, key=lambda good: good.worth))
        # A pile is the goods of one kind. A good that some power asks for by its world is a pile by itself.
        named = {effect.world for effect in self.effects}
        names = {good: (good.kind or "", good.world if good.world in named else "") for good in self.goods}
        self.piles = sorted(set(names.values()))
        self.pile = {good: self.piles.index(name) for good, name in names.items()}
        self.shares = [list(self._shares(effect)) for effect in self.effects]
        gains = [[share.gain for share in self.shares[power]] for power in self.powers]
        self.most = added(Gain(*map(max, zip(*each, strict=True))) for each in gains)
        # A total counts goods in units of this, which is more than any score.
        self.unit = self._score(self.most) + 1
        # By a number of goods: the set of totals that take fewer, and score nothing.
        self.fewer = list(accumulate((1 << taken * self.unit for taken in range(len(self.goods))), initial=0))
        self._stages: dict[tuple[Powers, bool], _Stage] = {}
        self._choice_lists: dict[tuple[int, int, bool], _Choices] = {}

    def gains(self, goods: Handful) -> Iterator[Gain]:
        """Every gain that a plan has, from the highest."""
        for score in self._scores(goods):
            divisions = (d for keeping in (False, True) for d in self._divisions(self.powers, goods, score, keeping))
            for division in islice((d for d in divisions if self._kept(d, goods) is not None), 1):
                yield added(share.gain for share in division)

    def plan(self, gain: Gain) -> Plan:
        """Of the plans with this gain, one that keeps the goods of most worth."""
        score = self._score(gain)
        # All plans that keep nothing are worth the same, so one of them is enough.
        worths = [
            *islice(self._worths(self.powers, self.goods, score, keeping=False), 1),
            *self._worths(self.powers, self.goods, score, keeping=True),
        ]
        return self._first_plan(score, max(worths))

    def _score(self, gain: Gain) -> int:
        """One small number that adds and compares as gains do."""
        return (gain.vp * (self.most.prestige + 1) + gain.prestige) * (self.most.cards + 1) + gain.cards

    def _scores(self, goods: Handful) -> Iterator[int]:
        """Every score that a plan may have, from the highest."""
        counts = self._counts(goods, len(goods))
        found = self._stage(self.powers, False).totals(_packed(counts[:-1])) >> len(goods) * self.unit
        keeping = self._stage(self.powers, True).totals(_packed(counts[:-1]))
        for taken in range(len(goods)):
            found |= keeping >> taken * self.unit
        found &= (1 << self.unit) - 1
        return (score for score in reversed(range(found.bit_length())) if found >> score & 1)

    def _may_score(self, stage: _Stage | _End, counts: Counts, score: int, keeping: bool) -> bool:
        """Plans that keep some goods are searched apart from those that keep none."""
        takings = self.fewer[counts[-1]] if keeping else 1 << counts[-1] * self.unit
        return 0 <= score < self.unit and bool(stage.totals(_packed(counts[:-1])) & takings << score)

    def _counts(self, in_piles: Iterable[HeldGood], in_all: int) -> Counts:
        piles = [self.pile[good] for good in in_piles]
        return (*map(piles.count, range(len(self.piles))), in_all)

    def _label(self, effect: Effect, good: HeldGood) -> Hashable:
        """All that this effect can tell about a good."""
        if _takes_any(effect):
            return None
        return self._pile_and_price(good) if effect.sale is Sale.WITH_BONUSES else self.pile[good]

    def _pile_and_price(self, good: HeldGood) -> tuple[int, int]:
        return self.pile[good], good.price

    def _shares(self, effect: Effect) -> Iterator[_Share]:
        alike = _grouped(filter(effect.accepts, self.goods), lambda good: self._label(effect, good))
        like = {good: frozenset(group) for group in alike for good in group}
        for size in range(0, min(effect.capacity, len(self.goods)) + 1, len(effect.kinds)):
            for handful in filter(effect.can_take, _handfuls(alike, size)):
                slots = () if _takes_any(effect) else tuple(like[good] for good in handful)
                awaited = (good for group in alike if effect.must_go_on(handful, group[:1]) for good in group)
                yield _Share(effect, handful, slots, effect.gain(handful), frozenset(awaited))

    def _choices(self, effect: int, powers: int, keeping: bool) -> _Choices:
        if (effect, powers, keeping) not in self._choice_lists:
            combined = combinations_with_replacement(reversed(self.shares[effect]), powers)
            choices = (self._choice(shares) for shares in combined if not _deadlocked(shares))
            fitting = [choice for choice in choices if not keeping or len(choice.must_go) < len(self.piles)]
            self._choice_lists[effect, powers, keeping] = _Choices(fitting, self._counts((), 0))
        return self._choice_lists[effect, powers, keeping]

    def _choice(self, shares: Division) -> _Choice:
        taken, score = sum(len(share.example) for share in shares), sum(self._score(share.gain) for share in shares)
        needs = self._counts((good for share in shares if share.slots for good in share.example), taken)
        must_go = frozenset(self.pile[good] for share in shares for good in share.waits_for)
        return _Choice(shares, needs, _packed(needs[:-1]), score, taken * self.unit + score, must_go)

    def _stage(self, powers: Powers, keeping: bool) -> _Stage | _End:
        if not powers:
            return _End(self._counts((), 0))
        if (powers, keeping) not in self._stages:
            alike = powers.count(powers[0])
            choices = self._choices(powers[0], alike, keeping)
            self._stages[powers, keeping] = _Stage(choices, self._stage(powers[alike:], keeping))
        return self._stages[powers, keeping]

    def _divisions(self, powers: Powers, goods: Handful, score: int, keeping: bool) -> Iterator[Division]:
        """Every division with this score that can be played, and a few that cannot."""
        return self._divide(self._stage(powers, keeping), self._counts(goods, len(goods)), score, keeping, frozenset())

    def _divide(
        self, stage: _Stage | _End, counts: Counts, score: int, keeping: bool, must_go: frozenset[int]
    ) -> Iterator[Division]:
        if not self._may_score(stage, counts, score, keeping):
            return
        may_stay = sum(number for pile, number in enumerate(counts[:-1]) if pile not in must_go)
        if keeping and may_stay < max(1, counts[-1] - stage.room[-1]):
            return
        if isinstance(stage, _End):
            yield ()
            return
        for choice in stage.choices.affordable(counts):
            after = tuple(map(sub, counts, choice.needs))
            for rest in self._divide(stage.rest, after, score - choice.score, keeping, must_go | choice.must_go):
                yield choice.shares + rest

    def _worths(self, powers: Powers, goods: Handful, score: int, keeping: bool) -> Iterator[int]:
        """What each division with this score can keep, if it can be played."""
        worths = (self._kept(division, goods) for division in self._divisions(powers, goods, score, keeping))
        return (worth for worth in worths if worth is not None)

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
        endings = _handfuls(_grouped(may_stay, self.pile.__getitem__) if unused else [tuple(may_stay)], staying)
        legal = (ending for ending in endings if not any(effect.must_take(ending) for effect in unused))
        return max((sum(good.worth for good in ending) for ending in legal), default=None)

    def _first_plan(self, score: int, worth: int) -> Plan:
        """At each step, the first use in tableau order after which the score and the worth can still be reached."""
        plan: Plan = ()
        powers, goods = self.powers, self.goods
        # Powers with equal effects are used in tableau order.
        waiting = {effect: list(alike) for effect, alike in self.alike.items()}
        while goods:
            for effect in list(waiting):
                others = _without(powers, [self.effects.index(effect)])
                if handful := self._first_handful(effect, others, goods, score, worth):
                    break
                # A power that cannot stop short would have fitted here, if it fitted anywhere later.
                if effect.times == 1:
                    del waiting[effect]
            else:
                break
            plan += (waiting[effect].pop(0).on(handful),)
            powers, goods, score = others, _without(goods, handful), score - self._score(effect.gain(handful))
            if not waiting[effect]:
                del waiting[effect]
        return plan

    def _first_handful(self, effect: Effect, others: Powers, goods: Handful, score: int, worth: int) -> Handful | None:
        """The first goods that the effect may take now, and that let the other powers reach the score and the worth."""
        alike = _grouped(sorted(filter(effect.accepts, goods), key=self._pile_and_price), self._pile_and_price)
        for size in range(max(1, effect.must_take(goods)), min(effect.capacity, len(goods)) + 1):
            for handful in filter(effect.can_take, _handfuls(alike, size)):
                left, owed = _without(goods, handful), score - self._score(effect.gain(handful))
                if not effect.must_go_on(handful, left) and self._can_reach(others, left, owed, worth):
                    return handful
        return None

    def _can_reach(self, powers: Powers, goods: Handful, score: int, worth: int) -> bool:
        keeping_none = worth == 0 and worth in self._worths(powers, goods, score, keeping=False)
        if keeping_none or all(good.worth > max(0, worth) for good in goods):
            return keeping_none
        return worth in self._worths(powers, goods, score, keeping=True)


def _packed(counts: Iterable[int]) -> Piles:
    return int.from_bytes(counts)


def _unpacked(piles: Piles, length: int) -> bytes:
    return piles.to_bytes(length)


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
    """A sale for the full price picks first. Then one kind is finished after another, which keeps the search small.

    Powers that take any goods pick nothing. They stand in front, where using one leaves the other stages as they are.
    """
    one_kind = all(effect.kinds) and len(set(effect.kinds)) == 1
    return not _takes_any(effect), effect.sale is not Sale.WITH_BONUSES, one_kind, effect.kinds[0] or ""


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


def _without(items: Iterable[T], removed: Iterable[T]) -> tuple[T, ...]:
    rest = list(items)
    for item in removed:
        rest.remove(item)
    return tuple(rest)
