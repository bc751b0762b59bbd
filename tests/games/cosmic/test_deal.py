import pytest
from pydantic import TypeAdapter

from companion.games.cosmic.game import COSMIC
from companion.play.protocol import Answer
from companion.play.refusals import BadInput, Outdated
from tests.games.cosmic.table import BLUE, GREEN, RED, Table


@pytest.fixture
def table():
    table = Table(options={"deal_seconds": 90})
    table.encounter("negotiate", "negotiate")
    return table


def test_both_main_players_face_one_clock(table):
    red, blue = table.prompt("deal", RED), table.prompt("deal", BLUE)
    assert red.timer == blue.timer
    assert (red.timer.seconds, red.timer.alarm, red.option("walk-away").hold) == (90, True, True)


def test_a_deal_not_agreed_in_time_costs_each_side_three_ships(table):
    late = Answer(table.prompt("deal", BLUE).key, "agree")
    table.run_out("deal")
    with pytest.raises(Outdated):
        table.send(late)
    table.next()
    assert table.warp == [3, 3, 0]


def test_only_the_clock_can_say_that_time_is_up(table):
    prompt = table.prompt("deal")
    with pytest.raises(BadInput):
        table.send(Answer(prompt.key, prompt.timer.choice))


def test_a_lone_agreement_lapses_and_the_next_has_ten_fresh_seconds(table):
    table.tap("deal", "agree", by=RED)
    first = table.prompt("agreed").timer
    table.run_out("agreed")
    table.tap("deal", "agree", by=BLUE)
    assert table.view.deal.agreed == (BLUE,)
    assert first.seconds == 10
    assert table.prompt("agreed").timer.name != first.name


@pytest.mark.parametrize(("kind", "choice"), [("terms", "done"), ("dispute", "dispute")])
def test_empty_or_disputed_terms_start_the_same_clock_again(table, kind, choice):
    clock = table.prompt("deal").timer
    table.tap("deal", "agree", "agree")
    assert table.prompt("deal") is None
    table.tap(kind, choice)
    assert table.prompt("deal").timer == clock


def test_a_quash_undoes_a_deal_that_was_carried_out_and_a_card_zap_restores_it(table):
    table.tap("deal", "agree", "agree")
    table.next()
    table.next()
    assert table.colonies == [1, 1, 0]
    table.tap("artifact", "quash", by=GREEN)
    assert table.colonies == [0, 0, 0]
    assert table.prompt("lose", BLUE)
    table.tap("artifact", "card-zap", by=RED)
    assert (table.colonies, table.hands) == ([1, 1, 0], [6, 7, 7])


def test_a_disputed_deal_at_the_light_depth_is_no_longer_reported_as_made():
    table = Table(options={"depth": "light"})
    table.tap("turn", "deal:2")
    table.tap("deal", "agree", "agree")
    table.tap("turn", "dispute")
    assert table.prompt("deal")
    assert table.view.last is None


def test_the_light_depth_has_the_clock_too():
    table = Table(options={"depth": "light"})
    table.tap("turn", "deal:2")
    table.tap("deal", "walk-away", by=GREEN)
    assert table.view.last.outcome == "failed_deal"
    assert table.prompt("turn")


def test_a_deal_has_a_minute_and_the_log_blames_no_player_when_it_is_up():
    table = Table()
    table.encounter("negotiate", "negotiate")
    assert table.prompt("deal").timer.seconds == 60
    table.run_out("deal")
    assert "red" not in table.log[-1]


def test_a_deal_that_ran_out_stays_failed_when_an_earlier_answer_changes(table):
    table.run_out("deal")
    table.correct("change", move=table.answer("launch"), choice="ships:2")
    table.next()
    assert table.warp == [3, 3, 0]


def test_a_quash_before_the_terms_fails_the_deal_and_can_be_stored(table):
    table.tap("deal", "agree", "agree")
    table.tap("artifact", "quash", by=GREEN)
    stored = TypeAdapter(COSMIC.state_type)
    table.state = stored.validate_json(stored.dump_json(table.state))
    table.next()
    assert table.warp == [3, 3, 0]
