"""Turns away what is too large or too often, before any view sees it."""

from collections.abc import Callable, Hashable, Mapping
from threading import Lock

from flask import Flask, Response, abort, current_app, g, request
from werkzeug.http import parse_cookie

from companion.table.keys import Role
from companion.table.table import Table
from companion.web.serving import access, limits
from companion.web.serving.access import TooMany

MOST_CALLERS = 1000


def register(app: Flask, clock: Callable[[], float]) -> None:
    app.extensions["allowances"] = Allowances(clock)
    app.before_request(_refuse_haste)
    app.before_request(_refuse_unread)
    app.after_request(_count)


def largest_body(table: Table, path: str, headers: Mapping[str, str]) -> int:
    """The server asks this before it reads one. The headers are as waitress names them."""
    cookies = parse_cookie(headers.get("COOKIE", ""))
    found = access.holder(table.snapshot, headers.get("AUTHORIZATION", ""), cookies)
    uploads = found and (found.role is Role.TABLE or (found.role is Role.SEAT and path.endswith("/photo")))
    return limits.LARGEST_UPLOAD if uploads and not path.startswith("/api/") else limits.LARGEST_JSON


class Allowances:
    """Each caller has a burst of requests, which grows back at a steady rate."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        # When each caller's allowance will be whole again.
        self._whole_at: dict[Hashable, float] = {}
        self._lock = Lock()

    def spent(self, caller: Hashable) -> bool:
        return (self._whole_at.get(caller, 0) - self._clock()) * limits.RATE > limits.BURST - 0.5

    def count(self, caller: Hashable) -> None:
        with self._lock:
            self._whole_at[caller] = max(self._whole_at.pop(caller, 0), self._clock()) + 1 / limits.RATE
            if len(self._whole_at) > MOST_CALLERS:
                del self._whole_at[next(iter(self._whole_at))]


def _refuse_haste() -> None:
    viewer = access.viewer(access.snapshot())
    if is_static() or (viewer and viewer.role is Role.TABLE):
        return
    role, seat = (viewer.role, viewer.seat) if viewer else (None, None)
    if current_app.extensions["allowances"].spent((request.remote_addr, role, seat)):
        raise TooMany("too-many-requests", n=limits.RATE)
    g.caller = request.remote_addr, role, seat


def _count(response: Response) -> Response:
    """A seat's play is never counted, nor an answer that someone else's overtook."""
    if "caller" in g:
        _address, role, _seat = g.caller
        if role is not Role.SEAT or request.endpoint == "api.claim" or response.status_code in (400, 403, 404, 413):
            current_app.extensions["allowances"].count(g.caller)
    return response


def _refuse_unread() -> None:
    unread: limits.Unread | None = request.environ.get(limits.UNREAD)
    if unread is None:
        return
    access.require(*Role)
    if unread.busy:
        raise TooMany("too-many-uploads")
    request.max_content_length = unread.limit
    abort(413)


def is_static() -> bool:
    """Whether the request is for a file of the site's or of a game's static folder."""
    return (request.endpoint or "").rpartition(".")[2] == "static"
