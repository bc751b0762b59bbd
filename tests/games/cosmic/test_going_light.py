"""A Full game drops to Light, and goes on from where it stood."""

import pytest

from companion.games.cosmic.game import COSMIC
from companion.play.refusals import BadInput, Outdated
from tests.games.cosmic.table import BLUE, GREEN, RED, Table


def go_light(table):
    table.correct("depth", depth="light")


def lost(table):
    return [any(alien.lost for alien in player.aliens) for player in table.view.players]


def test_colonies_aliens_tokens_lost_powers_and_the_turn_are_kept():
    table = Table(red="warrior", blue="virus", green="masochist")
    table.encounter(20, 4)
    table.tap("next", "pass")
    table.lose(BLUE, "blue2", "blue3")
    table.lose(GREEN, "green1", "green2", "green3")
    go_light(table)
    assert (table.view.depth, table.view.offense, table.colonies) == ("light", BLUE, [1, 0, 0])
    assert [player.aliens[0].id for player in table.view.players] == ["warrior", "virus", "masochist"]
    assert table.view.players[RED].counters == {"tokens": 1}
    assert lost(table) == [False, True, False]
    assert table.log[-1] == "Correction: The game goes on at the Light depth"

    table.tap("tally", "regain-power", by=BLUE)
    table.tap("tally", *["plus"] * 4, by=RED)
    table.tap("turn", "finish")
    assert lost(table) == [False, False, False]
    assert COSMIC.result(table.state).winners == (RED,)


def test_the_encounter_is_dropped_with_its_clock():
    table = Table()
    table.encounter("negotiate", "negotiate")
    go_light(table)
    assert {prompt.kind for prompt in COSMIC.prompts(table.state)} == {"turn", "tally"}
    assert (table.view.offense, table.view.defense, table.view.players[RED].gate) == (RED, None, 0)


def test_a_colony_that_a_deal_has_promised_counts():
    table = Table()
    table.encounter("negotiate", "negotiate")
    table.tap("deal", "agree", "agree")
    table.tap("terms", "swap")
    go_light(table)
    assert table.colonies == [1, 1, 0]


def test_there_is_no_way_up_and_no_second_drop():
    table = Table(options={"depth": "light"})
    with pytest.raises(BadInput):
        table.correct("depth", depth="full")
    with pytest.raises(Outdated):
        go_light(table)
