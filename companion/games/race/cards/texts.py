"""What a card does, as messages."""

from dataclasses import fields

from companion.games.race.cards.catalogue import base_game
from companion.games.race.cards.facts import Bonus, Card, Match, Power, Tally
from companion.games.race.cards.powers import ConsumeGoods, Military, ProduceOnWindfall, SellGood, TradeBonus
from companion.play.messages import Argument, Message, clauses, say


def worlds(only: Match | None) -> Message:
    """Base powers single out worlds by their good or by a keyword."""
    return say(f"race.worlds.{only.good or only.keyword if only else 'all'}")


def winnings(vp: int, cards: int) -> Message:
    parts = [say("race.vp", n=vp)] * bool(vp) + [say("race.cards", n=cards)] * bool(cards)
    return clauses(parts) if parts else say("race.nothing")


def describe_card(card: Card) -> Message:
    kind = "military-world" if card.military else "world" if card.world else "development"
    parts = [
        say(f"race.card.{kind}", n=card.cost),
        say("race.vp-varies") if card.bonuses else say("race.vp", n=card.vp),
    ]
    if card.good:
        parts.append(say(f"race.card.{'windfall' if card.windfall else 'production'}", good=card.good.label))
    return clauses(parts)


def describe_bonus(bonus: Bonus) -> Message:
    """One line of a base "?" card's table."""
    per = bonus.per
    if isinstance(per, Tally):
        return say(f"race.per.{per}", n=bonus.vp)
    if per.id:
        return say("race.per.card", n=bonus.vp, card=base_game(1)[per.id].name)
    kind = "production" if per.production else "windfall" if per.windfall else "military-world" if per.military else ""
    kind = kind or {None: "card", True: "world", False: "development"}[per.world]
    if per.good:
        return say(f"race.per.{kind}.good", n=bonus.vp, good=per.good.label)
    if per.row:
        return say(f"race.per.{kind}.power", n=bonus.vp, phase=say(f"race.phase.{per.row}"))
    narrower = per.keyword or per.cost
    return say(f"race.per.{kind}.{narrower}" if narrower else f"race.per.{kind}", n=bonus.vp)


def describe_power(power: Power) -> Message:
    """The key is the power's name, and its arguments are the power's facts."""
    key = f"race.power.{type(power).__name__}"
    args: dict[str, Argument] = {}
    for field in fields(power):
        value = getattr(power, field.name)
        if field.name == "good":
            args["good"] = value.label if value else say("race.good.any")
        elif field.name in ("only", "per"):
            args[field.name] = worlds(value)
        elif isinstance(value, int):
            args["n" if field.name in ("cards", "amount", "discount", "up_to") else field.name] = value
    match power:
        case ConsumeGoods():
            key += ".again" if power.times > 1 else ""
            args |= {"n": power.count, "gain": winnings(power.vp, power.cards)}
        case (
            Military(only=Match())
            | TradeBonus(this_world_only=True)
            | SellGood(trade_bonuses=True)
            | ProduceOnWindfall(costs_a_card=True)
        ):
            key += ".special"
    return Message(key, args)
