import pytest

from companion.games.race.cards.catalogue import all_sets, base_game
from companion.games.race.cards.search import identify
from companion.play.refusals import BadInput
from tests.games.race.play import word


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("GEM WORLD", "gem-world"),
        ("  gém   wörld ", "gem-world"),
        ("Ｇｅｍ Ｗｏｒｌｄ", "gem-world"),
        ("gem wrold", "gem-world"),
        ("gemworld", "gem-world"),
        ("Earth’s Lost Colony", "earths-lost-colony"),
        ("seti", "galactic-survey-seti"),
        ("galatic renaisance", "galactic-renaissance"),
        ("nmt", "new-military-tactics"),
        ("biohazard", "bio-hazard-mining-world"),
        ("mining world", "mining-world"),
    ],
)
def test_a_card_is_found_as_people_type_it(typed, card):
    assert identify(typed, base_game(1)).id == card


def test_every_card_is_found_by_its_own_name():
    assert all(identify(card.name, all_sets(1)).name == card.name for card in all_sets(1).values())


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("banana", "No card here is called “banana”."),
        ("Hive World", "No card here is called “Hive World”"),
        ("Rebel Bunker", "No card here is called “Rebel Bunker”; the nearest is Rebel Underground."),
        ("?!", "No card here is called “?!”."),
        ("uplift race", "“uplift race” fits more than one card: Aquatic Uplift Race, Avian Uplift Race and Reptilian"),
    ],
)
def test_nothing_is_guessed(typed, sentence):
    with pytest.raises(BadInput) as refusal:
        identify(typed, base_game(1))
    assert word(refusal.value.message).startswith(sentence)
