"""Building a Consume plan by small choices: a power, then its goods one by one.

A draft is a plan whose last use may still lack goods.
"""

from dataclasses import replace

from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.consuming import GoodsLeft
from companion.games.race.rules.phases.plans import goods_left, goods_powers, power_id
from companion.games.race.rules.subjects import Drafting, Plan
from companion.play.messages import Message, say, verbatim
from companion.play.protocol import Option


def _ways_on(start: GoodsLeft, draft: Plan) -> dict[str, Drafting]:
    ways = _more_goods(start, draft) if draft else {}
    if left := start.follow(draft):
        uses = (power.on(()) for power in left.possible_powers())
        ways |= {f"use:{power_id(use)}": Drafting((*draft, use)) for use in uses}
        if ways and not left.usable_powers():
            ways["done"] = Drafting(draft, done=True)
    return ways


def _more_goods(start: GoodsLeft, draft: Plan) -> dict[str, Drafting]:
    *done, use = draft
    left = start.follow(tuple(done))
    power = left.power_for(use) if left else None
    if left is None or power is None or power not in left.possible_powers():
        return {}
    effect = power.effect
    chosen, others = left.split(use.goods)
    if not len(use.goods) == len(chosen) < effect.capacity or not effect.may_combine(chosen):
        return {}
    fitting = [good for good in left.goods if effect.accepts(good)]
    if len(chosen) < len(fitting) == effect.must_take(left.goods):
        return {"all": Drafting((*done, power.on(fitting)))}
    return {
        f"good:{good.world}": Drafting((*done, replace(use, goods=(*use.goods, good.world))))
        for good in others
        if effect.may_combine([*chosen, good])
    }


def advance(stock: Empire, draft: Plan) -> Plan:
    """Make every choice that is forced."""
    start = goods_left(stock)
    while len(ways := _ways_on(start, draft)) == 1:
        (only,) = ways.values()
        draft = only.plan or ()
    return draft


def is_open(stock: Empire, draft: Plan) -> bool:
    """False once the plan is whole, and when a correction has taken away something that it uses."""
    return bool(_ways_on(goods_left(stock), draft))


def question(stock: Empire, draft: Plan) -> tuple[Message, list[Option]]:
    start = goods_left(stock)
    options = [_option(stock, choice, way) for choice, way in _ways_on(start, draft).items()]
    if start.follow(draft):
        return say("race.ask.next-power"), options
    return say("race.ask.next-good", card=stock.card(draft[-1].card).name), options


def _option(stock: Empire, choice: str, way: Drafting) -> Option:
    if way.done or not way.plan:
        return Option(choice, say("race.consume-no-more"), subject=way)
    use = way.plan[-1]
    card = stock.card(use.goods[-1] if use.goods else use.card)
    detail = card.kind if use.goods else goods_powers(card)[use.power].describe()
    return Option(choice, verbatim(card.name), detail=detail, subject=way)
