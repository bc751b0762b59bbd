"""Starting a game, and carrying out a command."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter

from companion.games.race.rules import corrections, flow
from companion.games.race.rules.actions import Action
from companion.games.race.rules.corrections import CatchUp, Change, Count, HideScores
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases import planner
from companion.games.race.rules.phases.consume import BUILD
from companion.games.race.rules.phases.plans import Plan, spell
from companion.games.race.rules.prompts import ACTION, CANCEL, DRAFT, HAND, LAST_LOOK, OVERRUN, stock
from companion.games.race.rules.state import Pick, Round, State
from companion.games.race.rules.timeline import Asked, timeline
from companion.games.race.rules.turn import Given, Topic
from companion.play.protocol import Answer, Command, Source
from companion.play.refusals import BadInput, Outdated, parse

PLAYERS = range(2, 5)


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    edition: Literal[1, 2] = 1
    advanced: bool = False
    hide_scores: bool = False


def start(seats: int, options: Mapping[str, object]) -> State:
    chosen = parse(TypeAdapter(Options), dict(options))
    if seats not in PLAYERS:
        raise BadInput("race.refusal.players", n=seats)
    if chosen.advanced and seats != 2:
        raise BadInput("race.refusal.advanced")
    return State(
        advanced=chosen.advanced,
        scores_hidden=chosen.hide_scores,
        checkpoint=(Empire(chosen.edition),) * seats,
        rounds=(Round(0),),
        picks=(None,) * seats,
    )


def apply(state: State, command: Command) -> State:
    if isinstance(command, Answer):
        return flow.move_on(_answer(state, command), command.seen)
    match corrections.read(state, command.fields):
        case HideScores(hidden=hidden):
            return replace(state, scores_hidden=hidden)
        case Change() as change:
            return flow.move_on(_change(state, change), {})
        case CatchUp() as told:
            return flow.move_on(_catch_up(state, told), {})
        case edit:
            return flow.move_on(corrections.correct(state, edit), {})


def withdraw(state: State, seat: int) -> State:
    return state.with_pick(seat, None)


def find(state: State, key: str) -> Asked:
    asked = timeline(state).find(key)
    if asked is None:
        raise Outdated("race.refusal.out-of-reach")
    return asked


def _answer(state: State, answer: Answer) -> State:
    kind, *rest = answer.key.split("/")
    if kind == ACTION:
        actions = tuple(Action(action) for action in answer.choice.split("+"))
        return state.with_pick(int(rest[0]), Pick(actions, by_table=answer.source is Source.TABLE))
    if kind == OVERRUN and answer.choice == "go-back":
        return replace(state, rounds=state.rounds[:-1], picks=(None,) * len(state.picks))
    if kind == OVERRUN:
        return state.with_round(replace(state.rounds[-2], verdict="play-on"))
    if kind == LAST_LOOK:
        return state.with_round(replace(state.round, verdict="end" if answer.choice == "end" else "play-on"))
    if kind == HAND:
        seat = int(rest[0])
        state = corrections.correct(state, Count(kind="hand", seat=seat, value=int(answer.choice)))
        return state.with_round(replace(state.round, counted=(*state.round.counted, seat)))
    if kind == DRAFT:
        asked = find(state, rest[1])
        if answer.choice == CANCEL:
            return state.with_draft(asked.slot, None)
        draft = next(draft for draft in state.drafts if draft.slot == asked.slot)
        return _drafted(state, asked, planner.advance(stock(asked), draft.plan, answer.choice))
    return _decide(state, find(state, answer.key), answer.choice)


def _change(state: State, change: Change) -> State:
    asked = find(state, change.question)
    if asked.slot.seat != change.seat:
        raise BadInput("race.refusal.another-seat")
    return _decide(state, asked, change.choice)


def _decide(state: State, asked: Asked, choice: str) -> State:
    if asked.slot.topic is Topic.CONSUME and choice == BUILD:
        return _drafted(state, asked, planner.advance(stock(asked), ()))
    if not asked.question.fits(choice):
        raise BadInput("no-such-option", choice=choice[:100])
    return state.with_answer(asked.slot, Given(choice))


def _drafted(state: State, asked: Asked, plan: Plan) -> State:
    if planner.is_open(stock(asked), plan):
        return state.with_draft(asked.slot, plan)
    return state.with_answer(asked.slot, Given(spell(plan)))


def _catch_up(state: State, told: CatchUp) -> State:
    """Answers come first, then the move, and then the corrections, which say how things lie after it."""
    for change in told.corrections:
        if isinstance(change, Change):
            state = _change(state, change)
    if told.phase is not None:
        state = flow.skip_to(state, told.phase, {})
    if told.round is not None:
        state = flow.skip_to(state, None, {})
        while state.round.number < told.round:
            # The table played on, whatever the record made of the round before.
            state = flow.begin(state.with_round(replace(state.round, verdict="play-on")), Round(state.round.number + 1))
    state = flow.advance(state)
    for edit in told.corrections:
        if not isinstance(edit, Change):
            state = corrections.correct(state, edit)
    return state
