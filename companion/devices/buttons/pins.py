"""Tends what is on the Pi's pins. If that fails, the screens say so and the game goes on."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from companion.devices.buttons.chords import Chords
from companion.devices.buttons.console import Console
from companion.devices.buttons.presses import shifts
from companion.devices.faults import explained
from companion.play.messages import Message, say
from companion.table.snapshot import DeviceStatus
from firmware import glows
from hardware.debounce import Debouncer
from hardware.errors import HardwareError
from hardware.keys import OK, STUCK_SECONDS, Key
from hardware.wiring import Wiring

if TYPE_CHECKING:
    from hardware.board import Board

SCAN_SECONDS = 0.004
# The lights and the buzzer need far less attention than the keys.
SHOW_SECONDS = 0.02
RETRY_SECONDS = 5.0
log = logging.getLogger(__name__)


class PinStation:
    """`pins` is a gpiozero pin factory to use instead of the Pi's own."""

    def __init__(self, console: Console, read_wiring: Callable[[], Wiring], pins: Any = None) -> None:
        self._console, self._read_wiring, self._pins = console, read_wiring, pins
        # Empty while the pins are not open.
        self.wiring = Wiring()
        self.failure: Message | None = None
        # Since when, by key.
        self.down: dict[Key, float] = {}
        self._debouncer, self._chords = Debouncer(), Chords(self._needs_chords)
        self._show_at = 0.0

    def run(self, stop: threading.Event) -> None:
        """A wiring file that has been put right, or pins that have come free, need no restart."""
        while not stop.is_set():
            try:
                with self.opened() as board:
                    while not stop.is_set():
                        self.step(board)
                        time.sleep(SCAN_SECONDS)
            except Exception as error:
                self._fail(error)
                stop.wait(RETRY_SECONDS)

    @contextmanager
    def opened(self) -> "Iterator[Board]":
        # Only a table with keys pays for importing gpiozero.
        from hardware.board import Board, real_pins

        wiring = self._read_wiring()
        self._pins = self._pins or real_pins()
        with Board(self._pins, wiring) as board:
            self.wiring, self.failure, self._debouncer = wiring, None, Debouncer()
            self._chords = Chords(self._needs_chords)
            try:
                yield board
            finally:
                self.wiring, self.down = Wiring(), {}

    def step(self, board: "Board") -> None:
        console, now = self._console, self._console.table.clock()
        scanned = self._debouncer.presses(board.keys.down(), now)
        playing = (press for press in scanned if not console.tested(*press.key, held=press.held))
        for press in self._chords.presses(playing, lambda key: key in self._debouncer.down):
            console.bridge.press(press)
        if now < self._show_at:
            return
        self._show_at, self.down = now + SHOW_SECONDS, self._debouncer.down
        lit = [glows.lit(console.glow(seat, seat, now), int(now * 1000)) for seat in range(len(self.wiring.lights))]
        board.show(lit, buzzing=console.buzzer.sounding(now))
        stuck = self.named_down(longer_than=STUCK_SECONDS)
        self._report(say("keys.stuck", n=len(stuck), keys=stuck) if stuck else None)

    def _needs_chords(self, seat: int) -> bool:
        running = self._console.table.snapshot.running_game
        return bool(running and shifts(running, seat)) and Key(seat, OK) not in self.wiring.keys

    def named_down(self, *, longer_than: float) -> tuple[Message, ...]:
        now = self._console.table.clock()
        return self._console.named(key for key, since in self.down.items() if now - since >= longer_than)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, HardwareError):
            failure = explained(error)
        elif isinstance(error, ModuleNotFoundError):
            failure = say("device.no-pins")
        elif isinstance(error, FileNotFoundError) and ".lgd-nfy" in str(error.filename):
            # lgpio could not make its pipe.
            failure = say("device.keys-need-a-folder")
        else:
            failure = say("device.keys-failed", cause=str(error) or type(error).__name__)
        if failure != self.failure:
            log.warning("The keys cannot be read (%s); the self-test says what to do.", error)
        self.failure = failure
        self._report(failure)

    def _report(self, problem: Message | None) -> None:
        self._console.report("keys", DeviceStatus(say("device.keys"), problem))
