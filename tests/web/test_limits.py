"""What is too large, too many or too often is refused at once, and holds nobody else up."""

import asyncio
import json
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path

import pytest
from werkzeug.wsgi import FileWrapper

from companion.web.serving import asgi, code_attempts, limits
from companion.web.serving.server import QUEUED_PIECES, listen
from tests.server import ROOT, Server, until
from tests.streams import Screen
from tests.verbs import fresh

MEGABYTE = b"x" * 1_000_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It can write no file over 20 MB."""
    server = Server(tmp_path_factory.mktemp("data"))
    server.race()
    server.keys = {"table": server.key, "seat": server.claim(0), "other": server.claim(1), "nobody": "wrong"}
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (20_000_000, 20_000_000))
    yield server
    server.kill()


@pytest.fixture
def little_memory(server):
    """Fails a test that takes the server 40 MB past its peak."""

    def peak():
        return 1024 * int(Path(f"/proc/{server.process.pid}/status").read_text().partition("VmHWM:")[2].split()[0])

    before = peak()
    yield
    assert peak() - before < 40_000_000


@pytest.fixture
def keep():
    """Closes what it is given when the test ends."""
    with ExitStack() as stack:
        yield lambda opened: stack.enter_context(closing(opened))


def post(server, who, path, body=b"", **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("POST", path, body, {"Authorization": f"Bearer {server.keys[who]}", **headers})
    return connection


def refusal(connection):
    with closing(connection):
        reply = connection.getresponse()
        return reply.status, json.load(reply)["error"]


@pytest.mark.parametrize(
    ("who", "path", "size", "status", "cause"),
    [
        ("nobody", "/seats/0/photo", 1_000_000, 401, "key"),
        ("nobody", "/api/answers", 10**15, 401, "key"),
        ("table", "/api/answers", limits.LARGEST_JSON + 1, 413, "limit of 64 kB"),
        ("seat", "/gallery/import", 1_000_000, 413, "limit of 64 kB"),
        ("seat", "/seats/0/photo", limits.LARGEST_UPLOAD + 1, 413, "larger than the limit"),
        ("table", "/gallery/import", 10**15, 413, "larger than the limit"),
    ],
)
def test_a_body_is_refused_before_any_of_it_has_been_sent(server, who, path, size, status, cause):
    refused, sentence = refusal(post(server, who, path, Content_Length=size))
    assert (refused, cause in sentence) == (status, True)


@pytest.mark.parametrize("connection", ["keep-alive", "close"])
@pytest.mark.parametrize("length", [{"Content_Length": 60 * len(MEGABYTE)}, {}], ids=["declared", "in chunks"])
def test_a_caller_that_sends_it_all_regardless_still_reads_why(server, little_memory, length, connection):
    for who, path, status in (("nobody", "/seats/0/photo", 401), ("table", "/api/games", 413)):
        assert refusal(post(server, who, path, iter([MEGABYTE] * 60), Connection=connection, **length))[0] == status


def test_a_command_may_come_in_chunks(server, keep):
    command = json.dumps(fresh(kind="chips", seat=1, value=7)).encode()
    reply = keep(post(server, "table", "/api/corrections", [command[:9], command[9:]])).getresponse()
    assert json.load(reply)["view"]["seats"][1]["chips"] == 7
    assert refusal(post(server, "table", "/api/corrections", [command, b" " * limits.LARGEST_JSON]))[0] == 413


def test_an_upload_in_chunks_is_refused_at_the_limit_and_not_cut_short(room, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_UPLOAD", len(MEGABYTE))
    chunked = {"Transfer-Encoding": "chunked"}
    assert room.request("/restore", data=MEGABYTE + b"x", headers=chunked).status_code == 413


@pytest.mark.parametrize("body", [MEGABYTE, [MEGABYTE]], ids=["declared", "in chunks"])
def test_a_seat_may_send_a_large_photo(server, body):
    assert "not a JPEG" in refusal(post(server, "seat", "/seats/0/photo", body))[1]


def begin_upload(server, who, path, size):
    """The connection, if the server has asked for the body."""
    connection = post(server, who, path, Content_Length=size, Expect="100-continue")
    if connection.sock.recv(12, socket.MSG_PEEK) != b"HTTP/1.1 100":
        return connection.close()
    connection.send(b"begun")
    return connection


@pytest.mark.parametrize(("uploads", "size"), [(limits.MOST_UPLOADS, 100_000), (1, limits.LARGEST_UPLOAD)])
def test_uploads_that_never_end_keep_out_only_further_uploads(server, keep, little_memory, uploads, size):
    begun = [keep(until(lambda: begin_upload(server, "seat", "/seats/0/photo", size))) for _ in range(uploads)]
    assert server.state()["game"] == "race"
    status, sentence = refusal(post(server, "other", "/seats/1/photo", Content_Length=size))
    assert (status, "on their way" in sentence) == (429, True)
    begun[0].close()
    keep(until(lambda: begin_upload(server, "other", "/seats/1/photo", size)))


def test_an_upload_is_refused_if_its_key_was_revoked_while_it_was_on_its_way(server, keep):
    sender = keep(until(lambda: begin_upload(server, "other", "/seats/1/photo", len(MEGABYTE))))
    server.keys["other"] = server.claim(1)
    sender.send(MEGABYTE[len(b"begun") :])
    assert refusal(sender)[0] == 401


def test_a_body_that_stops_coming_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0)
    sent = asyncio.Queue()
    request = asgi.wrap(None, asgi.Timeouts())({"headers": [(b"content-length", b"5")]}, asyncio.Queue().get, sent.put)
    # Playwright may have a loop running on this thread.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, request).result()
    assert sent.get_nowait()["status"] == 408


def test_headers_have_a_limit(server, keep):
    assert keep(post(server, "table", "/api/games", Cookie="x" * limits.LARGEST_HEAD)).getresponse().status == 431
    assert keep(post(server, "table", "/api/games", Content_Length="9" * 5000)).getresponse().status == 400


@pytest.mark.parametrize(
    "begun",
    [
        b"",
        b"GET / HT",
        b"POST /code HTTP/1.1\r\nHost: localhost\r\nContent-Length: 20\r\n"
        b"Content-Type: application/x-www-form-urlencoded\r\n\r\ncode=",
        b"POST /code HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n5\r\ncode=",
    ],
    ids=["nothing", "half a line", "half a body", "half the chunks"],
)
def test_connections_that_fall_silent_keep_nobody_out(server, keep, little_memory, begun):
    screen = keep(Screen(server.port, "/live", server.key))
    for _ in range(310):
        keep(socket.create_connection(("127.0.0.1", server.port))).sendall(begun)
    server.correct(kind="chips", seat=0, value=1)
    assert until(lambda: f'data-revision="{server.state()["revision"]}"' in (screen.look().showing or ""))


def test_no_static_file_is_large_enough_to_hold_a_thread_for_a_stalled_reader():
    largest = max(path.stat().st_size for path in ROOT.glob("companion/**/static/**/*"))
    assert largest < (QUEUED_PIECES - 2) * FileWrapper(BytesIO()).buffer_size


def test_a_connection_has_the_options_that_send_events_at_once_and_drop_a_silent_phone(keep):
    listener = keep(listen("127.0.0.1", 0))
    keep(socket.create_connection(listener.getsockname()))
    accepted = keep(listener.accept()[0])
    assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT) == 1000 * limits.SILENT_SECONDS
    assert accepted.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)


def test_a_screen_that_stops_reading_is_spared_the_steps_that_it_missed(server, keep):
    asleep, awake = (keep(Screen(server.port, "/live", server.key, room=room)) for room in (2048, None))
    # Together they are several times what the kernel holds for a reader.
    for chips in range(150):
        revision = server.correct(kind="chips", seat=0, value=chips % 20)["revision"]
        until(lambda: f'data-revision="{revision}"' in (awake.look().showing or ""))  # noqa: B023
    assert until(lambda: asleep.look().showing == awake.showing)
    assert asleep.events < 100


def test_a_screen_that_has_stopped_reading_gives_its_place_to_a_new_one(server, keep):
    def opened(path, room=None):
        return until(lambda: (new := keep(Screen(server.port, path, server.key, room=room))).status == 200 and new)

    awake = [opened("/api/events") for _ in range(limits.MOST_STREAMS - 1)]
    asleep = opened("/live", room=2048)

    def step_and_try():
        server.correct(kind="chips", seat=0, value=1)
        assert not any(screen.look().ended for screen in awake)
        return keep(Screen(server.port, "/api/events", server.key)).status == 200

    assert until(step_and_try)
    assert until(lambda: asleep.look().ended)


def test_a_screen_that_has_gone_gives_up_its_place(server, keep):
    def opened():
        screen = keep(Screen(server.port, "/api/events", server.keys["other"]))
        return screen.status == 200 and screen

    for screen in [until(opened) for _ in range(limits.MOST_STREAMS)]:
        screen.close()
    assert until(opened)


def test_a_phone_that_keeps_losing_its_stream_holds_one_place(server, keep):
    *lost, last = (keep(Screen(server.port, "/live?page=one", server.keys["seat"])) for _ in range(30))
    assert until(lambda: all(screen.look().ended for screen in lost))
    assert (last.status, last.look().ended) == (200, False)


def test_a_key_that_has_taken_every_stream_loses_one_to_another_key(server, keep):
    def opened(who):
        return keep(Screen(server.port, "/api/events", server.keys[who]))

    def greedy():
        return until(lambda: (screen := opened("seat")).status == 200 and screen)

    oldest, *_ = (greedy() for _ in range(limits.MOST_STREAMS))
    assert opened("seat").status == 429
    assert server.correct(kind="chips", seat=0, value=2)
    assert opened("table").status == 200
    assert until(lambda: oldest.look().ended)


def test_a_flood_without_a_key_is_refused_and_the_players_play_on(room):
    room.race()
    ann = room.claim(0)
    assert {room.request("/api/state", key="wrong").status_code for _ in range(limits.BURST)} == {401}
    assert "slow down" in room.request("/api/state", key="wrong").json["error"]
    assert all(room.request("/ping", key=key).status_code == 204 for key in [ann] * (limits.BURST + 1) + [room.key])
    assert room.app.test_client().get("/", environ_base={"REMOTE_ADDR": "192.168.1.7"}).status_code == 401
    room.wait(1)
    statuses = [room.request("/api/state", key="wrong").status_code for _ in range(limits.RATE + 1)]
    assert statuses == [401] * limits.RATE + [429]


def test_a_seats_bad_requests_count_and_its_late_ones_do_not(room, monkeypatch):
    monkeypatch.setattr(limits, "BURST", 5)
    room.race()
    ann, late = room.claim(0), fresh(prompt="1-1", choice="old-earth")
    assert {room.request("/api/answers", late, ann).status_code for _ in range(6)} == {409}
    assert [room.request("/api/answers", {}, ann).status_code for _ in range(6)] == [400] * 5 + [429]


def try_code(room, code, machine):
    return room.app.test_client().post("/code", data={"code": code}, environ_base={"REMOTE_ADDR": machine}).status_code


def test_a_guesser_does_not_lock_the_owner_out(room):
    while try_code(room, "guess", "192.168.1.66") != 429:
        pass
    code = room.table.snapshot.keyring.code
    assert try_code(room, code, "192.168.1.66") == 429
    assert [try_code(room, typed, "192.168.1.2") for typed in ("slip", "slip", code)] == [401, 401, 303]


def test_changing_address_gives_a_guesser_only_so_many_more_tries(room, monkeypatch):
    monkeypatch.setattr(code_attempts, "MOST_MACHINES", 6)
    heard = [try_code(room, "guess", f"192.168.1.{n}") for n in range(12) for _ in range(5)].count(401)
    assert heard <= code_attempts.TRIES + 6 * code_attempts.OWN_TRIES


def test_the_request_after_an_upload_sees_the_table_as_it_is_now(server):
    headers = {"Authorization": f"Bearer {server.key}"}
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("POST", "/seats/0/photo", MEGABYTE, headers)
        connection.getresponse().read()
        server.correct(kind="chips", seat=0, value=7)
        connection.request("GET", "/api/state", headers=headers)
        assert json.load(connection.getresponse())["revision"] == server.state()["revision"]
