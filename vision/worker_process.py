"""The process in which pictures are decoded and recognised, as its parent sees it. `worker.py` is its main program."""

import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Self

from vision.errors import OutOfMemory, RecogniserFailed, VisionError
from vision.layout import CardLayout
from vision.reports import Watch
from vision.spooling import Contents

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}

Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Setup:
    """All that a new process needs to carry on a recogniser's work."""

    gallery: Path
    cache: Path
    titles: Mapping[str, str]
    beneath: Path | None
    layout: CardLayout | None
    watch: Watch | None = None


@dataclass(frozen=True, slots=True)
class Request:
    setup: Setup
    method: str
    """Of `Service`."""
    arguments: tuple[object, ...]
    file_follows: bool = False
    """The first argument is an open file, whose descriptor is sent next."""


class NeedsFreshProcess(Exception):
    """The picture is too large to be decoded beside what earlier calls have left in memory."""


class WorkerProcess:
    """It starts at the first call, and calls take turns. So recognisers that share one decode one picture at a time."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._pipe: Connection | None = None
        self._killed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        child = self._child
        return child.pid if child else None

    def call(self, request: Request, picture: Contents | None, patience: float, on_progress: Progress) -> Any:
        """`picture` goes before the request's own arguments."""
        with self._turn:
            reply = self._exchange(request, picture, patience, on_progress)
            if isinstance(reply, NeedsFreshProcess):
                self._stop()
                reply = self._exchange(request, picture, patience, on_progress)
            if isinstance(reply, OutOfMemory):
                self._stop()  # which gives back all that it holds
        if isinstance(reply, VisionError):
            raise reply
        return reply

    def stop_when_idle(self) -> None:
        with self._turn:
            self._stop()

    def close(self) -> None:
        """Stop the process, even in the middle of a photo."""
        self._kill()
        self.stop_when_idle()

    def _exchange(self, request: Request, picture: Contents | None, patience: float, on_progress: Progress) -> object:
        try:
            pipe = self._running()
            self._send(pipe, request, picture, patience)
            while pipe.poll(patience):
                finished, value = pipe.recv()
                if finished:
                    return value
                on_progress(*value)
            raise RecogniserFailed("recogniser.hung")
        except (EOFError, OSError) as error:
            child, by_us = self._child, self._killed
            self._stop()
            # That is how the kernel ends a process when memory runs out.
            if child and child.returncode == -signal.SIGKILL and not by_us:
                raise OutOfMemory("recogniser.crashed-for-memory") from error
            raise RecogniserFailed("recogniser.crashed") from error
        except BaseException:
            self._stop()  # or the next call would get this one's reply
            raise

    def _send(self, pipe: Connection, request: Request, picture: Contents | None, patience: float) -> None:
        """A large photo does not fit the pipe, so sending it to a hung process would wait for ever."""
        alarm = threading.Timer(patience, self._kill)
        alarm.daemon = True
        alarm.start()
        try:
            if picture is None:
                pipe.send(request)
            elif isinstance(picture, bytes):
                pipe.send(replace(request, arguments=(picture, *request.arguments)))
            else:
                pipe.send(replace(request, file_follows=True))
                with socket.socket(fileno=os.dup(pipe.fileno())) as line:
                    socket.send_fds(line, [b"\0"], [picture.fileno()])
        finally:
            alarm.cancel()

    def _running(self) -> Connection:
        if self._child and self._pipe and not self._pipe.poll():
            return self._pipe  # an idle process sends nothing, so a readable pipe is one that has closed
        self._stop()
        self._killed = False
        self._pipe, theirs = Pipe()
        with theirs:
            # Not multiprocessing's own start: forking copies the server's locks, and spawning imports its main module.
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", "vision.worker", str(theirs.fileno())],
                stdin=subprocess.PIPE,  # never written to: it closes when this process dies, however it dies
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**os.environ, **_ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
                process_group=0,  # Ctrl-C is for the parent to handle
            )
        return self._pipe

    def _kill(self) -> None:
        """The whole group, since a camera may be a program that the process started."""
        if (child := self._child) and child.returncode is None:
            self._killed = True
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)

    def _stop(self) -> None:
        self._kill()
        if self._child:
            self._child.communicate()
        if self._pipe:
            self._pipe.close()
        self._child = self._pipe = None
