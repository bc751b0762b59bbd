"""Refusals and failures. Each is a message key with facts, which the caller puts into its reader's language."""

import errno
from pathlib import Path


class VisionError(Exception):
    """The base of every error that this package raises on purpose."""

    def __init__(self, key: str, /, **facts: str | int) -> None:
        super().__init__(key)
        self.key, self.facts = key, facts


class NotAPicture(VisionError):
    """It has another format, is damaged, or is a mere strip."""


class TooLarge(VisionError):
    """More pixels, bytes or files than a Pi has the memory for."""


class RecogniserFailed(VisionError):
    """The recogniser's process crashed, hung or could not start. The next call starts another."""


class OutOfMemory(RecogniserFailed):
    """The machine had too little memory left for the picture."""


class GalleryError(VisionError):
    """That is nothing that a gallery can take in."""


class GalleryUnwritable(VisionError):
    """The disk is full, or the folder is not ours to change. The gallery is as it was."""


class CameraFailed(VisionError):
    """The source of frames could not be opened or read. The next look opens it again."""


def unwritable(folder: Path, error: OSError) -> GalleryUnwritable:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return GalleryUnwritable("gallery.disk-full")
    return GalleryUnwritable("gallery.unwritable", folder=str(folder), cause=error.strerror or "")
