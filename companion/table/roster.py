"""Who is here, with the colour and shape that each keeps from game to game, and what they mean to play next."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, TypeVar

from companion.play.refusals import BadInput, Outdated
from companion.table import names
from companion.table.names import identity
from companion.table.storage import settings, stored

T = TypeVar("T")

COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "black", "white")
MOST_PLAYERS = len(COLOURS)
REMEMBERED = 40
# The last few who left may only be sitting a game out, so a newcomer gets their colours last.
SITTING_OUT = 3


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    colour: str = ""
    # The number of a `seat-` icon.
    shape: int = -1


@dataclass(frozen=True, slots=True)
class Roster:
    # In seat order.
    here: tuple[Person, ...] = ()
    # The latest to leave comes first.
    away: tuple[Person, ...] = ()
    game: str | None = None
    # By game: how the next one's options differ from the last one's.
    changes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def find(self, name: str) -> Person | None:
        return _named(self.here, name)

    def known(self, name: str) -> Person | None:
        return _named((*self.here, *self.away), name)

    def adding(self, typed: str) -> "Roster":
        (name,) = names.tidy([typed])
        if self.find(name):
            raise BadInput("name-twice", name=name)
        return self._seating(_named(self.away, name) or Person(name))

    def without(self, name: str) -> "Roster":
        person = self._present(name)
        return replace(self, here=_others(self.here, name), away=(person, *self.away)[:REMEMBERED])

    def moving(self, name: str, seat: int) -> "Roster":
        others = _others(self.here, name)
        return replace(self, here=(*others[:seat], self._present(name), *others[seat:]))

    def colouring(self, name: str, colour: str) -> "Roster":
        """Whoever had the colour takes the one that was given up."""
        if colour not in COLOURS:
            raise BadInput("no-such-option", choice=colour[:100])
        old = self._present(name).colour
        swap = {old: colour, colour: old}
        return replace(self, here=tuple(replace(p, colour=swap.get(p.colour, p.colour)) for p in self.here))

    def renaming(self, old: str, new: str, personal: Sequence[str] = ()) -> "Roster":
        """Of two who become one, the one who is here keeps their colour, and the options with a `personal` prefix."""
        same, person = identity(old) == identity(new), self.known(old)
        if not same and self.find(old) and self.find(new):
            raise BadInput("name-twice", name=new)
        if person is None:
            return self
        if not same and self.find(new):
            return replace(self, away=_others(self.away, old))
        here, away = (
            tuple(replace(p, name=new) if p == person else p for p in people)
            for people in (self.here, self.away if same else _others(self.away, new))
        )
        moved = {prefix + identity(old): prefix + identity(new) for prefix in personal}
        changes = {game: _rekeyed(made, moved) for game, made in self.changes.items()}
        return replace(self, here=here, away=away, changes=changes)

    def only(self, people: Sequence[Person]) -> "Roster":
        """These are here, as they look now, and everyone else has left."""
        roster = replace(self, here=(), away=(*self.here, *self.away))
        for person in people[:MOST_PLAYERS]:
            roster = roster._seating(person)
        return replace(roster, away=roster.away[:REMEMBERED])

    def including(self, people: Sequence[Person]) -> "Roster":
        """For a game of these. Whoever has come meanwhile stays, unless most are missing: that is another group."""
        players = [self.known(person.name) or person for person in people]
        missing = [person for person in players if not self.find(person.name)]
        if 2 * len(missing) > len(players) or len(self.here) + len(missing) > MOST_PLAYERS:
            return self.only(players)
        return reduce(Roster._seating, missing, self)

    def changing(self, game: str, changes: Mapping[str, Any]) -> "Roster":
        return replace(self, game=game, changes={**self.changes, game: {**self.changes.get(game, {}), **changes}})

    def started(self, game: str) -> "Roster":
        return replace(self, game=game, changes={kind: made for kind, made in self.changes.items() if kind != game})

    def _present(self, name: str) -> Person:
        if person := self.find(name):
            return person
        raise Outdated("not-here", name=name[:100])

    def _seating(self, person: Person) -> "Roster":
        if len(self.here) >= MOST_PLAYERS:
            raise BadInput("table-full", n=MOST_PLAYERS)
        away = _others(self.away, person.name)
        resting = away[:SITTING_OUT]
        colour = _free(person.colour, COLOURS, [p.colour for p in self.here], [p.colour for p in resting])
        shape = _free(person.shape, range(MOST_PLAYERS), [p.shape for p in self.here], [p.shape for p in resting])
        return replace(self, here=(*self.here, Person(person.name, colour, shape)), away=away)


def read(connection: sqlite3.Connection) -> Roster | None:
    """Before the first change there is none. One that is damaged is not worth stopping for."""
    try:
        found: Roster = stored.adapter(Roster).validate_python(settings.read(connection, "roster"))
    except ValueError:
        return None
    return found


def write(connection: sqlite3.Connection, roster: Roster) -> None:
    settings.write(connection, "roster", stored.adapter(Roster).dump_python(roster, mode="json"))


def _named(people: Iterable[Person], name: str) -> Person | None:
    return next((person for person in people if identity(person.name) == identity(name)), None)


def _others(people: Iterable[Person], name: str) -> tuple[Person, ...]:
    return tuple(person for person in people if identity(person.name) != identity(name))


def _rekeyed(options: Mapping[str, T], moved: Mapping[str, str]) -> dict[str, T]:
    staying = {name: value for name, value in options.items() if name not in moved}
    return staying | {new: options[old] for old, new in moved.items() if old in options}


def _free(wish: T, every: Iterable[T], taken: Sequence[T], reserved: Sequence[T]) -> T:
    return min((each for each in every if each not in taken), key=lambda each: (each != wish, each in reserved))
