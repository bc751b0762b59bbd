import json
from contextlib import closing
from dataclasses import replace

from companion.games.race import game as race
from companion.table.storage.journal import Journal
from tests.room import Room
from tests.verbs import fresh


def test_a_new_game_shelves_the_running_one(room):
    room.race()
    before, old_prompt = room.state(), room.prompt("action", 1)["id"]
    room.new_game(["Cyril", "Daiki"])
    assert "/games/1/resume" in room.request("/home/shelf").text
    room.call("/games/1/resume", {})
    assert (room.state()["view"], room.state()["undo"]) == (before["view"], before["undo"])
    assert room.request("/api/answers", fresh(prompt=old_prompt, choice="settle")).status_code == 409


def test_shelving_withdraws_unrevealed_picks(room):
    room.race()
    room.answer("action", "develop", key=room.claim(0))
    room.new_game()
    stranger = room.claim(0)
    room.call("/games/1/resume", {})
    assert room.state(stranger)["view"]["seats"][0]["own_pick"] is None


def test_only_a_game_on_the_shelf_can_be_deleted(room):
    room.race()
    assert room.request("/games/1/delete", {}).status_code == 409
    room.new_game()
    room.call("/games/1/delete", {})
    assert room.request("/games/1/resume", {}).status_code == 404


def test_a_finished_game_keeps_only_its_result_and_log_once_another_starts(room):
    room.race()
    room.correct(kind="chips", seat=0, value=24)
    assert room.next()["finished"]
    room.new_game()

    def stored(query):
        return room.connection.execute(query).fetchone()[0]

    assert json.loads(stored("SELECT result FROM games WHERE id = 1"))["scores"] == [26, 1]
    assert len(Journal(room.connection).log(1)) == 5
    assert stored("SELECT count(*) FROM states WHERE game = 1") == 0
    assert room.request("/games/1/resume", {}).status_code == 409


def test_an_older_state_is_migrated_and_a_newer_one_is_left_alone(room, clock):
    room.race()
    room.close()
    migrations = (*race.PAGES.rules.migrations, lambda state: {**state, "scores_hidden": True})
    later = replace(race.PAGES.rules, migrations=migrations)
    with closing(Room(room.folder.path, clock, [replace(race.PAGES, rules=later)])) as updated:
        assert updated.state()["view"]["scores_hidden"]
        updated.correct(kind="chips", seat=0, value=1)
    room.restart()
    assert "saved by a newer release" in room.request("/").text


def test_a_damaged_game_does_not_stop_the_companion(room):
    room.race()
    room.connection.execute("UPDATE states SET state = '{'")
    room.restart()
    assert "That saved game is damaged" in room.request("/").text
    assert room.new_game()["game"] == "race"
