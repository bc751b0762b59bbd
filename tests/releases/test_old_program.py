"""A program written against release d96b6a3. It passes there, and is never brought up to date."""

from contextlib import closing, contextmanager
from dataclasses import dataclass

import pytest

from companion.games.cosmic.game import COSMIC
from companion.games.messages import say, verbatim
from companion.games.protocol import Advice, Answer, Correction, Ending, Game, Option, Prompt, Result, Source, Step
from companion.games.race.game import RACE
from companion.games.refusals import BadInput, Refusal
from companion.table.database import connect
from companion.table.folder import DataFolder
from companion.table.keys import TABLE
from companion.table.table import Table


@dataclass(frozen=True)
class Heap:
    stones: int
    turn: int = 0


def take(heap, command):
    if isinstance(command, Correction):
        raise BadInput("no-corrections")
    return Heap(heap.stones - int(command.choice), 1 - heap.turn)


def ask(heap):
    options = tuple(Option(str(n), verbatim(n)) for n in (1, 2) if n <= heap.stones)
    return (Prompt(f"take/{heap.stones}", heap.turn, "take", say("take"), options, "1"),) if options else ()


def standing(heap):
    return Result(() if heap.stones else (1 - heap.turn,), (0, 0), ("", ""), ((), ()), ())


NIM = Game(
    name="nim",
    state_type=Heap,
    start=lambda seats, options: Heap(options.get("stones", 4)),
    prompts=ask,
    apply=take,
    describe=lambda before, command, after: Step(verbatim(command.choice), before.turn),
    view=lambda heap, seat: heap,
    suggest=lambda heap, sightings: Advice(),
    withdraw=lambda heap, seat: heap,
    result=lambda heap: None if heap.stones else standing(heap),
    standing=standing,
    colours=lambda heap: ("blue", "orange"),
)


@contextmanager
def table_in(path):
    with connect(DataFolder(path)) as connection, closing(Table(connection, [NIM, RACE, COSMIC])) as table:
        yield table


def answer(table, choice):
    return table.answer(TABLE, None, next(iter(table.snapshot.sitting.prompts_for(TABLE))), choice).result().sitting


def test_a_game_of_its_own_is_played_stored_and_undone(tmp_path):
    with table_in(tmp_path) as table:
        table.start("first", "nim", ["Ann", "Bo"], {"stones": 5}, "2026-12-31").result()
        assert answer(table, "2").state == Heap(3, 1)
        with pytest.raises(Refusal) as refused:
            table.correct(TABLE, None, {}).result()
        assert refused.value.message.key == "no-corrections"
    with table_in(tmp_path) as table:
        assert table.snapshot.players == ("Ann", "Bo")
        assert table.undo(TABLE, None, 1).result().sitting.state == Heap(5, 0)
        sitting = table.redo(TABLE, None, 2).result().running()
        table.next(TABLE, None, sitting.suggestions(TABLE)).result()
        assert answer(table, "2").result.winners == (0,)


def test_race_and_cosmic_are_played_at_its_table(tmp_path):
    with table_in(tmp_path) as table:
        table.start(None, "race", ["Ann", "Bo"], {}, "2026-12-31").result()
        answer(table, "old-earth")
        sitting = answer(table, "new-sparta")
        assert [seat.score.total for seat in RACE.view(sitting.state, None).seats] == [2, 1]
        assert table.end(None, sitting.record.id, Ending.SCORED).result().sitting.result.winners == (0,)
        table.start(None, "cosmic", ["Ann", "Bo", "Cy"], {"depth": "light"}, "2026-12-31").result()
        sitting = table.correct(TABLE, None, {"kind": "colonies", "seat": 2, "value": 3}).result().sitting
        assert [player.colonies for player in COSMIC.view(sitting.state, 0).players] == [0, 0, 3]


@pytest.mark.parametrize(
    ("game", "options"),
    [(RACE, {}), (RACE, {"depth": "score"}), (COSMIC, {"planets": 4})],
    ids=["race", "race-score", "cosmic"],
)
def test_the_rules_are_played_to_the_end_without_a_table(game, options):
    state, steps = game.start(3, options), 0
    while game.result(state) is None:
        prompt, steps = next(prompt for prompt in game.prompts(state) if prompt.required), steps + 1
        sound = [option.id for option in prompt.options if option.warning is None and option.odds]
        choice = sound[steps % len(sound)] if prompt.kind in ("action", "develop", "settle") else prompt.suggested
        choice = choice or sound[0]
        command = Answer(prompt.key, choice, Source.SEAT)
        before, state = state, game.apply(state, command)
        assert game.describe(before, command, state).text.key
        assert steps < 1000
    assert isinstance(state, game.state_type)
    assert game.view(game.withdraw(state, 0), 0).winners == game.result(state).winners != ()
    assert len(game.colours(state)) == len(game.standing(state).scores) == 3
    assert game.suggest(state, ()) == Advice()
