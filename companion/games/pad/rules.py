"""The pad knows no rules: it adds up what it is told, and keeps picks until the last is in."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Final, Literal

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter

from companion.play.messages import player, say, verbatim
from companion.play.protocol import Advice, Answer, Command, Game, Moment, Option, Prompt, Result, Step
from companion.play.refusals import BadInput, Outdated, parse

COLOURS: Final = ("blue", "orange", "green", "pink", "yellow", "purple", "red", "white")
NUMBERS: Final = tuple(Option(str(n), verbatim(n), keys=(n - 1,)) for n in range(1, 8))
NEXT: Final = Option("next-round", say("pad.next-round"), odds=4)
REVEAL: Final = Option("reveal", say("pad.reveal-now"), odds=0)
FINISH: Final = Option("finish", say("pad.finish"), hold=True)
MOST_POINTS: Final = 9999
Picks = tuple[int | None, ...]


class Options(BaseModel, extra="forbid", strict=True):
    title: Annotated[str, StringConstraints(strip_whitespace=True, max_length=40)] = ""


class Entry(BaseModel, extra="forbid", strict=True):
    """Sets a seat's points for a round, or adds to them. Without a round, it is the one being played."""

    kind: Literal["points", "add"]
    seat: Annotated[int, Field(ge=0)]
    value: int
    round: Annotated[int, Field(ge=1)] | None = None


OPTIONS, ENTRY = TypeAdapter(Options), TypeAdapter(Entry)


@dataclass(frozen=True, slots=True)
class State:
    title: str
    # By round, and then by seat.
    points: tuple[tuple[int, ...], ...]
    picks: Picks
    revealed: Picks
    reveals: int = 0
    finished: bool = False


@dataclass(frozen=True, slots=True)
class View:
    title: str
    points: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    picked: tuple[bool, ...]
    revealed: Picks


def start(seats: int, fields: Mapping[str, object]) -> State:
    if not 2 <= seats <= len(COLOURS):
        raise BadInput("pad.players", most=len(COLOURS))
    return State(parse(OPTIONS, fields).title, ((0,) * seats,), (None,) * seats, (None,) * seats)


def prompts(state: State) -> tuple[Prompt, ...]:
    if state.finished:
        return ()
    question = Prompt("", None, "pick", say("pad.pick"), NUMBERS, secret=True)
    picks = (
        replace(question, key=f"pick.{state.reveals}.{seat}", seat=seat, required=not pick, answered=bool(pick))
        for seat, pick in enumerate(state.picks)
    )
    options, n = (NEXT, FINISH, REVEAL) if any(state.picks) else (NEXT, FINISH), len(state.points)
    return (*picks, Prompt(f"round.{n}", None, "round", say("pad.round", n=n), options, NEXT.id))


def apply(state: State, command: Command) -> State:
    if not isinstance(command, Answer):
        return _entered(state, parse(ENTRY, command.fields))
    prompt = next((prompt for prompt in prompts(state) if prompt.key == command.key), None)
    if prompt is None or prompt.option(command.choice) is None:
        raise Outdated("prompt-closed")
    if prompt.seat is not None:
        state = _picked(state, prompt.seat, int(command.choice))
    elif command.choice == NEXT.id:
        return replace(state, points=(*state.points, (0,) * len(state.picks)))
    nobody = (None,) * len(state.picks)
    if command.choice == FINISH.id:
        return replace(state, picks=nobody, finished=True)
    if command.choice == REVEAL.id or all(state.picks):
        return replace(state, picks=nobody, revealed=state.picks, reveals=state.reveals + 1)
    return state


def _picked(state: State, seat: int, pick: int | None) -> State:
    return replace(state, picks=(*state.picks[:seat], pick, *state.picks[seat + 1 :]))


def _entered(state: State, entry: Entry) -> State:
    rows = [list(row) for row in state.points]
    if entry.seat >= len(state.picks) or (entry.round or 1) > len(rows):
        raise BadInput("pad.no-such-box")
    row = rows[(entry.round or len(rows)) - 1]
    row[entry.seat] = entry.value + (row[entry.seat] if entry.kind == "add" else 0)
    if abs(row[entry.seat]) > MOST_POINTS:
        raise BadInput("pad.too-many-points", most=MOST_POINTS)
    return replace(state, points=tuple(map(tuple, rows)))


def describe(before: State, command: Command, after: State) -> Step:
    if not isinstance(command, Answer):
        seat = parse(ENTRY, command.fields).seat
        return Step(say("pad.step.points", player=player(seat), total=totals(after.points)[seat]), seat)
    if after.reveals > before.reveals:
        each = tuple(say("moment.score", player=player(s), score=n) for s, n in enumerate(after.revealed) if n)
        told = say("pad.revealed", picks=each)
        return Step(told, reveal=True, moments=(Moment("reveal", told, subject=after.revealed),))
    prompt = next(prompt for prompt in prompts(before) if prompt.key == command.key)
    if prompt.seat is not None:
        return Step(say("pad.step.picked", player=player(prompt.seat)), prompt.seat)
    if after.finished:
        return Step(FINISH.label)
    each = tuple(say("moment.score", player=player(s), score=n) for s, n in enumerate(totals(after.points)))
    told = say("pad.step.round", n=len(before.points))
    return Step(told, moments=(Moment("round", full=say("moment.win", verdict=told, scores=each)),))


def totals(points: tuple[tuple[int, ...], ...]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*points, strict=True)))


def standing(state: State) -> Result:
    scores = totals(state.points)
    # A last round in which nobody scored was only turned to, and not played.
    played = max(1, len(state.points) - (not any(state.points[-1])))
    return Result(
        winners=tuple(seat for seat, score in enumerate(scores) if score == max(scores)),
        scores=scores,
        roles=("",) * len(scores),
        sources=tuple(((say("pad.points"), score),) for score in scores),
        rounds=((0,) * len(scores), *(totals(state.points[: n + 1]) for n in range(played))),
    )


PAD: Final[Game[State]] = Game(
    name="pad",
    state_type=State,
    start=start,
    prompts=prompts,
    apply=apply,
    describe=describe,
    view=lambda s, seat: View(s.title, s.points, totals(s.points), tuple(map(bool, s.picks)), s.revealed),
    suggest=lambda state, sightings: Advice(),
    withdraw=lambda state, seat: _picked(state, seat, None),
    result=lambda state: standing(state) if state.finished else None,
    standing=standing,
    colours=lambda state: COLOURS[: len(state.picks)],
    options=lambda state: {"title": state.title},
    variant=lambda options: verbatim(title) if (title := str(options.get("title", ""))) else None,
    secret=lambda state, seat: verbatim(pick) if (pick := state.picks[seat]) else None,
    # Many games have no use for the picks, so nobody is awaited until someone has picked.
    awaited=lambda state: tuple(seat for seat, pick in enumerate(state.picks) if any(state.picks) and not pick),
)
