"""Ships that an alien holds, and following a mark on a ship from place to place."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import ClassVar, Final

from companion.games.cosmic.rules import board
from companion.games.cosmic.rules.events import (
    Moved,
)
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.places import HELD, REMOVED, WARP
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    always,
    on,
)


class Captors(Memory):
    """Whose ships each alien has ever held."""

    lasts_the_game: ClassVar[bool] = True
    seats: Mapping[str, tuple[int, ...]] = {}


def _note(p: Position, me: Power, moved: Moved) -> Position:
    noted = p.recall(Captors).seats
    known = noted.get(me.id, ())
    new = [seat for seat in p.seats if board.ships(p, seat, me.sheet) and seat not in known]
    return p.remember(Captors(seats={**noted, me.id: (*known, *new)})) if new else p


# Where planets are not tracked neither are captives, so the table is asked about those that there may be.
NOTING: Final = on(Moved, _note, always)


def owners(p: Position, me: Power) -> list[int]:
    """The players whose ships a power holds, or may hold. It needs the rule `NOTING`."""
    if p.tracked:
        return [seat for seat in p.seats if board.ships(p, seat, me.sheet)]
    return sorted(p.recall(Captors).seats.get(me.id, ()))


def to_the_warp(p: Position, me: Power, seats: Iterable[int]) -> Position:
    """They have only now arrived there, for every power that cares."""
    for seat, n in Counter(seats).items():
        p = p.owing(Loss(seat, n, me.id, me.seat, among=(me.sheet,) * n, at_once=True))
    return p


def is_lost(place: str) -> bool:
    return place in (WARP, REMOVED) or place.startswith(HELD)


def arrivals(before: Position, after: Position, seat: int) -> list[str]:
    """A place for each of a player's ships that has moved, with the ones that were not lost first."""
    return sorted((Counter(after.players[seat].ships) - Counter(before.players[seat].ships)).elements(), key=is_lost)
