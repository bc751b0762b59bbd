"""Race for the Galaxy, as the table sees it: one game, whose state says at which depth it is played."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, cast

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from companion.games.race.camera import faces, sightings
from companion.games.race.light import ending as light_ending
from companion.games.race.light import prompts as light_prompts
from companion.games.race.light import rules as light_rules
from companion.games.race.light import sightings as light_sightings
from companion.games.race.light import view as light_view
from companion.games.race.light.corrections import Sets
from companion.games.race.light.state import LightState
from companion.games.race.pages import view
from companion.games.race.rules import commands as rules
from companion.games.race.rules import ending, prompts, steps
from companion.games.race.rules.state import State
from companion.play.protocol import Game
from companion.play.refusals import BadInput, parse

COLOURS = ("blue", "orange", "green", "pink", "yellow", "purple")

FULL = Game(
    name="race",
    state_type=State,
    start=rules.start,
    prompts=prompts.prompts,
    apply=rules.apply,
    describe=steps.describe,
    view=view.view,
    suggest=sightings.suggest,
    withdraw=rules.withdraw,
    result=ending.result,
    standing=ending.standing,
    colours=lambda state: COLOURS[: len(state.seats)],
    faces=faces.FACES,
)

LIGHT = Game(
    name="race",
    state_type=LightState,
    start=light_rules.start,
    prompts=light_prompts.prompts,
    apply=light_rules.apply,
    describe=light_rules.describe,
    view=light_view.view,
    suggest=light_sightings.suggest,
    withdraw=light_rules.withdraw,
    result=light_ending.result,
    standing=light_ending.standing,
    colours=lambda state: COLOURS[: len(state.seats)],
    options=lambda state: {"sets": [named.value for named in state.sets], "edition": state.edition},
    faces=replace(faces.FACES, face_up=light_sightings.face_up),
)


class _Depth(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)

    depth: Literal["full", "reveal", "score"] = "full"
    # Full plays the base game. It takes the sets so that they are remembered for the game after.
    sets: Sets = Field(default_factory=list)


def _start(seats: int, options: Mapping[str, object]) -> State | LightState:
    if parse(TypeAdapter(_Depth), dict(options)).depth != "full":
        return LIGHT.start(seats, options)
    if seats in light_rules.PLAYERS and seats not in rules.PLAYERS:
        raise BadInput("race.light.refusal.too-many-for-full", n=seats)
    return FULL.start(seats, {name: value for name, value in options.items() if name not in _Depth.model_fields})


def _depth(state: object) -> Game[Any]:
    return LIGHT if isinstance(state, LightState) else FULL


RACE: Game[Any] = Game(
    name="race",
    # Neither state has all the other's fields, so a stored one fits only its own type.
    state_type=cast("type[Any]", State | LightState),
    start=_start,
    prompts=lambda state: _depth(state).prompts(state),
    apply=lambda state, command: _depth(state).apply(state, command),
    describe=lambda before, command, after: _depth(before).describe(before, command, after),
    view=lambda state, viewer: _depth(state).view(state, viewer),
    suggest=lambda state, seen: _depth(state).suggest(state, seen),
    withdraw=lambda state, seat: _depth(state).withdraw(state, seat),
    result=lambda state: _depth(state).result(state),
    standing=lambda state: _depth(state).standing(state),
    colours=lambda state: _depth(state).colours(state),
    options=lambda state: _depth(state).options(state),
    secret=lambda state, seat: _depth(state).view(state, seat).seats[seat].own_pick,  # type: ignore[attr-defined]
    faces=replace(faces.FACES, face_up=lambda state, seat: _depth(state).faces.face_up(state, seat)),
)
