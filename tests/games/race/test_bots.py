"""Bots play whole games, changing answers and making corrections. BOT_GAMES=200 plays that many of each set."""

import os
from contextlib import suppress
from random import Random

import pytest

from companion.games.race.cards import expansion_powers
from companion.games.race.cards.catalogue import Set
from companion.games.race.game import RACE
from companion.games.race.rules import goals
from companion.play import bots
from companion.play.protocol import Answer, Correction, Source
from companion.play.refusals import BadInput
from companion.table.database import connect
from companion.table.folder import DataFolder
from companion.table.keys import TABLE
from companion.table.moves import Moves
from companion.table.storage.journal import Journal
from tests.games.race.play import NAMES, word

pytestmark = pytest.mark.slow

GAMES = int(os.environ.get("BOT_GAMES", "1"))


def meddle(state, dice):
    """A changed answer or a correction."""
    if dice.random() < 0.6 and (questions := list(state.questions())):
        asked = dice.choice(questions)
        choice = dice.choice(asked.question.options).id
        return {"kind": "change", "seat": asked.slot.seat, "question": asked.slot.key, "choice": choice}
    seat = dice.choice(state.seats)
    empire = state.empires[seat]
    held = dice.choice(empire.tableau or ["old-earth"])
    if state.record.goals and dice.random() < 0.05:
        return {
            "kind": "goals",
            "goals": list(goals.drawn((), state.record.sets, dice.randrange(100)))[dice.randint(0, 1) :],
        }
    return {
        "seat": seat,
        **dice.choice(
            [
                {"kind": "chips", "value": max(0, empire.chips + dice.randint(-3, 4))},
                {"kind": "hand", "value": dice.randint(0, 12)},
                {"kind": "add-card", "card": dice.choice(list(state.record.deck)), "good": dice.random() < 0.5},
                {"kind": "remove-card", "card": held},
                {"kind": "catch-up", "seat": None, "phase": dice.randint(0, 4)},
                {"kind": "catch-up", "seat": None, "round": state.round.number + dice.randint(0, 2)},
                {"kind": "good", "card": held, "good": dice.random() < 0.7},
                *(expansion_corrections(state, seat, dice) if state.expanded else ()),
            ]
        ),
    }


def expansion_corrections(state, seat, dice):
    # Random cards would seldom bring the rarer powers together.
    rare = [card.id for card in state.record.deck.values() if card.special or any(map(is_rare, card.powers))]
    return [
        *({"kind": "add-card", "card": dice.choice(rare)} for _ in range(4)),
        {"kind": "prestige", "value": max(0, state.empires[seat].prestige + dice.randint(-2, 4))},
        {"kind": "saved", "value": dice.randint(0, 2)},
        {"kind": "prestige-card", "spent": dice.random() < 0.3},
        {"kind": "goal", "goal": dice.choice(state.record.goals or ["none"]), "held": dice.random() < 0.5},
        {"kind": "other", "value": dice.randint(-2, 9)},
    ]


def is_rare(power):
    return type(power).__module__ == expansion_powers.__name__


def table_for(box, seed, dice):
    """The number of seats, and the options."""
    seats = 2 + (seed + list(Set).index(box)) % (box.most_players - 1)
    options = {"edition": dice.choice([1, 2]), "advanced": seats == 2 and dice.random() < 0.5}
    options |= {"face_down": seed % 3 < 2, "ask_chips": seed % 5 < 3}
    if box is not Set.BASE:
        options |= {"expansions": True, "sets": [box.value], "takeovers": box.has_takeovers and seed % 4 < 3}
    return seats, options | ({"goals": dice.choice([True, True, [], False])} if box.has_goals else {})


def check(state, step, dice):
    prompts = RACE.prompts(state)
    assert RACE.result(state) or any(prompt.required for prompt in prompts), "a dead end"
    for prompt in prompts:
        assert prompt.suggested is None or prompt.suggested in [option.id for option in prompt.options]
        assert len({option.id for option in prompt.options}) == len(prompt.options)
    for empire in state.empires:
        assert min(empire.hand, empire.chips, empire.prestige, empire.saved) >= 0
        assert all(world in empire.tableau and empire.card(world).holds_goods for world in empire.goods)
    word.plain([step.text, [(moment.brief, moment.full) for moment in step.moments]])
    if dice.random() < 0.05:
        word.plain([RACE.view(state, dice.choice([None, 0, 1])), [prompt.text for prompt in prompts]])
        word.plain([(o.label, o.detail, o.warning) for prompt in prompts for o in prompt.options])
        # An option that is found by its id is the one that is listed.
        assert all(prompt.option(o.id) == o for prompt in prompts for o in prompt.options[1::10])


@pytest.mark.slow
@pytest.mark.parametrize("box", Set)
@pytest.mark.parametrize("seed", range(GAMES))
def test_bots_finish(box, seed):
    dice = Random(f"{box}/{seed}")
    state = RACE.deal(RACE.start(*table_for(box, seed, dice)), seed)
    for _ in range(5000):
        if dice.random() < 0.1:
            fields = meddle(state, dice)
            command = Correction(fields)
        else:
            prompt, option = bots.choose(RACE.prompts(state), dice, whim=0.7, daring=0.15)
            command = Answer(prompt.key, option.id, Source.SEAT)
        try:
            before, state = state, RACE.apply(state, command)
        except BadInput:
            assert isinstance(command, Correction), "a listed option was refused"
            assert fields["kind"] != "change", "a listed option was refused"
            continue
        check(state, RACE.describe(before, command, state), dice)
        if result := RACE.result(state):
            assert len(result.rounds) == state.round.number + 1
            return
    pytest.fail("the game never ended")


@pytest.mark.slow
@pytest.mark.parametrize(("box", "seed"), [*((Set.BASE, seed) for seed in range(3)), (Set.BRINK_OF_WAR, 2)])
def test_undo_then_redo_restores_every_state(box, seed, tmp_path):
    dice = Random(seed)
    seats, options = table_for(box, seed, dice)
    with connect(DataFolder(tmp_path)) as connection:
        connection.execute("BEGIN")
        moves = Moves(Journal(connection), now=0.0)
        record = moves.journal.create("race", NAMES[:seats], options, "2026-01-01")
        running = moves.begin(RACE, record, RACE.deal(RACE.start(seats, options), seed))
        for _ in range(3000):
            before = running
            if dice.random() < 0.1:
                with suppress(BadInput):
                    running = moves.correct(running, TABLE, meddle(running.state, dice))
            else:
                prompt, option = bots.choose(list(running.asked.values()), dice, whim=0.7, daring=0.15)
                running = moves.answer(running, TABLE, running.bookmark.prompt_ids[prompt.key], option.id)
            if running is before:
                continue
            check(running.state, running.undo, dice)

            undone = moves.undo(running, TABLE, running.bookmark.revision)
            if running.undo.reveal:
                assert not any(undone.state.picks)
                assert undone.state.record == before.state.record
            else:
                assert undone.state == before.state
            redone = moves.redo(undone, TABLE, undone.bookmark.revision)
            assert redone.state == running.state
            running = redone
            if running.result:
                break
        assert running.result, "the game never ended"
        assert len(running.result.rounds) == running.state.round.number + 1
