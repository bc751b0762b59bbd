import json

import pytest

from companion.games.race.cards import catalogue, texts
from companion.games.race.cards.catalogue import Set, all_sets
from companion.games.race.game import RACE
from companion.play.protocol import Sighting
from companion.play.refusals import Refusal
from tests.games.race.light.play import Light, word


def test_the_result_is_itemised():
    game = Light("score", sets=["brink_of_war"])
    game.correct("chips", seat=0, value=7)
    game.correct("other", seat=0, value=-3)
    game.enter("Old Earth, Federation Capital", "New Sparta, Alpha Centauri")
    game.answer("prestige", "4", 0)
    game.answer("prestige", "0", 1)
    assert [(word(source), vp) for source, vp in game.result.sources[0]] == [
        ("Chips", 7),
        ("VP on cards", 2),
        ("Federation Capital", 4),
        ("Prestige", 4),
        ("Goals and other points", -3),
    ]
    assert (game.result.scores, game.result.roles, game.result.rounds) == ((14, 1), ("Old Earth", ""), ())
    game.correct("start-world", seat=1, card="alpha centauri")
    assert game.result.roles == ("Old Earth", "Alpha Centauri")


@pytest.mark.parametrize(
    ("options", "cards", "asked"),
    [
        ({}, "Merchant Guild, Gem World", []),
        ({"edition": 2}, "Merchant Guild, Gem World", ["goods"]),
        ({"edition": 2}, "Merchant Guild, Old Earth", []),
        ({"sets": ["rebel_vs_imperium"]}, "Uplift Code", []),
        ({"sets": ["brink_of_war"]}, "Old Earth", ["prestige"]),
        ({}, "Federation Capital", ["prestige"]),
        ({"sets": ["alien_artifacts"]}, "Frontier Capital", []),
        ({"sets": ["alien_artifacts"]}, "Uplift Alliance, Alien Researchers", ["orb-tokens", "orb-tokens"]),
        ({}, "Gambling World, New Economy", []),
        ({}, "Rebel Resistance", ["which-card"]),
        ({"sets": ["alien_artifacts", "xeno_invasion"]}, "Rebel Resistance", ["which-card"]),
        ({"sets": ["xeno_invasion"]}, "Rebel Resistance", []),
        ({}, "Rebel Resistance, Anti-Xeno Militia", []),
        ({}, "Rebel Resistance (Xeno Invasion)", []),
    ],
)
def test_only_what_the_result_depends_on_is_asked(options, cards, asked):
    assert [kind for kind, seat in Light("score", **options).enter(cards).awaited() if seat == 0] == asked


def test_like_named_cards_go_by_the_sets_or_by_the_answer():
    game = Light("score", sets=["rebel_vs_imperium"]).enter("Gambling World, Rebel Resistance", "Destroyed World")
    game.answer("which-card", "rebel-resistance-xi", 0)
    assert [card.id for card in game.view.seats[0].tableau] == ["gambling-world-rvi", "rebel-resistance-xi"]
    assert game.result.scores == (2, 0)


def test_each_card_counts_its_own_orb_tokens():
    game = Light("score").enter("Uplift Alliance, Alien Researchers", "Old Earth")
    before = [card.vp for card in game.view.seats[0].tableau]
    game.answer("orb-tokens", "3", 0)
    game.answer("orb-tokens", "1", 0)
    assert [card.vp for card in game.view.seats[0].tableau] == [before[0] + 3, before[1] + 1]


def test_only_those_tied_for_the_lead_count_their_hands():
    game = Light("score", 3).enter("Old Earth", "Destroyed World", "New Sparta, Gem World")
    assert game.awaited() == [("tiebreak", 0), ("tiebreak", 2)]
    game.answer("tiebreak", "4", 0)
    assert RACE.standing(game.state).winners == (0, 2)
    game.answer("tiebreak", "5", 2)
    assert (game.result.winners, [seat.score.place for seat in game.view.seats]) == ((2,), [2, 3, 1])
    game.correct("tiebreak", seat=0, value=5)
    assert game.result.winners == (0, 2)
    game.correct("chips", seat=1, value=3)
    assert game.result.winners == (1,)


def test_a_tie_is_not_asked_about_while_a_total_is_open():
    game = Light("score", sets=["brink_of_war"]).enter("Old Earth", "New Sparta, Gem World")
    assert game.awaited() == [("prestige", 0), ("prestige", 1)]


def test_no_prestige_is_suggested_only_once_every_tableau_is_in():
    game = Light("score", sets=["brink_of_war"]).enter("Old Earth")
    assert game.prompt("prestige", 0).suggested is None
    game.answer("tableau", "done", 1)
    assert game.prompt("prestige", 0).suggested == "0"


def test_hidden_scores_show_with_the_result():
    game = Light("score", hide_scores=True).enter("Old Earth")
    assert game.view.seats[0].score is None
    game.answer("tableau", "done", 1)
    assert game.view.seats[0].score.total == 2


def test_a_photo_is_accepted_with_the_tableau_and_brings_no_card_back():
    game = Light("score", edition=2)
    photo = [Sighting(0, "merchant-guild"), Sighting(0, "gem-world", has_good=True), Sighting(0, "old-earth")]
    game.correct("add-cards", seat=0, cards="Old Earth")
    game.correct("remove-card", seat=0, card="Old Earth")
    seen = {key: found.choice for key, found in RACE.suggest(game.state, photo).suggestions.items()}
    game.answer("tableau", seen[game.prompt("tableau", 0).key], 0, seen=seen)
    assert [card.id for card in game.view.seats[0].tableau] == ["merchant-guild", "gem-world"]
    assert RACE.suggest(game.state, photo).suggestions[game.prompt("goods", 0).key].choice == "1"


@pytest.mark.parametrize(
    ("photo", "goods"),
    [
        ({"merchant-guild": False, "gem-world": True, "spice-world": False, "mining-world": True}, "1"),
        ({"merchant-guild": True, "gem-world": True, "spice-world": True}, "2"),
        ({"merchant-guild": False, "gem-world": True}, None),
    ],
    ids=["a neighbour's good", "something on a development", "half the tableau"],
)
def test_goods_are_suggested_only_from_the_tableaus_own_worlds_and_from_all_of_them(photo, goods):
    game = Light("score", edition=2).enter("Merchant Guild, Gem World, Spice World")
    advice = RACE.suggest(game.state, [Sighting(0, card, has_good) for card, has_good in photo.items()])
    suggested = advice.suggestions.get(game.prompt("goods", 0).key)
    assert (suggested and suggested.choice) == goods


def test_next_does_not_take_an_empty_tableau():
    prompt = Light("score").prompt("tableau", 0)
    assert (prompt.suggested, word(prompt.option("done").warning)) == (
        None,
        "No card has been entered for this tableau.",
    )


@pytest.mark.parametrize(("sets", "doubted"), [([], True), (["gathering_storm"], False)])
def test_a_card_in_more_tableaus_than_it_has_copies_is_marked(sets, doubted):
    game = Light("score", 3, sets=sets).enter(*["Contact Specialist"] * 3)
    assert (game.view.seats[0].tableau[0].warning is not None) is doubted


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("chips", {"seat": 0, "value": -1}, "“value” is wrong"),
        ("other", {"seat": 2, "value": 1}, "no seat 2"),
        ("add-cards", {"seat": 0, "cards": "Gem World, Death Star"}, "“Death Star”"),
        ("remove-card", {"seat": 0, "card": "Gem World"}, "Gem World is not in this tableau"),
        ("remove-card", {"seat": 0, "card": "Old Earth, Spice World"}, "one card at a time"),
        ("start-world", {"seat": 0, "card": "Spice World"}, "not a start world"),
        ("orb-tokens", {"seat": 0, "card": "Old Earth", "value": 1}, "counts no orb tokens"),
        ("pick", {"seat": 0, "choice": "settle"}, "No picks have been revealed"),
        ("play-on", {}, "no rounds"),
    ],
)
def test_a_correction_that_makes_no_sense_says_why(kind, fields, cause):
    with pytest.raises(Refusal) as refusal:
        Light("score").enter("Old Earth, Spice World").correct(kind, **fields)
    assert cause in word(refusal.value.message)


def test_every_card_is_explained_and_no_two_lines_of_a_table_read_alike():
    for card in all_sets(2).values():
        assert all(map(word, (texts.summary(card), *texts.traits(card))))
        assert len({word(line) for _, line in texts.table(card)}) == len(texts.table(card)), card.name
    assert [word(line) for _, line in texts.table(all_sets(1)["mining-league"])] == [
        "Production world · rare",
        "Windfall world · rare",
        "Mining Robots",
        "Mining Conglomerate",
    ]


def test_the_sets_agree_with_the_reference(shared):
    reference = json.loads((shared / "rftg" / "cards.json").read_text())
    for name, facts in reference["sets"].items():
        assert set(catalogue.played_with([Set(name)])) == {name, *facts["played_with"]}
    for card in reference["cards"]:
        assert catalogue.set_of(card["id"]) == card["set"]
        assert catalogue.EXTRA_COPY.get(card["id"]) == next(iter(card.get("extra_copies", ())), None)
        assert (card["id"] in catalogue.REPLACED) == ("replaced_by" in card)
        assert all_sets(1)[card["id"]].start == (card["start_world"] is not None)
