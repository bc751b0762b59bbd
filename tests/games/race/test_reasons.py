"""What a seat is told of its turn."""

import pytest

from companion.games.race.cards import texts
from companion.games.race.cards.catalogue import all_sets
from companion.games.race.game import RACE
from companion.play.protocol import Correction
from tests.games.race.play import ANN, BO, Race, word


def lines(game, seat, phase):
    return [word(line.text) for line in game.turn(seat, phase).lines]


def test_a_payment_shows_its_discounts():
    game = Race()
    game.pick("develop", "explore-5")
    game.answer("develop", "space-marines", "space-marines")
    why = [[word(reason).split()[0] for reason in game.turn(seat, "develop").lines[0].why] for seat in (ANN, BO)]
    assert why == [["cost", "bonus"], []]


def test_produce_tells_of_goods_only_to_a_seat_that_gets_some():
    game = Race()
    game.give(ANN, "spice-world")
    game.pick("produce", "produce")
    assert [word(game.turn(seat, "produce").headline) for seat in (ANN, BO)] == ["1 good", "Nothing"]
    assert lines(game, BO, "produce") == []


def test_consume_tells_of_no_discards_when_there_are_none():
    game = Race()
    game.pick("consume-x2", "consume-x2")
    assert lines(game, ANN, "consume") == []


def test_goods_for_sale_are_listed_dearest_first():
    game = Race()
    game.give(ANN, "gem-world*", "deserted-alien-colony*", "comet-zone*")
    game.pick("consume-trade", "explore-5")
    listed = [option.id for option in game.prompt("sale", ANN).options]
    assert listed == ["deserted-alien-colony", "comet-zone", "gem-world"]


def test_paying_for_no_windfall_has_a_name():
    game = Race("terraforming-colonists", "new-sparta", edition=2)
    game.give(ANN, "asteroid-belt")
    game.pick("explore-5", "produce")
    assert game.prompt("windfall", ANN).option("none").label.key == "race.no-windfall"


def test_a_doubled_power_shows_its_doubled_vp():
    game = Race("new-sparta", "old-earth")
    game.give(ANN, "tourist-world", "gem-world*", "comet-zone*")
    game.pick("consume-x2", "explore-5")
    assert lines(game, ANN, "consume") == ["6 VP"]


def test_settle_opens_with_the_seats_military():
    game = Race()
    game.pick("settle", "settle")
    assert lines(game, BO, "settle")[0] == "Military 2"


def test_chips_corrected_after_the_first_draw_of_develop_are_as_told():
    game = Race()
    game.give(ANN, "interstellar-bank")
    game.pick("develop", "develop")
    game.correct("chips", ANN, value=5)
    assert game.seat(ANN).chips == 5


def test_scores_can_be_hidden_in_the_middle_of_a_game():
    game = Race()
    game.state = RACE.apply(game.state, Correction({"kind": "hide-scores", "hidden": True}))
    assert game.seat(ANN).score is None


def test_the_produce_bonus_fills_one_windfall_and_no_second_can_be_bought():
    game = Race()
    game.give(ANN, "asteroid-belt", "refugee-world")
    game.pick("produce", "produce")
    assert {option.id for option in game.prompt("windfall", ANN).options} == {"asteroid-belt", "refugee-world"}


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("galactic-bazaar", "1 card from hand can be given up, for 1 VP"),
        ("rebel-cantina", "A military world with no alien good can be bought, for its defense"),
        ("contact-specialist", "A military world with no alien good can be bought, for its defense less 1"),
        ("uplift-mercenary-force", "Military +1 · once for each: chromosome symbol"),
        ("hidden-fortress", "Military +1 · once for each: Military world"),
    ],
)
def test_a_cards_help_fits_its_numbers(card, words):
    assert words in [word(power) for _, power in texts.powers(all_sets(1)[card])]


@pytest.mark.parametrize(
    ("card", "words", "overruled", "usual"),
    [
        ("contact-specialist", "Xeno world can never", {"sets": ["xeno_invasion"]}, {"sets": ["alien_artifacts"]}),
        ("imperium-seat", "no takeovers", {"sets": ["brink_of_war"]}, {"sets": ["brink_of_war"], "takeovers": True}),
    ],
)
def test_a_cards_help_says_where_this_game_overrules_it(room, card, words, overruled, usual):
    for options in (overruled, usual):
        room.race(expansions=True, **options)
        room.correct(kind="add-card", seat=ANN, card=card)
        assert (words in room.request(f"/race/seats/0/cards/{card}").text) == (options is overruled)
