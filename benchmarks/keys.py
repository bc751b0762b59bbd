"""How long a settled key takes to reach the table's queue, and what watching idle keys costs.

python -m benchmarks.keys [--presses N] [--seconds S]
"""

import os
import platform
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from companion.devices.buttons.buttons import Buttons, Hardware
from companion.games.race.game import RACE
from companion.table.database import connect
from companion.table.folder import DataFolder
from companion.table.keys import TABLE
from companion.table.table import GUARD_SECONDS, Table
from hardware.keys import ACTION_KEYS, Key
from hardware.pod_ports import find_picos
from hardware.pods import Pods
from hardware.twins import SimulatedBoard
from hardware.wiring import STANDARD
from tests.firmware.pico import RunningPico, find_micropython
from tests.server import until

PLAYERS = ("Ann", "Bo", "Cy", "Di")
Hold = Callable[[int | None], None]


class TimedTable(Table):
    queued_at = 0.0
    queued: threading.Event

    def answer(self, *arguments):
        future = super().answer(*arguments)
        self.queued_at = time.perf_counter()
        self.queued.set()
        return future


@contextmanager
def picking(hardware: Hardware) -> Iterator[tuple[TimedTable, Buttons]]:
    """A game of Race that waits for its first picks."""
    with TemporaryDirectory() as folder, connect(DataFolder(Path(folder))) as connection:  # noqa: SIM117
        with closing(TimedTable(connection, [RACE])) as table:
            table.queued = threading.Event()
            table.start(None, "race", PLAYERS, {}, "2000-01-01").result()
            for seat, (prompt_id, prompt) in enumerate(
                p for p in table.snapshot.running_game.asked.items() if p[1].required
            ):
                table.answer(TABLE, None, prompt_id, prompt.options[seat].id).result()
            buttons = Buttons(table, hardware)
            with buttons.running():
                time.sleep(GUARD_SECONDS + 0.5)
                yield table, buttons


def latency(table: TimedTable, hold: Hold, presses: int) -> str:
    """From the end of up to 5 ms of bounce. A press that counted while it still bounced took no time."""
    dice, times = Random(1), []
    for number in range(presses):
        table.queued.clear()
        for _ in range(dice.randrange(3)):
            for key in (number % ACTION_KEYS, None):
                hold(key)
                time.sleep(dice.uniform(0, 0.0012))
        hold(number % ACTION_KEYS)
        settled = time.perf_counter()
        if not table.queued.wait(5):
            raise click.ClickException(f"Press {number} never arrived.")
        times.append(max(0.0, table.queued_at - settled) * 1000)
        hold(None)
        time.sleep(dice.uniform(0.03, 0.04))
    p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
    return f"median {statistics.median(times):.1f} ms, p99 {p99:.1f} ms, most {max(times):.1f} ms"


def cost(seconds: float) -> str:
    """All this process's threads, the simulated pins included."""
    before = time.process_time()
    time.sleep(seconds)
    return f"{(time.process_time() - before) / seconds:.1%} of one core"


@click.command()
@click.option("--presses", default=1000, show_default=True, type=click.IntRange(2))
@click.option("--seconds", default=10.0, show_default=True, help="How long to measure each idle cost.")
def main(presses: int, seconds: float) -> None:
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    twin = SimulatedBoard()

    def hold(key: int | None) -> None:
        twin.held = frozenset([] if key is None else [Key(0, key)])

    with picking(Hardware(lambda: STANDARD, twin.pins)) as (table, _):
        print(f"matrix, idle:           {cost(seconds)}")
        print(f"matrix, key to queue:   {latency(table, hold, presses)} (load {os.getloadavg()[0]:.1f})")
        twin.held = frozenset([Key(5, 0)])
        print(f"matrix, one key stuck:  {cost(seconds)}")

    if not find_micropython():
        print("MicroPython is not installed, so pods are not measured.")
        return
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        picos = [stack.enter_context(closing(RunningPico(folder / n, n))) for n in ("a0", "a1", "a2", "a3")]
        found = [pico.with_firmware().plug_in().pico for pico in picos]
        # The machine's ports are listed too, for what that costs, and none of them is used.
        table, buttons = stack.enter_context(picking(Hardware(pods=Pods(lambda: find_picos()[:0] + found))))
        picos[0].hold(0)
        until(lambda: buttons.pods.seat("a0") == 0)
        picos[0].release()
        time.sleep(GUARD_SECONDS)
        print(f"four pods, idle:        {cost(seconds)}")
        print(f"pod, key to queue:      {latency(table, picos[0].hold, presses)} (load {os.getloadavg()[0]:.1f})")


if __name__ == "__main__":
    main()
