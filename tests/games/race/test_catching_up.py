from dataclasses import replace

import pytest

from companion.games.race.camera.checking import Said, Told, preview
from companion.games.race.game import RACE
from companion.play.protocol import UNNAMED, Correction, Sighting
from companion.play.refusals import BadInput
from tests.games.race.play import ANN, BO, Race, expanded, word


def photo(game, *cards):
    """Of Ann's tableau. A card with a star holds a good."""
    return [Sighting(ANN, card.rstrip("*"), card.endswith("*"), came=game.state) for card in cards]


def differences(seen, seat=ANN):
    return {item.difference.key: item.difference.kind for item in seen.seats[seat].items}


def apply(game, seen):
    game.state = RACE.apply(game.state, Correction(seen.fields))


def test_a_photo_shows_what_came_and_went_and_the_table_goes_on_rounds_later():
    game = Race()
    game.give(ANN, "colony-ship", "comet-zone")
    game.pick("explore-5", "explore-5")
    game.pick("develop")
    said = {(ANN, "colony-ship"): Said.REMOVE, (ANN, "comet-zone"): Said.ACCEPT, (BO, "rebel-miners"): Said.GOOD}
    told = Told(round=4, counts={(ANN, "chips"): 6}, said=said)
    seen = preview(game.state, photo(game, "old-earth", "comet-zone*", "new-earth"), told)
    assert differences(seen) == {"colony-ship": "missing", "comet-zone": "good-on", "new-earth": "new"}
    assert (seen.after.scores[ANN].total, seen.after.empires[BO].goods) == (13, ("rebel-miners",))
    apply(game, seen)
    assert (game.tableau(ANN), game.goods(ANN)) == (["old-earth", "comet-zone", "new-earth"], ["comet-zone"])
    assert (game.view.round, game.required()) == (4, [("action", ANN), ("action", BO)])
    assert RACE.standing(game.state).rounds == ((5, 1), (5, 1), (8, 1), (10, 2), (13, 2))
    game.pick("consume-x2", "explore-5")
    assert (game.view.round, word(game.turn(ANN, "consume").headline)) == (5, "2 VP · 1 card")


def test_skipping_to_a_phase_pays_for_the_card_that_was_seen_and_assumes_the_rest():
    game = Race("old-earth", "new-sparta", "alpha-centauri")
    game.pick("develop", "settle", "produce")
    apply(game, preview(game.state, photo(game, "old-earth", "space-marines"), Told(phase=1)))
    assert (game.seat(ANN).hand, game.turn(BO, "develop").assumed) == (2, True)
    assert game.required() == [("settle", seat) for seat in range(3)]


def test_a_photo_that_is_ahead_of_the_screen_leaves_to_each_phase_what_it_explains():
    game = Race("old-earth", "new-sparta", "alpha-centauri")
    game.give(ANN, "comet-zone*")
    game.pick("consume-x2", "settle", "develop")
    seen = preview(game.state, photo(game, "old-earth", "comet-zone", "gem-world"), Told(seat=ANN))
    assert differences(seen) == {"gem-world": "new"}
    apply(game, seen)
    game.pick("explore-5", "explore-5", "explore-5")
    assert (game.tableau(ANN), game.seat(ANN).chips) == (["old-earth", "comet-zone", "gem-world"], 2)


def test_a_card_is_missing_only_from_a_photo_that_could_have_shown_it_and_goes_only_when_told():
    game = Race()
    early = photo(game, "old-earth")
    game.give(ANN, "gem-world")
    for sightings in (early, photo(game, "action-settle")):
        assert differences(preview(game.state, sightings, Told())) == {}
    for sightings in (photo(game, "old-earth"), photo(game, "old-earth", UNNAMED)):
        seen = preview(game.state, sightings, Told())
        assert (differences(seen)["gem-world"], seen.changes, seen.after) == ("missing", 0, game.state)
    apply(game, preview(game.state, photo(game, "old-earth"), Told(said={(ANN, "gem-world"): Said.REMOVE})))
    assert game.tableau(ANN) == ["old-earth"]


def test_catching_up_to_an_empty_pool_leads_to_the_last_look():
    game = Race()
    apply(game, preview(game.state, [], Told(round=9, counts={(BO, "chips"): 25})))
    game.next()
    assert RACE.result(game.state).scores == (2, 26)


def test_what_cannot_be_applied_says_why():
    seen = preview(Race().state, [], Told(said={(ANN, "old-earth"): Said.GOOD}))
    assert word(seen.refusal) == "Old Earth cannot hold a good."


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"seat": ANN, "round": 3}, "One seat can catch up only its own tableau."),
        ({"seat": ANN, "corrections": [{"kind": "chips", "seat": BO, "value": 9}]}, "One seat can catch up only its"),
        ({"seat": None, "corrections": [{"kind": "chips", "seat": -1, "value": 9}]}, "There is no seat -1"),
        ({"seat": None, "round": 31}, "Catching up can lead to the end of a round from 0 to 30."),
    ],
)
def test_a_catch_up_that_reaches_too_far_is_refused(fields, sentence):
    with pytest.raises(BadInput) as refusal:
        Race().correct("catch-up", **fields)
    assert word(refusal.value.message).startswith(sentence)


def test_the_standing_in_the_middle_of_a_round_is_what_the_screen_shows():
    game = Race()
    game.give(ANN, "gem-world*")
    game.pick("settle", "consume-x2")
    game.answer("settle", None, "rebel-miners")
    standing = RACE.standing(game.state)
    assert standing.scores == tuple(seat.score.total for seat in game.view.seats) == (3, 2)
    assert (standing.winners, standing.rounds) == ((ANN,), ((3, 1), (3, 2)))


@pytest.mark.parametrize("pictured", [["new-military-tactics"], []])
def test_a_new_world_costs_no_card_of_the_tableau_that_nobody_has_removed(pictured):
    game = Race()
    game.give(ANN, "new-military-tactics")
    game.pick("settle", "settle")
    apply(game, preview(game.state, photo(game, "old-earth", *pictured, "rebel-miners"), Told(round=1)))
    assert game.tableau(ANN) == ["old-earth", "new-military-tactics", "rebel-miners"]


@pytest.mark.parametrize("phases", [("settle", "settle"), ("settle", "develop")])
@pytest.mark.parametrize("whole_round", [True, False])
def test_a_card_that_is_removed_was_given_up_for_the_new_world_that_needed_it(phases, whole_round):
    game = Race()
    game.give(ANN, "new-military-tactics")
    game.pick(*phases)
    told = Told(round=1 if whole_round else None, said={(ANN, "new-military-tactics"): Said.REMOVE})
    apply(game, preview(game.state, photo(game, "old-earth", "rebel-miners"), told))
    game.pick("produce", "produce")
    assert (game.tableau(ANN), game.seat(ANN).hand) == (["old-earth", "rebel-miners"], 4)


@pytest.mark.parametrize("gone", ["gem-world", "secluded-world"])
def test_a_new_world_replaces_the_one_that_has_gone(gone):
    game, (kept,) = expanded("brink_of_war"), {"gem-world", "secluded-world"} - {gone}
    game.give(ANN, "terraforming-engineers", "gem-world", "secluded-world")
    game.pick("settle", "settle")
    game.answer("settle", "none")
    seen = photo(game, "old-earth", "terraforming-engineers", kept, "spice-world")
    suggested = RACE.suggest(game.state, [replace(each, live=True) for each in seen]).suggestions["1.0.0.settle.1"]
    assert game.prompt("settle", ANN).option(suggested.choice).subject.replaces == gone
    apply(game, preview(game.state, seen, Told(round=1, said={(ANN, gone): Said.REMOVE})))
    assert (game.tableau(ANN)[2:], game.seat(ANN).prestige) == ([kept, "spice-world"], 1)


def test_an_assumed_defense_takes_no_card_that_the_defenders_photo_shows():
    game = expanded("rebel_vs_imperium", "old-earth", "new-sparta", takeovers=True)
    game.give(ANN, "new-military-tactics", "rebel-fuel-cache")
    game.give(BO, "imperium-seat")
    game.pick("settle", "settle")
    seen = [*photo(game, "old-earth", "new-military-tactics"), Sighting(BO, "rebel-fuel-cache", came=game.state)]
    said = {(ANN, "rebel-fuel-cache"): Said.REMOVE, (BO, "rebel-fuel-cache"): Said.ACCEPT}
    apply(game, preview(game.state, seen, Told(round=1, said=said)))
    assert (game.tableau(ANN), game.tableau(BO)[-1]) == (["old-earth", "new-military-tactics"], "rebel-fuel-cache")
