import pytest

from companion.play.refusals import BadInput
from tests.games.race.play import ANN, Race, word


def trader():
    game = Race()
    game.give(ANN, "tourist-world", "gem-world*", "comet-zone*", "deserted-alien-colony*")
    return game


def test_the_sale_leaves_the_goods_that_give_most_vp():
    game = Race("new-sparta", "old-earth")
    game.give(ANN, "mining-league", "comet-zone*", "mining-world*", "gem-world*")
    game.pick("consume-trade", "explore-5")
    assert game.prompt("sale", ANN).suggested == "gem-world"


def test_a_discard_stands_when_a_forgotten_card_empties_the_counted_hand():
    game = Race()
    game.give(ANN, "deficit-spending")
    game.pick("consume-x2", "develop")
    game.next()
    game.choose("discard", ANN, "2")
    game.change(ANN, "develop", "replicant-robots")
    assert game.seat(ANN).chips == 2


def test_where_vp_are_level_the_dearest_good_is_sold():
    game = trader()
    game.pick("consume-trade", "explore-5")
    assert game.prompt("sale", ANN).suggested == "deserted-alien-colony"
    assert word(game.turn(ANN, "consume").headline) == "3 VP · 6 cards"
    game.choose("sale", ANN, "gem-world")
    assert word(game.turn(ANN, "consume").headline) == "3 VP · 3 cards"


def test_another_plan_is_built_by_small_choices_and_forced_ones_are_not_asked():
    game = trader()
    game.pick("consume-x2", "explore-5")
    assert word(game.turn(ANN, "consume").headline) == "8 VP"
    game.choose("consume", ANN, "build")
    assert game.prompt("plan-step", ANN).drafting
    for choice in ("use:old-earth", "good:gem-world", "good:comet-zone"):
        game.choose("plan-step", ANN, choice)
    assert (game.seat(ANN).chips, game.goods(ANN)) == (4, ["deserted-alien-colony"])


def test_a_draft_is_dropped_when_a_correction_takes_its_good_away():
    game = trader()
    game.give(ANN, "spice-world*", "mining-world*", "asteroid-belt*")
    game.pick("consume-x2", "explore-5")
    game.choose("consume", ANN, "build")
    game.choose("plan-step", ANN, "use:old-earth")
    game.choose("plan-step", ANN, "good:gem-world")
    game.correct("good", ANN, card="gem-world", good=False)
    assert game.required() == [("consume", ANN)]


def test_a_draft_is_dropped_when_a_correction_leaves_it_nothing_to_choose():
    game = trader()
    game.pick("consume-x2", "explore-5")
    game.choose("consume", ANN, "build")
    game.choose("plan-step", ANN, "use:old-earth")
    game.correct("good", ANN, card="gem-world", good=False)
    assert game.required() == [("consume", ANN)]


def test_discards_are_suggested_as_last_used_and_a_gamble_as_lost():
    game = Race()
    game.give(ANN, "deficit-spending", "gambling-world")
    game.pick("consume-x2", "explore-5")
    assert (game.prompt("discard", ANN).suggested, game.prompt("gamble", ANN).suggested) == ("0", "lost")
    game.choose("gamble", ANN, "won")
    game.choose("discard", ANN, "2")
    assert (game.seat(ANN).chips, game.seat(ANN).hand) == (2, 4)
    game.pick("consume-x2", "explore-5")
    assert (game.prompt("discard", ANN).suggested, game.prompt("gamble", ANN).suggested) == ("2", "lost")


def test_a_world_that_draws_when_it_produces_is_emptied_first_and_keeping_another_good_is_listed():
    game = Race("epsilon-eridani", "new-sparta")
    game.give(ANN, "comet-zone*", "bio-hazard-mining-world*")
    game.pick("consume-x2", "explore-5")
    assert [word(option.label) for option in game.prompt("consume", ANN).options] == [
        "2 VP · 1 card · Keep the good on Bio-Hazard Mining World",
        "2 VP · 1 card · Keep the good on Comet Zone",
        "Build another plan",
    ]


def test_a_plan_that_leaves_a_usable_power_unused_is_refused():
    game = trader()
    game.pick("consume-x2", "explore-5")
    with pytest.raises(BadInput):
        game.change(ANN, "consume", "tourist-world=gem-world,comet-zone")


def test_a_cancelled_draft_brings_back_the_list_of_plans():
    game = trader()
    game.pick("consume-x2", "explore-5")
    game.choose("consume", ANN, "build")
    game.choose("plan-step", ANN, "cancel")
    assert game.required() == [("consume", ANN)]


def test_a_draft_that_revises_an_answer_holds_nobody_up():
    game = trader()
    game.pick("consume-x2", "explore-5")
    game.next()
    game.change(ANN, "consume", "build")
    assert not game.prompt("plan-step", ANN).required
