"""A few of the benchmark's pictures, so that a loss of accuracy shows in the tests."""

import pytest

from benchmarks.vision import crowding
from benchmarks.vision.marking import labelled, mark
from companion.games.race.camera.layout import LAYOUT
from companion.games.race.cards.catalogue import titles
from vision.process import RecogniserProcess


def marks(gallery, cache, folder, name, **options):
    (photo,) = (photo for photo in labelled(folder) if photo.path.name == name)
    # Its process has one thread. In this one, NumPy's would spin on a busy machine.
    with RecogniserProcess(gallery, cache=cache, titles=titles(), layout=LAYOUT) as recogniser:
        survey = recogniser.survey(photo.path.read_bytes())
    return mark(photo, survey.sightings, unexplained=survey.unexplained, **options)


@pytest.mark.parametrize("name", ["sleeved-dark-table-8mp.jpg", "sleeved-sunlight-8mp.jpg"])
def test_real_photos_are_read_with_no_gallery(shared, tmp_path, name):
    found = marks(tmp_path / "none", tmp_path, shared / "vision/photos", name)
    assert (found.missed, found.wrong, found.goods_false) == ([], [], 0)


def test_goods_are_found_with_no_gallery(shared, tmp_path):
    found = marks(tmp_path / "none", tmp_path, shared / "vision/scenes", "phone-tableau-00.jpg")
    assert (found.goods_found, found.goods_false, found.wrong) == (3, 0, [])


def test_half_a_gallery_of_look_alikes_names_only_its_own(shared, tmp_path):
    gallery = tmp_path / "gallery"
    gallery.mkdir()
    faces = sorted((shared / "photos/uno/gallery").iterdir())[::2]
    for face in faces:
        (gallery / face.name).symlink_to(face)
    found = marks(gallery, tmp_path, shared / "photos/uno", "uno-test-12.jpg", among={face.stem for face in faces})
    assert found.named >= 4
    assert (found.missed, found.wrong) == ([], [])


@pytest.mark.parametrize("name", ["phone-crowded-04.jpg", "phone-crowded-06.jpg"], ids=["titles alone", "fans"])
def test_overlapped_cards_are_read_with_no_gallery(shared, tmp_path, name):
    found = marks(tmp_path / "none", tmp_path, shared / "vision/crowded", name)
    assert (found.missed, found.wrong, found.goods_false, found.complete_warned) == ([], [], 0, 0)
    assert found.goods_found == found.goods


def test_the_table_beside_a_card_is_no_card_to_warn_of(shared, tmp_path):
    (photo,) = crowding.scenes(shared / "vision/faces/rftg", tmp_path / "scenes", [203])
    found = marks(tmp_path / "none", tmp_path, photo.path.parent, photo.path.name)
    assert (found.named, found.complete_warned) == (12, 0)
