"""From a file's bytes to upright pixels."""

import io
import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import ExifTags, Image
from pillow_heif import open_heif

from vision.arrays import Array
from vision.formats import DECODER_ERRORS, LONGEST_SIDE, as_rgb, open_picture, undecodable
from vision.gallery import KEPT_SIDE
from vision.spooling import Contents, rewound

WORKING_PIXELS = 17_000_000
_BAND_ROWS = 192
# EXIF orientation: whether to swap the axes, then OpenCV's code for the flip.
_ORIENTATIONS = {
    2: (False, 1),
    3: (False, -1),
    4: (False, 0),
    5: (True, None),
    6: (True, 1),
    7: (True, -1),
    8: (True, 0),
}


@dataclass(frozen=True, slots=True)
class _Pixels:
    """What a decoder gave, left where it is: a copy in Pillow would take as much memory again."""

    data: memoryview
    size: tuple[int, int]
    mode: str
    raw_mode: str
    stride: int

    def crop(self, box: tuple[int, int, int, int]) -> Image.Image:
        """Whole rows only."""
        _, top, width, bottom = box
        rows = bytes(self.data[top * self.stride : bottom * self.stride])
        return Image.frombytes(self.mode, (width, bottom - top), rows, "raw", self.raw_mode, self.stride)


def decode(
    data: Contents, *, pixels: int = WORKING_PIXELS, make_room: Callable[[], None] = lambda: None
) -> tuple[Array, float]:
    """Give the picture in BGR, shrunk to at most `pixels`, and how many times larger the original is.

    `make_room` is called first if that will take hundreds of megabytes.
    """
    picture = open_picture(data)
    (width, height), kind = picture.size, picture.format
    # A JPEG is shrunk as it is read, but a progressive one is held whole until its last scan.
    if width * height > WORKING_PIXELS and (kind not in ("JPEG", "MPO") or picture.info.get("progressive")):
        make_room()
    decoded: Image.Image | _Pixels
    try:
        if kind in ("WEBP", "HEIF"):
            orientation = _orientation(picture)
            del picture  # it holds a copy of the file
            decoded = _webp_pixels(data) if kind == "WEBP" else _heif_pixels(data)
        else:
            wanted = _shrinkage(picture.size, pixels)
            picture.draft("RGB", (max(1, width // wanted), max(1, height // wanted)))
            picture.load()
            decoded, orientation = picture, _orientation(picture)
    except DECODER_ERRORS:
        raise undecodable(width * height) from None
    image = _to_bgr(decoded, _shrinkage(decoded.size, pixels))
    scale = width / image.shape[1]
    swap, flip = _ORIENTATIONS.get(orientation, (False, None))
    if swap:
        image = cv2.transpose(image)
    return (image if flip is None else cv2.flip(image, flip)), scale


def encode(image: Array) -> bytes:
    return cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, 90))[1].tobytes()


def gallery_jpeg(data: Contents, make_room: Callable[[], None] = lambda: None) -> bytes:
    """Upright, of modest size and without metadata, which can say where a photo was taken."""
    image = decode(data, pixels=(2 * KEPT_SIDE) ** 2, make_room=make_room)[0]
    picture, jpeg = Image.fromarray(cv2.cvtColor(image, cv2.COLOR_BGR2RGB)), io.BytesIO()
    picture.thumbnail((KEPT_SIDE, KEPT_SIDE))
    picture.save(jpeg, "JPEG", quality=92)
    return jpeg.getvalue()


def _webp_pixels(data: Contents) -> _Pixels:
    """Pillow would hold four copies of them."""
    # The file is read into the memory that Pillow's copy has just left. Mapping it would take as much again.
    image = cv2.imdecode(np.frombuffer(rewound(data).read(), np.uint8), cv2.IMREAD_UNCHANGED)
    if image is None:
        raise ValueError("OpenCV could not decode it")
    height, width, channels = image.shape
    return _Pixels(image.data.cast("B"), (width, height), "RGBA"[:channels], "BGRA"[:channels], width * channels)


def _heif_pixels(data: Contents) -> _Pixels:
    file = open_heif(rewound(data), remove_stride=False)
    image = file[file.primary_index]
    return _Pixels(memoryview(image.data), image.size, image.mode, image.mode, image.stride)


def _shrinkage(size: tuple[int, int], pixels: int) -> int:
    return math.ceil(max(math.sqrt(size[0] * size[1] / pixels), max(size) / LONGEST_SIDE))


def _orientation(picture: Image.Image) -> int:
    try:
        return int(picture.getexif().get(ExifTags.Base.Orientation, 1))
    except DECODER_ERRORS:
        return 1  # cards are found at any angle, so broken metadata is no reason to refuse


def _to_bgr(picture: Image.Image | _Pixels, factor: int) -> Array:
    """Convert a band at a time, since each whole copy of a large picture would take 200 MB."""
    width, height = picture.size
    image = np.empty((math.ceil(height / factor), math.ceil(width / factor), 3), np.uint8)
    for row in range(0, len(image), _BAND_ROWS):
        band = as_rgb(picture.crop((0, row * factor, width, min(height, (row + _BAND_ROWS) * factor))))
        if factor > 1:
            band = band.reduce(factor)
        # Pillow keeps four bytes a pixel, and hands them over fastest as they are.
        padded = np.frombuffer(band.tobytes("raw", "RGBX"), np.uint8).reshape(band.height, -1, 4)
        cv2.cvtColor(padded, cv2.COLOR_RGBA2BGR, dst=image[row : row + _BAND_ROWS])
    return image
