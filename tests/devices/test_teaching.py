"""What the gallery learns from play, and what stays dismissed. The recogniser's reports are given here."""

import pytest

from companion.devices.camera.teaching import DOUBT_SECONDS
from tests.devices.film import advice
from tests.vision.drawing import draw_card, jpeg
from vision.gallery import Gallery
from vision.sighting import Sighting, Survey

pytestmark = pytest.mark.slow

ANN = 0


def card(name, place, *, good=False, teachable=False):
    corners = tuple((300.0 * place + x, y) for x, y in ((0, 0), (200, 0), (200, 280), (0, 280)))
    return Sighting(name, corners, 0.9, good, jpeg(draw_card(f"card {place}")), whole=not good, teachable=teachable)


START = card("old-earth", 0)


@pytest.fixture
def game(room):
    room.race()
    room.answer("action", "settle", "develop")
    room.next()
    return room


def lay(room, *cards, live=True):
    room.cameras.teacher.review()
    game_id, in_view, found = room.table.snapshot.running_game.record.id, room.cameras.in_view, (START, *cards)
    (in_view.see(game_id, ANN, found) if live else in_view.add_photo(game_id, ANN, Survey(found, (), (1, 1)))).result()
    room.cameras.teacher.review()


def learnt(room, *, after=DOUBT_SECONDS):
    room.cameras.teacher.review()
    room.wait(after)
    room.cameras.teacher.review()
    return Gallery(room.folder.gallery("race")).pictures().keys() - {"old-earth"}


def cutout(room, name):
    return next(seen.cutout for seen in room.table.snapshot.running_game.sightings if seen.card == name)


def test_a_title_beyond_doubt_is_learnt_at_once_and_any_other_when_it_is_accepted(game):
    lay(game, card("gem-world", 1), card("public-works", 2, teachable=True))
    assert learnt(game) == {"public-works"}
    game.next()
    assert learnt(game) == {"public-works", "gem-world"}
    game.call("/gallery/cards/gem-world/delete", {})
    lay(game, card("gem-world", 1), card("public-works", 2, teachable=True))
    assert learnt(game) == {"public-works"}


def test_a_card_typed_in_names_the_one_unnamed_card_and_an_undo_unlearns_it(game):
    lay(game, card(None, 1))
    assert "Which card is this?" in game.request("/").text
    game.answer("settle", "gem-world")
    assert learnt(game, after=1) == set()
    assert learnt(game) == {"gem-world"}
    assert "Which card is this?" not in game.request("/").text
    game.undo()
    assert learnt(game) == set()
    assert "Which card is this?" in game.request("/").text


@pytest.mark.parametrize(
    ("before", "after"),
    [([None, None], [None, None]), ([None], [None, None]), ([None], [None, "gem-world"])],
    ids=["two unnamed", "it is put down afterwards", "it is put down afterwards, and named"],
)
def test_nothing_is_inferred_when_it_could_be_another_card(game, before, after):
    lay(game, *(card(name, place) for place, name in enumerate(before, 1)))
    game.answer("settle", "gem-world")
    game.cameras.teacher.review()
    lay(game, *(card(name, place, good=bool(name)) for place, name in enumerate(after, 1)))
    assert learnt(game) == set()


def test_an_unnamed_action_card_is_not_taken_for_the_next_card_typed_in(room):
    room.race()
    lay(room, card(None, 1))
    room.answer("action", "explore-5", "settle")
    room.answer("settle", "gem-world")
    assert learnt(room) == set()


def test_a_photo_teaches_only_if_it_shows_the_rest_of_the_tableau(game):
    game.correct(kind="add-card", seat=ANN, card="public-works")
    lay(game, card(None, 1), live=False)
    game.answer("settle", "gem-world")
    assert learnt(game) == set()
    lay(game, card("public-works", 1), card("gem-world", 2, good=True), card(None, 3), live=False)
    game.correct(kind="add-card", seat=ANN, card="comet-zone")
    assert learnt(game, after=0) == {"public-works", "comet-zone"}


@pytest.mark.parametrize("accepted", [False, True])
def test_a_corrected_card_unlearns_its_mistake(game, accepted):
    lay(game, card("gem-world", 1, teachable=True))
    assert learnt(game) == {"gem-world"}
    if accepted:
        game.next()
        game.correct(kind="change", seat=ANN, question="1.1.0.settle", choice="spice-world")
    else:
        game.answer("settle", "spice-world")
    assert learnt(game) == {"spice-world"}
    lay(game, card("gem-world", 1), card("public-works", 2))
    assert {seen for _, seen, _ in advice(game)} == {"public-works"}


def test_a_name_that_a_person_gave_by_mistake_is_unlearnt_too(game):
    lay(game, card(None, 1))
    game.call(f"/cutouts/{cutout(game, 'unnamed')}/name", {"card": "gem-world"})
    game.answer("settle", "spice-world")
    assert learnt(game) == {"spice-world"}


def test_a_card_that_is_given_up_was_no_mistake(game):
    game.correct(kind="add-card", seat=ANN, card="colony-ship")
    lay(game, card("colony-ship", 1))
    game.answer("settle", "gem-world:pay+colony-ship")
    assert learnt(game) == {"colony-ship"}


def test_a_card_that_is_named_is_suggested_and_only_its_own_seat_may_name_it(game):
    lay(game, card(None, 1))
    path = f"/cutouts/{cutout(game, 'unnamed')}/name"
    assert game.request(path, {"card": "gem-world"}, key=game.claim(1)).status_code == 403
    assert "no card with the id" in game.request(path, {"card": "moon"}).json["error"]
    assert "knows Gem World" in game.call(path, {"card": "gem-world"}, key=game.claim(ANN))["message"]
    assert (advice(game), learnt(game)) == ({(ANN, "gem-world", "gem-world")}, {"gem-world"})
    lay(game)
    assert "no longer in view" in game.request(path, {"card": "gem-world"}).json["error"]


def test_a_card_that_is_said_to_lie_face_down_is_learnt_as_a_back(game):
    lay(game, card(None, 1))
    path = f"/cutouts/{cutout(game, 'unnamed')}/name"
    assert "lies face down" in game.request(path).text
    game.request(path, {"card": "_back"})
    assert "Which card is this?" not in game.request("/").text
    game.answer("settle", "gem-world")
    assert learnt(game) == {"_back"}


def test_an_overruled_card_stays_silent_until_it_has_left_the_table(game):
    lay(game, card("gem-world", 1))
    game.answer("settle", "none", "none")
    game.answer("action", "settle", "settle")
    lay(game, card("gem-world", 1.2, good=True))
    assert advice(game) == set()
    lay(game)
    lay(game, card("gem-world", 1))
    assert advice(game) == {(ANN, "gem-world", "gem-world")}


def test_a_gallery_that_cannot_be_written_is_reported(game):
    game.folder.gallery("race").parent.write_text("in the way")
    lay(game, card("gem-world", 1, teachable=True))
    game.wait(0)
    assert "cannot be written" in game.request("/").text
    game.next()
    assert [card["id"] for card in game.seat(ANN)["tableau"]] == ["old-earth", "gem-world"]
    game.folder.gallery("race").parent.unlink()
    lay(game, card("gem-world", 1), card("public-works", 2, teachable=True))
    assert "public-works" in learnt(game)


def test_a_secret_pick_does_not_show_in_what_the_camera_goes_on_to_suggest(room):
    def after_picking(choice):
        room.race()
        for seat in (0, 1):
            room.cameras.in_view.see(room.table.snapshot.running_game.record.id, seat, [card("action-settle", 1)])
        room.answer("action", choice, key=room.claim(ANN))
        with_pick = advice(room)
        room.claim(ANN)
        return with_pick, advice(room)

    assert after_picking("settle") == after_picking("produce")
    assert len(advice(room)) == 2
