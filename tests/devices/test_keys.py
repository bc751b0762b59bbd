import threading
from contextlib import closing

import pytest

from companion.devices.buttons.legend import legend
from hardware.keys import NEXT, OK, UNDO, Key
from hardware.wiring import STANDARD, Wiring
from tests.devices.bench import Bench, advance, revealed

EXPLORE, DEVELOP, SETTLE, PRODUCE = 0, 2, 3, 6
AGREE, WALK_AWAY = 0, 6


def meanings(bench):
    return {
        row.seats: [f"{bench.worded(m.cap)} {bench.worded(m.label)}{'!' * m.hold}" for m in row.meanings]
        for row in legend(bench.table.snapshot.running_game, bench.buttons.keys())
    }


def deal(bench):
    bench.new_game(("Ann", "Bo", "Cy"), game="cosmic")
    assert advance(bench, "deal") == [0, 1]


@pytest.fixture
def picking(bench):
    bench.race()
    bench.wait(1)
    return bench


def test_the_last_press_counts_and_everyone_may_press_at_once(picking):
    picking.press((0, EXPLORE))
    picking.press((0, PRODUCE))
    assert picking.picks() == ["produce", None]
    picking.press((0, SETTLE), (1, DEVELOP))
    assert revealed(picking) == ["settle", "develop"]


def test_the_last_two_presses_count_in_the_advanced_game(bench):
    bench.race(advanced=True)
    bench.wait(1)
    for key, pick in ((PRODUCE, None), (DEVELOP, "develop+produce"), (DEVELOP, "develop+develop")):
        bench.press((0, key))
        assert bench.picks()[0] == pick
    assert len(set(meanings(bench)[0, 1])) == 7
    assert meanings(bench)[0, 1][DEVELOP] == "3 Develop"


def test_a_pick_that_was_undone_lends_no_key_to_the_next(bench):
    bench.race(advanced=True)
    bench.wait(1)
    bench.press((0, EXPLORE))
    bench.press((0, PRODUCE))
    bench.undo()
    bench.press((0, SETTLE))
    assert bench.picks() == [None, None]
    bench.press((0, DEVELOP))
    assert bench.picks() == ["develop+settle", None]


def test_a_doubled_last_pick_and_a_held_key_do_not_pick_for_the_next_round(picking):
    picking.press((0, DEVELOP))
    picking.press((1, DEVELOP))
    picking.press((1, DEVELOP), seconds=1.5)
    assert picking.picks() == [None, None]
    picking.press((1, SETTLE))
    assert picking.picks() == [None, "settle"]


def test_keys_without_a_game_a_seat_or_a_question_do_nothing(bench):
    bench.press((0, 0), NEXT, UNDO)
    bench.new_game()
    bench.wait(1)
    bench.press((4, 0), (5, 7))
    assert (bench.state()["revision"], bench.notices()) == (0, "")


def test_next_is_guarded_and_undo_may_be_repeated(picking):
    picking.answer("action", "develop", "settle")
    before = picking.state()
    picking.press(NEXT)
    picking.press(NEXT)
    assert picking.state()["revision"] == before["revision"] + 1
    assert "second press was ignored" in picking.notices()
    picking.wait(1)
    picking.press(NEXT, seconds=1.5)
    picking.press(UNDO)
    picking.press(UNDO)
    assert picking.state()["revision"] == before["revision"] + 4
    assert picking.state()["view"] == before["view"]


def test_a_stuck_keys_seat_is_named_and_the_others_work(picking):
    picking.board.held = frozenset({Key(1, SETTLE)})
    picking.run(0.05)
    picking.wait(11)
    picking.run(0.05)
    assert "stuck down: one of seat 2’s." in picking.problem("keys")
    picking.press((1, SETTLE), (0, SETTLE))
    assert (revealed(picking), picking.picks()) == (["settle", "settle"], [None, None])
    picking.run(0.05)
    assert picking.problem("keys") is None


def test_walking_away_from_a_deal_takes_a_held_key(bench):
    deal(bench)
    assert meanings(bench) == {(0, 1): ["1 Agree", "7 No deal!"]}
    bench.press((0, WALK_AWAY))
    assert bench.prompt("deal", 0)
    assert "Ann: hold the key" in bench.notices()
    bench.press((0, WALK_AWAY), seconds=1.1)
    assert not bench.prompt("deal", 0)
    assert bench.table.snapshot.running_game.state.position.encounter.outcome == "failed_deal"


def test_a_move_with_a_warning_takes_a_held_key(bench):
    bench.new_game(("Ann", "Bo", "Cy"), game="cosmic")
    advance(bench, "ally")
    bench.answer("invite", "done")
    bench.press((2, 0))
    assert "Cy: hold the key to do it anyway" in bench.notices()
    assert bench.prompt("ally", 2)
    bench.press((2, 0), seconds=1.1)
    assert bench.table.snapshot.running_game.state.position.encounter.fleets[2].side == "offense"


def test_one_button_a_seat_accepts_that_seats_suggestion_and_agrees_but_never_picks(tmp_path, clock):
    wiring = Wiring(buttons={Key(seat, OK): 4 + seat for seat in range(3)})
    with closing(Bench(tmp_path / "data", clock, wiring)) as bench:
        bench.race()
        bench.wait(1)
        bench.press((0, OK))
        assert bench.picks() == [None, None]
        bench.answer("action", "develop", "settle")
        bench.wait(1)
        bench.press((0, OK))
        assert (bench.prompt("develop", 0), bool(bench.prompt("develop", 1))) == (None, True)
        bench.press((1, OK))
        bench.press((1, OK))
        assert bench.prompt("settle", 1)

        deal(bench)
        bench.wait(1)
        assert meanings(bench) == {(0, 1): ["OK Agree"]}
        bench.press((0, OK), (1, OK))
        assert bench.prompt("terms", 0)


def test_lights_follow_the_state_through_an_undo_and_a_restart(picking):
    assert picking.lights() == ["blinks", "blinks", *["off"] * 4]
    picking.press((0, SETTLE))
    picking.run(0.3)
    assert picking.lights()[:2] == ["on", "blinks"]
    picking.restart()
    assert picking.lights()[:2] == ["on", "blinks"]
    picking.undo()
    assert picking.lights()[:2] == ["blinks", "blinks"]


def test_every_action_key_gives_the_same_light_and_no_sound(picking):
    def film(key):
        # Each begins at the same point of the lights' rhythm.
        picking.wait(1.001 - picking.clock.now % 1)
        picking.board.held = frozenset({Key(0, key)})
        frames = tuple(picking.run(0.025) or (*picking.board.lit, picking.board.buzzing) for _ in range(20))
        picking.press()
        picking.undo()
        return frames

    films = {film(key) for key in range(7)}
    assert len(films) == 1
    assert {frame[0] for frame in films.pop()} == {True, False}


def test_the_buzzer_marks_a_reveal_once_and_not_a_return_to_it(picking):
    picking.answer("action", "develop", "settle")
    picking.next()
    assert picking.beeps() == ".."
    picking.undo()
    assert picking.beeps() == ""
    picking.restart()
    assert picking.beeps() == ""


def test_the_buzzer_marks_the_last_seconds_and_the_deadline_once_each(bench):
    deal(bench)
    for seconds, beeps in ((47, ""), (2, "..."), (3, ""), (5, "-"), (10, "")):
        bench.wait(seconds)
        assert bench.beeps() == beeps


def test_the_deadline_sounds_once_even_when_it_cannot_be_saved(bench):
    deal(bench)
    bench.wait(55)
    bench.beeps()
    for full, seconds, beeps in ((True, 7, "-"), (True, 5, ""), (False, 5, "")):
        bench.connection.execute(f"PRAGMA query_only = {full}")
        bench.wait(seconds)
        assert bench.beeps() == beeps
    assert bench.prompt("deal", 0) is None


def test_the_deadline_sounds_on_time_while_the_table_waits_for_the_disk(bench):
    deal(bench)
    bench.wait(55)
    bench.beeps()
    disk = threading.Event()
    bench.table.write(lambda _connection: disk.wait(20))
    bench.clock.now += 5
    assert bench.buttons.console.buzzer.sounding(bench.clock.now)
    disk.set()
    assert bench.beeps() == "-"


def test_a_deal_struck_in_time_has_no_deadline(bench):
    deal(bench)
    bench.press((0, AGREE), (1, AGREE))
    bench.wait(100)
    assert (bench.beeps(), bool(bench.prompt("terms", 0))) == ("", True)


def test_the_buzzer_marks_the_end_of_the_game(picking):
    picking.answer("action", "explore-5", "explore-5")
    picking.correct(kind="chips", seat=0, value=24)
    picking.beeps()
    while not picking.state()["finished"]:
        picking.next()
    assert picking.beeps() == "...-"


def test_a_sound_that_could_not_be_made_in_time_is_dropped(picking):
    picking.answer("action", "develop", "settle")
    picking.wait(60)
    assert picking.beeps() == ""


def test_muting_outlasts_a_restart(picking):
    picking.request("/devices/mute", {"muted": True})
    picking.restart()
    picking.answer("action", "develop", "settle")
    assert picking.beeps() == ""
    assert "Turn the buzzer on" in picking.request("/sheets/menu").text


@pytest.mark.parametrize(
    ("advanced", "holds", "keys", "pick"),
    [
        (False, 1, [SETTLE], "prestige-settle"),
        (False, 2, [], "search"),
        (False, 1, [SETTLE, DEVELOP], "develop"),
        (True, 1, [SETTLE, DEVELOP], "develop+prestige-settle"),
        (True, 2, [PRODUCE], "search+produce"),
        (True, 3, [SETTLE, SETTLE], "settle+prestige-settle"),
        (True, 4, [SETTLE, DEVELOP], "develop+settle"),
    ],
)
@pytest.mark.parametrize(("cap", "held"), [("OK", [OK]), ("Any two", [EXPLORE, PRODUCE])])
def test_holding_ok_or_two_keys_first_plays_the_prestige_card(tmp_path, clock, cap, held, advanced, holds, keys, pick):
    buttons = {Key(0, OK): STANDARD.lights[0]} if OK in held else {}
    wiring = Wiring(rows=STANDARD.rows[:1], columns=STANDARD.columns, buttons=buttons)
    with closing(Bench(tmp_path / "data", clock, wiring)) as bench:
        bench.new_game(depth="reveal", sets=["brink_of_war"], advanced=advanced)
        bench.wait(1)
        assert meanings(bench)[0,][SETTLE] == "4 Settle"
        assert meanings(bench)[0,][-1] == f"{cap} Once for prestige, twice for a search!"
        for _ in range(holds):
            bench.press(*((0, key) for key in held), seconds=1.1)
        for key in keys:
            bench.press((0, key))
        assert bench.table.snapshot.running_game.state.picks[0].id == pick


def test_the_last_player_can_begin_with_one_of_the_two_keys(bench):
    bench.new_game(depth="reveal", sets=["brink_of_war"])
    bench.wait(1)
    bench.press((1, DEVELOP))
    bench.board.held = frozenset({Key(0, EXPLORE)})
    bench.run(0.3)
    bench.press((0, EXPLORE), (0, PRODUCE), seconds=1.1)
    assert bench.picks() == [None, "develop"]
    bench.press((0, SETTLE))
    assert [pick.id for pick in bench.table.snapshot.running_game.state.round.picks] == ["prestige-settle", "develop"]


def test_two_keys_that_overlap_briefly_are_two_presses_and_one_held_key_still_overrules(bench):
    bench.race(expansions=True, sets=["brink_of_war"], advanced=True)
    bench.wait(1)
    bench.press((0, SETTLE), (0, PRODUCE), seconds=0.3)
    assert bench.picks() == ["settle+produce", None]
    bench.press((0, EXPLORE), (0, PRODUCE), seconds=1.1)
    bench.press((0, SETTLE))
    # She has no prestige.
    bench.press((0, DEVELOP), seconds=1.1)
    assert bench.table.snapshot.running_game.state.picks[0].id == "develop+prestige-settle"
