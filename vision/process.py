"""The recogniser in a process of its own, so that it can neither slow nor crash the game."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self, cast

from vision.default_layout import DEFAULT_LAYOUT
from vision.errors import RecogniserFailed, VisionError
from vision.formats import open_picture
from vision.layout import CardLayout
from vision.reports import AreaReport, Snapshot, Watch
from vision.sighting import Sighting

_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}


class RecogniserProcess:
    """Names the cards in photos. It starts at the first call, and calls from several threads take turns.

    `gallery` holds a picture a card and may be missing. `titles` gives each card's printed name by id.
    `beneath` is a second gallery, for the cards that the first lacks.
    `patience` is the seconds of silence after which the process counts as hung.
    `on_indexing(done, total)` is called while new gallery pictures are taken in.
    """

    def __init__(
        self,
        gallery: Path,
        *,
        cache: Path,
        titles: Mapping[str, str] = MappingProxyType({}),
        beneath: Path | None = None,
        patience: float = 120.0,
        on_indexing: Callable[[int, int], None] = lambda done, total: None,
        layout: CardLayout | None = DEFAULT_LAYOUT,
    ) -> None:
        self._settings = (gallery.absolute(), cache.absolute(), dict(titles), beneath and beneath.absolute(), layout)
        self.patience = patience
        self._on_indexing = on_indexing
        self._watch: Watch | None = None
        self._turn = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._pipe: Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        child = self._child
        return child.pid if child else None

    def recognise(self, photo: bytes, *, neighbours: bool = True) -> list[Sighting]:
        """`neighbours` are cards that lie mostly outside the frame."""
        open_picture(photo).close()  # a refusal need not wait for the process, nor copy the file to it
        return cast(list[Sighting], self._call("recognise", photo, neighbours))

    def annotate(self, photo: bytes, sightings: Sequence[Sighting]) -> bytes:
        """The photo as a JPEG, with each card outlined and named."""
        return cast(bytes, self._call("annotate", photo, list(sightings)))

    def watch(self, watch: Watch | None) -> None:
        """Follow a camera from the next `look` on, or let go of it. This outlives a restart of the process."""
        self._watch = watch
        if self._child:
            self._call("watch", watch)

    def look(self, now: float) -> list[AreaReport]:
        """Take one frame, and report the areas whose cards have changed. Call it about five times a second.

        After `CameraFailed` or `RecogniserFailed`, the next call tries again.
        """
        return cast(list[AreaReport], self._call("look", now))

    def has_picture(self) -> bool:
        """Whether the camera has sent a frame since it was last opened."""
        return cast(bool, self._call("has_picture"))

    def snapshot(self) -> Snapshot:
        """The frame of the last `look`, with its cards and whatever is wrong with it."""
        return cast(Snapshot, self._call("snapshot"))

    def close(self) -> None:
        """Stop the process, even in the middle of a photo."""
        self._kill()
        with self._turn:
            self._stop()

    def _call(self, name: str, *arguments: object) -> Any:
        with self._turn:
            try:
                pipe = self._running()
                self._send(pipe, (name, arguments))
                reply = self._reply(pipe)
            except (EOFError, OSError) as error:
                self._stop()
                raise RecogniserFailed("recogniser.crashed") from error
            except BaseException:
                self._stop()  # or the next call would get this one's reply
                raise
        if isinstance(reply, VisionError):
            raise reply
        return reply

    def _send(self, pipe: Connection, request: object) -> None:
        """A large photo does not fit the pipe, so sending it to a hung process would wait for ever."""
        alarm = threading.Timer(self.patience, self._kill)
        alarm.daemon = True
        alarm.start()
        try:
            pipe.send(request)
        finally:
            alarm.cancel()

    def _reply(self, pipe: Connection) -> object:
        while pipe.poll(self.patience):
            finished, value = pipe.recv()
            if finished:
                return value
            self._on_indexing(*value)
        raise RecogniserFailed("recogniser.hung")

    def _running(self) -> Connection:
        if self._child and self._pipe and not self._pipe.poll():
            return self._pipe  # an idle process sends nothing, so a readable pipe is one that has closed
        self._stop()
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
        self._pipe.send((*self._settings, self._watch))
        return self._pipe

    def _kill(self) -> None:
        """The whole group, since a camera may be a program that the process started."""
        if (child := self._child) and child.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)

    def _stop(self) -> None:
        self._kill()
        if self._child:
            self._child.communicate()
        if self._pipe:
            self._pipe.close()
        self._child = self._pipe = None
