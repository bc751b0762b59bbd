"""Server-Sent Events. A stream sends the newest state and queues nothing, so a slow reader delays nobody."""

import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import Any, TypeVar

from flask import Response, current_app, request, stream_with_context
from flask_babel import get_locale

from companion.table.keys import Role, Viewer
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.web.serving import access, asgi, limits
from companion.web.serving.access import TooMany
from companion.web.serving.sheets import OpenSheet
from companion.web.site import site

T = TypeVar("T")

HTML = "text/html"
PING_SECONDS = 5
# How soon a stream notices that its reader has gone, or has caught up.
POLL_SECONDS, CATCH_UP_SECONDS = 1, 0.05
# An event holds the time left on a clock, so one that is older than this is drawn anew.
SHARED_SECONDS = 0.1
# Drawing holds the interpreter, so a stream that has sent something ahead leaves the others time to send theirs.
AHEAD_SECONDS = 0.005


def _owner(viewer: Viewer) -> str:
    """A phone keeps its key and its stream while it goes from Home to a seat, and to another in the next game."""
    return viewer.key or viewer.role


@dataclass(eq=False, slots=True)
class Stream:
    owner: str
    # A page names itself, so that its new stream can take the place of the one that it lost.
    page: str | None
    # None under Flask's test client, which has no connection.
    client: asgi.Client | None
    news: Event = field(default_factory=Event)
    replaced: bool = False
    sheet: OpenSheet | None = None

    @property
    def ended(self) -> bool:
        return self.replaced or (self.client is not None and self.client.gone)

    @property
    def behind(self) -> bool:
        return self.client is not None and self.client.behind


class Streams:
    """Those that are open. Each holds one of the server's threads."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._open: tuple[Stream, ...] = ()
        self._changing, self._drawing = Lock(), Lock()
        self._drawn: dict[Hashable, tuple[float, Any]] = {}
        self._drawn_from: Snapshot | None = None
        table.watch(self._wake)

    def admit(self, new: Stream) -> None:
        with self._changing:
            old = self.of(new.owner, new.page) if new.page else None
            if old is None and len(self._open) >= limits.MOST_STREAMS:
                old = self._to_replace(new)
            self._open = (*(stream for stream in self._open if stream is not old), new)
        if old:
            old.replaced = True
            old.news.set()

    def of(self, owner: str, page: str) -> Stream | None:
        return next((stream for stream in self._open if (stream.owner, stream.page) == (owner, page)), None)

    def release(self, old: Stream) -> None:
        with self._changing:
            self._open = tuple(stream for stream in self._open if stream is not old)

    def shared(self, audience: Hashable, draw: Callable[[Snapshot], T], snapshot: Snapshot) -> T:
        """Screens that see the same get one drawing. They take turns: threads that draw at once all finish late."""
        with self._drawing:
            if snapshot is not self._drawn_from:
                self._drawn, self._drawn_from = {}, snapshot
            now = self._table.clock()
            if audience not in self._drawn or now - self._drawn[audience][0] > SHARED_SECONDS:
                self._drawn[audience] = now, draw(snapshot)
            drawn: T = self._drawn[audience][1]
            return drawn

    def _wake(self, _before: Snapshot, _after: Snapshot) -> None:
        for stream in self._open:
            stream.news.set()

    def _to_replace(self, new: Stream) -> Stream:
        """One that is not being read, or else the oldest of a key that has more than its share."""
        if stalled := next((stream for stream in self._open if stream.behind), None):
            return stalled
        held = Counter(stream.owner for stream in self._open)
        greediest, most = held.most_common(1)[0]
        if most <= held[new.owner] + 1:
            raise TooMany("too-many-screens", n=limits.MOST_STREAMS)
        return next(stream for stream in self._open if stream.owner == greediest)


def follow_sheet(response: Response) -> Response:
    """A request with `page` and `sheet` is for that page's sheet. Any reply but HTML means that it has none open."""
    if request.method != "GET" or (number := request.args.get("sheet", type=int)) is None:
        return response
    streams: Streams = current_app.extensions["streams"]
    viewer = access.viewer(access.snapshot())
    stream = streams.of(_owner(viewer), request.args.get("page", "")) if viewer else None
    if stream and (stream.sheet is None or stream.sheet.number < number):
        html = response.get_data(as_text=True) if (response.status_code, response.mimetype) == (200, HTML) else None
        stream.sheet = OpenSheet(number, dict(request.environ), access.snapshot(), html)
        stream.news.set()
    return response


def follow(
    viewer: Viewer,
    draw: Callable[[Snapshot, Viewer], T | None],
    event: Callable[[T], bytes],
    *,
    ahead: Callable[[Snapshot, Viewer], bytes] = lambda snapshot, reader: b"",
    ping: bytes,
    lifetime: float = float("inf"),
) -> Response:
    """Each snapshot is drawn once for all who see it alike, and `event` says what of that is news to this reader.

    What `ahead` gives is sent before the drawing is begun.
    It ends when `draw` gives None or the request's key is no longer valid.
    """
    streams: Streams = current_app.extensions["streams"]
    table = site().table
    stream = Stream(_owner(viewer), request.args.get("page"), request.environ.get("asgi.scope", {}).get(asgi.CLIENT))
    variant = request.endpoint, request.args.get("show", ""), request.host, str(get_locale())

    def drawn(snapshot: Snapshot, reader: Viewer) -> T | None:
        # Phones without a seat are alike as viewers, but each is shown whose it is.
        phone = (reader.key, access.player_key(snapshot)) if reader.role is Role.GUEST else None
        audience = variant, reader, phone, access.ousted(snapshot, reader)
        return streams.shared(audience, lambda snapshot: draw(snapshot, reader), snapshot)

    def events() -> Iterator[bytes]:
        seen = None
        began = last_sent = time.monotonic()
        while not stream.ended and time.monotonic() - began < lifetime:
            stream.news.clear()
            # In this order, so that the sheet is never newer than the snapshot.
            sheet, snapshot = stream.sheet, table.snapshot
            if stream.behind and not snapshot.closed:
                stream.news.wait(CATCH_UP_SECONDS)
            elif snapshot is not seen:
                seen, reader = snapshot, access.viewer(snapshot)
                if reader is None or snapshot.closed:
                    return
                if text := ahead(snapshot, reader):
                    yield text
                    time.sleep(AHEAD_SECONDS)
                if (drawing := drawn(snapshot, reader)) is None:
                    return
                if text := (sheet.event(snapshot) if sheet else b"") + event(drawing):
                    last_sent = time.monotonic()
                    yield text
            elif sheet and (text := sheet.event(snapshot)):
                yield text
            elif time.monotonic() - last_sent >= PING_SECONDS:
                last_sent = time.monotonic()
                yield ping
            elif table.snapshot is seen:
                stream.news.wait(POLL_SECONDS)

    response = Response(stream_with_context(events()), mimetype="text/event-stream")
    streams.admit(stream)
    response.call_on_close(lambda: streams.release(stream))
    return response
