import io

import numpy as np
import pytest
from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

from tests.vision.drawing import draw_card
from vision.decoding import decode
from vision.errors import NotAPicture, TooLarge


def saved(picture, kind, **options):
    register_heif_opener()
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def card():
    return Image.fromarray(draw_card("copper-moon")[..., ::-1])


def error(data, picture):
    return np.abs(decode(data)[0][..., ::-1].astype(int) - np.asarray(picture.convert("RGB"))).mean()


@pytest.mark.parametrize(
    "form", ["JPEG RGB", "JPEG L", "JPEG CMYK", "PNG RGBA", "PNG LA", "PNG P", "WEBP RGB", "WEBP RGBA", "HEIF RGB"]
)
def test_each_format_and_colour_mode_is_read(card, form):
    kind, mode = form.split()
    assert error(saved(card.convert(mode), kind, quality=90), card.convert(mode)) < 6


def test_sixteen_bit_grey_keeps_its_tones(card):
    grey = card.convert("L")
    assert error(saved(Image.fromarray(np.asarray(grey).astype(np.uint16) * 257), "PNG"), grey) < 1


@pytest.mark.parametrize(("kind", "orientation"), [*(("JPEG", each) for each in range(1, 9)), ("HEIF", 6), ("WEBP", 8)])
def test_exif_rotation_is_applied_once(card, kind, orientation):
    exif = card.getexif()
    exif[274] = orientation
    assert error(saved(card, kind, exif=exif.tobytes(), quality=90), ImageOps.exif_transpose(card)) < 6


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_picture_is_shrunk_and_says_by_how_much(card, kind):
    image, scale = decode(saved(card, kind), pixels=50_000)
    assert (image.shape, scale) == ((260, 186, 3), 2)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_truncated_picture_is_refused(card, kind):
    data = saved(card, kind)
    with pytest.raises(NotAPicture, match="damaged"):
        decode(data[: len(data) * 2 // 3])


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7", b"GIF89a" + bytes(100)])
def test_other_files_are_refused(data):
    with pytest.raises(NotAPicture, match="other-format"):
        decode(data)


@pytest.mark.slow
@pytest.mark.parametrize("side", [7300, 14_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    with pytest.raises(TooLarge, match="too-many-pixels"):
        decode(saved(Image.new("1", (side, side)), "PNG")[:200])
