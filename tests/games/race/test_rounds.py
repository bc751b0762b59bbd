from dataclasses import asdict, replace

import pytest

from companion.games.race.cards.catalogue import base_game
from companion.games.race.cards.texts import table
from companion.games.race.game import RACE
from companion.games.race.rules.phases.placing import SHORTLIST
from companion.play.lazy_prompt import LazyOptions, LazyPrompt
from companion.play.messages import verbatim
from companion.play.protocol import Option, Prompt
from companion.play.refusals import BadInput
from tests.games.race.play import ANN, BO, Race, word

FILLERS = ["artist-colony", "asteroid-belt", "comet-zone", "destroyed-world", "distant-world", "gem-world"]
FILLERS += ["mining-world", "radioactive-world", "space-port", "spice-world", "export-duties"]


def test_a_pick_can_be_changed_until_the_last_is_in():
    game = Race()
    game.pick("develop")
    game.pick("explore-5")
    assert game.view.round == 0
    game.pick(None, "produce")
    assert [word(seat.actions[0]) for seat in game.view.seats] == ["Explore +5", "Produce"]


def test_phases_with_no_decision_need_no_touch_and_stay_on_the_screen():
    game = Race()
    game.pick("explore-5", "produce")
    assert game.required() == [("action", ANN), ("action", BO)]
    explore = game.turn(ANN, "explore")
    assert word(explore.headline) == "See 7, keep 1"
    assert [word(reason) for reason in explore.lines[0].why] == ["everyone +2", "bonus +5"]


def test_when_all_have_picked_open_suggestions_are_assumed():
    game = Race()
    game.give(ANN, "gem-world*")
    game.pick("consume-x2", "develop")
    game.answer("develop", None, "space-marines")
    game.pick("explore-5", "explore-5")
    assert game.view.round == 2
    assert game.seat(ANN).chips == 2
    assert game.turn(ANN, "develop").assumed
    assert not game.turn(BO, "develop").assumed


def test_a_forgotten_card_joins_the_phase_that_it_missed():
    game = Race("earths-lost-colony", "new-sparta")
    game.pick("settle", "produce")
    game.answer("settle", None, "rebel-miners")
    game.pick("explore-5", "explore-5")
    game.change(ANN, "settle", "gem-world")
    assert game.goods(ANN) == ["earths-lost-colony", "gem-world"]
    # Four cards, less the world and its price of two, and one each for the bonus, Gem World and Explore.
    assert game.seat(ANN).hand == 4
    assert game.tableau(BO) == ["new-sparta", "rebel-miners"]


def test_an_answer_that_no_longer_fits_is_asked_again_and_the_others_stand():
    game = Race()
    game.give(ANN, "gem-world*", "comet-zone*", "spice-world*")
    game.pick("consume-x2", "develop")
    game.next()
    game.next()
    game.change(ANN, "develop", "public-works")
    assert game.seat(ANN).chips == 6
    game.change(ANN, "develop", "none")
    assert game.seat(ANN).chips == 4

    game.pick("consume-trade", "settle")
    game.answer("settle", "radioactive-world", "none")
    game.choose("sale", ANN, "radioactive-world")
    game.change(ANN, "settle", "asteroid-belt")
    assert game.required() == [("sale", ANN)]


def test_answers_reach_back_one_round_and_no_further():
    game = Race()
    for _ in range(3):
        game.pick("develop", "develop")
    assert {turn.round for turn in game.seat(ANN).turns} == {2, 3}


def test_a_start_world_is_never_assumed():
    game = Race("old-earth", None)
    for _ in range(4):
        game.pick("produce", "produce")
    assert game.required() == [("start-world", BO)]
    game.answer("start-world", None, "earths-lost-colony")
    assert game.goods(BO) == ["earths-lost-colony"]


def test_a_corrected_count_is_not_changed_again_by_a_forgotten_card():
    game = Race()
    game.pick("settle", "settle")
    game.next()
    game.correct("hand", ANN, value=2)
    game.change(ANN, "settle", "gem-world")
    assert game.seat(ANN).hand == 2


def test_a_hand_corrected_after_the_first_draw_of_develop_does_not_draw_it_twice():
    game = Race()
    game.give(ANN, "interstellar-bank")
    game.pick("develop", "develop")
    assert game.seat(ANN).hand == 5
    game.correct("hand", ANN, value=7)
    game.next()
    assert game.seat(ANN).hand == 7


@pytest.mark.parametrize(
    ("action", "card", "warning"),
    [
        ("develop", "public-works", "This tableau already has that development."),
        ("develop", "new-economy", "It takes 6 cards from a hand that is counted at 4."),
        ("settle", "rebel-base", "Military 0 is too little against defense 6."),
        ("settle", "new-sparta", "Every copy of that card is already on the table."),
    ],
)
def test_a_doubtful_card_is_listed_after_the_affordable_and_can_be_placed_anyway(action, card, warning):
    game = Race()
    game.give(ANN, "public-works")
    game.pick(action, action)
    prompt = game.prompt(action, ANN)
    warned = [option.warning is not None for option in prompt.options]
    assert warned == sorted(warned)
    assert word(prompt.option(card).warning) == warning
    game.choose(action, ANN, card)
    assert game.tableau(ANN) == ["old-earth", "public-works", card]


def test_a_tableau_card_is_given_up_only_when_nothing_else_will_do():
    game = Race()
    game.give(ANN, "colony-ship")
    game.give(BO, "new-military-tactics")
    game.pick("settle", "settle")
    game.answer("settle", "gem-world", "rebel-outpost")
    assert game.tableau(ANN) == ["old-earth", "colony-ship", "gem-world"]
    assert game.tableau(BO) == ["new-sparta", "rebel-outpost"]
    game.change(ANN, "settle", "new-earth")
    assert game.tableau(ANN) == ["old-earth", "new-earth"]


def test_another_windfall_is_one_tap_on_the_world():
    game = Race()
    game.give(ANN, "asteroid-belt", "deserted-alien-colony", "refugee-world")
    game.pick("produce", "produce")
    assert game.prompt("windfall", ANN).suggested == "deserted-alien-colony"
    taps = {card.id: card.tap.choice for card in game.seat(ANN).tableau if card.tap}
    assert taps == {"asteroid-belt": "asteroid-belt", "refugee-world": "refugee-world"}


def test_terraforming_colonists_may_pay_a_card_for_a_windfall():
    game = Race("terraforming-colonists", "gateway-station", edition=2)
    assert game.goods(BO) == ["gateway-station"]
    game.give(ANN, "asteroid-belt")
    game.pick("explore-5", "produce")
    assert game.prompt("windfall", ANN).suggested == "none"
    game.choose("windfall", ANN, "asteroid-belt")
    assert (game.goods(ANN), game.seat(ANN).hand) == (["asteroid-belt"], 4)


def test_the_hand_limit_comes_only_at_the_end_of_the_round():
    game = Race()
    game.correct("hand", ANN, value=10)
    game.pick("explore-1-1", "develop")
    assert game.seat(ANN).hand == 12
    game.next()
    assert (game.seat(ANN).hand, game.seat(ANN).over_limit) == (10, 2)


def test_the_end_is_announced_then_looked_over_then_called():
    game = Race()
    game.give(ANN, *FILLERS[:9])
    assert word(game.view.end_warning) == "The end is near: Ann has 10 cards."
    game.pick("develop", "settle")
    game.answer("develop", "export-duties", "none")
    game.choose("settle", ANN, "refugee-world")
    assert word(game.view.end_warning) == "Last round. Ann has 12 cards or more."
    game.pick("produce", "produce")
    assert (game.view.round, game.required()) == (1, [("last-look", None)])
    assert RACE.result(game.state) is None
    game.next()
    assert RACE.result(game.state).winners == (ANN,)
    assert RACE.prompts(game.state) == ()


def test_a_correction_at_the_last_look_can_show_that_the_game_goes_on():
    game = Race()
    game.pick("develop", "develop")
    game.correct("chips", ANN, value=24)
    game.pick("settle", "produce")
    assert game.view.stage == "last-look"
    game.correct("chips", ANN, value=23)
    assert game.prompt("last-look", None).suggested == "play-on"
    game.next()
    assert (game.view.round, game.view.pool) == (2, 1)


@pytest.mark.parametrize("finished", [False, True])
def test_moving_a_chip_at_the_end_starts_no_new_round(finished):
    game = Race()
    game.pick("develop", "develop")
    game.correct("chips", ANN, value=24)
    game.pick("settle", "produce")
    if finished:
        game.next()
    game.correct("chips", ANN, value=23)
    game.correct("chips", BO, value=1)
    game.next()
    assert (game.view.round, RACE.result(game.state).scores) == (1, (25, 2))


@pytest.mark.parametrize(("choice", "round_", "stage"), [("go-back", 1, "last-look"), ("play-on", 2, "playing")])
def test_a_forgotten_twelfth_card_shows_that_the_game_had_ended(choice, round_, stage):
    game = Race()
    game.give(ANN, *FILLERS[:10])
    game.pick("develop", "develop")
    game.pick("settle", "settle")
    game.change(ANN, "develop", "public-works")
    assert game.required() == [("overrun", None)]
    game.choose("overrun", None, choice)
    assert (game.view.round, game.view.stage) == (round_, stage)


def test_the_hand_limit_is_still_told_when_the_table_has_hurried_on():
    game = Race()
    game.correct("hand", ANN, value=10)
    game.pick("explore-1-1", "develop")
    game.pick("settle", "settle")
    assert game.seat(ANN).over_limit == 2


def test_one_world_placed_by_two_players_at_once_draws_a_warning():
    game = Race()
    game.pick("settle", "settle")
    game.answer("settle", "gem-world")
    assert game.prompt("settle", BO).option("gem-world").warning


def test_a_start_world_added_as_a_correction_can_still_be_named():
    game = Race(None, "new-sparta")
    game.give(ANN, "alpha-centauri")
    game.answer("start-world", "alpha-centauri")
    assert game.tableau(ANN) == game.goods(ANN) == ["alpha-centauri"]


def test_hands_are_asked_for_only_in_a_tie_and_a_level_tie_shares_the_win():
    game = Race("old-earth", "new-sparta", "alpha-centauri")
    game.pick("produce", "produce", "produce")
    game.correct("chips", ANN, value=18)
    game.correct("chips", BO, value=19)
    game.next()
    assert game.required() == [("hand", ANN), ("hand", BO)]
    game.answer("hand", "4", "4")
    assert RACE.result(game.state).winners == (ANN, BO)
    game.correct("hand", BO, value=5)
    assert RACE.result(game.state).winners == (BO,)


def test_hidden_scores_leave_the_view_until_the_result():
    game = Race(hide_scores=True)
    game.correct("chips", ANN, value=24)
    assert game.seat(ANN).score is None
    game.next()
    assert game.seat(ANN).score.total == 26


def test_two_develops_in_the_advanced_game_make_two_phases():
    game = Race(advanced=True)
    game.pick("develop+develop", "explore-5+develop")
    game.answer("develop", "investment-credits", "none")
    second = [word(game.prompt("develop", seat).option("drop-ships").detail) for seat in (ANN, BO)]
    assert second == ["Pay 2 cards", "Pay 4 cards"]


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"kind": "add-card", "card": "Death Star"}, "No card here is called “Death Star”."),
        ({"kind": "add-card", "card": "old earth"}, "Every copy of Old Earth is already in this tableau."),
        ({"kind": "good", "card": "old-earth", "good": True}, "Old Earth cannot hold a good."),
        ({"kind": "remove-card", "card": "gem-world"}, "Gem World is not in this tableau."),
        ({"kind": "chips"}, "The field “value” is missing."),
        ({"kind": "chips", "value": 1, "seat": 2}, "There is no seat 2; this game’s seats are 0 to 1."),
    ],
)
def test_a_bad_correction_is_refused_in_a_sentence(fields, sentence):
    with pytest.raises(BadInput) as refusal:
        Race().correct(**{"seat": ANN, **fields})
    assert word(refusal.value.message) == sentence


def test_the_likeliest_cards_come_first_and_the_others_by_name():
    game = Race("alpha-centauri", "new-sparta")
    game.pick("settle", "settle")
    cards = base_game(1)
    miner, soldier = ([o.id for o in game.prompt("settle", seat).options[1:] if not o.warning] for seat in (ANN, BO))
    assert all(cards[world].good == "rare" for world in miner[:3])
    assert all(cards[world].military for world in soldier[:3])
    assert miner[SHORTLIST:] == sorted(miner[SHORTLIST:])


def test_every_line_of_a_bonus_table_has_words_of_its_own():
    told = {card.id: [(vp, word(what)) for vp, what in table(card)] for card in base_game(2).values()}
    assert all(len(set(told[card.id])) == len(card.bonuses) for card in base_game(2).values())
    assert told["galactic-imperium"] == [(2, "Military world · keyword Rebel"), (1, "Military world")]


def test_options_that_are_given_lazily_are_listed_only_when_read_and_are_then_a_tuple():
    listings, passing = [], Option("none", verbatim("pass"))
    lazy = LazyOptions(lambda: listings.append(1) or (passing,), {"none": passing}.get)
    asked = "key", 0, "develop", verbatim("?")
    prompt, plain = LazyPrompt(*asked, lazy), Prompt(*asked, (passing,))
    assert (prompt.option("none"), prompt.option("other"), prompt.keyed, listings) == (passing, None, [], [])
    assert type(prompt.options) is tuple
    assert replace(prompt, suggested="none").option("none") == passing
    assert asdict(prompt) == asdict(plain)
