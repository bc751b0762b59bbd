"""Dealing aliens, and the checklist that follows."""

from collections import Counter
from itertools import combinations

import pytest

from companion.games.cosmic.aliens import ALIENS, BOXES
from companion.games.cosmic.game import COSMIC
from companion.play.refusals import BadInput, Outdated
from tests.games.cosmic.table import Table, words

BASE = [name for name, alien in ALIENS.items() if not alien.expansion]


def deal(seats=3, seed=1, **options):
    table = Table(seats, {"deal_aliens": 2, **options})
    table.state = COSMIC.deal(table.state, seed)
    return table


def hands(table):
    return [[option.id for option in prompt.options] for prompt in COSMIC.prompts(table.state)]


def all_dealt(table):
    return [name for hand in hands(table) for name in hand]


def choose(table, *wanted):
    """Each takes a wanted alien if they hold one, and otherwise their first."""
    chosen = [next((name for name in hand if name in wanted), hand[0]) for hand in hands(table)]
    for seat, name in enumerate(chosen):
        table.tap("alien", name, by=seat)
    return chosen


def only(*names):
    return {"boxes": list(BOXES), "banned": [name for name in ALIENS if name not in names]}


def test_all_are_revealed_at_once_and_a_choice_can_be_changed_until_then():
    table = deal()
    red, blue, green = hands(table)
    assert [(p.kind, p.secret, p.required) for p in COSMIC.prompts(table.state)] == [("alien", True, True)] * 3
    table.tap("alien", *red, by=0)
    table.tap("alien", blue[0], by=1)
    assert (table.log[-1], table.moments, COSMIC.awaited(table.state)) == ("blue has chosen an alien", [], (2,))
    assert not any(player.aliens for player in table.view.players)
    table.tap("alien", green[0], by=2)
    chosen = [red[1], blue[0], green[0]]
    assert [player.aliens[0].id for player in table.view.players] == chosen
    (moment,) = table.moments
    assert f"red is {ALIENS[red[1]].name}" in words(moment.brief)
    assert table.state.draft is None


@pytest.mark.parametrize("depth", ["full", "encounters", "light"])
def test_the_game_begins_as_if_the_aliens_and_the_first_player_had_been_named(depth):
    options = {**only("miser", "tick-tock", "pygmy"), "depth": depth}
    table = deal(deal_aliens=1, **options)
    chosen = choose(table)
    assert COSMIC.awaited(table.state) == ()
    table.tap("first-player", "player:2")
    assert table.view == COSMIC.view(COSMIC.start(3, {**options, "aliens": chosen, "first": 2}), None)


def test_a_table_that_needs_no_checklist_plays_on():
    table = deal(depth="encounters", **only("virus", "human", "macron", "clone", "zombie", "spiff"))
    choose(table)
    table.tap("destiny", "player:1")
    assert (table.view.set_up, table.prompt("first-player")) == (None, None)


def test_an_alien_may_be_corrected_on_the_checklist_but_nothing_while_they_choose():
    table = deal(banned=["virus"])
    with pytest.raises(Outdated, match="choosing"):
        table.correct(kind="alien", seat=0, alien="virus")
    choose(table)
    table.correct(kind="alien", seat=0, alien="virus")
    assert "virus" in table.view.set_up.flares
    table.tap("first-player", "player:1")
    assert table.view.players[0].aliens[0].id == "virus"


def test_the_oligarch_starts():
    table = deal(deal_aliens=1, **only("oligarch", "virus", "human"))
    seat = choose(table).index("oligarch")
    assert (table.view.offense, table.prompt("first-player").suggested) == (seat, f"player:{seat}")
    assert table.warning("first-player", f"player:{(seat + 1) % 3}") == "goes-first"


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_chosen_can_be_played_together_also_after_a_hand_is_dealt_again(seed):
    seats = 5 + seed % 4
    awkward = {name for name, alien in ALIENS.items() if alien.bars or alien.spare_colour}
    awkward |= {other for alien in ALIENS.values() for other in alien.bars}
    awkward.add("virus")
    table = deal(seats, seed, **only(*awkward))
    for seat in range(seats):
        dealt = all_dealt(table)
        assert set(dealt) <= awkward
        assert len({name.removesuffix("-alt") for name in dealt}) == 2 * seats
        assert not any(ALIENS[one].clashes_with(ALIENS[other]) for one, other in combinations(dealt, 2))
        assert sum(ALIENS[name].spare_colour for name in dealt) <= 8 - seats
        others = hands(table)[seat + 1 :]
        table.state = COSMIC.withdraw(table.state, seat)
        assert hands(table)[seat + 1 :] == others


def test_only_the_boxes_that_are_owned_are_dealt_and_every_alien_has_its_chance():
    dealt = Counter(name for seed in range(60) for name in all_dealt(deal(8, seed, boxes=["incursion"])))
    # Eight players leave no colour for the Symbiote.
    owned = {name for name, alien in ALIENS.items() if alien.box in ("base", "incursion")} - {"symbiote"}
    assert set(dealt) == owned
    assert max(dealt.values()) < 30


def test_one_of_each_alert_level():
    for hand in hands(deal(8, deal_aliens=3, one_of_each_alert=True)):
        assert sorted(ALIENS[name].alert for name in hand) == ["green", "red", "yellow"]


def test_a_first_game_has_green_aliens_and_no_flares():
    table = deal(8, first_game=True)
    assert {ALIENS[name].alert for name in all_dealt(table)} == {"green"}
    choose(table)
    assert (table.view.set_up.flares, table.view.set_up.flares_at_random) == ((), 0)


def test_those_played_lately_come_back_only_when_the_rest_run_out_and_the_oldest_first():
    lately = [name for name in BASE if not ALIENS[name].bars]
    fresh, lately = [name for name in BASE if name not in lately[:46]], lately[:46]
    dealt = set(all_dealt(deal(played_lately=lately)))
    # The Gambler and the Sorcerer are among the four that are left, and bar each other.
    assert (len(dealt & set(fresh)), dealt - set(fresh)) == (3, set(lately[-3:]))


@pytest.mark.parametrize(("seats", "each", "flares"), [(3, 2, 10), (5, 2, 10), (8, 2, 16), (4, 1, 10), (6, 3, 12)])
def test_the_flares_are_made_up_and_run_from_a_to_z(seats, each, flares):
    table = deal(seats, deal_aliens=each, banned=BASE[:20])
    dealt, chosen = all_dealt(table), choose(table)
    listed = table.view.set_up.flares
    assert list(listed) == sorted(set(listed) - set(BASE[:20]))
    assert len(listed) == flares
    assert set(chosen if each == 3 else dealt) <= set(listed)


def test_aliens_that_were_named_have_their_flares_made_up_at_random():
    set_up = Table(3, {"checklist": True}, red="virus", blue="clone").view.set_up
    assert (set_up.flares, set_up.flares_at_random) == (("clone", "virus"), 8)


def test_a_deal_that_only_just_fits_is_made_whatever_the_seed():
    options = only("sadist", "healer", "zombie", "virus")
    for seed in range(12):
        assert sorted(all_dealt(deal(3, seed, deal_aliens=1, **options))) == ["healer", "virus", "zombie"]


@pytest.mark.parametrize(
    ("seats", "options", "cause"),
    [
        (3, only("gambler", "sorcerer", "virus", "human", "clone", "spiff"), "needs 6 aliens, and only 5 can"),
        (8, {"deal_aliens": 3, "first_game": True}, "needs 24 aliens of the level “Easy to play”, and only 2"),
        (3, {"one_of_each_alert": True}, "is a deal of three"),
        (3, {"aliens": ["virus", None, None]}, "either dealt or chosen by name"),
        (3, {"banned": ["nobody"]}, "no alien called “nobody”"),
        (3, {"hazards": True}, "Hazards need Cosmic Conflict"),
    ],
)
def test_a_deal_that_cannot_be_made_is_refused_with_its_cause(seats, options, cause):
    with pytest.raises(BadInput) as refused:
        deal(seats, **options)
    assert cause in words(refused.value.message)
