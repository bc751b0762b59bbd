"""With 5,000 finished games in the data folder: a step, the history's pages, and the disk that a game takes."""

import sqlite3
import time
from contextlib import closing
from itertools import cycle, islice
from random import Random

from benchmarks.instant import steps
from benchmarks.instant.bench import TITLES, Row
from companion.table.folder import DataFolder

GAMES, PLAYED = 5000, 3
PAGE_MS, GAME_KB = 200, 100


def rows(bench):
    games, database = bench.times(GAMES), DataFolder(bench.folder / "full").database
    with bench.companion("full") as companion:
        for seed in range(PLAYED):
            for game in TITLES:
                companion.play_out(companion.begin(game), Random(seed))
        # A finished game is put away when the next begins.
        companion.begin("race")
    for game in TITLES:
        kilobytes = copy_games(database, game, games // len(TITLES) - PLAYED) / 1000
        name = f"Disk for one finished game of {TITLES[game]}"
        yield Row(name, f"{GAME_KB} kB", f"{kilobytes:.0f} kB", kilobytes <= GAME_KB)
    with bench.companion("full") as full, bench.companion("new") as new:
        for companion in (full, new):
            companion.begin("race")
        yield steps.compare(bench, f"A step with {games:,} games stored", full, new)
        for path in ("/history", "/history/statistics", "/games"):
            first, *later = (_milliseconds(full, path) for _ in range(10))
            told = f"{first:.0f} ms at first, then at most {max(later):.0f}"
            yield Row(f"`{path}` with {games:,} games", f"{PAGE_MS} ms", told, max(first, *later) <= PAGE_MS)


def _milliseconds(companion, path):
    began = time.perf_counter()
    companion.fetch(path)
    return 1000 * (time.perf_counter() - began)


def copy_games(database, game, copies):
    """Copy the finished games of one kind in turn, with every row that refers to them. Gives the bytes of a copy."""
    with closing(sqlite3.connect(database)) as connection, connection:
        run, before = connection.execute, _bytes_in_use(connection)
        played = run("SELECT id FROM games WHERE game = ? AND result IS NOT NULL", (game,)).fetchall()
        dependents = run(
            """SELECT own.name, link."from" FROM sqlite_schema own, pragma_foreign_key_list(own.name) link
               WHERE link."table" = 'games'"""
        ).fetchall()
        unique = run(
            """SELECT part.name FROM pragma_index_list('games') own, pragma_index_info(own.name) part
               WHERE own."unique" """
        ).fetchall()
        fresh = {"id": "NULL", **{name: "lower(hex(randomblob(16)))" for (name,) in unique}}
        copy_game = _copying(connection, "games", "id", fresh)
        copy_rest = [_copying(connection, table, column, {column: ":copy"}) for table, column in dependents]
        for (original,) in islice(cycle(played), copies):
            copy = run(copy_game, {"original": original}).lastrowid
            for statement in copy_rest:
                run(statement, {"original": original, "copy": copy})
        return (_bytes_in_use(connection) - before) / copies


def _copying(connection, table, link, changed):
    columns = [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))]
    values = ", ".join(changed.get(name, name) for name in columns)
    return f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} FROM {table} WHERE {link} = :original"


def _bytes_in_use(connection):
    query = "SELECT * FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    pages, free, size = connection.execute(query).fetchone()
    return (pages - free) * size
