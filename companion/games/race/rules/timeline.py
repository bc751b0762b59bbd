"""Plays the stored rounds forward from the checkpoint."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from companion.games.race.rules.actions import Actions, Phase, phases
from companion.games.race.rules.empire import HAND_LIMIT, Empire
from companion.games.race.rules.phases import PLAY
from companion.games.race.rules.state import Fix, Pick, Round, Slot, State
from companion.games.race.rules.turn import Outcome, Question, Turn

Empires = tuple[Empire, ...]
Running = tuple[tuple[Phase, tuple[Actions, ...]], ...]


@dataclass(frozen=True, slots=True)
class PlayedPhase:
    phase: Phase
    turns: tuple[Turn, ...]
    outcomes: tuple[Outcome, ...]


@dataclass(frozen=True, slots=True)
class PlayedRound:
    """A whole round. Phases that the table has not finished are played as suggested."""

    round: Round
    phases: tuple[PlayedPhase, ...]
    # The empires after no phase, after one, and so on. The last is after the hand limit.
    stages: tuple[Empires, ...]
    over_limit: tuple[int, ...]

    @property
    def complete(self) -> bool:
        return self.round.reached == len(self.phases)

    def finished_by(self, seat: int) -> int:
        """How many phases this seat has behind it. It need not wait for the others to finish the open one."""
        reached = self.round.reached
        return reached + (not self.complete and self.phases[reached].outcomes[seat].decided)

    def empire(self, seat: int) -> Empire:
        """As it lies on the table now."""
        finished = self.finished_by(seat)
        empire = self.stages[finished][seat]
        if finished == self.round.reached and not self.complete:
            return empire.drawing(self.phases[finished].outcomes[seat].draw_before)
        return empire


@dataclass(frozen=True, slots=True)
class Asked:
    slot: Slot
    question: Question
    turn: Turn
    outcome: Outcome
    # The table has come to its phase.
    due: bool


@dataclass(frozen=True, slots=True)
class Timeline:
    rounds: tuple[PlayedRound, ...]

    @property
    def current(self) -> PlayedRound:
        return self.rounds[-1]

    @property
    def empires(self) -> Empires:
        return tuple(self.current.empire(seat) for seat in range(len(self.current.over_limit)))

    def questions(self) -> Iterator[Asked]:
        for played in self.rounds:
            for index, phase in enumerate(played.phases):
                for seat, outcome in enumerate(phase.outcomes):
                    for question in outcome.questions:
                        slot = Slot(played.round.number, index, seat, question.topic)
                        yield Asked(slot, question, phase.turns[seat], outcome, index <= played.round.reached)

    def unanswered(self) -> list[Asked]:
        return [asked for asked in self.questions() if not asked.question.given]

    def find(self, key: str) -> Asked | None:
        return next((asked for asked in self.questions() if asked.slot.key == key), None)


def timeline(state: State) -> Timeline:
    played, empires = [], state.checkpoint
    for stored in state.rounds:
        played.append(_play(empires, stored))
        empires = played[-1].stages[-1]
    return Timeline(tuple(played))


@lru_cache(maxsize=4)
def _running(picks: tuple[Pick, ...]) -> Running:
    return tuple(phases([pick.actions for pick in picks]))


@lru_cache(maxsize=16)
def _play(empires: Empires, stored: Round) -> PlayedRound:
    running: Running = ((Phase.START, ((),) * len(empires)),)
    if stored.number:
        running = _running(stored.picks)
    played, stages = [], []
    for index, (phase, bonuses) in enumerate(running):
        stages.append(_corrected(empires, stored, after=index))
        answers = [answer for answer in stored.answers if answer[0].phase == index]
        turns = tuple(
            Turn(empire, bonuses[seat], {slot.topic: given for slot, given in answers if slot.seat == seat})
            for seat, empire in enumerate(stages[-1])
        )
        played.append(_play_phase(phase, turns))
        empires = tuple(outcome.empire for outcome in played[-1].outcomes)
    over_limit = tuple(max(0, empire.hand - HAND_LIMIT) for empire in empires)
    empires = tuple(empire.drawing(-extra) for empire, extra in zip(empires, over_limit, strict=True))
    stages.append(_corrected(empires, stored, after=len(running)))
    return PlayedRound(stored, tuple(played), tuple(stages), over_limit)


@lru_cache(maxsize=16)
def _play_phase(phase: Phase, turns: tuple[Turn, ...]) -> PlayedPhase:
    """An answer leaves the phases before its own as they were, and often those after it."""
    outcomes = (PLAY[phase](turn, turns[:seat] + turns[seat + 1 :]) for seat, turn in enumerate(turns))
    return PlayedPhase(phase, turns, tuple(outcomes))


def _corrected(empires: Empires, stored: Round, *, after: int) -> Empires:
    corrected = list(empires)
    for fix in stored.fixes:
        if fix.after == after:
            corrected[fix.seat] = _fixed(corrected[fix.seat], fix)
    return tuple(corrected)


def _fixed(empire: Empire, fix: Fix) -> Empire:
    match fix.what:
        case "chips":
            return replace(empire, chips=fix.amount)
        case "hand":
            return replace(empire, hand=fix.amount)
        case "good":
            return empire.with_goods({*empire.goods, fix.card} if fix.amount else {*empire.goods} - {fix.card})
        case "copies":
            while empire.tableau.count(fix.card) > fix.amount:
                empire = empire.without(fix.card)
            missing = fix.amount - empire.tableau.count(fix.card)
            return replace(empire, tableau=empire.tableau + (fix.card,) * missing)
