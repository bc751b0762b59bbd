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
        """Keep a cut-out, scan or photo as the card's picture, in place of any other."""
        if not _ID.fullmatch(card):
            raise GalleryError("gallery.bad-id", card=card[:100])
        jpeg = self.to_jpeg(picture)
        target = self.folder / f"{card}.jpg"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            # Renamed into place, so that the recogniser never reads half a picture.
            with tempfile.TemporaryDirectory(dir=self.folder, prefix=".") as drafts:
                with (Path(drafts) / target.name).open("wb") as draft:
                    draft.write(jpeg)
                    draft.flush()
                    os.fsync(draft.fileno())
                Path(draft.name).replace(target)
            for path in self._files():
                if path.stem == card and not path.samefile(target):
                    path.unlink()
        except OSError as error:
            raise unwritable(self.folder, error) from error

    def teach_back(self, picture: Contents) -> None:
        """Keep it beside the backs that are known already."""
        taken = self.pictures()
        names = itertools.chain([BACK], (f"{BACK}-{number}" for number in itertools.count(2)))
        self.teach(next(name for name in names if name not in taken), picture)

    def forget(self, card: str) -> bool:
        """Delete the card's picture, and say whether it had one."""
        paths = [path for path in self._files() if path.stem == card]
        try:
            for path in paths:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise unwritable(self.folder, error) from error
        return bool(paths)

    def correct(self, wrong: str, right: str, cutout: Contents) -> None:
        """A card was taken for another. The picture that misled goes, and is learnt afresh when that card shows."""
        self.teach(right, cutout)
        if wrong != right:
            self.forget(wrong)

    def _files(self) -> list[Path]:
        try:
            names = sorted(entry.name for entry in os.scandir(self.folder) if is_picture(entry.name))
        except OSError:
            return []
        return [self.folder / name for name in names]
