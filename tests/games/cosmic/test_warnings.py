"""A move against the rules can be made, but draws a warning. One within them draws none."""

import pytest

from tests.games.cosmic.table import BLUE, GREEN, RED, YELLOW, Table


def test_an_artifact_needs_a_card_in_hand():
    table = Table()
    table.correct("hand", seat=BLUE, value=0)
    assert [table.warning("artifact", "plague:0", by=seat) for seat in (BLUE, GREEN)] == ["no-cards", None]


def test_a_plague_comes_before_the_regroup_ship():
    table = Table()
    table.move(RED, "red1", "warp")
    table.next()
    assert table.warning("artifact", "plague:0", by=BLUE) == "plague"


def test_a_force_field_comes_before_the_cards():
    table = Table()
    table.launch()
    table.tap("ally", "offense:2")
    assert table.warning("artifact", "force-field:2", by=BLUE) is None
    table.tap("encounter-card", "attack:4", by=RED)
    assert table.warning("artifact", "force-field:2", by=BLUE) == "force-field"


@pytest.mark.parametrize(("card", "warning"), [(4, None), ("negotiate", "ionic-gas")])
def test_ionic_gas_needs_a_winner(card, warning):
    table = Table()
    table.launch()
    table.reveal(card, "negotiate")
    assert table.warning("artifact", "ionic-gas", by=GREEN) == warning


def test_the_offense_invites_before_the_defense():
    table = Table()
    table.launch()
    assert table.warning("invite", "everyone", by=RED) is None
    table.tap("invite", "everyone", by=BLUE)
    assert table.warning("invite", "everyone", by=RED) == "too-late"


@pytest.mark.parametrize(("hosts", "warning"), [((RED, BLUE), "out-of-order"), ((), None)])
def test_allies_join_clockwise_at_a_table_that_enters_its_invitations(hosts, warning):
    table = Table(4)
    table.launch()
    for host in hosts:
        table.tap("invite", "everyone", by=host)
    table.tap("ally", "offense:1", by=YELLOW)
    assert table.warning("ally", "offense:1", by=GREEN) == warning


def test_the_fourth_ship_may_be_sent_and_only_the_macrons_first():
    table = Table(green="macron")
    table.tap("destiny", "planet:blue1")
    table.tap("launch", *["planet:red1"] * 3)
    assert table.warning("launch", "planet:red1") is None
    assert [choice for choice in table.offered("launch") if choice.startswith("ships:")] == ["ships:4"]
    table.tap("ally", "offense")
    assert table.warning("ally-ships", "planet:green1") is None
    table.tap("ally-ships", "planet:green1")
    assert table.warning("ally-ships", "planet:green1") == "too-many-ships"


def test_an_own_colour_needs_an_intruder():
    table = Table()
    table.move(GREEN, "green1", "red1")
    table.tap("destiny", "player:0")
    assert [table.warning("defense", f"player:{seat}") for seat in (BLUE, GREEN)] == ["no-intruder", None]


def test_only_those_in_the_encounter_reinforce_and_their_own_side_comes_first():
    table = Table()
    table.launch()
    table.reveal(4, 4)
    assert table.offered("reinforce", BLUE)[0] == "defense:2"
    assert table.warning("reinforce", "defense:4", by=BLUE) is None
    assert table.warning("reinforce", "defense:2", by=GREEN) == "bystander"


def test_a_deal_may_give_the_last_card_and_no_more():
    table = Table()
    table.encounter("negotiate", "negotiate")
    table.correct("hand", seat=RED, value=1)
    table.tap("deal", "agree", "agree")
    assert table.warning("terms", "give:0") is None
    table.tap("terms", "give:0")
    assert table.warning("terms", "give:0") == "short-hand"


def test_an_offense_with_no_cards_draws_a_new_hand_as_the_turn_starts():
    table = Table()
    table.correct("hand", seat=RED, value=0)
    assert table.warning("begin", "regroup") == "no-cards"
    table.launch()
    assert table.hands == [8, 8, 8]


def test_an_offense_that_runs_out_later_draws_none_and_may_end_the_turn():
    table = Table()
    table.launch()
    table.correct("hand", seat=RED, value=0)
    assert ["none" in table.offered("encounter-card", seat) for seat in (RED, BLUE)] == [True, False]
    assert table.warning("encounter-card", "attack:4", by=RED) == "no-cards"
    table.reveal(4, 4)
    assert table.hands == [0, 7, 8]


@pytest.mark.parametrize("alien", ["miser", None])
def test_a_second_encounter_needs_a_card_in_the_hand_and_a_hoard_is_not_enough(alien):
    table = Table(red=alien)
    table.correct("hand", seat=RED, value=1)
    table.encounter(20, 4)
    assert table.warning("next", "again") == "no-encounter-card"


def test_no_new_hand_is_drawn_for_a_second_encounter():
    table = Table()
    table.correct("hand", seat=RED, value=1)
    table.encounter(20, 4)
    table.tap("next", "again")
    table.launch(planet="blue2")
    assert table.hands[RED] == 0


def test_a_zap_is_idle_only_on_a_power_that_can_no_longer_join_the_encounter():
    table = Table(4, green="human", yellow="virus")
    table.launch()
    assert [table.warning("zap", f"cosmic-zap:{seat}") for seat in (GREEN, YELLOW)] == [None, "power-idle"]


def test_a_defense_with_no_cards_draws_a_new_hand():
    table = Table()
    table.correct("hand", seat=BLUE, value=0)
    table.encounter(4, 4)
    assert table.hands == [7, 7, 8]


def test_a_quash_with_no_deal_does_nothing():
    table = Table()
    table.launch()
    table.tap("artifact", "more", "quash", by=GREEN)
    assert not table.prompt("lose")


def test_an_overruled_warning_stays_overruled_when_an_earlier_answer_changes():
    table = Table(green="macron")
    table.launch()
    table.tap("ally", "offense:2")
    table.correct("change", move=table.answer("launch"), choice="ships:1")
    assert table.view.players[GREEN].gate == 2
