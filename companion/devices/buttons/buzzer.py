"""When the buzzer sounds. Only a step forward is marked: never an undo, a restart or a game taken off the shelf."""

import threading
from collections import deque
from enum import Enum

from companion.table.snapshot import Snapshot
from companion.table.storage.preferences import MUTED
from companion.table.table import Table

WARNING_MS = 10_000
BEAT_SECONDS = 0.08
# What came due while the pins were out of order is not made up for.
STALE_SECONDS = 3.0


class Sound(Enum):
    """A character a beat. An active buzzer has one pitch, so they differ in rhythm."""

    REVEAL = "#.#..."
    LAST_SECONDS = "#..#..#..."
    DEADLINE = "############..."
    GAME_OVER = "#.#.#.######..."


class Buzzer:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._due: deque[tuple[Sound, float]] = deque(maxlen=len(Sound))
        self._playing: tuple[Sound, float] | None = None
        # The game and the countdown whose last seconds have been marked.
        self._warned: tuple[int, str] | None = None
        # The same for its deadline.
        self._rung: tuple[int, str] | None = None
        self._ringing = threading.Lock()
        table.watch(self._follow)

    @property
    def muted(self) -> bool:
        return bool(self._table.snapshot.preferences.get(MUTED))

    def test(self) -> None:
        """Sounds even when muted."""
        self._due.append((Sound.REVEAL, self._table.clock()))

    def sounding(self, now: float) -> bool:
        self._mind_the_clock(now)
        while self._playing is None and self._due:
            sound, due_at = self._due.popleft()
            self._playing = (sound, now) if now - due_at < STALE_SECONDS else None
        if self._playing is None:
            return False
        sound, began = self._playing
        beat = int((now - began) / BEAT_SECONDS)
        if beat < len(sound.value):
            return sound.value[beat] == "#"
        self._playing = None
        return False

    def _mark(self, sound: Sound) -> None:
        if not self.muted:
            self._due.append((sound, self._table.clock()))

    def _mind_the_clock(self, now: float) -> None:
        running = self._table.snapshot.running_game
        alarm = running.alarm(now) if running else None
        if running is None or alarm is None or alarm.paused:
            return
        countdown = running.record.id, alarm.name
        if alarm.remaining_ms == 0:
            # The table may still be waiting for the disk. The players must hear it now.
            self._ring(countdown)
            return
        self._rung = None
        if alarm.remaining_ms > WARNING_MS:
            self._warned = None
        elif self._warned != countdown and alarm.seconds * 1000 > WARNING_MS:
            self._warned = countdown
            self._mark(Sound.LAST_SECONDS)

    def _ring(self, countdown: tuple[int, str]) -> None:
        """The table's thread and the pins' may both notice a deadline."""
        with self._ringing:
            if self._rung != countdown:
                self._rung = countdown
                self._mark(Sound.DEADLINE)

    def _follow(self, earlier: Snapshot, later: Snapshot) -> None:
        before, after = earlier.running_game, later.running_game
        if not before or not after or before.record.id != after.record.id:
            return
        if after.bookmark.position <= before.bookmark.position:
            return
        alarm = before.alarm(self._table.clock())
        if after.result and not before.result:
            self._mark(Sound.GAME_OVER)
        elif alarm and alarm.remaining_ms == 0 and all(timer.name != alarm.name for timer in after.timers):
            self._ring((after.record.id, alarm.name))
        elif after.undo and after.undo.reveal:
            self._mark(Sound.REVEAL)
