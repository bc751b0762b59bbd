"""Serves the application with waitress."""

import errno
import socket
from functools import partial
from typing import Any

from flask import Flask
from waitress.server import create_server

from companion.web.serving import gate, limits
from companion.web.serving.connections import Connection

# Beside one for each stream and upload.
REQUEST_THREADS = 8


class CannotListen(Exception):
    """Its text is a sentence for whoever started the companion."""


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is already in use; choose another with --port.") from None
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise CannotListen(f"The companion cannot listen on {host}, port {port}: {cause}.") from None


def serve(app: Flask, listener: socket.socket) -> None:
    """Until the main thread is interrupted."""
    server: Any = create_server(
        app,
        sockets=[listener],
        threads=limits.MOST_STREAMS + limits.MOST_UPLOADS + REQUEST_THREADS,
        # Lets a stream notice that its reader has gone.
        channel_request_lookahead=1,
        max_request_header_size=limits.LARGEST_HEAD,
        # `Connection` keeps the real limits. Under these, waitress would refuse without the companion's sentence,
        # or stop answering.
        max_request_body_size=2**63,
        connection_limit=2 * limits.MOST_CONNECTIONS,
        # A phone that has gone is no fault.
        log_socket_errors=False,
        ident="",
    )
    server.channel_class = partial(Connection, partial(gate.largest_body, app.extensions["companion"].table))
    server.run()
