"""Hazards, the destiny deck and the flares' effects."""

import json

import pytest

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.cards.flares import FLARES
from companion.play.refusals import BadInput
from tests.games.cosmic.table import BLUE, RED, Table, words

WITH_HAZARDS = {"depth": "encounters", "boxes": ["conflict", "odyssey"], "hazards": True}


def in_force(table):
    return [hazard.id for hazard in table.view.hazards]


def meet(table, hazard=None):
    """A new encounter for red, with a warning if it is to have a hazard."""
    table.correct(kind="turn", offense=RED)
    table.tap("destiny", "player:1")
    if hazard:
        assert table.prompt("hazard") is None
        table.tap("hazard-warning", "warning")
        table.tap("hazard", hazard)


def test_a_hazard_lasts_as_long_as_its_card_says():
    table = Table(3, WITH_HAZARDS)
    meet(table, "black-hole")
    assert (in_force(table), table.prompt("hazard")) == (["black-hole"], None)
    for hazard, staying in (
        ("alliance", ["alliance"]),
        ("witness", ["alliance", "witness"]),
        ("re-reinforcement", ["alliance", "witness", "re-reinforcement"]),
        ("meteor-storm", ["alliance", "witness", "re-reinforcement"]),
        ("entropy-beast", ["alliance", "entropy-beast"]),
    ):
        meet(table, hazard)
        meet(table)
        assert in_force(table) == staying
    table.correct(kind="discard-hazard", hazard="alliance")
    assert in_force(table) == ["entropy-beast"]


def test_in_the_danger_zone_no_warning_is_needed():
    table = Table(3, WITH_HAZARDS)
    meet(table, "danger-zone")
    meet(table)
    assert "black-hole" in table.offered("hazard")


def test_without_the_hazard_deck_a_warning_turns_up_nothing():
    table = Table(3, {**WITH_HAZARDS, "hazards": False})
    meet(table)
    table.tap("hazard-warning", "warning")
    assert table.prompt("hazard") is None


@pytest.mark.parametrize(("hazard", "may_differ"), [("odd-way-to-win-a-war", True), ("mirror-universe", False)])
def test_the_result_can_be_overruled_under_a_hazard_that_may_decide_it(hazard, may_differ):
    table = Table(3, WITH_HAZARDS)
    meet(table, hazard)
    table.tap("launch", "ships:1")
    table.next()
    table.tap("encounter-card", "attack:5", by=RED)
    table.tap("encounter-card", "attack:20", by=BLUE)
    assert ("overrule:offense_wins" in table.offered("resolve")) == may_differ


def test_the_destiny_deck_is_shuffled_when_one_card_is_left():
    table, due = Table(3, {"depth": "encounters"}), []
    for draw in range(1, 30):
        due += [draw] if table.view.reshuffle else []
        table.tap("destiny", "player:0")
        table.tap("defense", "redraw")
    # It has 14 cards.
    assert due == [14, 27]


def test_the_invasion_cards_count():
    table = Table(3, {"depth": "encounters", "boxes": ["conflict"]}, blue="invader")
    table.tap("power:invader", "invasion")
    assert (table.view.destiny_cards, table.view.destiny_left) == (17, 16)


def test_after_a_catch_up_the_deck_is_not_known_until_it_is_counted():
    table = Table(3, {"depth": "encounters"})
    table.correct(kind="catch-up", offense=BLUE)
    assert (table.view.destiny_left, table.view.reshuffle) == (None, False)
    with pytest.raises(BadInput, match="destiny-deck"):
        table.correct(kind="destiny-deck", value=15)
    table.correct(kind="destiny-deck", value=1)
    assert table.view.reshuffle


@pytest.mark.parametrize(("seat", "kind"), [(RED, "super"), (BLUE, "wild")])
def test_a_played_flare_shows_its_effect(seat, kind):
    table = Table(red="virus")
    table.tap("flare", "more", f"{kind}:virus", by=seat)
    assert words(table.view.flare.effect) == getattr(FLARES["virus"], kind).text


def test_every_alien_has_a_flare():
    assert FLARES.keys() == ALIENS.keys()


def test_the_flares_agree_with_the_reference(shared):
    for flare in json.loads((shared / "cosmic" / "flares.json").read_text()):
        for kind in ("wild", "super"):
            ours, theirs = getattr(FLARES[flare["id"]], kind), flare[kind]
            assert (ours.role, list(ours.phases)) == (theirs["role"], theirs["phases"])
            assert ours.text.replace("’", "'") == theirs["effect"].replace("’", "'")
