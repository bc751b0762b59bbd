"""The main program of the recogniser's process. `worker_process.py` starts it."""

import logging
import os
import signal
import socket
import sys
import threading
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO, TYPE_CHECKING

from vision.errors import OutOfMemory, RecogniserFailed, VisionError
from vision.worker_process import NeedsFreshProcess, Request, Setup

if TYPE_CHECKING:
    from vision.service import Service

_NICENESS = 10
# OpenCV and onnxruntime each have one class of error for any failure.
_OUT_OF_MEMORY = ("bad_alloc", "Failed to allocate", "Insufficient memory")

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._services: dict[Path, Service] = {}
        self._fresh = True

    def serve(self) -> None:
        while True:
            self._pipe.send((True, self._answer(self._pipe.recv())))
            self._fresh = False

    def _answer(self, request: Request) -> object:
        with ExitStack() as stack:
            files = [stack.enter_context(self._receive_file())] if request.file_follows else []
            try:
                return getattr(self._service(request.setup), request.method)(*files, *request.arguments)
            except (VisionError, NeedsFreshProcess) as error:
                return error
            except ImportError as error:
                return RecogniserFailed("recogniser.library-missing", cause=str(error))
            except Exception as error:
                if isinstance(error, MemoryError) or any(words in str(error) for words in _OUT_OF_MEMORY):
                    return OutOfMemory("recogniser.out-of-memory")
                log.exception("The card recogniser failed")
                return RecogniserFailed("recogniser.baffled")

    def _receive_file(self) -> IO[bytes]:
        with socket.socket(fileno=os.dup(self._pipe.fileno())) as line:
            return os.fdopen(socket.recv_fds(line, 1, 1)[1][0], "rb")

    def _service(self, setup: Setup) -> "Service":
        from vision.service import Service  # late, so that a missing library becomes a reply

        if setup.gallery not in self._services:
            # A Pi has no memory to spare for a gallery that is not in use.
            self._services = {gallery: each for gallery, each in self._services.items() if each.is_watching}
            service = Service(
                setup.gallery, setup.cache, setup.titles, self._progress, setup.beneath, setup.layout, self._make_room
            )
            service.watch(setup.watch)
            self._services[setup.gallery] = service
        return self._services[setup.gallery]

    def _progress(self, done: int, total: int) -> None:
        self._pipe.send((False, (done, total)))

    def _make_room(self) -> None:
        """Only a new process is sure to hold nothing: freed memory is seldom given back."""
        if not self._fresh:
            raise NeedsFreshProcess


def _die_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    _end_group()


def _end_group() -> None:
    """End this process, and any camera program that it started."""
    if os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def main() -> None:
    os.nice(_NICENESS)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # a warning from the background must not stop the process
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(OSError):  # if memory runs out, Linux is to end this process and not the game's
        Path("/proc/self/oom_score_adj").write_text("1000")
    pipe = Connection(int(sys.argv[1]))
    with suppress(EOFError, ConnectionError, MemoryError):
        Worker(pipe).serve()
    _end_group()


if __name__ == "__main__":
    main()
