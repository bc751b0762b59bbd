import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.play.protocol import Sighting
from companion.table.storage.journal import UNDO_DEPTH
from tests.verbs import fresh


def test_a_repeated_command_is_applied_once_even_across_a_restart(room):
    room.race()
    command = fresh(kind="add-card", seat=0, card="public-works")
    first = room.call("/api/corrections", command)
    room.restart()
    assert room.call("/api/corrections", command) == first


def test_a_refused_command_can_be_sent_again(room):
    room.race()
    assert room.request("/api/corrections", {"id": "x", "kind": "chips", "seat": 0}).status_code == 400
    room.call("/api/corrections", {"id": "x", "kind": "chips", "seat": 0, "value": 3})
    assert room.seat(0)["chips"] == 3


def test_a_prompt_keeps_its_id_while_others_answer_and_never_gets_it_back(room):
    room.new_game()
    anns, bos = room.prompt("start-world", 0)["id"], room.prompt("start-world", 1)["id"]
    room.answer("start-world", "old-earth")
    room.undo()
    assert room.prompt("start-world", 1)["id"] == bos
    assert room.request("/api/answers", fresh(prompt=anns, choice="old-earth")).status_code == 409


def test_of_answers_that_race_for_one_prompt_exactly_one_wins(room):
    room.new_game()
    prompt = room.prompt("start-world", 0)
    answers = [fresh(prompt=prompt["id"], choice=option["id"]) for option in prompt["options"]]
    with ThreadPoolExecutor(5) as pool:
        statuses = sorted(pool.map(lambda answer: room.request("/api/answers", answer).status_code, answers))
    assert (statuses, room.state()["revision"]) == ([200, 409, 409, 409, 409], 1)


def test_next_is_one_step_and_skips_what_has_closed(room):
    room.race()
    room.answer("action", "develop", "settle")
    on_screen = room.suggestions()
    room.answer("develop", "public-works")
    before = room.state()["revision"]
    assert room.call("/api/next", fresh(answers=on_screen))["revision"] == before + 1
    assert room.seat(0)["tableau"][-1]["id"] == "public-works"
    assert room.request("/api/next", fresh(answers=on_screen)).status_code == 409
    assert room.next()["undo"] == "Next (Ann: No world · Bo: No world)"


def test_next_with_an_unknown_option_applies_none_of_its_answers(room):
    room.race()
    room.answer("action", "develop", "develop")
    answers = room.suggestions() | {room.prompt("develop", 1)["id"]: "no-such"}
    assert room.request("/api/next", fresh(answers=answers)).status_code == 400
    assert room.prompt("develop", 0)


def test_next_never_makes_a_pick(room):
    room.race()
    assert room.request("/api/next", fresh(answers={room.prompt("action", 0)["id"]: "develop"})).status_code == 400


def test_next_skips_a_seat_that_is_typing_until_its_page_falls_silent(room):
    room.race()
    room.answer("action", "develop", "develop")
    room.request("/entering", {"prompt": room.prompt("develop", 0)["id"], "active": True})
    room.next()
    assert room.prompt("develop", 0)
    assert not room.prompt("develop", 1)
    room.wait(9)
    room.next()
    assert not room.prompt("develop", 0)


def test_next_leaves_all_of_a_seat_alone_while_it_builds_a_plan(room):
    room.race()
    for card in ("gem-world", "comet-zone", "spice-world", "deficit-spending"):
        room.correct(kind="add-card", seat=0, card=card, good=card != "deficit-spending")
    room.answer("action", "consume-x2", "produce")
    room.answer("consume", "build")
    assert "middle of an entry" in room.request("/api/next", fresh(answers=room.suggestions())).json["error"]


def test_undo_brings_back_the_cameras_suggestion(room):
    room.race()
    room.answer("action", "settle", "settle")
    room.table.see(0, [Sighting(0, "gem-world")]).result()
    room.next()
    assert room.seat(0)["tableau"][-1]["id"] == "gem-world"
    room.undo()
    assert room.prompt("settle", 0)["suggested"] == "gem-world"


def test_a_doubled_press_of_next_is_ignored_for_a_moment(room):
    room.race()
    room.answer("action", "develop", "settle")

    def press(presser):
        return room.request("/api/next", fresh(answers=room.suggestions(), presser=presser)).status_code

    assert press("tablet") == 200
    room.wait(0.6)
    assert (press("tablet"), press("keys")) == (409, 409)
    room.wait(0.2)
    assert press("keys") == 200


def test_one_person_may_undo_quickly_but_two_do_not_undo_twice(room):
    room.race()

    def press(presser):
        return room.request("/api/undo", fresh(revision=room.state()["revision"], presser=presser)).status_code

    assert [press("tablet"), press("television"), press("tablet")] == [200, 409, 200]


def test_undo_names_its_step_and_counts_as_a_revision(room):
    room.race()
    assert room.state()["undo"] == "Bo: New Sparta"
    assert room.request("/api/undo", fresh(revision=1)).status_code == 409
    state = room.undo()
    assert (state["revision"], state["undo"], state["redo"]) == (3, "Ann: Old Earth", "Bo: New Sparta")
    room.answer("start-world", None, "alpha-centauri")
    assert room.state()["redo"] is None


def test_undoing_a_reveal_clears_its_picks_for_good_and_says_so(room):
    room.race()
    room.answer("action", "develop")
    room.correct(kind="chips", seat=0, value=1)
    room.answer("action", None, "settle")
    room.undo()
    assert "all its picks are cleared" in room.request("/").text
    assert "all its picks are cleared" in room.request("/", key=room.claim(1)).text
    for label in ("Ann’s chips were set to 1", "Bo: New Sparta"):
        assert room.state()["undo"] == label
        assert not room.seat(0)["picked"]
        room.undo()
    for _ in range(3):
        room.redo()
    assert room.seat(1)["actions"] == ["Settle"]


@pytest.mark.slow
def test_the_last_hundred_steps_can_be_undone(room):
    room.race()
    for chips in range(UNDO_DEPTH + 5):
        room.correct(kind="hand", seat=0, value=chips)
    for _ in range(UNDO_DEPTH):
        room.undo()
    assert (room.seat(0)["hand"], room.state()["undo"]) == (4, None)


def test_a_restart_changes_nothing(room):
    room.race()
    key = room.claim(0)
    room.answer("action", "develop", key=key)
    room.correct(kind="chips", seat=1, value=2)
    room.wait(6)
    room.undo()
    before = room.state(), room.state(key)
    room.restart()
    assert (room.state(), room.state(key)) == before


def test_a_step_that_cannot_be_saved_is_refused_and_can_be_tried_again(room):
    room.race()
    before, command = room.state(), fresh(kind="chips", seat=0, value=3)
    room.connection.set_authorizer(lambda _, table, *__: sqlite3.SQLITE_DENY * (table == "games"))
    assert "could not be saved" in room.request("/api/corrections", command).json["error"]
    assert room.state() == before
    room.connection.set_authorizer(None)
    assert room.call("/api/corrections", command)["revision"] == before["revision"] + 1


def test_a_phone_is_told_which_pick_stands_when_undo_or_redo_changes_it(room):
    room.race()
    ann, bo = room.claim(0), room.claim(1)

    def told(key):
        return [notice for notice in room.state(key)["notices"] if "your secret choice" in notice]

    room.answer("action", "develop", key=ann)
    room.answer("action", "produce", key=ann)
    assert told(ann) == []
    room.undo()
    assert told(ann) == ["After Undo or Redo, your secret choice is: Develop."]
    assert "your secret choice is: Develop." in room.request("/seat", key=ann).text
    assert told(bo) == told(room.key) == []
    room.redo()
    assert told(ann) == ["After Undo or Redo, your secret choice is: Produce."]
    room.undo()
    room.undo()
    assert told(ann) == ["Undo took your secret choice back. Choose again."]
    room.answer("action", "settle", key=ann)
    assert told(ann) == []
    room.undo()
    room.redo()
    assert told(room.claim(0)) == []
