"""Any other game: the score pad, and picks from phones and keys."""

from contextlib import closing

import pytest

from tests.devices.bench import Bench
from tests.server import ROOT
from tests.verbs import fresh

THREE = ("Ann", "Bo", "Cy")


def choose(room, choice):
    return room.call("/api/answers", fresh(prompt=room.prompt("round", None)["id"], choice=choice))


def test_points_add_up_over_rounds_and_the_result_joins_the_history(room):
    room.new_game(THREE, "pad", title=" Skull & <Roses> ")
    room.correct(kind="points", seat=0, value=12)
    for _ in range(3):
        room.correct(kind="add", seat=1, value=-1)
    room.next()
    room.correct(kind="points", seat=1, value=20)
    room.correct(kind="points", seat=0, round=1, value=13)
    room.next()
    assert choose(room, "finish")["finished"]
    result = room.table.snapshot.running_game.result
    assert (result.winners, result.rounds) == ((1,), ((0, 0, 0), (13, -3, 0), (13, 17, 0)))
    room.race()
    for path in ("/history", "/history/1"):
        assert "Skull &amp; &lt;Roses&gt;" in room.request(path).text
    for path in ("/history/statistics?game=pad", "/history/1/log", "/history/1/bgstats", "/export.csv"):
        assert room.request(path).status_code == 200, path


def test_picks_can_be_changed_until_the_last_reveals_them_and_undo_clears_them_all(room):
    room.new_game(THREE, "pad")
    assert room.table.snapshot.running_game.awaited == ()
    room.answer("pick", "7", "2")
    room.answer("pick", "5")
    assert room.table.snapshot.running_game.awaited == (2,)
    assert room.state()["view"]["revealed"] == [None] * 3
    room.answer("pick", None, None, "5")
    room.restart()
    assert room.state()["view"]["revealed"] == [5, 2, 5]
    assert room.undo()["view"]["picked"] == [False] * 3


def test_the_table_can_reveal_without_those_who_do_not_pick(room):
    room.new_game(THREE, "pad")
    room.answer("pick", None, "4")
    assert choose(room, "reveal")["view"]["revealed"] == [None, 4, None]


def test_a_seats_keys_pick(tmp_path, clock):
    with closing(Bench(tmp_path, clock)) as room:
        room.new_game(game="pad")
        room.run(1)
        room.press((0, 6))
        room.press((1, 0))
        assert room.state()["view"]["revealed"] == [7, 1]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"seat": 2, "value": 1}, "no such round or player"),
        ({"seat": 0, "value": 1, "round": 2}, "no such round or player"),
        ({"seat": 0, "value": 10**30}, "between −9999 and 9999"),
        ({"seat": 0, "value": 2.5}, ""),
    ],
)
def test_bad_points_are_refused(room, fields, cause):
    room.new_game(game="pad")
    reply = room.request("/api/corrections", fresh(kind="points", **fields))
    assert (reply.status_code, room.state()["revision"]) == (400, 0)
    assert cause in reply.json["error"]


def test_a_game_fits_in_one_folder_of_400_lines():
    files = [path for path in (ROOT / "companion/games/pad").rglob("*.*") if path.suffix != ".pyc"]
    assert sum(len(path.read_text().splitlines()) for path in files) <= 400
