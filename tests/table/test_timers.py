"""The table's timers, on a game made for the purpose: it also shows how little a game needs."""

import threading
from contextlib import closing
from dataclasses import dataclass, replace

import pytest

from companion.games.race import game as race
from companion.play.messages import verbatim
from companion.play.protocol import Advice, Game, Option, Prompt, Result, Step, Timer
from companion.play.refusals import Outdated
from companion.table.keys import TABLE
from tests.room import Room
from tests.verbs import fresh

MOVES = {"idle": ["talk"], "talk": ["agree"], "agree": ["talk"], "late": ["talk"]}


@dataclass(frozen=True)
class Haggle:
    stage: str = "idle"


def prompts(state):
    options = tuple(Option(choice, verbatim(choice)) for choice in MOVES[state.stage])
    timer = Timer("deal", 60, "late", alarm=True) if state.stage == "talk" else None
    return (Prompt(state.stage, 0, "move", verbatim(state.stage), options, options[0].id, timer=timer),)


HAGGLE = Game(
    name="haggle",
    state_type=Haggle,
    start=lambda seats, options: Haggle(),
    prompts=prompts,
    apply=lambda state, answer: Haggle(answer.choice),
    describe=lambda before, answer, after: Step(verbatim(answer.choice), seat=0),
    view=lambda state, viewer: state.stage,
    suggest=lambda state, sightings: Advice(),
    withdraw=lambda state, seat: state,
    result=lambda state: None,
    standing=lambda state: Result((), (0, 0), ("", ""), ((), ()), ()),
    colours=lambda state: ("blue", "pink"),
)
HAGGLE_PAGES = replace(race.PAGES, rules=HAGGLE)


@pytest.fixture
def room(tmp_path, clock):
    with closing(Room(tmp_path, clock, [HAGGLE_PAGES])) as room:
        room.new_game(game="haggle")
        room.answer("move", "talk")
        yield room


def shown(room):
    prompt = room.prompt("move", 0)
    return prompt["remaining_ms"], prompt["paused"]


def test_a_timer_answers_at_zero_and_not_before(room):
    room.wait(59.999)
    assert shown(room) == (1, False)
    room.wait(0.001001)
    assert room.state()["view"] == "late"


def test_a_press_counts_from_when_it_arrived_however_busy_the_queue(room, clock):
    prompt, busy = room.prompt("move", 0)["id"], threading.Event()
    room.table._queue.put(lambda _: busy.wait())
    clock.now += 59.9
    pressed = room.table.answer(TABLE, None, prompt, "agree")
    clock.now += 5
    busy.set()
    assert pressed.result().running_game.state.stage == "agree"


def test_a_late_press_is_refused_even_if_the_table_had_not_noticed_the_time(room, clock):
    prompt = room.prompt("move", 0)["id"]
    clock.now += 60.001
    with pytest.raises(Outdated):
        room.table.answer(TABLE, None, prompt, "agree").result()


def test_a_timer_goes_on_from_where_it_stood(room):
    room.wait(20)
    room.answer("move", "agree")
    room.wait(300)
    room.answer("move", "talk")
    assert shown(room) == (40_000, False)


def test_the_table_can_pause(room):
    room.wait(20)
    room.call("/api/clock", fresh(paused=True))
    room.wait(300)
    assert shown(room) == (40_000, True)
    room.call("/api/clock", fresh(paused=False))
    room.wait(1)
    assert shown(room) == (39_000, False)


@pytest.mark.parametrize(("waited", "left"), [(20, 40_000), (57, 10_000)])
def test_a_restart_brings_it_back_paused_with_ten_seconds_or_more(room, waited, left):
    room.wait(waited)
    room.restart()
    assert shown(room) == (left, True)


def test_undo_brings_it_back_paused_and_further_back_starts_it_afresh(room):
    room.wait(61)
    room.undo()
    assert shown(room) == (10_000, True)
    room.undo()
    room.answer("move", "talk")
    assert shown(room) == (60_000, False)


def test_next_leaves_a_timed_prompt_alone(room):
    assert room.request("/api/next", fresh(answers=room.suggestions())).status_code == 400


def take_back(room, key, route="/api/undo"):
    return room.request(route, fresh(revision=room.state()["revision"]), key)


def test_a_phone_that_agrees_and_undoes_neither_pauses_the_clock_nor_gains_time(room):
    phone = room.claim(0)
    room.wait(57)
    room.answer("move", "agree", key=phone)
    assert take_back(room, phone).status_code == 200
    assert shown(room) == (3000, False)
    room.wait(3.001)
    assert room.state()["view"] == "late"


def test_a_phone_cannot_take_back_the_time_running_out(room):
    phone = room.claim(0)
    room.wait(61)
    assert take_back(room, phone).status_code == 403
    room.undo()
    assert take_back(room, phone, "/api/redo").status_code == 403
    assert shown(room) == (10_000, True)


def test_a_phone_can_take_back_starting_the_clock_only_at_once_and_gets_no_new_minute(room):
    phone = room.claim(0)
    room.wait(4)
    assert take_back(room, phone).json["view"] == "idle"
    room.answer("move", "talk", key=phone)
    assert shown(room) == (56_000, False)
    room.wait(2)
    assert "only the table" in take_back(room, phone).json["error"]
    assert shown(room) == (54_000, False)
