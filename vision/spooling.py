"""Passing a picture around without holding a large one in memory."""

import io
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from vision.errors import unwritable

Contents = bytes | IO[bytes]
"""A file's bytes, or the open file itself, which must be on a disk."""

_IN_MEMORY_BYTES = 6_000_000  # most pictures, which so spare the SD card


def size_of(contents: Contents) -> int:
    return len(contents) if isinstance(contents, bytes) else os.fstat(contents.fileno()).st_size


def rewound(contents: Contents) -> IO[bytes]:
    if isinstance(contents, bytes):
        return io.BytesIO(contents)
    contents.seek(0)
    return contents


@contextmanager
def spooled(parts: Iterable[bytes], size: int, folder: Path) -> Iterator[Contents]:
    """The parts as bytes if their `size` is small, and otherwise as a nameless file in a gallery's folder."""
    if size <= _IN_MEMORY_BYTES:
        yield b"".join(parts)
        return
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, prefix=".") as file:
            file.writelines(parts)
            file.flush()
            yield file
    except OSError as error:
        raise unwritable(folder, error) from error
