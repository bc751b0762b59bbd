"""What the screens say of a round, read from the pages as the server draws them."""

import re
from contextlib import closing

from markupsafe import Markup

from tests.regions import element_at
from tests.web.scenes import lay
from tests.web.test_regions import Following


def region(room, name, path="/", key=None):
    page = room.request(path, key=key).text
    return element_at(page, re.search(f'<\\w+ data-region="{name}"', page).start())


def said(room, name, path="/", key=None):
    return Markup(region(room, name, path, key)).striptags()


def ticked(room):
    return re.findall(r'<li class="done".*?data-phase="(\w+)"', region(room, "phases"), re.DOTALL)


def test_a_phase_that_asks_nothing_stays_on_the_screen_until_a_later_one_is_answered(room):
    room.race()
    room.answer("action", "explore-5", "develop")
    assert (said(room, "heading").split(" Round")[0], ticked(room)) == ("Explore Develop", [])
    room.answer("develop", None, "none")
    assert (said(room, "heading").split(" Round")[0], ticked(room)) == ("Develop", ["explore"])
    assert "Ann See 7, keep 1 Place or pass" in said(room, "head-0")
    assert "Bo No development" in said(room, "head-1")


def test_a_rounds_last_phase_stays_for_each_seat_until_it_has_picked(room):
    room.race()
    room.answer("action", "explore-5", "explore-1-1")
    room.answer("action", "settle", key=room.claim(0))
    assert ticked(room) == []
    assert said(room, "head-0").startswith("Ann pick is in")
    assert said(room, "head-1").startswith("Bo See 3, keep 2")


def test_it_is_plain_who_is_awaited_and_who_has_a_phone(room):
    room.race()
    key = room.claim(1)
    room.answer("action", "settle", "settle")
    assert said(room, "heading").endswith("Waiting for everyone")
    room.answer("settle", None, "none")
    assert said(room, "heading").endswith("Waiting for: Ann")
    assert said(room, "others", "/seat", key) == "Waiting for: Ann"
    heads = [region(room, f"head-{seat}") for seat in (0, 1)]
    assert [("band lit" in head, "has a phone" in head) for head in heads] == [(True, False), (False, True)]


def score(room, seat):
    return Markup(re.search(r'(?s)<b class="score.*?</b>', region(room, f"head-{seat}"))[0]).striptags()


def test_a_score_counts_what_is_suggested_and_says_so(room):
    room.race()
    for card in ("gem-world", "spice-world", "comet-zone"):
        room.correct(kind="add-card", seat=0, card=card, good=True)
    room.answer("action", "consume-x2", "settle")
    lay(room, 1, "new-sparta", "rebel-fuel-cache")
    assert [score(room, 0), score(room, 1)] == ["6", "≈2"]
    room.next()
    assert [score(room, 0), score(room, 1)] == ["≈10", "2"]
    room.next()
    assert score(room, 0) == "10"


def test_a_tile_says_what_its_card_is_and_hidden_scores_stay_hidden(room):
    room.race()
    room.correct(kind="add-card", seat=1, card="new-galactic-order")
    room.correct(kind="add-card", seat=1, card="asteroid-belt", good=True)
    looks = [look.split() for look in re.findall(r'class="(tile [^"]*)"', region(room, "tiles-1"))]
    assert [look[1:4] for look in looks] == [["military", "placed"], ["development"], ["world", "rare", "windfall"]]
    assert "6 4VP New Galactic Order" in said(room, "tiles-1")
    room.correct(kind="hide-scores", hidden=True)
    assert "6 ?VP New Galactic Order" in said(room, "tiles-1")


def test_a_pick_redraws_no_tableau(room):
    room.race()
    key = room.claim(0)
    with closing(Following(room)) as table:
        room.answer("action", "settle", key=key)
        assert sorted(table.read().changed) == ["head-0", "heading", "rewind", "status"]
