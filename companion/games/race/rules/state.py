"""What is stored of a game: a checkpoint, and what the table has told since. The rest is worked out from it."""

from dataclasses import dataclass, replace
from typing import Literal

from companion.games.race.cards.catalogue import Edition
from companion.games.race.rules.actions import Actions
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.plans import Plan
from companion.games.race.rules.turn import Given, Topic


@dataclass(frozen=True, slots=True)
class Pick:
    actions: Actions
    # Entered with the table key, not by the player.
    by_table: bool = False


@dataclass(frozen=True, slots=True)
class Slot:
    """Where a question stands. `phase` counts the phases that run in the round, from 0."""

    round: int
    phase: int
    seat: int
    topic: Topic

    @property
    def key(self) -> str:
        return f"{self.round}.{self.phase}.{self.seat}.{self.topic}"


@dataclass(frozen=True, slots=True)
class Fix:
    """A correction says how things were at one moment, so a later change to what came before cannot count twice."""

    seat: int
    # How many of the round's phases the seat had finished.
    after: int
    what: Literal["chips", "hand", "copies", "good"]
    amount: int
    card: str = ""


@dataclass(frozen=True, slots=True)
class Round:
    # Round 0 is the set-up.
    number: int
    # A round that the table played without the companion has none, and so no phases.
    picks: tuple[Pick, ...] = ()
    # How many phases the table has left behind. It never goes back, even when an earlier question reopens.
    reached: int = 0
    answers: tuple[tuple[Slot, Given], ...] = ()
    fixes: tuple[Fix, ...] = ()
    # The last look stays open until the table answers it, whatever is corrected meanwhile.
    verdict: Literal["looking", "end", "play-on"] | None = None
    # The seats that have counted their hands for a tie-break.
    counted: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Draft:
    slot: Slot
    plan: Plan


@dataclass(frozen=True, slots=True)
class State:
    advanced: bool
    scores_hidden: bool
    # The empires as the first of `rounds` began.
    checkpoint: tuple[Empire, ...]
    # The rounds whose answers can still be changed, the current one last.
    rounds: tuple[Round, ...]
    # For the next round, by seat. These are the game's only secret.
    picks: tuple[Pick | None, ...]
    drafts: tuple[Draft, ...] = ()
    # The scores after each round before the checkpoint.
    scores: tuple[tuple[int, ...], ...] = ()

    @property
    def seats(self) -> range:
        return range(len(self.checkpoint))

    @property
    def edition(self) -> Edition:
        return self.checkpoint[0].edition

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def with_round(self, changed: Round) -> "State":
        return replace(self, rounds=tuple(changed if old.number == changed.number else old for old in self.rounds))

    def with_pick(self, seat: int, pick: Pick | None) -> "State":
        return replace(self, picks=(*self.picks[:seat], pick, *self.picks[seat + 1 :]))

    def with_answer(self, slot: Slot, given: Given) -> "State":
        its_round = self.rounds[slot.round - self.rounds[0].number]
        others = (answer for answer in its_round.answers if answer[0] != slot)
        return self.with_round(replace(its_round, answers=(*others, (slot, given)))).with_draft(slot, None)

    def with_draft(self, slot: Slot, plan: Plan | None) -> "State":
        """A seat has one draft at most."""
        if plan is None:
            return replace(self, drafts=tuple(draft for draft in self.drafts if draft.slot != slot))
        others = (draft for draft in self.drafts if draft.slot.seat != slot.seat)
        return replace(self, drafts=(*others, Draft(slot, plan)))
