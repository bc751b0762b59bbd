"""The corrections and changed answers of the Full depth."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from companion.games.race.cards.facts import Card
from companion.games.race.cards.goals import GOALS
from companion.games.race.cards.search import identify
from companion.games.race.rules import flow
from companion.games.race.rules.actions import Phase
from companion.games.race.rules.depths import Lighten
from companion.games.race.rules.entering import OrbTokens, Other
from companion.games.race.rules.moves import Decision, Fields, HideScores, SeatFields, step
from companion.games.race.rules.naming_goals import NameGoals
from companion.games.race.rules.phases.consume import BUILD
from companion.games.race.rules.phases.placing import no_copy_left
from companion.games.race.rules.record import Asked, Fix, Round
from companion.games.race.rules.state import State
from companion.games.race.rules.subjects import Drafting
from companion.games.race.rules.turn import Topic
from companion.play.messages import Message, say
from companion.play.protocol import Step
from companion.play.refusals import BadInput, Outdated

# Well past anything that a game can reach, and as far as the search for Consume plans has been timed.
LARGEST_TABLEAU = 18
MOST_GOODS_ON_A_WORLD = 20
MOST_FIXES_A_ROUND = 500
MOST_ROUNDS_SKIPPED = 30


def check_seat(state: State, seat: int) -> None:
    if seat not in state.seats:
        raise BadInput("no-such-seat", seat=seat, last=state.seats[-1])


def find(state: State, key: str) -> Asked:
    asked = state.find(key)
    if asked is None:
        raise Outdated("race.refusal.out-of-reach")
    return asked


def decision(asked: Asked, choice: str) -> Decision:
    if asked.slot.topic is Topic.CONSUME and choice == BUILD:
        return Decision(asked, Drafting(()))
    subject = asked.question.choices.read(choice)
    if subject is None:
        raise BadInput("no-such-option", choice=choice[:100])
    return Decision(asked, subject)


def warning_for_adding(state: State, seat: int, card: Card) -> Message | None:
    if card.id in state.empires[seat].tableau:
        return say("race.warning.second-copy")
    return no_copy_left(card, Counter({card.id: sum(empire.tableau.count(card.id) for empire in state.empires)}))


@dataclass(frozen=True, slots=True)
class Addition:
    """One way in which a correction can add a card."""

    card: Card
    good: bool
    warning: Message | None


def additions(state: State, seat: int) -> Iterator[Addition]:
    """By name. A windfall world came with a good, which may have gone since."""
    for card in sorted(state.record.deck.values(), key=lambda card: card.name):
        if state.empires[seat].tableau.count(card.id) < card.copies:
            warning = warning_for_adding(state, seat, card)
            yield from (Addition(card, good, warning) for good in ((True, False) if card.windfall else (False,)))


def _fixed(state: State, *fixes: Fix) -> State:
    if len(state.round.fixes) >= MOST_FIXES_A_ROUND:
        raise BadInput("race.refusal.too-many-corrections", n=MOST_FIXES_A_ROUND)
    return state.with_round(replace(state.round, fixes=(*state.round.fixes, *fixes)))


class Change(SeatFields):
    """Another answer to a question of this round or the last."""

    kind: Literal["change"]
    question: str = Field(max_length=100)
    choice: str = Field(max_length=1000)

    def read(self, state: State) -> Decision:
        asked = find(state, self.question)
        if asked.slot.seat != self.seat:
            raise BadInput("race.refusal.another-seat")
        return decision(asked, self.choice)

    def apply(self, state: State) -> State:
        return self.read(state).apply(state)

    def describe(self, before: State, after: State) -> Step:
        return self.read(before).describe(before, after)


class Count(SeatFields):
    kind: Literal["chips", "hand", "prestige", "saved"]
    value: int = Field(ge=0, le=200)

    def apply(self, state: State) -> State:
        if self.kind in ("prestige", "saved"):
            _check_prestige(state)
        after = state.finished_by(self.seat)
        in_phase = after == state.reached and not state.round_over
        if self.kind == "hand" and in_phase and state.current.phases[after].phase is Phase.DEVELOP:
            return _fixed(state, Fix(self.seat, after, "hand-in-develop", self.value))
        counted = Fix(self.seat, after, self.kind, self.value, with_reward=state.between_rounds)
        return _fixed(state, replace(counted, catching_up=self.kind == "chips" and state.record.asks_chips))

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, f"race.step.{self.kind}", n=self.value)


def _check_prestige(state: State) -> None:
    if not state.with_prestige:
        raise BadInput("race.refusal.no-prestige")


class PrestigeCard(SeatFields):
    """Whether the search or the prestige action has been made."""

    kind: Literal["prestige-card"]
    spent: bool

    def apply(self, state: State) -> State:
        _check_prestige(state)
        return _fixed(state, Fix(self.seat, state.finished_by(self.seat), "spent", int(self.spent)))

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, "race.step.prestige-card-spent" if self.spent else "race.step.prestige-card-back")


class HoldGoal(SeatFields):
    """For what the companion could not see, such as a round that it missed. Later checks follow the rules again."""

    kind: Literal["goal"]
    goal: str = Field(max_length=100)
    held: bool

    def apply(self, state: State) -> State:
        if self.goal not in state.record.goals:
            raise BadInput("race.refusal.goal-not-in-play", text=self.goal)
        # A "most" goal has one holder.
        seats = state.seats if self.held and not GOALS[self.goal].first else [self.seat]
        held = {seat: int(self.held and seat == self.seat) for seat in seats}
        return _fixed(state, *(Fix(seat, state.reached, "goal", held[seat], self.goal) for seat in seats))

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, "race.step.goal" if self.held else "race.step.no-goal", goal=GOALS[self.goal].name)


@dataclass(frozen=True, slots=True)
class HandCounted:
    """For a tie-break."""

    count: Count

    def apply(self, state: State) -> State:
        return replace(self.count.apply(state), counted=(*state.counted, self.count.seat))

    def describe(self, before: State, after: State) -> Step:
        return self.count.describe(before, after)


class _OfCard(SeatFields):
    card: str = Field(max_length=100)

    def _card(self, state: State, *, with_good: bool = False) -> Card:
        card = identify(self.card, state.record.deck)
        if with_good and not card.holds_goods:
            raise BadInput("race.refusal.holds-no-goods", card=card.name)
        return card

    def _copies(self, state: State, card: Card) -> int:
        copies = state.empires[self.seat].tableau.count(card.id)
        if not copies:
            raise BadInput("race.refusal.not-there", card=card.name)
        return copies

    def _fix(self, state: State, what: Literal["copies", "good"], amount: int, card: Card) -> Fix:
        return Fix(self.seat, state.finished_by(self.seat), what, amount, card.id)


class AddCard(_OfCard):
    kind: Literal["add-card"]
    good: bool = False

    def apply(self, state: State) -> State:
        card, tableau = self._card(state, with_good=self.good), state.empires[self.seat].tableau
        if tableau.count(card.id) >= card.copies:
            raise BadInput("race.refusal.already-there", card=card.name)
        if len(tableau) >= LARGEST_TABLEAU:
            raise BadInput("race.refusal.tableau-too-large", n=LARGEST_TABLEAU)
        added = self._fix(state, "copies", tableau.count(card.id) + 1, card)
        return _fixed(state, added, self._fix(state, "good", int(self.good), card))

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, "race.step.add-card", card=self._card(before).name)


class RemoveCard(_OfCard):
    kind: Literal["remove-card"]

    def apply(self, state: State) -> State:
        card = self._card(state)
        return _fixed(state, self._fix(state, "copies", self._copies(state, card) - 1, card))

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, "race.step.remove-card", card=self._card(before).name)


class SetGood(_OfCard):
    kind: Literal["good"]
    good: bool
    # For Tranship Point, which holds any number.
    count: int = Field(default=1, ge=1, le=MOST_GOODS_ON_A_WORLD)

    def apply(self, state: State) -> State:
        card = self._card(state, with_good=self.good)
        self._copies(state, card)
        if self.count > 1 and not card.stockpiles:
            raise BadInput("race.refusal.one-good", card=card.name)
        return _fixed(state, self._fix(state, "good", self.count * self.good, card))

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, "race.step.good" if self.good else "race.step.no-good", card=self._card(before).name)


Edit = Change | Count | AddCard | RemoveCard | SetGood | PrestigeCard | HoldGoal


class CatchUp(Fields):
    """Several corrections as one step. With no seat, it may also move the game on."""

    kind: Literal["catch-up"]
    seat: int | None = None
    corrections: list[Annotated[Edit, Field(discriminator="kind")]] = Field(default=[], max_length=200)
    # The table has come to this phase, counting those that run in this round from 0; or it has finished this round.
    phase: int | None = Field(default=None, ge=0)
    round: int | None = None

    def apply(self, state: State) -> State:
        """Answers come first, then the move, and then the corrections, which say how things lie after it."""
        self._check(state)
        laid = {(each.slot.seat, each.placement.card) for each in state.laid}
        for change in self.corrections:
            if isinstance(change, Change):
                state = change.apply(state)
        if self.phase is not None:
            state = flow.skip_to(state, self.phase, {})
        if self.round is not None:
            state = flow.skip_to(state, None, {})
            while (number := state.round.number) < self.round:
                # The table played on, whatever the record made of the round before.
                state = flow.begin(state.playing_on(number), Round(number + 1))
        state = flow.advance(state)
        # Whoever drew this up could not see the cards that it has just turned.
        turned = {(seat, card) for seat, card in laid if card in state.empires[seat].tableau}
        earlier = state.round.fixes
        for edit in self.corrections:
            if not isinstance(edit, Change) and not (isinstance(edit, AddCard) and (edit.seat, edit.card) in turned):
                state = edit.apply(state)
        made = (replace(fix, catching_up=True) for fix in state.round.fixes[len(earlier) :])
        return state.with_round(replace(state.round, fixes=(*earlier, *made)))

    def _check(self, state: State) -> None:
        seats = {each.seat for each in self.corrections}
        for seat in seats if self.seat is None else {*seats, self.seat}:
            check_seat(state, seat)
        if self.seat is not None and (seats - {self.seat} or (self.phase, self.round) != (None, None)):
            raise BadInput("race.refusal.own-seat-only")
        first, last = state.round.number, state.round.number + MOST_ROUNDS_SKIPPED
        if self.round is not None and not first <= self.round <= last:
            raise BadInput("race.refusal.no-such-round", first=first, last=last)

    def describe(self, before: State, after: State) -> Step:
        if self.seat is None:
            return Step(say("race.step.table-caught-up", n=after.round.number))
        return step(self.seat, "race.step.caught-up")


Corrections = Annotated[
    Edit | CatchUp | NameGoals | Other | OrbTokens | HideScores | Lighten, Field(discriminator="kind")
]
