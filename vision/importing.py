"""Fills a gallery from files that are named after their cards: "Old Earth.JPG" becomes `old-earth`."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath

from vision.archives import open_zip, unpack_in_chunks
from vision.errors import GalleryError, NotAPicture, OutOfMemory, TooLarge, VisionError
from vision.formats import check_size, is_picture
from vision.gallery import Gallery
from vision.spooling import Contents, rewound, size_of, spooled

MOST_PICTURES = 2_000
MOST_FILES = 10_000
MOST_GIGABYTES = 2


@dataclass(frozen=True, slots=True)
class Imported:
    taught: list[str] = field(default_factory=list)
    skipped: dict[str, VisionError] = field(default_factory=dict)
    """Why each picture was left out, by its name."""


@dataclass(frozen=True, slots=True)
class _File:
    name: PurePosixPath
    size: int
    open: Callable[[], AbstractContextManager[Contents]]


@dataclass(frozen=True, slots=True)
class _Cards:
    known: Collection[str]
    names: Collection[tuple[str, str]]

    def named(self, name: str) -> str:
        """A name as it is shown, or else an id, or else a name without its punctuation."""
        fitting = self._alike(name, _as_shown) or ({card_id(name)} & {*self.known}) or self._alike(name, card_id)
        if len(fitting) != 1:
            raise GalleryError("import.several-cards" if fitting else "import.no-such-card")
        return fitting.pop()

    def _alike(self, name: str, plain: Callable[[str], str]) -> set[str]:
        wanted = plain(name)
        return {card for shown, card in self.names if card in self.known and plain(shown) == wanted}


def import_file(
    gallery: Gallery,
    name: str,
    data: Contents,
    known: Collection[str],
    names: Iterable[tuple[str, str]] = (),
    shows_card: Callable[[Contents], bool] = lambda picture: True,
) -> Imported:
    """One picture, or a zip of them. Only a `known` id is ever used as a path.

    `names` are what else a file may be called, each with its card's id.
    """
    cards = _Cards(known, list(names))
    if not name.lower().endswith(".zip"):
        file = _File(PurePosixPath(name), size_of(data), lambda: nullcontext(data))
        return _import(gallery, [file], cards, shows_card)
    with open_zip(rewound(data), most_files=MOST_FILES) as archive:
        files = [
            _File(
                PurePosixPath(item.filename.replace("\\", "/")),
                item.file_size,
                partial(spooled, unpack_in_chunks(archive, item), item.file_size, gallery.folder),
            )
            for item in archive.infolist()
            if not item.filename.endswith("/")
        ]
        return _import(gallery, files, cards, shows_card)


def card_id(name: str) -> str:
    """The id for a name as people type it: lower case and hyphens, with apostrophes dropped."""
    plain = re.sub(r"['’]", "", unicodedata.normalize("NFC", name).strip().lower())
    return re.sub(r"(?:\W|(?<=.)_)+", "-", plain).strip("-")


def _as_shown(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().casefold().replace("\N{MINUS SIGN}", "-")


def _import(gallery: Gallery, files: list[_File], cards: _Cards, shows_card: Callable[[Contents], bool]) -> Imported:
    files = [file for file in files if is_picture(file.name.name)]
    if not files:
        raise GalleryError("import.no-pictures")
    if len(files) > MOST_PICTURES or sum(file.size for file in files) > MOST_GIGABYTES * 10**9:
        raise TooLarge("import.too-much", most=MOST_PICTURES, gigabytes=MOST_GIGABYTES)
    result = Imported()
    for file in files:
        try:
            card = cards.named(file.name.stem)
            if card in result.taught:
                raise GalleryError("import.named-twice")
            check_size(file.size)
            with file.open() as picture:
                if not shows_card(picture):
                    raise GalleryError("gallery.no-card")
                gallery.teach(card, picture)
            result.taught.append(card)
        except (GalleryError, NotAPicture, OutOfMemory, TooLarge) as error:
            # A new one, since the one that was raised holds on to the picture.
            result.skipped[str(file.name)] = VisionError(error.key, **error.facts)
    return result
