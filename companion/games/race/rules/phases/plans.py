"""An empire's Consume plans: which power takes which goods, in what order.

A plan's id spells it out: `old-earth=gem-world,comet-zone;new-vinland=spice-world`. A card's second power that takes
goods is `card:2`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product

from companion.games.race.cards.effects import Gain, HeldGood
from companion.games.race.cards.facts import PRICES, Card, Good
from companion.games.race.cards.powers import (
    DrawIfProduced,
    Figure,
    TakingGoods,
)
from companion.games.race.rules.empire import Empire, Term, total
from companion.games.race.rules.phases.consuming import ConsumePower, GoodsLeft, taken
from companion.games.race.rules.phases.plan_search import search
from companion.games.race.rules.subjects import Plan, Use
from companion.games.race.rules.turn import NONE

Goods = tuple[str, ...]
MOST_LISTED = 9


def power_id(use: Use) -> str:
    return f"{use.card}:{use.power + 1}" if use.power else use.card


def spell(plan: Plan) -> str:
    return ";".join(f"{power_id(use)}={','.join(use.goods)}" for use in plan) or NONE


def read(plan_id: str) -> Plan:
    return () if plan_id == NONE else tuple(map(_read_use, plan_id.split(";")))


def _read_use(step: str) -> Use:
    power, _, goods = step.partition("=")
    numbered = re.fullmatch(r"(.+):([2-9])", power)
    card, number = (numbered[1], int(numbered[2]) - 1) if numbered else (power, 0)
    return Use(card, tuple(goods.split(",")), number)


def kind(empire: Empire, world: str) -> Good:
    good = empire.card(world).good
    assert good is not None, "only a world with a kind of good can hold one"
    return good


def sale_price(empire: Empire, world: str) -> list[Term]:
    good = kind(empire, world)
    return [(good.label, PRICES[good]), *empire.terms(Figure.PRICE, empire.card(world))]


def goods_powers(card: Card) -> list[TakingGoods]:
    """The card's powers that take goods, as `Use.power` counts them."""
    return [power for power in card.powers if isinstance(power, TakingGoods)]


def goods_left(empire: Empire) -> GoodsLeft:
    """What a plan starts from."""
    powers = (
        ConsumePower(card.id, power.effect, number)
        for card in empire.cards
        for number, power in enumerate(goods_powers(card))
    )
    return GoodsLeft(tuple(_held_good(empire, world) for world in empire.goods), tuple(powers))


def _held_good(empire: Empire, world: str) -> HeldGood:
    card, price = empire.card(world), total(sale_price(empire, world))
    # A world that draws when it produces is better left empty. Other things equal, a windfall is the harder to refill.
    draws = sum(power.cards for power in card.powers if isinstance(power, DrawIfProduced))
    return HeldGood(world, card.good, price, worth=2 * (price - draws) + card.windfall)


def gains(empire: Empire, plan: Plan) -> Gain:
    return goods_left(empire).gain(*plan)


def is_whole(empire: Empire, plan: Plan) -> bool:
    return goods_left(empire).is_whole(plan)


def best_gain(empire: Empire) -> Gain:
    return search(goods_left(empire)).best_gain


def best_gain_without(empire: Empire) -> dict[str, Gain]:
    """For each world with a good, the most that the powers can gain once that good is sold."""
    return search(goods_left(empire)).best_gain_without


def best_plans(empire: Empire) -> tuple[Plan, ...]:
    """For each of the best few results in VP, then cards: the plan that keeps the dearest goods. The best is first."""
    return search(goods_left(empire)).best_plans


def listed_plans(empire: Empire) -> tuple[Plan, ...]:
    """The best few, and as many as there is room for of those that keep another good instead."""
    start = goods_left(empire)
    best = search(start).best_plans
    found = {(start.gain(*plan), taken(plan)): plan for plan in best}
    for plan in chain.from_iterable(_swaps(start, plan) for plan in best):
        if len(found) >= MOST_LISTED:
            break
        if start.is_whole(plan):
            found.setdefault((start.gain(*plan), taken(plan)), plan)
    return tuple(found[result] for result in sorted(found, key=lambda result: result[0], reverse=True))


def _swaps(start: GoodsLeft, plan: Plan) -> Iterator[Plan]:
    """The plan with one of its goods kept, and one that it keeps taken instead."""
    used, others = start.split(world for use in plan for world in use.goods)
    for kept, other in product(sorted(used, key=start.goods.index), others):
        at = next(at for at, use in enumerate(plan) if kept.world in use.goods)
        goods = list(plan[at].goods)
        goods[goods.index(kept.world)] = other.world
        swapped = replace(plan[at], goods=tuple(goods))
        power = start.power_for(swapped)
        if power and power.effect.can_take(start.split(goods)[0]):
            yield (*plan[:at], swapped, *plan[at + 1 :])


def has_choice(empire: Empire) -> bool:
    """Whether legal plans differ in VP, in cards or in the goods that they leave."""
    start = goods_left(empire)
    best, *others = search(start).best_plans
    _, kept = start.split(world for use in best for world in use.goods)
    return bool(others) or any(power.effect.accepts(good) for power in start.usable_powers() for good in kept)
