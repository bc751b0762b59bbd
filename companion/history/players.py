"""Who has played. Names that differ only in letter case or width are one player, spelt as in their last game."""

import sqlite3
from collections import Counter
from contextlib import suppress

from companion.history import copies
from companion.table.names import identity
from companion.table.storage import stored


def games_played(connection: sqlite3.Connection) -> dict[str, int]:
    """Everyone who has sat at the table, with their number of finished games."""
    spelt: dict[str, str] = {}
    games: Counter[str] = Counter()
    left_out = tuple(copies.uncounted(connection))
    query = f"""SELECT players, count(result) FROM games WHERE id NOT IN ({", ".join("?" * len(left_out))})
                GROUP BY players ORDER BY max(date), max(id)"""
    for listed, count in connection.execute(query, left_out):
        with suppress(ValueError):
            for name in stored.load(tuple[str, ...], listed):
                spelt[same := identity(name)] = name
                games[same] += count
    return {spelt[same]: games[same] for same in sorted(games, key=lambda same: (-games[same], same))}


def spellings(connection: sqlite3.Connection) -> dict[str, str]:
    """By identity."""
    return {identity(name): name for name in games_played(connection)}
