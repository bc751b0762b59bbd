"""`companion doctor`: the self-test, in a terminal."""

import logging
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from rich.console import Console
from rich.live import Live
from rich.table import Table as Grid
from rich.text import Text

from companion.cli.camera import camera_option, looking
from companion.cli.english import english
from companion.cli.hardware import asked_for, hardware_options
from companion.cli.options import data_option
from companion.devices.buttons.buttons import Buttons
from companion.devices.buttons.keypads import Cap, keypads
from companion.devices.camera.station import CameraStation
from companion.devices.selftest import checks
from companion.devices.selftest.checks import Verdict
from companion.table.database import connect, in_use
from companion.table.folder import DataFolder
from companion.table.table import Table
from hardware.pods import GREETING_SECONDS, Health
from vision.reports import Problem

MARKS = {
    Verdict.GOOD: ("ok", "green"),
    Verdict.UNUSED: ("-", "dim"),
    Verdict.DOUBTFUL: ("CHECK", "yellow"),
    Verdict.FAILED: ("FAILED", "red"),
}
REDRAW_SECONDS = 0.05
# A Pi is slow to load the recogniser, and its camera to start and to focus.
CAMERA_SECONDS = 90
# A webcam finds its focus and exposure by itself, after its first frames.
WEBCAM_SECONDS = 5


@click.command()
@data_option
@hardware_options
@camera_option
@click.option(
    "--listen",
    type=click.FloatRange(0, 3600),
    metavar="SECONDS",
    help="How long to show key presses.  [default: until Ctrl-C in a terminal, else not at all]",
)
def doctor(
    data: DataFolder, keys: bool, wiring: Path | None, pods: bool, camera: str | None, listen: float | None
) -> None:
    """Check the hardware, the disk and the database, and try each key."""
    if (keys or wiring or pods or camera) and in_use(data):
        raise click.ClickException(
            "A running companion has the pins, the pods and the camera; choose Self-test in its menu, "
            "or stop it first (sudo systemctl stop table-companion)."
        )
    # The findings say it better.
    logging.getLogger("companion.devices").setLevel(logging.ERROR)
    screen = Console(highlight=False)
    with ExitStack() as stack:
        # A table of its own, so that the test neither needs the real database nor changes it.
        scratch = DataFolder(Path(stack.enter_context(TemporaryDirectory())))
        empty = stack.enter_context(closing(Table(stack.enter_context(connect(scratch)), [])))
        buttons = Buttons(empty, asked_for(keys, wiring, pods))
        stack.enter_context(buttons.running())
        _until(lambda: _settled(buttons), 2 * GREETING_SECONDS)
        station = stack.enter_context(looking(empty, scratch, camera)).camera
        if camera:
            _wait_for_focus(station)
        findings = checks.examine(checks.Subject(buttons, data, camera=station))
        for title, finding in findings:
            mark, style = MARKS[finding.verdict]
            screen.print(
                Text.assemble((f"{mark:<7}", style), f"{english(title):<19}", english(finding.text)), soft_wrap=True
            )
        if listen is None:
            listen = float("inf") if sys.stdout.isatty() else 0
        if listen and (buttons.wiring.pins or buttons.pods):
            _try_keys(buttons, screen, listen)
    if any(finding.verdict is Verdict.FAILED for _, finding in findings):
        sys.exit(1)


def _until(done: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not done() and time.monotonic() < deadline:
        time.sleep(REDRAW_SECONDS)


def _wait_for_focus(station: CameraStation) -> None:
    def is_clear() -> bool:
        picture = station.picture()
        return picture is None or not {Problem.OUT_OF_FOCUS, Problem.TOO_DARK} & set(picture.problems)

    _until(lambda: station.failure is not None or station.is_ready(), CAMERA_SECONDS)
    if station.focus is None:
        _until(is_clear, WEBCAM_SECONDS)


def _settled(buttons: Buttons) -> bool:
    """Each station has looked once, and each Pico has had its chance to speak."""
    reported = buttons.console.table.snapshot.devices
    if (buttons.pins and "keys" not in reported) or (buttons.pods and "pods" not in reported):
        return False
    return not buttons.pods or all(report.health is not Health.GREETING for report in buttons.pods.reports)


def _try_keys(buttons: Buttons, screen: Console, seconds: float) -> None:
    test = buttons.console.test
    test.watch()
    test.parade()
    buttons.console.buzzer.test()
    screen.print("\nThe buzzer sounds and each seat lights up in turn. Press every key; Ctrl-C ends the test.")
    with Live(console=screen, auto_refresh=False) as live, suppress(KeyboardInterrupt):

        def redraw() -> bool:
            test.watch()
            grid = Grid.grid(padding=(0, 2))
            for keypad in keypads(buttons):
                grid.add_row(Text(english(keypad.title)), *(_cap(cap) for cap in keypad.caps))
            live.update(grid, refresh=True)
            return False

        _until(redraw, seconds)
    if untried := sum(not cap.presses for keypad in keypads(buttons) for cap in keypad.caps):
        screen.print(f"\nKeys not seen: {untried}. If you pressed one of them, check its wires and its diode.")


def _cap(cap: Cap) -> Text:
    style = "reverse green" if cap.lit else "green" if cap.presses else "dim"
    return Text(f"[{english(cap.label)}]" + (f"x{cap.presses}" if cap.presses else "  "), style)
