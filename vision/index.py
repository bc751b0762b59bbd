"""A gallery folder, made ready for searching and kept in step with its files."""

import hashlib
import logging
import os
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

import numpy as np

from vision.arrays import Array
from vision.decoding import decode
from vision.default_layout import DEFAULT_LAYOUT
from vision.errors import VisionError
from vision.faces import Face, learn_face
from vision.gallery import BACK, Gallery
from vision.keypoints import KeypointIndex
from vision.layout import CardLayout
from vision.patterns import COARSE, THUMB, unit
from vision.photo import Photo
from vision.template import Template

_VERSION = 9  # raise it when `Face` or the way that it is worked out changes
GALLERY_PIXELS = 3_000_000
_SAME_PART = 0.6

log = logging.getLogger(__name__)


class Index:
    def __init__(
        self,
        gallery: Path,
        cache: Path,
        beneath: Path | None = None,
        layout: CardLayout | None = DEFAULT_LAYOUT,
        make_room: Callable[[], None] = lambda: None,
    ) -> None:
        """`beneath` is a second gallery, for the cards that the first lacks."""
        self._galleries = [Gallery(folder) for folder in (beneath, gallery) if folder]
        self._make_room = make_room
        self._cache = cache / f"faces-{_digest(str((beneath or gallery).resolve()))}"
        self.template = Template(layout) if layout else None
        self._method = _digest(f"{_VERSION} {layout}")
        self._loaded: dict[str, Face | None] = {}
        self._keypoints: KeypointIndex | None = None
        self.ids: list[str] = []
        self.faces: list[Face] = []
        self.any_sparse = False
        self.thumbs = _stack([], THUMB)
        self.coarse = _stack([], COARSE)

    def refresh(self, progress: Callable[[int, int], None] = lambda done, total: None) -> bool:
        """Take in new, changed and deleted pictures, and say whether there were any."""
        paths = {card: path for gallery in self._galleries for card, path in gallery.pictures().items()}
        pictures = {key: (card, path) for card, path in paths.items() if (key := _key(path, self._method))}
        if pictures.keys() == self._loaded.keys():
            return False
        self._loaded = {key: face for key, face in self._loaded.items() if key in pictures}
        new = [key for key in pictures if key not in self._loaded]
        for done, key in enumerate(new, 1):
            self._loaded[key] = self._read_cached(key) or self._learn(key, pictures[key][1])
            progress(done, len(new))
        self._prune_cache()
        usable = {card: face for key, (card, _) in pictures.items() if (face := self._loaded[key])}
        self.ids = [BACK if card.startswith(BACK) else card for card in usable]
        self.faces = list(usable.values())
        self.any_sparse = any(face.sparse and not face.has_layout for face in self.faces)
        self.thumbs = _stack([face.thumb for face in self.faces], THUMB)
        self.coarse = _stack([face.coarse for face in self.faces], COARSE)
        self._keypoints = None
        return True

    def shares(self, face: int, part: Array) -> bool:
        """Whether another face looks the same in one part, given as weights at the fine size."""
        parts = self.coarse[:, part[::2, ::2].ravel() > 0]
        parts /= np.linalg.norm(parts, axis=1, keepdims=True) + 1e-6
        return bool(np.count_nonzero(parts @ parts[face] > _SAME_PART) > 1)

    def keypoints(self) -> KeypointIndex:
        """Built when first needed, since outlines alone find most cards."""
        if self._keypoints is None:
            self._keypoints = KeypointIndex(
                [face.places for face in self.faces],
                [face.descriptors for face in self.faces],
                [float(face.aspect) for face in self.faces],
            )
        return self._keypoints

    def _read_cached(self, key: str) -> Face | None:
        try:
            with (self._cache / f"{key}.npz").open("rb") as file, np.load(file) as stored:
                return Face(**stored)
        except (OSError, ValueError, EOFError, TypeError, zipfile.BadZipFile):
            return None

    def _learn(self, key: str, path: Path) -> Face | None:
        try:
            with path.open("rb") as file:
                photo = Photo(decode(file, pixels=GALLERY_PIXELS, make_room=self._make_room)[0])
            face = learn_face(photo, self.template)
        except (OSError, VisionError) as error:
            log.warning("The gallery's %s cannot be read, and is left out (%s).", path.name, error)
            return None
        with suppress(OSError):  # without a cache, only the next start is slower
            self._cache.mkdir(parents=True, exist_ok=True)
            draft = self._cache / f"{key}.{os.getpid()}.npz"
            np.savez(draft, **{field.name: getattr(face, field.name) for field in fields(face)})
            draft.replace(self._cache / f"{key}.npz")
        return face

    def _prune_cache(self) -> None:
        with suppress(OSError):
            for path in self._cache.glob("*.npz"):
                if path.name.partition(".")[0] not in self._loaded:
                    path.unlink()


def _key(path: Path, method: str) -> str | None:
    """A name that changes whenever the file does, or the way in which it is learnt."""
    try:
        status = path.stat()
    except OSError:
        return None
    return _digest(f"{method} {path.name} {status.st_size} {status.st_mtime_ns} {status.st_ino}")


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:20]


def _stack(patterns: list[Array], size: tuple[int, int]) -> Array:
    rows = np.empty((len(patterns), size[0] * size[1]), np.float32)
    for row, each in zip(rows, patterns, strict=True):
        row[:] = unit(each)
    return rows
