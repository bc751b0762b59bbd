"""From the last pick to the reveal's arrival at every screen."""

import time
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from random import Random
from statistics import median

from benchmarks.instant.bench import Row, percentile, running
from benchmarks.instant.screens import Screens
from companion.table.keys import Keyring
from tests import bot
from tests.streams import open_stream
from tests.verbs import fresh

REVEALS = 60
# The median, against the floor's.
TARGET_RATIO = 4
PICKS = ("action", "encounter-card", "pick")


def rows(bench):
    reveals = bench.times(REVEALS)
    least = floor(bench, 8, reveals)
    with bench.companion() as companion:
        yield row("Race: the last pick to the reveal at 8 screens", measure(companion, reveals), least)
        six = measure(companion, reveals, game="six")
        yield row("Race for six, with three expansions and goals", six, least)
        yield row("Cosmic: the second card to 8 screens", measure(companion, reveals, game="cosmic"), least)
        yield row("Any other game: the last pick to 8 screens", measure(companion, reveals, game="pad"), least)


def row(name, times, floor_times, *, target=TARGET_RATIO):
    def told(values):
        return f"median {median(values):.1f} ms, 95% within {percentile(values, 95):.1f}"

    (shown, whole), (least, _) = zip(*times, strict=True), zip(*floor_times, strict=True)
    ratio, behind = median(shown) / median(least), median(whole) / median(least)
    measured = f"{ratio:.1f} times: {told(shown)}"
    if shown != whole:
        measured += f". The page behind it: {behind:.1f} times, median {median(whole):.1f} ms"
    wanted, met = (f"{target} times the floor", ratio <= target) if target else ("", None)
    return Row(name, wanted, measured, met, told(least))


def floor(bench, screens, steps, *, stalled=False):
    with running("benchmarks.instant.floor", bench.folder / f"floor-{screens}.db") as bare, ExitStack() as stack:
        if stalled:
            stack.enter_context(open_stream(bare.port, "/", bare.key, room=2048))
        watching = stack.enter_context(Screens(bare, "/", [bare.key] * screens))
        return [watching.time("/", fresh(prompt="1-1", choice="develop")) for _ in range(steps)]


def measure(companion, reveals, *, game="race", path="/live", screens=8, stalled=False):
    """Bots play on, since a reveal that is undone and repeated would find its regions already drawn.

    There is the table's screen, a phone for each seat and a display. Further screens repeat those in turn.
    """
    dice, times = Random(1), []
    state = companion.begin(game)
    phones = [companion.claim(seat) for seat in range(len(state["players"]))]
    display = [Keyring({"table": companion.key}).display] if path == "/live" else []
    keys = islice(cycle([companion.key, *phones, *display]), screens)
    with ExitStack() as stack:
        watching = stack.enter_context(Screens(companion, path, keys))
        stall = stack.enter_context(_stalling(companion, path)) if stalled else lambda: None
        while len(times) < reveals:
            watching.read()
            stall()
            if state["finished"]:
                state = companion.begin(game)
            picks = [prompt for prompt in state["prompts"] if prompt["required"] and prompt["kind"] in PICKS]
            if len(picks) != 1:
                state = companion.step(state, dice)
                continue
            answer = fresh(**bot.choose({"prompts": picks}, dice))
            times.append(watching.time("/api/answers", answer, phones[picks[0]["seat"]]))
            state = companion.state()
    return times


@contextmanager
def _stalling(companion, path):
    """A screen that reads nothing. The companion drops it in time, so it is replaced before that."""
    with ExitStack() as stack:
        opened = -float("inf")

        def keep_up():
            nonlocal opened
            if time.monotonic() - opened > 15:
                stack.close()
                stack.enter_context(open_stream(companion.port, path, companion.key, room=2048))
                opened = time.monotonic()

        yield keep_up
