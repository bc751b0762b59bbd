import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.table.storage.journal import Journal
from tests.history.evenings import let_bots_play
from tests.releases import contents, versions
from tests.room import Room
from vision.gallery import Gallery

pytestmark = pytest.mark.slow

KEPT = sorted(path.parent for path in Path(__file__).parent.glob("*/contents.json"))


def check_all_is_there(room, kept):
    expected = json.loads((kept / "contents.json").read_text())
    assert {part: found for part, found in contents(room).items() if part in expected} == expected
    (taught,) = Gallery(room.folder.gallery("race")).pictures().items()
    assert taught[1].read_bytes() == (kept / "data/gallery/race/old-earth.jpg").read_bytes()
    for game_id in range(1, len(expected["ended"]) + 1):
        log = room.request(f"/history/{game_id}/log").text
        assert log.count("<li") == len(Journal(room.connection).log(game_id)) > 2
        assert "cannot be read" not in log + room.request(f"/history/{game_id}").text


def test_todays_format_has_been_kept():
    assert json.loads((KEPT[-1] / "versions.json").read_text()) == versions()


@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: kept.name)
def test_a_released_data_folder_opens_whole_and_its_games_go_on(kept, tmp_path, clock):
    with closing(Room(shutil.copytree(kept / "data", tmp_path / "data"), clock)) as room:
        assert room.key == "kept-table"
        assert room.state("kept-player:ann")["view"]["seats"][0]["own_pick"]
        check_all_is_there(room, kept)
        for (game_id,) in room.connection.execute("SELECT id FROM games WHERE result IS NULL").fetchall():
            room.call(f"/games/{game_id}/resume", {})
            revision = room.undo()["revision"]
            let_bots_play(room.table, seed=game_id, steps=3)
            assert room.state()["revision"] > revision
            assert room.request("/").status_code == 200


@pytest.mark.parametrize("kept", KEPT, ids=lambda kept: kept.name)
def test_a_released_backup_is_restored_whole(kept, room):
    assert room.request("/restore", data=(kept / "backup.zip").read_bytes()).status_code == 200
    check_all_is_there(room, kept)
