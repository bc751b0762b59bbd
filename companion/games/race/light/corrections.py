"""Corrections, as the API takes them. Each is carried out and told in one place."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from companion.games.race.cards.catalogue import Edition, Set, played_with
from companion.games.race.cards.facts import Card, Tally
from companion.games.race.light import card_list, entries, picks
from companion.games.race.light.card_list import MOST_CARDS, Named
from companion.games.race.light.state import LightState
from companion.play.messages import player, say
from companion.play.protocol import Step
from companion.play.refusals import BadInput, Outdated, parse

LARGEST = 999
# JSON has no enums, so a set comes as its name.
Sets = Annotated[list[Annotated[Set, Field(strict=False)]], Field(max_length=20)]
Done = tuple[LightState, Step]


class _Fields(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


class _OfSeat(_Fields):
    seat: int


class Count(_OfSeat):
    kind: Literal["chips", "prestige", "goods", "tiebreak"]
    value: int = Field(ge=0, le=LARGEST)


class Other(_OfSeat):
    kind: Literal["other"]
    value: int = Field(ge=-LARGEST, le=LARGEST)


class OrbTokens(_OfSeat):
    kind: Literal["orb-tokens"]
    card: str = Field(max_length=100)
    value: int = Field(ge=0, le=LARGEST)


class AddCards(_OfSeat):
    kind: Literal["add-cards"]
    # Names or ids, with anything that people put between them.
    cards: str


class OfCard(_OfSeat):
    kind: Literal["remove-card", "start-world"]
    card: str = Field(max_length=100)


class ChangePick(_OfSeat):
    """Another pick for the round that is face up."""

    kind: Literal["pick"]
    choice: str = Field(max_length=100)


class ChangeSets(_Fields):
    kind: Literal["sets"]
    sets: Sets
    edition: Edition


class HideScores(_Fields):
    kind: Literal["hide-scores"]
    hidden: bool


class PlayOn(_Fields):
    """The game had not ended after all."""

    kind: Literal["play-on"]


Fields = Count | Other | OrbTokens | AddCards | OfCard | ChangePick | ChangeSets | HideScores | PlayOn


@cache
def _shape() -> TypeAdapter[Fields]:
    return TypeAdapter(Annotated[Fields, Field(discriminator="kind")])


def correct(state: LightState, fields: Mapping[str, object]) -> Done:
    edit = parse(_shape(), dict(fields))
    if isinstance(edit, _OfSeat) and edit.seat not in state.seats:
        raise BadInput("no-such-seat", seat=edit.seat, last=state.seats[-1])
    match edit:
        case Count() | Other():
            step = say(f"race.light.step.{edit.kind}", player=player(edit.seat), n=edit.value)
            return _changed(state, edit.seat, **{edit.kind: edit.value}), Step(step, edit.seat)
        case AddCards():
            return add(state, edit.seat, card_list.read(edit.cards, state.mix.deck))
        case OrbTokens() | OfCard():
            return _of_card(state, edit)
        case ChangePick():
            return _change_pick(state, edit)
        case ChangeSets():
            sets = played_with(edit.sets)
            step = say(f"race.light.step.sets-{edit.edition}", sets=tuple(each.label for each in sets))
            return replace(state, sets=sets, edition=edit.edition), Step(step)
        case HideScores():
            step = say("race.step.scores-hidden" if edit.hidden else "race.step.scores-shown")
            return replace(state, scores_hidden=edit.hidden), Step(step)
        case PlayOn():
            return _play_on(state)


def add(state: LightState, seat: int, found: list[Named]) -> Done:
    entry = state.entries[seat].adding(found)
    if len(entry.cards) > MOST_CARDS:
        raise BadInput("race.list.too-many", n=MOST_CARDS)
    names = tuple(dict.fromkeys(named.card.name for named in found))
    step = say("race.light.step.add-cards", player=player(seat), cards=names)
    return state.with_entry(seat, entry), Step(step, seat)


def _changed(state: LightState, seat: int, **changes: Any) -> LightState:
    return state.with_entry(seat, replace(state.entries[seat], **changes))


def _held(state: LightState, seat: int, name: str) -> Card:
    tableau = entries.tableau(state.entries[seat], state.mix)
    meant, *more = card_list.read(name, {card.id: card for card in tableau})
    if more:
        raise BadInput("race.light.refusal.one-card")
    for card in tableau:
        if card.name == meant.card.name:
            return card
    raise BadInput("race.refusal.not-there", card=meant.card.name)


def _of_card(state: LightState, edit: OrbTokens | OfCard) -> Done:
    seat, entry, card = edit.seat, state.entries[edit.seat], _held(state, edit.seat, edit.card)
    if isinstance(edit, OrbTokens):
        if not any(bonus.per is Tally.ORB_TOKENS for bonus in card.bonuses):
            raise BadInput("race.light.refusal.no-tokens", card=card.name)
        step = say("race.light.step.orb-tokens", player=player(seat), card=card.name, n=edit.value)
        return _changed(state, seat, orb_tokens={**entry.orb_tokens, card.id: edit.value}), Step(step, seat)
    step = say(f"race.light.step.{edit.kind}", player=player(seat), card=card.name)
    if edit.kind == "remove-card":
        return state.with_entry(seat, entry.without(card)), Step(step, seat)
    if not card.start:
        raise BadInput("race.light.refusal.no-start-world", card=card.name)
    return _changed(state, seat, start_world=card.id), Step(step, seat)


def _change_pick(state: LightState, edit: ChangePick) -> Done:
    if not state.round.picks:
        raise Outdated("race.light.refusal.nothing-revealed")
    pick = picks.choices(advanced=state.advanced, prestige=state.with_prestige).get(edit.choice)
    if pick is None:
        raise BadInput("no-such-option", choice=edit.choice)
    revealed = tuple(pick if seat == edit.seat else old for seat, old in enumerate(state.round.picks))
    step = say("race.light.step.pick-changed", player=player(edit.seat), pick=pick.label)
    return replace(state, round=replace(state.round, picks=revealed)), Step(step, edit.seat)


def _play_on(state: LightState) -> Done:
    if state.depth == "score":
        raise BadInput("race.light.refusal.no-rounds")
    reopened = tuple(entry.reopened() for entry in state.entries)
    return replace(state, scoring=False, entries=reopened), Step(say("race.step.play-on"))
