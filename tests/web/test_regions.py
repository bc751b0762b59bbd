"""What a page's stream sends: changed regions, each moment once, a sheet that has changed, and no secret."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from jinja2 import DictLoader, UndefinedError

from companion.table.keys import TABLE, Keyring
from companion.web.pages.live import LATE_SECONDS
from companion.web.rendering import regions
from companion.web.rendering.regions import Region
from companion.web.rendering.screens import Screen
from tests.regions import Page
from tests.room import FakeClock, Room
from tests.verbs import fresh
from tests.web import browsing

THREE = ("Ann", "Bo", "Cy")


class Following(Page):
    def __init__(self, room, key=None, query="", language="en"):
        super().__init__()
        self.response = room.request(f"/live?{query}", key=key, headers={"Accept-Language": language})
        self._events, self.bytes, self.sheets = self.response.iter_encoded(), b"", []
        self.read()

    def read(self, *, whole=True):
        """A step, or with `whole` off only its first event."""
        sent = next(self._events)
        self.bytes += sent
        for event in sent.split(b"\n\n")[:-1]:
            self.sheets.append(event.decode()) if event.startswith(b"event: sheet") else self.take(event)
        if whole and self.changed == ["standing"]:
            self.read()
        return self

    def close(self):
        self.response.close()

    @property
    def said(self):
        return [re.search('data-full="([^"]*)"', moment)[1] for moment in self.moments]


class InThread:
    """Flask keeps a stream's request for the thread that reads it, so each screen has a thread, as on the server."""

    def __init__(self, stack, *arguments, **options):
        self._thread = stack.enter_context(ThreadPoolExecutor(1))
        self.page = self._thread.submit(Following, *arguments, **options).result()
        stack.callback(lambda: self._thread.submit(self.page.close).result())

    def read(self, **options):
        return self._thread.submit(self.page.read, **options).result()


@pytest.fixture
def follow(room):
    with ExitStack() as stack:
        yield lambda *arguments, **options: InThread(stack, room, *arguments, **options)


def test_a_step_draws_only_what_changed_once_for_all_who_see_it(room, follow, monkeypatch):
    room.new_game(THREE, "pad")
    bo = room.claim(1)
    screens = table, second, phone, display = (
        follow(),
        follow(),
        follow(bo),
        follow(room.table.snapshot.keyring.display),
    )
    assert table.page.changed == ["frame"]
    drawn, render = [], regions._render
    monkeypatch.setattr(regions, "_render", lambda region: drawn.append(region.name) or render(region))
    room.correct(kind="points", seat=0, value=5)
    assert [screen.read().changed for screen in screens] == [
        *[["lane-0", "rewind", "status"]] * 2,
        *[["lane-0", "status"]] * 2,
    ]
    # The table's lane has boxes to type in. The phone's and the display's are one drawing.
    assert sorted(drawn) == ["lane-0", "lane-0", "rewind", "status"]
    assert table.page.html == second.page.html == follow().page.html
    assert "<b>5</b>" in phone.page.html
    assert "<b>5</b>" in display.page.html


def test_the_same_view_is_drawn_anew_in_another_language_and_for_other_names(room, follow):
    room.new_game(THREE, "pad")
    room.correct(kind="points", seat=0, value=5)
    english, czech = follow(), follow(language="cs")
    assert "Undo" in english.page.html
    assert "Undo" not in czech.page.html
    room.call("/players/rename", fresh(old="Ann", new="Anna"))
    assert "Anna has 5 in all" in english.read().html


@pytest.mark.parametrize("template", ["<p>{{ screen.view }}</p>", "<p>{{ site.table }}</p>"])
def test_a_region_is_given_nothing_but_its_view(room, template):
    room.app.jinja_env.loader = DictLoader({"nosy.html": template})
    with room.app.test_request_context(), pytest.raises(UndefinedError):
        Screen(room.table.snapshot, TABLE).draw(Region("nosy", "nosy.html"))


def test_a_moment_is_sent_once_whatever_is_undone_redone_or_restarted(room, follow):
    room.new_game(game="pad")
    screen = follow()
    room.answer("pick", "3", "6")
    assert screen.read().said == ["The picks are Ann: 3 and Bo: 6"]
    assert follow().page.said == follow(query="after=1.2").page.said == []
    for step in (room.undo, room.redo):
        step()
        assert 'data-moments=""' in screen.read().html
    assert len(screen.page.said) == 1
    room.answer("pick", "1", "1")
    room.restart()
    assert follow(query="after=1.0").page.said == []


def test_a_moment_that_fills_the_screen_is_sent_before_the_page_behind_it_is_drawn(room, follow, monkeypatch):
    browsing.race(room)
    screen = follow()
    drawn, render = [], regions._render
    monkeypatch.setattr(regions, "_render", lambda region: drawn.append(region.name) or render(region))
    room.answer("action", "develop", "settle")
    (reveal,) = screen.read(whole=False).moments
    assert sorted(drawn) == ["moment", "shown", "standing"]
    assert re.search('data-moment="(.*?)"', reveal)[1] in re.search('data-moments="(.*?)"', screen.page.html)[1]
    assert screen.read().moments == [reveal]
    assert screen.page.html == follow().page.html


def test_a_screen_that_was_away_briefly_is_told_what_it_missed(room, follow):
    room.new_game(game="pad")
    room.answer("pick", "3", "6")
    assert len(follow(query="after=1.1").page.said) == 1
    room.wait(LATE_SECONDS)
    assert follow(query="after=1.1").page.said == []


def test_the_table_adds_the_win_and_tells_it_again_only_if_a_correction_changes_the_winner(room, follow):
    room.new_game(game="pad")
    screen = follow()
    room.correct(kind="points", seat=1, value=2)
    room.call("/api/answers", fresh(prompt=room.prompt("round", None)["id"], choice="finish"))
    screen.read()
    for points in (1, 2):
        room.correct(kind="points", seat=0, value=points)
        screen.read()
    assert screen.page.said == ["Bo wins. Bo: 2 and Ann: 0.", "Ann and Bo win together. Ann: 2 and Bo: 2."]


def test_an_open_sheet_is_sent_only_when_it_has_changed_and_not_once_it_is_closed(room, follow):
    room.new_game(THREE, "pad")
    screen = follow(query="page=one")
    room.request("/sheets/phones?page=one&sheet=1")
    room.correct(kind="points", seat=0, value=5)
    assert screen.read().sheets == []
    room.claim(0)
    (sheet,) = screen.read().sheets
    assert sheet.startswith("event: sheet\ndata: 1\n")
    assert "#i-phone" in sheet
    room.request("/ping?page=one&sheet=2")
    room.claim(1)
    assert screen.read().sheets == [sheet]


def test_a_phones_sheet_keeps_up_though_its_stream_began_before_it_had_that_seat(room, follow):
    key = room.request("/join", {"name": "Ann"}, key=room.table.snapshot.keyring.guest).json["key"]
    phone = follow(key, query="page=one")
    for number, players in enumerate((["Ann", "Bo"], ["Bo", "Ann"]), 1):
        room.new_game(players, "race")
        phone.read()
        room.request(f"/race/pool?page=one&sheet={number}", key=key)
        room.correct(kind="chips", seat=0, value=17)
        assert phone.read().sheets[-1].startswith(f"event: sheet\ndata: {number}\n")


def display_stream(folder, game, kind, picks):
    with closing(Room(folder, FakeClock())) as room, ExitStack() as stack:
        game(room)
        room.call("/voice", fresh(level="full", speaker="display"))
        display = InThread(stack, room, room.table.snapshot.keyring.display)
        for step in (*[lambda pick=pick: room.answer(kind, pick) for pick in picks], room.undo, room.redo):
            step()
            display.read()
        return display.page.bytes


@pytest.mark.parametrize(
    ("game", "kind", "picks"),
    [
        (lambda room: room.new_game(game="pad"), "pick", (("1", "1"), ("7", "2"))),
        (browsing.race, "action", (("develop", "develop"), ("produce", "settle"))),
        (
            lambda room: (browsing.cosmic(room, face_down=True), room.next()),
            "encounter-card",
            (("attack:4",), ("negotiate",)),
        ),
    ],
    ids=["pad", "race", "cosmic"],
)
def test_the_displays_stream_is_the_same_whatever_was_picked(tmp_path, game, kind, picks):
    first, second = (display_stream(tmp_path / str(n), game, kind, made) for n, made in enumerate(picks))
    assert b'data-waiting-for="Waiting for Bo"' in first
    assert first == second


@pytest.mark.parametrize(
    "game", [lambda room: None, lambda room: room.new_game(game="pad"), browsing.race, browsing.cosmic]
)
def test_a_display_shows_no_control_and_no_key(room, game):
    game(room)
    keyring = room.table.snapshot.keyring
    page = room.request("/display", key=keyring.display).text
    main = page[page.index('id="main"') : page.index('id="moment"')]
    assert "for-display" in main
    assert not re.search(r'<(button|a|input|form)\b|class="qr"', main)
    assert [key for key in (keyring.table, keyring.guest, keyring.code) if key in page] == []


def test_the_displays_code_opens_only_the_display_and_is_renewed_with_the_rest(room):
    room.race()
    keyring, television = room.table.snapshot.keyring, room.app.test_client()
    assert keyring.display == Keyring({"table": keyring.table}).display
    assert television.post("/code", data={"code": keyring.display_code.lower()}).location == "/display"
    at_the_bare_address = television.get("/").text
    assert "for-display" in at_the_bare_address
    # The voice and the reveal's type go by this.
    assert 'data-role="display"' in at_the_bare_address
    refused = television.post("/api/seats/0/claim", json={})
    assert (refused.status_code, refused.json["error"]) == (403, "A display only shows the game, and can do nothing.")
    room.table.renew_keys().result()
    locked = television.get("/display")
    assert (locked.status_code, "Menu → Show on a television" in locked.text) == (401, True)
