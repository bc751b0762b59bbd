"""The ASGI layer around Flask. It waits for slow clients in the event loop, so that they do not use up the threads."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from companion.web.serving import limits

# ASGI's own types, which the standard library does not have.
Scope = dict[str, Any]
Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

# Where the scope holds its request's `Client`.
CLIENT = "companion.client"
CLOSE = b"connection", b"close"


class Timeouts:
    """Every wait for a client, so that a shutdown can end them all."""

    def __init__(self) -> None:
        self._running: set[asyncio.Timeout] = set()
        self._stopping = False

    @asynccontextmanager
    async def after(self, seconds: float | None) -> AsyncIterator[None]:
        async with asyncio.timeout(0 if self._stopping else seconds) as timeout:
            self._running.add(timeout)
            try:
                yield
            finally:
                self._running.remove(timeout)

    def expire_all(self) -> None:
        self._stopping = True
        for timeout in self._running:
            if not timeout.expired():
                timeout.reschedule(0)


class Client:
    """The other end of one request. Flask's threads read `gone` and `behind`."""

    def __init__(self, receive: Receive, send: Send, timeouts: Timeouts) -> None:
        self._receive, self._send, self._timeouts = receive, send, timeouts
        self._read_ahead = bytearray()
        self.body_ended = False
        self.gone = False
        # It has not taken what was last sent to it.
        self.behind = False

    async def read_ahead(self, most: int) -> int:
        """Wait for the whole body, or for more than `most` bytes of it. Returns how many have come."""
        while not self.body_ended and len(self._read_ahead) <= most:
            self._read_ahead += await self._read()
        return len(self._read_ahead)

    async def receive(self) -> Event:
        body = bytes(self._read_ahead) if self._read_ahead or self.body_ended else await self._read()
        self._read_ahead.clear()
        return {"type": "http.request", "body": body, "more_body": not self.body_ended}

    async def send(self, event: Event) -> None:
        if not self.body_ended and event["type"] == "http.response.start":
            event = {**event, "headers": [*event["headers"], CLOSE]}
        elif not self.body_ended and not event.get("more_body"):
            await self._discard_body()
        # This is called only if the sending has to wait.
        waiting = asyncio.get_running_loop().call_soon(self._fall_behind)
        # The kernel drops a client that takes nothing, so this needs no time limit of its own.
        with suppress(TimeoutError):
            async with self._timeouts.after(None):
                await self._send(event)
        waiting.cancel()
        self.behind = False

    async def notice_leaving(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass
        self.gone = True

    def _fall_behind(self) -> None:
        self.behind = True

    async def _read(self) -> bytes:
        """Raises an OSError where the body breaks off, so that half of one is never taken for the whole."""
        async with self._timeouts.after(limits.IDLE_SECONDS):
            event = await self._receive()
        if event["type"] == "http.disconnect":
            raise ConnectionAbortedError
        self.body_ended = not event["more_body"]
        return bytes(event["body"])

    async def _discard_body(self) -> None:
        """Closing while the client still sends would reset the connection, and it would never read the reply."""
        with suppress(OSError):
            async with asyncio.timeout(limits.DISCARD_SECONDS):
                while not self.body_ended:
                    await self._read()


def wrap(application: Application, timeouts: Timeouts) -> Application:
    """A small body is awaited here. A larger one is read only if Flask asks for it, and the gate counts those."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        client, headers = Client(receive, send, timeouts), dict(scope["headers"])
        scope = {**scope, CLIENT: client}
        if b"transfer-encoding" in headers or int(headers.get(b"content-length", 0)) <= limits.LARGEST_JSON:
            try:
                size = await client.read_ahead(limits.LARGEST_JSON)
            except OSError:
                await send({"type": "http.response.start", "status": 408, "headers": [CLOSE]})
                await send({"type": "http.response.body"})
                return
            if client.body_ended:
                scope["headers"] = _with_length(scope["headers"], size)
        watching = asyncio.create_task(client.notice_leaving()) if client.body_ended else None
        try:
            await application(scope, client.receive, client.send)
        finally:
            if watching:
                watching.cancel()

    return wrapped


def _with_length(headers: list[tuple[bytes, bytes]], size: int) -> list[tuple[bytes, bytes]]:
    """A body that came in chunks, and has all come, is like any other."""
    others = [(name, value) for name, value in headers if name not in (b"content-length", b"transfer-encoding")]
    return [*others, (b"content-length", b"%d" % size)]
