"""Tends the pods: who sits where, their presses and their lights."""

import logging
import threading
from concurrent.futures import Future
from contextlib import closing

from companion.devices.buttons.console import Console, column_name
from companion.play.messages import Message, say
from companion.table.snapshot import DeviceStatus, Snapshot
from companion.table.storage.preferences import POD_SEATS
from companion.table.table import GUARD_SECONDS
from hardware.keys import SEATS, STUCK_SECONDS, Key, Press
from hardware.pod_link import PodPress
from hardware.pods import Health, PodReport, Pods

# A press wakes the loop at once. This is how late a light may be.
POLL_SECONDS = 0.05
RETRY_SECONDS = 5.0
log = logging.getLogger(__name__)


class PodStation:
    def __init__(self, console: Console, pods: Pods) -> None:
        self._console, self._table, self._pods = console, console.table, pods
        self.reports: list[PodReport] = []
        self.failure: Message | None = None
        # A pod that is still in its drawer is not missed.
        self._met: frozenset[str] = frozenset()
        # By pod. It runs ahead of the table's stored copy, so that two pods cannot take one seat in the same instant.
        self._seats: dict[str, int] = dict(self._table.snapshot.preferences.get(POD_SEATS, {}))
        self._seating = threading.Lock()
        # By pod: when it last asked for a seat.
        self._asked_at: dict[str, float] = {}

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                with closing(self._pods):
                    while not stop.is_set():
                        self.step()
                        self._pods.wait(POLL_SECONDS)
            except Exception as error:
                log.warning("The pods cannot be read: %s", error)
                self.reports, self.failure = [], say("pods.failed", cause=str(error))
                self._console.report("pods", DeviceStatus(say("device.pods", n=0), self.failure))
                stop.wait(RETRY_SECONDS)

    def step(self) -> None:
        for press in self._pods.presses(self._table.clock()):
            self._press(press)
        now = self._table.clock()
        self._pods.reply(lambda name: self._console.glow(name, self.seat(name), now), now)
        self.reports, self.failure = self._pods.reports(now), None
        self._met |= self.working
        problem = next(iter(self.problems(now)), None)
        self._console.report("pods", DeviceStatus(say("device.pods", n=len(self.working)), problem))

    @property
    def working(self) -> frozenset[str]:
        return frozenset(report.name for report in self.reports if report.health is Health.WELL)

    @property
    def missing(self) -> list[str]:
        """Pods that have a seat and have been unplugged."""
        plugged_in = {report.name for report in self.reports}
        return sorted(name for name in self._met - plugged_in if self.seat(name) is not None)

    def seat(self, name: str) -> int | None:
        """A seat that this game does not have is no seat, but is remembered for a larger game."""
        seat = self._seats.get(name)
        return seat if seat is not None and seat < self._seat_count else None

    def title(self, name: str) -> Message:
        seat = self.seat(name)
        return say("pods.unnamed", id=name[-4:]) if seat is None else say("pods.of", player=self._console.sitter(seat))

    def free(self, name: str) -> Future[Snapshot]:
        with self._seating:
            return self._keep({pod: seat for pod, seat in self._seats.items() if pod != name})

    def problems(self, now: float) -> list[Message]:
        found = [say("pods.unplugged", pod=self.title(name)) for name in self.missing]
        for report in self.reports:
            pod = self.title(report.name)
            stuck = sorted(column for column, since in report.down.items() if now - since > STUCK_SECONDS)
            if report.health is Health.SILENT:
                found.append(say("pods.silent", pod=pod))
            elif report.health is Health.OTHER_VERSION:
                found.append(say("pods.other-version", pod=pod))
            elif report.health is Health.FORBIDDEN:
                found.append(say("pods.forbidden", pod=pod))
            elif report.health is Health.BUSY and self.seat(report.name) is not None:
                found.append(say("pods.busy", pod=pod))
            elif any(map(self._console.secret, stuck)):
                found.append(say("pods.something-stuck", pod=pod))
            elif stuck:
                found.append(say("pods.stuck", pod=pod, n=len(stuck), keys=tuple(map(column_name, stuck))))
        return found

    @property
    def _seat_count(self) -> int:
        return len(self._table.snapshot.players) or SEATS

    def _press(self, press: PodPress) -> None:
        if self._console.tested(press.pod, press.column, held=press.held):
            return
        seat = self.seat(press.pod)
        if seat is None:
            if not press.held:
                self._asked_at[press.pod] = press.at
                self._take_seat(press.pod, press.column)
        # A doubled press of the seat's number must not become a pick.
        elif press.at - self._asked_at.get(press.pod, float("-inf")) >= GUARD_SECONDS:
            self._console.bridge.press(Press(Key(seat, press.column), press.at, press.held))

    def _take_seat(self, name: str, seat: int) -> None:
        """A pod that is unplugged gives way, so a dead one is replaced at once."""
        with self._seating:
            if seat >= self._seat_count:
                self._table.tell(say("pods.no-such-seat", last=self._seat_count))
            elif any(self._seats.get(other) == seat for other in self.working):
                self._table.tell(say("pods.seat-taken", player=self._console.sitter(seat)))
            else:
                self._keep({pod: taken for pod, taken in self._seats.items() if taken != seat} | {name: seat})
                self._table.tell(say("pods.seated", player=self._console.sitter(seat)))

    def _keep(self, seats: dict[str, int]) -> Future[Snapshot]:
        self._seats = seats
        return self._table.prefer(POD_SEATS, seats)
