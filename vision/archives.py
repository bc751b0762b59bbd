"""Opening a zip that may be damaged or outsize."""

import io
import zlib
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from vision.errors import GalleryError, TooLarge

_UNPACKING_ERRORS = (OSError, EOFError, RuntimeError, ValueError, OverflowError, BadZipFile, zlib.error)


def open_zip(source: IO[bytes], *, most_files: int) -> ZipFile:
    try:
        # Listing millions of empty files would take a gigabyte. Each has this mark in the archive's directory.
        if sum(chunk.count(b"PK\x01\x02") for chunk in iter(lambda: source.read(1 << 20), b"")) > most_files:
            raise TooLarge("import.too-many-files", most=most_files)
        return ZipFile(source)
    except _UNPACKING_ERRORS:
        raise GalleryError("import.not-a-zip") from None


def unpack(archive: ZipFile, item: ZipInfo) -> bytes:
    whole = io.BytesIO()  # joining the chunks would hold it twice
    whole.writelines(unpack_in_chunks(archive, item))
    return whole.getvalue()


def unpack_in_chunks(archive: ZipFile, item: ZipInfo) -> Iterator[bytes]:
    # Python unpacks the other methods with no limit on memory, whatever size the archive states.
    if item.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise GalleryError("import.other-packing")
    try:
        with archive.open(item) as file:
            yield from iter(lambda: file.read(1 << 18), b"")
    except _UNPACKING_ERRORS:
        raise GalleryError("import.locked") from None
