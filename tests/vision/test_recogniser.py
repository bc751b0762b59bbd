import cv2
import numpy as np
import pytest

from tests.vision.drawing import (
    TITLES,
    Table,
    draw_back,
    draw_card,
    draw_plain_card,
    draw_text_card,
    fill_gallery,
    ids,
    jpeg,
    row_of,
)
from vision.gallery import Gallery
from vision.service import Service

pytestmark = pytest.mark.slow

RED, BLUE = (40, 30, 200), (190, 90, 20)


@pytest.fixture
def gallery(tmp_path):
    return Gallery(tmp_path / "gallery")


@pytest.fixture
def start(gallery, drawn, tmp_path):
    def start(cards=(), titles=None, **options):
        if cards is TITLES:
            return Service(gallery.folder, titles=titles or {}, **drawn)
        return Service(fill_gallery(gallery.folder, cards), tmp_path / "cache", titles or {}, **options)

    return start


def test_copies_at_any_angle_are_each_found_with_their_own_corners(start):
    table, places = Table(), [(200, 250, 0), (600, 300, 95), (1000, 400, 200)]
    for place in places:
        table.lay(draw_card("iron-garden"), *place)
    seen = sorted(start(TITLES).recognise(table.photo()), key=lambda card: np.mean(card.corners, axis=0)[0])
    assert ids(seen) == ["iron-garden"] * 3
    for card, place in zip(seen, places, strict=True):
        assert np.abs(card.corners - table.corners(*place)).max() < 4


@pytest.mark.parametrize("image", [Table().frame(), np.zeros((1, 1, 3), np.uint8), np.zeros((3, 4000, 3), np.uint8)])
def test_a_picture_without_cards_gives_none(start, image):
    assert start(TITLES, TITLES).recognise(jpeg(image)) == []


def test_with_no_gallery_titles_are_read_and_a_stranger_stays_unnamed(start):
    seen = start(titles=TITLES).recognise(row_of("copper-moon", "frozen-lantern-market", "Bright Foundry").photo())
    assert ids(seen) == ["copper-moon", "frozen-lantern-market", None]
    assert [card.teachable for card in seen] == [card.id is not None for card in seen]


def test_two_cards_of_one_title_are_not_guessed_between(start):
    titles = {**TITLES, "copper-moon-reprint": "Copper Moon"}
    assert ids(start(titles=titles).recognise(row_of("copper-moon").photo())) == [None]


def test_a_reprint_with_another_power_is_not_taken_for_the_original(start):
    reprint = draw_card("copper-moon")
    reprint[400:460, 56:150] = draw_card("quiet-orbit")[400:460, 56:150]
    service = start(["copper-moon"], {**TITLES, "copper-moon-reprint": "Copper Moon"})
    assert ids(service.recognise(row_of("copper-moon").lay(reprint, 600, 300).photo())) == ["copper-moon", None]


def test_a_card_taught_from_its_cutout_is_named_where_its_title_is_too_small_to_read(start, gallery):
    service = start(titles=TITLES)
    small = Table(card_width=85).lay(draw_card("paper-fleet"), 300, 300, 40).photo()
    assert ids(service.recognise(small)) == [None]
    (card,) = service.recognise(row_of("paper-fleet").photo())
    gallery.teach(card.id, card.cutout)
    assert ids(service.recognise(small)) == ["paper-fleet"]
    gallery.forget("paper-fleet")
    assert ids(service.recognise(small)) == [None]


@pytest.mark.parametrize("taught", [TITLES, ()], ids=["by picture", "by title"])
def test_a_world_under_a_good_is_named_and_is_not_fit_to_teach_from(start, taught):
    table = row_of("copper-moon", "amber-relay", "quiet-orbit").lay_good(draw_back(), 390, 250)
    seen = {card.id: card for card in start(taught, TITLES).recognise(table.photo())}
    assert {name: card.has_good for name, card in seen.items()} == {
        "copper-moon": False,
        "amber-relay": True,
        "quiet-orbit": False,
    }
    assert not seen["amber-relay"].whole
    assert not seen["amber-relay"].teachable


def test_a_hand_is_not_a_good(start):
    (card,) = start(TITLES).recognise(row_of("copper-moon").photo(hand=(170, 380)))
    assert (card.id, card.has_good, card.whole) == ("copper-moon", False, False)


def test_a_gallery_of_one_does_not_name_the_cards_that_it_lacks_even_under_goods(start):
    table = row_of("copper-moon", "amber-relay", "quiet-orbit", "iron-garden")
    table.lay_good(draw_back(), 390, 230).lay_good(draw_back(), 870, 215)
    assert ids(start(["copper-moon"]).recognise(table.photo())) == ["copper-moon", None, None, None]


def test_plain_cards_are_not_taken_for_another_digit_or_colour(start, gallery):
    for name, digit, colour in (("red-3", 3, RED), ("blue-6", 6, BLUE)):
        gallery.teach(name, jpeg(draw_plain_card(digit, colour)))
    table = Table()
    for place, (digit, colour) in enumerate([(3, RED), (8, RED), (3, BLUE), (6, BLUE), (5, BLUE)]):
        table.lay(draw_plain_card(digit, colour), 150 + 240 * place, 300, 5)
    assert ids(start().recognise(table.photo())) == ["red-3", None, None, "blue-6", None]


def test_cards_of_mere_text_are_offered_and_once_taught_are_told_apart_by_their_colour(start, gallery):
    table = Table().lay(draw_text_card(RED), 200, 300, 4).lay(draw_text_card(BLUE), 500, 300, 170)
    service, photo = start(), table.lay(draw_back(), 800, 300).photo()
    seen = sorted(service.recognise(photo), key=lambda card: card.corners[0][0])
    assert ids(seen) == [None, None]
    gallery.teach("red", seen[0].cutout)
    assert ids(service.recognise(photo)) == ["red", None]


def test_backs_that_have_been_taught_are_not_offered(start, gallery):
    backs = [draw_text_card(RED), draw_plain_card(8, BLUE)]
    service, photo = start(), Table().lay(backs[0], 200, 300).lay(backs[1], 500, 300).photo()
    seen = service.recognise(photo)
    for card in seen:
        gallery.teach_back(card.cutout)
    assert (len(seen), service.recognise(photo)) == (2, [])


@pytest.mark.parametrize("size", [(1200, 900), (800, 1200)])
def test_a_gallery_may_be_photos_of_cards_on_a_table(start, gallery, size):
    for name, face in (("salt-harbour", draw_card("salt-harbour")), ("red-3", draw_plain_card(3, RED))):
        gallery.teach(name, Table(size, card_width=380).lay(face, size[0] / 2, size[1] / 2, 160).photo())
    table = row_of("salt-harbour", "quiet-orbit").lay(draw_plain_card(3, RED), 900, 300)
    assert ids(start().recognise(table.photo())) == ["salt-harbour", None, "red-3"]


def test_only_changed_pictures_are_indexed_again_and_a_broken_cache_or_picture_does_no_harm(start, gallery, tmp_path):
    photo, learnt = row_of("copper-moon").photo(), []
    service = start(["copper-moon", "iron-garden", "paper-fleet"], on_indexing=lambda done, total: learnt.append(total))
    service.recognise(photo)
    (gallery.folder / "notes.jpg").write_text("not a picture")
    cv2.imwrite(str(gallery.folder / "copper-moon.jpg"), draw_card("something else"))
    learnt.clear()
    assert ids(service.recognise(photo)) == [None]
    assert learnt == [2, 2]
    for path in (tmp_path / "cache").rglob("*.npz"):
        path.write_bytes(path.read_bytes()[:500])
    assert ids(start().recognise(row_of("iron-garden").photo())) == ["iron-garden"]
