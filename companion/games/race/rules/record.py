"""What the table has told of the rounds within reach, and those rounds played forward from a checkpoint."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from companion.games.race.cards.catalogue import Cards, Edition, Set, deck
from companion.games.race.cards.goals import GOALS
from companion.games.race.rules import doubts, upkeep
from companion.games.race.rules.actions import FIVE_PHASES, Action, Actions, Phase, phases
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.goals import Goals
from companion.games.race.rules.phases import PLAY
from companion.games.race.rules.phases.develop import first_gain
from companion.games.race.rules.picks import Pick
from companion.games.race.rules.subjects import Placement, Subject
from companion.games.race.rules.turn import Given, Outcome, Question, Topic, Turn, Variant
from companion.games.race.rules.upkeep import Empires, Reward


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
    what: Literal["chips", "hand", "hand-in-develop", "copies", "good", "prestige", "saved", "spent", "goal"]
    amount: int
    # A card, or a goal.
    card: str = ""
    # It was counted between two rounds, and holds the prestige leader's reward for the next.
    with_reward: bool = False
    # It makes up for earlier rounds, where any other puts this one right.
    catching_up: bool = False

    @property
    def scores(self) -> bool:
        return self.what in ("chips", "prestige", "copies", "goal")

    def applied_to(self, empire: Empire) -> Empire:
        empire = replace(empire, doubt=empire.doubt.settled(self.what, self.card))
        match self.what:
            case "chips":
                return replace(empire, chips=self.amount)
            case "hand":
                return replace(empire, hand=self.amount)
            case "hand-in-develop":
                # This may be below zero until the phase draws.
                return replace(empire, hand=self.amount - first_gain(empire))
            case "good":
                return empire.with_goods([*(w for w in empire.goods if w != self.card), *[self.card] * self.amount])
            case "prestige":
                return empire.gaining(self.amount - empire.prestige)
            case "saved":
                return replace(empire, saved=self.amount)
            case "spent":
                return replace(empire, spent=bool(self.amount))
            case "goal":
                held = tuple(g for g in GOALS if (self.amount if g == self.card else g in empire.goals))
                return replace(empire, goals=held, tied_goals=tuple(g for g in empire.tied_goals if g not in held))
            case "copies":
                while empire.tableau.count(self.card) > self.amount:
                    empire = empire.without(self.card)
                if self.card == empire.home and not self.amount:
                    empire = replace(empire, home=None)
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

    def pick(self, seat: int) -> Pick:
        return self.picks[seat] if self.picks else Pick(())

    def fixed(self, empires: Empires, *, after: int) -> Empires:
        fixed = list(empires)
        for fix in self.fixes:
            if fix.after == after:
                fixed[fix.seat] = fix.applied_to(fixed[fix.seat])
        counted = {(fix.seat, fix.what): fix.with_reward for fix in self.fixes if fix.after == after}
        for seat, reward in enumerate(upkeep.rewards(tuple(fixed)) if any(counted.values()) else ()):
            chips = max(0, fixed[seat].chips - reward.vp * counted.get((seat, "chips"), False))
            fixed[seat] = replace(fixed[seat], chips=chips).drawing(-reward.cards * counted.get((seat, "hand"), False))
        return tuple(fixed)

    def awarded(self, empires: Empires, *, after: int) -> Empires:
        """What the table has said of the goals outranks their check."""
        fixed = list(empires)
        for fix in self.fixes:
            if fix.after == after and fix.what == "goal":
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
    def decided(self) -> bool:
        return all(outcome.decided for outcome in self.outcomes)

    def is_final_for(self, seat: int) -> bool:
        return self.decided if self.outcomes[seat].waits else self.outcomes[seat].decided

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
    salvaged: tuple[int, ...]
    # If the game goes on: the prestige leader's reward, and the empires with which the next round is picked.
    rewards: tuple[Reward, ...]
    following: Empires


@dataclass(frozen=True)
class Record:
    """All that the phases depend on. A step that changes none of it, such as a pick, plays nothing."""

    edition: Edition
    sets: tuple[Set, ...]
    # The empires as the first of `rounds` began. The lighter depths track none.
    checkpoint: Empires
    # The rounds whose answers can still be changed, the current one last.
    rounds: tuple[Round, ...]
    goals: tuple[str, ...] = ()
    takeovers: bool = False
    # Unseen gains are asked about, and the doubt that assumed answers leave is tracked.
    asks_chips: bool = False

    @cached_property
    def variant(self) -> Variant:
        return Variant(
            Set.BRINK_OF_WAR in self.sets, self.takeovers, Set.XENO_INVASION in self.sets, expansions=len(self.sets) > 1
        )

    @property
    def referee(self) -> Goals:
        return Goals(self.goals, self.takeovers)

    @property
    def deck(self) -> Cards:
        return deck(self.sets, self.edition)

    @cached_property
    def played(self) -> tuple[PlayedRound, ...]:
        played, empires = [], self.checkpoint
        for stored in self.rounds:
            played.append(self._play(stored, empires))
            empires = played[-1].following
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

    def without_answer(self, slot: Slot) -> "Record":
        its_round = self.rounds[slot.round - self.rounds[0].number]
        others = tuple(answer for answer in its_round.answers if answer[0] != slot)
        return self if others == its_round.answers else self.with_round(replace(its_round, answers=others))

    def with_answer(self, slot: Slot, given: Given) -> "Record":
        its_round = self.without_answer(slot).rounds[slot.round - self.rounds[0].number]
        record = self.with_round(replace(its_round, answers=(*its_round.answers, (slot, given))))
        if not isinstance(given.subject, Placement):
            return record
        # To place a card that a correction took out is to say that it is there after all.
        card, rounds = given.subject.card, []
        for stored in record.rounds:
            overruled = [fix for fix in stored.copy_fixes(slot.round, slot.phase, slot.seat) if fix.card == card]
            kept = tuple(fix for fix in stored.fixes if fix.amount or fix not in overruled)
            rounds.append(replace(stored, fixes=kept))
        return record.with_rounds(rounds)

    def checked(self, empires: Empires, discards: Sequence[int] = ()) -> Empires:
        """The goals and the prestige leader."""
        return upkeep.leader_checked(self.referee.checked(empires, discards))

    def _running(self, stored: Round) -> list[tuple[Phase, tuple[Actions, ...]]]:
        no_bonus: tuple[Actions, ...] = ((),) * len(self.checkpoint)
        if not stored.number:
            return [(Phase.START, no_bonus)]
        searching = self.checkpoint and any(pick.search for pick in stored.picks)
        return [*([(Phase.SEARCH, no_bonus)] if searching else []), *phases([pick.actions for pick in stored.picks])]

    def _play(self, stored: Round, empires: Empires) -> PlayedRound:
        running = self._running(stored)
        if empires and stored.picks:
            empires = tuple(map(upkeep.revealing, doubts.with_rewards_in_doubt(empires), stored.picks))
        played: list[PlayedPhase] = []
        stages = []
        for index, (phase, bonuses) in enumerate(running):
            # A correction comes before the check, so that a card that was entered by mistake wins no goal.
            fixed = stored.fixed(empires, after=index)
            due = fixed != empires or (played and played[-1].phase in FIVE_PHASES)
            stages.append(stored.awarded(self.checked(fixed), after=index) if due else fixed)
            again = bool(played) and played[-1].phase is phase
            turns = tuple(
                self._turn(stored, index, seat, own, bonuses[seat], stored.pick(seat).boost_in(phase, again=again))
                for seat, own in enumerate(stages[-1])
            )
            known = self._phases.get((stored.number, index))
            if known and known.phase is phase:
                turns = tuple(old if old == new else new for old, new in zip(known.turns, turns, strict=True))
            if known is None or (known.phase, known.turns) != (phase, turns):
                outcomes = PLAY[phase](turns)
                if self.asks_chips:
                    outcomes = [doubts.weighed(phase, *own) for own in zip(turns, outcomes, strict=True)]
                known = PlayedPhase(stored.number, index, phase, turns, tuple(outcomes))
                self._phases[stored.number, index] = known
            played.append(known)
            empires = tuple(outcome.empire for outcome in known.outcomes)
        empires, over_limit, salvaged = upkeep.hand_limit(empires)
        last = len(running)
        stages.append(stored.awarded(self.checked(stored.fixed(empires, after=last), over_limit), after=last))
        rewards = upkeep.rewards(stages[-1])
        following = tuple(map(upkeep.rewarded, stages[-1], rewards))
        if following != stages[-1]:
            following = stored.awarded(self.checked(following), after=last)
        return PlayedRound(stored, tuple(played), tuple(stages), over_limit, salvaged, rewards, following)

    def _turn(self, stored: Round, index: int, seat: int, empire: Empire, bonus: Actions, boost: Action | None) -> Turn:
        answers = {(s.topic, s.nth): given for s, given in stored.answers if s.phase == index and s.seat == seat}
        copies = {fix.card: fix.amount for later in self.rounds for fix in later.copy_fixes(stored.number, index, seat)}
        struck = [card for card, left in copies.items() if not left]
        return Turn(empire, self.deck, bonus, answers, struck, self.variant, boost, stored.pick(seat).search)
