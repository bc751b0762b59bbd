"""Bots play whole games. BOT_GAMES sets how many, and BOT_FIRST the first seed."""

import os
from collections import Counter
from random import Random

import pytest
from pydantic import TypeAdapter

from companion.games.cosmic.aliens import ALIENS, BOXES
from companion.games.cosmic.aliens.alliance.horde import HordeTokens
from companion.games.cosmic.game import COSMIC
from companion.games.cosmic.rules import board
from companion.games.cosmic.rules.places import OFF_PLANET, SUPPLY
from companion.play import bots
from companion.play.protocol import Answer, Correction, Source
from companion.play.refusals import Refusal
from tests.games.cosmic.subjects import check_subjects
from tests.games.cosmic.table import words

pytestmark = pytest.mark.slow

FIRST = int(os.environ.get("BOT_FIRST", "0"))
GAMES = int(os.environ.get("BOT_GAMES", "9"))
PLAYED = [name for name, alien in ALIENS.items() if alien.rules or not alien.expansion]
# They bring ships of their own, which a correction of the alien would leave behind.
BREEDING = {"horde", "symbiote"}
STORED = TypeAdapter(COSMIC.state_type)


def set_up(seed, dice):
    """Each played alien in turn takes the first seat."""
    seats, aliens = 3 + seed % 6, [PLAYED[7 * seed % len(PLAYED)]]
    for name in dice.sample([*PLAYED, "ace", "zilch"], 2 * seats):
        if name not in aliens and not any(ALIENS[name].clashes_with(ALIENS[other]) for other in aliens):
            aliens.append(name)
    aliens = [*aliens[: seats - 1], dice.choice([aliens[seats - 1]] * 9 + [None])]
    depth = "light" if seed % 11 == 10 else dice.choice(["full", "encounters"])
    options = {"depth": depth, "planets": dice.choice([4, 5]), "face_down": dice.random() < 0.3}
    return COSMIC.start(
        seats, {"aliens": aliens, **options, **({"boxes": list(BOXES)} if dice.random() < 0.95 else {})}
    )


def fleets(p):
    """How many ships each player has, without the Horde's tokens."""
    tokens = p.recall(HordeTokens)
    return [
        sum(player.ships.values()) - len(tokens.places) * (seat == tokens.seat) for seat, player in enumerate(p.players)
    ]


def meddle(state, dice):
    p = state.position
    seat = dice.choice(p.seats)
    source, to = dice.choice(sorted(p.players[seat].ships)), dice.choice([*board.planets(p), *OFF_PLANET * 3, SUPPLY])
    move = dice.choice(state.moves).number if state.moves else 1
    corrections = [
        {"kind": "ships", "seat": seat, "source": source, "to": to},
        {
            "kind": dice.choice(["hand", "tokens", "hoard", "colonies", "homes"]),
            "seat": seat,
            "value": dice.randrange(5),
        },
        {"kind": "fleet", "seat": seat, "value": dice.randrange(6), "side": dice.choice([None, "offense", "defense"])},
        {"kind": "ships", "seat": seat, "source": SUPPLY, "to": to},
        {"kind": "power", "seat": seat, "switch": dice.choice(["auto", "on", "off"])},
        {"kind": "citadels", "planet": to, "values": [8]},
        {"kind": "total", "side": "offense", "value": 5},
        {"kind": "outcome", "outcome": dice.choice(["offense_wins", "defense_wins", "both_lose", "deal", None])},
        {"kind": "turn", "offense": seat},
        {"kind": "catch-up", "offense": seat, "ships": [{"seat": seat, "planet": to, "n": dice.randrange(4)}]},
        {"kind": "change", "move": move, "choice": dice.choice(["attack:20", "ships:2", "player:1", "decline"])},
        *[{"kind": "change", "move": move}] * 3,
    ]
    alien = dice.choice([*PLAYED, None])
    if not BREEDING & {alien, *p.players[seat].aliens}:
        corrections.append({"kind": dice.choice(["alien", "incarnation"]), "seat": seat, "alien": alien})
    return Correction(dice.choice(corrections))


def command(state, prompts, dice):
    if dice.random() < 0.02:
        return meddle(state, dice)
    # Like a person, a bot that has unfolded a list picks from it next.
    if unfolded := [prompt for prompt in prompts if prompt.options[-1].id == "fewer"]:
        return Answer(unfolded[0].key, dice.choice(unfolded[0].options).id)
    prompt, option = bots.choose(prompts, dice, whim=0.25, daring=0.8 if state.revising else 0.12)
    if prompt.timer and dice.random() < 0.1:
        return Answer(prompt.key, prompt.timer.choice, Source.CLOCK)
    return Answer(prompt.key, option.id, Source.SEAT if prompt.secret else Source.TABLE)


def check(state, prompts, seen):
    p = state.position
    assert all(min(player.ships.values()) > 0 for player in p.players)
    assert any(prompt.required for prompt in prompts) != bool(p.winners)
    assert STORED.validate_json(STORED.dump_json(state)) == state
    assert len({prompt.key for prompt in prompts}) == len(prompts)
    keys = Counter((prompt.seat, key) for prompt in prompts for option in prompt.options for key in option.keys)
    assert set(keys.values()) <= {1}
    for prompt in prompts:
        assert len({option.id for option in prompt.options}) == len(prompt.options) > 0
        assert prompt.suggested is None or prompt.option(prompt.suggested)
        # A question is worded when it opens.
        if prompt.key not in seen:
            seen.add(prompt.key)
            words.plain(prompt)


@pytest.mark.parametrize("seed", range(FIRST, FIRST + GAMES))
def test_bots_finish_a_game_and_no_ship_is_made_or_lost(seed):
    dice = Random(seed)
    state, seen, answered = set_up(seed, dice), set(), set()
    ships = fleets(state.position)
    assert set(ships) <= {4 * state.position.planets, 8 * state.position.planets}
    for step in range(10_000):
        assert fleets(state.position) == ships
        prompts = COSMIC.prompts(state)
        check(state, prompts, seen)
        assert not answered & {prompt.key for prompt in prompts}
        if step % 10 == 0 or not prompts:
            words.plain(COSMIC.view(state, None))
        if not prompts:
            break
        chosen = command(state, prompts, dice)
        try:
            before, state = state, COSMIC.apply(state, chosen)
        except Refusal as refusal:
            if isinstance(chosen, Answer):
                raise
            words(refusal.message)
            continue
        words(COSMIC.describe(before, chosen, state).text)
        check_subjects(before, chosen, state)
        # A card that lies face down can be changed, so its question stays open.
        if not any(prompt.secret and prompt.key == getattr(chosen, "key", None) for prompt in prompts):
            answered.add(getattr(chosen, "key", None))
    assert words.plain(COSMIC.result(state))["winners"]


@pytest.mark.parametrize("seats", [3, 5, 8])
def test_taking_the_suggestion_or_else_the_first_option_ends_a_game(seats):
    state = COSMIC.start(seats, {})
    for _ in range(1000):
        if prompt := next((prompt for prompt in COSMIC.prompts(state) if prompt.required), None):
            state = COSMIC.apply(state, Answer(prompt.key, prompt.suggested or prompt.options[0].id))
    assert max(COSMIC.result(state).scores) == 5
