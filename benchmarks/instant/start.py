"""From the command to the table's first page, with no camera."""

import time
from random import Random
from statistics import median

from benchmarks.instant.bench import Row

STARTS, TARGET_MB = 10, 100


def rows(bench):
    # Python compiles the modules once, when they are installed or first run.
    with bench.companion("unmeasured") as companion:
        companion.fetch("/")
    yield row("Start to first page, in a new data folder", [start(bench, f"new-{n}") for n in range(bench.times(5))])
    with bench.companion() as companion:
        state, dice = companion.begin("cosmic"), Random(1)
        for _ in range(50):
            state = companion.step(state, dice)
        companion.fetch("/")
    yield row("The same with a game on the table", [start(bench, "data") for _ in range(bench.times(STARTS))])


def start(bench, folder):
    began = time.perf_counter()
    with bench.companion(folder) as companion:
        assert b'id="main"' in companion.fetch("/")
        return time.perf_counter() - began, companion.megabytes()


def row(name, starts):
    seconds, megabytes = map(median, zip(*starts, strict=True))
    return Row(name, f"{TARGET_MB} MB", f"{seconds:.2f} s, {megabytes:.0f} MB", megabytes <= TARGET_MB)
