"""The calls that the recogniser's process answers."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vision.annotation import annotate
from vision.decoding import decode, encode, gallery_jpeg
from vision.default_layout import DEFAULT_LAYOUT
from vision.errors import CameraFailed
from vision.feed import Feed
from vision.formats import open_picture
from vision.framing import shows_card
from vision.index import GALLERY_PIXELS, Index
from vision.layout import CardLayout
from vision.photo import Photo
from vision.quality import find_problems
from vision.recogniser import Recogniser
from vision.reports import AreaReport, Snapshot, Watch
from vision.sighting import Point, Sighting, Survey
from vision.spooling import Contents
from vision.watcher import Watcher

_GALLERY_SECONDS = 1.0
_MODEST_SIDE = 1280


class Service:
    def __init__(
        self,
        gallery: Path,
        cache: Path,
        titles: Mapping[str, str],
        on_indexing: Callable[[int, int], None] = lambda done, total: None,
        beneath: Path | None = None,
        layout: CardLayout | None = DEFAULT_LAYOUT,
        make_room: Callable[[], None] = lambda: None,
    ) -> None:
        self._index = Index(gallery, cache, beneath, layout, make_room)
        self._make_room = make_room
        self._recogniser = Recogniser(self._index, titles)
        self._on_indexing = on_indexing
        self._feed: Feed | None = None
        self._watcher: Watcher | None = None
        self._in_play: frozenset[str] | None = None
        self._gallery_checked = -math.inf

    def recognise(self, photo: Contents, neighbours: bool = True) -> list[Sighting]:
        return list(self.survey(photo, neighbours).sightings)

    def survey(
        self,
        picture: Contents,
        neighbours: bool = True,
        in_play: frozenset[str] | None = None,
        with_picture: bool = False,
    ) -> Survey:
        image, scale = decode(picture, make_room=self._make_room)
        self._refresh()
        photo = Photo(image)
        found = self._recogniser.survey(photo, in_play=in_play, neighbours=neighbours)
        return Survey(
            tuple(_scaled(seen, scale) for seen in found.sightings),
            tuple(_scaled_points(area, scale) for area in found.unexplained),
            (round(photo.width * scale), round(photo.height * scale)),
            _modest_jpeg(photo) if with_picture else b"",
        )

    def shows_card(self, picture: Contents) -> bool:
        image, _ = decode(picture, pixels=GALLERY_PIXELS, make_room=self._make_room)
        return shows_card(Photo(image), self._index.template)

    def annotate(
        self, photo: Contents, sightings: Sequence[Sighting], unexplained: Sequence[Sequence[Point]] = ()
    ) -> bytes:
        image, scale = decode(photo, make_room=self._make_room)
        areas = [_scaled_points(area, 1 / scale) for area in unexplained]
        return encode(annotate(image, [_scaled(sighting, 1 / scale) for sighting in sightings], areas))

    def measure(self, picture: Contents) -> tuple[int, int]:
        return open_picture(picture).size

    def gallery_jpeg(self, picture: Contents) -> bytes:
        return gallery_jpeg(picture, self._make_room)

    @property
    def is_watching(self) -> bool:
        return self._feed is not None

    def watch(self, watch: Watch | None) -> None:
        # New areas for the same camera must not restart it, which takes a Pi seconds.
        if not (self._feed and watch and self._feed.open_source == watch.open_source):
            if self._feed:
                self._feed.close()
            self._feed = Feed(watch.open_source) if watch else None
        self._in_play = watch.in_play if watch else None
        self._watcher = Watcher(self._recogniser, watch.areas, watch.in_play) if watch else None

    def look(self, now: float) -> list[AreaReport]:
        if self._feed is None or self._watcher is None:
            return []
        if abs(now - self._gallery_checked) >= _GALLERY_SECONDS:
            self._gallery_checked = now
            self._refresh()
        frame = self._feed.read(now)
        return [] if frame is None else self._watcher.see(frame, now)

    def has_picture(self) -> bool:
        return self._feed is not None and self._feed.latest is not None

    def snapshot(self) -> Snapshot:
        if self._feed is None or self._feed.latest is None:
            raise CameraFailed("camera.no-picture-yet")
        self._refresh()
        photo = Photo(self._feed.latest)
        sightings = self._recogniser.recognise(photo, in_play=self._in_play)
        problems = find_problems(photo, [np.array(sighting.corners, np.float32) for sighting in sightings])
        return Snapshot(_modest_jpeg(photo), (photo.width, photo.height), tuple(sightings), problems)

    def _refresh(self) -> None:
        if self._index.refresh(self._on_indexing) and self._watcher:
            self._watcher.reconsider()


def _scaled(sighting: Sighting, scale: float) -> Sighting:
    return replace(sighting, corners=_scaled_points(sighting.corners, scale))


def _scaled_points(points: Sequence[Point], scale: float) -> tuple[Point, ...]:
    return tuple((round(x * scale, 1), round(y * scale, 1)) for x, y in points)


def _modest_jpeg(photo: Photo) -> bytes:
    scale = min(1.0, _MODEST_SIDE / max(photo.width, photo.height))
    return encode(photo.cut(photo.bounds, (max(1, round(photo.width * scale)), max(1, round(photo.height * scale)))))
