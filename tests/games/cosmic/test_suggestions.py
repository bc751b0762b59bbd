"""Which ships and answers are proposed."""

from tests.games.cosmic.table import BLUE, GREEN, RED, Table


def colonies(table, seat):
    return {place: n for place, n in table.state.position.players[seat].ships.items() if place[-1].isdigit()}


def test_ships_leave_the_fullest_colonies_and_home_ones_first():
    table = Table()
    table.move(RED, "red5", "green1", 4)
    table.launch(ships=4)
    assert colonies(table, RED) == {"red1": 3, "red2": 3, "red3": 3, "red4": 3, "green1": 4}


def test_the_fleet_that_is_suggested_strips_no_colony():
    table = Table()
    for n in (1, 2, 3, 4):
        table.move(RED, f"red{n}", "removed", 3)
    table.move(RED, "red5", "removed")
    table.tap("destiny", "planet:blue1")
    assert table.prompt("launch").suggested == "ships:2"


def test_returning_ships_avoid_a_planet_that_they_stripped_and_spread_over_the_others():
    table = Table()
    table.launch()
    table.tap("ally", "defense")
    table.tap("ally-ships", *["planet:green1"] * 4)
    table.reveal(4, 20)
    table.next()
    table.tap("return", "suggested")
    assert colonies(table, GREEN) == {"green2": 5, "green3": 5, "green4": 5, "green5": 5}


def test_a_colony_won_in_a_deal_is_settled_by_the_gate_or_else_by_one_ship():
    table = Table()
    table.encounter("negotiate", "negotiate")
    table.tap("deal", "agree", "agree")
    table.next()
    assert ["gate" in " ".join(table.offered("settle", seat)) for seat in (RED, BLUE)] == [True, False]
    table.next()
    assert (colonies(table, RED)["blue1"], colonies(table, BLUE)["red1"]) == (3, 1)


def test_a_defense_with_no_ship_on_the_planet_can_be_given_a_colony():
    table = Table()
    table.lose(BLUE, "blue1")
    table.encounter("negotiate", "negotiate")
    table.tap("deal", "agree", "agree")
    table.tap("terms", "colony:1:red2")
    assert table.prompt("terms").suggested == "done"


def test_everyone_is_invited_unless_somebody_has_been_named():
    table = Table(4, red="grudge")
    table.launch()
    assert table.prompt("invite", RED).suggested == "everyone"
    table.tap("invite", "player:2", by=RED)
    assert table.prompt("invite", RED).suggested == "done"


def test_ships_picked_for_a_loss_can_be_put_back():
    table = Table()
    table.tap("artifact", "plague:1", by=RED)
    assert "clear" not in table.offered("lose")
    table.tap("lose", "planet:blue1", "clear", *["planet:blue2"] * 3)
    assert (colonies(table, BLUE)["blue1"], colonies(table, BLUE)["blue2"]) == (4, 1)


def test_a_fleet_that_resettles_is_not_followed_by_the_next_question_until_it_is_closed():
    table = Table()
    table.move(RED, "red1", "red2", 4)
    table.tap("destiny", "player:0")
    table.tap("defense", "resettle")
    table.next()
    table.tap("launch", "planet:red2")
    assert not table.prompt("next")


def test_a_wild_suggests_the_player_who_is_behind_and_an_own_colour_another_draw():
    table = Table()
    table.move(BLUE, "blue1", "green1")
    table.tap("destiny", "player:0")
    assert table.prompt("defense").suggested == "redraw"
    table.next()
    table.tap("destiny", "wild")
    assert table.prompt("defense").suggested == "player:2"


def test_a_fleet_needs_one_ship_and_is_closed_by_the_fourth():
    table = Table()
    table.tap("destiny", "planet:blue1")
    assert "done" not in table.offered("launch")
    table.tap("launch", "planet:red1")
    assert table.prompt("launch").suggested == "done"
    table.tap("launch", *["planet:red1"] * 3)
    assert not table.prompt("launch")


def test_a_player_whom_only_one_side_invited_is_waited_for():
    table = Table()
    table.launch()
    table.tap("invite", "done", by=RED)
    table.tap("invite", "everyone", by=BLUE)
    assert table.prompt("ally", GREEN).required


def test_no_new_hand_is_demanded_of_the_defense():
    table = Table()
    table.launch()
    table.tap("ally", "decline")
    assert (table.prompt("encounter-card", BLUE).required, table.prompt("new-hand", BLUE).required) == (True, False)


def test_ships_that_leave_the_defense_are_not_sent_back_into_it():
    table = Table(blue="amoeba")
    table.launch()
    table.tap("power:amoeba", "withdraw:3")
    table.next()
    assert table.ships(BLUE)["blue1"] == 1
