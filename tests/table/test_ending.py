import pytest

from tests.history.evenings import end
from tests.verbs import fresh


@pytest.mark.parametrize(
    ("ending", "more", "winners"), [("scored", {}, (0,)), ("awarded", {"winners": [1]}, (1,)), ("abandoned", {}, ())]
)
def test_a_game_can_be_ended_now_and_that_can_be_undone(room, ending, more, winners):
    room.race()
    before = room.state()
    end(room, ending, **more)
    room.restart()
    assert (room.state()["finished"], room.state()["prompts"]) == (True, [])
    assert room.table.snapshot.running_game.result.winners == winners
    after = room.undo()
    assert (after["finished"], after["view"]) == (False, before["view"])
    assert len(after["prompts"]) == len(before["prompts"])
    assert room.request("/history/1").status_code == 409


def test_cosmic_as_it_lies_is_shared_by_those_with_the_most_colonies(room):
    room.new_game(["Ann", "Bo", "Cy"], game="cosmic")
    end(room)
    assert "Ann, Bo and Cy win together" in room.request("/").text


def test_an_ended_game_takes_no_correction_and_no_second_ending(room):
    room.race()
    end(room)
    assert room.request("/api/corrections", fresh(kind="chips", seat=0, value=9)).status_code == 409
    assert room.request("/games/1/end", fresh(ending="abandoned")).status_code == 409


@pytest.mark.parametrize(("winners", "cause"), [([], "Choose who has won"), ([2], "no seat 2")])
def test_a_game_is_given_only_to_someone_at_the_table(room, winners, cause):
    room.race()
    assert cause in room.request("/games/1/end", fresh(ending="awarded", winners=winners)).json["error"]


def test_a_late_tap_does_not_end_the_next_game(room):
    room.race()
    room.new_game()
    assert room.request("/games/1/end", fresh(ending="abandoned")).status_code == 409


def test_breaks_do_not_count_as_play(room):
    room.race()
    for wait in (90, 8 * 3600):
        room.wait(wait)
        room.correct(kind="chips", seat=0, value=wait % 7)
    end(room)
    assert room.call("/export.json")[0]["minutes"] == round((90 + 600) / 60)


@pytest.mark.parametrize("depth", ["reveal", "score"])
def test_chips_alone_are_no_score(room, depth):
    room.new_game(depth=depth)
    room.correct(kind="chips", seat=0, value=2)
    assert "cannot be scored" in room.request("/games/1/end", fresh(ending="scored")).json["error"]


def test_sets_that_were_corrected_are_remembered_and_scoring_is_no_playing_time(room):
    room.new_game(depth="score")
    room.correct(kind="sets", sets=["gathering_storm"], edition=2)
    end(room, "awarded", winners=[0])
    (game,) = room.call("/export.json")
    assert ("gathering_storm" in game["options"]["sets"], game["options"]["edition"]) == (True, 2)
    assert (game["minutes"], game["rounds"]) == (None, None)
    room.call("/games/1/rematch", fresh())
    assert room.state()["view"]["edition"] == 2
