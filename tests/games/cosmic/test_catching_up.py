import pytest

from companion.games.cosmic.game import COSMIC
from companion.games.cosmic.rules import catching_up
from companion.play.refusals import BadInput
from tests.games.cosmic.table import BLUE, GREEN, RED, Table, words


def catch_up(table, offense, *ships, **fields):
    before = table.state.position
    garrisons = [{"seat": seat, "planet": planet, "n": n} for seat, planet, n in ships]
    table.correct("catch-up", offense=offense, ships=garrisons, **fields)
    return [words(line) for line in catching_up.differences(before, table.state.position)]


def ships(table, seat):
    return table.state.position.players[seat].ships


def test_colonies_are_gained_and_lost_and_the_abandoned_encounter_asks_nothing_more():
    table = Table(blue="virus")
    table.launch(ships=4)
    lost = [(BLUE, f"blue{number}", 0) for number in (1, 2, 3)]
    assert catch_up(table, GREEN, (RED, "blue1", 2), *lost) == [
        "green’s turn begins",
        *(f"red’s ships on red’s planet {number}: 4 → 3" for number in (1, 2)),
        "red gets a colony on blue’s planet 1",
        "red has 1 foreign colony",
        *(f"blue loses the colony on blue’s planet {number}" for number in (1, 2, 3)),
        "blue: 12 ships to the warp",
        "blue’s power is lost",
    ]
    assert ships(table, RED) == {"red1": 3, "red2": 3, "red3": 4, "red4": 4, "red5": 4, "blue1": 2}
    assert [(p.kind, p.seat) for p in COSMIC.prompts(table.state) if p.required] == [("destiny", GREEN)]


def test_an_added_ship_comes_from_the_warp_before_a_colony_that_nobody_touched():
    table = Table()
    table.move(RED, "red1", "warp", 2)
    assert catch_up(table, RED, (RED, "red2", 5))[1:] == [
        "red’s ships on red’s planet 2: 4 → 5",
        "red gets 1 ship out of the warp",
    ]


def test_ships_come_from_a_thinned_colony_then_the_warp_then_the_others_and_strip_none():
    table = Table()
    catch_up(table, RED, (RED, "blue1", 2), (RED, "red5", 1))
    assert ships(table, RED) == {"red1": 4, "red2": 4, "red3": 4, "red4": 4, "red5": 1, "blue1": 2, "warp": 1}
    with pytest.raises(BadInput, match="no-spare-ship"):
        catch_up(table, RED, (RED, "blue1", 16))
    catch_up(table, RED, (RED, "blue1", 15))
    assert ships(table, RED) == {**{f"red{number}": 1 for number in range(1, 6)}, "blue1": 15}


def test_a_win_that_was_reached_meanwhile_is_called_at_once():
    table = Table(blue="hate")
    assert catch_up(table, BLUE, *((RED, f"green{number}", 1) for number in range(1, 6)))[0] == "red wins"
    table.next()
    assert COSMIC.result(table.state).winners == (RED,)


def test_the_turns_that_were_skipped_count_towards_the_round():
    table = Table(options={"depth": "light"})
    catch_up(table, GREEN, colonies=[2, 1, 0])
    table.next()
    assert table.state.rounds == ((2, 1, 0),)


@pytest.mark.parametrize(
    ("depth", "garrisons", "fields", "cause"),
    [
        ("full", [(5, "red1", 1)], {}, "no-seat"),
        ("full", [(RED, "warp", 1)], {}, "no-place"),
        ("full", [], {"colonies": [1, 1, 1]}, "depth"),
        ("light", [(RED, "red1", 1)], {}, "depth"),
        ("light", [], {"colonies": [1, 1]}, "colonies"),
    ],
)
def test_a_catch_up_that_does_not_fit_the_game_is_refused(depth, garrisons, fields, cause):
    with pytest.raises(BadInput, match=cause):
        catch_up(Table(options={"depth": depth}), RED, *garrisons, **fields)
