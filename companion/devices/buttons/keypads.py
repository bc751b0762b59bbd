"""Every key as the test shows it, in the terminal and on the page."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from companion.devices.buttons.buttons import Buttons
from companion.devices.buttons.console import cap_label, key_name, seat_name
from companion.devices.buttons.key_test import Pad
from companion.play.messages import Message, say
from hardware.keys import POD_COLUMNS, TABLE_COLUMN


@dataclass(frozen=True, slots=True)
class Cap:
    label: Message
    presses: int
    lit: bool


@dataclass(frozen=True, slots=True)
class Keypad:
    title: Message
    caps: tuple[Cap, ...]
    # The name of a pod that has a seat to give up.
    seated_pod: str | None = None


def keypads(buttons: Buttons) -> list[Keypad]:
    test = buttons.console.test

    def cap(label: Message, pad: Pad, column: int, down: bool) -> Cap:
        return Cap(label, test.presses(pad, column), test.lit(pad, column, down=down))

    def caps(pad: Pad, columns: Iterable[int], down: Collection[int]) -> tuple[Cap, ...]:
        return tuple(cap(cap_label(column), pad, column, column in down) for column in columns)

    found = []
    keys, down = sorted(buttons.wiring.keys), buttons.pins.down if buttons.pins else {}
    for seat in sorted({key.row for key in keys if key.column != TABLE_COLUMN}):
        columns = [key.column for key in keys if key.row == seat and key.column != TABLE_COLUMN]
        found.append(Keypad(seat_name(seat), caps(seat, columns, [key.column for key in down if key.row == seat])))
    if shared := tuple(cap(key_name(key), *key, key in down) for key in keys if key.column == TABLE_COLUMN):
        found.append(Keypad(say("keys.table"), shared))
    if pods := buttons.pods:
        for report in pods.reports:
            if report.name in pods.working:
                own = caps(report.name, POD_COLUMNS, report.down)
                found.append(
                    Keypad(pods.title(report.name), own, None if pods.seat(report.name) is None else report.name)
                )
        found += (Keypad(pods.title(name), (), name) for name in pods.missing)
    return found
