"""What the voice says of an encounter."""

from tests.games.cosmic.table import BLUE, RED, Table, words


def said(table, *, full=False):
    told = ((full and moment.full) or moment.brief for moment in table.moments)
    return [words(message) for message in told if message]


def test_a_result_is_said_once_and_in_full_with_its_totals():
    table = Table()
    table.encounter(12, 4)
    table.correct("hand", seat=RED, value=3)
    table.tap("next", "pass")
    assert said(table) == ["Offense wins"]
    assert said(table, full=True) == [
        "red meets blue",
        "Offense leads by 7: red has 15 and blue has 8.",
        "Offense wins: red has 15 and blue has 8. red: New colony: land 3 ships. blue: 4 ships to the warp.",
    ]


def test_a_result_is_said_again_only_if_it_is_overturned():
    table = Table()
    table.encounter(12, 4)
    table.correct("total", side="defense", value=5)
    table.correct("total", side="defense", value=5)
    assert said(table) == ["Offense wins", "Defense wins"]


def test_a_deal_is_said_with_its_terms_and_a_quash_overturns_it():
    table = Table()
    table.encounter("negotiate", "negotiate")
    table.tap("deal", "agree", "agree")
    table.tap("terms", f"give:{BLUE}", "done")
    assert said(table, full=True)[2:] == [
        "The deal clock is running",
        "Both agree to a deal",
        "A deal was made: blue gives 1 card.",
    ]
    table.tap("artifact", "quash", by=BLUE)
    assert said(table)[3:] == ["No deal"]


def test_each_deal_of_a_light_turn_is_said():
    table = Table(options={"depth": "light"})
    for _ in range(2):
        table.tap("turn", f"deal:{BLUE}")
        table.run_out("deal")
    assert said(table) == ["Try for a deal", "No deal"] * 2


def test_compensation_is_said_though_there_are_no_totals():
    table = Table()
    table.encounter(12, "negotiate")
    assert said(table, full=True)[-1] == (
        "Offense wins. red: New colony: land 3 ships. blue: 4 ships to the warp and Take 4 cards from red."
    )


def test_a_lead_is_said_with_what_may_overturn_it_and_not_before_the_totals_are_whole():
    reminded, played = Table(red="deuce"), Table(options={"boxes": ["incursion"]}, red="deuce")
    for table in (reminded, played):
        table.launch()
        table.reveal(4, 12)
    assert said(reminded, full=True)[-1].endswith("blue has 16. The result may differ: Deuce.")
    assert said(played, full=True)[-1] == "red shows Attack 04 and blue shows Attack 12"


def test_a_failed_deal_is_said_with_what_it_really_costs():
    table = Table()
    table.launch()
    table.tap("kicker", "times:2", by=BLUE)
    table.tap("encounter-card", "more", "crooked-deal", by=RED)
    table.tap("encounter-card", "negotiate", by=BLUE)
    table.tap("resolve", "resolve")
    table.run_out("deal")
    assert said(table, full=True)[-1] == "No deal: red loses 5 ships and blue loses 4 ships"
    assert words(table.view.result) == "No deal"
