"""Consume plans: which power takes which goods, in what order.

A plan's id spells it out: `old-earth=gem-world,comet-zone;new-vinland=spice-world`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, groupby, product

from companion.games.race.cards.facts import PRICES, Card, Good, Power
from companion.games.race.cards.powers import (
    ConsumeAllGoods,
    ConsumeDifferentGoods,
    ConsumeGoods,
    DrawIfProduced,
    SellGood,
    TradeBonus,
)
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.turn import NONE, Term, total

Goods = tuple[str, ...]
BEST_FEW = 5
MOST_LISTED = 9
TAKERS = (ConsumeGoods, ConsumeDifferentGoods, ConsumeAllGoods, SellGood)


@dataclass(frozen=True, slots=True)
class Use:
    """One consume power, used on the goods of these worlds."""

    card: str
    goods: Goods


Plan = tuple[Use, ...]


def spell(plan: Plan) -> str:
    return ";".join(f"{use.card}={','.join(use.goods)}" for use in plan) or NONE


def read(plan_id: str) -> Plan:
    steps = (step.partition("=") for step in plan_id.split(";") if plan_id != NONE)
    return tuple(Use(card, tuple(goods.split(","))) for card, _, goods in steps)


def taken(plan: Plan) -> frozenset[str]:
    return frozenset(world for use in plan for world in use.goods)


def kind(empire: Empire, world: str) -> Good:
    good = empire.card(world).good
    assert good is not None, "only a world with a kind of good can hold one"
    return good


def sale_price(empire: Empire, world: str, *, trade_bonuses: bool = True) -> list[Term]:
    good = kind(empire, world)
    bonuses = [
        (card.name, power.cards)
        for card, power in empire.powers(TradeBonus)
        if trade_bonuses and power.good in (None, good) and (card.id == world or not power.this_world_only)
    ]
    return [(good.label, PRICES[good]), *bonuses]


def power_of(card: Card) -> Power | None:
    """The consume power that takes goods. No card has two."""
    for power in card.powers:
        if isinstance(power, TAKERS):
            return power
    return None


def appetite(empire: Empire, card: str, goods: Goods) -> tuple[Goods, int]:
    """The goods that a card's power could take, and how many of them it must. It takes as many as it can."""
    match power_of(empire.card(card)):
        case ConsumeGoods(good=good, count=count, times=times):
            fitting = tuple(world for world in goods if good in (None, kind(empire, world)))
            return fitting, min(times, len(fitting) // count) * count
        case ConsumeDifferentGoods(count=count):
            return goods, count if len({kind(empire, world) for world in goods}) >= count else 0
        case ConsumeAllGoods():
            return goods, len(goods)
        case SellGood():
            return goods, min(1, len(goods))
    return (), 0


def may_combine(empire: Empire, use: Use) -> bool:
    """Diversified Economy takes no two goods of a kind."""
    picky = isinstance(power_of(empire.card(use.card)), ConsumeDifferentGoods)
    return not picky or len({kind(empire, world) for world in use.goods}) == len(use.goods)


def gain(empire: Empire, use: Use) -> tuple[int, int]:
    """VP before doubling, and cards."""
    match power_of(empire.card(use.card)):
        case ConsumeGoods(count=count, vp=vp, cards=cards):
            return len(use.goods) // count * vp, len(use.goods) // count * cards
        case ConsumeDifferentGoods(vp=vp):
            return vp, 0
        case SellGood(trade_bonuses=trade_bonuses):
            return 0, total(sale_price(empire, use.goods[0], trade_bonuses=trade_bonuses))
    return len(use.goods) - 1, 0


def gains(empire: Empire, plan: Plan) -> tuple[int, int]:
    each = [gain(empire, use) for use in plan]
    return sum(vp for vp, _ in each), sum(cards for _, cards in each)


@dataclass(frozen=True, slots=True)
class Larder:
    """What is left, part of the way through a plan."""

    empire: Empire
    goods: Goods
    unused: tuple[str, ...]

    @classmethod
    def of(cls, empire: Empire) -> "Larder":
        return cls(empire, empire.goods, tuple(card.id for card in empire.cards if power_of(card)))

    def hungry(self) -> list[str]:
        """Consuming is compulsory: the plan goes on while there are any of these."""
        return [card for card in dict.fromkeys(self.unused) if appetite(self.empire, card, self.goods)[1]]

    def allows(self, use: Use) -> bool:
        if use.card not in self.unused:
            return False
        fitting, count = appetite(self.empire, use.card, self.goods)
        right_goods = 0 < count == len(use.goods) == len(set(use.goods) & set(fitting))
        return right_goods and may_combine(self.empire, use)

    def after(self, use: Use) -> "Larder":
        at = self.unused.index(use.card)
        goods = tuple(world for world in self.goods if world not in use.goods)
        return Larder(self.empire, goods, self.unused[:at] + self.unused[at + 1 :])


def follow(empire: Empire, plan: Plan) -> Larder | None:
    """What the plan leaves, or None if it breaks a rule on the way."""
    larder = Larder.of(empire)
    for use in plan:
        if not larder.allows(use):
            return None
        larder = larder.after(use)
    return larder


def is_whole(empire: Empire, plan: Plan) -> bool:
    left = follow(empire, plan)
    return left is not None and not left.hungry()


@lru_cache(maxsize=256)
def best_plans(empire: Empire) -> tuple[Plan, ...]:
    """For each of the best few results in VP, then cards: the plan that keeps the dearest goods. The best is first."""
    # Goods of one kind and price are alike, so only their number is searched. A windfall is the harder to refill.
    sort = {world: (kind(empire, world), total(sale_price(empire, world))) for world in empire.goods}
    worth = {world: 2 * sort[world][1] + empire.card(world).windfall for world in empire.goods}
    # A world that draws when it produces is better left empty.
    for source, power in empire.powers(DrawIfProduced):
        if source.id in worth:
            worth[source.id] -= 2 * power.cards
    # Cards with equal powers are alike too, and are used in order.
    alike: dict[Power | None, list[str]] = {}
    for card in Larder.of(empire).unused:
        alike.setdefault(power_of(empire.card(card)), []).append(card)
    queues = list(alike.values())

    @cache
    def uses(card: str, goods: Goods) -> list[tuple[Use, Goods, int, int]]:
        fitting, count = appetite(empire, card, goods)
        handfuls = _handfuls([tuple(same) for _, same in groupby(fitting, sort.get)], count) if count else ()
        legal = (use for handful in handfuls if may_combine(empire, use := Use(card, handful)))
        return [(use, tuple(world for world in goods if world not in use.goods), *gain(empire, use)) for use in legal]

    @cache
    def search(goods: Goods, used: tuple[int, ...]) -> list[tuple[tuple[int, int], tuple[int, Plan]]]:
        found: dict[tuple[int, int], tuple[int, Plan]] = {}
        for at, queue in enumerate(queues):
            if not goods or used[at] == len(queue):
                continue
            one_more = (*used[:at], used[at] + 1, *used[at + 1 :])
            for use, left, vp, cards in uses(queue[used[at]], goods):
                for (more_vp, more_cards), (kept, rest) in search(left, one_more if left else ()):
                    result = (vp + more_vp, cards + more_cards)
                    if result not in found or kept > found[result][0]:
                        found[result] = (kept, (use, *rest))
        best = [(result, found[result]) for result in sorted(found, reverse=True)[:BEST_FEW]]
        return best or [((0, 0), (sum(worth[world] for world in goods), ()))]

    goods = tuple(sorted(empire.goods, key=lambda world: (sort[world], worth[world])))
    return tuple(plan for _, (_, plan) in search(goods, (0,) * len(queues)))


def _handfuls(sorts: Sequence[Goods], count: int) -> Iterator[Goods]:
    """Every way to take `count` goods, the first of each sort first."""
    for numbers in product(*(range(min(len(alike), count) + 1) for alike in sorts)):
        if sum(numbers) == count:
            yield tuple(chain.from_iterable(alike[:number] for alike, number in zip(sorts, numbers, strict=True)))


@lru_cache(maxsize=32)
def listed_plans(empire: Empire) -> tuple[Plan, ...]:
    """The best few, and as many as there is room for of those that keep another good instead."""
    best = best_plans(empire)
    found = {(gains(empire, plan), taken(plan)): plan for plan in best}
    for plan in chain.from_iterable(_swaps(empire, plan) for plan in best):
        if len(found) < MOST_LISTED and is_whole(empire, plan):
            found.setdefault((gains(empire, plan), taken(plan)), plan)
    return tuple(sorted(found.values(), key=lambda plan: gains(empire, plan), reverse=True))


def _swaps(empire: Empire, plan: Plan) -> Iterator[Plan]:
    used = taken(plan)
    for kept, other in product(empire.goods, repeat=2):
        if kept in used and other not in used:
            yield tuple(Use(use.card, tuple(other if world == kept else world for world in use.goods)) for use in plan)


@lru_cache(maxsize=256)
def has_choice(empire: Empire) -> bool:
    """Whether legal plans differ in VP, in cards or in the goods that they leave."""
    best, *others = best_plans(empire)
    left = set(empire.goods) - taken(best)
    hungry = Larder.of(empire).hungry()
    return bool(others) or any(left.intersection(appetite(empire, card, empire.goods)[0]) for card in hungry)
