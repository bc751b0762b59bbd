"""An empire's Consume plans: which power takes which goods, in what order.

A plan's id spells it out: `old-earth=gem-world,comet-zone;new-vinland=spice-world`. A card's second power that takes
goods is `card:2`.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product

from companion.games.race.cards.effects import Effect, Gain, HeldGood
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


def sale_price(empire: Empire, world: str, kind: Good | None = None) -> list[Term]:
    """A good of no fixed kind is of the kind named, or else of the dearest."""
    card = empire.card(world)
    if good := card.good or kind:
        sold = card if card.good else replace(card, good=good)
        return [(good.label, PRICES[good]), *empire.terms(Figure.PRICE, sold)]
    return max((sale_price(empire, world, each) for each in Good), key=total)


def goods_powers(card: Card) -> list[TakingGoods]:
    """The card's powers that take goods, as `Use.power` counts them."""
    return [power for power in card.powers if isinstance(power, TakingGoods)]


def goods_left(empire: Empire) -> GoodsLeft:
    """What a plan starts from."""
    powers = (
        ConsumePower(card.id, _effect(empire, power), number)
        for card in empire.cards
        for number, power in enumerate(goods_powers(card))
    )
    return GoodsLeft(tuple(_held_good(empire, world) for world in empire.goods), tuple(powers))


def _effect(empire: Empire, power: TakingGoods) -> Effect:
    effect = power.effect
    return replace(effect, each=Gain(cards=empire.premium)) if effect.sale and empire.premium else effect


def _held_good(empire: Empire, world: str) -> HeldGood:
    card, price = empire.card(world), total(sale_price(empire, world))
    # A world that draws when it produces is better left empty. Other things equal, a windfall is the harder to refill.
    draws = sum(power.cards for power in card.powers if isinstance(power, DrawIfProduced))
    # One that cannot be traded is only worth what a power gives for it.
    value = 1 if card.any_kind else price
    return HeldGood(world, card.good, price, worth=2 * (value - draws) + card.windfall)


def gains(empire: Empire, plan: Plan) -> Gain:
    return goods_left(empire).gain(*plan)


def is_whole(empire: Empire, plan: Plan) -> bool:
    return goods_left(empire).is_whole(plan)


def best_gain(empire: Empire) -> Gain:
    return search(goods_left(empire)).best_gain


def best_gain_without(empire: Empire) -> dict[str, Gain]:
    """For each world with a good, the most that the powers can gain once that good is sold."""
    return search(goods_left(empire)).best_gain_without


def best_plan(empire: Empire) -> Plan:
    return search(goods_left(empire)).best_plans[0]


def best_gains(empire: Empire) -> tuple[Gain, ...]:
    return search(goods_left(empire)).best_gains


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
    used, kept = start.split(world for use in best for world in use.goods)
    # What a power sells may be a good of no fixed kind, whose price its owner then names.
    if others or (len(used) > 1 and not all(g.kind for g in used) and any(p.effect.sale for p in start.powers)):
        return True
    instead = [good for good in kept if any(other.world != good.world for other in used)]
    return any(power.effect.accepts(good) for power in start.possible_powers() for good in instead)
