"""The hardware that the owner has asked for, put together. Nothing else is ever opened or driven."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from companion.devices.buttons.console import Console
from companion.devices.buttons.pins import PinStation
from companion.devices.buttons.pods import PodStation
from companion.table.table import Table
from hardware.keys import POD_COLUMNS, Key
from hardware.pods import Pods
from hardware.wiring import Wiring


@dataclass(frozen=True, slots=True)
class Hardware:
    read_wiring: Callable[[], Wiring] | None = None
    # A gpiozero pin factory to use instead of the Pi's own.
    pin_factory: Any = None
    pods: Pods | None = None
    may_shut_down: bool = False


class Buttons:
    def __init__(self, table: Table, hardware: Hardware | None = None) -> None:
        hardware = hardware or Hardware()
        self.console = console = Console(table)
        self.pins = PinStation(console, hardware.read_wiring, hardware.pin_factory) if hardware.read_wiring else None
        self.pods = PodStation(console, hardware.pods) if hardware.pods else None
        self.may_shut_down = hardware.may_shut_down

    @contextmanager
    def running(self) -> Iterator[None]:
        """On leaving, the lights and the buzzer are off and the pins and ports are free."""
        stop = threading.Event()
        stations = (station for station in (self.pins, self.pods) if station)
        threads = [threading.Thread(target=station.run, args=(stop,), daemon=True) for station in stations]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
            for thread in threads:
                thread.join(timeout=2)

    @property
    def wiring(self) -> Wiring:
        return self.pins.wiring if self.pins else Wiring()

    def keys(self) -> frozenset[Key]:
        """Every key that a player could press now."""
        seats = [self.pods.seat(name) for name in self.pods.working] if self.pods else []
        return self.wiring.keys | {Key(seat, column) for seat in seats if seat is not None for column in POD_COLUMNS}

    def unseated_pods(self) -> int:
        return sum(self.pods.seat(name) is None for name in self.pods.working) if self.pods else 0
