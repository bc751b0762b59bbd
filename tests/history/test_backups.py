import io
import json
import sys
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from companion.cli import main
from companion.table.storage import shelf
from tests.history.evenings import end, let_bots_play, race_to
from tests.room import FakeClock, Room
from vision.gallery import Gallery


def teach(room, card, colour):
    picture = io.BytesIO()
    Image.new("RGB", (63, 88), colour).save(picture, "PNG")
    Gallery(room.folder.gallery("race")).teach(card, picture.getvalue())


def cards(room):
    return {card: path.read_bytes() for card, path in Gallery(room.folder.gallery("race")).pictures().items()}


def fill(room):
    race_to(room, {"Ann": 7, "Bo": 3})
    room.new_game(["Ann", "Bo", "Cy"], game="cosmic")
    let_bots_play(room.table, seed=1, steps=6)
    room.race()
    room.answer("action", "explore-5", "produce")
    room.table.prefer("muted", True).result()
    teach(room, "old-earth", "red")


def parts(backup):
    with zipfile.ZipFile(io.BytesIO(backup)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(named):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in named.items():
            archive.writestr(name, data)
    return file.getvalue()


def restore(room, backup):
    return room.request("/restore", data=backup)


def games(room):
    return room.connection.execute("SELECT count(*) FROM games").fetchone()[0]


@pytest.fixture
def empty(tmp_path, clock):
    with closing(Room(tmp_path / "empty", clock)) as room:
        yield room


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    with closing(Room(tmp_path_factory.mktemp("source"), FakeClock())) as room:
        fill(room)
        return room.request("/backup").data


def test_an_empty_folder_gets_the_same_history_running_game_and_gallery(room, empty):
    fill(room)
    before = room.state()
    room.answer("action", "settle")
    assert restore(empty, room.request("/backup").data).status_code == 200
    for page in ("/export.json", "/history", "/history/1", "/history/1/log"):
        assert empty.request(page).text == room.request(page).text
    assert (empty.state()["view"], empty.state()["undo"]) == (before["view"], before["undo"])
    assert (cards(empty), empty.table.snapshot.preferences) == (cards(room), {"muted": True})
    assert empty.undo()["view"]["round"] == 0
    for either in (room, empty):
        either.call("/games/2/resume", {})
    assert empty.state()["view"] == room.state()["view"]


def test_the_page_and_the_command_make_the_same_backup(room, tmp_path):
    fill(room)
    assert CliRunner().invoke(main, ["backup", str(tmp_path / "b.zip"), "--data", str(room.folder.path)]).exit_code == 0
    assert room.request("/backup").data == (tmp_path / "b.zip").read_bytes()


def test_a_backup_holds_no_key_and_no_pick_that_was_never_revealed(room):
    room.race()
    ann = room.claim(0)
    room.answer("action", "consume-x2")
    room.answer("action", "explore-5", "explore-5")
    room.answer("action", "consume-trade")
    held = b"".join(parts(room.request("/backup").data).values()).decode()
    assert "explore-5" in held
    assert [secret for secret in ("consume-x2", "consume-trade", ann, room.key) if secret in held] == []


def test_a_restore_replaces_nothing_and_a_second_one_adds_nothing(room, backup):
    race_to(room, {"Cyril": 7, "Daiki": 3})
    room.race()
    room.table.prefer("muted", False).result()
    teach(room, "old-earth", "blue")
    before = room.state(), cards(room)
    assert restore(room, backup).json["message"] == "3 games restored · 0 card pictures restored"
    assert "3 games were here already" in restore(room, backup).json["message"]
    assert (room.state(), cards(room)) == before
    assert (games(room), room.table.snapshot.preferences) == (5, {"muted": False})


def test_a_game_that_went_further_elsewhere_comes_back_beside_the_one_here(room, empty, backup):
    restore(room, backup)
    restore(empty, backup)
    end(empty)
    later, before = empty.request("/backup").data, room.state()
    for _ in range(2):
        restore(room, later)
        assert (games(room), room.state()) == (4, before)


def test_a_game_that_took_another_course_here_is_kept_beside_the_backups(room, backup):
    restore(room, backup)
    for _ in range(3):
        room.undo()
        room.redo()
    room.undo()
    room.correct(kind="chips", seat=0, value=1)
    assert restore(room, backup).json["message"].startswith("1 game restored")


def test_a_damaged_log_is_mended_and_its_game_not_doubled(room, backup):
    restore(room, backup)
    log = room.request("/history/1/log").text
    room.connection.execute("UPDATE logs SET steps = x'00'")
    restore(room, backup)
    assert (games(room), room.request("/history/1/log").text) == (3, log)


def test_a_backup_keeps_what_it_can_of_damaged_games_and_its_name_tells_of_the_rest(room, empty, backup):
    restore(room, backup)
    room.connection.execute("UPDATE logs SET steps = x'00'")
    room.connection.execute("UPDATE states SET state = '{' WHERE game = 2 OR position = 0")
    saved = room.request("/backup")
    assert "without-1-damaged.zip" in saved.headers["Content-Disposition"]
    restore(empty, saved.data)
    assert (empty.call("/export.json"), empty.state()["view"]) == (room.call("/export.json"), room.state()["view"])


def test_restoring_old_games_leaves_the_start_page_with_the_latest_players(room, backup):
    race_to(room, {"Cyril": 7, "Daiki": 3}, date="2999-01-01")
    restore(room, backup)
    assert shelf.read(room.connection, ["race"]).latest["race"].players == ("Cyril", "Daiki")


def test_a_running_game_with_a_step_that_cannot_be_worded_is_refused(empty, backup):
    named = parts(backup)
    named["games/000003.json"] = named["games/000003.json"].replace(b'"key":"race.', b'"key":"unknown.')
    assert "damaged" in restore(empty, zipped(named)).json["error"]


def test_a_backup_that_a_mac_has_packed_again(empty, backup):
    inside = {f"table-companion/{name}": data for name, data in parts(backup).items()}
    restore(empty, zipped({"__MACOSX/table-companion/._backup.json": b"\0", **inside}))
    assert (games(empty), list(cards(empty))) == (3, ["old-earth"])


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        ({"backup.json": '{"format": 99}'}, "newer release"),
        ({"backup.json": '{"format": 1, "preferences": {"pods": 3}, "on_the_table": null}'}, "damaged in backup.json"),
        ({"games/000003.json": "{"}, "damaged in games/000003.json"),
        ({"games/000004.json": " " * 9_000_000}, "games/000004.json is too large"),
    ],
)
def test_a_bad_backup_changes_nothing(empty, backup, changed, cause):
    assert cause in restore(empty, zipped(parts(backup) | changed)).json["error"]
    assert (games(empty), cards(empty)) == (0, {})


@pytest.mark.parametrize("file", [b"", b"shopping list", zipped({"notes.txt": "hello"})])
def test_a_file_that_is_no_backup(empty, file):
    assert "not a backup" in restore(empty, file).json["error"]


def test_the_commands_back_up_a_running_companion_and_restore_a_stopped_one(room, tmp_path):
    def run(*arguments, data=tmp_path / "new"):
        return CliRunner().invoke(main, [*map(str, arguments), "--data", str(data)])

    fill(room)
    file = tmp_path / "saved.zip"
    assert "Name its folder with --data" in run("backup", file).output
    assert "Games: 3. Card pictures: 1." in run("backup", file, data=room.folder.path).output
    assert "exists already" in run("backup", file, data=room.folder.path).output
    assert "Games restored: 3" in run("restore", file).output
    assert run("export").stdout_bytes == room.request("/export.csv").data
    run("export", tmp_path / "games.JSON")
    assert json.loads((tmp_path / "games.JSON").read_text()) == room.call("/export.json")


def test_a_backup_is_restored_from_a_pipe(backup, tmp_path):
    class Pipe(io.RawIOBase):
        readinto = io.BytesIO(backup).readinto

        def readable(self):
            return True

    result = CliRunner().invoke(main, ["restore", "-", "--data", str(tmp_path)], input=io.BufferedReader(Pipe()))
    assert "Games restored: 3" in result.output


def test_a_failure_names_the_file_that_is_at_fault(room, tmp_path, monkeypatch):
    def complaint(command, file):
        with pytest.raises(click.ClickException) as failure:
            main([command, str(file), "--data", str(room.folder.path)], standalone_mode=False)
        return failure.value.message

    with Path("/dev/full").open("wb", buffering=0) as full:
        monkeypatch.setattr(sys, "stdout", SimpleNamespace(buffer=full))
        for command in ("export", "backup"):
            assert complaint(command, "-") == "Standard output cannot be written: No space left on device."
    (room.folder.gallery("race") / "old-earth.jpg").mkdir(parents=True)
    assert "old-earth.jpg cannot be read" in complaint("backup", tmp_path / "saved.zip")
    assert not (tmp_path / "saved.zip").exists()


def leaves(tree, path=()):
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(min(3, len(tree))):
            yield (*path, key)
            yield from leaves(tree[key], (*path, key))


ODD_VALUES = st.sampled_from([None, True, -1, 3, 2**70, 1e308, "", "race", "\ud800", [], {}, [[]], ["x"], {"0": 0}])
ODD_NAMES = st.lists(st.sampled_from(["gallery/", "race/", "../", "/", "..\\", "x", ".jpg", ".", "é" * 200])).map(
    "".join
)


@st.composite
def spoilt(draw, backup):
    named = parts(backup)
    how = draw(st.sampled_from(["bytes", "value", "name"]))
    if how == "bytes":
        at = draw(st.integers(0, len(backup) - 1))
        return backup[:at] + draw(st.binary(max_size=4)) + backup[at + draw(st.sampled_from([1, 4, len(backup)])) :]
    if how == "name":
        return zipped(named | {f"gallery/race/{draw(ODD_NAMES)}": b"picture", draw(ODD_NAMES) or "x": b"picture"})
    name = draw(st.sampled_from([name for name in named if name.endswith(".json")]))
    tree = branch = json.loads(named[name])
    *path, last = draw(st.sampled_from(list(leaves(tree))))
    for key in path:
        branch = branch[key]
    branch[last] = draw(ODD_VALUES)
    return zipped(named | {name: json.dumps(tree)})


@pytest.mark.slow
def test_fuzz_a_spoilt_backup_is_refused_or_restored_and_writes_only_in_the_gallery(room, backup, tmp_path):
    @given(spoilt(backup))
    def restoring(file):
        room.connection.execute("DELETE FROM games")
        room.table.snapshot = replace(room.table.snapshot, running_game=None, preferences={})
        status = restore(room, file).status_code
        assert status in (200, 400, 409)
        assert status == 200 or games(room) == 0
        for page in ("/", "/history", "/history/statistics?game=race", "/games", "/export.json") * (status == 200):
            assert room.request(page).status_code == 200

    restoring()
    written = {path.parent for path in tmp_path.rglob("*") if path.is_file() and room.folder.cache not in path.parents}
    assert written == {room.folder.path, room.folder.gallery("race")}
