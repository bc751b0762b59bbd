import pytest

from companion.games.race.game import RACE
from companion.play.protocol import Sighting
from tests.games.race.play import ANN, BO, CYRIL, expanded, word
from tests.replay.games import Replay

SEAT_TAKES_CACHE = "rebel-fuel-cache:takeover+with=imperium-seat+from=1"


def threatening(*worlds, takeovers=True, **options):
    """Ann has 3 military against Rebel worlds. Bo has one of defense 1, with a good, and 1 military."""
    game = expanded("brink_of_war", *(worlds or ("new-sparta", "epsilon-eridani")), takeovers=takeovers, **options)
    game.give(ANN, "imperium-seat")
    game.give(BO, "rebel-fuel-cache*")
    return game


def test_a_world_moves_with_its_good_once_everyone_has_played():
    game = threatening()
    game.pick("settle", "develop")
    game.answer("develop", "none", "none")
    game.answer("settle", SEAT_TAKES_CACHE)
    assert (game.tableau(BO)[-1], game.goods(ANN), game.view.takeovers[0].settled) == ("rebel-fuel-cache", [], False)
    game.answer("settle", None, "none")
    assert (game.goods(ANN), game.tableau(BO), game.seat(ANN).hand) == (["rebel-fuel-cache"], ["epsilon-eridani"], 5)
    assert game.told("takeover") == ["Attack 3 against defense 2. Ann takes Rebel Fuel Cache from Bo."]
    takeover = game.view.takeovers[0].takeover
    assert list(map(word, takeover.attack_line.why)) == ["New Sparta +2", "Imperium Seat +1"]
    assert list(map(word, takeover.defense_line.why)) == ["the world’s defense +1", "Epsilon Eridani +1"]


def test_a_takeover_that_is_turned_promises_no_card_before_it_is_settled():
    game = threatening(face_down=True)
    game.pick("settle", "settle")
    game.answer("settle", SEAT_TAKES_CACHE, "none")
    (turned,) = (moment.subject for moment in game.moments if moment.kind == "turned")
    assert word(turned.cards[ANN].price) == "Attack Bo with Imperium Seat: 3 against 2 so far"


def test_with_takeovers_off_none_is_offered():
    game = threatening(takeovers=False)
    game.pick("settle", "settle")
    assert game.prompt("settle", ANN).option(SEAT_TAKES_CACHE) is None


def test_the_defender_is_asked_last_and_is_offered_the_cheapest_way_to_hold():
    game = threatening()
    game.give(BO, "primitive-rebel-world", "rebel-convict-mines", "new-military-tactics")
    game.pick("settle", "settle")
    game.answer("settle", SEAT_TAKES_CACHE)
    assert game.prompt("defense", BO) is None
    game.answer("settle", None, "none")
    asked = game.prompt("defense", BO)
    assert (asked.suggested, word(asked.option("hand=1").detail)) == ("hand=2", "The attack wins, 3 against 3")
    game.next()
    assert game.told("takeover") == ["Attack 3 against defense 4. Bo holds Rebel Fuel Cache against Ann."]
    assert (game.seat(ANN).hand, game.seat(BO).hand) == (4, 2)


def test_a_defender_who_cannot_hold_is_not_asked():
    game = threatening()
    game.give(BO, "primitive-rebel-world")
    game.pick("settle", "settle")
    game.answer("settle", SEAT_TAKES_CACHE, "none")
    assert game.tableau(ANN)[-1] == "rebel-fuel-cache"
    game.change(BO, "defense", "hand=1")
    assert (game.tableau(ANN)[-1], game.seat(BO).hand) == ("rebel-fuel-cache", 3)


def test_a_recorded_defense_that_could_not_hold_is_replayed_too():
    game, replay = threatening(), Replay({"players": 2})
    game.give(BO, "primitive-rebel-world")
    replay.state = game.state
    attack = {"card": "rebel-fuel-cache", "how": "takeover", "with": "imperium-seat", "from": BO, "discard": []}
    defense = {"card": None, "defenses": [{"world": "rebel-fuel-cache", "attacker": ANN, "cards": 1}]}
    found = replay.play({"actions": [["settle"], ["settle"]], "phases": [{"decision": [attack, defense]}]})
    own, other = found["phases"][0]["expected"]
    assert (own["takeovers"][0]["defense"], other["discard"]) == (3, 1)


@pytest.mark.parametrize(
    ("cards", "suggested"), [([], "rebel-fuel-cache:0"), (["new-military-tactics"], "none"), (["drop-ships"], "none")]
)
def test_prevention_is_suggested_only_for_an_own_world_that_would_be_lost(cards, suggested):
    game = threatening()
    game.give(BO, "pan-galactic-security-council", *cards)
    game.correct("prestige", BO, value=1)
    game.pick("settle", "settle")
    game.answer("settle", SEAT_TAKES_CACHE, "none")
    assert game.prompt("prevent", BO).suggested == suggested


def test_the_attacker_is_offered_just_enough_and_gets_nothing_back():
    game = threatening()
    game.give(ANN, "space-mercenaries")
    game.give(BO, "rebel-pact", "space-marines", "new-military-tactics")
    game.pick("settle", "settle")
    game.answer("settle", SEAT_TAKES_CACHE, "none")
    assert (game.prompt("attack", ANN).suggested, game.prompt("defense", BO)) == ("hand=2", None)
    game.next()
    game.next()
    assert (game.seat(ANN).hand, game.view.takeovers[0].takeover.result) == (2, "held")
    assert "new-military-tactics" not in game.tableau(BO)


def test_a_third_player_can_stop_it_for_a_prestige():
    game = threatening("new-sparta", "epsilon-eridani", "old-earth")
    game.give(CYRIL, "pan-galactic-security-council")
    game.correct("prestige", CYRIL, value=1)
    game.pick("settle", "settle", "settle")
    game.answer("settle", SEAT_TAKES_CACHE, "none", "none")
    game.choose("prevent", CYRIL, "rebel-fuel-cache:0")
    assert game.told("takeover") == ["Ann’s takeover of Rebel Fuel Cache is stopped"]
    assert (game.seat(CYRIL).prestige, game.goods(BO)) == (0, ["rebel-fuel-cache"])


@pytest.mark.parametrize(("first", "winner"), [("new-sparta", CYRIL), ("old-earth", ANN)])
def test_of_two_attackers_the_earlier_in_turn_order_wins(first, winner):
    game = threatening(first, "epsilon-eridani", "imperium-warlord")
    game.give(ANN, "space-marines")
    game.give(CYRIL, "imperium-cloaking-technology", "drop-ships")
    game.pick("settle", "settle", "settle")
    game.answer(
        "settle", SEAT_TAKES_CACHE, "none", "rebel-fuel-cache:takeover+with=imperium-cloaking-technology+from=1"
    )
    assert game.goods(winner) == ["rebel-fuel-cache"]
    assert sorted(each.takeover.result for each in game.view.takeovers) == ["taken", "void"]


def test_planet_buster_destroys_even_a_start_world_which_the_history_remembers():
    game = expanded("brink_of_war", "old-earth", "new-sparta", takeovers=True)
    game.give(ANN, "imperium-planet-buster", "drop-ships")
    game.pick("settle", "settle")
    game.answer("settle", "new-sparta:takeover+with=imperium-planet-buster+from=1", "none")
    assert (game.tableau(BO), game.seat(ANN).prestige) == ([], 2)
    assert RACE.standing(game.state).roles == ("Old Earth", "New Sparta")


def test_picking_on_settles_a_takeover_as_suggested():
    game = threatening()
    game.give(BO, "new-military-tactics")
    game.pick("settle", "settle")
    game.answer("settle", SEAT_TAKES_CACHE)
    game.pick("explore-5", "explore-5")
    assert (game.goods(BO), game.turn(BO, "settle").assumed) == (["rebel-fuel-cache"], True)
    assert not game.state.unanswered()
    game.change(BO, "defense", "none")
    assert (game.goods(ANN), game.tableau(BO)[-1]) == (["rebel-fuel-cache"], "new-military-tactics")


def test_a_takeover_by_a_card_that_is_only_suggested_is_proposed_once_that_card_is_accepted():
    game = expanded("brink_of_war", "new-sparta", "epsilon-eridani", takeovers=True)
    game.give(BO, "rebel-fuel-cache*")
    game.correct("hand", ANN, value=9)
    game.pick("settle", "develop")
    in_view = [Sighting(ANN, "imperium-seat"), Sighting(ANN, "rebel-fuel-cache")]
    seen = RACE.suggest(game.state, in_view)
    assert ([each.choice for each in seen.suggestions.values()], seen.proposals) == (["imperium-seat"], ())
    game.answer("develop", "imperium-seat", "none")
    assert [proposal.fields["choice"] for proposal in RACE.suggest(game.state, in_view).proposals] == [SEAT_TAKES_CACHE]


def test_the_camera_only_proposes_a_takeover():
    game = threatening()
    game.pick("settle", "settle")
    seen = RACE.suggest(game.state, [Sighting(ANN, "rebel-fuel-cache")])
    assert seen.suggestions == {}
    assert [proposal.fields["choice"] for proposal in seen.proposals] == [SEAT_TAKES_CACHE]
