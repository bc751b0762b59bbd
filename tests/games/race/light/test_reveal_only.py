import pytest

from companion.games.race.game import RACE
from companion.play.protocol import Sighting
from companion.play.refusals import Refusal
from tests.games.race.light.play import Light, word


def test_a_round_costs_only_its_picks():
    game = Light("reveal", 6)
    for number in (1, 2):
        steps = game.pick("settle", "explore-5", "settle", "consume-x2", "explore-1-1", "settle")
        assert [step.reveal for step in steps] == [False] * 5 + [True]
        assert (game.view.round, game.awaited()) == (number, [("action", seat) for seat in range(6)])
    draw = "Draw 1 after placing"
    assert game.phases() == [
        ("explore", [(1, "See 5 more"), (4, "See 1 more, keep 1 more")]),
        ("settle", [(0, draw), (2, draw), (5, draw)]),
        ("consume", [(3, "Double VP for goods")]),
    ]
    assert len(set(RACE.colours(game.state))) == 6


def test_a_pick_can_be_changed_or_withdrawn_until_the_last_is_in():
    game = Light("reveal")
    untouched = game.state
    game.answer("action", "develop", 0)
    assert RACE.withdraw(game.state, 0) == untouched
    game.pick("produce", "produce")
    assert [phase for phase, _ in game.phases()] == ["produce"]


def test_two_develops_make_two_phases_and_prestige_counts_in_the_first():
    game = Light("reveal", advanced=True, sets=["brink_of_war"])
    game.pick("prestige-develop+develop", "search+develop")
    assert game.phases() == [("develop", [(0, "Pay 3 less"), (1, "Pay 1 less")]), ("develop", [(0, "Pay 1 less")])]


def test_the_prestige_card_comes_with_its_set_and_is_played_once():
    assert Light("reveal", sets=["rebel_vs_imperium"]).prompt("action", 0).option("search") is None
    game = Light("reveal", 3, sets=["brink_of_war"])
    assert game.view.pool == 41
    game.pick("search", "search", "settle")
    assert [phase for phase, _ in game.phases()] == ["settle"]
    game.correct("pick", seat=1, choice="produce")
    game.pick("settle", "settle", "settle")
    warned = [game.prompt("action", seat).option("prestige-settle").warning is not None for seat in range(3)]
    assert warned == [True, False, False]


def test_an_empty_pool_ends_the_game_with_its_round_unless_the_chips_were_miscounted():
    game = Light("reveal")
    game.pick("consume-x2", "produce")
    game.answer("action", "settle", 0)
    for step in ("+5", "+5", "+5", "+5", "+1", "+1", "+1"):
        game.answer("chips", step, 1)
    assert (game.view.pool, game.awaited()) == (1, [("action", 1)])
    game.answer("chips", "+1", 0)
    assert game.awaited() == [("pool-empty", None)]
    game.answer("chips", "-1", 0)
    assert game.awaited() == [("action", 1)]
    game.answer("chips", "+5", 0)
    game.answer("pool-empty", game.prompt("pool-empty").suggested)
    assert game.state.picks == (None, None)
    assert game.enter("Old Earth", "New Sparta").result.scores == (7, 24)


def test_playing_on_with_no_chips_lasts_one_round():
    game = Light("reveal")
    game.correct("chips", seat=0, value=24)
    game.answer("pool-empty", "play-on")
    game.pick("settle", "develop")
    assert game.awaited() == [("pool-empty", None)]


def test_a_twelfth_card_ends_the_game_and_a_slip_can_be_taken_back():
    game = Light("reveal")
    game.pick("settle", "develop")
    game.answer("end", "end")
    assert game.enter("Old Earth", "New Sparta").result.winners == (0,)
    game.correct("play-on")
    assert (game.result, game.view.round, game.awaited()) == (None, 1, [("action", 0), ("action", 1)])
    game.answer("end", "end")
    assert game.awaited() == [("tableau", 0), ("tableau", 1)]


def test_what_was_counted_at_a_false_end_is_asked_again_at_the_real_one():
    game = Light("reveal", sets=["brink_of_war"])
    for prestige, hands in ((("1", "1"), ("5", "2")), (("3", "3"), ("2", "5"))):
        game.pick("settle", "develop")
        game.answer("end", "end")
        game.enter("Old Earth", "New Sparta, Gem World")
        for kind, counts in (("prestige", prestige), ("tiebreak", hands)):
            assert game.awaited() == [(kind, 0), (kind, 1)]
            for seat, count in enumerate(counts):
                game.answer(kind, count, seat)
        result = game.result
        game.correct("play-on")
    assert (result.scores, result.winners) == ((5, 5), (1,))


def test_action_cards_under_the_camera_suggest_the_picks_and_the_tableaus_wait_for_the_end():
    game = Light("reveal")
    cards = ((0, "action-settle"), (1, "action-produce"), (1, "gem-world"))
    seen = [Sighting(seat, card, live=True, came=game.state) for seat, card in cards]
    advice = RACE.suggest(game.state, seen)
    assert [advice.suggestions[game.prompt("action", seat).key].choice for seat in (0, 1)] == ["settle", "produce"]
    assert advice.proposals == ()
    game.answer("end", "end")
    assert [word(proposal.text) for proposal in RACE.suggest(game.state, seen).proposals] == ["Add Gem World"]


@pytest.mark.parametrize(
    ("seats", "options", "cause"),
    [
        (7, {"depth": "reveal"}, "2 to 6 players, not 7"),
        (1, {"depth": "score"}, "2 to 6 players, not 1"),
        (5, {}, "Reveal only and Score only seat up to 6"),
        (3, {"depth": "reveal", "advanced": True}, "two players only"),
        (2, {"depth": "deep"}, "“depth” is wrong"),
        (2, {"depth": "score", "sets": ["jump_drive"]}, "“sets” is wrong"),
        (2, {"depth": "score", "orb": True}, "no field or option called “orb”"),
    ],
)
def test_a_game_that_cannot_start_says_why(seats, options, cause):
    with pytest.raises(Refusal) as refusal:
        RACE.start(seats, options)
    assert cause in word(refusal.value.message)
