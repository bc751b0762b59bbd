"""The check of a tableau, through its pages' own buttons. The recogniser's reports are given here."""

import json
import re

import pytest

from tests.verbs import fresh
from tests.web.photographs import Check, photograph, start, tableau

pytestmark = pytest.mark.slow

ANN, BO = 0, 1
ELEVEN = [
    *("alpha-centauri", "expanding-colony", "merchant-world", "replicant-robots", "expedition-force", "spice-world"),
    *("pirate-world", "deficit-spending", "free-trade-association", "gem-world", "prosperous-world"),
]
depths = pytest.mark.parametrize("depth", ["full", "score"])


def goods(room):
    return sorted(room.table.snapshot.running_game.state.empires[ANN].goods)


@depths
def test_a_card_that_the_photo_lacks_is_named_before_it_makes_a_twelfth(room, depth):
    wrong = [card.replace("gem-world", "new-vinland") for card in ELEVEN]
    start(room, depth, wrong)
    photograph(room, ANN, "alpha-centauri*", *ELEVEN[1:])
    check = Check(room)
    assert check.rows == {"gem-world": "new", "new-vinland": "missing"}
    assert "not in the picture: New Vinland" in check.attribute("apply", "data-confirm")
    assert 'id="check-0"' in room.request("/").text
    assert check.tap("take-new-vinland").attribute("apply", "data-confirm") is None
    check.apply()
    assert (tableau(room), 'id="check-0"' in room.request("/").text) == (sorted(ELEVEN), False)
    room.undo()
    assert tableau(room) == sorted(wrong)


def test_the_result_is_not_shown_unwarned_while_the_record_has_a_card_that_the_photo_lacks(room):
    start(room, "score", ["old-earth", "new-vinland"])
    photograph(room, ANN, "old-earth", "gem-world")
    assert "Ann has a photo that is not checked yet" in room.request("/").text


@depths
def test_a_neighbours_card_is_added_only_if_someone_says_so(room, depth):
    start(room, depth, bo=("new-sparta", "pirate-world"))
    photograph(room, ANN, "alpha-centauri*", "space-marines", "|prosperous-world", "pirate-world")
    check = Check(room)
    assert check.rows == {"space-marines": "new", "prosperous-world": "cut", "pirate-world": "held"}
    assert "The record has it with Bo" in check.html
    check.apply()
    assert tableau(room) == ["alpha-centauri", "space-marines"]
    Check(room).tap("take-prosperous-world", "leave-pirate-world").apply()
    assert tableau(room) == ["alpha-centauri", "prosperous-world", "space-marines"]
    assert 'id="check-0"' not in room.request("/").text


def test_a_first_photo_is_not_said_to_match_no_cards(room):
    room.new_game(depth="score")
    photograph(room, ANN, "old-earth", "gem-world", "|prosperous-world")
    html = Check(room).html
    assert ("3 cards to check" in html, "1 still unanswered" in html, "0 cards match" in html) == (True, True, False)


def test_many_cards_in_doubt_are_not_listed_under_many_that_are_ticked(room):
    room.new_game(depth="score")
    photograph(room, ANN, *ELEVEN[:3], *(f"|{card}" for card in ELEVEN[3:6]))
    assert list(Check(room).rows.values()) == ["cut"] * 3 + ["new"] * 3


def test_next_scores_no_neighbours_card(room):
    start(room, "score", bo=("new-sparta", "pirate-world"))
    photograph(room, ANN, "alpha-centauri*", "space-marines", "|prosperous-world", "pirate-world")
    room.next()
    assert tableau(room) == ["alpha-centauri", "space-marines"]


@pytest.mark.parametrize(
    ("depth", "options", "kind", "added"),
    [
        ("full", {}, "other-set", False),
        ("full", {"sets": ["rebel_vs_imperium"], "expansions": True}, "new", True),
        ("score", {}, "other-set", True),
    ],
)
def test_a_card_of_another_set_is_said_to_be_one(room, depth, options, kind, added):
    start(room, depth, **options)
    photograph(room, ANN, "alpha-centauri*", "hive-world")
    check = Check(room)
    assert check.rows == {"hive-world": kind}
    assert ("not chosen for this game" in check.html) == (kind == "other-set")
    check.apply()
    assert ("hive-world" in tableau(room)) == added


def test_an_unsure_card_of_another_set_is_not_offered_as_a_worse_fit(room):
    start(room, "full")
    photograph(room, ANN, "alpha-centauri*", "?rebel-sympathizers,rebel-miners", "?gambling-world-rvi", "?")
    html = Check(room).html
    assert ("Rebel Sympathizers?" in html, "Rebel Miners" in html, "Gambling World?" in html) == (True, False, True)
    assert (html.count("not chosen for this game"), html.count("Too small to read")) == (1, 1)


def test_a_photo_of_another_players_tableau_is_not_joined_to_this_one_unasked(room):
    start(room, "score")
    photograph(room, ANN, *ELEVEN)
    assert Check(room).attribute("apply", "data-confirm") is None
    photograph(room, ANN, "old-earth", "rebel-miners", "space-marines", "public-works")
    assert "Ann would have 15 cards" in Check(room).attribute("apply", "data-confirm")


def test_every_card_arrives_with_develop_open_and_settle_to_come(room):
    start(room, "full")
    room.answer("action", "develop", "settle")
    photograph(room, ANN, *ELEVEN)
    Check(room, key=room.claim(ANN)).apply()
    assert tableau(room) == sorted(ELEVEN)
    room.undo()
    assert tableau(room) == ["alpha-centauri"]


def test_the_cards_of_a_round_are_paid_for_in_their_phases(room):
    start(room, "full")
    room.answer("action", "develop", "settle")
    photograph(room, ANN, "alpha-centauri*", "public-works", "gem-world")
    check = Check(room)
    assert "Placed in Develop of round 1" in check.html
    assert "It arrives with Settle" in check.html
    check.apply()
    assert (room.seat(ANN)["hand"], Check(room).rows) == (3, {})
    room.next()
    assert (tableau(room), room.seat(ANN)["hand"]) == (["alpha-centauri", "gem-world", "public-works"], 0)


@depths
def test_a_close_up_of_one_new_card_removes_nothing(room, depth):
    start(room, depth, ELEVEN[:-1])
    photograph(room, ANN, ELEVEN[-1])
    check = Check(room, "/race/catch-up" if depth == "full" else "/race/seats/0/check")
    assert next(iter(check.rows.items())) == (ELEVEN[-1], "new")
    check.apply()
    assert tableau(room) == sorted(ELEVEN)


@pytest.mark.parametrize("live", [False, True])
def test_a_good_is_settled_apart_from_its_card(room, live):
    start(room, "full", ["alpha-centauri", "gem-world"])
    photograph(room, ANN, "alpha-centauri", "gem-world*", live=live)
    assert Check(room).rows == {"alpha-centauri": "good-off", "gem-world": "good-on"}
    Check(room).apply()
    assert goods(room) == ["alpha-centauri"]
    room.request("/seats/0/dismiss", {"cards": ["alpha-centauri"]})
    check = Check(room, "/race/catch-up")
    assert (check.of_kind("missing"), check.attribute("leave-alpha-centauri", "aria-pressed")) == ([], "true")
    check.tap("take-gem-world").apply()
    assert tableau(room) == goods(room) == ["alpha-centauri", "gem-world"]
    Check(room).tap("take-alpha-centauri").apply()
    assert goods(room) == ["gem-world"]


@pytest.mark.parametrize("way", ["leave", "dismiss", "face down"])
def test_one_unnamed_card_goes_and_the_others_stay(room, way):
    start(room, "score")
    photograph(room, ANN, "alpha-centauri", "?", "?", "?", "?")
    first, *others = Check(room).of_kind("unnamed")
    if way == "leave":
        Check(room).tap(f"leave-{first}").apply()
    elif way == "dismiss":
        room.request("/seats/0/dismiss", {"cards": [first]})
    else:
        room.request(f"/cutouts/{first}/name", {"card": "_back"})
    assert "Check 3 cards" in room.request("/").text
    for cutout, card in zip(others, ELEVEN[1:4], strict=True):
        room.request(f"/cutouts/{cutout}/name", {"card": card})
    Check(room).apply()
    assert tableau(room) == sorted(ELEVEN[:4])


def test_the_live_cameras_unnamed_cards_are_dismissed_one_by_one(room):
    room.new_game(("Ann", "Bo", "Cyril"), "cosmic")
    photograph(room, ANN, "?", "?", "?", live=True)
    body = re.search(r"""/seats/0/dismiss" data-body='(.*?)'""", room.request("/").text)[1]
    room.request("/seats/0/dismiss", json.loads(body))
    assert len(room.table.snapshot.running_game.sightings) == 2


@depths
def test_an_unsure_card_changes_nothing_until_it_is_confirmed(room, depth):
    start(room, depth, ["alpha-centauri", "gem-world"])
    photograph(room, ANN, "alpha-centauri*", "?gem-world", "?new-earth", "~")
    assert sorted(Check(room).rows.values()) == ["unexplained", "unsure", "unsure"]
    assert Check(room).html.count("<polygon") == 4
    Check(room).apply()
    assert tableau(room) == ["alpha-centauri", "gem-world"]
    check = Check(room)
    check.tap(*(f"take-{key}" for key in check.of_kind("unsure"))).apply()
    assert tableau(room) == ["alpha-centauri", "gem-world", "new-earth"]
    assert list(Check(room).rows.values()) == ["unexplained"]


@depths
def test_photos_add_up_and_a_wrong_one_can_be_dropped(room, depth):
    start(room, depth)
    photograph(room, ANN, *ELEVEN[:6], f"|{ELEVEN[6]}")
    wrong = photograph(room, ANN, "rebel-miners")
    photograph(room, ANN, f"|{ELEVEN[5]}", *ELEVEN[6:])
    assert Check(room).html.count('class="picture"') == 3
    room.request(f"{wrong}/drop", {})
    assert room.request(f"{wrong}.jpg").status_code == 404
    Check(room).apply()
    assert tableau(room) == sorted(ELEVEN)


def test_a_photo_gives_way_to_its_retake_and_to_one_of_a_later_round(room):
    start(room, "full", ["old-earth", "colony-ship"])
    blurred = photograph(room, ANN, "old-earth", "?")
    sharp = photograph(room, ANN, "old-earth", "colony-ship")
    assert (Check(room).rows, room.request(f"{blurred}.jpg").status_code) == ({}, 404)
    room.answer("action", "explore-5", "explore-5")
    photograph(room, ANN, "old-earth")
    assert (Check(room).rows, room.request(f"{sharp}.jpg").status_code) == ({"colony-ship": "missing"}, 404)


def test_a_photo_and_its_check_are_only_for_their_own_seat(room):
    start(room, "score")
    photo, bo = photograph(room, ANN, "gem-world"), room.claim(BO)
    assert [room.request(f"{photo}.jpg", key=key).status_code for key in (bo, room.claim(ANN))] == [403, 200]
    assert room.request(f"{photo.replace('/0/', '/1/')}.jpg", key=bo).status_code == 404
    both = {"kind": "catch-up", "seat": BO, "corrections": [{"kind": "chips", "seat": ANN, "value": 9}]}
    assert "only its own" in room.request("/checks", fresh(correction=both, seats=[]), bo).json["error"]


def test_a_tableau_is_put_right_by_hand_with_no_photo(room):
    start(room, "full", ["alpha-centauri", "gem-world", "public-works"])
    check = Check(room).tap("out-public-works", "held-good-gem-world", "more-chips.0", "more-chips.0", "add-by-hand")
    check.tap("option-spice-world").apply()
    assert (tableau(room), room.seat(ANN)["chips"]) == (["alpha-centauri", "gem-world", "spice-world"], 2)
    assert goods(room) == ["alpha-centauri", "gem-world"]


def test_a_title_is_the_card_of_the_sets_in_play(room):
    start(room, "full", sets=["rebel_vs_imperium"], expansions=True)
    photograph(room, ANN, "alpha-centauri*", "gambling-world")
    Check(room).apply()
    assert tableau(room) == ["alpha-centauri", "gambling-world-rvi"]
    running = room.table.snapshot.running_game
    assert running.rules.faces.in_play(running.state) & {"gambling-world", "hive-world"} == {"hive-world"}
