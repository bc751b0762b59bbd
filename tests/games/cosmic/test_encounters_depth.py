"""The middle depth, which referees an encounter without planets or hands."""

import os
import sys
from random import Random

import pytest

from companion.games.cosmic.aliens import ALIENS, BOXES
from companion.games.cosmic.game import COSMIC
from companion.games.cosmic.pages.sentences import SENTENCES
from companion.games.cosmic.rules import board, deck, powers
from companion.games.cosmic.rules.counts import Count
from companion.play.refusals import BadInput, Outdated
from tests.games.cosmic.table import BLUE, GREEN, RED, YELLOW, Table, words

ENCOUNTERS = {"depth": "encounters"}
# A bar keeps the first three from some others. Filth drives off ships that the middle depth does not know are there.
APART = ("sorcerer", "magician", "sadist", "filth")
PLAYED = [name for name, alien in ALIENS.items() if (alien.rules or not alien.expansion) and name not in APART]
# The optional powers that change a total or the winner with one tap.
CALLED = [
    "mirror",
    "loser",
    "calculator",
    "graviton",
    "fury",
    "merchant",
    "trickster",
    "coward",
    "maven",
    "empath",
    "poison",
    "vox",
    "crystal",
    "daredevil",
    "porcupine",
    "xenophile",
    "industrialist",
    "prophet",
]
COUNTS = {
    f"cosmic.count.{value.name}": value
    for name, module in sys.modules.items()
    if name.startswith("companion.games.cosmic.aliens.")
    for value in vars(module).values()
    if isinstance(value, Count)
}


def attack(table, defense=BLUE, ships=3, defenders=4):
    table.tap("destiny", f"player:{defense}")
    table.tap("launch", f"ships:{ships}")
    table.tap("defenders", f"ships:{defenders}")


def fight(table, offense, defense):
    table.reveal(offense, defense)
    table.tap("resolve", "resolve")


def instructions(table):
    return [(line.seat, words(line.text)) for line in table.state.position.encounter.instructions]


def homes(table):
    return [player.home_colonies for player in table.view.players]


def test_an_encounter_asks_for_no_planet_and_says_what_each_player_does():
    table = Table(4, ENCOUNTERS)
    attack(table, defenders=2)
    table.tap("ally", "offense:1", by=GREEN)
    table.tap("ally", "defense:4", by=YELLOW)
    fight(table, 8, "negotiate")
    assert instructions(table) == [
        (BLUE, "2 ships to the warp"),
        (YELLOW, "4 ships to the warp"),
        (RED, "New colony: land 3 ships"),
        (GREEN, "New colony: land 1 ship"),
        (BLUE, "Take 2 cards from red"),
    ]
    assert (table.colonies, homes(table)) == ([1, 0, 1, 0], [5, 4, 5, 5])
    assert [prompt.kind for prompt in COSMIC.prompts(table.state) if prompt.required] == ["next"]
    assert all(not player.planets for player in table.view.players)


def test_a_defensive_ally_is_told_its_rewards_and_an_extra_loss_its_cause():
    table = Table(3, ENCOUNTERS, blue="cudgel", green="macron")
    attack(table, ships=2, defenders=3)
    table.tap("ally", "defense:1", by=GREEN)
    fight(table, 4, 10)
    assert instructions(table) == [
        (RED, "2 ships to the warp"),
        (GREEN, "Take 2 rewards"),
        (RED, "3 ships to the warp (Cudgel)"),
        (GREEN, "1 ship goes home"),
    ]


def test_the_warp_is_asked_for_only_when_it_counts():
    table = Table(3, ENCOUNTERS, blue="warpish")
    attack(table)
    table.reveal(10, 4)
    assert not table.prompt("resolve")
    table.tap("count:warpish", "number:7")
    assert table.totals == [13, 15]
    table = Table(3, ENCOUNTERS, blue="warpish")
    attack(table)
    table.reveal(10, "negotiate")
    assert not table.prompt("count:warpish")


def test_a_power_is_lost_with_the_third_home_colony_and_an_empty_planet_costs_none():
    table = Table(3, ENCOUNTERS, blue="human")
    for defenders, lost in [(4, False), (0, False), (1, False), (2, True)]:
        table.correct("turn", offense=RED)
        attack(table, defenders=defenders)
        fight(table, 40, 0)
        assert table.view.players[BLUE].aliens[0].lost is lost
    assert (table.colonies[RED], homes(table)[BLUE]) == (4, 2)


def test_an_attacker_who_was_there_already_gains_nothing_even_if_that_is_said_afterwards():
    table = Table(3, {**ENCOUNTERS, "planets": 4})
    table.correct("colonies", seat=GREEN, value=3)
    attack(table)
    table.tap("ally", "offense:2", by=GREEN)
    fight(table, 40, 0)
    assert table.offered("next") == ["finish"]
    table.tap("resident", "there", by=GREEN)
    assert (table.colonies, table.offered("next")) == ([1, 0, 3], ["again", "pass"])
    assert (GREEN, "Land 2 ships") in instructions(table)


def test_a_deal_swaps_colonies_or_gives_a_home_planet_back():
    table = Table(3, ENCOUNTERS)
    table.correct("catch-up", offense=RED, colonies=[1, 0, 0], homes=[5, 3, 5])
    attack(table)
    fight(table, "negotiate", "negotiate")
    assert table.prompt("deal").timer.seconds == 60
    table.tap("deal", "agree", "agree")
    table.tap("terms", "colony:0:blue1", "colony:1:blue2", "done")
    table.tap("next", "pass")
    assert (table.colonies, homes(table)) == ([2, 0, 0], [5, 4, 5])


@pytest.mark.parametrize("depth", ["full", "encounters"])
def test_ships_and_allies_are_put_right_in_one_step_even_after_the_result(depth):
    table = Table(4, {"depth": depth})
    table.launch() if depth == "full" else attack(table)
    table.tap("ally", "offense:2", by=GREEN)
    fight(table, 6, 6)
    assert (table.totals, table.colonies) == ([11, 10], [1, 0, 1, 0])
    table.correct("fleet", seat=YELLOW, side="offense", value=2, instead_of=GREEN)
    assert (table.totals, table.colonies) == ([11, 10], [1, 0, 0, 1])
    table.correct("fleet", seat=RED, value=2)
    table.correct("fleet", seat=BLUE, value=5)
    assert (table.totals, table.colonies) == ([10, 11], [0, 0, 0, 0])
    with pytest.raises(Outdated):
        table.correct("fleet", seat=GREEN, value=1)


def test_full_drops_to_encounters_and_that_to_light():
    table = Table(red="warrior", blue="virus")
    table.encounter(20, 4)
    table.lose(BLUE, "blue2", "blue3")
    table.correct("depth", depth="encounters")
    assert (table.view.depth, table.colonies, homes(table)) == ("encounters", [1, 0, 0], [5, 2, 5])
    assert table.view.players[BLUE].aliens[0].lost
    with pytest.raises(Outdated):
        table.correct("depth", depth="encounters")
    with pytest.raises(BadInput):
        table.correct("hand", seat=RED, value=3)
    attack(table, GREEN)
    fight(table, 10, 4)
    assert table.totals == [14, 8]
    table.correct("depth", depth="light")
    assert (table.view.depth, table.colonies, table.view.players[BLUE].aliens[0].lost) == ("light", [2, 0, 0], True)


def test_every_sentence_that_numbers_a_planet_has_a_twin_that_does_not():
    numbered = [
        key for key, sentence in SENTENCES.items() if "{owner}" in str(sentence) and "{number}" in str(sentence)
    ]
    assert numbered
    assert [key for key in numbered if f"{key}.unnumbered" not in SENTENCES] == []


def settle(table, until):
    """Take every suggestion until a question of that kind is open."""
    while not table.prompt(until):
        prompt = next(prompt for prompt in COSMIC.prompts(table.state) if prompt.required)
        table.tap(prompt.kind, prompt.suggested or prompt.options[0].id, by=prompt.seat)


def both(tables, kind, choice, by=None):
    for table in tables:
        table.tap(kind, choice, by=by)


def allowed(table, kind, seat=None):
    return [option.id for option in table.prompt(kind, seat).options if not option.warning]


def use_powers(full, middle, dice):
    for alien in CALLED:
        if full.prompt(kind := f"power:{alien}") and dice.random() < 0.5:
            both(
                (full, middle),
                kind,
                dice.choice([o for o in allowed(full, kind) if o in middle.offered(kind) and o != "more"]),
            )


def count_for(full, middle):
    """Give the middle table each number that it asks for, as Full has it."""
    while full.prompt("power:mirage") and full.prompt("power:mirage").required:
        full.tap("power:mirage", full.prompt("power:mirage").suggested)
    p = full.state.position
    while prompt := next((prompt for prompt in COSMIC.prompts(middle.state) if prompt.kind.startswith("count:")), None):
        me = next(me for me in powers.in_play(p) if me.id == prompt.subject.topic.alien)
        middle.tap(prompt.kind, "more", f"number:{COUNTS[prompt.text.key].read(p, me)}")


def play_alike(full, middle, dice):
    """One encounter at both depths. The middle one is told only what a player would read off the table."""
    tables, p = (full, middle), full.state.position
    offense = p.encounter.offense
    defense = dice.choice(p.others(offense))
    for table in tables:
        settle(table, "destiny")
        table.tap("destiny", f"player:{defense}")
    settle(full, "aim")
    full.tap("aim", dice.choice(full.offered("aim")[: p.planets]))
    settle(middle, "launch")
    both(tables, "launch", dice.choice([o for o in allowed(full, "launch") if not o.startswith("planet")]))
    p = full.state.position
    middle.tap("defenders", "more", f"ships:{board.committed(p, defense)}")
    for table in tables:
        while table.prompt("invite") and table.prompt("invite").required:
            table.tap("invite", "everyone")
        settle(table, "ally")
    for seat in board.timing_order(p)[2:]:
        if full.prompt("ally", seat):
            both(
                tables,
                "ally",
                dice.choice([o for o in allowed(full, "ally", seat) if o in middle.offered("ally", seat)]),
                seat,
            )
    for table in tables:
        settle(table, "encounter-card")
    for seat in p.seats:
        if board.ships(full.state.position, seat, p.encounter.target) and middle.prompt("resident", seat):
            middle.tap("resident", "there", by=seat)
    use_powers(full, middle, dice)
    if full.prompt("encounter-card"):
        cards = [dice.choice([*deck.ATTACKS, "morph", *["negotiate"] * 4]) for _ in range(2)]
        if dice.random() < 0.2:
            both(tables, "kicker", "times:2", offense)
        for table in tables:
            table.reveal(*cards)
        count_for(full, middle)
        use_powers(full, middle, dice)
    for table in tables:
        settle(table, "resolve")
        table.tap("resolve", "resolve")
        if table.prompt("deal"):
            table.tap("deal", *(["agree"] * 2 if offense % 2 else ["walk-away"]))
        settle(table, "next")


@pytest.mark.parametrize("seed", range(int(os.environ.get("BOT_GAMES", "25"))))
def test_encounters_gives_the_same_totals_winner_and_colonies_as_full(seed):
    dice, seats = Random(seed), 3 + seed % 6
    aliens = list(
        dict.fromkeys([PLAYED[2 * seed % len(PLAYED)], PLAYED[(2 * seed + 1) % len(PLAYED)], *dice.sample(PLAYED, 8)])
    )
    tables = [
        Table(seats, {"aliens": aliens[:seats], "depth": depth, "boxes": list(BOXES)})
        for depth in ("full", "encounters")
    ]
    full, middle = tables
    # Four encounters from the start leave enough ships that no colony is lost by picking its last one.
    for _ in range(4):
        play_alike(full, middle, dice)
        assert (middle.totals, middle.view.outcome, middle.colonies) == (full.totals, full.view.outcome, full.colonies)
        assert [player.counters.get("tokens") for player in middle.view.players] == [
            player.counters.get("tokens") for player in full.view.players
        ]
        # A home colony that was given up by choice is the one thing that the table has to enter.
        assert all(mine >= true for mine, true in zip(homes(middle), homes(full), strict=True))
        for seat, n in enumerate(homes(full)):
            middle.correct("homes", seat=seat, value=n)
        if "finish" in full.offered("next"):
            break
        both(tables, "next", "pass")
