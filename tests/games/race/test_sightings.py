from dataclasses import replace

from companion.games.race.game import RACE
from companion.play.protocol import Advice, Correction, Sighting, Suggestion
from tests.games.race.play import ANN, BO, Race, word


def advice(game, *cards):
    return RACE.suggest(game.state, [Sighting(ANN, card) for card in cards])


def test_new_cards_answer_this_rounds_placements_even_those_not_reached():
    game = Race()
    game.pick("develop", "settle")
    seen = advice(game, "old-earth", "gem-world", "public-works", "hive-world")
    assert seen.suggestions[game.prompt("develop", ANN).key].choice == "public-works"
    assert seen.proposals == ()
    game.pick("produce")
    game.choose("action", BO, "produce", seen={key: found.choice for key, found in seen.suggestions.items()})
    assert game.tableau(ANN) == ["old-earth", "public-works", "gem-world"]
    assert game.turn(ANN, "settle").assumed


def test_a_card_with_no_open_placement_joins_one_it_missed_or_is_added():
    game = Race()
    game.pick("settle", "settle")
    game.next()
    proposals = advice(game, "gem-world", "public-works").proposals
    assert [word(proposal.text) for proposal in proposals] == ["Gem World, placed in round 1", "Add Public Works"]
    for proposal in proposals:
        game.state = RACE.apply(game.state, Correction(proposal.fields))
    assert (game.tableau(ANN), game.seat(ANN).hand) == (["old-earth", "gem-world", "public-works"], 2)


def test_a_card_that_would_draw_a_warning_is_only_proposed():
    game = Race()
    game.pick("settle", "settle")
    seen = advice(game, "rebel-base")
    assert seen.suggestions == {}
    assert word(seen.proposals[0].warning) == "Military 0 is too little against defense 6."
    assert [found.choice for found in advice(game, "rebel-base", "gem-world").suggestions.values()] == ["gem-world"]


def live(card, seat=ANN, **more):
    return Sighting(seat, card, live=True, **more)


def picks_seen(game, *sightings):
    found = RACE.suggest(game.state, sightings).suggestions
    return {seen.sighting.seat: seen.choice for key, seen in found.items() if key.startswith("action")}


def test_action_cards_suggest_the_picks_once_they_have_been_turned_over():
    game = Race()
    ann, bo = live("action-settle", came=game.state), live("action-explore-5", BO, came=game.state)
    assert picks_seen(game, ann) == {}
    assert picks_seen(game, ann, bo) == {ANN: "settle", BO: "explore-5"}
    assert picks_seen(game, ann, replace(ann, card="action-develop"), bo) == {}
    game.pick(None, "produce")
    assert picks_seen(game, ann, bo) == {ANN: "settle"}


def test_last_rounds_action_cards_are_not_taken_for_new_ones():
    game = Race()
    lying = [live("action-settle", seat, came=game.state) for seat in (ANN, BO)]
    game.pick("settle", "settle")
    assert picks_seen(game, *lying) == {}
    seen_late = [replace(seen, came=game.state) for seen in lying]
    assert picks_seen(game, *seen_late) == {}
    played_again = [replace(seen, left=game.state) for seen in seen_late]
    assert picks_seen(game, *played_again) == {ANN: "settle", BO: "settle"}


def gone(game, *worlds):
    return RACE.suggest(game.state, [live(world, emptied=game.state) for world in worlds])


def test_goods_that_vanish_suggest_the_sale_and_the_plan():
    game = Race()
    game.give(ANN, "gem-world*", "spice-world*", "comet-zone*", "refugee-world*")
    game.pick("consume-trade", "explore-5")
    sale = game.prompt("sale", ANN)
    for world in game.goods(ANN):
        assert gone(game, world) == Advice({sale.key: Suggestion(world, live(world))})
    game.choose("sale", ANN, "spice-world")
    plan = game.prompt("consume", ANN)
    seen = gone(game, "spice-world", *plan.suggested.partition("=")[2].split(","))
    assert (seen.suggestions[plan.key].choice, seen.proposals) == (plan.suggested, ())
    game = Race()
    game.give(ANN, "gem-world*", "comet-zone*", "plague-world*")
    game.pick("consume-trade", "explore-5")
    game.choose("sale", ANN, "comet-zone")
    assert [word(proposal.text) for proposal in gone(game, "gem-world").proposals] == ["Sell Gem World’s good"]


def test_the_goods_that_have_gone_choose_among_the_plans_or_change_the_one_that_was_told():
    game = Race()
    game.give(ANN, "gem-world*", "spice-world*", "comet-zone*")
    game.pick("consume-x2", "explore-5")
    assert gone(game, "gem-world") == Advice(), "Ann is part of the way through"
    listed = game.prompt("consume", ANN)
    assert [found.choice for found in gone(game, "gem-world", "comet-zone").suggestions.values()] == [listed.suggested]
    (other,) = gone(game, "gem-world", "spice-world").suggestions.values()
    assert word(listed.option(other.choice).label) == "4 VP · Keep the good on Comet Zone"
    game.next()
    (proposal,) = gone(game, "gem-world", "spice-world").proposals
    assert word(proposal.text) == "Consume from Gem World and Spice World: 4 VP"
    game.state = RACE.apply(game.state, Correction(proposal.fields))
    assert game.goods(ANN) == ["comet-zone"]
    assert gone(game, "gem-world", "spice-world") == Advice()


def test_a_world_is_judged_with_the_development_seen_before_it():
    game = Race()
    game.pick("develop", "settle")
    seen = advice(game, "rebel-miners", "space-marines")
    assert [found.choice for found in seen.suggestions.values()] == ["space-marines", "rebel-miners"]
    assert seen.proposals == ()


def test_a_colony_ship_that_has_left_the_table_was_given_up():
    def suggested(*cards):
        return [found.choice for found in RACE.suggest(game.state, list(map(live, cards))).suggestions.values()]

    game = Race()
    game.give(ANN, "colony-ship")
    game.pick("settle", "settle")
    assert suggested("colony-ship", "gem-world") == ["gem-world"]
    assert suggested("gem-world") == ["gem-world:pay+colony-ship"]


def test_a_good_that_appears_suggests_the_windfall():
    game = Race()
    game.give(ANN, "refugee-world", "radioactive-world")
    game.pick("produce", "explore-5")
    windfall = game.prompt("windfall", ANN)
    assert windfall.suggested == "radioactive-world"
    seen = RACE.suggest(game.state, [live("refugee-world", has_good=True), live("radioactive-world")])
    assert (seen.suggestions[windfall.key].choice, seen.proposals) == ("refugee-world", ())


def test_a_good_is_pointed_out_only_if_it_fits_no_moment_of_the_round():
    def told(*sightings):
        return [word(proposal.text) for proposal in RACE.suggest(game.state, sightings).proposals]

    game = Race()
    game.give(ANN, "gem-world", "refugee-world")
    game.pick("explore-5", "produce")
    photo = Sighting(ANN, "gem-world", came=game.state)
    assert told(live("gem-world")) == told(live("gem-world", has_good=True)) == []
    game.pick("explore-5", "explore-5")
    assert told(photo) == told(live("gem-world", covered=True)) == []
    wrong = [live("gem-world"), live("refugee-world", has_good=True)]
    assert told(*wrong) == ["Gem World has no good", "Refugee World has a good"]
    for proposal in RACE.suggest(game.state, wrong).proposals:
        game.state = RACE.apply(game.state, Correction(proposal.fields))
    assert (game.goods(ANN), told(*wrong)) == (["refugee-world"], [])
