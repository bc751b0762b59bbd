"""What a card is and scores, as messages. Its powers describe themselves."""

from collections.abc import Iterator

from companion.games.race.cards.catalogue import all_sets
from companion.games.race.cards.expansion_powers import DiscardToConquer, PreventTakeover, TakeOver, TakeoverDefense
from companion.games.race.cards.facts import Bonus, Card, Row, Tally, described
from companion.games.race.cards.powers import PayForMilitary
from companion.play.messages import Message, clauses, say, verbatim

ROWS: tuple[Row, ...] = ("explore", "develop", "settle", "trade", "consume", "produce")


def _type_and_cost(card: Card) -> Message:
    kind = "military-world" if card.military else "world" if card.world else "development"
    return say(f"race.card.{kind}", n=card.cost)


def describe_card(card: Card) -> Message:
    parts = [_type_and_cost(card), say("race.vp-varies") if card.bonuses else say("race.vp", n=card.vp)]
    if card.stockpiles:
        parts.append(card.kind)
    elif card.holds_goods:
        parts.append(say(f"race.card.{'windfall' if card.windfall else 'production'}", good=card.kind))
    return clauses(parts)


def powers(card: Card) -> list[tuple[str, Message]]:
    """Each with its row. A rule that belongs to no phase stands in the row "start"."""
    special = [("start", rule.describe()) for rule in card.special]
    return [*special, *((power.row or "start", power.describe()) for power in card.powers)]


def exceptions(card: Card, *, xenos: bool, takeovers: bool) -> Iterator[Message]:
    """Where a game's sets and options overrule what the card's powers say."""
    for power in card.powers:
        reaches_further = isinstance(power, DiscardToConquer) and power.in_takeovers
        if not takeovers and (reaches_further or isinstance(power, TakeOver | TakeoverDefense | PreventTakeover)):
            yield say("race.power.no-takeovers")
        elif xenos and isinstance(power, PayForMilitary):
            yield say("race.power.no-xeno")


def _trait(name: str, **args: int) -> Message:
    return say(f"race.light.trait.{name}", **args)


def summary(card: Card) -> Message:
    vp = say("race.light.vp-varies") if card.bonuses else say("race.vp", n=card.vp)
    return clauses((_type_and_cost(card), vp))


def traits(card: Card) -> list[Message]:
    """All that another card's table can ask about, beside its type and cost."""
    marks = {"start": card.start, "windfall": card.windfall, "production": card.production}
    found = [_trait(name) for name, has in marks.items() if has]
    if card.good or card.windfall:
        found.append(card.good.label if card.good else _trait("best-kind"))
    return [*found, *map(_trait, card.keywords), *(_trait(row) for row in ROWS if card.has_power(row))]


def table(card: Card) -> list[tuple[int, Message]]:
    """A "?" card's lines: the VP, and what gives them. Two cards of one name share a line."""
    lines = [(bonus.vp, _counts(bonus)) for bonus in card.bonuses]
    return [line for at, line in enumerate(lines) if line not in lines[:at]]


def _counts(bonus: Bonus) -> Message:
    if isinstance(bonus.per, Tally):
        return say(f"race.light.per.{bonus.per}")
    return verbatim(all_sets(1)[bonus.per.id].name) if bonus.per.id else described(bonus.per)
