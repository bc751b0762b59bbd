"""The list of stored games: who played what and when, and how it ended. Callers hold the transaction."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from companion.play.protocol import Result
from companion.play.refusals import BadInput, Outdated, Refusal
from companion.table.names import identity
from companion.table.storage import stored


class NoSuchGame(Refusal):
    pass


@dataclass(frozen=True, slots=True)
class Record:
    id: int
    # The same in every export and backup, and on every machine.
    uid: str
    game: str
    players: tuple[str, ...]
    options: Mapping[str, object]
    # The players' own date, from their browser.
    date: str
    # Spent playing.
    seconds: int = 0
    # In UTC, by a clock that may be wrong.
    ended: str | None = None
    result: Result | None = None


def read(connection: sqlite3.Connection, game_id: int) -> Record:
    query = "SELECT uid, game, players, options, date, seconds, ended, result FROM games WHERE id = ?"
    row = connection.execute(query, (game_id,)).fetchone()
    if row is None:
        raise NoSuchGame("no-such-game")
    uid, game, players, options, date, seconds, ended, result = row
    with stored.undamaged():
        names, outcome = stored.load(tuple[str, ...], players), stored.load(Result, result) if result else None
        if outcome and not fits(outcome, len(names)):
            raise ValueError("the result is not for these players")
        return Record(game_id, uid, game, names, stored.load(dict[str, object], options), date, seconds, ended, outcome)


def fits(result: Result, seats: int) -> bool:
    by_seat = (result.scores, result.roles, result.sources, result.colours, *result.rounds)
    whole = all(len(values) == seats for values in by_seat) and len(result.shapes) in (0, seats)
    return whole and set(result.winners) <= set(range(seats))


def readable(connection: sqlite3.Connection, query: str, *values: object) -> list[Record]:
    """The games whose ids the query selects. One that is damaged does not take the others with it."""
    found = []
    for (game_id,) in connection.execute(query, values).fetchall():
        with suppress(Outdated):
            found.append(read(connection, game_id))
    return found


def copies(connection: sqlite3.Connection, uid: str) -> dict[int, str]:
    """The uids, by id, of a game and of its other courses, which a restore has numbered."""
    first = uid.partition("_")[0]
    query = "SELECT id, uid FROM games WHERE uid = :first OR uid BETWEEN :first || '_0' AND :first || '_:'"
    return dict(connection.execute(query, {"first": first}))


def add(connection: sqlite3.Connection, record: Record) -> Record:
    """A game from elsewhere. Its own id is passed over."""
    fields = {name: getattr(record, name) for name in ("uid", "game", "date", "seconds", "ended")}
    fields |= {"players": json.dumps(record.players), "options": json.dumps(record.options)}
    fields["result"] = record.result and stored.dump(record.result)
    query = f"INSERT INTO games ({', '.join(fields)}) VALUES ({', '.join('?' * len(fields))})"
    return read(connection, connection.execute(query, tuple(fields.values())).lastrowid or 0)


def delete(connection: sqlite3.Connection, game_id: int) -> None:
    if not connection.execute("DELETE FROM games WHERE id = ?", (game_id,)).rowcount:
        raise NoSuchGame("no-such-game")


def redate(connection: sqlite3.Connection, game_id: int, date: str) -> None:
    connection.execute("UPDATE games SET date = ? WHERE id = ? AND result IS NULL", (date, game_id))


def rename(connection: sqlite3.Connection, old: str, new: str, *, may_be_new: bool = False) -> None:
    """In every game. Giving one player another's name makes them one, unless they have sat at the same table."""
    renamed, wanted = {}, identity(old)
    for (listed,) in connection.execute("SELECT DISTINCT players FROM games").fetchall():
        with suppress(ValueError):
            before = stored.load(tuple[str, ...], listed)
            if wanted in map(identity, before):
                renamed[listed] = [new if identity(name) == wanted else name for name in before]
    if not renamed and not may_be_new:
        raise BadInput("no-such-player", name=old[:100])
    if any(len(set(map(identity, players))) < len(players) for players in renamed.values()):
        raise BadInput("played-together", name=old, other=new)
    rows = connection.execute("SELECT id, players FROM games").fetchall()
    changes = [(json.dumps(renamed[listed]), game_id) for game_id, listed in rows if listed in renamed]
    connection.executemany("UPDATE games SET players = ? WHERE id = ?", changes)
