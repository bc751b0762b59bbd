"""The recogniser in a process of its own, so that it can neither slow nor crash the game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self, cast

from vision.default_layout import DEFAULT_LAYOUT
from vision.formats import check_size
from vision.gallery import Gallery
from vision.layout import CardLayout
from vision.reports import AreaReport, Snapshot, Watch
from vision.sighting import Point, Sighting, Survey
from vision.spooling import Contents, size_of
from vision.worker_process import Request, Setup, WorkerProcess


class RecogniserProcess:
    """Names the cards in photos. It starts at the first call, and calls from several threads take turns.

    `gallery` holds a picture a card and may be missing. `titles` gives each card's printed name by id.
    `beneath` is a second gallery, for the cards that the first lacks.
    `patience` is the seconds of silence after which the process counts as hung.
    `on_indexing(done, total)` is called while new gallery pictures are taken in.
    `layout` is the print that the cards share. With None, only the gallery's pictures name them.
    `worker` is a process to share with the recognisers of other galleries, in place of one of its own.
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
        worker: WorkerProcess | None = None,
    ) -> None:
        self._setup = Setup(gallery.absolute(), cache.absolute(), dict(titles), beneath and beneath.absolute(), layout)
        self.patience = patience
        self._on_indexing = on_indexing
        self._worker = worker or WorkerProcess()
        self._shares_worker = worker is not None
        self.gallery = Gallery(gallery, self._gallery_jpeg)
        """What it is taught is decoded in the recogniser's process."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        return self._worker.pid

    def recognise(self, photo: Contents, *, neighbours: bool = True) -> list[Sighting]:
        """`neighbours` are cards that lie mostly outside the frame."""
        return cast(list[Sighting], self._call("recognise", neighbours, picture=photo))

    def survey(
        self,
        photo: Contents,
        *,
        neighbours: bool = True,
        in_play: Collection[str] | None = None,
        with_picture: bool = False,
    ) -> Survey:
        """As `recognise`, with what is left unexplained.

        The ids `in_play` are preferred where a title is in doubt. Any other card is still named, and marked.
        """
        playing = None if in_play is None else frozenset(in_play)
        return cast(Survey, self._call("survey", neighbours, playing, with_picture, picture=photo))

    def shows_card(self, picture: Contents) -> bool:
        """Whether a picture is fit to teach from: a scan, a cut-out or a photo of a card, and no bare table."""
        return cast(bool, self._call("shows_card", picture=picture))

    def annotate(
        self, photo: Contents, sightings: Sequence[Sighting], unexplained: Sequence[Sequence[Point]] = ()
    ) -> bytes:
        """The photo as a JPEG, with each card outlined and named."""
        return cast(bytes, self._call("annotate", list(sightings), list(unexplained), picture=photo))

    def measure(self, picture: Contents) -> tuple[int, int]:
        """Its width and height as it is stored."""
        return cast(tuple[int, int], self._call("measure", picture=picture))

    def watch(self, watch: Watch | None) -> None:
        """Follow a camera from the next `look` on, or let go of it. This outlives a restart of the process."""
        self._setup = replace(self._setup, watch=watch)
        if self.pid:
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
        """Stop the process: even in the middle of a photo, unless that may be another recogniser's."""
        if self._shares_worker:
            self._worker.stop_when_idle()
        else:
            self._worker.close()

    def _gallery_jpeg(self, picture: Contents) -> bytes:
        return cast(bytes, self._call("gallery_jpeg", picture=picture))

    def _call(self, method: str, *arguments: object, picture: Contents | None = None) -> Any:
        if picture is not None:
            check_size(size_of(picture))  # this refusal need not wait for the process, nor copy the file to it
        return self._worker.call(Request(self._setup, method, arguments), picture, self.patience, self._on_indexing)
