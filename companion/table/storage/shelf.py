"""The games that were put aside, read without waiting for the table's queue."""

import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from companion.table.names import identity
from companion.table.storage import records, settings
from companion.table.storage.records import Record

RECENT_GAMES = 30
REGULARS = 12


@dataclass(frozen=True, slots=True)
class Shelf:
    games: tuple[Record, ...]
    # The last game of each kind, whose players and options the next one starts from.
    latest: Mapping[str, Record | None]
    # Who has played lately, the latest first.
    regulars: tuple[str, ...]
    last: Record | None
    recent: tuple[Record, ...]

    def roles_lately(self, kind: str) -> tuple[tuple[str, ...], ...]:
        return tuple(record.result.roles for record in self.recent if record.game == kind and record.result)


def read(connection: sqlite3.Connection, kinds: Iterable[str]) -> Shelf:
    unfinished = records.readable(connection, "SELECT id FROM games WHERE result IS NULL ORDER BY id DESC")
    on_the_table = settings.read(connection, "game")
    last = "SELECT id FROM games WHERE game = ? ORDER BY date DESC, id DESC LIMIT 1"
    regulars: dict[str, str] = {}
    recent = records.readable(connection, "SELECT id FROM games ORDER BY date DESC, id DESC LIMIT ?", RECENT_GAMES)
    for record in recent:
        for name in record.players:
            regulars.setdefault(identity(name), name)
    return Shelf(
        games=tuple(record for record in unfinished if record.id != on_the_table),
        latest={kind: next(iter(records.readable(connection, last, kind)), None) for kind in kinds},
        regulars=tuple(regulars.values())[:REGULARS],
        last=recent[0] if recent else None,
        recent=tuple(recent),
    )
