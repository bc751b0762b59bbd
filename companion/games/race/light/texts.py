"""What a card is to the scoring, as messages."""

from companion.games.race.cards.catalogue import all_sets
from companion.games.race.cards.facts import Bonus, Card, Match, Row, Tally
from companion.play.messages import Message, clauses, say, verbatim

ROWS: tuple[Row, ...] = ("explore", "develop", "settle", "trade", "consume", "produce")


def _trait(name: str, **args: int) -> Message:
    return say(f"race.light.trait.{name}", **args)


def summary(card: Card) -> Message:
    kind = "military-world" if card.military else "world" if card.world else "development"
    vp = say("race.light.vp-varies") if card.bonuses else say("race.vp", n=card.vp)
    return clauses((say(f"race.card.{kind}", n=card.cost), vp))


def traits(card: Card) -> list[Message]:
    """All that another card's table can ask about, beside its type and cost."""
    found = [_trait("start")] * card.start + [_trait("windfall")] * card.windfall
    found += [_trait("production")] * card.production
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
    return verbatim(all_sets(1)[bonus.per.id].name) if bonus.per.id else clauses(_asked(bonus.per))


def _asked(match: Match) -> list[Message]:
    if match.windfall or match.production:
        kind = "windfall" if match.windfall else "production"
    elif match.military is not None:
        kind = "military-world" if match.military else "peaceful-world"
    else:
        kind = {None: "card", True: "world", False: "development"}[match.world]
    found = [_trait(kind), *([match.good.label] if match.good else [])]
    found += [say("race.light.cost", n=match.cost)] if match.cost else []
    return found + [_trait(name) for name in (match.keyword, match.row) if name]
