"""Tells systemd that the companion is up, and that its table still answers."""

import os
import socket
import threading
from contextlib import suppress

from companion.play.refusals import Refusal
from companion.table.table import Table


def keep_watch(table: Table, stop: threading.Event) -> None:
    """Each sign of life goes through the table's queue, so a table that hangs is restarted."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    _notify(address, b"READY=1")
    interval = int(os.environ.get("WATCHDOG_USEC") or 0) / 1e6 / 3
    with suppress(Refusal):
        while interval and not stop.wait(interval):
            table.caught_up().result()
            _notify(address, b"WATCHDOG=1")


def _notify(address: str, state: bytes) -> None:
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line, suppress(OSError):
        line.sendto(state, "\0" + address[1:] if address.startswith("@") else address)
