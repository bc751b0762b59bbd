"""Before a reveal, nothing that others can get depends on what was picked."""

import io
import logging
import re
import shutil
import zipfile
from contextlib import closing

import pytest

from companion.devices.buttons.lights import glow
from companion.play.protocol import Sighting
from tests.room import FakeClock, Room
from tests.verbs import fresh
from tests.web import browsing
from tests.web.cosmic_verbs import Game

GAMES = {
    "full": ({}, ("explore-5", "consume-trade")),
    "advanced": ({"advanced": True}, ("develop+develop", "consume-x2+produce")),
    "reveal only": ({"depth": "reveal"}, ("explore-1-1", "produce")),
}


@pytest.fixture(autouse=True)
def _all_else_equal(tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "companion")
    # The self-test shows the free disk, which others may be filling.
    disk = shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: disk)


def contents(body):
    """A zip's files, without the times at which they were packed."""
    if not zipfile.is_zipfile(io.BytesIO(body)):
        return body
    with zipfile.ZipFile(io.BytesIO(body)) as archive:
        return b"\n".join(name.encode() + archive.read(name) for name in archive.namelist())


def impersonal(room, body):
    """Each room makes its own keys, and its games' ids. The QR code shows a key."""
    body = re.sub(rb'<svg[^>]*class="qr".*?</svg>|[0-9a-f]{16,}', b"", contents(body))
    code = room.table.snapshot.keyring.code
    return re.sub(f"{code[:3]} ?{code[3:]}".encode(), b"", body).replace(bytes(room.folder.path), b"")


def all_that_others_get(path, options, pick, log):
    """Ann picks, thinks again and picks `pick`. Then Bo and the table try what they can."""
    with closing(Room(path, FakeClock())) as room:
        room.new_game(**options)
        if "depth" not in options:
            room.answer("start-world", "old-earth", "new-sparta")
        ann, bo, seen = room.claim(0), room.claim(1), {}
        usual = "develop+settle" if options.get("advanced") else "develop"
        room.answer("action", usual, usual)
        room.answer("action", usual, key=ann)
        room.answer("action", pick, key=ann)
        own = room.state(ann)

        def look(moment, addresses=None, **callers):
            for who, key in callers.items():
                found = {url: browsing.fetch(room, url, key) for url in addresses or ()} or browsing.everything(
                    room, key
                )
                for url, (response, body) in found.items():
                    seen[moment, who, url] = response.status_code, impersonal(room, body)
            seen[moment, "lights"] = [glow(room.table.snapshot.running_game, seat) for seat in (0, 1)]

        look("picked", table=room.key, bo=bo)
        screens = ("/live", "/api/state")
        look("picked", screens, guest=room.table.snapshot.keyring.guest)
        room.undo()
        look("undone", screens, table=room.key, bo=bo)
        room.redo()
        room.correct(kind="chips", seat=0, value=3)
        thief = room.claim(0)
        for move in ("undo", "undo", "redo", "redo"):
            look(f"claimed, {len(seen)}", screens, thief=thief, table=room.key)
            room.request(f"/api/{move}", fresh(revision=room.state()["revision"]))
        seen["log"] = log.messages
        log.clear()
        return own, seen


@pytest.mark.slow
@pytest.mark.parametrize(("options", "picks"), GAMES.values(), ids=GAMES)
def test_others_get_the_same_bytes_whatever_was_picked(tmp_path, options, picks, caplog):
    (own, first), *others = (
        all_that_others_get(tmp_path / str(picks.index(pick)), options, pick, caplog) for pick in picks
    )
    assert b"pick is in" in first["picked", "table", "/live"][1]
    assert {first["picked", "table", url][0] for url in ("/backup", "/export.json", "/export.csv")} == {200}
    for other_own, other in others:
        assert other_own != own
        assert [where for where in first if other[where] != first[where]] == []


def all_that_others_get_of_a_world(path, card, log):
    """In Settle, Ann lays a world face down on her phone, thinks again and lays `card`."""
    with closing(Room(path, FakeClock())) as room:
        sets = {"expansions": True, "sets": ["gathering_storm"], "goals": ["greatest-military", "system-diversity"]}
        room.new_game(("Ann", "Bo", "Cyril"), face_down=True, ask_chips=True, **sets)
        room.answer("start-world", "new-sparta", "old-earth", "alpha-centauri")
        while goal := room.prompt("goal", None):
            room.call("/api/answers", fresh(prompt=goal["id"], choice=goal["options"][0]["id"]))
        ann, bo, seen = room.claim(0), room.claim(1), {}
        room.answer("action", "settle", "consume-trade", "produce")
        room.answer("settle", "secluded-world", key=ann)
        room.answer("settle", card, key=ann)
        room.table.see(2, [Sighting(2, "gem-world")]).result()
        own = room.state(ann)
        sheets = ["/race/questions/1.0.1.settle", "/race/seats/0", "/race/catch-up?round=1&phase=2"]

        def look(moment, addresses=("/live", "/api/state"), **callers):
            for who, key in callers.items():
                found = {url: browsing.fetch(room, url, key) for url in addresses}
                for url, (response, body) in (found or browsing.everything(room, key)).items():
                    seen[moment, who, url] = response.status_code, impersonal(room, body)
            running = room.table.snapshot.running_game
            seen[moment, "devices"] = [glow(running, seat) for seat in (0, 1, 2)], running.moments

        look("laid", (), table=room.key, bo=bo)
        look("laid", [*sheets, "/race/questions/1.0.0.settle", "/race/catch-up?round=2"], table=room.key, bo=bo)
        look("laid", display=room.table.snapshot.keyring.display)
        room.undo()
        look("undone", table=room.key, bo=bo)
        room.redo()
        room.correct(kind="hand", seat=0, value=0)
        room.answer("settle", None, "none", key=bo)
        look("corrected", table=room.key, bo=bo)
        if path.name.endswith("shelved"):
            room.new_game(("Ann", "Bo"))
            look("shelved", ["/backup"], table=room.key)
            room.table.resume(1).result()
            thief = ann
        else:
            thief = room.claim(0)
        for move in ("undo", "undo", "undo", "redo", "redo"):
            look(f"taken, {len(seen)}", thief=thief, table=room.key)
            room.request(f"/api/{move}", fresh(revision=room.state()["revision"]))
        seen["log"] = log.messages
        log.clear()
        return own, seen


@pytest.mark.slow
@pytest.mark.parametrize(("way", "other"), [("claimed", "none"), ("shelved", "gem-world")])
def test_others_get_the_same_bytes_whichever_world_was_laid(tmp_path, way, other, caplog):
    (own, first), (other_own, second) = (
        all_that_others_get_of_a_world(tmp_path / f"{card}-{way}", card, caplog) for card in ("rebel-miners", other)
    )
    assert b"Face down" in first["laid", "table", "/live"][1]
    assert first["laid", "table", "/race/catch-up?round=2"][0] == first["laid", "display", "/live"][0] == 200
    assert other_own != own
    assert [where for where in first if second[where] != first[where]] == []


def test_no_key_is_in_what_a_lesser_key_gets_or_in_a_backup(room):
    room.race()
    ann, bo, keyring = room.claim(0), room.claim(1), room.table.snapshot.keyring
    pages = {key: browsing.everything(room, key) for key in (bo, keyring.guest)}
    pages[None] = {"/backup": browsing.fetch(room, "/backup", room.key)}
    for fetched in pages.values():
        text = b"".join(contents(body) for _, body in fetched.values()).decode(errors="replace")
        assert [secret for secret in (ann, bo, keyring.table, keyring.code) if secret in text] == []


def phone(room):
    """One that has scanned the QR code and tapped Ann."""
    browser = room.app.test_client()
    browser.get(f"/join?key={room.table.snapshot.keyring.guest}")
    browser.post("/api/seats/0/claim", json={})
    return browser


def test_a_seat_is_not_taken_over_silently(room):
    room.race()
    owner, bo = phone(room), room.claim(1)
    thief = phone(room)
    for key in (room.key, bo):
        assert "Ann’s seat has moved to another phone." in room.state(key)["notices"]
        assert "Ann’s seat has moved to another phone." in browsing.fetch(room, "/live", key)[1].decode()
    # Moving the game on does not wipe the notice at once, and the phone that lost its seat goes on saying so.
    room.answer("action", "develop", "develop")
    assert "Ann’s seat has moved to another phone." in room.state()["notices"]
    room.wait(6)
    assert room.next()["notices"] == []
    assert "has lost its seat" in owner.get("/seat").text
    assert "has lost its seat" not in thief.get("/seat").text
    owner.post("/api/seats/0/claim", json={})
    assert "has lost its seat" not in owner.get("/seat").text


def test_a_reveal_cannot_be_peeked_at_and_quietly_undone(room):
    room.race()
    ann, bo = room.claim(0), room.claim(1)
    room.answer("action", "produce", key=ann)
    room.answer("action", None, "develop", key=bo)
    assert room.request("/api/undo", fresh(revision=room.state()["revision"]), bo).status_code == 403
    room.undo()
    room.answer("action", None, "settle", key=bo)
    state = room.state(ann)
    assert not state["view"]["seats"][0]["picked"]
    assert any("reveal was undone" in notice for notice in state["notices"])


def all_that_others_get_of_a_card(path, kicker, card, log):
    """Ann lays a kicker and a card, and changes the card. Then the others look, and one takes her seat."""
    with closing(Room(path, FakeClock())) as room:
        game = Game(room, depth="encounters", face_down=True, aliens=["virus", None, None])
        ann, bo, seen = room.claim(0), room.claim(1), {}
        keyring = room.table.snapshot.keyring
        game.tell("destiny", "player:1")
        game.tell("launch", "ships:2")
        for kind, choice in (("kicker", kicker), ("encounter-card", "attack:8"), ("encounter-card", card)):
            room.call("/api/answers", fresh(prompt=game.prompts(kind)[0]["id"], choice=choice), ann)

        def look(moment, *addresses, **callers):
            for who, key in callers.items():
                found = {url: browsing.fetch(room, url, key) for url in addresses} or browsing.everything(room, key)
                for url, (response, body) in found.items():
                    seen[moment, who, url] = response.status_code, impersonal(room, body)
            seen[moment, "lights"] = [glow(room.table.snapshot.running_game, seat) for seat in range(3)]

        look("laid", table=room.key, bo=bo)
        # With `after`, a stream also carries all that the voice has said.
        screens = ("/live?after=0.0", "/api/state")
        look("laid", *screens, table=room.key, display=keyring.display, guest=keyring.guest)
        room.undo()
        look("undone", *screens, table=room.key, bo=bo)
        room.redo()
        look("claimed", *screens, thief=room.claim(0), table=room.key)
        seen["log"] = log.messages
        log.clear()
        return seen


@pytest.mark.slow
def test_others_get_the_same_bytes_whatever_card_lies_face_down(tmp_path, caplog):
    first = all_that_others_get_of_a_card(tmp_path / "0", "times:2", "attack:8", caplog)
    other = all_that_others_get_of_a_card(tmp_path / "1", "self-destruct", "retreat", caplog)
    assert b"Laid face down" in first["laid", "display", "/live?after=0.0"][1]
    assert first["laid", "table", "/backup"][0] == 200
    assert [where for where in first if other[where] != first[where]] == []
