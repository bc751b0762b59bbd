"""Building a Consume plan by small choices: a power, then its goods one by one.

A draft is a plan whose last use may still lack goods.
"""

from dataclasses import replace

from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.consuming import GoodsLeft
from companion.games.race.rules.phases.plans import goods_left, goods_powers, kind, power_id
from companion.games.race.rules.subjects import Drafting, Plan
from companion.play.messages import Message, say, verbatim
from companion.play.protocol import Option


def _ways_on(start: GoodsLeft, draft: Plan) -> dict[str, Plan]:
    if left := start.follow(draft):
        uses = (power.on(()) for power in left.usable_powers())
        return {f"use:{power_id(use)}": (*draft, use) for use in uses}
    *done, use = draft
    left = start.follow(tuple(done))
    power = left.power_for(use) if left else None
    if left is None or power is None:
        return {}
    effect = power.effect
    chosen, others = left.split(use.goods)
    count = effect.must_take(left.goods)
    if not len(use.goods) == len(chosen) < count or not all(map(effect.accepts, chosen)):
        return {}
    fitting = [good for good in left.goods if effect.accepts(good)]
    if len(fitting) == count:
        return {"all": (*done, power.on(fitting))}
    return {
        f"good:{good.world}": (*done, replace(use, goods=(*use.goods, good.world)))
        for good in others
        if effect.may_combine([*chosen, good])
    }


def advance(stock: Empire, draft: Plan) -> Plan:
    """Make every choice that is forced."""
    start = goods_left(stock)
    while len(ways := _ways_on(start, draft)) == 1:
        (draft,) = ways.values()
    return draft


def is_open(stock: Empire, draft: Plan) -> bool:
    """False once the plan is whole, and when a correction has taken away something that it uses."""
    return bool(_ways_on(goods_left(stock), draft))


def question(stock: Empire, draft: Plan) -> tuple[Message, list[Option]]:
    start = goods_left(stock)
    options = []
    for choice, longer in _ways_on(start, draft).items():
        use = longer[-1]
        card = stock.card(use.goods[-1] if use.goods else use.card)
        detail = kind(stock, card.id).label if use.goods else goods_powers(card)[use.power].describe()
        options.append(Option(choice, verbatim(card.name), detail=detail, subject=Drafting(longer)))
    if start.follow(draft):
        return say("race.ask.next-power"), options
    return say("race.ask.next-good", card=stock.card(draft[-1].card).name), options
