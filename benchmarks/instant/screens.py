"""Event streams, read as cheaply as can be, and the time from a request until they have all had their event."""

import selectors
import time
from contextlib import ExitStack
from typing import NamedTuple

from tests.streams import PINGS, open_stream

# With nothing arriving for this long, the screens count as up to date.
QUIET_SECONDS = 0.015
# A moment that fills the screen has the first, and the page's own event the second.
MOMENT, STEP = b'data-region="shown"', b'data-region="status"'


class Took(NamedTuple):
    """Milliseconds until the last screen had what it shows of a step, and until it had the page behind a moment too."""

    shown: float
    whole: float


class Screens(ExitStack):
    def __init__(self, served, path, keys):
        super().__init__()
        self.served, self.selector = served, self.enter_context(selectors.DefaultSelector())
        self._unread, self._moment = {}, {}
        self.arrived = {self.enter_context(open_stream(served.port, path, key)): 0.0 for key in keys}
        for stream in self.arrived:
            self.selector.register(stream, selectors.EVENT_READ)
        self._await(time.perf_counter())

    def time(self, path, body, key=None, *, quiet=QUIET_SECONDS):
        """The request is sent as a page sends it."""
        while self.read(quiet):
            pass
        self._moment.clear()
        sent = time.perf_counter()
        self.served.send(path, body, key, Prefer="return=minimal")
        self._await(sent)
        self.served.reply()
        while self.read(quiet):
            pass
        shown = {**self.arrived, **self._moment}
        return Took(*(1000 * (max(times.values()) - sent) for times in (shown, self.arrived)))

    def read(self, seconds=0):
        ready = self.selector.select(seconds)
        for key, _ in ready:
            stream, data = key.fileobj, key.fileobj.recv(1 << 18)
            assert data, "a stream was closed"
            data = self._unread.pop(stream, b"") + data
            if not data.endswith(b"\n\n"):
                self._unread[stream] = data
            elif MOMENT in data and STEP not in data:
                self._moment[stream] = time.perf_counter()
            elif data not in PINGS:
                self.arrived[stream] = time.perf_counter()
        return ready

    def _await(self, sent):
        while min(self.arrived.values()) < sent:
            self.read(1)
            assert time.perf_counter() - sent < 60, "a screen never had its event"
