"""The running game's timers: giving their answers when they run out, and saving the time that they have left."""

import sqlite3
from contextlib import suppress

from companion.table.moves import Moves
from companion.table.running_game import RunningGame
from companion.table.storage.journal import Journal
from companion.table.storage.saving import NotSaved, saving, saving_without_sync


class Timekeeper:
    """It is used on the queue's thread only."""

    def __init__(self, connection: sqlite3.Connection, journal: Journal, now: float) -> None:
        self._connection = connection
        self._journal = journal
        self._saved_at = now
        self._unsynced = False

    def run_out(self, running: RunningGame | None, now: float) -> RunningGame | None:
        """The game after the answer of the first timer that is due, if one is."""
        if running is None or (due := running.bookmark.timers.first_due()) is None or due[0] > now:
            return None
        # A slow card must not hold up the alarm. No player's input is at stake, and `sync` comes next.
        with saving_without_sync(self._connection):
            running = Moves(self._journal, due[0]).run_out(running, due[1])
        self._unsynced = True
        return running

    def sync(self, running: RunningGame | None) -> None:
        """Make a deadline's step safe from a power cut, unless another clock is running and would be held up."""
        if self._unsynced and running and running.bookmark.timers.first_due() is None:
            self._unsynced = False
            with suppress(NotSaved), saving(self._connection):
                self._journal.force_sync()

    def save_time_left(self, running: RunningGame | None, now: float) -> float:
        """It says when the timers next need attention."""
        if running is None or (due := running.bookmark.timers.first_due()) is None:
            return now + 1
        # Even without a sync, a write just before the deadline could make it late.
        if now - self._saved_at >= 1 and due[0] - now > 0.25:
            self._saved_at = now
            # The clock runs on whether or not its time can be saved.
            with suppress(NotSaved), saving_without_sync(self._connection):
                Moves(self._journal, now).save(running)
        return min(due[0], max(self._saved_at + 1, now + 0.25))
