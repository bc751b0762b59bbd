"""Damaged zips and pictures. The Hypothesis profile sets how many examples."""

import io
import shutil
import zipfile
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pillow_heif import register_heif_opener

from tests.vision.test_importing import zipped
from vision.decoding import decode
from vision.errors import GalleryError, NotAPicture, TooLarge
from vision.gallery import Gallery
from vision.importing import import_file

pytestmark = pytest.mark.slow

KINDS = st.sampled_from(["JPEG", "PNG", "WEBP", "HEIF"])
STEPS = st.sampled_from(["../", "/", "..\\", "C:", "./", "cards/", "é", " "])
NAMES = st.builds(
    lambda steps, name: "".join(steps) + name,
    st.lists(STEPS, max_size=3),
    st.sampled_from(["Iron Garden.jpg", "iron_garden.PNG", "other.jpg", "..jpg", ""]),
)
# Each is where, as a share of the length, and what to write there.
BLOWS = st.lists(st.tuples(st.integers(0, 999), st.binary(min_size=1, max_size=4)), max_size=4)


@cache
def picture(kind):
    register_heif_opener()
    file, image = io.BytesIO(), Image.linear_gradient("L").resize((16, 24)).convert("RGB")
    exif = image.getexif()
    exif[274] = 6
    image.save(file, kind, exif=exif.tobytes())
    return file.getvalue()


def damaged(data, blows):
    data = bytearray(data)
    for share, written in blows:
        at = share * len(data) // 1000
        data[at : at + len(written)] = written
    return bytes(data)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@given(st.lists(NAMES, max_size=3), st.sampled_from([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]), BLOWS)
def test_a_zip_writes_nothing_but_the_cards_that_it_reports(root, names, method, blows):
    shutil.rmtree(root / "a", ignore_errors=True)
    gallery, taught = Gallery(root / "a/b/c/gallery"), []
    files = {name or "/": picture("PNG") for name in names}
    with suppress(GalleryError, TooLarge):
        taught = import_file(gallery, "cards.zip", damaged(zipped(files, method), blows), {"iron-garden"}).taught
    assert [path for path in root.rglob("*") if path.is_file()] == [gallery.folder / f"{card}.jpg" for card in taught]


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(KINDS, BLOWS)
def test_a_picture_is_read_or_refused(root, kind, blows):
    data, gallery = damaged(picture(kind), blows), Gallery(root / "a")
    with suppress(NotAPicture, TooLarge):
        assert decode(data)[0].shape[2] == 3
    with suppress(NotAPicture, TooLarge):
        gallery.teach("iron-garden", data)
        assert decode(gallery.pictures()["iron-garden"].read_bytes())[0].size
    shutil.rmtree(gallery.folder, ignore_errors=True)
