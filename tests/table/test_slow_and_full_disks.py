"""A disk that is slow, busy or full. The real SQLite meets a real file system."""

import os
import re
import shutil
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from io import BytesIO
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.table.storage import disk
from tests.conftest import unavailable
from tests.history.evenings import race_to
from tests.room import Room
from tests.server import Server, until
from tests.verbs import fresh
from tests.web.cosmic_verbs import Game


def fill(folder):
    with suppress(OSError), (folder / "filler").open("wb", buffering=0) as filler:
        while filler.write(bytes(4096)):
            pass


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    if os.geteuid() or subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]).returncode:
        unavailable("mounting a small disk needs root")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def games_in(backup):
    return len([name for name in ZipFile(BytesIO(backup)).namelist() if name.startswith("games/")])


def test_nothing_is_synced_while_the_deal_clock_runs_and_its_end_is_synced_after(serve, tmp_path):
    server, trace = serve(), tmp_path / "trace"
    game = Game(server, deal_seconds=2)
    game.launch()
    game.reveal("negotiate", "negotiate")
    calls = "trace=pwrite64,fsync,fdatasync"
    command = [shutil.which("strace") or unavailable("strace is not installed"), "-fy", "-e", calls, "-o", trace]
    with subprocess.Popen([*command, "-p", str(server.process.pid)], stderr=subprocess.PIPE, text=True) as strace:
        if "attached" not in (said := strace.stderr.readline()):
            unavailable(f"strace may not follow the server: {said}")
        game.tell("resolve", "resolve")
        until(lambda: len(re.findall(r"sync\(\d+<.*-wal>", trace.read_text())) == 2 and game.prompts("lose"))
        strace.terminate()
    order = "".join(call[0] for call in re.findall(r"(pwrite64|sync)\(\d+<.*-wal>", trace.read_text()))
    # The step that starts the clock is synced. Then come the time left and the deadline, and one sync for them all.
    assert re.fullmatch("p+sp+s", order)


def test_a_deadline_is_published_before_any_commit_that_waits_for_the_disk(room):
    Game(room).start_deal()
    room.wait(0)
    statements = []
    room.table.watch(lambda _before, _after: statements.append("published"))
    room.connection.set_trace_callback(statements.append)
    room.wait(30)
    room.wait(31)
    synchronous, commits = "2", []
    for statement in statements:
        if statement.startswith("PRAGMA synchronous = "):
            synchronous = statement.split()[-1]
        elif statement in ("COMMIT", "published"):
            commits.append(statement if statement == "published" else "synced" if synchronous == "2" else "written")
    assert commits == ["written", "written", "published", "synced"]


def test_a_restore_waits_for_a_busy_database(room, tmp_path, clock):
    with closing(Room(tmp_path / "elsewhere", clock)) as elsewhere:
        race_to(elsewhere, {"Ann": 7, "Bo": 3})
        elsewhere.race()
        backup = elsewhere.request("/backup").data
    tries = threading.Semaphore(0)
    room.connection.execute("PRAGMA busy_timeout = 20")
    room.connection.set_trace_callback(lambda statement: statement == "BEGIN IMMEDIATE" and tries.release())
    with closing(sqlite3.connect(room.folder.database, isolation_level=None)) as other, ThreadPoolExecutor() as pool:
        other.execute("BEGIN IMMEDIATE")
        restoring = pool.submit(room.request, "/restore", data=backup)
        assert tries.acquire(timeout=20)
        assert tries.acquire(timeout=20)
        room.connection.execute("PRAGMA busy_timeout = 20000")
        other.execute("COMMIT")
    assert restoring.result().status_code == 200
    assert room.state()["game"] == "race"


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_on_a_full_disk_it_starts_says_so_and_serves_pages_and_backups(small_disk, tmp_path, stop):
    data = small_disk / "data"
    server = Server(data)
    try:
        server.race()
        before = server.state()
        getattr(server.process, stop)()
        server.process.wait()
        server.kill()
        fill(small_disk)
        assert "Games: 1." in CliRunner().invoke(main, ["backup", str(tmp_path), "--data", str(data)]).output
        fill(small_disk)
        server.start()
        assert "The disk is full" in server.printed
        assert server.state() == before
        pages = {page: server.open(page).read() for page in ("/", "/games", "/history", "/backup")}
        assert b"The disk is full" in pages["/"]
        assert b"The disk is full" in pages["/games"]
        assert games_in(pages["/backup"]) == 1
        assert server.key in CliRunner().invoke(main, ["link", "--data", str(data)]).output
        command = fresh(kind="chips", seat=0, value=5)
        with server.open("/api/corrections", command) as refusal:
            assert (refusal.status, b"the disk is full" in refusal.read()) == (503, True)
        (small_disk / "filler").unlink()
        assert server.call("/api/corrections", command)["view"]["seats"][0]["chips"] == 5
        server.kill()
        server.start()
        assert server.seat(0)["chips"] == 5
    finally:
        server.kill()


def test_a_new_folder_on_a_full_disk_is_refused_with_that_reason(small_disk):
    fill(small_disk)
    refusal = CliRunner().invoke(main, ["--host", "127.0.0.1", "--port", "0", "--data", str(small_disk / "data")])
    assert "the disk is full" in refusal.output


def test_a_disk_that_is_nearly_full_is_warned_of_until_there_is_room(room, monkeypatch):
    usage = shutil.disk_usage(room.folder.path)
    room.race()
    for megabytes, warned in ((30, True), (3000, False)):
        monkeypatch.setattr(shutil, "disk_usage", lambda path, mb=megabytes: usage._replace(free=mb * disk.MEGABYTE))
        room.wait(disk.CHECK_SECONDS)
        assert ["Only 30 MB" in room.request(page).text for page in ("/", "/sheets/menu", "/games")] == [warned] * 3


def test_on_a_full_disk_an_upload_is_told_so_and_a_large_backup_is_still_served(small_disk, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(small_disk))
    server = Server(small_disk / "data")
    try:
        server.race()
        gallery = server.data / "gallery" / "race"
        gallery.mkdir(parents=True, exist_ok=True)
        # Sparse, so that it fits.
        with (gallery / "old-earth.jpg").open("wb") as picture:
            picture.truncate(70_000_000)
        fill(small_disk)
        for path in ("/seats/0/photo", "/gallery/import?name=cards.zip", "/restore"):
            with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as sender:
                sender.request("POST", path, bytes(20_000_000), {"Authorization": f"Bearer {server.key}"})
                reply = sender.getresponse()
                assert (reply.status, b"the disk is full" in reply.read()) == (503, True)
        with server.open("/backup") as reply:
            assert len(ZipFile(BytesIO(reply.read())).read("gallery/race/old-earth.jpg")) == 70_000_000
    finally:
        server.kill()
