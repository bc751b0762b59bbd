"""A hundred games in one process: its memory, threads and open files after a fifth of them, and at the end."""

import time
from pathlib import Path
from random import Random

from benchmarks.instant.bench import NAMES, Row
from benchmarks.instant.screens import Screens

GAMES = 100
# Small tables, for the sake of time.
KINDS = (("race", 2, {}), ("cosmic", 3, {"planets": 4, "aliens": ["virus", "zombie", "pacifist"]}))
WATCHED_STEPS = 20


def rows(bench):
    games = bench.times(GAMES)
    with bench.companion() as companion:
        for number in range(games):
            if number == games // 5:
                before = _resources(companion)
            _play(companion, *KINDS[number % len(KINDS)], Random(number))
        after = _resources(companion)
    units = ("MB", "threads", "open files")
    told = ", ".join(f"{old:g} to {new:g} {unit}" for old, new, unit in zip(before, after, units, strict=True))
    # The server starts threads as it needs them, up to a limit, and memory has no target.
    yield Row(
        f"From game {games // 5} to game {games} in one process", "no more open files", told, after[2] <= before[2]
    )


def _play(companion, game, seats, options, dice):
    """The table and a phone watch the opening, and then go away."""
    state = companion.new_game(NAMES[:seats], game, **options)
    with Screens(companion, "/live", [companion.key, companion.claim(0)]) as screens:
        for _ in range(WATCHED_STEPS):
            state = companion.step(state, dice)
            screens.read()
    companion.play_out(state, dice)
    companion.fetch("/")
    companion.fetch("/games")


def _resources(companion):
    # A stream takes a second to notice that its reader has gone.
    time.sleep(1.5)
    files = len(list(Path(f"/proc/{companion.pid}/fd").iterdir()))
    return round(companion.megabytes(), 1), companion.status("Threads"), files
