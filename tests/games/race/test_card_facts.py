"""Every power of every card, and every goal, against the reference's lists."""

import json
from collections import Counter

import pytest

from companion.games.race.cards import expansion_powers as more
from companion.games.race.cards import powers, texts
from companion.games.race.cards.catalogue import Set, all_sets, deck, played_with, start_worlds
from companion.games.race.cards.facts import Good, Match, Special
from companion.games.race.cards.goals import GOALS, Condition, Measure
from tests.games.race.play import word

SPECIALS = {
    "start_with_three_cards": Special.STARTS_WITH_THREE_CARDS,
    "start_by_saving_a_card": Special.STARTS_BY_SAVING,
    "hand_limit_12": Special.HAND_OF_12,
    "game_ends_at_14_cards": Special.ENDS_AT_14,
    "takes_others_hand_limit_discards": Special.SALVAGES,
    "picks_action_last": Special.PICKS_LAST,
    "prestige_when_placed": Special.PRESTIGE,
    "may_discard_card_for_good_when_placed": Special.GOOD_FOR_A_CARD,
    "extra_survey_team": Special.SURVEY_TEAM,
}
MEASURES = {
    "kinds_of_world": Measure.KINDS,
    "power_phases": Measure.ROWS,
    "six_cost_with_bonuses": Measure.SCORING_DEVELOPMENTS,
    "hand_limit_discards": Measure.DISCARDS_TO_THE_LIMIT,
}


def match(listed):
    if listed is None:
        return None
    fields = {"row" if name == "power" else name: value for name, value in listed.items() if name != "type"}
    return Match(world=listed["type"] == "world" if "type" in listed else None, **fields)


def good(name):
    return None if name in (None, "any") else Good(name)


def expected(card, row, listed):
    """The power that the reference describes."""
    kind, of = listed["kind"], listed.get
    amount, cards, vp, prestige = (of(name, 0) for name in ("amount", "cards", "vp", "prestige"))
    only, per, wanted = match(of("only")), match(of("per")), good(of("good"))
    developing, gain = row == "develop", {"vp": vp, "cards": cards}
    exchanges = {
        ("discard_cards", 1, 0, 0, 1): more.SwapCard(),
        ("discard_cards", 2, 0, 1, 0): more.CardsForPrestige(),
        ("discard_cards", 1, 1, 0, 0): powers.DiscardForVP(of("times")),
        ("spend_prestige", None, 3, 0, 0): more.PrestigeForVP(),
        ("spend_prestige", None, 0, 0, 3): more.PrestigeForCards(),
    }
    return (
        exchanges.get((kind, of("count"), vp, prestige, cards))
        or {
            "draw_extra": more.SeeMorePerCard(cards, per) if per else powers.SeeMore(cards),
            "keep_extra": powers.KeepMore(cards),
            "mix_with_hand": more.MixWithHand(),
            "discard_card_for_prestige": more.DiscardBeforeExploring(),
            "orb_movement": more.OrbMovement(),
            "draw_at_start": powers.DrawBeforeDeveloping(cards),
            "draw_then_discard_one": more.DrawAndDiscardBeforeDeveloping(cards),
            "discount": (powers.DevelopDiscount if developing else powers.SettleDiscount)(amount, only, per),
            "draw_after_placing": (powers.DrawAfterDeveloping if developing else powers.DrawAfterSettling)(cards),
            "discard_self_for_discount": more.DiscardToDevelop(amount),
            "spend_good_for_discount": (more.SpendGoodToDevelop if developing else more.SpendGoodToSettle)(
                wanted, amount
            ),
            "save_paid_card": more.SaveWhenDeveloping() if developing else more.SaveWhenSettling(),
            "prestige_after_placing": (more.PrestigeForDeveloping if developing else more.PrestigeForSettling)(
                prestige, only
            ),
            "military": powers.Military(amount, only, per, match(of("if_tableau_has"))),
            "pay_for_military": powers.PayForMilitary(of("discount"), only),
            "discard_self_to_place_free": powers.DiscardToSettleFree(),
            "discard_self_for_military": powers.DiscardForMilitary(amount),
            "discard_cards_for_military": more.CardsForMilitary(of("up_to")),
            "spend_good_for_military": more.SpendGoodForMilitary(wanted, amount, only),
            "spend_prestige_for_military": more.PrestigeForMilitary(amount),
            "discard_self_to_conquer_non_military": more.DiscardToConquer(
                discount=of("discount"), prestige=prestige, in_takeovers=of("in_takeovers", False)
            ),
            "xeno_defense": more.XenoDefense(),
            "pay_for_military_discount": more.PayForMilitaryDiscount(amount),
            "prestige_after_paying_for_military": more.PrestigeForPaying(prestige),
            "draw_then_discard_one_after_placing": more.DrawAndDiscardAfterSettling(cards),
            "good_on_placed_production_world": more.GoodOnProductionWorld(),
            "place_second_world": more.SecondWorld(),
            "discard_self_to_place_second_military_world": more.DiscardForSecondConquest(),
            "place_second_world_with_leftover_military": more.ConquerWithLeftovers(),
            "discard_self_to_place_second_world_free": more.DiscardForFreeWorld(),
            "place_top_of_deck_free": more.PlaceTopCard(),
            "replace_world": more.ReplaceWorld(up_to=of("up_to"), prestige=prestige),
            "takeover": more.TakeOver(
                of("target", "").replace("_", "-"), amount, of("discard_self", False), of("destroy", False), prestige
            ),
            "takeover_defense": more.TakeoverDefense(),
            "prevent_takeover": more.PreventTakeover(),
            "trade_bonus": powers.TradeBonus(cards, wanted, of("this_world_only", False), per),
            "cannot_be_sold": more.CannotBeSold(),
            "consume_goods": more.ConsumeOwnGood(world=card, vp=vp)
            if of("this_world_only")
            else powers.ConsumeGoods(good=wanted, count=of("count"), times=of("times"), prestige=prestige, **gain),
            "consume_one_of_each_kind": more.ConsumeEachKind(**gain),
            "consume_pair": more.ConsumePair(*map(good, of("goods", [None, None])), **gain),
            "gain_vp": more.GainVP(vp),
            "gamble_with_ante": more.GambleWithAnte(),
            "draw": powers.DrawInConsume(cards) if row == "consume" else powers.DrawInProduce(cards),
            "produce_good": more.BuyOwnGood() if of("discard_card") else powers.ProduceGood(),
            "produce_on_windfall": (more.ProduceOnOtherWindfall if of("not_this_world") else powers.ProduceOnWindfall)(
                wanted, of("discard_card", False)
            ),
            "gather_goods": more.GatherGoods(),
            "take_saved_cards": more.TakeSavedCards(),
            "prestige_if_produced": more.PrestigeIfProduced(prestige),
            "prestige_if_most_chromosomes": more.PrestigeIfMostChromosomes(prestige),
            "draw_if_produced": powers.DrawIfProduced(cards),
            "draw_per_good_produced": powers.DrawPerGood(cards, wanted),
            "draw_per_kind_produced": powers.DrawPerKind(cards),
            "draw_if_most_produced": powers.DrawIfMost(cards, wanted),
            "draw_per_card": powers.DrawPerCard(cards, per),
            "draw_per_two_goods_produced": more.DrawPerTwoGoods(cards),
            "draw_per_two_cards": more.DrawPerTwoCards(cards, per),
            "repair_world": more.RepairWorld(),
        }[kind]
    )


@pytest.fixture
def reference(shared):
    return json.loads((shared / "rftg" / "cards.json").read_text())


def test_each_card_of_an_expansion_has_the_references_powers(reference):
    for listed in (card for card in reference["cards"] if card["set"] != "base"):
        card = all_sets(1)[listed["id"]]
        powers_listed = [(row, power) for row, own in listed["powers"].items() for power in own]
        assert Counter(card.powers) == Counter(expected(card.id, *each) for each in powers_listed), card.id
        assert set(card.special) == {SPECIALS[name] for name in listed.get("special", ())}, card.id
        assert (card.cost, card.vp, card.copies) == (listed["cost"], listed["vp"], listed["copies"]), card.id


def test_the_sets_and_the_order_of_their_start_worlds_are_the_references(reference):
    for name, facts in reference["sets"].items():
        box = Set(name)
        assert (box.most_players, box.has_goals, box.has_takeovers) == tuple(
            facts[fact] for fact in ("max_players", "goals", "takeovers")
        )
        numbers = {card["id"]: card["start_world"] for card in reference["cards"]}
        ordered = [numbers[world] for world in start_worlds() if world in deck(played_with([box]), 1)]
        assert ordered == list(range(len(ordered)))


def test_the_goals_are_the_references(shared):
    def counted(listed):
        """A condition as its least and what it measures, or the cards that it counts."""
        if listed["measure"] != "cards":
            return listed["at_least"], MEASURES.get(listed["measure"]) or Measure[listed["measure"].upper()]
        matches = [
            Match(id="alien-oort-cloud-refinery") if m == {"good": "any"} else match(m) for m in listed["match_any"]
        ]
        return listed["at_least"], Condition(0, tuple(matches)).cards

    listed = json.loads((shared / "rftg" / "goals.json").read_text())["goals"]
    assert list(GOALS) == [goal["id"] for goal in listed]
    for goal, facts in zip(GOALS.values(), listed, strict=True):
        assert (goal.name, goal.set, goal.first) == (facts["name"], facts["set"], facts["type"] == "first")
        ways = [[(each.at_least, each.cards or each.of) for each in way] for way in goal.ways]
        assert ways == [list(map(counted, way)) for way in facts.get("ways", [[facts]])], goal.id


def test_every_card_and_goal_can_be_described():
    told = {card.id: [word(text) for _, text in texts.powers(card)] for card in all_sets(2).values()}
    assert told["hidden-fortress"] == [
        "Your tableau ends the game at 14 cards, not 12",
        "Military +1 · once for each: Military world",
    ]
    assert all(word(texts.describe_card(card)) for card in all_sets(2).values())
    assert len({word(goal.needs) for goal in GOALS.values()}) == 20
