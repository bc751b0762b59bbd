"""What the table is warned of, and what it is refused."""

import pytest

from companion.games.race.cards.catalogue import base_game
from companion.games.race.game import RACE
from companion.play.refusals import BadInput, Outdated
from tests.games.race.play import ANN, BO, Race, word

WORLDS = [card.id for card in base_game(1).values() if card.world and not card.start]


def test_specialised_military_counts_only_against_its_worlds_and_a_weak_conquest_stays_marked():
    game = Race()
    game.give(ANN, "galactic-imperium")
    game.pick("settle", "settle")
    assert game.prompt("settle", ANN).option("rebel-miners").warning is None
    game.answer("settle", "runaway-robots")
    assert word(game.turn(ANN, "settle").warning) == "Military 0 is too little against defense 1."


@pytest.mark.parametrize(("chips", "near"), [(19, False), (20, True)])
def test_the_end_is_near_with_two_chips_a_player_left(chips, near):
    game = Race()
    game.correct("chips", ANN, value=chips)
    assert bool(game.view.end_warning) == near


@pytest.mark.parametrize(("chips", "near"), [(17, False), (18, True)])
def test_the_end_is_near_when_doubling_could_empty_the_pool(chips, near):
    game = Race()
    game.give(ANN, "tourist-world", "gem-world*", "comet-zone*")
    game.correct("chips", ANN, value=chips)
    assert bool(game.view.end_warning) == near


def test_the_last_look_warns_of_the_answer_that_the_count_does_not_bear_out():
    game = Race()
    game.correct("chips", ANN, value=24)
    assert word(game.view.end_warning) == "The chips have run out."
    assert [bool(option.warning) for option in game.prompt("last-look", None).options] == [False, True]
    game.correct("chips", ANN, value=23)
    assert [bool(option.warning) for option in game.prompt("last-look", None).options] == [True, False]


def test_a_tableau_takes_eighteen_cards_and_no_more():
    game = Race()
    game.give(ANN, *WORLDS[:17])
    with pytest.raises(BadInput, match="tableau-too-large"):
        game.give(ANN, WORLDS[17])


@pytest.mark.parametrize(
    ("fields", "refusal", "cause"),
    [
        ({"question": "9.0.0.develop"}, Outdated, "out-of-reach"),
        ({"seat": BO}, BadInput, "another-seat"),
        ({"choice": "gem-world"}, BadInput, "no-such-option"),
    ],
)
def test_a_change_that_does_not_fit_its_question_is_refused(fields, refusal, cause):
    game = Race()
    game.pick("develop", "develop")
    with pytest.raises(refusal, match=cause):
        game.correct("change", **{"seat": ANN, "question": game.prompt("develop", ANN).key, "choice": "none", **fields})


def test_a_seat_that_is_not_at_the_table_cannot_catch_up():
    with pytest.raises(BadInput, match="no-such-seat"):
        Race().correct("catch-up", 2)


def test_a_game_that_ran_over_says_what_ended_it():
    game = Race()
    game.give(ANN, *WORLDS[:10])
    game.pick("develop", "develop")
    game.pick("settle", "settle")
    game.change(ANN, "develop", "public-works")
    assert word(game.prompt("overrun", None).option("play-on").warning) == "Ann has 12 cards or more."


@pytest.mark.parametrize(("seats", "advanced", "cause"), [(1, False, "players"), (3, True, "advanced")])
def test_a_game_needs_two_players_and_the_advanced_game_no_more(seats, advanced, cause):
    with pytest.raises(BadInput, match=cause):
        RACE.start(seats, {"advanced": advanced})


def test_the_advanced_game_is_near_its_end_at_eight_cards():
    game = Race(advanced=True)
    game.give(ANN, *WORLDS[:6])
    assert game.view.end_warning is None
    game.give(ANN, WORLDS[6])
    assert word(game.view.end_warning) == "The end is near: Ann has 8 cards."


def test_a_start_world_that_is_taken_comes_last_with_a_warning():
    last = Race("old-earth", None).prompt("start-world", BO).options[-1]
    assert (last.id, word(last.warning)) == ("old-earth", "Every copy of that card is already on the table.")


def test_a_development_that_was_too_dear_stays_marked():
    game = Race()
    game.pick("develop", "develop")
    game.answer("develop", "new-economy")
    assert word(game.turn(ANN, "develop").warning) == "It takes 6 cards from a hand that is counted at 4."
