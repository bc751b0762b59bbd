"""Writing to the database, and the refusal when that fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from companion.play.messages import say
from companion.table.database import transaction
from companion.table.queue import Unavailable


class NotSaved(Unavailable):
    def __init__(self, error: sqlite3.Error) -> None:
        code = getattr(error, "sqlite_errorcode", None)
        super().__init__("not-saved", cause=say("disk.is-full") if code == sqlite3.SQLITE_FULL else str(error))
        # Another program is writing, so the same command may succeed in a moment.
        self.busy = code == sqlite3.SQLITE_BUSY


@contextmanager
def saving(connection: sqlite3.Connection) -> Iterator[None]:
    """One transaction, which is on the disk when it ends."""
    try:
        with transaction(connection):
            yield
    except sqlite3.Error as error:
        raise NotSaved(error) from error


@contextmanager
def saving_without_sync(connection: sqlite3.Connection) -> Iterator[None]:
    """One transaction that waits neither for the disk nor for another writer.

    It survives a crash at once, and a power cut from the next `saving` on.
    """
    # A checkpoint would sync too.
    settings: dict[str, object] = {"synchronous": "NORMAL", "wal_autocheckpoint": 0, "busy_timeout": 0}
    usual = {name: connection.execute(f"PRAGMA {name}").fetchone()[0] for name in settings}
    _set(connection, settings)
    try:
        with saving(connection):
            yield
    finally:
        _set(connection, usual)


def _set(connection: sqlite3.Connection, settings: dict[str, object]) -> None:
    for name, value in settings.items():
        connection.execute(f"PRAGMA {name} = {value}")
