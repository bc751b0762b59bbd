"""What only a live table asks of the expansions: choices that no worked scenario has a step for."""

import pytest

from companion.games.cosmic.aliens import BOXES
from companion.games.cosmic.game import COSMIC
from companion.play.protocol import Answer, Source
from companion.play.refusals import BadInput, Outdated
from tests.games.cosmic.table import BLUE, GREEN, RED, Table, words

ALL = {"boxes": list(BOXES)}
ENCOUNTERS = {**ALL, "depth": "encounters"}


def test_a_power_is_played_only_with_its_box():
    tables = [Table(options={"boxes": boxes}, blue="symbiote") for boxes in (["incursion"], ["alliance"])]
    assert [table.ships(BLUE)["blue1"] for table in tables] == [8, 4]


def test_statistics_are_kept_apart_by_the_boxes_in_play():
    variants = [COSMIC.variant(options) for options in ({}, {"boxes": []}, {"boxes": ["storm", "conflict"]})]
    assert list(map(words, variants)) == ["Base game", "Base game", "Cosmic Conflict · Cosmic Storm"]


def test_correcting_the_alien_before_play_sets_it_up_afresh():
    table = Table(options=ALL, blue="symbiote")
    table.correct("alien", seat=BLUE, alien="pygmy")
    assert table.ships(BLUE) == {f"blue{n}": 2 for n in range(1, 11)}
    table.correct("alien", seat=BLUE, alien="glutton")
    assert (len(table.view.players[BLUE].planets), table.hands) == (5, [8, 10, 8])


def test_one_answer_overrules_a_result_that_an_unplayed_power_could_decide():
    table = Table(options=ALL, blue="arcade", green="virus")
    table.launch()
    table.reveal(20, 4)
    assert table.offered("resolve") == ["resolve"]
    table = Table(options=ALL, blue="architect")
    table.launch()
    table.reveal(20, 4)
    table.tap("resolve", "overrule:defense_wins")
    assert (table.warp, words(table.view.why)) == ([3, 0, 0], "The table overruled the cards.")


def test_a_power_that_answers_a_loss_is_shown_when_ships_are_lost():
    table = Table(options=ALL, green="lloyd")
    table.launch()
    table.reveal(20, 4)
    assert table.view.reminders == ()
    table.tap("resolve", "resolve")
    assert [reminder.seat for reminder in table.view.reminders] == [GREEN]


def test_filch_cannot_take_a_card_that_the_gambler_put_under_the_deck():
    table = Table(red="gambler", blue="filch")
    table.launch()
    table.reveal(20, 4)
    table.tap("power:gambler", "uncalled")
    table.tap("resolve", "resolve")
    assert table.prompt("power:filch") is None


def test_the_fungus_says_when_it_sends_the_ship_that_carries_its_stack():
    table = Table(options=ALL, red="fungus")
    table.encounter(20, 4)
    table.tap("next", "again")
    table.tap("destiny", "planet:green1")
    table.tap("launch", "planet:blue1", "done")
    table.tap("power:fungus", "planet:blue1")
    table.reveal(0, 0)
    assert table.totals == [5, 4]


def test_the_tyrant_loses_a_captured_ship_in_place_of_its_own():
    table = Table(options=ALL, red="tyrant")
    table.move(GREEN, "green1", "held:tyrant")
    table.launch()
    table.reveal(0, 20)
    table.tap("power:tyrant", "player:2")
    table.tap("resolve", "resolve")
    assert (table.warp, table.view.players[RED].returning) == ([2, 0, 1], 1)


def test_the_magnet_makes_a_player_match_its_ships():
    table = Table(options=ALL, blue="magnet")
    table.launch(ships=1)
    table.tap("power:magnet", "match:0", "ships:3")
    table.reveal(0, 0)
    assert table.totals == [4, 4]


def test_the_joker_names_another_wild_card_and_uses_each_token_once():
    table = Table(options=ALL, red="joker")
    table.tap("power:joker", "attack:6")
    table.launch()
    table.reveal(6, 6)
    table.tap("power:joker", "defense", "defense:negotiate")
    assert table.warning("power:joker", "offense:negotiate") == "power"


def test_a_zap_takes_back_a_flight_and_the_cards_are_entered_after_all():
    table = Table(options=ALL, blue="coward")
    table.launch()
    table.tap("power:coward", "use")
    assert [reminder.seat for reminder in table.view.reminders] == [BLUE]
    table.tap("zap", "cosmic-zap:1")
    assert (table.hands, bool(table.prompt("encounter-card"))) == ([8, 8, 8], True)


def test_a_zap_gives_back_the_cards_that_the_laser_has_just_picked():
    table = Table(options=ALL, red="laser")
    table.launch()
    assert table.hands[BLUE] == 4
    table.tap("zap", "cosmic-zap:0")
    assert table.hands[BLUE] == 8


def fight_coarsely(table, defenders=2):
    table.tap("destiny", "player:1")
    table.tap("launch", "ships:2")
    table.tap("defenders", f"ships:{defenders}")
    table.reveal(20, 4)
    table.tap("resolve", "resolve")


def test_without_planets_a_pygmys_colonies_still_count_half():
    table = Table(options=ENCOUNTERS, blue="pygmy")
    fight_coarsely(table)
    table.tap("next", "again")
    assert table.colonies[RED] == 0
    fight_coarsely(table)
    assert table.colonies[RED] == 1


@pytest.mark.parametrize(("aliens", "colonies"), [({"red": "winner"}, 2), ({"blue": "filth"}, 0)])
def test_without_planets_a_power_still_gives_or_denies_a_colony(aliens, colonies):
    table = Table(options=ENCOUNTERS, **aliens)
    fight_coarsely(table)
    assert table.colonies[RED] == colonies


def test_without_hands_the_genius_claims_its_win():
    table = Table(options=ENCOUNTERS, green="genius")
    table.tap("power:genius", "player:2")
    table.tap("begin", "regroup")
    assert table.view.winners == (GREEN,)


def hoard(table, seat):
    return table.view.players[seat].counters["hoard"]


def test_the_chronos_sends_a_card_from_the_hoard_back_there():
    table = Table(3, {"boxes": ["incursion"]}, red="chronos", blue="miser")
    table.launch()
    table.tap("power:miser", "use")
    table.reveal(4, 10)
    assert (table.hands, hoard(table, BLUE)) == ([7, 8, 8], 7)
    table.tap("power:chronos", "use")
    assert (table.hands, hoard(table, BLUE)) == ([8, 8, 8], 8)


def test_cards_go_back_to_where_they_came_from_when_the_offense_has_none():
    table = Table(3, blue="miser")
    table.launch()
    table.tap("ally", "defense:1", by=GREEN)
    table.tap("power:miser", "use")
    table.tap("kicker", "times:2", by=BLUE)
    table.tap("encounter-card", "more", f"intimidate:19:{GREEN}", by=BLUE)
    table.tap("encounter-card", "none", by=RED)
    assert (table.hands, hoard(table, BLUE)) == ([8, 8, 8], 8)


def test_a_correction_adds_a_horde_token_or_puts_one_away():
    table = Table(3, {"boxes": ["alliance"]}, blue="horde")
    table.move(BLUE, "supply", "blue1", 3)
    table.move(BLUE, "blue2", "supply")
    assert (table.ships(BLUE)["blue1"], table.ships(BLUE)["blue2"], table.view.players[BLUE].extra_ships) == (7, 3, 2)
    with pytest.raises(Outdated):
        table.move(BLUE, "blue1", "supply", 3)
    for seat, to in ((RED, "red1"), (BLUE, "warp")):
        with pytest.raises(BadInput):
            table.move(seat, "supply", to)
    table.encounter(40, 4)
    assert (table.warp[BLUE], table.view.players[BLUE].extra_ships) == (5, 0)


def test_only_the_industrialists_tokens_can_be_corrected_to_below_zero():
    table = Table(3, {"boxes": ["conflict"]}, red="industrialist", blue="warrior")
    table.correct("tokens", seat=RED, value=-7)
    with pytest.raises(BadInput):
        table.correct("tokens", seat=BLUE, value=-1)
    table.encounter(20, 4)
    assert table.totals == [16, 8]


def test_without_planets_the_defense_is_counted_again_where_the_worm_moves_the_gate():
    table = Table(options=ENCOUNTERS, red="worm")
    table.tap("destiny", f"player:{BLUE}")
    table.tap("launch", "ships:3")
    table.tap("defenders", "ships:4")
    table.reveal(6, 6)
    table.tap("power:worm", "use")
    assert table.prompt("resolve") is None
    table.tap("power:worm", "ships:1")
    table.tap("resolve", "resolve")
    assert (table.totals, table.view.players[BLUE].home_colonies) == ([9, 7], 4)


def test_cards_are_laid_before_the_sloth_shows_its_ships_and_wait_for_them():
    table = Table(options={**ENCOUNTERS, "face_down": True}, green="sloth")
    table.tap("destiny", f"player:{BLUE}")
    table.tap("launch", "ships:3")
    table.tap("defenders", "ships:4")
    table.tap("ally", "offense")
    for seat in (RED, BLUE):
        table.send(Answer(table.prompt("encounter-card", seat).key, "attack:6", Source.SEAT))
    table.tap("power:sloth", "ships:2")
    table.tap("reveal", "reveal")
    assert table.totals == [11, 10]


def test_the_sloths_ships_are_asked_for_if_the_cards_were_tapped_in_first():
    table = Table(options=ALL, red="sloth")
    table.tap("destiny", "planet:blue1")
    table.tap("launch", "done")
    table.reveal(6, 6)
    assert table.prompt("resolve") is None
    table.tap("power:sloth", "ships:4")
    assert table.totals == [10, 10]


def test_the_will_still_picks_its_opponent_after_one_tap_for_destiny_and_aim():
    table = Table(red="will")
    table.tap("destiny", "planet:blue1")
    table.tap("power:will", f"player:{GREEN}")
    assert (table.view.defense, table.view.target, table.prompt("aim").suggested) == (GREEN, None, "planet:green1")
