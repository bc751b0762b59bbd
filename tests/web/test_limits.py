"""What is too large, too many or too often is refused at once, and holds nobody else up."""

import json
import resource
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from companion.web.serving import code_attempts, limits
from tests.server import Server, until
from tests.streams import Screen
from tests.verbs import fresh

MEGABYTE = b"x" * 1_000_000


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It may take 40 MB more memory than it has, and write no file over 20 MB."""
    server = Server(tmp_path_factory.mktemp("data"))
    server.race()
    server.keys = {"table": server.key, "seat": server.claim(0), "other": server.claim(1), "nobody": "wrong"}
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    memory = 1024 * int(status.partition("VmData:")[2].split()[0]) + 40_000_000
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (memory, memory))
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (20_000_000, 20_000_000))
    yield server
    server.kill()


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


@pytest.mark.parametrize("length", [{"Content_Length": 60 * len(MEGABYTE)}, {}], ids=["declared", "in chunks"])
def test_a_caller_that_sends_it_all_regardless_still_reads_why(server, length):
    assert refusal(post(server, "nobody", "/seats/0/photo", iter([MEGABYTE] * 60), **length))[0] == 401
    assert refusal(post(server, "table", "/api/games", iter([MEGABYTE] * 60), **length))[0] == 413


@pytest.mark.parametrize("body", [MEGABYTE, [MEGABYTE]], ids=["declared", "in chunks"])
def test_a_seat_may_send_a_large_photo(server, body):
    assert "not a JPEG" in refusal(post(server, "seat", "/seats/0/photo", body))[1]


@pytest.mark.parametrize(("uploads", "size"), [(limits.MOST_UPLOADS, 100_000), (1, limits.LARGEST_UPLOAD)])
def test_uploads_that_never_end_keep_out_only_further_uploads(server, keep, uploads, size):
    for _ in range(uploads):
        keep(post(server, "seat", "/seats/0/photo", b"begun", Content_Length=size))
    assert server.state()["game"] == "race"
    status, sentence = refusal(post(server, "other", "/seats/1/photo", Content_Length=size))
    assert (status, "on their way" in sentence) == (429, True)


def test_headers_have_a_limit(server, keep):
    assert keep(post(server, "table", "/api/games", Cookie="x" * limits.LARGEST_HEAD)).getresponse().status == 431
    assert keep(post(server, "table", "/api/games", Content_Length="9" * 5000)).getresponse().status == 400


def test_connections_that_say_nothing_keep_nobody_out(server, keep):
    screen = keep(Screen(server.port, "/live", server.key))
    for _ in range(2 * limits.MOST_CONNECTIONS + 10):
        keep(socket.create_connection(("127.0.0.1", server.port))).sendall(b"GET / HT")
    server.correct(kind="chips", seat=0, value=1)
    assert until(lambda: f'data-revision="{server.state()["revision"]}"' in (screen.look().showing or ""))


def test_a_screen_that_stops_reading_is_spared_the_steps_that_it_missed(server, keep):
    asleep, awake = (keep(Screen(server.port, "/live", server.key, room=room)) for room in (2048, None))
    for _ in range(40):
        revision = server.correct(kind="chips", seat=0, value=1)["revision"]
        until(lambda: f'data-revision="{revision}"' in (awake.look().showing or ""))  # noqa: B023
    assert until(lambda: asleep.look().showing == awake.showing)
    assert asleep.events < 25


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


def test_haste_without_a_key_is_refused_and_the_players_play_on(room):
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
