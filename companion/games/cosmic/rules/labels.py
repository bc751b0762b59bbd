"""The messages that name cards, places and ships."""

from collections import Counter
from collections.abc import Iterable

from companion.games.cosmic.rules.board import number, owner
from companion.games.cosmic.rules.position import GATE, OFF_PLANET, Card, Position, Side
from companion.play.messages import Argument, Message, player, say


def tell(key: str, /, **args: Argument) -> Message:
    return say(f"cosmic.{key}", **args)


def on_planet(p: Position, key: str, planet: str, /, **args: Argument) -> Message:
    """A sentence that names a planet itself, so that each language can inflect it."""
    named = tell(key, owner=player(owner(p, planet)), number=number(planet), **args)
    return named if p.tracked else unnumbered(named)


def unnumbered(message: Message) -> Message:
    """Planets have no numbers on the table. Each sentence that gives one has a twin without it."""

    def within(argument: Argument) -> Argument:
        if isinstance(argument, tuple):
            return tuple(unnumbered(part) if isinstance(part, Message) else part for part in argument)
        return unnumbered(argument) if isinstance(argument, Message) else argument

    args = {name: within(argument) for name, argument in message.args.items()}
    if "owner" in args and args.pop("number", None) is not None:
        return Message(f"{message.key}.unnumbered", args)
    return Message(message.key, args)


def place_name(p: Position, place: str) -> Message:
    return tell(f"place.{place}") if place in OFF_PLANET else on_planet(p, "place.planet", place)


def place_id(place: str) -> str:
    return place if place in OFF_PLANET else f"planet:{place}"


def card_name(card: Card) -> Message:
    if isinstance(card, int):
        return tell("card.attack", value=f"−{-card:02}" if card < 0 else f"{card:02}")
    return tell(f"card.{card}")


def card_id(card: Card) -> str:
    return f"attack:{card}" if isinstance(card, int) else card


def side_name(side: Side) -> Message:
    return tell(f"side.{side}")


def signed(n: int) -> str:
    return f"−{-n}" if n < 0 else f"+{n}"


def ships_from(p: Position, places: Iterable[str]) -> Message:
    return _tally(p, "ships-from", places)


def ships_to(p: Position, places: Iterable[str]) -> Message:
    return _tally(p, "ships-to", places)


def _tally(p: Position, key: str, places: Iterable[str]) -> Message:
    parts = tuple(
        tell("ships-from-gate", n=n) if place == GATE else on_planet(p, key, place, n=n)
        for place, n in Counter(places).items()
    )
    return tell("list", items=parts) if parts else tell("ships", n=0)
