"""The Consume search, against trying everything, with the base game's powers and the shapes that expansions add."""

from functools import cache
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.race.cards.catalogue import base_game
from companion.games.race.cards.effects import Effect, Gain, HeldGood, added
from companion.games.race.cards.facts import PRICES, Good
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases import plans
from companion.games.race.rules.phases.consuming import ConsumePower, GoodsLeft
from companion.games.race.rules.phases.plan_search import BEST_FEW, Search
from companion.games.race.rules.subjects import Use

CARDS = base_game(2).values()
CONSUMERS = [card.id for card in CARDS if plans.goods_powers(card) and not card.holds_goods]
WORLDS = [card.id for card in CARDS if card.holds_goods]

ONE_OF_EACH_KIND = Effect(times=4, different=True, each=Gain(vp=1, cards=1))
RARE_AND_GENES = Effect(kinds=(Good.RARE, Good.GENES), each=Gain(vp=3))
GENES_AND_ANY = Effect(kinds=(Good.GENES, None), each=Gain(vp=2, cards=2))
OWN_GOOD = Effect(world="world-0", each=Gain(vp=2))
TWO_FOR_PRESTIGE = Effect(kinds=(None, None), each=Gain(vp=1, prestige=1))
ANY_GOOD = Effect(each=Gain(vp=1))
RARE_GOODS = Effect(kinds=(Good.RARE,), times=2, each=Gain(vp=1, cards=1))
NEW_SHAPES = [ONE_OF_EACH_KIND, RARE_AND_GENES, GENES_AND_ANY, OWN_GOOD, TWO_FOR_PRESTIGE, RARE_GOODS]
BASE_EFFECTS = list(dict.fromkeys(power.effect for card in CARDS for power in plans.goods_powers(card)))


def holding(kinds, effects, bonuses=(0,) * 6):
    """A world for each good, and one card with all the powers."""
    prices = [PRICES.get(kind, 5) + bonus for kind, bonus in zip(kinds, bonuses, strict=False)]
    goods = (HeldGood(f"world-{at}", kind, prices[at], (prices[at] + at) % 4) for at, kind in enumerate(kinds))
    return GoodsLeft(tuple(goods), tuple(ConsumePower("card", effect, at) for at, effect in enumerate(effects)))


def every_ending(start):
    """The slow way: each power, on each set of goods, in each order. An ending is a gain and the goods left."""

    @cache
    def endings(left):
        found = set() if left.usable_powers() else {(Gain(), left.goods)}
        handfuls = [goods for count in range(len(left.goods)) for goods in combinations(left.goods, count + 1)]
        for use in (power.on(goods) for power in left.powers for goods in handfuls):
            if after := left.after(use):
                found |= {(added([left.gain(use), more]), kept) for more, kept in endings(after)}
        return found

    return endings(start)


def check_against_trying_everything(start):
    ranked = sorted((gain, sum(good.worth for good in kept)) for gain, kept in every_ending(start))
    best = sorted(dict(ranked).items(), reverse=True)[:BEST_FEW]
    search = Search(start)
    assert all(map(start.is_whole, search.best_plans))
    found = [(start.gain(*plan), sum(good.worth for good in start.follow(plan).goods)) for plan in search.best_plans]
    assert found == best
    assert search.best_gain == best[0][0]
    assert search.best_gains == tuple(gain for gain, _ in best)
    for good in start.goods:
        sold = GoodsLeft(tuple(start.split([good.world])[1]), start.powers)
        assert search.best_gain_without[good.world] == Search(sold).best_gain


@given(st.lists(st.sampled_from(CONSUMERS), max_size=4), st.lists(st.sampled_from(WORLDS), max_size=5, unique=True))
def test_the_search_finds_what_trying_everything_finds(consumers, worlds):
    empire = Empire(2, (*consumers, *worlds), tuple(worlds))
    check_against_trying_everything(plans.goods_left(empire))
    assert plans.has_choice(empire) == (len(every_ending(plans.goods_left(empire))) > 1)


@given(
    st.lists(st.sampled_from([*Good, None]), max_size=6),
    st.lists(st.sampled_from(NEW_SHAPES) | st.sampled_from(BASE_EFFECTS), max_size=4),
    st.lists(st.integers(0, 2), min_size=6, max_size=6),
)
def test_so_it_does_with_the_powers_of_expansions(kinds, effects, bonuses):
    check_against_trying_everything(holding(kinds, effects, bonuses))


@pytest.mark.parametrize(
    ("effect", "kinds", "takes"),
    [
        (ONE_OF_EACH_KIND, [Good.RARE, Good.RARE, Good.ALIEN], {(0, 2), (1, 2)}),
        (RARE_AND_GENES, [Good.RARE, Good.RARE], {()}),
        (RARE_AND_GENES, [Good.RARE, Good.ALIEN, Good.GENES], {(0, 2)}),
        (GENES_AND_ANY, [Good.GENES, Good.GENES, Good.RARE], {(0, 1), (0, 2), (1, 2)}),
        (GENES_AND_ANY, [Good.GENES, Good.RARE, Good.RARE], {(0, 1), (0, 2)}),
        (OWN_GOOD, [Good.ALIEN, Good.ALIEN], {(0,)}),
        (TWO_FOR_PRESTIGE, [Good.RARE], {()}),
        # A power for any good must take one of no fixed kind. A power for certain kinds may.
        (ANY_GOOD, [None], {(0,)}),
        (RARE_GOODS, [None], {(), (0,)}),
        (RARE_GOODS, [None, Good.RARE], {(1,), (0, 1)}),
        (RARE_AND_GENES, [None, Good.RARE], {(), (0, 1)}),
    ],
)
def test_what_a_power_takes(effect, kinds, takes):
    start = holding(kinds, [effect])
    gone = {tuple(at for at, good in enumerate(start.goods) if good not in kept) for _, kept in every_ending(start)}
    assert gone == takes


def test_a_world_may_hold_several_goods():
    start = GoodsLeft((HeldGood("depot", Good.RARE, 3),) * 3, (ConsumePower("card", RARE_GOODS),))
    assert Search(start).best_plans == ((Use("card", ("depot", "depot")),),)


def test_each_power_of_a_card_has_its_own_name_in_a_plan():
    start = holding([Good.RARE, Good.ALIEN], [ANY_GOOD, RARE_GOODS])
    best = Search(start).best_plans[0]
    assert plans.spell(best) == "card=world-1;card:2=world-0"
    assert plans.read(plans.spell(best)) == best
