"""Turns away what is too large or too often, before any view sees it."""

from collections.abc import Callable, Hashable
from threading import Lock

from flask import Flask, Response, abort, current_app, g, request

from companion.table.keys import Role
from companion.web.serving import access, limits
from companion.web.serving.access import TooMany

MOST_CALLERS = 1000


def register(app: Flask, clock: Callable[[], float]) -> None:
    app.extensions.update(allowances=Allowances(clock), uploads=Uploads())
    app.before_request(_refuse_frequent_requests)
    app.before_request(_refuse_large_headers)
    app.before_request(_admit_body)
    app.after_request(_count)
    app.teardown_request(_release_upload)


class Uploads:
    """The sizes of those that are on their way. Each holds a thread, and takes room on the disk."""

    def __init__(self) -> None:
        self._sizes: list[int] = []
        self._lock = Lock()

    def admit(self, size: int) -> None:
        with self._lock:
            if len(self._sizes) >= limits.MOST_UPLOADS or sum(self._sizes) + size > limits.UPLOAD_BYTES:
                raise TooMany("too-many-uploads")
            self._sizes.append(size)

    def release(self, size: int) -> None:
        with self._lock:
            self._sizes.remove(size)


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


def _refuse_frequent_requests() -> None:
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


def _refuse_large_headers() -> None:
    size = len(request.full_path) + sum(len(f"{name}: {value}\r\n") for name, value in request.headers)
    if size > limits.LARGEST_HEAD:
        abort(431)


def _admit_body() -> None:
    """Decides from the headers, so nothing of a refused body is kept."""
    size = request.content_length or 0
    if "Transfer-Encoding" in request.headers:
        # The server gives a small body its length. So this is a large one, which ends where its chunks do.
        size, request.environ["wsgi.input_terminated"] = limits.LARGEST_UPLOAD, True
    if size <= limits.LARGEST_JSON:
        return
    request.max_content_length = _largest_body(access.require(*Role).role)
    if size > request.max_content_length:
        abort(413)
    current_app.extensions["uploads"].admit(size)
    g.upload_size = size


def _largest_body(role: Role) -> int:
    uploads = role is Role.TABLE or (role is Role.SEAT and request.path.endswith("/photo"))
    return limits.LARGEST_UPLOAD if uploads and not request.path.startswith("/api/") else limits.LARGEST_JSON


def _release_upload(_error: BaseException | None) -> None:
    if size := g.pop("upload_size", None):
        current_app.extensions["uploads"].release(size)


def is_static() -> bool:
    """Whether the request is for a file of the site's or of a game's static folder."""
    return (request.endpoint or "").rpartition(".")[2] == "static"
