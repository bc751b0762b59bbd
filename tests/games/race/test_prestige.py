import pytest

from companion.games.race.game import RACE
from companion.play.refusals import BadInput
from tests.games.race.play import ANN, BO, CYRIL, expanded, word


def brink(*worlds, **options):
    return expanded("brink_of_war", *worlds, **options)


def developed(card):
    """Ann has developed it, and the round is over."""
    game = brink()
    game.correct("hand", ANN, value=8)
    game.pick("develop", "develop")
    game.answer("develop", card, "none")
    return game


def test_a_new_sole_leader_takes_a_chip_and_a_card_and_later_only_the_chip():
    game = developed("uplift-code")
    assert (game.view.leader, game.seat(ANN).chips, game.seat(ANN).hand, game.view.pool) == (ANN, 1, 3, 28)
    assert game.told("reward") == ["Ann: Take 1 VP · 1 card for the most prestige"]
    game.pick("develop", "develop")
    game.next()
    assert (game.seat(ANN).chips, game.seat(ANN).hand) == (2, 3)


def test_tied_leaders_each_take_a_chip_and_no_card():
    game = developed("uplift-code")
    game.correct("prestige", BO, value=1)
    assert [(seat.chips, seat.hand) for seat in game.view.seats] == [(1, 2), (1, 4)]
    assert game.view.leader is None


def test_what_is_counted_between_two_rounds_holds_the_reward():
    game = developed("uplift-code")
    game.correct("chips", ANN, value=4)
    game.correct("hand", ANN, value=6)
    game.pick("develop", "develop")
    assert (game.seat(ANN).chips, game.seat(ANN).hand) == (4, 6)


def test_a_reward_that_empties_the_pool_leaves_one_more_round():
    game = developed("uplift-code")
    game.correct("chips", BO, value=28)
    assert (game.view.pool, game.view.stage) == (0, "picking")
    game.pick("explore-5", "explore-5")
    assert (game.view.stage, game.seat(ANN).chips) == ("last-look", 1)


def test_fifteen_prestige_ends_the_game_with_no_last_reward():
    game = brink()
    game.pick("develop", "develop")
    game.correct("prestige", ANN, value=13)
    assert word(game.view.end_warning) == "The end is near: Ann has 13 prestige."
    game.correct("prestige", ANN, value=15)
    game.next()
    game.next()
    assert (word(RACE.result(game.state).cause), RACE.result(game.state).scores) == (
        "Ann has 15 prestige or more.",
        (17, 1),
    )


def test_the_prestige_symbol_means_nothing_before_the_brink_of_war():
    game = expanded("rebel_vs_imperium")
    game.correct("hand", ANN, value=8)
    game.pick("develop", "develop")
    game.answer("develop", "uplift-code", "none")
    assert (game.state.empires[ANN].prestige, game.seat(ANN).chips) == (0, 0)
    with pytest.raises(BadInput):
        game.correct("prestige", ANN, value=1)


def test_a_prestige_action_costs_one_and_is_made_once():
    game = brink()
    assert word(game.prompt("action", ANN).option("prestige-consume-x2").warning).startswith(
        "A prestige action costs 1"
    )
    assert game.prompt("action", ANN).option("search").warning is None
    game.give(ANN, "gem-world*", "galactic-salon", "deficit-spending")
    game.correct("prestige", ANN, value=1)
    game.pick("prestige-consume-x2", "explore-5")
    game.choose("discard", ANN, "1")
    assert (game.seat(ANN).prestige, game.seat(ANN).chips) == (0, 1 + 3 + 3 + 1)
    assert "once in a game" in word(game.prompt("action", ANN).option("search").warning)


def test_a_prestige_trade_adds_to_every_sale():
    game = brink("new-sparta", "old-earth")
    game.give(ANN, "gem-world*", "comet-zone*", "black-market-trading-world")
    game.correct("prestige", ANN, value=1)
    game.pick("prestige-consume-trade", "consume-x2")
    assert word(game.turn(ANN, "consume").headline) == "11 cards"
    assert game.offered("discard", ANN) == ["0", "1", "2"]


def test_of_two_settles_the_player_says_which_has_the_prestige_bonus():
    game = brink(advanced=True)
    game.correct("prestige", ANN, value=1)
    game.pick("settle+prestige-settle", "settle+produce")
    assert word(game.prompt("settle", ANN).option("mining-world").detail) == "Pay 3 cards"
    game.next()
    assert word(game.prompt("settle", ANN).option("mining-world").detail) == "Pay nothing"


@pytest.mark.parametrize(("choice", "hand", "spent"), [("found", 5, True), ("failed", 4, False)])
def test_a_search_is_used_up_only_if_it_finds_a_card(choice, hand, spent):
    game = brink()
    game.pick("search", "develop")
    assert game.required() == [("search", ANN)]
    game.choose("search", ANN, choice)
    assert (game.seat(ANN).hand, game.seat(ANN).prestige_card_spent) == (hand, spent)
    assert [(phase.phase, phase.status) for phase in game.view.phases if phase.runs] == [
        ("search", "done"),
        ("develop", "open"),
    ]


def test_the_owner_of_psi_crystal_world_picks_once_the_others_are_face_up():
    game = brink("old-earth", "new-sparta", "alpha-centauri")
    game.give(BO, "psi-crystal-world")
    assert game.required() == [("action", ANN), ("action", CYRIL)]
    game.pick("develop")
    assert game.seat(ANN).shown_pick == ()
    game.pick(None, None, "settle")
    assert game.told("shown-picks") == ["Ann: Develop and Cyril: Settle. Now Bo picks."]
    assert [prompt.seat for prompt in RACE.prompts(game.state)] == [BO]
    game.pick(None, "produce")
    assert [word(seat.actions[0]) for seat in game.view.seats] == ["Develop", "Produce", "Settle"]


def test_in_the_advanced_game_it_makes_one_pick_with_the_others():
    game = brink(advanced=True)
    game.give(BO, "psi-crystal-world")
    game.pick("develop+settle", "produce")
    assert [list(map(word, seat.shown_pick)) for seat in game.view.seats] == [["Develop", "Settle"], ["Produce"]]
    assert all("produce" in choice for choice in game.offered("action", BO))
    assert game.prompt("action", BO).option("settle+produce").keys == (3,)
    game.pick(None, "settle+produce")
    assert game.view.round == 1


def test_half_a_pick_is_dropped_with_the_card_that_allowed_it():
    game = brink(advanced=True)
    game.give(BO, "psi-crystal-world")
    game.pick(None, "produce")
    game.correct("remove-card", BO, card="psi-crystal-world")
    assert game.required() == [("action", ANN), ("action", BO)]


def test_undoing_the_last_pick_leaves_the_others_face_up(room):
    room.race(expansions=True, sets=["brink_of_war"])
    room.correct(kind="add-card", seat=BO, card="psi-crystal-world")
    room.answer("action", "develop")
    room.answer("action", None, "settle")
    seats = room.undo()["view"]["seats"]
    assert [seat["shown_pick"] for seat in seats] == [["Develop"], []]
