"""The expansions' powers that ask something, or that the reference games cannot show."""

from itertools import combinations

import pytest

from companion.games.race.cards.catalogue import base_game
from companion.games.race.game import RACE
from companion.play.protocol import Sighting
from tests.games.race.play import ANN, BO, Race, expanded, word
from tests.verbs import fresh

WINDFALLS = [card.id for card in base_game(1).values() if card.windfall and not card.powers]


def test_without_the_option_the_full_depth_still_ignores_the_sets():
    game = Race(sets=["brink_of_war"])
    assert (game.view.sets, game.view.pool) == (("base",), 24)


def test_start_worlds_that_change_the_hand():
    game = expanded("brink_of_war", "ancient-race", "galactic-scavengers")
    assert [(seat.hand, seat.saved) for seat in game.view.seats] == [(3, 0), (3, 1)]
    game.pick("develop", "produce")
    game.answer("develop", "none", "public-works")
    assert "One paid card goes under Galactic Scavengers" in game.lines(BO, "develop")
    assert (game.seat(BO).hand, game.seat(BO).saved) == (3, 0)


def test_a_second_world_is_offered_only_after_a_first_and_earns_no_bonus():
    game = expanded("gathering_storm")
    game.give(ANN, "improved-logistics")
    game.pick("settle", "settle")
    assert game.required() == [("settle", ANN), ("settle", BO)]
    game.answer("settle", "secluded-world", "none")
    assert word(game.prompt("settle", ANN).text) == "Another world?"
    game.answer("settle", "refugee-world")
    assert (word(game.turn(ANN, "settle").headline), game.seat(ANN).hand) == ("Secluded World and Refugee World", 2)


def test_the_camera_suggests_both_worlds_and_tells_namesakes_apart_by_the_sets():
    game = expanded("rebel_vs_imperium")
    game.give(ANN, "improved-logistics")
    game.pick("settle", "settle")
    seen = RACE.suggest(game.state, [Sighting(ANN, "gambling-world"), Sighting(ANN, "dying-colony")])
    choices = {key: found.choice for key, found in seen.suggestions.items()}
    assert choices == {"1.0.0.settle": "gambling-world-rvi", "1.0.0.settle.1": "dying-colony"}
    game.pick("produce")
    game.choose("action", BO, "produce", seen=choices)
    assert game.tableau(ANN)[-2:] == ["gambling-world-rvi", "dying-colony"]


def test_just_enough_military_is_listed_and_more_once_the_world_is_chosen():
    game = expanded("gathering_storm")
    game.give(BO, "space-mercenaries")
    game.pick("settle", "settle")
    asked = game.prompt("settle", BO)
    assert word(asked.option("rebel-colony").detail) == "Conquer, 4 against 4 · Discard 1 card"
    assert "rebel-colony:conquer+hand=2" not in game.offered("settle", BO)
    assert asked.option("rebel-colony:conquer+hand=3") is None
    game.answer("settle", None, "rebel-colony")
    assert "rebel-colony:conquer+hand=2" in [option.id for option in game.state.find(asked.key).question.options]


@pytest.mark.parametrize(
    "choice",
    [
        "rebel-colony:pay",
        "rebel-colony:conquer+hand=-1",
        "rebel-colony:conquer+hand=²",
        "rebel-colony:conquer+new-sparta",
        "rebel-colony:conquer+prestige",
        "rebel-colony:conquer+space-mercenaries=new-sparta",
        "rebel-colony:conquer+by=space-mercenaries",
        "rebel-colony:conquer+from=0",
        "gem-world:free",
        "gem-world:replace+replaces=new-sparta",
        "old-earth:takeover+with=space-mercenaries+from=9",
        "top-card",
    ],
)
def test_a_way_that_the_tableau_does_not_allow_is_no_option(choice):
    game = expanded("brink_of_war", takeovers=True)
    game.give(BO, "space-mercenaries")
    game.pick("settle", "settle")
    assert game.prompt("settle", BO).option(choice) is None


def test_paying_nothing_for_a_prestige_is_likelier_than_conquering():
    game = expanded("brink_of_war")
    game.give(BO, "contact-specialist", "pan-galactic-mediator", "space-marines")
    game.pick("settle", "settle")
    game.answer("settle", "none", "rebel-fuel-cache")
    assert game.seat(BO).prestige == 1


def test_a_second_world_is_likelier_paid_for_than_swapped_for_one_of_the_tableau():
    game = expanded("brink_of_war")
    game.give(ANN, "improved-logistics", "terraforming-engineers", "secluded-world")
    game.correct("hand", ANN, value=9)
    game.pick("settle", "settle")
    game.answer("settle", "refugee-world", "none")
    game.answer("settle", "galactic-resort")
    game.answer("settle", "none")
    assert game.tableau(ANN)[-3:] == ["secluded-world", "refugee-world", "galactic-resort"]


def test_a_convoy_conquers_with_what_is_left():
    game = expanded("alien_artifacts")
    game.give(BO, "imperium-supply-convoy", "space-marines")
    military = game.seat(BO).military
    game.pick("settle", "settle")
    game.answer("settle", "none", "pirate-world")
    assert word(game.prompt("settle", BO).option("rebel-miners").detail).startswith(
        f"Conquer, {military - 3} against 2"
    )


def test_wormhole_prospectors_turn_up_a_card_after_a_pass():
    game = expanded("alien_artifacts")
    game.give(ANN, "wormhole-prospectors")
    game.pick("settle", "settle")
    game.next()
    assert game.seat(ANN).hand == 5
    game.change(ANN, "settle", "tourist-world")
    assert (game.tableau(ANN)[-1], game.seat(ANN).hand) == ("tourist-world", 5)


def test_a_crash_program_cannot_pay_for_its_twin():
    game = expanded("rebel_vs_imperium")
    game.give(ANN, "r-d-crash-program")
    game.pick("develop", "develop")
    asked = game.prompt("develop", ANN)
    assert word(asked.option("trade-league").detail) == "Pay 2 cards · Discard R&D Crash Program"
    assert asked.option("r-d-crash-program:pay+r-d-crash-program") is None


def test_cards_buy_the_prestige_that_then_buys_chips_and_the_choice_is_remembered():
    game = expanded("brink_of_war", "new-sparta", "old-earth")
    game.give(ANN, "interstellar-casus-belli", "alien-guardian")
    game.pick("consume-x2", "consume-x2")
    assert game.required() == [("exchange", ANN)]
    game.choose("exchange", ANN, "alien-guardian")
    game.choose("exchange", ANN, "interstellar-casus-belli")
    assert (game.seat(ANN).chips, game.seat(ANN).hand, game.seat(ANN).prestige) == (6, 2, 0)
    game.pick("consume-trade", "consume-x2")
    assert word(game.turn(ANN, "consume").headline) == "3 VP"


def test_the_oort_refinerys_good_cannot_be_traded_and_need_not_feed_a_power_for_one_kind():
    game = expanded("brink_of_war", "new-sparta", "old-earth")
    game.give(ANN, "alien-oort-cloud-refinery*", "consumer-markets")
    game.pick("consume-trade", "consume-x2")
    assert game.offered("consume", ANN) == ["consumer-markets=alien-oort-cloud-refinery", "none", "build"]
    game.choose("consume", ANN, "build")
    game.choose("plan-step", ANN, "done")
    assert (game.goods(ANN), game.seat(ANN).hand) == (["alien-oort-cloud-refinery"], 4)


def test_a_power_sells_the_oort_refinerys_good_as_the_kind_that_is_named():
    game = expanded("brink_of_war", "new-sparta", "old-earth")
    game.give(ANN, "alien-oort-cloud-refinery*", "black-market-trading-world")
    game.pick("consume-x2", "consume-x2")
    assert game.prompt("kind", ANN).suggested == "alien"
    game.choose("kind", ANN, "rare")
    assert game.seat(ANN).hand == 7


def test_tranship_point_gathers_rare_goods_and_gives_them_one_at_a_time():
    game = expanded("alien_artifacts", "new-sparta", "old-earth")
    game.give(ANN, "tranship-point*", "comet-zone*")
    game.pick("produce", "produce")
    assert [card.goods for card in game.seat(ANN).tableau] == [0, 2, 1]
    game.pick("consume-trade", "consume-x2")
    game.choose("sale", ANN, "tranship-point")
    assert [card.goods for card in game.seat(ANN).tableau] == [0, 1, 1]
    game.correct("good", ANN, card="tranship-point", good=True, count=4)
    assert game.seat(ANN).score.tiebreak == game.seat(ANN).hand + 5


def test_a_good_is_bought_only_where_there_is_a_card_to_pay_with():
    game = expanded("gathering_storm", "damaged-alien-factory", "old-earth")
    game.correct("hand", ANN, value=0)
    game.pick("produce", "produce")
    assert (game.view.stage, game.goods(ANN)) == ("picking", [])
    game.pick("produce", "explore-5")
    game.next()
    assert (game.goods(ANN), game.seat(ANN).hand) == (["damaged-alien-factory"], 0)


def test_many_windfalls_list_only_the_near_choices_and_accept_them_all(room):
    room.race()
    for card in [*WINDFALLS[:10], "galactic-engineers"]:
        room.correct(kind="add-card", seat=ANN, card=card)
    room.call("/api/answers", fresh(prompt=room.prompt("last-look", None)["id"], choice="play-on"))
    room.answer("action", "produce", "produce")
    listed = [option["id"] for option in room.prompt("windfall", ANN)["options"]]
    assert len(listed) == 1 + 2 * 8
    far = next(pair for pair in map(",".join, combinations(WINDFALLS[:10], 2)) if pair not in listed)
    room.answer("windfall", far)
    assert [card["id"] for card in room.seat(ANN)["tableau"] if card["has_good"]] == far.split(",")


def test_the_larger_hand_limit_and_the_salvage_of_what_others_discard():
    game = expanded("brink_of_war")
    game.give(ANN, "retrofit-salvage-inc")
    game.give(BO, "black-hole-miners")
    for seat in (ANN, BO):
        game.correct("hand", seat, value=13)
    game.pick("develop", "develop")
    game.next()
    assert [(seat.hand, seat.over_limit, seat.salvaged) for seat in game.view.seats] == [(11, 3, 1), (12, 1, 0)]


@pytest.mark.parametrize(
    ("box", "advanced", "cards", "near"),
    [
        ("xeno_invasion", False, [], 10),
        ("gathering_storm", False, [], 9),
        ("alien_artifacts", True, [], 6),
        ("rebel_vs_imperium", False, ["hidden-fortress"], 11),
    ],
)
def test_the_end_is_near_once_one_round_can_fill_a_tableau(box, advanced, cards, near):
    game = expanded(box, advanced=advanced)
    game.give(ANN, *[*cards, *WINDFALLS][: near - 2])
    assert game.view.end_warning is None
    game.give(ANN, "public-works")
    assert word(game.view.end_warning) == f"The end is near: Ann has {near} cards."


def test_universal_peace_institute_loses_points_for_military_and_says_so():
    game = expanded("brink_of_war")
    game.give(BO, "universal-peace-institute", "space-marines")
    (bonus,) = game.seat(BO).score.bonuses
    assert ([item.vp for item in bonus.items][-1], "Board Game Arena counts it as 0" in word(bonus.note)) == (-2, True)
    game.give(ANN, "universal-peace-institute")
    assert game.seat(ANN).score.bonuses[0].note is None


def test_the_orb_game_is_a_number_at_the_end():
    game = expanded("alien_artifacts")
    game.correct("other", ANN, value=7)
    assert game.seat(ANN).score.total == 9


@pytest.mark.parametrize("expansions", [False, True])
def test_only_the_expansions_ask_whether_a_draw_came_before_a_paid_good(expansions):
    game = Race("terraforming-colonists", "old-earth", edition=2, sets=["xeno_invasion"], expansions=expansions)
    game.give(ANN, "diversified-economy", "asteroid-belt")
    game.pick("explore-5", "produce")
    game.choose("windfall", ANN, "asteroid-belt")
    assert (game.prompt("early-draw", ANN) is not None) == expansions
