"""Whatever a player is called, the name stays text."""

import csv
import io
import re
from contextlib import closing
from html.parser import HTMLParser

import pytest

from companion.web.rendering.wording import isolated
from tests.room import FakeClock, Room
from tests.verbs import fresh
from tests.web import browsing

PLAIN = ("Ann", "Bo", "Cyril", "Daiki")
AWKWARD = ("<img src=x onerror=a()>\"' b='", '=1+1,"{n}{{7*7}}%s%(n)d%', "\u202eשרה 🎲\u2069", "</script><!--&amp;\\")
OVERRIDES = re.compile("[\u202a-\u202e]")


class Outline(HTMLParser):
    """A page's tags with the names of their attributes, and its text."""

    def __init__(self, page):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, [name for name, _ in attrs]))

    def handle_data(self, data):
        # What `bdi` holds cannot turn its surroundings round.
        self.text += OVERRIDES.sub("", data) if self.tags[-1:] and self.tags[-1][0] == "bdi" else data


def every_page(path, game, players):
    """During a game, with another on the shelf, and once it has been ended."""
    with closing(Room(path, FakeClock())) as room:
        room.new_game(players)
        game(room, players)
        keys = [room.claim(seat) for seat in range(len(players))]
        pages = {("table", url): got for url, got in browsing.everything(room, room.key).items()}
        for who, key in {"seat": keys[0], "guest": room.table.snapshot.keyring.guest}.items():
            pages[who, "/"] = browsing.fetch(room, "/", key)
        game_id = room.table.snapshot.running_game.record.id
        room.call(f"/games/{game_id}/end", fresh(ending="awarded", winners=[0, 1, 2, 3]))
        ended = ("/", "/history", "/history/statistics", "/players", "/export.csv", f"/history/{game_id}")
        for url in (*ended, f"/history/{game_id}/log"):
            pages["ended", url] = browsing.fetch(room, url, room.key)
        return pages


@pytest.mark.slow
@pytest.mark.parametrize("game", [browsing.race, browsing.light_race, browsing.cosmic])
def test_awkward_names_change_no_pages_markup_and_reach_no_header(tmp_path, game):
    plain, awkward = (every_page(tmp_path / str(n), game, names) for n, names in enumerate((PLAIN, AWKWARD)))
    for where, (response, body) in awkward.items():
        assert response.status_code == plain[where][0].status_code, where
        assert str(response.headers).isascii(), where
        assert "onerror" not in str(response.headers), where
        if response.mimetype == "text/html" or where[1] == "/live":
            page = Outline(body.decode())
            assert sorted(page.tags) == sorted(Outline(plain[where][1].decode()).tags), where
            assert not OVERRIDES.search(page.text), where
    for where in (("table", "/"), ("guest", "/"), ("ended", "/history")):
        assert all(AWKWARD[seat] in Outline(awkward[where][1].decode()).text for seat in (0, 1, 3)), where
    cells = [cell for row in csv.reader(io.StringIO(awkward["ended", "/export.csv"][1].decode())) for cell in row]
    assert [cell for cell in cells if "1+1" in cell] == [f"'{AWKWARD[1]}"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Žofie 🎲", "Žofie 🎲"),
        ("\u202eAnn", "Ann"),
        ("שרה", "\u2068שרה\u2069"),
        ("\u2069علي\u2067", "\u2068علي\u2069"),
    ],
)
def test_a_name_cannot_turn_its_sentence_round(name, shown):
    assert isolated(name) == shown
