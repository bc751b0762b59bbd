import threading

import pytest

from companion.cli.games import GAMES
from companion.devices import demo
from tests.server import until

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", [game.rules.name for game in GAMES])
def test_the_demo_plays_a_game_to_its_end_and_leaves_when_people_start_theirs(room, game):
    bots = threading.Thread(target=demo.play, args=(room.table, game, threading.Event()), kwargs={"pace": 0, "seed": 1})
    bots.start()
    until(lambda: room.table.snapshot.running_game and room.table.snapshot.running_game.record.id > 1, seconds=120)
    room.new_game()
    bots.join(20)
    assert not bots.is_alive()
    assert (room.state()["players"], room.state()["revision"]) == (["Ann", "Bo"], 0)
    assert room.connection.execute("SELECT result FROM games WHERE id = 1").fetchone()[0]
