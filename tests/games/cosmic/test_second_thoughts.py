"""Late cards, changed answers and corrections."""

import pytest

from companion.play.refusals import BadInput, NotAllowed, Outdated
from tests.games.cosmic.table import BLUE, GREEN, RED, Table


def test_a_tap_on_an_alien_zaps_it_after_its_effect_was_applied():
    table = Table(blue="zombie")
    table.encounter(20, 4)
    table.tap("return", "suggested")
    assert table.warp == [0, 0, 0]
    table.tap("zap", "cosmic-zap:1")
    table.tap("zapper", "player:2")
    assert (table.warp, table.hands) == ([0, 4, 0], [7, 7, 7])


@pytest.mark.parametrize(("zap", "totals"), [("cosmic-zap:0", [43, 6]), ("cosmic-zap:0:back", [7, 24])])
def test_an_earlier_use_stands_unless_the_zap_goes_back_to_it(zap, totals):
    table = Table(red="mirror")
    table.launch()
    table.tap("power:mirror", "use")
    table.reveal(4, 20)
    table.tap("artifact", zap, by=BLUE)
    assert table.totals == totals


def test_a_zapped_card_zap_lets_the_first_card_stand():
    table = Table(red="virus")
    table.launch()
    table.reveal(10, 4)
    table.tap("artifact", "cosmic-zap:0", by=BLUE)
    table.tap("artifact", "card-zap", by=RED)
    assert table.totals == [30, 8]
    table.tap("artifact", "card-zap", by=GREEN)
    assert (table.totals, table.hands) == ([13, 8], [6, 6, 7])


def test_a_card_zap_on_a_flare_takes_back_the_corrections_that_carried_it_out():
    table = Table(red="void")
    table.tap("flare", "more", "super:void", by=RED)
    assert table.view.flare_to_enter
    table.move(BLUE, "blue1", "removed")
    table.tap("artifact", "card-zap", by=BLUE)
    assert (table.view.players[BLUE].removed, table.hands) == (0, [7, 7, 8])


def test_a_zap_after_the_result_can_take_back_the_spiffs_landing():
    table = Table(red="spiff")
    table.launch()
    table.reveal(4, 20)
    table.tap("power:spiff", "use")
    table.tap("resolve", "resolve")
    table.tap("zap", "cosmic-zap:0:back")
    assert (table.warp, table.colonies) == ([3, 0, 0], [0, 0, 0])


def test_a_zap_after_the_result_can_take_back_an_upset_that_the_reincarnator_won_by():
    table = Table(red="reincarnator")
    table.correct("incarnation", seat=RED, alien="loser")
    table.launch()
    table.tap("power:loser", "use")
    table.reveal(4, 20)
    table.tap("resolve", "resolve")
    table.tap("zap", "cosmic-zap:0:back")
    assert table.warp == [3, 0, 0]


def test_a_zapped_citadel_is_not_built_and_its_card_is_spent():
    table = Table(green="citadel")
    table.tap("destiny", "player:1")
    table.tap("power:citadel", "planet:blue1", "attack:20")
    table.tap("artifact", "cosmic-zap:2", by=BLUE)
    assert (table.view.players[BLUE].planets[0].citadels, table.hands) == ((), [8, 7, 7])


def test_a_card_that_goes_back_in_time_still_comes_from_the_hoard():
    table = Table(green="miser")
    table.encounter(4, "negotiate")
    table.tap("power:miser", "use")
    table.tap("artifact", "ionic-gas", by=GREEN)
    assert (table.hands, table.view.players[GREEN].counters) == ([7, 7, 8], {"hoard": 7})


@pytest.fixture
def mirrored():
    table = Table(red="reserve", blue="mirror")
    table.launch()
    table.tap("power:mirror", "use")
    table.reveal(4, 20)
    return table


def test_a_zap_that_goes_back_leaves_a_cancelled_reinforcement_cancelled(mirrored):
    mirrored.tap("reinforce", "defense:5", by=BLUE)
    mirrored.tap("power:reserve", "cancel")
    mirrored.tap("artifact", "cosmic-zap:1:back", by=GREEN)
    assert (mirrored.totals, mirrored.hands) == ([7, 24], [6, 6, 7])


def test_two_zaps_cost_their_players_a_card_each_whichever_goes_back_further(mirrored):
    mirrored.tap("zap", "cosmic-zap:0")
    mirrored.tap("zapper", "player:2")
    mirrored.tap("flare", "more", "wild:void", by=BLUE)
    mirrored.tap("zap", "cosmic-zap:1:back")
    mirrored.tap("zapper", "player:0")
    assert mirrored.hands == [6, 7, 7]


def test_a_changed_past_leaves_every_ally_that_a_force_field_sent_home_out():
    table = Table(4, red="mutant")
    table.correct("hand", seat=RED, value=5)
    table.launch()
    table.tap("power:mutant", "fill")
    table.tap("ally", "offense:2", "offense:2")
    table.tap("artifact", "force-field:2", by=BLUE)
    table.tap("force-field", "player:3")
    table.tap("artifact", "cosmic-zap:0:back", by=BLUE)
    assert [player.gate for player in table.view.players] == [3, 0, 0, 0]


def test_a_changed_card_changes_the_result():
    table = Table()
    table.encounter(20, 4)
    table.correct("change", move=table.view.sides[1].card_move, choice="attack:40")
    assert (table.warp, table.colonies) == ([3, 0, 0], [0, 0, 0])


def test_a_forgotten_reinforcement_joins_the_phase_that_it_missed():
    table = Table()
    table.encounter(8, 8)
    table.correct("change", move=table.answer("resolve"))
    table.tap("reinforce", "offense:2", by=RED)
    assert (table.totals, table.colonies) == ([13, 12], [1, 0, 0])


def test_after_a_changed_destiny_only_the_planet_is_asked_again():
    table = Table(4)
    table.launch(ships=2)
    table.tap("ally", "offense:4", by=GREEN)
    table.correct("change", move=table.answer("destiny"), choice="player:3")
    table.tap("aim", "planet:yellow2")
    assert [player.gate for player in table.view.players] == [2, 0, 4, 0]


@pytest.mark.parametrize(("kind", "again"), [("launch", "planet:red1"), ("ally", "offense")])
def test_later_answers_wait_for_a_fleet_that_is_picked_anew(kind, again):
    table = Table()
    table.launch(ships=1)
    table.tap("ally", "offense:1")
    table.reveal(10, 10)
    table.correct("change", move=table.answer(kind), choice=again)
    if kind == "launch":
        table.tap("launch", "planet:red2", "done")
    else:
        table.tap("ally-ships", "planet:green1", "planet:green2", "done")
    assert table.totals == [13, 14]


def test_an_overruled_outcome_replaces_the_one_already_applied():
    table = Table()
    table.encounter(20, 4)
    table.correct("outcome", outcome="both_lose")
    assert table.warp == [3, 4, 0]


def test_a_correction_can_add_to_a_fleet_and_make_an_ally():
    table = Table()
    table.launch()
    table.move(RED, "red1", "gate")
    table.move(GREEN, "green1", "beside", 2)
    table.reveal(10, 10)
    assert table.totals == [14, 16]


def test_saying_who_played_a_zap_leaves_a_card_zap_on_time():
    table = Table(red="virus")
    table.tap("zap", "cosmic-zap:0")
    table.tap("zapper", "player:1")
    assert table.warning("artifact", "card-zap", by=RED) is None


def test_a_power_switched_off_does_nothing():
    table = Table(red="virus")
    table.correct("power", seat=RED, switch="off")
    table.encounter(10, 4)
    assert table.totals == [13, 8]


def test_changing_the_turn_sends_the_gate_home():
    table = Table()
    table.launch()
    table.correct("turn", offense=GREEN)
    table.next()
    assert (table.view.offense, table.view.players[RED].gate, table.warp) == (GREEN, 0, [0, 0, 0])


@pytest.mark.parametrize(
    ("fields", "refusal"),
    [
        ({"kind": "magic"}, BadInput),
        ({"kind": "hand", "seat": 5, "value": 1}, BadInput),
        ({"kind": "hand", "seat": 0, "value": -1}, BadInput),
        ({"kind": "hand", "seat": True, "value": 1}, BadInput),
        ({"kind": "colonies", "seat": 0, "value": 1}, BadInput),
        ({"kind": "ships", "seat": 0, "source": "red1", "to": "beside"}, BadInput),
        ({"kind": "turn", "offense": 1, "seat": 1}, BadInput),
        ({"kind": "ships", "seat": 0, "source": "red1", "to": "pink1"}, BadInput),
        ({"kind": "ships", "seat": 0, "source": "red1", "to": "warp", "n": 5}, Outdated),
        ({"kind": "change", "move": 99}, Outdated),
        ({"kind": "change", "move": 1, "choice": "nonsense"}, BadInput),
        ({"kind": "change", "move": 1, "seat": BLUE}, NotAllowed),
    ],
)
def test_a_bad_correction_is_refused(fields, refusal):
    table = Table()
    table.launch()
    with pytest.raises(refusal):
        table.correct(**fields)


def test_an_answer_that_is_reopened_can_be_kept_or_removed():
    table = Table()
    table.launch()
    table.tap("ally", "offense:2")
    for choice, gate in (("keep", 2), ("remove", 0)):
        table.correct("change", move=table.answer("ally"))
        table.tap("revise", choice)
        assert table.view.players[GREEN].gate == gate


def test_an_alien_cannot_be_shared_but_can_be_taken_away():
    table = Table(red="virus")
    with pytest.raises(BadInput):
        table.correct("alien", seat=BLUE, alien="virus")
    table.correct("alien", seat=RED, alien=None)
    assert table.view.players[RED].aliens == ()
