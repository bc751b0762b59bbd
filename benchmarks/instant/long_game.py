"""A step late in a game that has gone on for ten times the usual number of steps."""

from random import Random

from benchmarks.instant import steps
from benchmarks.instant.bench import TITLES


def rows(bench):
    with bench.companion("long") as long, bench.companion("new") as new:
        for game in TITLES:
            usual = new.play_out(new.begin(game), Random(1))["revision"]
            state = long.begin(game)
            for _ in range(bench.times(10 * usual)):
                state = long.call("/api/answers", steps.stalemate(state))
            new.begin(game)
            yield steps.compare(bench, f"A step of {TITLES[game]} after {state['revision']:,} others", long, new)
