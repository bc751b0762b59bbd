"""What the table has told of the rounds within reach, and those rounds played forward from a checkpoint."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from companion.games.race.cards.catalogue import Cards, Edition, Set, deck
from companion.games.race.rules.actions import Actions, Phase, phases
from companion.games.race.rules.empire import HAND_LIMIT, Empire, total
from companion.games.race.rules.phases import PLAY
from companion.games.race.rules.phases.develop import first_draw
from companion.games.race.rules.picks import Pick
from companion.games.race.rules.subjects import Placement, Subject
from companion.games.race.rules.turn import Given, Outcome, Question, Topic, Turn

Empires = tuple[Empire, ...]


@dataclass(frozen=True, slots=True)
class Slot:
    """Where a question stands. From 0, `phase` counts the round's phases and `nth` a topic's questions."""

    round: int
    phase: int
    seat: int
    topic: Topic
    nth: int = 0

    @property
    def key(self) -> str:
        key = f"{self.round}.{self.phase}.{self.seat}.{self.topic}"
        return f"{key}.{self.nth}" if self.nth else key


@dataclass(frozen=True, slots=True)
class Fix:
    """A correction says how things were at one moment, so a later change to what came before cannot count twice."""

    seat: int
    # How many of the round's phases the seat had finished.
    after: int
    # A hand that is counted while Develop is open holds the cards drawn as that phase began.
    what: Literal["chips", "hand", "hand-in-develop", "copies", "good"]
    amount: int
    card: str = ""

    def applied_to(self, empire: Empire) -> Empire:
        match self.what:
            case "chips":
                return replace(empire, chips=self.amount)
            case "hand":
                return replace(empire, hand=self.amount)
            case "hand-in-develop":
                # This may be below zero until the phase draws.
                return replace(empire, hand=self.amount - total(first_draw(empire)))
            case "good":
                return empire.with_goods({*empire.goods, self.card} if self.amount else {*empire.goods} - {self.card})
            case "copies":
                while empire.tableau.count(self.card) > self.amount:
                    empire = empire.without(self.card)
                missing = self.amount - empire.tableau.count(self.card)
                return replace(empire, tableau=empire.tableau + (self.card,) * missing)


@dataclass(frozen=True, slots=True)
class Round:
    # Round 0 is the set-up.
    number: int
    # A round that the table played without the companion has none, and so no phases.
    picks: tuple[Pick, ...] = ()
    answers: tuple[tuple[Slot, Given], ...] = ()
    fixes: tuple[Fix, ...] = ()

    def fixed(self, empires: Empires, *, after: int) -> Empires:
        fixed = list(empires)
        for fix in self.fixes:
            if fix.after == after:
                fixed[fix.seat] = fix.applied_to(fixed[fix.seat])
        return tuple(fixed)

    def copy_fixes(self, number: int, phase: int, seat: int) -> Iterator[Fix]:
        """Those that added or removed a seat's cards after that phase of that round."""
        for fix in self.fixes:
            if fix.what == "copies" and fix.seat == seat and (self.number, fix.after) > (number, phase):
                yield fix


@dataclass(frozen=True, slots=True)
class Asked:
    slot: Slot
    question: Question[Subject]
    turn: Turn
    outcome: Outcome


@dataclass(frozen=True)
class PlayedPhase:
    round: int
    index: int
    phase: Phase
    turns: tuple[Turn, ...]
    outcomes: tuple[Outcome, ...]

    @cached_property
    def questions(self) -> list[Asked]:
        return [
            Asked(Slot(self.round, self.index, seat, question.topic, question.nth), question, self.turns[seat], outcome)
            for seat, outcome in enumerate(self.outcomes)
            for question in outcome.questions
        ]


@dataclass(frozen=True, slots=True)
class PlayedRound:
    """A whole round. Phases that the table has not finished are played as suggested."""

    round: Round
    phases: tuple[PlayedPhase, ...]
    # The empires after no phase, after one, and so on. The last is after the hand limit.
    stages: tuple[Empires, ...]
    over_limit: tuple[int, ...]


@dataclass(frozen=True)
class Record:
    """All that the phases depend on. A step that changes none of it, such as a pick, plays nothing."""

    edition: Edition
    sets: tuple[Set, ...]
    # The empires as the first of `rounds` began. The lighter depths track none.
    checkpoint: Empires
    # The rounds whose answers can still be changed, the current one last.
    rounds: tuple[Round, ...]

    @property
    def deck(self) -> Cards:
        return deck(self.sets, self.edition)

    @cached_property
    def played(self) -> tuple[PlayedRound, ...]:
        played, empires = [], self.checkpoint
        for stored in self.rounds:
            played.append(self._play(stored, empires))
            empires = played[-1].stages[-1]
        return tuple(played)

    @cached_property
    def _phases(self) -> dict[tuple[int, int], PlayedPhase]:
        """By round and index: as this record has played them, and until then as the one that it came from had."""
        return {}

    def with_rounds(self, rounds: Iterable[Round], checkpoint: Empires | None = None) -> "Record":
        """An answer leaves the phases before its own as they were, and often those after it, so they are handed on."""
        changed = replace(self, rounds=tuple(rounds), checkpoint=checkpoint or self.checkpoint)
        first = changed.rounds[0].number
        changed._phases.update((at, phase) for at, phase in self._phases.copy().items() if phase.round >= first)
        return changed

    def with_round(self, changed: Round) -> "Record":
        return self.with_rounds(changed if old.number == changed.number else old for old in self.rounds)

    def with_answer(self, slot: Slot, given: Given) -> "Record":
        its_round = self.rounds[slot.round - self.rounds[0].number]
        others = (answer for answer in its_round.answers if answer[0] != slot)
        record = self.with_round(replace(its_round, answers=(*others, (slot, given))))
        if not isinstance(given.subject, Placement):
            return record
        # To place a card that a correction took out is to say that it is there after all.
        card, rounds = given.subject.card, []
        for stored in record.rounds:
            overruled = [fix for fix in stored.copy_fixes(slot.round, slot.phase, slot.seat) if fix.card == card]
            kept = tuple(fix for fix in stored.fixes if fix.amount or fix not in overruled)
            rounds.append(replace(stored, fixes=kept))
        return record.with_rounds(rounds)

    def _play(self, stored: Round, empires: Empires) -> PlayedRound:
        running: Sequence[tuple[Phase, tuple[Actions, ...]]] = [(Phase.START, ((),) * len(empires))]
        if stored.number:
            running = phases([pick.actions for pick in stored.picks])
        played, stages = [], []
        for index, (phase, bonuses) in enumerate(running):
            stages.append(stored.fixed(empires, after=index))
            turns = tuple(self._turn(stored, index, seat, own, bonuses[seat]) for seat, own in enumerate(stages[-1]))
            known = self._phases.get((stored.number, index))
            if known is None or (known.phase, known.turns) != (phase, turns):
                known = PlayedPhase(stored.number, index, phase, turns, tuple(PLAY[phase](turns)))
                self._phases[stored.number, index] = known
            played.append(known)
            empires = tuple(outcome.empire for outcome in played[-1].outcomes)
        over_limit = tuple(max(0, empire.hand - HAND_LIMIT) for empire in empires)
        empires = tuple(empire.drawing(-extra) for empire, extra in zip(empires, over_limit, strict=True))
        stages.append(stored.fixed(empires, after=len(running)))
        return PlayedRound(stored, tuple(played), tuple(stages), over_limit)

    def _turn(self, stored: Round, phase: int, seat: int, empire: Empire, bonus: Actions) -> Turn:
        answers = {(s.topic, s.nth): given for s, given in stored.answers if s.phase == phase and s.seat == seat}
        copies = {fix.card: fix.amount for later in self.rounds for fix in later.copy_fixes(stored.number, phase, seat)}
        return Turn(empire, self.deck, bonus, answers, [card for card, left in copies.items() if not left])
