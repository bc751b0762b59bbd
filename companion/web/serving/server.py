"""Serves a WSGI application with uvicorn, through a2wsgi."""

import asyncio
import errno
import logging
import resource
import socket
from concurrent.futures import ThreadPoolExecutor, wait
from typing import cast
from wsgiref.types import WSGIApplication

import uvicorn
from a2wsgi import WSGIMiddleware

from companion.web.serving import asgi, limits

# One for each stream and upload, and the rest for play.
THREADS = limits.MOST_STREAMS + limits.MOST_UPLOADS + 8
# A file is sent in pieces of 8 kB. The queue holds any static file whole, so no thread waits for its reader.
QUEUED_PIECES = 64
SHUTDOWN_SECONDS = 1
WAKE_SECONDS = 0.5

# Each connection inherits these from the listening socket. Only Linux has all of them.
TCP_OPTIONS = {
    # An event is sent at once, without waiting for the last one to be acknowledged.
    "TCP_NODELAY": 1,
    # A phone that sleeps or leaves the Wi-Fi closes nothing, and Linux would go on trying for a quarter of an hour.
    "TCP_USER_TIMEOUT": 1000 * limits.SILENT_SECONDS,
    "TCP_KEEPIDLE": limits.IDLE_SECONDS,
    # The kernel holds little for a reader that has stopped, so that its stream soon notices.
    "TCP_NOTSENT_LOWAT": 16 * 1024,
}


class CannotListen(Exception):
    """Its text is a sentence for whoever started the companion."""


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(f"Port {port} is already in use; choose another with --port.") from None
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise CannotListen(f"The companion cannot listen on {host}, port {port}: {cause}.") from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in TCP_OPTIONS.items():
        if hasattr(socket, name):
            listener.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
    return listener


def serve(application: WSGIApplication, listener: socket.socket) -> None:
    """Until the main thread is interrupted."""
    _allow_open_files()
    timeouts = asgi.Timeouts()
    server = uvicorn.Server(_config(asgi.wrap(_in_threads(application), timeouts)))
    # On the main thread uvicorn would take over the signals, and wait for streams that nothing has told to end.
    with asyncio.Runner() as runner, ThreadPoolExecutor(1, "server") as thread:
        loop = runner.get_loop()
        try:
            serving = thread.submit(runner.run, server.serve([listener]))
            # Any thread may be handed a signal, but Python acts on it only when the main thread next wakes.
            while wait([serving], timeout=WAKE_SECONDS).not_done:
                pass
            serving.result()
        finally:
            # It reports each request that is cut short as an error.
            logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
            server.should_exit = True
            loop.call_soon_threadsafe(timeouts.expire_all)


def _allow_open_files() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < limits.OPEN_FILES <= hard:
        resource.setrlimit(resource.RLIMIT_NOFILE, (limits.OPEN_FILES, hard))


def _in_threads(application: WSGIApplication) -> asgi.Application:
    # a2wsgi describes WSGI and ASGI with types of its own.
    return cast(asgi.Application, WSGIMiddleware(application, THREADS, QUEUED_PIECES))  # type: ignore[arg-type]


def _config(application: asgi.Application) -> uvicorn.Config:
    return uvicorn.Config(
        application,
        http="h11",
        ws="none",
        lifespan="off",
        # Reading a large body leaves Flask's context on the connection, where the next request would find its `g`.
        reset_contextvars=True,
        # The gate keeps the real limit, and says so. This only stops headers that never end.
        h11_max_incomplete_event_size=4 * limits.LARGEST_HEAD,
        timeout_keep_alive=limits.IDLE_SECONDS,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        # Limits are kept by address, so a caller may not name its own.
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=None,
        log_level="error",
    )
