import pytest

from companion.games.race.game import RACE
from companion.games.race.rules import face_down, forecast
from companion.play.protocol import Answer, Correction, Source
from tests.games.race.play import ANN, BO, Race, word
from tests.verbs import fresh

CYRIL = 2


@pytest.fixture
def race():
    race = Race("old-earth", "new-sparta", "epsilon-eridani", face_down=True)
    race.pick("develop", "settle", "settle")
    return race


def take(race, command):
    before, race.state = race.state, RACE.apply(race.state, command)
    return RACE.describe(before, command, race.state)


def answer(race, kind, seat, choice, source=Source.SEAT):
    return take(race, Answer(race.prompt(kind, seat).key, choice, source))


def test_cards_are_turned_together_when_the_last_player_has_chosen(race):
    laid = answer(race, "develop", ANN, "public-works")
    answer(race, "develop", BO, "none")
    assert (word(laid.text), laid.moments) == ("Ann chose, face down", ())
    assert (race.tableau(ANN), race.seat(ANN).hand, race.seat(ANN).laid) == (["old-earth"], 4, True)
    assert (race.required(), RACE.awaited(race.state)) == ([("develop", CYRIL)], (CYRIL,))
    assert [word(label) for label in RACE.view(race.state, ANN).seats[ANN].own_laid] == ["Public Works"]

    turned = answer(race, "develop", CYRIL, "space-marines")
    assert word(turned.text) == "The cards were turned (Ann: Public Works · Cyril: Space Marines)"
    (moment,) = turned.moments
    assert [each.card for each in moment.subject.cards] == ["public-works", None, "space-marines"]
    assert turned.seat is None
    assert (race.tableau(ANN), race.seat(ANN).hand) == (["old-earth", "public-works"], 3)
    assert race.required() == [("settle", seat) for seat in (ANN, BO, CYRIL)]


def test_the_turning_says_what_each_player_pays_and_then_draws(race):
    race.answer("develop", "none", "none", "none")
    race.answer("settle", "gem-world", "secluded-world")
    (moment,) = answer(race, "settle", CYRIL, "none").moments
    prices = [each.price and word(each.price) for each in moment.subject.cards]
    assert prices == ["Pay 2 cards", "Pay 1 card · Draw 1 card", None]


def test_a_pass_looks_like_a_card_and_passes_alone_are_no_moment(race):
    start = race.state
    answer(race, "develop", ANN, "public-works")
    with_a_card, race.state = race.view, start
    answer(race, "develop", ANN, "none")
    assert race.view == with_a_card
    answer(race, "develop", BO, "none")
    assert answer(race, "develop", CYRIL, "none").moments == ()


def test_a_card_can_be_changed_until_it_is_turned_and_only_openly_afterwards(race):
    race.answer("develop", "public-works")
    race.answer("develop", "space-marines", "none", "none")
    assert race.tableau(ANN) == ["old-earth", "space-marines"]
    fields = {"kind": "change", "seat": ANN, "question": "1.0.0.develop", "choice": "public-works"}
    assert word(take(race, Correction(fields, Source.SEAT)).text) == "Ann changed an answer: Public Works"


def test_what_the_table_enters_lies_open_and_a_guess_at_a_laid_card_learns_nothing(race):
    race.answer("develop", "public-works")
    step = answer(race, "develop", ANN, "public-works", Source.TABLE)
    assert (word(step.text), step.moments, race.seat(ANN).laid) == ("Ann: Public Works", (), False)


def test_a_card_for_a_later_phase_waits_for_that_phase(race):
    for seat, card in enumerate(("gem-world", "none", "none")):
        take(
            race,
            Correction({"kind": "change", "seat": seat, "question": f"1.1.{seat}.settle", "choice": card}, Source.SEAT),
        )
    assert race.turn(ANN, "settle").placed is None
    race.answer("develop", "none", "none", "none")
    assert race.tableau(ANN) == ["old-earth", "gem-world"]


@pytest.mark.parametrize("way", ["picks", "catch-up", "lighter"])
def test_the_card_is_turned_when_the_table_moves_on(race, way):
    race.answer("develop", "public-works")
    if way == "picks":
        race.pick("produce", "produce", "produce")
    elif way == "catch-up":
        added = {"kind": "add-card", "seat": ANN, "card": "public-works"}
        race.correct("catch-up", None, round=1, corrections=[added])
    else:
        take(race, Correction({"kind": "depth", "depth": "score"}))
    assert (race.tableau(ANN), race.state.laid) == (["old-earth", "public-works"], ())


def test_a_further_world_is_asked_for_once_the_first_is_turned_and_is_laid_in_its_turn():
    race = Race(face_down=True, expansions=True, sets=["gathering_storm"])
    for seat in (ANN, BO):
        race.give(seat, "improved-logistics")
    race.pick("settle", "settle")
    race.answer("settle", "secluded-world", "rebel-fuel-cache")
    race.answer("settle", "gem-world")
    assert (race.required(), race.turn(ANN, "settle").placements) == ([("settle", BO)], ("secluded-world",))
    race.answer("settle", None, "none")
    assert race.tableau(ANN)[-2:] == ["secluded-world", "gem-world"]


def test_the_last_copy_is_warned_of_only_once_it_is_turned():
    race = Race(face_down=True)
    race.pick("settle", "settle")
    race.answer("settle", "gem-world")
    assert race.prompt("settle", BO).option("gem-world").warning is None
    race.answer("settle", None, "gem-world")
    assert word(race.turn(BO, "settle").warning) == "Every copy of that card is already on the table."


def test_a_card_that_a_correction_has_spoilt_stays_down_and_is_then_asked_for_again():
    race = Race(face_down=True)
    race.give(ANN, "colony-ship")
    race.pick("settle", "settle")
    race.answer("settle", "terraformed-world:pay+colony-ship")
    race.correct("remove-card", ANN, card="colony-ship")
    assert race.seat(ANN).laid
    race.answer("settle", None, "none")
    assert race.required() == [("settle", ANN)]


def test_looking_ahead_with_the_camera_counts_no_laid_card(race):
    race.answer("develop", "public-works")
    seen = {race.prompt("develop", BO).key: "space-marines"}
    assert forecast.totals(race.state, seen) == forecast.totals(face_down.withdrawn(race.state, ANN), seen) == (2, 2, 1)


def test_without_the_option_a_card_is_shown_at_once():
    race = Race()
    race.pick("develop", "develop")
    race.answer("develop", "public-works")
    assert race.tableau(ANN) == ["old-earth", "public-works"]


@pytest.mark.parametrize("secret", [True, False])
def test_no_lane_says_who_has_opened_the_list_of_cards(room, secret):
    room.race(face_down=secret)
    room.answer("action", "develop", "develop")
    room.request("/entering", {"prompt": room.prompt("develop", ANN)["id"], "active": True}, room.claim(ANN))
    assert ("entering a card" in room.request("/").text) is not secret


def test_undo_lays_turned_cards_down_again_and_each_phone_is_told_what_it_has(room):
    def told(key):
        return [notice for notice in room.state(key)["notices"] if "Undo" in notice]

    room.race(face_down=True)
    ann, bo = room.claim(ANN), room.claim(BO)
    room.answer("action", "develop", "develop")
    room.wait(10)
    for card in ("space-marines", "public-works"):
        room.answer("develop", card, key=ann)
    room.answer("develop", None, "export-duties", key=bo)
    turned = room.state()["view"]
    assert room.request("/api/undo", fresh(revision=room.state()["revision"]), bo).status_code == 403
    room.undo()
    assert [room.seat(seat)["laid"] for seat in (ANN, BO)] == [True, False]
    assert told(ann) == ["After Undo, your choice lies face down again: Public Works."]
    room.wait(1)
    room.undo()
    assert (told(ann), told(bo)) == (["After Undo or Redo, your secret choice is: Space Marines."], [])
    assert "Space Marines" not in room.request("/").text
    room.redo()
    room.redo()
    assert (room.state()["view"], told(ann)) == (turned, [])


def test_a_card_that_the_next_picks_turned_is_kept_when_their_reveal_is_undone(room):
    room.race(face_down=True)
    room.answer("action", "develop", "develop")
    room.answer("develop", "public-works", key=room.claim(ANN))
    room.answer("action", "produce", "produce")
    room.undo()
    assert (room.seat(ANN)["laid"], room.seat(ANN)["picked"]) == (True, False)
    room.answer("action", "produce", "settle")
    assert [card["id"] for card in room.seat(ANN)["tableau"]] == ["old-earth", "public-works"]
