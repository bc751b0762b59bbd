import json
import re
from pathlib import Path

import pytest

from companion.games import cosmic
from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules.position import Memory
from companion.play.refusals import BadInput
from tests.games.cosmic.table import BLUE, GREEN, RED, Table, words
from tests.replay import records

FOLDER = Path(cosmic.__file__).parent


def test_the_aliens_are_those_of_the_reference(shared):
    base, more = (json.loads((shared / "cosmic" / f"aliens{name}.json").read_text()) for name in ("", "-expansions"))
    assert set(ALIENS) == {facts["id"] for facts in base + more}
    for facts in base + more:
        alien = ALIENS[facts["id"]]
        fields = ("name", "alert", "role", "mandatory", "needs_setup")
        assert [getattr(alien, field) for field in fields] == [facts[field] for field in fields]
        assert list(alien.not_with) == facts["not_with"]
        assert (alien.expansion, alien.decides) == (facts.get("set"), facts["decides_encounter"])
        assert facts["moment"] == "on_event" or alien.moments[0] == facts["moment"]
    scenarios = records(shared / "cosmic" / "scenarios-expansions.jsonl")
    named = {name for scenario in scenarios for name in scenario["setup"]["aliens"].values()}
    # The Lunatic's own question stands in for an ally's, and the table has to say who meets the Schizoid's goal.
    asking = {"lunatic", "schizoid"}
    for facts in base + more:
        alien = ALIENS[facts["id"]]
        played = alien.id in named or alien.box in ("base", "incursion", "conflict", "alliance")
        assert alien.level == ("prompted" if alien.id in asking else facts["support"] if played else "reminder"), (
            alien.id
        )


def test_no_phase_page_or_shared_module_names_an_alien():
    names = "|".join(alien.name for alien in ALIENS.values() if alien.rules or not alien.expansion)
    ids = "|".join(alien.id for alien in ALIENS.values() if alien.rules or not alien.expansion)
    files = [path for folder in ("rules", "pages", "camera") for path in (FOLDER / folder).rglob("*")]
    texts = {path: path.read_text() for path in files if path.suffix in (".py", ".html", ".css", ".js")}
    assert len(texts) > 50
    named = re.compile(rf'\b({names})\b|[":]({ids})"|(?i:citadel)')
    # A button that is picked has the style "chosen".
    found = {
        path.name: named.search(text if "rules" in path.parts else text.replace('"chosen"', ""))
        for path, text in texts.items()
    }
    assert [name for name, match in found.items() if match] == []


def test_each_aliens_own_state_is_stored_under_a_name_of_its_own():
    assert len({kind.__name__ for kind in Memory.__subclasses__()}) == len(Memory.__subclasses__()) > 0


def test_every_alien_is_explained():
    assert all(words(alien.summary).endswith(".") for alien in ALIENS.values())


@pytest.mark.parametrize(
    ("red", "blue", "announced", "cards", "totals"),
    [
        ("mirror", "calculator", ("mirror", "calculator"), (4, 12), [22, 25]),
        ("calculator", "tripler", ("calculator",), (12, 20), [15, 28]),
        ("calculator", None, ("calculator",), (8, 8), [11, 12]),
        ("anti-matter", "macron", (), (10, 4), [7, 20]),
        ("tripler", "virus", (), (6, "morph"), [21, 24]),
    ],
)
def test_powers_combine_in_their_order(red, blue, announced, cards, totals):
    table = Table(red=red, blue=blue)
    table.launch()
    for alien in announced:
        table.tap(f"power:{alien}", "use")
    table.reveal(*cards)
    assert table.totals == totals


def test_a_morph_keeps_its_value_when_the_chosen_replaces_the_original():
    table = Table(red="chosen")
    table.launch()
    table.reveal(6, "morph")
    table.tap("power:chosen", "replace:attack:30")
    assert table.totals == [33, 10]


def test_the_vacuum_acts_on_the_loss_that_costs_it_its_power():
    table = Table(blue="vacuum")
    table.move(BLUE, "blue4", "blue2", 4)
    table.move(BLUE, "blue5", "blue2", 4)
    table.encounter(20, 4)
    assert table.view.players[BLUE].aliens[0].lost
    table.tap("power:vacuum", "player:2", "done")
    table.next()
    assert table.warp == [0, 4, 1]


def test_the_grudge_needs_its_invitations_and_forgives_an_ally_stopped_by_a_force_field():
    table = Table(4, red="grudge")
    table.launch()
    assert table.prompt("ally") is None
    table.tap("invite", "everyone", by=RED)
    table.tap("ally", "offense:2", by=GREEN)
    table.tap("artifact", "force-field:2", by=BLUE)
    table.next()
    table.reveal(20, 4)
    table.next()
    table.next()
    assert table.warp == [0, 4, 0, 1]


def test_a_zapped_warrior_adds_nothing_but_still_learns():
    table = Table(options={"planets": 4}, red="warrior")
    table.correct("tokens", seat=RED, value=5)
    table.encounter(8, 8)
    table.tap("zap", "cosmic-zap:0")
    assert (table.totals, table.view.players[RED].counters) == ([11, 12], {"tokens": 8})


def test_the_healer_brings_back_ships_that_the_void_removed():
    table = Table(red="void", green="healer")
    table.encounter(20, 4)
    table.tap("power:healer", "player:1")
    table.next()
    assert (table.view.players[BLUE].removed, table.warp, table.hands) == (0, [0, 0, 0], [7, 7, 9])


def test_the_remora_may_not_retrieve_a_ship_lost_in_this_encounter():
    table = Table(red="remora")
    table.move(GREEN, "green1", "warp")
    table.launch()
    table.tap("ally", "defense:2")
    table.reveal(4, 20)
    table.next()
    table.next()
    assert [option.id for option in table.prompt("power:remora").options] == ["card"]


def test_citadels_that_were_switched_on_fall_with_the_defense():
    table = Table(green="citadel")
    table.correct("citadels", planet="blue1", values=[4, 6])
    table.launch()
    table.tap("power:citadel", "use")
    table.reveal(40, 4)
    table.next()
    assert (table.totals, table.view.players[BLUE].planets[0].citadels) == ([43, 18], ())


def test_the_reincarnator_is_warned_off_aliens_that_cannot_join():
    table = Table(red="reincarnator", blue="gambler")
    table.encounter(4, 20)
    options = table.prompt("power:reincarnator").options
    assert {option.id for option in options if option.warning} == {"alien:miser", "alien:sorcerer", "alien:tick-tock"}


def test_an_alien_that_is_not_played_is_shown_at_its_own_moment_and_only_then():
    table = Table(options={"boxes": []}, red="angler")
    table.launch()
    assert table.view.reminders == ()
    table.next()
    assert [words(reminder.brief) for reminder in table.view.reminders] == ["Asks an opposing player for a named card."]
    table.reveal(4, 6)
    assert table.view.reminders == ()


def test_with_no_boxes_named_an_expansion_alien_is_always_a_reminder():
    assert [words(reminder.name) for reminder in Table(green="the-claw").view.reminders] == ["The Claw"]


def test_an_unknown_box_is_refused_and_a_bar_holds_only_with_the_box():
    with pytest.raises(BadInput, match="no-box"):
        Table(options={"boxes": ["Storm"]})
    Table(red="oracle", blue="magician")
    with pytest.raises(BadInput, match="aliens-clash"):
        Table(options={"boxes": ["incursion"]}, red="oracle", blue="magician")
