"""A game at one moment, at any depth: what is stored, and what is worked out from that once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal

from companion.games.race.cards.facts import Special
from companion.games.race.rules import entries
from companion.games.race.rules.entries import Entry, Mix
from companion.games.race.rules.picks import Pick, choices
from companion.games.race.rules.record import Asked, PlayedRound, Record, Round, Slot
from companion.games.race.rules.scoring import Score
from companion.games.race.rules.subjects import Placement, Plan
from companion.games.race.rules.turn import Given
from companion.games.race.rules.upkeep import Empires
from companion.play.deriving import Deriving


class Depth(StrEnum):
    """How much is tracked: every phase, only the picks and chips, or only the score."""

    FULL = "full"
    REVEAL = "reveal"
    SCORE = "score"


@dataclass(frozen=True, slots=True)
class Draft:
    slot: Slot
    plan: Plan


@dataclass(frozen=True, slots=True)
class ShownPicks:
    """The picks that lie face up while the owner of Psi-Crystal World picks last."""

    last: int
    # By seat. The owner's is None, or in the advanced game the first of its two.
    picks: tuple[Pick | None, ...]


@dataclass(frozen=True, slots=True)
class Laid:
    """A card, or a pass, that lies face down."""

    slot: Slot
    placement: Placement


@dataclass(frozen=True, slots=True)
class PoolLook:
    # It was looked at after this round.
    round: int
    empty: bool


@dataclass(frozen=True, slots=True)
class CaughtUp:
    round: int
    # By seat: what corrections added to its score in that round, or None if it had none.
    gained: tuple[int | None, ...]
    # The round was played without the companion.
    missed: bool


@dataclass(frozen=True)
class State(Deriving):
    depth: Depth
    advanced: bool
    scores_hidden: bool
    record: Record
    # By seat: what the players have entered for the score.
    entered: tuple[Entry, ...]
    # For the next round, by seat. These and `laid` are the game's only secrets.
    picks: tuple[Pick | None, ...]
    # How many of this round's phases the table has left behind. It never goes back, even when a question reopens.
    reached: int = 0
    drafts: tuple[Draft, ...] = ()
    # The last look stays open until the table answers it, whatever is corrected meanwhile.
    ending: Literal["looking", "end"] | None = None
    # The rounds after which the table chose to play on, whatever the rules say.
    played_on: tuple[int, ...] = ()
    # The seats that have counted their hands for a tie-break.
    counted: tuple[int, ...] = ()
    # The seats that played their prestige card in a round before this one.
    spent: tuple[int, ...] = ()
    # The scores after each round before the checkpoint.
    earlier_scores: tuple[tuple[int, ...], ...] = ()
    shown: ShownPicks | None = None
    # Who chooses the goals: the companion from the seed, or the table. None is a game without them.
    goals_by: Literal["seed", "table"] | None = None
    seed: int = 0
    # A card that is entered on a phone is laid face down, and joins the record when it is turned.
    face_down: bool = False
    laid: tuple[Laid, ...] = ()
    pool_look: PoolLook | None = None
    # Of the rounds before the checkpoint.
    caught_up: tuple[CaughtUp, ...] = ()

    @property
    def seats(self) -> range:
        return range(len(self.picks))

    @property
    def tracks_empires(self) -> bool:
        return self.depth is Depth.FULL

    @property
    def expanded(self) -> bool:
        return len(self.record.sets) > 1

    @property
    def with_prestige(self) -> bool:
        return self.record.variant.prestige

    @property
    def possible_picks(self) -> dict[str, Pick]:
        return choices(advanced=self.advanced, prestige=self.with_prestige)

    def has_spent(self, seat: int) -> bool:
        if self.tracks_empires:
            return self.current.stages[-1][seat].spent
        return seat in self.spent or self.round.pick(seat).special

    @property
    def picks_last(self) -> int | None:
        """The seat that picks for the next round after the others' reveal."""
        if self.shown:
            return self.shown.last
        return next((seat for seat, e in enumerate(self.current.stages[-1]) if Special.PICKS_LAST in e.specials), None)

    def has_picked(self, seat: int) -> bool:
        return self.picks[seat] is not None or (self.shown is not None and seat != self.shown.last)

    def has_laid(self, slot: Slot) -> bool:
        return any(laid.slot == slot for laid in self.laid)

    @property
    def pool_seen_empty(self) -> bool:
        return self.pool_look == PoolLook(self.round.number, empty=True)

    @property
    def between_rounds(self) -> bool:
        """The round is over and another follows, so the prestige leader has been rewarded."""
        return self.round_over and not self.ending

    @property
    def round(self) -> Round:
        return self.record.rounds[-1]

    @property
    def current(self) -> PlayedRound:
        return self.record.played[-1]

    @property
    def round_over(self) -> bool:
        return self.reached == len(self.current.phases)

    def is_due(self, number: int, phase: int) -> bool:
        """Whether the table has come to that phase of that round."""
        return (number, phase) <= (self.round.number, self.reached)

    def finished_by(self, seat: int) -> int:
        """How many phases this seat has behind it. It need not wait for the others to finish the open one."""
        if self.round_over or not self.current.phases[self.reached].is_final_for(seat):
            return self.reached
        return self.reached + 1

    @cached_property
    def empires(self) -> Empires:
        """As they lie on the table now."""
        if self.round_over:
            return self.current.following if self.between_rounds else self.current.stages[-1]
        found = []
        for seat in range(len(self.record.checkpoint)):
            began, outcome = self.current.stages[self.reached][seat], self.current.phases[self.reached].outcomes[seat]
            empire = began.drawing(outcome.draw_before - outcome.discard_before)
            if self.finished_by(seat) > self.reached:
                empire = self.current.stages[self.reached + 1][seat]
                # Goals move only when everyone has finished the phase.
                if self.record.goals:
                    empire = replace(empire, goals=began.goals, tied_goals=began.tied_goals)
            found.append(empire)
        return tuple(found)

    def questions(self) -> Iterator[Asked]:
        return (asked for played in self.record.played for phase in played.phases for asked in phase.questions)

    def unanswered(self) -> list[Asked]:
        return [asked for asked in self.questions() if not asked.question.given]

    def find(self, key: str) -> Asked | None:
        return next((asked for asked in self.questions() if asked.slot.key == key), None)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """What each seat is scored by."""
        return tuple(map(Entry.filled_in, self.entered, self.empires)) if self.tracks_empires else self.entered

    @cached_property
    def mix(self) -> Mix:
        return Mix.of(self.record.edition, self.record.sets, self.entered)

    @cached_property
    def scores(self) -> list[Score]:
        return [entries.score(entry, self.mix) for entry in self.entries]

    def with_pick(self, seat: int, pick: Pick | None) -> "State":
        return replace(self, picks=(*self.picks[:seat], pick, *self.picks[seat + 1 :]))

    def with_entry(self, seat: int, entry: Entry) -> "State":
        return replace(self, entered=(*self.entered[:seat], entry, *self.entered[seat + 1 :]))

    def with_round(self, changed: Round) -> "State":
        return replace(self, record=self.record.with_round(changed))

    def with_answer(self, slot: Slot, given: Given) -> "State":
        laid = tuple(laid for laid in self.laid if laid.slot != slot)
        return replace(self, record=self.record.with_answer(slot, given), laid=laid).with_draft(slot, None)

    def with_draft(self, slot: Slot, plan: Plan | None) -> "State":
        """A seat has one draft at most."""
        if plan is None:
            return replace(self, drafts=tuple(draft for draft in self.drafts if draft.slot != slot))
        others = (draft for draft in self.drafts if draft.slot.seat != slot.seat)
        return replace(self, drafts=(*others, Draft(slot, plan)))

    def playing_on(self, number: int) -> "State":
        return replace(self, played_on=(*self.played_on, number))
