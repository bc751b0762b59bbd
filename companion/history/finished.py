"""The games that have ended."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.history import copies, players
from companion.play.protocol import Ending, Result
from companion.play.refusals import Outdated
from companion.table.names import identity
from companion.table.roster import Person
from companion.table.storage import records
from companion.table.storage.records import Record

PAGE_LENGTH = 25


@dataclass(frozen=True, slots=True)
class Place:
    """How one player did."""

    seat: int
    name: str
    role: str
    score: int
    # Shared by those who tie. An abandoned game has none.
    rank: int | None
    won: bool


@dataclass(frozen=True, slots=True)
class Finished:
    record: Record
    result: Result

    @property
    def abandoned(self) -> bool:
        return self.result.ending is Ending.ABANDONED

    @property
    def awarded(self) -> bool:
        return self.result.ending is Ending.AWARDED

    @property
    def people(self) -> tuple[Person, ...]:
        shapes = self.result.shapes or range(len(self.record.players))
        return tuple(map(Person, self.record.players, self.result.colours, shapes))

    @property
    def level(self) -> list[int]:
        """The seats that had the highest score, like the winner, and lost."""
        scores, winners = self.result.scores, self.result.winners
        if self.awarded or not winners or scores[winners[0]] < max(scores):
            return []
        return [seat for seat, score in enumerate(scores) if score == max(scores) and seat not in winners]

    @property
    def minutes(self) -> int | None:
        return round(self.record.seconds / 60) if self.result.timed else None

    @property
    def rounds(self) -> int | None:
        return len(self.result.rounds) - 1 if self.result.rounds else None

    @property
    def places(self) -> list[Place]:
        """In seat order."""
        result = self.result
        merits = merits_of(result.winners, result.scores, result.ending)
        return [
            Place(
                seat=seat,
                name=name,
                role=result.roles[seat],
                score=result.scores[seat],
                rank=None if self.abandoned else 1 + sum(other > merits[seat] for other in merits),
                won=seat in result.winners,
            )
            for seat, name in enumerate(self.record.players)
        ]

    @property
    def podium(self) -> list[Place]:
        return sorted(self.places, key=lambda place: (place.rank or 0, 0 if self.awarded else -place.score))


@dataclass(frozen=True, slots=True)
class Page:
    games: list[Finished]
    number: int
    is_last: bool
    damaged: int


def merits_of(winners: Sequence[int], scores: Sequence[int], ending: Ending | None) -> list[tuple[bool, int]]:
    """By seat; the greater ranks higher. A tie-break or a power may have decided, so the winners come first.

    The scores of a game that was given to someone rank nobody.
    """
    counted = ending is not Ending.AWARDED
    return [(seat in winners, score if counted and seat not in winners else 0) for seat, score in enumerate(scores)]


def read(connection: sqlite3.Connection, game_id: int) -> Finished:
    record = records.read(connection, game_id)
    if record.result is None:
        raise Outdated("game-unfinished")
    return Finished(record, record.result)


def page(connection: sqlite3.Connection, number: int) -> Page:
    """The latest games come first."""
    ids = _ids(connection)[::-1]
    shown = ids[(number - 1) * PAGE_LENGTH : number * PAGE_LENGTH]
    games = list(_readable(connection, shown))
    return Page(games, number, len(ids) <= number * PAGE_LENGTH, len(shown) - len(games))


def every(connection: sqlite3.Connection) -> Iterator[Finished]:
    return _readable(connection, _ids(connection))


def _ids(connection: sqlite3.Connection) -> list[int]:
    # By date first, since a restore adds old games late.
    ids = connection.execute("SELECT id FROM games WHERE result NOTNULL ORDER BY date, id").fetchall()
    left_out = copies.uncounted(connection)
    return [game_id for (game_id,) in ids if game_id not in left_out]


def _readable(connection: sqlite3.Connection, ids: list[int]) -> Iterator[Finished]:
    """A player has one spelling in all of them, or a spreadsheet would count two."""
    spelt = players.spellings(connection)
    for game_id in ids:
        with suppress(Outdated):
            game = read(connection, game_id)
            names = tuple(spelt.get(identity(name), name) for name in game.record.players)
            yield replace(game, record=replace(game.record, players=names))
