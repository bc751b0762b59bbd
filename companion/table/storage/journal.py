"""The stored games: each step, with the state that it led to. Callers hold the transaction."""

import json
import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.play.protocol import Game, Result, Step
from companion.play.refusals import Outdated
from companion.table.storage import records, stored
from companion.table.timers import Timers

UNDO_DEPTH = 100
COMMANDS_REMEMBERED = 5000


@dataclass(frozen=True, slots=True)
class Bookmark:
    """Where the table stands in a game's steps, and what goes with that."""

    position: int = 0
    revision: int = 0
    # The ids of the open prompts by key, and how many ids have ever been given out.
    prompt_ids: Mapping[str, str] = field(default_factory=dict)
    issued: int = 0
    timers: Timers = field(default_factory=Timers)
    # Seconds of play so far.
    played: float = 0.0
    # By seat, for players who brought their own to the game. Otherwise the rules give them out.
    colours: tuple[str, ...] = ()
    shapes: tuple[int, ...] = ()
    # The time of day, by the players' own clock.
    began: str | None = None


class Journal:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._run = connection.execute

    def is_new(self, command_id: str) -> bool:
        """Remember a command's id, and say whether this is the first time."""
        cursor = self._run("INSERT OR IGNORE INTO commands (id) VALUES (?)", (command_id,))
        if cursor.rowcount:
            self._run("DELETE FROM commands WHERE sequence <= ? - ?", (cursor.lastrowid, COMMANDS_REMEMBERED))
        return bool(cursor.rowcount)

    def force_sync(self) -> None:
        """A commit that changes nothing is not synced, so write the file's header as it is."""
        (version,) = self._run("PRAGMA user_version").fetchone()
        self._run(f"PRAGMA user_version = {version}")

    def create(self, game: str, players: tuple[str, ...], options: Mapping[str, object], date: str) -> records.Record:
        row = (game, json.dumps(players), json.dumps(options), date)
        cursor = self._run("INSERT INTO games (game, players, options, date) VALUES (?, ?, ?, ?)", row)
        return records.read(self._connection, cursor.lastrowid or 0)

    def log(self, game_id: int) -> tuple[Step, ...]:
        """The steps that stand, of a game that is finished or not."""
        packed = self._run("SELECT steps FROM logs WHERE game = ?", (game_id,)).fetchone()
        query = "SELECT step FROM steps WHERE game = ? AND position <= ? ORDER BY position"
        with stored.undamaged():
            if packed:
                return stored.load(tuple[Step, ...], zlib.decompress(packed[0]))
            rows = self._run(query, (game_id, self.bookmark(game_id).position))
            return tuple(stored.load(Step, step) for (step,) in rows)

    def archive(self, game_id: int, log: Sequence[Step]) -> None:
        """Keep only a finished game's result and log."""
        packed = zlib.compress(stored.adapter(tuple[Step, ...]).dump_json(tuple(log), exclude_defaults=True))
        self._run("REPLACE INTO logs VALUES (?, ?)", (game_id, packed))
        self._run("DELETE FROM steps WHERE game = ?", (game_id,))
        self._run("UPDATE games SET bookmark = NULL WHERE id = ?", (game_id,))

    def bookmark(self, game_id: int) -> Bookmark:
        (marked,) = self._run("SELECT bookmark FROM games WHERE id = ?", (game_id,)).fetchone()
        if marked is None:
            raise Outdated("game-archived")
        with stored.undamaged():
            return stored.load(Bookmark, marked)

    def mark(self, record: records.Record, bookmark: Bookmark, result: Result | None) -> None:
        self._run(
            """UPDATE games SET bookmark = :bookmark, result = :result, seconds = :seconds, options = :options,
               ended = CASE WHEN :result IS NOT NULL THEN coalesce(ended, datetime('now')) END WHERE id = :game""",
            {
                "game": record.id,
                "options": json.dumps(record.options),
                "bookmark": stored.dump(bookmark),
                "result": result and stored.dump(result),
                "seconds": round(bookmark.played),
            },
        )

    def append(self, game_id: int, position: int, step: Step, rules: Game[Any], state: object) -> None:
        """Steps that had been undone are gone for good."""
        self._run("DELETE FROM steps WHERE game = ? AND position >= ?", (game_id, position))
        self.note(game_id, position, step)
        self.store(game_id, position, rules, state)
        self._run(
            """DELETE FROM states WHERE game = :game AND position <
               (SELECT position FROM states WHERE game = :game ORDER BY position DESC LIMIT 1 OFFSET :depth)""",
            {"game": game_id, "depth": UNDO_DEPTH},
        )

    def note(self, game_id: int, position: int, step: Step) -> None:
        self._run("INSERT INTO steps VALUES (?, ?, ?)", (game_id, position, stored.dump(step)))

    def store(self, game_id: int, position: int, rules: Game[Any], state: object) -> None:
        self.store_json(game_id, position, state_version(rules), stored.dump(state))

    def store_json(self, game_id: int, position: int, version: int, state: str) -> None:
        self._run("REPLACE INTO states VALUES (?, ?, ?, ?)", (game_id, position, version, state))

    def drop(self, game_id: int, position: int) -> None:
        self._run("DELETE FROM steps WHERE game = ? AND position = ?", (game_id, position))

    def positions(self, game_id: int) -> list[int]:
        """The steps whose states are still kept."""
        return [at for (at,) in self._run("SELECT position FROM states WHERE game = ? ORDER BY position", (game_id,))]

    def steps(self, game_id: int) -> dict[int, Step]:
        """By position, with those that Redo could bring back."""
        rows = self._run("SELECT position, step FROM steps WHERE game = ? ORDER BY position", (game_id,))
        with stored.undamaged():
            return {position: stored.load(Step, step) for position, step in rows}

    def step(self, game_id: int, position: int) -> Step:
        row = self._run("SELECT step FROM steps WHERE game = ? AND position = ?", (game_id, position)).fetchone()
        with stored.undamaged():
            return stored.load(Step, row[0])

    def state(self, game_id: int, position: int, rules: Game[Any]) -> object:
        query = "SELECT version, state FROM states WHERE game = ? AND position = ?"
        with stored.undamaged():
            return load_state(rules, *self._run(query, (game_id, position)).fetchone())


def state_version(rules: Game[Any]) -> int:
    return len(rules.migrations) + 1


def load_state(rules: Game[Any], version: int, state: str) -> object:
    if version > state_version(rules):
        raise Outdated("game-from-newer-release")
    for migrate in rules.migrations[version - 1 :]:
        state = json.dumps(migrate(json.loads(state)))
    return stored.load(rules.state_type, state)
