"""Cards that are entered as they are laid, and shown when the last is in."""

import pytest

from companion.games.cosmic.aliens import BOXES
from companion.games.cosmic.game import COSMIC
from companion.games.cosmic.rules.face_down import CARD
from companion.play.protocol import Answer, Source
from tests.games.cosmic.table import BLUE, RED, Table, words


def launched(**aliens):
    table = Table(options={"face_down": True}, **aliens)
    table.launch()
    return table


def lay(table, seat, card, kind="encounter-card"):
    table.send(Answer(table.prompt(kind, seat).key, card, Source.SEAT))


@pytest.mark.parametrize("card", ["negotiate", "morph", "attack:-7"])
def test_nothing_that_is_worked_out_depends_on_a_card_laid_face_down(card):
    tables = [launched(), launched()]
    for table, laid in zip(tables, ("attack:40", card), strict=True):
        lay(table, RED, laid)
    one, other = ((t.view, COSMIC.prompts(t.state), t.log, t.moments, COSMIC.withdraw(t.state, RED)) for t in tables)
    assert one == other
    assert words(COSMIC.secret(tables[0].state, RED)) == "Attack 40"
    assert COSMIC.secret(tables[0].state, BLUE) is None


def test_the_last_card_turns_both_up_and_until_then_one_can_be_changed():
    table = launched()
    lay(table, BLUE, "attack:40")
    prompt = table.prompt("encounter-card", BLUE)
    assert (prompt.secret, prompt.answered, prompt.required) == (True, True, False)
    lay(table, BLUE, "take-back")
    assert not table.prompt("encounter-card", BLUE).answered
    lay(table, BLUE, "attack:6")
    lay(table, RED, "attack:8")
    assert (table.totals, table.state.laid) == ([11, 10], ())
    assert table.log[-1] == "red · Card: Attack 08 · blue · Card: Attack 06"


def test_the_table_can_tap_both_in_over_what_was_laid():
    table = launched(red="mirror")
    lay(table, RED, "attack:40")
    table.reveal(4, 5)
    assert table.totals == [7, 9]


def test_the_reveal_waits_for_a_power_that_is_called_over_face_down_cards():
    table = launched(red="mirror", blue="sorcerer")
    lay(table, RED, "attack:4")
    lay(table, BLUE, "attack:20")
    assert table.totals == [None, None]
    table.tap("power:mirror", "use")
    table.tap("reveal", "swapped")
    assert table.totals == [2 + 3, 40 + 4]


@pytest.mark.parametrize(
    ("alien", "joins", "waits"),
    [("force", False, True), ("force", True, False), ("cavalry", True, True), ("fury", True, False)],
)
def test_the_reveal_waits_for_such_a_power_even_if_the_companion_does_not_ask_about_it(alien, joins, waits):
    table = Table(options={"face_down": True, "boxes": list(BOXES)}, green=alien)
    table.launch()
    table.tap("ally", "offense:1" if joins else "decline")
    lay(table, RED, "attack:4")
    lay(table, BLUE, "attack:20")
    assert (table.prompt("reveal") is not None) == (table.totals == [None, None]) == waits


@pytest.mark.parametrize("source", [Source.SEAT, Source.TABLE])
@pytest.mark.parametrize(
    ("kind", "seat", "choice", "total"), [("reveal", None, "reveal", 4), (CARD, RED, "attack:30", 30)]
)
def test_the_gamblers_card_stays_face_down_until_its_claim_is_called_or_believed(source, kind, seat, choice, total):
    table = launched(red="gambler")
    lay(table, RED, "attack:4")
    table.send(Answer(table.prompt(CARD, BLUE).key, "attack:20", source))
    assert table.totals == [None, None]
    table.send(Answer(table.prompt(kind, seat).key, choice, Source.TABLE))
    assert table.totals == [total + 3, 20 + 4]


def test_a_gamblers_card_that_the_table_enters_does_not_wait():
    table = launched(red="gambler")
    table.reveal(4, 5)
    assert table.totals == [7, 9]


def test_having_no_card_is_no_secret():
    table = launched()
    lay(table, RED, "none")
    assert table.view.outcome == "called_off"
