import pytest

from companion.games.cosmic.game import COSMIC
from companion.play.protocol import Answer, Sighting
from companion.play.refusals import BadInput, Outdated
from tests.games.cosmic.table import BLUE, GREEN, RED, YELLOW, Table, words


def five_players_with_ships_in_the_warp():
    table = Table(5)
    table.move(RED, "red5", "warp")
    table.move(YELLOW, "yellow5", "warp", 2)
    table.log.clear()
    return table


def test_an_encounter_with_two_allies_takes_eleven_taps_as_suggested():
    table = five_players_with_ships_in_the_warp()
    table.launch()
    table.tap("ally", "offense:2", by=GREEN)
    table.tap("ally", "defense:3", by=YELLOW)
    table.reveal(4, 20)
    for _ in ("resolve", "return and rewards", "pass the turn"):
        table.next()
    assert (table.view.offense, table.warp, table.hands) == (BLUE, [3, 0, 2, 0, 0], [7, 7, 8, 9, 8])
    assert len(table.log) == 11


def test_twelve_ships_picked_one_by_one_take_twenty_two_taps():
    table = five_players_with_ships_in_the_warp()
    table.tap("regroup", "planet:red2")
    table.tap("destiny", "player:1")
    table.tap("aim", "planet:blue4")
    table.tap("launch", *(f"planet:red{n}" for n in (1, 2, 3, 4)))
    for seat, side, colour in ((GREEN, "offense", "green"), (YELLOW, "defense", "yellow")):
        table.tap("ally", side, by=seat)
        table.tap("ally-ships", *(f"planet:{colour}{n}" for n in (1, 2, 3, 4)), by=seat)
    table.reveal(4, 20)
    for _ in range(3):
        table.next()
    assert (table.view.offense, table.warp) == (BLUE, [4, 0, 4, 0, 0])
    assert len(table.log) == 22


def test_a_fleet_that_is_picked_ship_by_ship_needs_no_tap_to_close_it():
    table = Table(4)
    table.tap("destiny", "planet:blue1")
    assert not table.prompt("ally")
    table.tap("launch", "planet:red1", "planet:red2")
    table.tap("ally", "defense", by=GREEN)
    table.tap("ally-ships", "planet:green1")
    table.next()
    table.tap("ally-ships", "planet:green2")
    table.reveal(10, 10)
    assert table.totals == [12, 16]


def test_no_ally_is_asked_before_the_mite_has_had_its_answer():
    table = Table(red="mite")
    table.tap("destiny", "planet:blue1")
    table.tap("launch", "planet:red1")
    assert not table.prompt("ally")


def test_the_mutant_is_offered_its_cards_before_an_ally_can_close_the_launch():
    table = Table(red="mutant")
    table.correct("hand", seat=RED, value=5)
    table.tap("destiny", "planet:blue1")
    table.tap("launch", "planet:red1")
    assert not table.prompt("encounter-card")
    table.tap("power:mutant", "fill")
    assert (table.view.phase, table.hands) == ("alliance", [8, 8, 8])


def test_a_light_encounter_takes_three_taps():
    table = Table(options={"depth": "light"})
    table.tap("tally", "plus", by=RED)
    table.tap("tally", "plus", by=GREEN)
    table.next()
    assert (table.view.offense, table.colonies) == (BLUE, [1, 0, 1])


def test_a_light_game_keeps_lost_powers_and_calls_the_win():
    table = Table(options={"depth": "light", "planets": 4}, blue="virus")
    table.tap("tally", "lose-power", *["plus"] * 4, by=BLUE)
    assert table.view.players[BLUE].aliens[0].lost
    table.next()
    result = COSMIC.result(table.state)
    assert (result.winners, result.scores, result.roles) == ((BLUE,), (0, 4, 0), ("", "Virus", ""))


def test_a_total_shows_its_sum():
    table = Table(blue="virus")
    table.launch()
    table.reveal(12, 6)
    terms = [(words(term.text), term.value) for term in table.view.sides[1].terms]
    assert terms == [("Attack 06", 6), ("× blue’s 4 ships (Virus)", 18)]
    assert words.plain(table.view.consequences) == ["red: 3 ships to the warp"]


def test_the_screen_warns_when_an_encounter_could_end_the_game():
    table = Table()
    for n in (2, 3, 4, 5):
        table.move(GREEN, "green1", f"blue{n}")
    table.launch()
    assert table.view.could_win == (GREEN,)
    table.tap("ally", "defense:1")
    assert table.view.could_end is None


def test_a_prompt_keeps_its_key_while_others_answer_and_never_gets_it_back():
    table = Table(4)
    table.launch()
    green, yellow = table.prompt("ally", GREEN).key, table.prompt("ally", YELLOW).key
    table.tap("ally", "offense:1", by=YELLOW)
    assert table.prompt("ally", GREEN).key == green
    with pytest.raises(Outdated):
        table.send(Answer(yellow, "decline"))


def test_the_camera_suggests_destiny_cards_and_each_reinforcement_once():
    table = Table()

    def suggested(kind, seat, *sightings):
        found = COSMIC.suggest(table.state, sightings).suggestions.get(table.prompt(kind, seat).key)
        return found and found.choice

    assert suggested("destiny", RED, Sighting(None, "destiny-green")) == "player:2"
    assert suggested("destiny", RED, Sighting(None, "destiny-purple")) is None
    table.launch()
    assert suggested("encounter-card", BLUE, Sighting(RED, "morph"), Sighting(BLUE, "attack-08")) == "attack:8"
    table.reveal("morph", 8)
    assert suggested("reinforce", BLUE, Sighting(BLUE, "reinforcement-3")) == "defense:3"
    table.tap("reinforce", "defense:3", by=BLUE)
    assert suggested("reinforce", BLUE, Sighting(BLUE, "reinforcement-3")) is None


@pytest.mark.parametrize(
    ("seats", "options", "cause"),
    [
        (2, {}, "cosmic.refusal.players"),
        (9, {}, "cosmic.refusal.players"),
        (3, {"tech": True}, "field-unknown"),
        (3, {"planets": 6}, "field-wrong"),
        (3, {"colours": ["red", "red", "blue"]}, "cosmic.refusal.colours"),
        (3, {"aliens": ["virus"]}, "cosmic.refusal.aliens"),
        (3, {"aliens": ["virus", "virus", None]}, "cosmic.refusal.alien-twice"),
        (3, {"aliens": ["gambler", "sorcerer", None]}, "cosmic.refusal.aliens-clash"),
        (3, {"aliens": ["wookiee", None, None]}, "cosmic.refusal.no-alien"),
        (3, {"first": 3}, "cosmic.refusal.no-seat"),
    ],
)
def test_a_bad_set_up_is_refused(seats, options, cause):
    with pytest.raises(BadInput) as refusal:
        COSMIC.start(seats, options)
    assert refusal.value.message.key == cause


def test_a_sum_says_who_added_what():
    table = Table()
    table.launch()
    table.reveal(4, 4)
    table.tap("reinforce", "offense:2", by=RED)
    table.correct("total", side="offense", value=5)
    terms = [words(term.text) for term in table.view.sides[0].terms]
    assert terms == ["Attack 04", "red’s 3 ships", "red’s reinforcement", "Added by the table"]


def test_a_light_game_offers_no_colony_beyond_the_goal():
    table = Table(options={"depth": "light"})
    table.correct("colonies", seat=RED, value=5)
    table.correct("colonies", seat=BLUE, value=4)
    assert "minus" not in table.offered("tally", GREEN)
    table.tap("turn", "colony:2")
    assert table.colonies == [5, 4, 1]
    assert not table.prompt("artifact")
    assert [f"colony:{seat}" in table.offered("turn") for seat in (RED, BLUE)] == [False, True]


def test_an_ally_on_the_gate_could_still_win():
    table = Table()
    for n in (2, 3, 4, 5):
        table.move(GREEN, "green1", f"blue{n}")
    table.launch()
    table.tap("ally", "offense:1")
    assert table.view.could_win == (GREEN,)
