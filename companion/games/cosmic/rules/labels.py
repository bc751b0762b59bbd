"""The messages that name cards, places and ships."""

from collections import Counter
from collections.abc import Iterable

from companion.games.cosmic.rules.board import first_owner, number
from companion.games.cosmic.rules.card_kinds import Card, Intimidate, Kicker, Variable
from companion.games.cosmic.rules.places import GATE, HELD, is_planet
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import Argument, Message, player


def tell(key: str, /, **args: Argument) -> Message:
    return Message(f"cosmic.{key}", args)


def on_planet(p: Position, key: str, planet: str, /, **args: Argument) -> Message:
    """A sentence that names a planet itself, so that each language can inflect it."""
    named = tell(key, owner=player(first_owner(p, planet)), number=number(planet), **args)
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
    if is_planet(place):
        return on_planet(p, "place.planet", place)
    return tell("place.held" if place.startswith(HELD) else f"place.{place}")


def place_id(place: str) -> str:
    return f"planet:{place}" if is_planet(place) else place


def _printed(value: int) -> str:
    return f"−{-value:02}" if value < 0 else f"{value:02}"


def card_name(card: Card) -> Message:
    match card:
        case int():
            return tell("card.attack", value=_printed(card))
        case Variable(usual, warned):
            return tell("card.attack", value=f"{_printed(usual)}/{_printed(warned)}")
        case Intimidate(value, ally):
            name = tell("card.intimidate", value=_printed(value))
            return name if ally is None else tell("sum.because", term=name, aliens=(player(ally),))
    return tell(f"card.{card}")


def card_id(card: Card) -> str:
    match card:
        case int():
            return f"attack:{card}"
        case Variable(usual, warned):
            return f"variable:{usual}:{warned}"
        case Intimidate(value, ally):
            return f"intimidate:{value}" if ally is None else f"intimidate:{value}:{ally}"
    return card


def kicker_name(kicker: Kicker) -> Message:
    return tell("kicker", value=str(kicker).replace("-", "−")) if isinstance(kicker, int) else tell(f"kicker.{kicker}")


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
        on_planet(p, key, place, n=n)
        if is_planet(place)
        else tell("ships-from-gate" if place == GATE else "ships-from-sheet", n=n)
        for place, n in Counter(places).items()
    )
    return tell("list", items=parts) if parts else tell("ships", n=0)
