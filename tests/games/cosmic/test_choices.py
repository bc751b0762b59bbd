"""Choices that must not be on offer, and what the table is told about those that are."""

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.game import COSMIC
from companion.games.cosmic.rules import powers
from companion.games.cosmic.rules.events import Permit
from companion.play.protocol import Answer
from tests.games.cosmic.table import BLUE, GREEN, RED, Table, words


def test_fido_is_paid_with_a_ship_only_if_it_has_one_in_the_warp():
    table = Table(green="fido")
    table.encounter(20, 4)
    table.tap("power:fido", "player:0")
    assert "ship" not in table.offered("power:fido")
    table.move(GREEN, "green1", "warp")
    assert "ship" in table.offered("power:fido")


def test_the_chosen_adds_to_an_attack_and_never_to_a_negotiate():
    for card, may_add in ((4, True), ("negotiate", False)):
        table = Table(red="chosen")
        table.launch()
        table.reveal(card, 4)
        assert ("add:attack:10" in table.offered("power:chosen")) == may_add


def test_the_mutant_has_nothing_to_clear_at_first():
    table = Table(red="mutant")
    table.correct("hand", seat=RED, value=5)
    table.launch()
    assert "clear" not in table.offered("power:mutant")


def test_only_the_parasite_joins_uninvited():
    def welcome(alien):
        return powers.may(Table(green=alien).state.position, GREEN, Permit.JOIN_UNINVITED)

    assert [name for name, alien in ALIENS.items() if not alien.expansion and welcome(name)] == ["parasite"]


def test_a_base_alien_is_described_by_its_own_power():
    assert "multiply" in words(ALIENS["virus"].summary)


def test_a_loss_names_the_alien_that_causes_it():
    table = Table(blue="vacuum")
    table.encounter(20, 4)
    table.next()
    assert "Vacuum" in words(table.prompt("lose").text)


def test_terms_that_give_something_are_done_in_one_way_and_draw_no_warning():
    table = Table()
    table.encounter("negotiate", "negotiate")
    table.tap("deal", "agree", by=RED)
    table.tap("deal", "agree", by=BLUE)
    assert table.warning("terms", "done") == "empty-deal"
    table.tap("terms", next(choice for choice in table.offered("terms") if choice.startswith("colony")))
    assert (table.offered("terms").count("done"), table.warning("terms", "done")) == (1, None)


def test_a_players_answer_is_their_own_step_to_undo():
    table = Table()
    table.launch()
    answer = Answer(table.prompt("ally", GREEN).key, "decline")
    assert COSMIC.describe(table.state, answer, COSMIC.apply(table.state, answer)).seat == GREEN


def test_a_player_who_is_short_of_ships_loses_those_that_there_are():
    table = Table()
    table.launch()
    table.lose(BLUE, "blue1", "blue2", "blue3", "blue4", "blue5")
    table.reveal("negotiate", "negotiate")
    table.tap("resolve", "resolve")
    table.run_out("deal")
    assert not table.prompt("lose", BLUE)


def test_the_light_depth_asks_about_the_finish_once_someone_has_five():
    table = Table(options={"depth": "light"})
    before = table.prompt("turn").text.key
    table.tap("tally", *["plus"] * 5, by=RED)
    assert (before, table.prompt("turn").text.key) == ("cosmic.ask.turn", "cosmic.ask.finish")


def test_a_question_that_is_gone_back_to_comes_first():
    table = Table()
    table.launch()
    table.correct("change", move=table.answer("launch"))
    assert [prompt.kind for prompt in COSMIC.prompts(table.state)][:2] == ["revise", "launch"]
