"""Who has played. Names that differ only in letter case or width are one player, spelt as in their last game."""

import sqlite3
from collections import Counter

from companion.history import copies
from companion.table.names import identity
from companion.table.storage import stored


def games_played(connection: sqlite3.Connection) -> dict[str, int]:
    """Everyone who has sat at the table, with their number of finished games."""
    spelt = spellings(connection)
    games: Counter[str] = Counter()
    left_out = tuple(copies.uncounted(connection))
    query = f"""SELECT players, count(result) FROM games WHERE id NOT IN ({", ".join("?" * len(left_out))})
                GROUP BY players"""
    for listed, count in connection.execute(query, left_out):
        games.update({identity(name): count for name in _names(listed)})
    return {spelt[same]: games[same] for same in sorted(games, key=lambda same: (-games[same], same))}


def spellings(connection: sqlite3.Connection) -> dict[str, str]:
    """By identity."""
    tables = connection.execute("SELECT players FROM games GROUP BY players ORDER BY max(date), max(id)")
    return {identity(name): name for (listed,) in tables for name in _names(listed)}


def _names(listed: str) -> tuple[str, ...]:
    """A damaged list names nobody."""
    try:
        return stored.load(tuple[str, ...], listed)
    except ValueError:
        return ()
