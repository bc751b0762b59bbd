"""The aliens that the table plays from their sheets: when each is shown, and what the table may then say."""

import pytest

from companion.games.cosmic.aliens import BOXES
from companion.games.cosmic.game import COSMIC
from companion.games.cosmic.rules.deck import COLOURS
from tests.games.cosmic.table import BLUE, GREEN, RED, YELLOW, Table, words

ENCOUNTERS = {"depth": "encounters", "boxes": list(BOXES)}
# Red attacks blue, green stays out, and yellow is the last to answer. Red loses with a negotiate.
TAPS = {
    "launch": ("destiny", f"player:{BLUE}", RED),
    "defenders": ("launch", "ships:3", RED),
    "green's answer": ("defenders", "ships:4", BLUE),
    "yellow's answer": ("ally", "decline", GREEN),
    "cards": ("ally", "defense:2", YELLOW),
    "second card": ("encounter-card", "negotiate", RED),
    "reveal": ("encounter-card", "attack:10", BLUE),
    "result": ("resolve", "resolve", None),
}


def steps(table):
    """The name of what the table is asked for next, at each step of one encounter."""
    yield "destiny"
    for name, (kind, choice, seat) in TAPS.items():
        table.tap(kind, choice, by=seat)
        yield name


@pytest.mark.parametrize(
    ("alien", "seat", "shown"),
    [
        ("vector", YELLOW, ["defenders", "green's answer", "yellow's answer"]),
        ("vector", GREEN, ["defenders", "green's answer"]),
        ("vector", RED, []),
        ("philanthropist", YELLOW, ["cards", "second card"]),
        ("aristocrat", BLUE, ["cards", "second card"]),
        ("bulwark", RED, ["result"]),
        ("bulwark", GREEN, []),
        ("converter", RED, ["destiny", "result"]),
        ("klutz", RED, ["result"]),
        ("horde", RED, ["destiny"]),
        ("remora", YELLOW, ["destiny"]),
    ],
)
def test_a_power_is_shown_at_its_own_moment_and_only_then(alien, seat, shown):
    table = Table(4, ENCOUNTERS, **{COLOURS[seat]: alien})
    assert [name for name in steps(table) if table.view.reminders] == shown


@pytest.mark.parametrize(("seat", "doubts"), [(YELLOW, ["Lizard"]), (GREEN, [])])
def test_the_lizards_ships_may_change_a_result_as_an_ally_and_with_the_power_off(seat, doubts):
    table = Table(4, ENCOUNTERS, **{COLOURS[seat]: "lizard"})
    table.correct("power", seat=seat, switch="off")
    assert [words(cause) for _ in steps(table) for cause in table.view.may_differ] == doubts


@pytest.mark.parametrize("depth", ["full", "encounters"])
def test_the_table_names_whom_a_power_that_is_not_played_makes_the_winner(depth):
    table = Table(3, {**ENCOUNTERS, "depth": depth}, red="ace")
    table.tap("power:ace", f"player:{RED}")
    table.next()
    assert COSMIC.result(table.state).winners == (RED,)


def test_the_table_plays_on_past_a_fifth_colony_that_such_a_power_denies_or_names_others():
    table = Table(4, ENCOUNTERS, green="schizoid-alt")
    table.correct("colonies", seat=BLUE, value=5)
    list(steps(table))
    assert not table.prompt("power:schizoid-alt").subject.standing
    table.tap("power:schizoid-alt", "nobody")
    assert table.offered("next") == ["pass", "again"]
    table.tap("power:schizoid-alt", f"player:{YELLOW}", f"player:{GREEN}")
    table.tap("next", "finish")
    assert table.view.winners == (GREEN, YELLOW)
