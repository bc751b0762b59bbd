import errno
import io
import os

import numpy as np
import pytest
from PIL import Image

from tests.vision.drawing import draw_card, jpeg
from vision.errors import GalleryError, GalleryUnwritable, NotAPicture
from vision.gallery import Gallery


@pytest.fixture
def gallery(tmp_path):
    return Gallery(tmp_path / "gallery")


@pytest.fixture(scope="module")
def picture():
    return jpeg(draw_card("copper-moon"))


def test_teaching_again_replaces_a_picture_of_any_format(gallery, picture):
    gallery.folder.mkdir()
    (gallery.folder / "copper-moon.PNG").write_bytes(picture)
    gallery.teach("copper-moon", picture)
    assert [path.name for path in gallery.folder.glob("copper-moon.*")] == ["copper-moon.jpg"]
    assert [path.read_bytes() for path in gallery.earlier("copper-moon").values()] == [picture]
    assert gallery.forget("copper-moon")
    assert not gallery.forget("copper-moon")


def test_a_correction_unlearns_the_mistake(gallery, picture):
    gallery.teach("iron-garden", picture)
    gallery.correct("iron-garden", "copper-moon", picture)
    assert list(gallery.pictures()) == ["copper-moon"]


def test_a_bad_id_picture_or_folder_changes_nothing(gallery, picture, tmp_path):
    with pytest.raises(GalleryError, match="bad-id"):
        gallery.teach("../outside", picture)
    with pytest.raises(NotAPicture):
        gallery.teach("copper-moon", b"text")
    assert list(tmp_path.iterdir()) == []
    gallery.folder.write_text("a file")
    with pytest.raises(GalleryUnwritable, match="unwritable"):
        gallery.teach("copper-moon", picture)


@pytest.mark.parametrize(("number", "key"), [(errno.ENOSPC, "disk-full"), (errno.EROFS, "unwritable")])
def test_a_write_that_fails_keeps_the_old_picture_and_leaves_no_draft(gallery, picture, monkeypatch, number, key):
    def fail(_file):
        raise OSError(number, os.strerror(number))

    gallery.teach("copper-moon", picture)
    before = {path: path.read_bytes() for path in gallery.folder.iterdir()}
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(GalleryUnwritable, match=key):
        gallery.teach("copper-moon", jpeg(draw_card("iron-garden")))
    assert {path: path.read_bytes() for path in gallery.folder.iterdir()} == before


def test_a_large_sixteen_bit_scan_keeps_its_tone(gallery):
    scan = io.BytesIO()
    Image.fromarray(np.full((6600, 40), 100 * 257, np.uint16)).save(scan, "PNG")
    gallery.teach("copper-moon", scan.getvalue())
    with Image.open(gallery.pictures()["copper-moon"]) as kept:
        assert (kept.height, kept.getpixel((5, 5))) == (1600, (100, 100, 100))
