"""What an option shows is what is recorded, and it stays so when the past changes."""

from collections import Counter

import pytest

from companion.play.protocol import Answer, Source
from companion.play.refusals import NotAllowed
from tests.games.cosmic.table import BLUE, GREEN, RED, Table, words


def shown(table, kind):
    prompt = table.prompt(kind)
    return Counter(prompt.option(prompt.suggested).subject.places)


def test_reward_ships_land_where_they_were_shown_when_next_also_returns_the_fleet():
    table = Table()
    table.move(GREEN, "green5", "warp", 2)
    table.move(GREEN, "green4", "warp")
    table.launch()
    table.tap("ally", "defense:3")
    table.reveal(4, 20)
    table.next()
    expected = table.ships(GREEN) + shown(table, "return") + shown(table, "rewards") - Counter(returning=3, warp=3)
    table.next()
    assert table.ships(GREEN) == expected == {f"green{n}": 4 for n in range(1, 6)}


def test_a_fleet_keeps_its_planets_when_the_regroup_is_changed():
    table = Table()
    table.move(RED, "red1", "warp")
    table.launch(ships=1)
    table.correct("change", move=table.answer("regroup"), choice="planet:red5")
    assert [table.ships(RED)[f"red{n}"] for n in (1, 5)] == [2, 5]


def test_ships_that_no_longer_fit_are_suggested_anew_and_the_answer_says_so():
    table = Table()
    table.launch()
    table.tap("ally", "defense:2")
    table.reveal(4, 20)
    table.next()
    table.tap("return", "suggested")
    table.correct("change", move=table.answer("ally"), choice="defense:1")
    assert words(table.view.answers[-1].text) == "green · Return: 1 to green’s planet 1"


def test_a_special_destiny_keeps_the_player_whom_it_named():
    table = Table()
    table.tap("destiny", "most-cards-in-hand")
    table.correct("change", move=table.answer("destiny"))
    table.tap("flare", "more", "wild:human", by=BLUE)
    table.correct("change", move=table.answer("destiny"))
    table.tap("artifact", "card-zap", by=RED)
    assert (table.hands, table.view.defense) == ([7, 7, 8], BLUE)


def test_a_card_can_be_changed_after_an_allys_answer_was():
    table = Table()
    table.launch()
    table.next()
    table.reveal(10, 10)
    table.correct("change", move=table.answer("ally"), choice="offense")
    table.tap("ally-ships", "ships:2")
    table.correct("change", move=table.view.sides[0].card_move, choice="attack:4")
    assert table.totals == [9, 14]


@pytest.mark.parametrize("from_the_seat", [True, False])
def test_a_card_zap_on_a_flare_leaves_another_players_hand_as_it_was_corrected(from_the_seat):
    table = Table()
    table.launch()
    table.reveal(10, 10)
    table.tap("flare", "more", "wild:human", by=RED)
    table.correct("total", side="offense", value=5)
    if from_the_seat:
        table.correct_from(GREEN, "hand", value=5)
    else:
        table.correct("hand", seat=GREEN, value=5)
    table.tap("artifact", "card-zap", by=BLUE)
    assert (table.totals, table.hands) == ([13, 14], [6, 6, 5])


def test_a_seats_correction_is_not_a_flares_effect_even_if_it_comes_first():
    table = Table()
    table.tap("flare", "more", "wild:human", by=RED)
    table.correct_from(GREEN, "hand", value=5)
    table.tap("artifact", "card-zap", by=BLUE)
    assert table.hands == [7, 7, 5]


@pytest.fixture
def dealing():
    table = Table()
    table.encounter("negotiate", "negotiate")
    return table


@pytest.mark.parametrize(("kind", "choice"), [("deal", None), ("deal", "agree"), ("encounter-card", "attack:4")])
def test_only_the_table_takes_back_time_ran_out(dealing, kind, choice):
    dealing.run_out("deal")
    with pytest.raises(NotAllowed, match="clock"):
        dealing.correct_from(RED, "change", move=dealing.answer(kind, RED), choice=choice)
    dealing.correct("change", move=dealing.answer("deal"))
    with pytest.raises(NotAllowed, match="clock"):
        dealing.send(Answer(dealing.prompt("revise").key, "remove", Source.SEAT))
    dealing.tap("revise", "remove")
    assert dealing.prompt("deal").timer


@pytest.mark.parametrize(("kind", "choice"), [("launch", None), ("encounter-card", "attack:4")])
def test_a_seat_cannot_stop_the_clock_by_going_back(dealing, kind, choice):
    clock = dealing.prompt("deal").timer
    with pytest.raises(NotAllowed, match="clock"):
        dealing.correct_from(RED, "change", move=dealing.answer(kind, RED), choice=choice)
    dealing.correct_from(RED, "change", move=dealing.answer("launch"), choice="ships:2")
    assert dealing.prompt("deal").timer == clock


def test_a_seat_that_walked_away_cannot_restart_the_clock(dealing):
    dealing.tap("deal", "walk-away", by=RED)
    with pytest.raises(NotAllowed, match="clock"):
        dealing.correct_from(RED, "change", move=dealing.answer("deal"), choice="agree")
