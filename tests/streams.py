"""Event streams on bare sockets, which a test may leave unread or cut off."""

import select
import socket

from tests.regions import Page

PINGS = (b"event: ping\ndata:\n\n", b": ping\n\n")


def open_stream(port, path, key, *, room=None):
    """HTTP/1.0, so that the events come without chunks round them. `room` is the bytes that it takes unread."""
    stream = socket.socket()
    if room:
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, room)
    stream.connect(("127.0.0.1", port))
    stream.sendall(f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n\r\n".encode())
    return stream


class Screen:
    """Shows what a page or a program would, after the whole events that it has read."""

    def __init__(self, port, path, key, *, room=None):
        self.socket = open_stream(port, path, key, room=room)
        self.showing, self.events, self.ended, self._unread = None, 0, False, b""
        self._page = Page() if path.startswith("/live") else None
        with self.socket.makefile("rb", buffering=0) as reply:
            self.status = int(reply.readline().split()[1])
            while reply.readline().strip():
                pass

    def look(self):
        while not self.ended and select.select([self.socket], [], [], 0)[0]:
            try:
                data = self.socket.recv(1 << 18)
            except ConnectionResetError:
                data = b""
            *events, self._unread = (self._unread + data).split(b"\n\n")
            self.ended = not data
            for event in events:
                if event + b"\n\n" not in PINGS:
                    self.showing = self._page.take(event) if self._page else event.decode()
                    self.events += 1
        return self

    def close(self):
        self.socket.close()
