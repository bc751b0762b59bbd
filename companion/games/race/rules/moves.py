"""A move is an answer or a correction, once it has been read. Each kind is carried out and told in one place."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict

from companion.games.race.rules.phases import planner, ways
from companion.games.race.rules.phases.consume import stock
from companion.games.race.rules.picks import Pick
from companion.games.race.rules.record import Asked
from companion.games.race.rules.state import State
from companion.games.race.rules.subjects import Consumption, Drafting, Placement, Sale, Subject, Windfalls
from companion.games.race.rules.turn import PLACEMENTS, Given, Topic
from companion.play.messages import Argument, Message, player, say
from companion.play.protocol import Step


class Move(Protocol):
    def apply(self, state: State) -> State: ...

    def describe(self, before: State, after: State) -> Step: ...


class Fields(BaseModel):
    """A correction, as the API takes it."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class SeatFields(Fields):
    seat: int


def step(seat: int, key: str, **args: Argument) -> Step:
    return Step(say(key, player=player(seat), **args), seat)


class HideScores(Fields):
    kind: Literal["hide-scores"]
    hidden: bool

    def apply(self, state: State) -> State:
        return replace(state, scores_hidden=self.hidden)

    def describe(self, before: State, after: State) -> Step:
        return Step(say("race.step.scores-hidden" if self.hidden else "race.step.scores-shown"))


@dataclass(frozen=True, slots=True)
class SecretPick:
    seat: int
    pick: Pick

    def apply(self, state: State) -> State:
        return state.with_pick(self.seat, self.pick)

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, "race.step.pick-by-table" if self.pick.by_table else "race.step.pick")


@dataclass(frozen=True, slots=True)
class Decision:
    """An answer to a phase's question, or a step towards one."""

    asked: Asked
    subject: Subject | Drafting
    unchecked: bool = False

    def apply(self, state: State) -> State:
        slot, subject = self.asked.slot, self.subject
        if not isinstance(subject, Drafting):
            return state.with_answer(slot, Given(subject, unchecked=self.unchecked))
        if subject.plan is None:
            return state.with_draft(slot, None)
        goods = stock(self.asked.turn)
        plan = subject.plan if subject.done else planner.advance(goods, subject.plan)
        if not subject.done and planner.is_open(goods, plan):
            return state.with_draft(slot, plan)
        return state.with_answer(slot, Given(Consumption(plan)))

    def describe(self, before: State, after: State) -> Step:
        slot = self.asked.slot
        if self.subject == Drafting(None):
            return step(slot.seat, "race.step.plan-dropped")
        if any(draft.slot == slot for draft in after.drafts):
            return step(slot.seat, "race.step.planning")
        key = "race.step.changed" if self.asked.question.given else "race.step.said"
        return step(slot.seat, key, answer=answer_label(after.find(slot.key) or self.asked))


def answer_label(asked: Asked) -> Message:
    """The answer that stands, or is suggested."""
    question = asked.question
    if isinstance(placed := question.subject, Placement) and question.topic is Topic.SETTLE:
        return ways.named(placed, further=question.nth > 0)
    if question.topic in (*PLACEMENTS, Topic.CONSUME):
        return asked.outcome.headline
    label = next(option.label for option in question.options if option.subject == question.subject)
    match question.subject:
        case Sale():
            return say("race.sale-of", world=label)
        case Windfalls():
            return say("race.windfall-on", worlds=label)
    return label


class Verdict(StrEnum):
    """What the table says to the end of the game."""

    END = "end"
    PLAY_ON = "play-on"
    # To the end of the round before.
    GO_BACK = "go-back"


@dataclass(frozen=True, slots=True)
class Ruling:
    verdict: Verdict
    # The round that would be the last.
    round: int

    def apply(self, state: State) -> State:
        no_picks = (None,) * len(state.seats)
        if self.verdict is Verdict.GO_BACK:
            record = state.record.with_rounds(state.record.rounds[:-1])
            reached = len(state.record.played[-2].phases)
            played_on = tuple(number for number in state.played_on if number < self.round)
            back = replace(state, record=record, reached=reached, played_on=played_on)
            return replace(back, picks=no_picks, shown=None, ending=None, counted=())
        if self.verdict is Verdict.PLAY_ON:
            state = state.playing_on(self.round)
            return replace(state, ending=None) if self.round == state.round.number else state
        # Picks for a round that will not be played are nobody's business.
        return replace(state, ending="end", picks=state.picks if state.tracks_empires else no_picks)

    def describe(self, before: State, after: State) -> Step:
        return Step(say(f"race.step.{self.verdict}"))
