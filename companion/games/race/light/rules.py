"""Starting a game, and carrying out a command."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from companion.games.race.cards.catalogue import Edition, all_sets, played_with
from companion.games.race.light import picks, sightings
from companion.games.race.light.card_list import MOST_CARDS, Named
from companion.games.race.light.corrections import LARGEST, Done, Sets, add, correct
from companion.games.race.light.entries import Entry, Topic
from companion.games.race.light.prompts import ACTION, AS_SEEN, CHIPS, DONE, END, PLAY_ON, POOL_EMPTY, TABLEAU
from companion.games.race.light.state import LightState, Round
from companion.play.messages import clauses, player, say
from companion.play.protocol import Answer, Command, Source, Step
from companion.play.refusals import BadInput, parse

PLAYERS = range(2, 7)


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    depth: Literal["reveal", "score"]
    sets: Sets = Field(default_factory=list)
    edition: Edition = 1
    advanced: bool = False
    hide_scores: bool = False


def start(seats: int, options: Mapping[str, object]) -> LightState:
    chosen = parse(TypeAdapter(Options), dict(options))
    if seats not in PLAYERS:
        raise BadInput("race.light.refusal.players", n=seats)
    if chosen.advanced and seats != 2:
        raise BadInput("race.refusal.advanced")
    return LightState(
        depth=chosen.depth,
        edition=chosen.edition,
        sets=played_with(chosen.sets),
        advanced=chosen.advanced,
        scores_hidden=chosen.hide_scores,
        entries=(Entry(),) * seats,
        picks=(None,) * seats,
        scoring=chosen.depth == "score",
        round=Round(),
    )


def apply(state: LightState, command: Command) -> LightState:
    return _carry_out(state, command)[0]


def describe(before: LightState, command: Command, _after: LightState) -> Step:
    return _carry_out(before, command)[1]


def withdraw(state: LightState, seat: int) -> LightState:
    return state.with_pick(seat, None)


def _carry_out(state: LightState, command: Command) -> Done:
    if not isinstance(command, Answer):
        return correct(state, command.fields)
    kind, number, *rest = command.key.split("/")
    choice = command.choice
    if kind in (END, POOL_EMPTY):
        return _end(state, choice)
    seat = int(number)
    if kind == ACTION:
        return _pick(state, seat, command)
    if kind == CHIPS:
        chips = min(LARGEST, max(0, state.entries[seat].chips + int(choice)))
        return correct(state, {"kind": kind, "seat": seat, "value": chips})
    if kind == TABLEAU and choice in (DONE, AS_SEEN):
        return _done(state, seat, sightings.accepted(seat, command.seen) if choice == AS_SEEN else [])
    if kind in (TABLEAU, Topic.WHICH_CARD):
        return add(state, seat, [Named(all_sets(1)[choice], certain=True)])
    card = {"card": rest[0]} if kind == Topic.ORB_TOKENS else {}
    return correct(state, {"kind": kind, "seat": seat, "value": int(choice), **card})


def _end(state: LightState, choice: str) -> Done:
    if choice == PLAY_ON:
        return replace(state, round=replace(state.round, play_on=True)), Step(say("race.step.play-on"))
    # Picks for a round that will not be played are nobody's business.
    return replace(state, scoring=True, picks=(None,) * len(state.seats)), Step(say("race.step.end"))


def _pick(state: LightState, seat: int, answer: Answer) -> Done:
    by_table = answer.source is Source.TABLE
    pick = picks.choices(advanced=state.advanced, prestige=state.with_prestige)[answer.choice]
    state = state.with_pick(seat, replace(pick, by_table=by_table))
    if not all(state.picks):
        return state, Step(say("race.step.pick-by-table" if by_table else "race.step.pick", player=player(seat)), seat)
    revealed = Round(state.round.number + 1, tuple(pick for pick in state.picks if pick))
    told = clauses(
        say("race.step.said", player=player(seat), answer=say("race.list", items=pick.labels))
        for seat, pick in enumerate(revealed.picks)
    )
    spent = tuple(filter(state.has_spent, state.seats))
    state = replace(state, round=revealed, picks=(None,) * len(state.seats), spent=spent)
    return state, Step(say("race.step.reveal", n=revealed.number, picks=told), reveal=True)


def _done(state: LightState, seat: int, seen: list[Named]) -> Done:
    entry = state.entries[seat]
    entry = replace(entry.adding(seen[: MOST_CARDS - len(entry.cards)]), done=True)
    step = say("race.light.step.done", player=player(seat), n=len(entry.cards))
    return state.with_entry(seat, entry), Step(step, seat)
