"""Corrections and changed answers, as the API takes them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from companion.games.race.cards.catalogue import base_game
from companion.games.race.cards.facts import Card
from companion.games.race.cards.search import identify
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.state import Fix, State
from companion.games.race.rules.timeline import timeline
from companion.play.messages import Message, player, say
from companion.play.refusals import BadInput, parse

# Well past anything that a game can reach; the search for the best Consume plan grows steeply with the tableau.
LARGEST_TABLEAU = 18
MOST_FIXES_A_ROUND = 500
MOST_ROUNDS_SKIPPED = 30


class _Fields(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


class Change(_Fields):
    """Another answer to a question of this round or the last."""

    kind: Literal["change"]
    seat: int
    question: str = Field(max_length=100)
    choice: str = Field(max_length=1000)


class Count(_Fields):
    kind: Literal["chips", "hand"]
    seat: int
    value: int = Field(ge=0, le=200)


class AddCard(_Fields):
    kind: Literal["add-card"]
    seat: int
    card: str = Field(max_length=100)
    good: bool = False


class RemoveCard(_Fields):
    kind: Literal["remove-card"]
    seat: int
    card: str = Field(max_length=100)


class SetGood(_Fields):
    kind: Literal["good"]
    seat: int
    card: str = Field(max_length=100)
    good: bool


class HideScores(_Fields):
    kind: Literal["hide-scores"]
    hidden: bool


Edit = Count | AddCard | RemoveCard | SetGood


class CatchUp(_Fields):
    """Several corrections as one step. With no seat, it may also move the game on."""

    kind: Literal["catch-up"]
    seat: int | None = None
    corrections: list[Annotated[Change | Edit, Field(discriminator="kind")]] = Field(default=[], max_length=200)
    # The table has come to this phase, counting those that run in this round from 0; or it has finished this round.
    phase: int | None = Field(default=None, ge=0)
    round: int | None = None


Fields = Change | Edit | CatchUp | HideScores


@cache
def _shape() -> TypeAdapter[Fields]:
    return TypeAdapter(Annotated[Fields, Field(discriminator="kind")])


def read(state: State, fields: Mapping[str, object]) -> Fields:
    found = parse(_shape(), dict(fields))
    if isinstance(found, CatchUp):
        _check_catch_up(state, found)
    elif not isinstance(found, HideScores):
        _check_seat(state, found.seat)
    return found


def _check_seat(state: State, seat: int) -> None:
    if seat not in state.seats:
        raise BadInput("no-such-seat", seat=seat, last=state.seats[-1])


def _check_catch_up(state: State, told: CatchUp) -> None:
    seats = {each.seat for each in told.corrections}
    for seat in seats if told.seat is None else {*seats, told.seat}:
        _check_seat(state, seat)
    if told.seat is not None and (seats - {told.seat} or (told.phase, told.round) != (None, None)):
        raise BadInput("race.refusal.own-seat-only")
    first, last = state.round.number, state.round.number + MOST_ROUNDS_SKIPPED
    if told.round is not None and not first <= told.round <= last:
        raise BadInput("race.refusal.no-such-round", first=first, last=last)


def correct(state: State, edit: Edit) -> State:
    current = timeline(state).current
    empire, after = current.empire(edit.seat), current.finished_by(edit.seat)
    if isinstance(edit, Count):
        # The hand on the screen may hold cards that the open phase gives before its question is answered.
        early = empire.hand - current.stages[after][edit.seat].hand if edit.kind == "hand" else 0
        fixes = [Fix(edit.seat, after, edit.kind, max(0, edit.value - early))]
    else:
        card = identify(edit.card, base_game(empire.edition))
        fixes = [Fix(edit.seat, after, what, amount, card.id) for what, amount in _card_changes(empire, card, edit)]
    if len(state.round.fixes) >= MOST_FIXES_A_ROUND:
        raise BadInput("race.refusal.too-many-corrections", n=MOST_FIXES_A_ROUND)
    return state.with_round(replace(state.round, fixes=(*state.round.fixes, *fixes)))


def _card_changes(
    empire: Empire, card: Card, edit: AddCard | RemoveCard | SetGood
) -> list[tuple[Literal["copies", "good"], int]]:
    copies = empire.tableau.count(card.id)
    if not isinstance(edit, RemoveCard) and edit.good and not card.holds_goods:
        raise BadInput("race.refusal.holds-no-goods", card=card.name)
    if isinstance(edit, AddCard):
        if copies >= card.copies:
            raise BadInput("race.refusal.already-there", card=card.name)
        if len(empire.tableau) >= LARGEST_TABLEAU:
            raise BadInput("race.refusal.tableau-too-large", n=LARGEST_TABLEAU)
        return [("copies", copies + 1), ("good", int(edit.good))]
    if not copies:
        raise BadInput("race.refusal.not-there", card=card.name)
    return [("copies", copies - 1)] if isinstance(edit, RemoveCard) else [("good", int(edit.good))]


def describe(state: State, edit: Edit) -> Message:
    if isinstance(edit, Count):
        return say(f"race.step.{edit.kind}", player=player(edit.seat), n=edit.value)
    key = "no-good" if isinstance(edit, SetGood) and not edit.good else edit.kind
    card = identify(edit.card, base_game(state.edition))
    return say(f"race.step.{key}", player=player(edit.seat), card=card.name)
