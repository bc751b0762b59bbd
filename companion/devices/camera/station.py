"""Tends the camera over the table. If it or the recogniser fails, the screens say so and the game goes on."""

import logging
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from companion.devices.camera import areas
from companion.devices.camera.areas import Box
from companion.devices.camera.focus import Focus
from companion.devices.camera.in_view import InView
from companion.devices.faults import explained
from companion.play.messages import Message, say
from companion.play.refusals import Outdated
from companion.table.snapshot import DeviceStatus
from companion.table.storage.preferences import CAMERA
from companion.table.table import Table
from hardware.cameras import Opener, pi_number
from vision import reports
from vision.errors import CameraFailed, RecogniserFailed, VisionError
from vision.process import RecogniserProcess

LOOK_SECONDS = 0.2
RETRY_SECONDS = 3.0
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Task:
    source: str
    focus: Focus | None
    # Each game has a recogniser and a gallery of its own.
    game: str
    game_id: int | None
    boxes: Mapping[str, Box]
    in_play: frozenset[str] | None = None


class CameraStation:
    """No camera is opened unless `source` names one, or the set-up page has chosen one."""

    def __init__(
        self, table: Table, in_view: InView, recognisers: Mapping[str, RecogniserProcess], source: str | None = None
    ) -> None:
        self._table, self._in_view, self._recognisers = table, in_view, recognisers
        self.given = source
        self.source: str | None = source or table.snapshot.preferences.get(CAMERA)
        self.failure: Message | None = None
        # Only a Pi camera has one. A webcam focuses by itself.
        self.focus = self._focus_of(self.source)
        self._task: _Task | None = None
        self._reported: DeviceStatus | None = None
        self._retry_at = 0.0

    def choose(self, source: str | None) -> None:
        self._table.prefer(CAMERA, source).result()
        if source != self.source:
            self.focus = self._focus_of(source)
        self.source, self.failure, self._retry_at = source, None, 0.0

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            began = time.monotonic()
            try:
                self.step()
            except Exception:
                log.exception("The camera could not be followed.")
                stop.wait(RETRY_SECONDS)
            # Even after a slow look, a photo must get its turn at the recogniser.
            stop.wait(max(0.02, began + LOOK_SECONDS - time.monotonic()))

    def step(self) -> None:
        now = self._table.clock()
        if now < self._retry_at:
            return
        try:
            self._take_up(self._wanted())
            if self._task:
                self._look(self._task, now)
                self._tend_focus(self._task, now)
        except VisionError as error:
            self._fail(error)
        self._report()

    def has_picture(self) -> bool:
        task = self._task
        with suppress(VisionError):
            return task is not None and self._recognisers[task.game].has_picture()
        return False

    def picture(self) -> reports.Snapshot | None:
        """What the camera sees now, if it has sent anything."""
        task = self._task
        if task is None or self.failure or self.is_focusing():
            return None
        try:
            picture = self._recognisers[task.game].snapshot()
        except (CameraFailed, RecogniserFailed):
            return None
        if task.focus and picture.sightings:
            task.focus.notice_cards()
        return picture

    def is_focusing(self) -> bool:
        focus = self.focus
        return focus is not None and focus.in_progress and self.failure is None

    def is_ready(self) -> bool:
        """Whether the picture can be judged: there is one, and the lens will not move for what it shows."""
        focus = self.focus
        return (focus is None or focus.is_steady) and self.has_picture()

    def _focus_of(self, source: str | None) -> Focus | None:
        number = None if source is None else pi_number(source)
        return None if number is None else Focus(self._table, number)

    def _wanted(self) -> _Task | None:
        snapshot, source, focus = self._table.snapshot, self.source, self.focus
        if source is None:
            return None
        if snapshot.running_game is None:
            return _Task(source, focus, next(iter(self._recognisers)), None, {})
        running = snapshot.running_game
        in_play = running.rules.faces.in_play(running.state)
        return _Task(source, focus, running.record.game, running.record.id, areas.marked(snapshot), in_play)

    def _take_up(self, task: _Task | None) -> None:
        old = self._task
        if task == old:
            return
        self._task = task
        self._in_view.watch_only([areas.seat_of(area) for area in task.boxes] if task else [])
        if old and (task is None or task.game != old.game):
            # One process at a time may hold a camera, and a Pi has no memory to spare for an idle one.
            self._recognisers[old.game].close()
            self._recognisers[old.game].watch(None)
        if task:
            self._watch(task)

    def _watch(self, task: _Task) -> None:
        opener = Opener(task.source, task.focus.position if task.focus else None)
        polygons = {area: box.polygon for area, box in task.boxes.items()}
        self._recognisers[task.game].watch(reports.Watch(opener, polygons, task.in_play))

    def _tend_focus(self, task: _Task, now: float) -> None:
        focus, recogniser = task.focus, self._recognisers[task.game]
        if focus is None:
            return
        if focus.wants_a_picture(now, playing=task.game_id is not None) and recogniser.has_picture():
            focus.judge(recogniser.snapshot(), now)
        if focus.wants_a_scan:
            try:
                recogniser.watch(None)  # one program at a time may hold the camera
                focus.scan()
            finally:
                self._watch(task)

    def _look(self, task: _Task, now: float) -> None:
        for report in self._recognisers[task.game].look(now):
            if task.focus and report.sightings:
                task.focus.notice_cards()
            if task.game_id is not None:
                with suppress(Outdated):  # the next step takes up the new game
                    self._in_view.see(task.game_id, areas.seat_of(report.area), report.sightings)
        # A silent camera opens again without complaint, so only a picture shows that it is back.
        if self.failure is None or self.has_picture():
            self.failure = None
            self._in_view.blind(False)

    def _fail(self, error: VisionError) -> None:
        failure = explained(error) if isinstance(error, CameraFailed) else say("camera.restarting")
        if error.key == "recogniser.library-missing":  # starting again will not bring it
            failure = explained(error)
        if failure != self.failure:
            log.warning("The camera cannot be followed (%s); the self-test says what to do.", error)
        self.failure, self._retry_at = failure, self._table.clock() + RETRY_SECONDS
        self._in_view.blind(True)

    def _report(self) -> None:
        task, status = self._task, None
        if task:
            unmarked = task.game_id is not None and not task.boxes
            status = DeviceStatus(say("device.camera"), self.failure or (say("camera.unmarked") if unmarked else None))
        # Every report redraws every screen.
        if status != self._reported:
            self._reported = status
            self._table.report("camera", status)
