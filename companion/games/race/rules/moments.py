"""What the whole table is told of a round: its reveal, and that it is the last."""

from dataclasses import dataclass

from companion.games.race.rules import actions, ending
from companion.games.race.rules.actions import Phase
from companion.games.race.rules.picks import bonus
from companion.games.race.rules.record import Round
from companion.games.race.rules.state import State
from companion.play.messages import Message, player, say
from companion.play.protocol import Moment

REVEAL, LAST_ROUND = "reveal", "last-round"


@dataclass(frozen=True, slots=True)
class Bonus:
    seat: int
    text: Message


@dataclass(frozen=True, slots=True)
class RunningPhase:
    phase: Phase
    bonuses: tuple[Bonus, ...]


@dataclass(frozen=True, slots=True)
class Reveal:
    round: int
    phases: tuple[RunningPhase, ...]
    # The seats that search before the phases.
    searching: tuple[int, ...]


def revealed(face_up: Round) -> Reveal:
    picks, running = face_up.picks, list[RunningPhase]()
    for phase, by_seat in actions.phases([pick.actions for pick in picks]):
        again = any(earlier.phase is phase for earlier in running)
        bonuses = (
            Bonus(seat, bonus(action, boosted=action is picks[seat].boosted and not again))
            for seat, picked in enumerate(by_seat)
            for action in picked
        )
        running.append(RunningPhase(phase, tuple(bonuses)))
    return Reveal(face_up.number, tuple(running), tuple(seat for seat, pick in enumerate(picks) if pick.search))


def reveal(face_up: Round) -> Moment:
    subject = revealed(face_up)
    names = tuple(running.phase.label for running in subject.phases) or (say("race.light.search"),)
    picks = tuple(
        say("race.step.said", player=player(seat), answer=say("race.list", items=pick.labels))
        for seat, pick in enumerate(face_up.picks)
    )
    full = say("race.moment.reveal", n=face_up.number, phases=names, picks=picks)
    return Moment(REVEAL, say("race.list", items=names), full, subject)


def last_round(before: State, after: State) -> tuple[Moment, ...]:
    """Told with the step that meets a condition for the end. Its subject is the cause."""
    if after.ending == "end" or not ending.reasons(after, after.empires) or ending.reasons(before, before.empires):
        return ()
    cause = ending.cause(after, after.empires)
    return (Moment(LAST_ROUND, say("race.moment.last-round"), say("race.end.last-round", cause=cause), cause, 3),)
