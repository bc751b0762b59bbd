"""The owner's folder of card pictures: one a card, named by its id.

These are plain file operations, for any process to call. A running recogniser notices them at its next look.
"""

import itertools
import os
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from vision.errors import GalleryError, unwritable
from vision.formats import is_picture, open_picture
from vision.spooling import Contents

KEPT_SIDE = 1600  # enough for a card that fills only part of a photo
# A card that lies face down is never reported. A game with several backs has `_back-2` and so on.
BACK = "_back"
# Pictures that were replaced or deleted lie in this folder, as CARD/NUMBER, so that they can be brought back.
EARLIER, MOST_EARLIER = ".earlier", 10
_ID = re.compile(r"\w[\w-]{0,99}")


def _convert_here(picture: Contents) -> bytes:
    open_picture(picture).close()  # a refusal need not load OpenCV
    from vision.decoding import gallery_jpeg  # late: a server, which leaves this to the recogniser, loads no OpenCV

    return gallery_jpeg(picture)


@dataclass(frozen=True, slots=True)
class Gallery:
    folder: Path
    to_jpeg: Callable[[Contents], bytes] = field(default=_convert_here, compare=False, repr=False)
    """Makes a picture into the JPEG that is kept."""

    def pictures(self) -> dict[str, Path]:
        """Each card's picture, in order of id. A folder that does not exist is an empty gallery."""
        return {path.stem: path for path in self._files()}

    def teach(self, card: str, picture: Contents) -> None:
        """Keep a cut-out, scan or photo as the card's picture. Any other becomes an earlier one."""
        if not _ID.fullmatch(card):
            raise GalleryError("gallery.bad-id", card=card[:100])
        jpeg = self.to_jpeg(picture)
        target = self.folder / f"{card}.jpg"
        try:
            if self._own(card) == [target] and target.read_bytes() == jpeg:
                return
            self.folder.mkdir(parents=True, exist_ok=True)
            # Renamed into place, so that the recogniser never reads half a picture.
            with tempfile.TemporaryDirectory(dir=self.folder, prefix=".") as drafts:
                with (Path(drafts) / target.name).open("wb") as draft:
                    draft.write(jpeg)
                    draft.flush()
                    os.fsync(draft.fileno())
                self._set_aside(card)
                Path(draft.name).replace(target)
            self._prune(card)
        except OSError as error:
            raise unwritable(self.folder, error) from error

    def teach_back(self, picture: Contents) -> None:
        """Keep it beside the backs that are known already."""
        taken = self.pictures()
        names = itertools.chain([BACK], (f"{BACK}-{number}" for number in itertools.count(2)))
        self.teach(next(name for name in names if name not in taken), picture)

    def forget(self, card: str) -> bool:
        """Make the card's picture an earlier one, and say whether it had one."""
        had = bool(self._own(card))
        try:
            self._set_aside(card)
            self._prune(card)
        except OSError as error:
            raise unwritable(self.folder, error) from error
        return had

    def earlier(self, card: str) -> dict[int, Path]:
        """The pictures that the card has had, by number, the latest first."""
        # The owner's own files may have any name, so the folder is looked for, and no path is made of the name.
        paths = (path for own in (self.folder / EARLIER).glob("*") if own.name == card for path in own.iterdir())
        return dict(sorted(((int(path.stem), path) for path in paths if path.stem.isdecimal()), reverse=True))

    def forgotten(self) -> list[str]:
        """The cards that have had a picture, and have none now."""
        known = self.pictures()
        cards = sorted(path.name for path in (self.folder / EARLIER).glob("*"))
        return [card for card in cards if card not in known and self.earlier(card)]

    def bring_back(self, card: str, number: int) -> None:
        """An earlier picture takes the place of the card's present one, which can be brought back in its turn."""
        path = self.earlier(card).get(number)
        if path is None:
            raise GalleryError("gallery.no-picture")
        try:
            self._set_aside(card)
            path.replace(self.folder / f"{card}{path.suffix}")
        except OSError as error:
            raise unwritable(self.folder, error) from error

    def correct(self, wrong: str, right: str, cutout: Contents) -> None:
        """A card was taken for another. The picture that misled goes, and is learnt afresh when that card shows."""
        self.teach(right, cutout)
        if wrong != right:
            self.forget(wrong)

    def _own(self, card: str) -> list[Path]:
        return [path for path in self._files() if path.stem == card]

    def _set_aside(self, card: str) -> None:
        folder = self.folder / EARLIER / card
        for path in self._own(card):
            folder.mkdir(parents=True, exist_ok=True)
            path.replace(folder / f"{max(self.earlier(card), default=0) + 1}{path.suffix}")

    def _prune(self, card: str) -> None:
        for path in list(self.earlier(card).values())[MOST_EARLIER:]:
            path.unlink()

    def _files(self) -> list[Path]:
        try:
            names = sorted(entry.name for entry in os.scandir(self.folder) if is_picture(entry.name))
        except OSError:
            return []
        return [self.folder / name for name in names]
