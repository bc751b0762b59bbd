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
PLAYED = [name for name, alien in ALIENS.items() if alien.rules or not alien.expansion]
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


@pytest.mark.parametrize(
    ("terms", "last"),
    [
        (["swap"], "Ships on the gate land there or go home"),
        (["give:0", "done"], "3 ships go home"),
        ([], "Any ships left on the gate go home"),
    ],
)
def test_however_a_deal_ends_the_offense_is_told_what_becomes_of_the_gate(terms, last):
    table = Table(3, ENCOUNTERS)
    attack(table)
    fight(table, "negotiate", "negotiate")
    table.tap("deal", *(["agree", "agree"] if terms else ["walk-away"]))
    table.tap("terms", *terms)
    told = [(line.seat, words(line.text)) for line in table.view.instructions]
    assert [line for line in told if "gate" in line[1] or "home" in line[1]] == [(RED, last)]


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


def with_the_filth(**aliens):
    table = Table(4, {**ENCOUNTERS, "boxes": ["conflict"]}, **aliens)
    table.correct("catch-up", offense=RED, colonies=[0, 1, 2, 2], homes=[4, 4, 5, 5])
    return table


def test_the_table_says_whom_the_filth_drives_off():
    table = with_the_filth(red="filth")
    attack(table)
    fight(table, 40, 0)
    assert (table.offered("power:filth"), table.prompt("next")) == (["player:2", "player:3", "done"], None)
    table.tap("power:filth", "player:2", "done")
    assert table.colonies == [1, 1, 1, 2]


def test_a_filth_that_stands_by_on_an_undefended_planet_keeps_the_winners_off():
    for filth, colonies in ((0, 1), (2, 0)):
        table = with_the_filth(green="filth")
        attack(table, defenders=0)
        table.reveal(40, 0)
        table.tap("count:filth", f"number:{filth}")
        table.tap("resolve", "resolve")
        assert table.colonies == [colonies, 1, 2, 2]


def test_whoever_gives_the_filth_a_home_planet_back_leaves_it():
    table = with_the_filth(red="filth")
    attack(table)
    fight(table, "negotiate", "negotiate")
    table.tap("deal", "agree", "agree")
    table.tap("terms", "colony:0:red2", "done")
    table.tap("power:filth", "player:3", "done")
    assert (table.colonies, homes(table)) == ([0, 0, 2, 1], [5, 4, 5, 5])


def test_the_defense_keeps_its_colony_if_the_bully_takes_ships_from_elsewhere():
    table = Table(3, {**ENCOUNTERS, "boxes": ["incursion"]}, red="bully")
    attack(table)
    table.reveal(40, 0)
    table.tap("power:bully", "elsewhere:1")
    table.tap("resolve", "resolve")
    assert (BLUE, "4 ships to the warp") in instructions(table)
    assert (table.colonies, homes(table)) == ([1, 0, 0], [5, 5, 5])


def test_powers_over_cards_and_the_warp_are_recalled_when_those_move():
    table = Table(4, {**ENCOUNTERS, "boxes": ["conflict"]}, yellow="remora", blue="vulch", green="glutton")

    def reminded():
        return {reminder.alien for reminder in table.view.reminders}

    assert reminded() == {"remora"}
    attack(table)
    table.tap("ally", "defense:2", by=GREEN)
    table.reveal(0, 40)
    assert reminded() == set()
    table.tap("zap", "cosmic-zap:3")
    assert reminded() == {"vulch"}
    table.tap("resolve", "resolve")
    assert reminded() == {"glutton"}


def test_an_ally_is_still_reminded_of_its_power_once_its_ships_have_left():
    table = Table(3, {**ENCOUNTERS, "boxes": ["incursion"]}, green="mercenary")
    attack(table)
    table.tap("ally", "offense:2", by=GREEN)
    fight(table, 40, 0)
    assert [reminder.alien for reminder in table.view.reminders] == ["mercenary"]


def test_the_sadist_wins_alike_at_both_depths():
    full, middle = (Table(3, {"depth": depth, "boxes": ["conflict"]}, red="sadist") for depth in ("full", "encounters"))
    full.lose(BLUE, "blue1", "blue2")
    full.lose(GREEN, "green1", "green2")
    middle.tap("power:sadist", f"player:{RED}")
    both((full, middle), "begin", "regroup")
    assert full.view.winners == middle.view.winners == (RED,)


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
    """Half of the powers that are on offer, with an answer that both depths list."""
    for kind in [prompt.kind for prompt in COSMIC.prompts(full.state) if prompt.kind.startswith("power:")]:
        if full.prompt(kind) and middle.prompt(kind) and dice.random() < 0.5:
            shared = [o for o in allowed(full, kind) if o in middle.offered(kind) and o != "more"]
            if shared:
                both((full, middle), kind, dice.choice(shared))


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
    both(tables, "launch", dice.choice([o for o in allowed(full, "launch") if o in middle.offered("launch")]))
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
    while full.view.stage in ("alliance", "planning"):
        for table in tables:
            settle(table, "encounter-card")
        if full.state.position.encounter.lost.get(defense):
            middle.correct("fleet", seat=defense, value=board.committed(full.state.position, defense))
        cards = [dice.choice([*deck.ATTACKS, "morph", *["negotiate"] * 4]) for _ in range(2)]
        if dice.random() < 0.2:
            both(tables, "kicker", "times:2", offense)
        for table in tables:
            table.reveal(*cards)
        count_for(full, middle)
        use_powers(full, middle, dice)
    count_for(full, middle)
    for table in tables if full.view.stage == "reveal" else ():
        settle(table, "resolve")
        table.tap("resolve", "resolve")
        if table.prompt("deal"):
            table.tap("deal", *(["agree"] * 2 if offense % 2 else ["walk-away"]))
        if table.prompt("terms"):
            table.tap("terms", "swap")
    settle(full, "next")
    name_those_driven_off(p, full.state.position, middle)
    settle(middle, "next")


def name_those_driven_off(before, after, middle):
    for seat in before.seats:
        prompt = middle.prompt("power:filth")
        if (
            prompt
            and prompt.option(f"player:{seat}")
            and board.colony_worth(after, seat) < board.colony_worth(before, seat)
        ):
            middle.tap(prompt.kind, f"player:{seat}")


SEEDS = range(int(os.environ.get("BOT_GAMES", "20")))
# Two seats go to each played alien in turn. The Filth, which the depths play most differently, gets more.
CASTS = [
    *((seed, [PLAYED[(2 * seed + seat) % len(PLAYED)] for seat in (0, 1)]) for seed in SEEDS),
    *((seed, ["filth", "sorcerer", "magician", "sadist"]) for seed in SEEDS[::4]),
]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "cast"), CASTS, ids=[f"{seed}-{cast[0]}" for seed, cast in CASTS])
def test_encounters_gives_the_same_totals_winner_and_colonies_as_full(seed, cast):
    dice, seats, aliens = Random(seed), 3 + seed % 6, []
    for name in [*cast, *dice.sample(PLAYED, 12)]:
        if name not in aliens and not any(ALIENS[name].clashes_with(ALIENS[other]) for other in aliens):
            aliens.append(name)
    aliens = dice.sample(aliens[:seats], seats)
    tables = [
        Table(seats, {"aliens": aliens, "depth": depth, "boxes": list(BOXES)}) for depth in ("full", "encounters")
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
