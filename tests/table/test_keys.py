import pytest

from companion.play.refusals import Outdated
from tests.verbs import fresh


def test_a_seat_key_reads_and_answers_only_its_own_prompts(room):
    room.new_game()
    ann = room.claim(0)
    assert {prompt["seat"] for prompt in room.state(ann)["prompts"]} == {0}
    bos = room.prompt("start-world", 1)["id"]
    assert room.request("/api/answers", fresh(prompt=bos, choice="old-earth"), ann).status_code == 403
    assert room.request("/api/next", fresh(answers={bos: "old-earth"}), ann).status_code == 403
    assert room.request("/api/corrections", fresh(kind="chips", seat=1, value=9), ann).status_code == 403
    assert room.request("/api/seats/1/claim", {}, ann).status_code == 403
    assert room.state()["revision"] == 0


def test_a_seat_undoes_only_its_own_steps(room):
    room.race()
    assert room.request("/api/undo", fresh(revision=2), room.claim(0)).status_code == 403
    assert room.request("/api/undo", fresh(revision=2), room.claim(1)).status_code == 200


def test_a_pick_given_with_the_table_key_is_marked(room):
    room.race()
    room.answer("action", "develop")
    room.answer("action", None, "settle", key=room.claim(1))
    assert [room.seat(seat)["actions_by_table"] for seat in (0, 1)] == [True, False]
    # At a table without phones every pick is, and the mark would say nothing.
    assert "tapped in" not in room.request("/").text.partition("<footer")[0]
    room.claim(0)
    assert room.request("/").text.partition("<footer")[0].count("tapped in") == 1


def test_claiming_a_seat_revokes_its_key_and_withdraws_its_pick_beyond_undo_and_redo(room):
    room.race()
    old = room.claim(0)
    room.answer("action", "develop", key=old)
    room.correct(kind="chips", seat=1, value=1)
    room.answer("action", "produce", key=old)
    room.undo()
    new = room.claim(0)
    assert room.request("/api/state", key=old).status_code == 401
    assert "Ann must choose again" in room.request("/").text
    for move in (room.undo, room.undo, room.redo, room.redo):
        assert room.state(new)["view"]["seats"][0]["own_pick"] is None
        move()
    assert (room.seat(0)["picked"], room.seat(1)["chips"], room.state()["redo"]) == (False, 1, None)


def test_a_key_follows_its_player_into_the_next_game(room):
    room.race()
    ann, bo = room.claim(0), room.claim(1)
    room.new_game(["Cyril", "Daiki", "ANN"])
    assert {prompt["seat"] for prompt in room.state(ann)["prompts"]} == {2}
    assert room.request("/api/state", key=bo).status_code == 403
    assert "You are sitting out" in room.request("/", key=bo).text


@pytest.mark.parametrize("typed", ["{}", " {} ", "{:.3}-{rest}", "{:.3} {rest}"])
def test_the_short_code_opens_the_table_as_people_type_it(room, typed):
    code = room.table.snapshot.keyring.code.lower()
    browser = room.app.test_client()
    assert "Type this table’s code" in browser.get("/").text
    browser.post("/code", data={"code": typed.format(code, rest=code[3:])})
    assert browser.get("/api/state").status_code == 200


def test_the_short_code_cannot_be_found_by_trying_and_is_no_key(room):
    browser, code = room.app.test_client(), room.table.snapshot.keyring.code
    assert [browser.post("/code", data={"code": "0"}).status_code for _ in range(11)] == [401] * 10 + [429]
    assert browser.post("/code", data={"code": code}).status_code == 429
    assert room.request("/api/state", key=code).status_code == 401
    room.wait(61)
    assert browser.post("/code", data={"code": code}).status_code == 303


def test_a_command_does_not_outlive_its_key_in_the_queue(room):
    room.race()
    key = room.claim(0)
    ann = room.table.snapshot.keyring.viewer(key, ["Ann", "Bo"])
    room.new_game(["Bo", "Ann"])
    with pytest.raises(Outdated):
        room.table.correct(ann, None, {"kind": "chips", "seat": 0, "value": 9}).result()


@pytest.mark.parametrize("second_pick", ["develop", "settle"])
def test_a_claim_does_not_betray_whether_another_seat_changed_its_pick(room, second_pick):
    room.new_game(["Ann", "Bo", "Cyril"])
    room.answer("action", "develop", "develop")
    room.correct(kind="chips", seat=2, value=1)
    room.answer("action", second_pick)
    room.claim(1)
    assert room.state()["undo"] == "Ann’s pick was tapped in at the table"


def test_renewing_revokes_every_key_and_the_code(room):
    room.race()
    seat, old = room.claim(0), room.table.snapshot.keyring
    room.key = room.call("/keys/renew", {})["key"]
    room.restart()
    assert [room.request("/ping", key=key).status_code for key in (old.table, old.guest, seat)] == [401] * 3
    assert not room.table.snapshot.keyring.opens(old.code)
    assert room.state()["revision"] == 2
