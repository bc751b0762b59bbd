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
def taken_back(room):
    """Undo reaches only a game's steps, so the whole table is put back, with the gallery's files."""
    table, snapshot = room.table, room.table.snapshot
    files = {path: path.read_bytes() for path in room.folder.path.glob("gallery/**/*.*") if path.is_file()}
    with closing(sqlite3.connect(":memory:")) as copy:
        room.connection.backup(copy)
        yield
        table.caught_up().result()
        if table.snapshot is not snapshot:
            copy.backup(room.connection)
            table.snapshot = snapshot
            table._pressed.clear()
    for path, content in files.items():
        if not path.exists():
            path.write_bytes(content)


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

    def show(self, scene):
        """Says whether the page has scripts. One without has only links and a plain form."""
        self.onlooker.show(replace(scene, moment=False, tap=None), "en")
        scripted = self.page.evaluate(READY)
        if scene.tap:
            self.page.evaluate("selector => document.querySelector(selector).click()", scene.tap)
        return scripted

    def redraw(self, scene):
        html = self.room.request(scene.path, key=scene.key, headers={"Accept": "text/html"}).text
        self.page.evaluate("html => finger.redraw(html)", html)

    def faults_in(self, scene):
        self.page.set_viewport_size(dict(zip(("width", "height"), PHONE if scene.key else TABLET, strict=True)))
        self.page.evaluate("() => { if (window.finger) finger.clear(); }")
        if not self.show(scene):
            return
        controls = self.page.evaluate("finger.listed()")
        with taken_back(self.room):
            yield from self._late("finger.tapAllAtOnce()")
        yield from self._late_after_a_step(scene)
        for index, control in enumerate(controls):
            if EVERY_CONTROL or control["kind"] not in self.tried:
                yield from (f"{control['name']} twice {fault}" for fault in self._twice(scene, index, control))

    def _late(self, script):
        found = self.page.evaluate(script)
        self.late_taps += found["taps"]
        return found["faults"]

    def _late_after_a_step(self, scene):
        running = self.room.table.snapshot.running_game
        if not (running and running.asked and scene.path in ("/", "/seat")) or running.result:
            return []
        self.page.evaluate("finger.aimAtAll()")
        with taken_back(self.room):
            prompt, option = bots.choose(list(running.asked.values()), Random(0), whim=0)
            viewer = Viewer(Role.SEAT, prompt.seat) if prompt.private else TABLE
            self.room.table.answer(viewer, None, running.bookmark.prompt_ids[prompt.key], option.id).result()
            self.redraw(scene)
            return self._late("finger.landAll()")

    def _twice(self, scene, index, control):
        self.show(scene)
        with taken_back(self.room):
            first = self.page.evaluate("control => finger.tapFirst(...control)", [index, control["name"]])
            if not first:
                return
            self.tried.add(control["kind"])
            self.double_taps += 1
            if first["sent"]:
                self.redraw(scene)
            after_one = record(self.room)
            second = self.page.evaluate("finger.tapAgain()")
            if second:
                self.redraw(scene)
            if second and meaning(second) != meaning(first["sent"]):
                yield f"sent {meaning(second)}"
            elif record(self.room) != after_one and not first["repeats"]:
                yield "counted twice"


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
        player.page.route("**/guard.js*", lambda route: route.fulfill(body=UNGUARDED, content_type="text/javascript"))
        faults = "\n".join(player.faults_in(Scene("pad")))
    assert "a late tap sent" in faults
    assert "twice sent" in faults
