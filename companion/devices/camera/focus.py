"""Decides when a Pi camera focuses. A scan of a bare or dark table would leave the lens anywhere."""

import math

from companion.devices.faults import explained
from companion.play.messages import Message
from companion.table.storage.preferences import LENS_POSITION
from companion.table.table import Table
from hardware import rpicam
from hardware.errors import CameraError, FixedLens
from vision.reports import Problem, Snapshot

# In dioptres: a metre, about where the manual has the camera hung. From there cards can be found, if not yet read.
USUAL_POSITION = 1.0
# Each scan blinds the camera for some seconds, so it does not go on trying by itself.
MOST_SCANS = 3
# Cards outside the marked areas are not reported, so until the focus is settled the picture is judged this often in a
# game.
JUDGE_SECONDS = 30.0


class Focus:
    """The lens is scanned once cards are in view, and a position that shows them sharp is kept for the next start."""

    def __init__(self, table: Table, camera: int) -> None:
        self._table, self._camera, self._preference = table, camera, f"{LENS_POSITION}/{camera}"
        self._kept: float | None = table.snapshot.preferences.get(self._preference)
        self.position = USUAL_POSITION if self._kept is None else self._kept
        self.wants_a_scan = False
        # Why the last scan found no focus.
        self.trouble: Message | None = None
        self._is_a_guess = self._kept is None
        self._scans = 0
        self._asked = self._finished = self._moved = False
        self._due = True
        self._judged_at = -math.inf

    @property
    def in_progress(self) -> bool:
        """From the wish for a scan until its picture has been judged."""
        return self.wants_a_scan or self._moved

    @property
    def is_steady(self) -> bool:
        return self._judged_at > -math.inf and not self.in_progress

    def ask_for_a_scan(self) -> None:
        if not self.in_progress:
            self._scans, self._finished, self._asked, self.wants_a_scan = 0, False, True, True

    def notice_cards(self) -> None:
        self._due = True

    def wants_a_picture(self, now: float, *, playing: bool) -> bool:
        due = self._due or (playing and now - self._judged_at >= JUDGE_SECONDS)
        return self._moved or (due and not self._finished and not self.wants_a_scan)

    def judge(self, picture: Snapshot, now: float) -> None:
        """Only cards count: a table's own grain may look blurred wherever the lens stands."""
        if picture.sightings and Problem.TOO_DARK not in picture.problems:
            if not self._is_a_guess and Problem.OUT_OF_FOCUS not in picture.problems:
                self._keep()
            elif not self._finished:
                self.wants_a_scan = True
        self._judged_at, self._due, self._moved = now, False, False

    def scan(self) -> None:
        """The camera must be closed. If no focus is found, the lens stays where it was."""
        try:
            self.position = rpicam.find_focus(self._camera)
        except FixedLens as error:
            self._finished, self.trouble = True, explained(error) if self._asked else None
        except CameraError as error:
            self.trouble = explained(error)
        else:
            self._is_a_guess, self.trouble = False, None
        self._scans += 1
        self._finished |= self._scans >= MOST_SCANS
        self._moved, self.wants_a_scan = True, False

    def _keep(self) -> None:
        self._finished, self.trouble = True, None
        if self.position != self._kept:
            self._kept = self.position
            self._table.prefer(self._preference, self.position)
