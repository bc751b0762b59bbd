"""What the Pi's own keys and the pods have in common: where a press goes, and what a light shows."""

import threading
from collections.abc import Iterable

from companion.devices.buttons.buzzer import Buzzer
from companion.devices.buttons.key_test import KeyTest, Pad
from companion.devices.buttons.lights import Glow, Lights
from companion.devices.buttons.presses import KeyBridge
from companion.play.messages import Message, player, say, verbatim
from companion.table.snapshot import DeviceStatus
from companion.table.table import Table
from hardware.keys import ACTION_KEYS, NEXT, OK, UNDO, Key

KEY_TEST = "key-test"


class Console:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.lights = Lights(table)
        self.buzzer = Buzzer(table)
        self.bridge = KeyBridge(table, self.lights.heard)
        self.test = KeyTest(table.clock)
        self._reported: dict[str, DeviceStatus | None] = {}
        self._reporting = threading.Lock()

    def tested(self, pad: Pad, column: int, *, held: bool) -> bool:
        """Whether the test has taken this press."""
        if not self.test.running:
            return False
        if not held:
            self.test.count(pad, column)
        return True

    def glow(self, pad: Pad, seat: int | None, now: float) -> Glow:
        if self.test.running:
            return self.test.glow(pad, now)
        return Glow.UNSEATED if seat is None else self.lights.glow(seat, now)

    def report(self, device: str, status: DeviceStatus) -> None:
        """The test shows which key is pressed, so the players are warned of it before they press one."""
        testing = DeviceStatus(say("device.key-test"), say("keys.being-tested"))
        with self._reporting:
            for name, latest in ((device, status), (KEY_TEST, testing if self.test.running else None)):
                # Every report redraws every screen, so only news is passed on.
                if self._reported.get(name) != latest:
                    self._reported[name] = latest
                    self.table.report(name, latest)

    def named(self, keys: Iterable[Key]) -> tuple[Message, ...]:
        """Keys that are down. Those that may be picks are named only by their seat."""
        names = [
            say("keys.any-of-seat", seat=k.row + 1) if self.secret(k.column) else key_name(k) for k in sorted(keys)
        ]
        return tuple(name for place, name in enumerate(names) if name not in names[:place])

    def secret(self, column: int) -> bool:
        """During a game, a player may be leaning on the key that they picked with."""
        return column < ACTION_KEYS and self.table.snapshot.running_game is not None

    def sitter(self, seat: int) -> Message:
        return player(seat) if seat < len(self.table.snapshot.players) else seat_name(seat)


def seat_name(seat: int) -> Message:
    """People count seats and keys from 1."""
    return say("keys.seat", number=seat + 1)


def key_name(key: Key) -> Message:
    if key in (NEXT, UNDO):
        return say("keys.next") if key == NEXT else say("keys.undo")
    return say("keys.of-seat", seat=key.row + 1, key=column_name(key.column))


def cap_label(column: int) -> Message:
    return say("keys.ok") if column == OK else verbatim(column + 1)


def column_name(column: int) -> Message:
    return say("keys.ok") if column == OK else say("keys.numbered", number=column + 1)
