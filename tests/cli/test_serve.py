import os
import signal
import socket
import sqlite3
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.server import until
from tests.streams import open_stream


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


def refusal(*arguments):
    result = run("--host", "127.0.0.1", "--port", 0, *arguments)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    return result.stderr


def test_it_prints_its_link_and_a_qr_code_and_link_prints_the_same(serve):
    server = serve()
    link = run("link", "--data", server.data)
    assert link.stdout == f"http://127.0.0.1:{server.port}/?key={server.key}\n"
    assert link.stderr in server.printed
    assert server.printed.count("█") > 100


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_a_stream_open(serve, stop):
    server = serve()
    with server.open("/api/events"):
        server.process.send_signal(stop)
        assert server.process.wait(20) == 0


def test_it_stops_whichever_thread_is_handed_the_signal(serve):
    server = serve()
    server.race()
    threads = {int(thread.name) for thread in Path(f"/proc/{server.process.pid}/task").iterdir()}
    os.kill(min(threads - {server.process.pid}), signal.SIGTERM)
    assert server.process.wait(20) == 0


def test_it_stops_cleanly_with_a_stalled_screen_and_half_sent_requests(serve, capfd):
    server = serve()
    server.race()
    with ExitStack() as stack:
        stack.enter_context(open_stream(server.port, "/live", server.key, room=2048))
        for path, size in (("/restore", 1_000_000), ("/api/answers", 100), ("/api/answers", 1_000_000)):
            sender = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
            sender.request("POST", path, b"begun", {"Authorization": f"Bearer {server.key}", "Content-Length": size})
        for chips in range(30):
            server.correct(kind="chips", seat=0, value=chips + 1)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(10) == 0
    assert capfd.readouterr().err == ""


def test_it_listens_on_ipv6(serve):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    server = serve("--host", "::1")
    assert f"http://[::1]:{server.port}/" in server.printed
    with closing(HTTPConnection("::1", server.port)) as connection:
        connection.request("GET", "/api/state", headers={"Authorization": f"Bearer {server.key}"})
        assert connection.getresponse().status == 200


def test_the_demo_plays(serve):
    server = serve("--demo", "race")
    assert until(lambda: server.state()["revision"] >= 2)


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("--data", tmp_path / "data", "--port", port)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("folder", ["file", "file/data"])
def test_a_data_folder_that_cannot_be_written(tmp_path, folder):
    (tmp_path / "file").write_text("")
    assert f"{tmp_path / folder} cannot be written" in refusal("--data", tmp_path / folder)


def test_a_second_companion_on_one_folder(serve):
    assert "already running" in refusal("--data", serve().data)


def test_a_damaged_database_is_left_as_it_is(tmp_path):
    (tmp_path / "companion.db").write_text("my shopping list" * 100)
    assert "is damaged" in refusal("--data", tmp_path)
    assert (tmp_path / "companion.db").read_text() == "my shopping list" * 100


def test_a_database_from_a_newer_release(tmp_path):
    with closing(sqlite3.connect(tmp_path / "companion.db")) as newer:
        newer.execute("PRAGMA user_version = 99")
    assert "newer release" in refusal("--data", tmp_path)
