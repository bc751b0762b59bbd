import pytest

from companion.games.race.cards.goals import GOALS
from companion.games.race.game import RACE
from companion.play.refusals import BadInput
from tests.games.race.play import ANN, BO, CYRIL, expanded, word

SIX = [
    "galactic-standard-of-living",
    "overlord-discoveries",
    "budget-surplus",
    "galactic-status",
    "greatest-infrastructure",
    "production-leader",
]
DEVELOPMENTS = ["public-works", "space-marines", "export-duties", "expedition-force", "investment-credits"]


def with_goals(*worlds, goals=SIX):
    return expanded("gathering_storm", *worlds, goals=goals)


def goal(game, name):
    return next(goal for goal in game.view.goals if goal.id == name)


def test_the_seed_draws_four_first_goals_and_two_most_from_the_sets_in_play():
    start = RACE.start(5, {"expansions": True, "sets": ["gathering_storm"], "goals": True})
    draws = {RACE.deal(start, seed).record.goals for seed in range(30)}
    assert len(draws) > 15
    assert RACE.deal(start, 7) == RACE.deal(start, 7)
    assert all([GOALS[name].first for name in drawn] == [True] * 4 + [False] * 2 for drawn in draws)
    assert {GOALS[name].set for drawn in draws for name in drawn} == {"gathering_storm"}


def test_the_table_taps_the_goals_that_it_drew():
    game = with_goals(goals=[])
    assert game.prompt("goal", None).suggested is None
    for name in SIX[:4]:
        game.choose("goal", None, name)
    assert game.offered("goal", None) == [
        "greatest-military",
        "largest-industry",
        "greatest-infrastructure",
        "production-leader",
        "draw",
    ]
    game.choose("goal", None, "draw")
    assert game.prompt("goal", None) is None
    assert [goal.id for goal in game.view.goals][:4] == SIX[:4]


@pytest.mark.parametrize(
    ("seats", "options", "cause"),
    [
        (2, {"sets": ["gathering_storm"], "goals": True}, "Goals need The Gathering Storm"),
        (2, {"expansions": True, "sets": ["xeno_invasion"], "goals": True}, "Goals need The Gathering Storm"),
        (2, {"expansions": True, "sets": ["gathering_storm"], "takeovers": True}, "Takeovers need Rebel vs Imperium"),
        (
            2,
            {"expansions": True, "sets": ["gathering_storm"], "goals": ["galactic-riches"]},
            "no goal “galactic-riches”",
        ),
        (
            2,
            {"expansions": True, "sets": ["gathering_storm"], "goals": [*SIX, "largest-industry"]},
            "no room for Largest",
        ),
        (6, {"expansions": True, "sets": ["brink_of_war", "xeno_invasion"]}, "with the base game alone"),
        (2, {"expansions": True, "sets": ["alien_artifacts", "xeno_invasion"]}, "with the base game alone"),
        (6, {"expansions": True, "sets": ["gathering_storm"]}, "for 2 to 5 players, not 6"),
        (5, {"sets": ["gathering_storm"]}, "for 2 to 4 players, not 5"),
    ],
)
def test_a_game_that_cannot_start_says_why(seats, options, cause):
    with pytest.raises(BadInput) as refusal:
        RACE.start(seats, options)
    assert cause in word(refusal.value.message)


def test_a_first_goal_goes_to_all_who_meet_it_once_the_phase_is_over():
    game = with_goals("old-earth", "new-sparta", "alpha-centauri")
    for seat in (ANN, BO, CYRIL):
        game.correct("hand", seat, value=8)
    game.pick("develop", "develop", "develop")
    game.answer("develop", "trade-league", "new-economy")
    assert goal(game, "galactic-status").holders == ()
    game.answer("develop", None, None, "none")
    assert game.told("goal") == ["Ann and Bo take Galactic Status, for 3 VP each"]
    game.pick("explore-5", "explore-5", "explore-5")
    game.give(CYRIL, "mining-league")
    assert (goal(game, "galactic-status").holders, goal(game, "galactic-status").nearest) == ((ANN, BO), ())
    assert game.seat(ANN).score.total == 2 + 2 + 1 + 3
    assert game.seat(ANN).chips == 0


def test_a_most_goal_stays_on_a_tie_and_moves_when_it_is_passed():
    game = with_goals()
    game.give(ANN, *DEVELOPMENTS[:4])
    game.pick("explore-5", "explore-5")
    game.give(BO, *DEVELOPMENTS[:3])
    most = goal(game, "greatest-infrastructure")
    assert (most.holders, most.nearest, most.progress[BO].have, most.progress[BO].need) == ((ANN,), (BO,), 3, 4)
    game.give(BO, DEVELOPMENTS[3])
    assert [[item.vp for item in game.seat(seat).score.goals] for seat in (ANN, BO)] == [[5], [3]]
    game.give(BO, DEVELOPMENTS[4])
    assert [game.seat(seat).goals for seat in (ANN, BO)] == [(), ("greatest-infrastructure",)]
    game.correct("remove-card", BO, card=DEVELOPMENTS[4])
    assert game.seat(ANN).goals == ("greatest-infrastructure",)


def test_a_card_that_was_entered_by_mistake_keeps_no_goal():
    game = with_goals()
    game.correct("hand", ANN, value=8)
    game.pick("develop", "develop")
    game.answer("develop", "trade-league", "none")
    game.pick("explore-5", "explore-5")
    game.change(ANN, "develop", "public-works")
    assert game.seat(ANN).goals == ()


def test_a_discard_to_the_hand_limit_wins_budget_surplus():
    game = with_goals()
    game.correct("hand", BO, value=10)
    game.pick("explore-5", "explore-5")
    assert game.told("goal") == ["Bo takes Budget Surplus, for 3 VP"]


def test_the_table_can_give_a_goal_and_change_those_in_play():
    game = with_goals()
    game.correct("goal", BO, goal="budget-surplus", held=True)
    game.correct("hand", ANN, value=10)
    game.pick("explore-5", "explore-5")
    assert goal(game, "budget-surplus").holders == (BO,)
    game.correct("goals", None, goals=[name for name in SIX if name != "budget-surplus"])
    assert (game.seat(BO).goals, ("goal", None) in game.required()) == ((), True)


def test_a_game_that_drops_to_a_lighter_depth_keeps_the_points_of_its_goals():
    game = with_goals()
    game.correct("chips", ANN, value=5)
    game.correct("depth", None, depth="score")
    assert (game.seat(ANN).other, game.seat(ANN).score.total) == (3, 10)
