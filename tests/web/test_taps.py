"""Every control of the tour is tapped late and twice, and nothing is recorded that was not meant.

A double tap is a real step, which is then taken back, so each part of the tour makes it on one control of each kind.
TAPS=all makes it on every control.
"""

import json
import os
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from companion.play import bots
from companion.table.keys import TABLE, Role, Viewer
from companion.web.pages import devices
from tests.server import PHONE, TABLET
from tests.web.onlooker import Onlooker, served
from tests.web.scenes import TOUR, Scene, room_for

EVERY_CONTROL = os.environ.get("TAPS") == "all"
READY = f"""() => {{
  if (typeof page === "undefined") return false;
  if (!window.finger) {{ {Path(__file__).with_name("taps.js").read_text()} }}
  page.stay();
  return true;
}}"""
# These tell two sendings of one request apart.
PASSING = ("id", "prompt", "revision")
UNGUARDED = "page.guard = { look() {}, admits: () => true, queued: () => 0, expect() {}, rewinding: () => () => {} };"


@pytest.fixture(autouse=True)
def _never_shut_down(monkeypatch):
    monkeypatch.setattr(devices.power, "shut_down", lambda: pytest.fail("a tap shut the companion down"))


@contextmanager
def kept(room):
    """Gives a function that puts the whole table back, with the gallery's files. Undo reaches only a game's steps."""
    table, snapshot = room.table, room.table.snapshot
    files = {path: path.read_bytes() for path in room.folder.path.glob("gallery/**/*.*") if path.is_file()}

    def put_back():
        if table.caught_up().result() is not snapshot:
            copy.backup(room.connection)
            table.snapshot = snapshot
            table._pressed.clear()
        for path, content in files.items():
            if not path.exists():
                path.write_bytes(content)

    with closing(sqlite3.connect(":memory:")) as copy:
        room.connection.backup(copy)
        yield put_back


def record(room):
    snapshot = room.table.caught_up().result()
    running = snapshot.running_game
    return snapshot.roster, running and (running.record.id, running.state)


def meaning(requests):
    return [
        (request["path"], {name: value for name, value in json.loads(request["body"]).items() if name not in PASSING})
        for request in requests
    ]


class Hurried:
    """A player to whom no time passes between taps."""

    def __init__(self, room, onlooker):
        self.room, self.onlooker, self.page = room, onlooker, onlooker.page
        self.tried, self.late_taps, self.double_taps = set(), 0, 0

    def html(self, scene):
        return self.room.request(scene.path, key=scene.key, headers={"Accept": "text/html"}).text

    def faults_in(self, scene):
        self.page.set_viewport_size(dict(zip(("width", "height"), PHONE if scene.key else TABLET, strict=True)))
        self.page.evaluate("() => { if (window.finger) finger.clear(); }")
        html = self.onlooker.show(replace(scene, moment=False, tap=None), "en")
        # A page without scripts has only links and a plain form.
        if not self.page.evaluate(READY):
            return
        self.page.evaluate("scene => finger.keep(...scene)", [html, scene.sheet, scene.tap])
        controls = self.page.evaluate("finger.listed()")
        with kept(self.room) as put_back:
            yield from self._late("finger.tapAllAtOnce()")
            put_back()
            yield from self._late_after_a_step(scene)
            put_back()
            for index, control in enumerate(controls):
                if EVERY_CONTROL or control["kind"] not in self.tried:
                    faults = self._twice(scene, index, control, put_back)
                    yield from (f"{control['name']} twice {fault}" for fault in faults)
                    put_back()

    def _late(self, script):
        found = self.page.evaluate(script)
        self.late_taps += found["taps"]
        return found["faults"]

    def _late_after_a_step(self, scene):
        running = self.room.table.snapshot.running_game
        if not (running and running.asked and scene.path in ("/", "/seat")) or running.result:
            return []
        self.page.evaluate("finger.aimAtAll()")
        prompt, option = bots.choose(list(running.asked.values()), Random(0), whim=0)
        viewer = Viewer(Role.SEAT, prompt.seat) if prompt.private else TABLE
        self.room.table.answer(viewer, None, running.bookmark.prompt_ids[prompt.key], option.id).result()
        self.page.evaluate("html => { finger.redraw(html); return finger.redrawSheet(); }", self.html(scene))
        return self._late("finger.landAll()")

    def _twice(self, scene, index, control, put_back):
        which = [index, control["name"]]
        first = self.page.evaluate("which => finger.tapFirst(...which)", which)
        if not first:
            yield "could not be tapped, since it had gone"
            return
        self.tried.add(control["kind"])
        self.double_taps += 1
        after_one = record(self.room)
        second = self.page.evaluate("html => finger.tapAgain(html)", first["stale"] and self.html(scene))
        if second and meaning(second) != meaning(first["sent"]):
            yield f"sent {meaning(second)}"
        elif record(self.room) != after_one and not first["repeats"]:
            yield "counted twice"
        # The guard holds a second tap back until the reply. A control with a script of its own must ask for that.
        if first["scripted"] and first["sent"] and not first["repeats"]:
            put_back()
            if self.page.evaluate("which => finger.tapBoth(...which)", which) > 1:
                yield "was sent twice on a slow network"


@contextmanager
def hurried_in(room, open_page):
    with served(room) as url:
        page = open_page(f"{url}/static/icon.svg", reduced_motion="reduce", device_scale_factor=0.25)
        page.add_init_script("window.probe ? probe.hurry() : addEventListener('DOMContentLoaded', () => probe.hurry())")
        yield Hurried(room, Onlooker(room, url, page, checks=False))
        page.close()


@pytest.mark.parametrize("part", TOUR)
def test_no_late_or_doubled_tap_records_anything_unmeant(part, tmp_path, open_page):
    with room_for(part, tmp_path) as room, hurried_in(room, open_page) as player:
        faults = [f"{scene.name}: {fault}" for scene in part(room) for fault in player.faults_in(scene)]
    print(f"{player.late_taps} late taps and {player.double_taps} double taps")
    assert not faults, "\n".join(faults)
    assert player.late_taps
    assert player.double_taps


def test_without_the_guard_each_way_of_tapping_finds_a_fault(room, open_page):
    room.new_game(("Ann", "Bo"), "pad")
    with hurried_in(room, open_page) as player:
        script = room.request("/static/all.js").text.replace(room.request("/static/guard.js").text, UNGUARDED)
        player.page.route("**/all.js", lambda route: route.fulfill(body=script, content_type="text/javascript"))
        faults = "\n".join(player.faults_in(Scene("pad")))
    assert "a late tap sent" in faults
    assert "twice sent" in faults
