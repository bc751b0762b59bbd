"""A disk or a file that fails: a clear message, nothing lost, and play goes on once the cause is gone."""

import os
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.table.database import UnusableFolder, exclusive
from tests.history.evenings import race_to
from tests.room import Room
from tests.server import ROOT
from tests.table.test_timers import HAGGLE_PAGES
from tests.verbs import fresh


@contextmanager
def unwritable(room):
    room.table.caught_up().result()
    room.connection.execute("PRAGMA query_only = ON")
    yield
    room.connection.execute("PRAGMA query_only = OFF")


def test_a_disk_that_takes_no_more(serve):
    server = serve()
    server.race()
    before, command = server.state(), fresh(kind="chips", seat=0, value=5)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    with server.open("/api/corrections", command) as refusal:
        assert (refusal.status, b"could not be saved" in refusal.read()) == (503, True)
    assert server.state() == before
    for page in ("/", "/games", "/history", "/backup"):
        with server.open(page) as response:
            assert response.status == 200
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert server.call("/api/corrections", command)["view"]["seats"][0]["chips"] == 5


def test_a_deadline_that_cannot_be_saved_still_refuses_a_late_answer(tmp_path, clock):
    with closing(Room(tmp_path, clock, [HAGGLE_PAGES])) as room:
        room.new_game(game="haggle")
        room.answer("move", "talk")
        agreement = fresh(prompt=room.prompt("move", 0)["id"], choice="agree")
        with unwritable(room):
            room.wait(30)
            assert room.prompt("move", 0)["remaining_ms"] == 30_000
            room.wait(31)
            assert [notice.key for notice in room.table.snapshot.notices] == ["not-saved"]
        assert room.request("/api/answers", agreement).status_code == 409
        assert room.state()["view"] == "late"


@pytest.mark.slow
def test_a_read_only_folder_is_refused_and_can_be_backed_up(room, tmp_path):
    room.race()
    room.close()
    before = room.folder.database.read_bytes()
    # Root may write anywhere until it gives that up.
    as_anyone = ["setpriv", "--bounding-set", "-dac_override", "--inh-caps", "-dac_override"] * (os.geteuid() == 0)

    def run(*arguments):
        command = [*as_anyone, sys.executable, "-m", "companion.cli", *arguments, "--data", room.folder.path]
        return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, timeout=60)

    for path in (room.folder.database, room.folder.path):
        path.chmod(0o500)
    refusal, saved = run("--host", "127.0.0.1", "--port", "0"), run("backup", tmp_path)
    for path in (room.folder.database, room.folder.path):
        path.chmod(0o700)
    assert f"{room.folder.path} cannot be written" in refusal.stderr
    assert "Games: 1." in saved.stdout
    assert room.folder.database.read_bytes() == before
    room.restart()
    assert room.correct(kind="chips", seat=0, value=1)["revision"] == 3


def test_a_damaged_page_is_found_at_the_start_and_the_other_games_can_be_saved(room, tmp_path):
    race_to(room, {"Ann": 7, "Bo": 3})
    room.race()
    query = "SELECT rootpage, (SELECT * FROM pragma_page_size) FROM sqlite_schema WHERE name = 'states'"
    page, size = room.connection.execute(query).fetchone()
    room.close()
    with room.folder.database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    before = room.folder.database.read_bytes()
    with pytest.raises(UnusableFolder, match="is damaged"), exclusive(room.folder):
        pass
    saved = CliRunner().invoke(main, ["backup", str(tmp_path), "--data", str(room.folder.path)])
    assert "Games: 1." in saved.output
    assert "cannot be read: 1." in saved.output
    assert room.folder.database.read_bytes() == before


def test_a_newer_releases_file_is_not_touched(room):
    room.close()
    with closing(sqlite3.connect(room.folder.database)) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = room.folder.database.read_bytes()
    with pytest.raises(UnusableFolder, match="newer release"), exclusive(room.folder):
        pass
    assert room.folder.database.read_bytes() == before


def test_a_damaged_earlier_state_stops_only_the_undo(room):
    room.race()
    room.connection.execute("UPDATE states SET state = '{' WHERE position = 1")
    assert "damaged" in room.request("/api/undo", fresh(revision=2)).json["error"]
    assert room.correct(kind="chips", seat=0, value=1)["revision"] == 3
    assert room.new_game()["revision"] == 0


def test_damaged_settings_do_not_stop_the_companion(room):
    room.table.prefer("muted", True).result()
    room.connection.execute("UPDATE settings SET value = '{'")
    room.restart()
    assert room.new_game()["game"] == "race"
