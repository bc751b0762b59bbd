"""What waitress does with a connection, changed so that no caller can fill the memory or keep others out."""

import socket
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser, ParsingError
from waitress.task import WSGITask

from companion.web.serving import limits

# How long a refused caller may go on sending, so that it gets to read why.
LINGER_SECONDS = 30
# What the kernel may hold for a reader that has stopped. The rest waits where a stream can see it.
UNSENT_BYTES = 64 * 1024
MOST_PIPELINED = 8


class Request(HTTPRequestParser):
    """waitress takes in a whole body before the application is asked. This leaves one unread that is not wanted."""

    path: str
    headers: dict[str, str]
    allowed = limits.LARGEST_JSON
    # Why it was left unread, which the application puts into words.
    unread: limits.Unread | None = None

    def __init__(self, channel: "Connection") -> None:
        super().__init__(channel.adj)
        self._channel = channel

    def parse_header(self, header_plus: bytes) -> None:
        try:
            super().parse_header(header_plus)
        except ValueError:
            # Such as a length with more digits than Python will read.
            raise ParsingError("A header is invalid") from None

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        size = max(self.content_length, self.body_bytes_received)
        if self.error or size <= self.allowed:
            return consumed
        largest = self._channel.largest_body(self.path, self.headers)
        # A body in chunks does not say how large it is.
        wanted = self.content_length or largest
        if size > largest or not self._channel.has_room_for(wanted):
            self.unread = limits.Unread(largest, busy=size <= largest)
            self.close()
            self.body_rcv, self.completed, self.expect_continue = None, True, False
            self.headers.update(CONNECTION="close", CONTENT_LENGTH="0")
            self._channel.refused = True
            return len(data)
        self.allowed = wanted
        return consumed


class Task(WSGITask):
    def get_environment(self) -> Any:
        connection: Any = self.channel
        environ: Any = super().get_environment()
        environ[limits.UNREAD] = getattr(self.request, "unread", None)
        environ[limits.BEHIND] = lambda: connection.total_outbufs_len > 0
        environ[limits.HANG_UP] = connection.hang_up
        return environ


class Connection(HTTPChannel):
    task_class = Task
    # Nothing more is taken from it.
    refused = False

    def __init__(self, largest_body: Callable[[str, Mapping[str, str]], int], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.largest_body = largest_body
        self.parser_class = lambda _adjustments: Request(self)  # type: ignore[assignment]
        self._socket: socket.socket = args[1]
        self._sockets = kwargs["map"]
        # A phone that sleeps or leaves the Wi-Fi closes nothing, and Linux would go on trying for a quarter of an hour.
        with suppress(OSError, AttributeError):
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * limits.SILENT_SECONDS)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT_BYTES)
        self._make_room()

    def received(self, data: bytes) -> bool:
        taken = not self.refused and super().received(data)
        if len(self.requests) > MOST_PIPELINED:
            self.hang_up()
        return taken

    def has_room_for(self, size: int) -> bool:
        requests = (request for other in self._all() for request in (other.request, *other.requests))
        uploads = [r.allowed for r in requests if isinstance(r, Request) and r.allowed > limits.LARGEST_JSON]
        return not uploads or (len(uploads) < limits.MOST_UPLOADS and sum(uploads) + size <= limits.UPLOAD_BYTES)

    def hang_up(self) -> None:
        """From any thread. Unlike waitress's own closing, it does not wait for the other end to read."""
        self.will_close = True
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def handle_close(self) -> None:
        lingering = sum(isinstance(other, Lingering) for other in self._sockets.values())
        if self.refused and self.connected and lingering < limits.MOST_UPLOADS:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_WR)
                Lingering(self._socket.dup(), self._sockets)
        super().handle_close()

    def _all(self) -> list["Connection"]:
        return [other for other in self._sockets.values() if isinstance(other, Connection) and not other.will_close]

    def _make_room(self) -> None:
        """At its limit waitress lets nobody in. Here the machine with the most connections loses its idlest."""
        if len(self._sockets) > limits.MOST_CONNECTIONS and len(everyone := self._all()) > limits.MOST_CONNECTIONS:
            held = Counter(other.addr[0] for other in everyone)
            idle = (other for other in everyone if not other.requests)
            min(idle, key=lambda other: (-held[other.addr[0]], other.last_activity)).hang_up()


class Lingering(wasyncore.dispatcher):
    """Throws away the rest of a refused body. Closing at once would reset the connection, and lose the reply."""

    def __init__(self, sock: socket.socket, sockets: Any) -> None:
        super().__init__(sock, sockets)
        self._until = time.monotonic() + LINGER_SECONDS

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return time.monotonic() > self._until

    def handle_read(self) -> None:
        self.recv(256 * 1024)

    def handle_write(self) -> None:
        self.close()

    def handle_close(self) -> None:
        self.close()
