"""Cards as they lie on a small table."""

from dataclasses import replace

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
from vision import quads
from vision.colours import is_sparse
from vision.default_layout import DEFAULT_LAYOUT
from vision.patterns import COARSE, FINE, pattern
from vision.photo import Photo
from vision.plane import Plane
from vision.service import Service

pytestmark = pytest.mark.slow

CARDS = ("copper-moon", "salt-harbour", "velvet-nebula-guild", "iron-garden")
# For each card, the lowest first: its middle and its angle.
LAYOUTS = {
    "touching": [(200 + 201 * place, 300, 0) for place in range(4)],
    "side by side": [(200 + 150 * place, 300 + 3 * place, 1) for place in range(4)],
    "left card on top": [(650 - 135 * place, 300, -1) for place in range(4)],
    "titles alone": [(400 + 2 * place, 200 + 72 * place, 0) for place in range(4)],
    "steps": [(300 + 50 * place, 200 + 72 * place, 2) for place in range(4)],
    "fan": [
        (450 + 560 * np.sin(turn), 860 - 560 * np.cos(turn), np.degrees(turn)) for turn in (-0.4, -0.14, 0.12, 0.38)
    ],
}


@pytest.fixture(scope="module")
def services(drawn, tmp_path_factory):
    folder = tmp_path_factory.mktemp("crowding")
    return {
        "by picture": Service(folder / "none", titles=TITLES, **drawn),
        "by title": Service(folder / "none", folder / "cache", TITLES),
    }


def laid(places, cards=CARDS):
    table = Table((900, 660))
    for card, place in zip(cards, places, strict=False):
        table.lay(draw_card(card), *place)
    return table


@pytest.mark.parametrize("how", ["by picture", "by title"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_overlapped_cards_are_named_and_a_neighbour_is_no_good(services, layout, how):
    survey = services[how].survey(laid(LAYOUTS[layout]).photo())
    assert sorted(card.id or "?" for card in survey.sightings) == sorted(CARDS)
    assert not any(card.has_good for card in survey.sightings)
    assert survey.unexplained == ()
    whole = {card.id for card in survey.sightings if card.whole}
    assert whole == (set(CARDS) if layout == "touching" else {CARDS[-1]})


@pytest.mark.parametrize("how", ["by picture", "by title"])
def test_a_good_that_is_tucked_under_the_next_row_is_its_own_worlds(services, how):
    table = laid([(300, 170, 0), (600, 170, 0)]).lay(draw_back(), 305, 255).lay(draw_card("iron-garden"), 300, 380)
    seen = services[how].recognise(table.photo())
    assert {card.id: card.has_good for card in seen} == {
        "copper-moon": True,
        "salt-harbour": False,
        "iron-garden": False,
    }


def test_art_as_dark_as_a_back_is_no_good(services):
    night = draw_card("copper-moon")
    night[116:490, 54:342] = draw_back()[116:490, 54:342]
    table = Table((900, 660)).lay(night, 200, 300).lay(draw_card("salt-harbour"), 370, 300, 4)
    seen = services["by title"].recognise(table.photo())
    assert {card.id: card.has_good for card in seen} == {"copper-moon": False, "salt-harbour": False}


@pytest.mark.parametrize(("cost", "named"), [("3", "copper-moon"), ("5", "copper-mine"), ("7", None)])
def test_the_numbers_settle_a_cut_title_and_others_forbid_it(tmp_path, cost, named):
    printed = (("copper-moon", "32"), ("copper-mine", "52"), ("amber-relay", "72"))
    layout = replace(DEFAULT_LAYOUT, numbers=replace(DEFAULT_LAYOUT.numbers, printed=printed))
    face = draw_card("copper-moon")
    cv2.circle(face, (66, 68), 25, (235, 235, 235), cv2.FILLED)
    for figure, origin, size in ((cost, (52, 85), 1.5), ("2", (100, 79), 1.0)):
        cv2.putText(face, figure, origin, cv2.FONT_HERSHEY_SIMPLEX, size, (20, 20, 20), 3, cv2.LINE_AA)
    table = Table((900, 660)).lay(face, 200, 300).lay(draw_card("salt-harbour"), 347, 300)
    service = Service(tmp_path / "none", tmp_path, {**TITLES, "copper-mine": "Copper Mine"}, layout=layout)
    assert ids(service.recognise(table.photo())) == [named, "salt-harbour"]


def test_a_cut_title_that_two_cards_fit_gives_both_and_names_neither(tmp_path):
    service = Service(tmp_path / "none", tmp_path, {**TITLES, "copper-mine": "Copper Mine"})
    seen = service.recognise(laid([(200, 300, 0), (347, 300, 0)]).photo())
    assert ids(seen) == [None, "salt-harbour"]
    assert {guess for card in seen for guess in card.candidates} == {"copper-moon", "copper-mine"}


def test_a_card_whose_header_is_hidden_is_outlined_and_a_chip_is_not(services):
    table = laid([(620, 400, 0)], ["quiet-orbit"]).lay(draw_card("copper-moon"), 620, 220)
    cv2.circle(table.image, (200, 300), 28, (200, 60, 200), cv2.FILLED)
    survey = services["by title"].survey(table.photo())
    (area,) = survey.unexplained
    assert ids(survey.sightings) == ["copper-moon"]
    assert quads.share_inside(np.array(area), quads.grown(table.corners(620, 400), 0.2, 0.2)) > 0.9


def test_a_card_that_the_frame_cuts_is_marked(services):
    survey = services["by picture"].survey(laid([(200, 300, 0), (500, 600, 0)]).photo())
    assert {card.id: card.cut for card in survey.sightings} == {"copper-moon": False, "salt-harbour": True}


@pytest.mark.parametrize(
    ("place", "outlined"),
    [((570, 70, 0), True), ((570, 700, 0), True), ((570, 70, 180), False), ((810, 720, 0), False)],
    ids=["its header is cut off", "only its header shows", "a neighbour's, turned round", "a neighbour's, further off"],
)
def test_a_card_that_the_edge_cuts_off_from_its_tableau_is_outlined(services, place, outlined):
    table = laid([(310, 200, 0), (310, 490, 0), place])
    survey = services["by title"].survey(table.photo(), neighbours=False)
    on_it = [quads.share_inside(np.array(area), table.corners(*place)) > 0.8 for area in survey.unexplained]
    assert {"copper-moon", "salt-harbour"} <= set(ids(survey.sightings))
    assert on_it == [True] * outlined


def test_the_cards_in_play_settle_a_shared_title_and_another_is_marked(tmp_path):
    service = Service(tmp_path / "none", tmp_path, {**TITLES, "copper-moon-reprint": "Copper Moon"})
    survey = service.survey(row_of("copper-moon", "paper-fleet").photo(), in_play=frozenset({"copper-moon-reprint"}))
    assert {card.id: card.in_play for card in survey.sightings} == {"copper-moon-reprint": True, "paper-fleet": False}


def test_a_twin_under_a_good_does_not_get_the_name_of_the_one_in_the_gallery(tmp_path):
    titles = {name: name for name in ("Iron Lantern Market", "Icon Lantern Market")}
    known, twin = (draw_card(name) for name in titles)
    twin[:, :135] = known[:, :135]
    gallery = fill_gallery(tmp_path / "gallery", ["Iron Lantern Market"])
    table = Table(card_width=130).lay(twin, 300, 300).lay_good(draw_back(), 290, 280).lay(known, 600, 300)
    covered, bare = ids(Service(gallery, tmp_path, titles).recognise(table.photo()))
    assert covered in (None, "Icon Lantern Market")
    assert bare == "Iron Lantern Market"


@pytest.mark.parametrize("pale", [False, True], ids=["another printing", "a pale face"])
def test_the_same_art_in_another_frame_is_named(tmp_path, pale):
    def printed(art, frame):
        face = np.full((520, 372, 3), 235, np.uint8)
        face[12:-12, 12:-12] = draw_card(frame)[116:490, 54:342].repeat(2, 0).repeat(2, 1)[:496, :348]
        face[90:340, 42:330] = draw_card(art)[116:366, 54:342]
        return face

    gallery = fill_gallery(tmp_path / "gallery", [])
    for card in CARDS:
        face = printed(card, "old frame")
        (gallery / f"{card}.jpg").write_bytes(jpeg(cv2.convertScaleAbs(face, alpha=0.3, beta=170) if pale else face))
    seen = printed("salt-harbour", "old frame" if pale else "new frame")
    seen[350:420, 80:290] = draw_card("foil")[200:270, 80:290]
    table = Table().lay(seen, 300, 300, 5).lay(printed("stranger", "old frame"), 700, 300)
    assert ids(Service(gallery, tmp_path, {}, layout=None).recognise(table.photo())) == ["salt-harbour", None]


def test_small_print_is_no_picture_and_pale_art_is():
    """Cards of mere text may differ in one word, so they must match all over."""
    faces = [draw_text_card((200, 90, 40)), cv2.convertScaleAbs(draw_card("copper-moon"), alpha=0.2, beta=200)]
    photos = map(Photo, faces)
    sparse = [is_sparse(each.cut(each.bounds, COARSE), pattern(each.grey(each.bounds, FINE))) for each in photos]
    assert sparse == [True, False]


def test_a_bare_table_is_no_card_to_teach_from(services):
    felt = np.random.default_rng(1).normal((50, 110, 40), 9, (600, 800, 3)).astype(np.uint8)
    with_a_chip = cv2.circle(felt.copy(), (300, 200), 50, (200, 60, 200), cv2.FILLED)
    in_shadow = Table((900, 600)).frame()
    in_shadow[:, :300] //= 2
    bare = [felt, with_a_chip, with_a_chip[:530], in_shadow, Table().frame(), np.zeros((520, 372, 3), np.uint8)]
    cards = [draw_card("copper-moon"), draw_back(), draw_plain_card(3, (40, 30, 200)), row_of("copper-moon").frame()]
    shown = [services["by title"].shows_card(jpeg(picture)) for picture in bare + cards]
    assert shown == [False] * len(bare) + [True] * len(cards)


def test_three_cards_give_the_shape_of_any_other_on_a_tilted_table():
    view = np.array([[0.9, 0.1, 40], [-0.05, 0.7, 90], [0.0001, 0.0003, 1]])
    places = ((200, 200, 0), (900, 250, 70), (500, 700, 200), (950, 800, 33))
    *known, other = (quads.project(Table().corners(*place), view) for place in places)
    plane = Plane((372, 520), known)
    assert plane.misfit(other) < 0.02
    assert plane.misfit(quads.part(other, 0, 0, 0.75, 1)) > 0.1
