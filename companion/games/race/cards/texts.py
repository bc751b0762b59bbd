"""What a card is and scores, as messages. Its powers describe themselves."""

from companion.games.race.cards.catalogue import Set, all_sets, set_of
from companion.games.race.cards.facts import Bonus, Card, Row, Tally, described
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


def bonuses(card: Card) -> list[Message]:
    if set_of(card.id) is Set.BASE:
        return list(map(describe_bonus, card.bonuses))
    return [say("race.per.line", n=vp, what=what) for vp, what in table(card)]


def describe_bonus(bonus: Bonus) -> Message:
    """One line of a base "?" card's table."""
    per = bonus.per
    if isinstance(per, Tally):
        return say(f"race.per.{per}", n=bonus.vp)
    if per.id:
        return say("race.per.card", n=bonus.vp, card=all_sets(1)[per.id].name)
    kind = "production" if per.production else "windfall" if per.windfall else "military-world" if per.military else ""
    kind = kind or {None: "card", True: "world", False: "development"}[per.world]
    if per.good:
        return say(f"race.per.{kind}.good", n=bonus.vp, good=per.good.label)
    if per.row:
        return say(f"race.per.{kind}.power", n=bonus.vp, phase=say(f"race.phase.{per.row}"))
    narrower = per.keyword or per.cost
    return say(f"race.per.{kind}.{narrower}" if narrower else f"race.per.{kind}", n=bonus.vp)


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
