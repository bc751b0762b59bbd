"""Building a Consume plan by small choices: a power, then its goods one by one.

A draft is a plan whose last use may still lack goods.
"""

from companion.games.race.cards.texts import describe_power
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.plans import Larder, Plan, Use, appetite, follow, kind, may_combine, power_of
from companion.play.messages import Message, say, verbatim
from companion.play.protocol import Option


def _position(stock: Empire, draft: Plan) -> tuple[Larder, Use | None] | None:
    """What is left, and the use that is being filled."""
    if larder := follow(stock, draft):
        return larder, None
    larder = follow(stock, draft[:-1])
    if larder is None or draft[-1].card not in larder.hungry():
        return None
    fitting, count = appetite(stock, draft[-1].card, larder.goods)
    begun = len(draft[-1].goods) < count and set(draft[-1].goods) <= set(fitting)
    return (larder, draft[-1]) if begun else None


def _ways_on(stock: Empire, draft: Plan) -> dict[str, Plan]:
    position = _position(stock, draft)
    if position is None:
        return {}
    larder, use = position
    if use is None:
        return {f"use:{card}": (*draft, Use(card, ())) for card in larder.hungry()}
    fitting, count = appetite(stock, use.card, larder.goods)
    if len(fitting) == count:
        return {"all": (*draft[:-1], Use(use.card, fitting))}
    longer = {world: Use(use.card, (*use.goods, world)) for world in fitting if world not in use.goods}
    return {f"good:{world}": (*draft[:-1], use) for world, use in longer.items() if may_combine(stock, use)}


def advance(stock: Empire, draft: Plan, choice: str | None = None) -> Plan:
    """Make a choice, and then every one that is forced."""
    if choice:
        draft = _ways_on(stock, draft)[choice]
    while len(ways := _ways_on(stock, draft)) == 1:
        (draft,) = ways.values()
    return draft


def is_open(stock: Empire, draft: Plan) -> bool:
    """False once the plan is whole, and when a correction has taken away something that it uses."""
    return bool(_ways_on(stock, draft))


def question(stock: Empire, draft: Plan) -> tuple[Message, list[Option]]:
    options = []
    for choice in _ways_on(stock, draft):
        step, _, card_id = choice.partition(":")
        card = stock.card(card_id)
        power = power_of(card)
        detail = describe_power(power) if step == "use" and power else kind(stock, card_id).label
        options.append(Option(choice, verbatim(card.name), detail=detail))
    if follow(stock, draft):
        return say("race.ask.next-power"), options
    return say("race.ask.next-good", card=stock.card(draft[-1].card).name), options
