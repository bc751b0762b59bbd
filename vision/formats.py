"""Which files count as pictures, and how large they may be."""

import mmap
import struct
import warnings

from PIL import Image
from pillow_heif import register_heif_opener

from vision.errors import NotAPicture, OutOfMemory, TooLarge, VisionError
from vision.spooling import Contents, rewound, size_of

SUFFIXES = frozenset({".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif"})
MAX_PIXELS = 52_000_000  # cameras sold as 50 megapixels have up to 51.9 million
MAX_BYTES = 160_000_000  # 50 megapixels, uncompressed
LONGEST_SIDE = 32_000  # OpenCV samples no picture that is much longer
_NARROWEST_STRIP = 16
_DECODING_BYTES = 9  # for each pixel, in the dearest format
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"ftyphei", b"ftypmif1")

# What Pillow's and libheif's decoders raise for broken data.
DECODER_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)


def is_picture(name: str) -> bool:
    """Hidden files are left out: macOS puts a `._name.jpg` beside each picture."""
    return not name.startswith(".") and name[name.rfind(".") :].lower() in SUFFIXES


def check_size(size: int) -> None:
    """Refuse a file by its length in bytes, before it is read."""
    if size > MAX_BYTES:
        raise TooLarge("picture.too-many-bytes", megabytes=MAX_BYTES // 1_000_000)


def open_picture(data: Contents) -> Image.Image:
    """Read the header alone, so that a refusal costs no time and no memory."""
    check_size(size_of(data))
    start = rewound(data).read(16)
    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            picture = Image.open(rewound(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise TooLarge("picture.too-many-pixels") from None
    except DECODER_ERRORS:
        if b"WEBPVP8" in start:  # Pillow asks for a WebP's memory as it reads the header
            raise undecodable(MAX_PIXELS) from None
        if any(signature in start for signature in _SIGNATURES):
            raise NotAPicture("picture.damaged") from None
        raise NotAPicture("picture.other-format") from None
    if picture.width * picture.height > MAX_PIXELS:
        raise TooLarge("picture.too-many-pixels")
    if max(picture.size) > LONGEST_SIDE and min(picture.size) < _NARROWEST_STRIP:
        raise NotAPicture("picture.too-narrow", width=picture.width, height=picture.height)
    return picture


def undecodable(pixels: int) -> VisionError:
    """Why a decoder gave up. Most report a lack of memory as broken data, so see whether the memory was to be had."""
    try:
        mmap.mmap(-1, max(1, pixels) * _DECODING_BYTES).close()
    except OSError:
        return OutOfMemory("recogniser.out-of-memory")
    return NotAPicture("picture.damaged")


def as_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        picture = picture.convert("I").point(lambda value: value / 256).convert("L")
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "black"), picture.convert("RGBA"))
    return picture if picture.mode == "RGB" else picture.convert("RGB")
