from companion.games.race.game import RACE
from tests.games.race.light.play import Light


def test_a_tableau_with_a_card_may_be_closed_and_is_not_offered_that_card_again():
    game = Light("score")
    game.answer("tableau", "old-earth", 0)
    prompt = game.prompt("tableau", 0)
    assert (prompt.suggested, prompt.option("done").warning, prompt.option("old-earth")) == ("done", None, None)


def test_nobody_is_ahead_until_every_tableau_is_begun():
    assert RACE.standing(Light("score").enter("Old Earth").state).winners == ()


def test_a_card_that_was_told_from_its_namesake_stays_so_when_another_is_removed():
    game = Light("score").enter("Rebel Resistance (Xeno Invasion), Old Earth")
    game.correct("remove-card", seat=0, card="Old Earth")
    assert ("which-card", 0) not in game.awaited()


def test_scores_show_unless_they_are_hidden():
    assert Light("score").enter("Old Earth").view.seats[0].score.total == 2


def test_the_prestige_card_needs_ok_held_first():
    prompt = Light("reveal", sets=["brink_of_war"]).prompt("action", 0)
    assert [prompt.option(pick).shift for pick in ("settle", "prestige-settle", "search")] == [0, 1, 2]
    assert prompt.option("prestige-settle").label != prompt.option("settle").label
