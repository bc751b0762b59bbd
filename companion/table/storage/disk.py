"""Warns of a full disk while there is still room to play."""

import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from companion.play.messages import Message, say

MEGABYTE = 1024 * 1024
SCARCE_MB = 50
CHECK_SECONDS = 20


def warning(connection: sqlite3.Connection) -> Message | None:
    _, _, file = connection.execute("PRAGMA database_list").fetchone()
    with suppress(OSError):
        free = shutil.disk_usage(Path(file).parent).free // MEGABYTE
        if free == 0:
            return say("disk.full")
        if free < SCARCE_MB:
            return say("disk.nearly-full", megabytes=free)
    return None
