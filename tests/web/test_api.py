import json

import pytest

from tests.verbs import fresh


def test_a_new_game_has_the_documented_shape(room):
    response = room.request("/api/games", {"game": "race", "players": [" Ann ", "Bo"]})
    assert response.status_code == 201
    state = response.json
    assert (state["game"], state["revision"], state["finished"], state["players"]) == ("race", 0, False, ["Ann", "Bo"])
    pick = room.prompt("action", 0)
    assert pick == {
        "id": pick["id"],
        "seat": 0,
        "kind": "action",
        "text": "Pick your action",
        "required": False,
        "secret": True,
        "options": pick["options"],
        "suggested": None,
        "remaining_ms": None,
        "paused": False,
    }
    assert pick["options"][0] == {"id": "explore-5", "label": "Explore +5", "warning": None, "detail": None}


def game(**fields):
    return {"game": "race", "players": ["Ann", "Bo"], **fields}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/games", b"{", 400, "not valid JSON"),
        ("/api/games", b"", 400, "not valid JSON"),
        ("/api/games", b"\xff\xfe", 400, "not valid JSON"),
        ("/api/games", b"[" * 50_000, 400, "not valid JSON"),
        ("/api/games", b'{"game": "\\ud800"}', 400, "not valid JSON"),
        ("/api/games", b" " * 70_000, 413, "limit of 64 kB"),
        ("/api/games", [], 400, "must be a JSON object"),
        ("/api/games", game(game="chess"), 400, "no game called “chess”"),
        ("/api/games", game(players=["Ann"]), 400, "2 to 4 players, not 1"),
        ("/api/games", game(players="Ann"), 400, "“players” is wrong"),
        ("/api/games", game(players=["Ann", "ann"]), 400, "Two players are called ann"),
        ("/api/games", game(players=["Ann", " \u200b"]), 400, "needs a name"),
        ("/api/games", game(players=["Ann", "o" * 41]), 400, "at most 40 characters"),
        ("/api/games", game(options={"editon": 2}), 400, "“editon”"),
        ("/api/games", game(options={"edition": 3}), 400, "“edition” is wrong"),
        ("/api/games", game(players=["A", "B", "C"], options={"advanced": True}), 400, "two players only"),
        ("/api/answers", {"prompt": "1-1", "choice": "x"}, 400, "“id” is missing"),
        ("/api/answers", fresh(prompt="1-1", choice="old-earth"), 409, "has closed"),
        ("/api/answers", fresh(prompt="1-3", choice="nap"), 400, "“nap” is not one of"),
        ("/api/next", fresh(answers={}), 409, "no open question"),
        ("/api/redo", fresh(revision=2), 409, "nothing to redo"),
        ("/api/undo", fresh(revision="2"), 400, "“revision” is wrong"),
        ("/api/clock", fresh(paused=True), 409, "No clock"),
        ("/api/corrections", fresh(), 400, "“kind” is missing"),
        ("/api/corrections", fresh(kind="bribe"), 400, "“kind” is wrong"),
        ("/api/corrections", fresh(kind="chips", seat=0, value=-1), 400, "“value” is wrong"),
        ("/api/corrections", fresh(kind="change", seat=0, question="9", choice="x"), 409, "this round or the last"),
        ("/api/seats/0/claim", b"{nope", 400, "not valid JSON"),
        ("/api/seats/2/claim", {}, 400, "no seat 2"),
        ("/api/seats/-1/claim", {}, 400, "no seat -1"),
        ("/api/state", {}, 405, "does not take a POST"),
        ("/api/nothing", {}, 404, "nothing at this address"),
        ("/seats/0/photo", b"Dear diary", 400, "not a JPEG"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str | bytes) else "",
)
def test_bad_input_gets_one_sentence_and_changes_nothing(room, path, body, status, cause):
    room.race()
    before = room.state()
    response = room.request(path, data=body if isinstance(body, bytes) else json.dumps(body))
    assert (response.status_code, list(response.json)) == (status, ["error"])
    assert cause in response.json["error"]
    assert room.state() == before


def test_with_no_game_a_command_says_so(room):
    assert room.state()["game"] is None
    assert room.request("/api/undo", fresh(revision=0)).json == {"error": "No game has been started."}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 201),
        ({"Host": "192.168.1.9:8080", "Origin": "http://192.168.1.9:8080"}, 201),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "elsewhere.example"}, 400),
    ],
)
def test_another_sites_page_cannot_act(room, headers, status):
    assert room.request("/api/games", game(), headers=headers).status_code == status


def test_the_stream_begins_with_the_state_follows_each_step_and_ends_with_its_key(serve):
    server = serve()
    server.race()
    key = server.claim(0)
    with server.open("/api/events", key=key) as stream:
        states = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
        assert next(states) == server.state(key)
        server.answer("action", "develop")
        assert next(states) == server.state(key)
        server.claim(0)
        assert list(states) == []
