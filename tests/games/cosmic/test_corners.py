"""Rare turns of play: powers that meet, the order of questions, and going back more than once."""

import pytest

from companion.games.cosmic.game import COSMIC
from companion.play.refusals import Outdated
from tests.games.cosmic.table import BLUE, GREEN, RED, YELLOW, Table, words


def required(table):
    return [prompt.kind for prompt in COSMIC.prompts(table.state) if prompt.required]


def test_the_reincarnator_plays_its_second_alien_with_that_aliens_tokens_and_is_zapped_by_its_name():
    table = Table(red="reincarnator")
    table.correct("tokens", seat=RED, value=4)
    table.encounter(4, 20)
    table.tap("power:reincarnator", "alien:warrior")
    assert [alien.id for alien in table.view.players[RED].aliens] == ["reincarnator", "warrior"]
    assert table.view.players[RED].counters == {"tokens": 0}
    assert words(table.prompt("zap").option("cosmic-zap:0").label) == "Cosmic Zap on Warrior"


def test_the_reincarnator_may_follow_the_gambler_with_the_sorcerer_but_not_with_itself():
    table = Table(red="reincarnator")
    table.correct("incarnation", seat=RED, alien="gambler")
    table.encounter(4, 20)
    assert table.warning("power:reincarnator", "alien:sorcerer") is None
    assert not {"alien:gambler", "alien:reincarnator"} & set(table.offered("power:reincarnator"))


def test_an_empty_hoard_can_only_be_replaced_and_leaves_the_vulch_nothing():
    table = Table(red="miser", blue="vulch")
    table.correct("hoard", seat=RED, value=0)
    assert table.offered("power:miser") == ["new-hoard"]
    table.tap("power:miser", "new-hoard")
    assert (table.view.players[RED].counters, table.prompt("power:vulch")) == ({"hoard": 8}, None)


def test_a_hoard_that_is_corrected_to_nothing_while_it_is_open_stays_at_nothing():
    table = Table(red="miser")
    table.tap("power:miser", "use")
    table.correct("hoard", seat=RED, value=0)
    table.tap("artifact", "mobius-tubes", by=RED)
    assert (table.view.players[RED].counters, table.hands[RED]) == ({"hoard": 0}, 8)


def test_ships_that_the_healer_brought_back_no_longer_count_as_lost_for_the_remora():
    table = Table(4, red="remora", yellow="healer")
    table.move(GREEN, "green5", "warp")
    table.launch()
    table.move(RED, "red4", "warp")
    table.tap("ally", "defense:1", by=GREEN)
    table.reveal(4, 20)
    table.next()
    assert words(table.prompt("power:healer").option("player:0").label) == "red’s 3 ships"
    table.tap("power:healer", "player:0")
    table.tap("rewards", "cards:0")
    assert "ship" in table.offered("power:remora")


def test_the_vulch_searches_only_as_many_discards_as_it_takes_artifacts_from():
    table = Table(4, red="hate", yellow="vulch")
    table.tap("power:hate", "player:1", "player:2", "done")
    assert table.offered("power:vulch")[-1] == "cards:3"
    table.tap("power:vulch", "cards:1")
    assert (table.offered("power:vulch")[-1], table.hands[YELLOW]) == ("cards:2", 9)
    table.tap("power:vulch", "cards:0")
    assert not table.prompt("power:vulch")


def test_a_power_that_was_zapped_before_the_result_has_no_use_to_undo():
    table = Table(red="virus")
    table.launch()
    table.tap("zap", "cosmic-zap:0")
    table.reveal(10, 4)
    table.next()
    table.tap("flare", "more", "wild:void", by=BLUE)
    assert table.offered("zap") == ["cosmic-zap:0"]


def test_emotion_control_leaves_two_morphs_to_lose_together():
    table = Table()
    table.launch()
    table.reveal("morph", "morph")
    table.tap("artifact", "emotion-control", by=GREEN)
    assert words(table.view.result) == "Both sides lose"


def test_rewards_wait_for_their_players_own_loss_and_no_other():
    table = Table(4, red="grudge")
    table.launch()
    table.tap("invite", "player:2", "done", by=RED)
    table.tap("ally", "defense:1", "defense:1")
    table.reveal(4, 20)
    table.next()
    assert [bool(table.prompt("rewards", seat)) for seat in (GREEN, YELLOW)] == [False, True]
    table.tap("lose", "suggested")
    assert table.prompt("rewards", GREEN)


def test_an_empty_home_planet_is_suggested_for_resettling_and_is_the_only_target():
    table = Table()
    table.move(RED, "red3", "red2", 4)
    table.tap("destiny", "player:0")
    assert (table.prompt("defense").suggested, table.warning("defense", "resettle")) == ("resettle", None)
    table.next()
    assert table.offered("aim") == ["planet:red3", "more"]
    table.next()
    table.next()
    assert (table.ships(RED)["red3"], table.prompt("next").suggested) == (3, "again")


def test_an_ally_may_still_decline_until_its_first_ship_and_the_other_fleets_stay():
    table = Table(4)
    table.launch()
    table.tap("ally", "offense", "defense")
    table.tap("ally-ships", "planet:yellow1", by=YELLOW)
    assert "decline" not in table.offered("ally-ships", YELLOW)
    table.tap("ally-ships", "decline", by=GREEN)
    assert [table.prompt(kind, GREEN) for kind in ("ally", "ally-ships")] == [None, None]
    table.tap("ally-ships", "planet:yellow2")
    assert [player.beside for player in table.view.players] == [0, 0, 0, 2]


def test_a_lone_agreement_is_not_waited_for_and_its_lapse_leaves_the_clock_running():
    table = Table()
    table.encounter("negotiate", "negotiate")
    clock = table.prompt("deal").timer
    table.tap("deal", "agree", by=RED)
    assert (table.prompt("agreed").required, table.prompt("agreed").timer.alarm) == (False, False)
    table.run_out("agreed")
    assert (table.prompt("deal", RED).timer, table.view.timed_out) == (clock, False)


def test_the_masochist_wins_as_a_regroup_opens_and_nothing_else_is_asked():
    table = Table(green="masochist")
    table.lose(GREEN, *(f"green{n}" for n in range(1, 6)))
    assert (required(table), table.prompt("destiny")) == (["begin"], None)
    assert table.warning("artifact", "plague:2", by=RED) == "plague"
    assert COSMIC.standing(table.state).winners == (GREEN,)
    table.next()
    assert COSMIC.result(table.state).winners == (GREEN,)


@pytest.mark.parametrize(("planet", "could_win"), [("blue1", (GREEN,)), ("blue2", ())])
def test_an_ally_could_win_only_by_landing_where_it_has_no_colony(planet, could_win):
    table = Table()
    for n in (2, 3, 4, 5):
        table.move(GREEN, "green1", f"blue{n}")
    table.launch(planet=planet)
    assert table.view.could_win == could_win
    table.next()
    assert table.view.could_win == ()


def test_a_deal_could_win_the_game_for_the_defense():
    table = Table()
    for n in (2, 3, 4, 5):
        table.move(BLUE, "blue2", f"green{n}")
    table.encounter("negotiate", "negotiate")
    assert table.view.could_win == (BLUE,)


@pytest.mark.parametrize(("card", "targets"), [("player:0", ["planet:red2"]), ("wild", ["planet:blue1"])])
def test_an_own_colour_aims_at_the_intruder_and_a_wild_at_their_system(card, targets):
    table = Table()
    table.move(BLUE, "blue1", "red2")
    table.tap("destiny", card)
    table.tap("defense", "player:1")
    assert table.offered("aim")[:1] == targets


def test_the_will_leaves_its_own_system_when_it_names_another_opponent():
    table = Table(red="will")
    table.move(GREEN, "green1", "red2")
    table.tap("destiny", "player:0")
    table.tap("defense", "player:1")
    table.tap("power:will", "player:2")
    assert table.offered("aim")[0] == "planet:green1"


def test_a_card_a_changed_value_and_a_multiplication_are_spelt_out_and_other_terms_are_signed():
    table = Table(red="tripler", blue="virus")
    table.launch()
    table.reveal(4, 4)
    assert [[term.spelt_out for term in side.terms] for side in table.view.sides] == [[True, True, False], [True, True]]


def test_an_answer_that_was_taken_back_cannot_be_changed_and_its_key_is_not_used_again():
    table = Table()
    table.launch()
    key = table.prompt("ally").key
    table.tap("ally", "offense:2")
    move = table.answer("ally")
    table.correct("change", move=move)
    table.tap("revise", "remove")
    assert table.prompt("ally").key != key
    with pytest.raises(Outdated):
        table.correct("change", move=move)


def test_going_back_shows_that_moment_and_a_correction_returns_to_the_present():
    table = Table()
    table.encounter(20, 4)
    table.correct("change", move=table.answer("launch"))
    assert (table.view.stage, required(table)) == ("launch", ["revise"])
    table.correct("hand", seat=GREEN, value=3)
    assert (table.view.stage, table.view.revising, table.hands) == ("end", None, [7, 7, 3])


def test_a_reinforcement_entered_at_another_is_added_and_does_not_replace_it():
    table = Table()
    table.launch()
    table.reveal(4, 4)
    table.tap("reinforce", "offense:2", by=RED)
    table.correct("change", move=table.answer("reinforce"))
    table.tap("reinforce", "offense:3", by=RED)
    assert table.totals == [12, 8]


def test_a_later_answer_that_would_now_draw_a_warning_is_asked_again():
    table = Table()
    table.launch()
    table.tap("invite", "everyone", by=RED)
    table.tap("ally", "offense:2")
    table.correct("change", move=table.answer("invite"), choice="done")
    assert (table.view.players[GREEN].gate, table.view.answers_waiting) == (0, False)
    assert table.prompt("ally", GREEN)


def test_a_correction_that_no_longer_fits_is_dropped():
    table = Table()
    table.launch(ships=3)
    table.move(RED, "gate", "warp", 3)
    table.correct("change", move=table.answer("launch"), choice="ships:1")
    assert (table.view.players[RED].gate, table.warp, table.view.answers[-1].kind) == (1, [0, 0, 0], "launch")


def test_a_zap_entered_in_the_past_follows_the_use_that_it_cancels():
    table = Table(red="mirror")
    table.launch()
    table.tap("power:mirror", "use")
    table.reveal(4, 20)
    table.correct("change", move=table.answer("encounter-card", BLUE))
    table.tap("zap", "cosmic-zap:0:back")
    answers = [(answer.kind, answer.cancelled) for answer in table.view.answers[3:6]]
    assert answers == [("power:mirror", True), ("zap", False), ("encounter-card", False)]


def test_a_changed_answer_is_logged_as_it_now_reads():
    table = Table()
    table.launch()
    table.correct("change", move=table.answer("launch"))
    table.correct("change", move=table.answer("launch"), choice="ships:1")
    assert table.log[-2:] == ["Went back to “red · Launch: Send 3 ships”", "Changed to “red · Launch: Send 1 ship”"]
