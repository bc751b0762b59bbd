"""No silent drift: what is asked outright, what stays marked as assumed, and when the table must look or count."""

from random import Random

import pytest

from companion.games.race.game import RACE
from companion.games.race.rules.empire import Margin
from companion.play.protocol import Answer, Source
from tests.games.race.play import ANN, BO, Race
from tests.replay import records
from tests.replay.lazy import LazyTable

BRINK = {"expansions": True, "sets": ["brink_of_war"]}


def at_the_table(race, prompt, choice, **more):
    race.state = RACE.apply(race.state, Answer(prompt.key, choice, Source.TABLE, **more))


def press_next(race):
    for prompt in RACE.prompts(race.state):
        if prompt.routine and prompt.suggested:
            at_the_table(race, prompt, prompt.suggested, by_next=True)


def consume(race):
    race.pick("consume-x2", "consume-x2")


@pytest.fixture
def race():
    """Ann has Deficit Spending and plenty of cards, and the table is in Consume."""
    race = Race(ask_chips=True)
    race.give(ANN, "deficit-spending")
    race.correct("hand", ANN, value=10)
    consume(race)
    return race


@pytest.fixture
def assumed(race):
    """She has said that she discards one card, and in the second round that was assumed."""
    race.choose("discard", ANN, "1")
    consume(race)
    press_next(race)
    return race


def test_the_first_discard_is_passed_over_neither_by_next_nor_by_the_picks(race):
    press_next(race)
    assert (race.required(), race.prompt("discard", ANN).suggested) == ([("discard", ANN)], None)
    race.pick("produce", "produce")
    assert (race.view.round, race.required(), RACE.awaited(race.state)) == (1, [("discard", ANN)], (ANN,))
    race.choose("discard", ANN, "2")
    assert (race.view.round, race.seat(ANN).chips, race.seat(ANN).chips_margin) == (2, 2, Margin())


def test_a_second_card_that_takes_discards_is_asked_about_again(assumed):
    assumed.give(ANN, "merchant-world")
    consume(assumed)
    assert assumed.prompt("discard", ANN).suggested is None


def test_without_the_option_nothing_new_is_asked():
    race = Race()
    race.give(ANN, "deficit-spending")
    consume(race)
    consume(race)
    assert (race.view.round, race.seat(ANN).chips_margin) == (2, Margin())


def test_an_assumed_gain_stays_marked_for_rounds_until_the_chips_are_set(assumed):
    for _ in range(3):
        assumed.pick("explore-5", "explore-5")
    assert (assumed.seat(ANN).chips, assumed.seat(ANN).chips_margin) == (2, Margin(fewer=1, more=1))
    assumed.correct("chips", ANN, value=2)
    assert assumed.seat(ANN).chips_margin == Margin()


def test_an_answer_that_somebody_gives_is_not_in_doubt(assumed):
    assumed.change(ANN, "discard", "1")
    assert assumed.seat(ANN).chips_margin == Margin()
    consume(assumed)
    assumed.choose("discard", ANN, "1", by_next=True)
    assert (assumed.seat(ANN).chips, assumed.seat(ANN).chips_margin) == (3, Margin())


def test_a_good_that_may_have_been_kept_may_earn_later():
    race = Race("new-sparta", "alpha-centauri", ask_chips=True)
    race.give(ANN, "gem-world*", "radioactive-world*")
    race.pick("consume-trade", "explore-5")
    race.pick("explore-5", "explore-5")
    assert (race.goods(ANN), race.seat(ANN).chips_margin) == (["gem-world"], Margin())
    race.give(ANN, "mining-conglomerate")
    race.give(BO, "public-works")
    consume(race)
    assert race.seat(ANN).chips_margin == Margin(more=2)
    assert (race.seat(BO).chips, race.seat(BO).chips_margin) == (2, Margin())


def test_the_pool_is_looked_at_only_when_it_could_be_empty_and_before_the_reveal(assumed):
    assumed.correct("chips", BO, value=20)
    assert assumed.prompt("pool", None) is None
    assumed.correct("chips", BO, value=21)
    assumed.pick("explore-5", "explore-5")
    assert (assumed.view.round, assumed.view.pool, assumed.required()) == (2, 1, [("pool", None)])
    assert assumed.prompt("pool", None).suggested is None
    assumed.choose("pool", None, "chips-left")
    assumed.pick("explore-5", "explore-5")
    assert assumed.view.round == 4


def test_an_empty_pool_leads_to_a_count_and_then_to_the_last_look(assumed):
    assumed.correct("chips", BO, value=21)
    assumed.choose("pool", None, "empty")
    assert assumed.required() == [("count", ANN)]
    count = assumed.prompt("count", ANN)
    assert ([option.id for option in count.options], count.suggested) == (["1", "2", "3"], None)
    assumed.choose("count", ANN, "3")
    assumed.next()
    assert RACE.result(assumed.state).scores == (6, 22)


def test_a_pool_that_was_seen_empty_is_believed_over_the_counts(assumed):
    assumed.correct("chips", BO, value=21)
    assumed.choose("pool", None, "empty")
    assumed.choose("count", ANN, "0")
    assert assumed.prompt("last-look", None).suggested == "end"


def test_prestige_that_could_be_15_is_counted_before_the_reveal():
    race = Race(ask_chips=True, **BRINK)
    race.give(ANN, "galactic-markets", "pan-galactic-security-council")
    race.correct("hand", ANN, value=10)
    race.correct("prestige", ANN, value=14)
    consume(race)
    assert race.prompt("exchange", ANN).suggested is None
    race.choose("exchange", ANN, "none")
    consume(race)
    consume(race)
    assert (race.view.round, race.required()) == (2, [("count", ANN)])
    race.choose("count", ANN, "15")
    assert race.view.stage == "last-look"


def test_a_catch_up_over_missed_rounds_is_spread_over_them():
    race = Race()
    for _ in range(2):
        race.pick("explore-5", "explore-5")
    race.correct("catch-up", None, round=5, corrections=[{"kind": "chips", "seat": ANN, "value": 12}])
    chart = [(2, 1), (2, 1), (2, 1), (6, 1), (10, 1), (14, 1)]
    assert list(RACE.standing(race.state).rounds) == chart
    for _ in range(3):
        race.pick("explore-5", "explore-5")
    assert list(RACE.standing(race.state).rounds)[:6] == chart


def test_chips_counted_late_are_spread_over_the_rounds_since_the_last_count():
    race = Race(ask_chips=True)
    for number in range(1, 7):
        race.pick("explore-5", "explore-5")
        if number == 2:
            race.correct("chips", ANN, value=0)
    race.correct("chips", ANN, value=3)
    race.correct("chips", ANN, value=8)
    assert [scores[ANN] for scores in RACE.standing(race.state).rounds] == [2, 2, 2, 4, 6, 8, 10]


def test_a_slip_that_is_put_right_leaves_the_earlier_rounds_of_the_chart_alone():
    race = Race(ask_chips=True)
    for _ in range(4):
        race.pick("explore-5", "explore-5")
    race.correct("add-card", ANN, card="rebel-homeworld")
    assert [scores[ANN] for scores in RACE.standing(race.state).rounds] == [2, 2, 2, 2, 9]


@pytest.mark.slow
def test_base_007_drifts_past_its_end_unless_the_table_is_asked(shared):
    record = next(game for game in records(shared / "rftg" / "games_base.jsonl.gz") if game["id"] == "base-007")
    trusting, asked = LazyTable(record, ask_chips=False).play(), LazyTable(record).play()
    assert trusting.missed_the_end
    assert (asked.missed_the_end, asked.at_last_look) == (False, asked.real_chips)
    telling = LazyTable(record, also_asked=("discard", "sale", "consume", "windfall", "gamble")).play()
    assert (telling.uncounted, telling.asked["count"]) == (telling.real_chips, 0)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["base", "gathering_storm", "brink_of_war", "xeno_invasion"])
def test_a_lazy_table_never_takes_more_chips_than_are_allowed_for(shared, name):
    table = LazyTable(Random(name).choice(records(shared / "rftg" / f"games_{name}.jsonl.gz"))).play()
    assert (table.missed_the_end, table.beyond_doubt, table.at_last_look) == (False, [], table.real_chips)
