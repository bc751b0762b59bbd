"""What the whole table is told of a round: its reveal, its takeovers and goals, and that it is the last."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.games.race.cards.facts import winnings
from companion.games.race.cards.goals import GOALS, Goal
from companion.games.race.rules import actions, ending
from companion.games.race.rules.actions import Action, Phase
from companion.games.race.rules.picks import Pick, bonus
from companion.games.race.rules.record import Round
from companion.games.race.rules.state import ShownPicks, State
from companion.games.race.rules.turn import Takeover
from companion.games.race.rules.upkeep import Reward
from companion.play.messages import Message, clauses, player, players, say
from companion.play.protocol import Moment

REVEAL, LAST_ROUND = "reveal", "last-round"
SHOWN_PICKS, GOAL, TAKEOVER, REWARD = "shown-picks", "goal", "takeover", "reward"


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


def _bonus(action: Action, *, boosted: bool) -> Message:
    """A prestige action is paid for at the reveal."""
    return clauses((say("race.spend-prestige"), bonus(action, boosted=True))) if boosted else bonus(action)


def revealed(face_up: Round) -> Reveal:
    picks, running = face_up.picks, list[RunningPhase]()
    if searches := tuple(Bonus(seat, say("race.lane.searches")) for seat, pick in enumerate(picks) if pick.search):
        running.append(RunningPhase(Phase.SEARCH, searches))
    for phase, by_seat in actions.phases([pick.actions for pick in picks]):
        again = any(earlier.phase is phase for earlier in running)
        bonuses = (
            Bonus(seat, _bonus(action, boosted=action is picks[seat].boost_in(phase, again=again)))
            for seat, picked in enumerate(by_seat)
            for action in picked
        )
        running.append(RunningPhase(phase, tuple(bonuses)))
    return Reveal(face_up.number, tuple(running))


def said(picks: Sequence[Pick | None]) -> tuple[Message, ...]:
    labels = {seat: say("race.list", items=pick.labels) for seat, pick in enumerate(picks) if pick}
    return tuple(say("race.step.said", player=player(seat), answer=label) for seat, label in labels.items())


def shown_picks(shown: ShownPicks) -> Moment:
    last = player(shown.last)
    full = say("race.moment.shown-picks", picks=said(shown.picks), player=last)
    return Moment(SHOWN_PICKS, say("race.moment.picks-last", player=last), full, shown)


def reveal(state: State) -> Moment:
    subject, face_up = revealed(state.round), state.round
    names = tuple(running.phase.label for running in subject.phases)
    full = say("race.moment.reveal", n=face_up.number, phases=names, picks=said(face_up.picks))
    return Moment(REVEAL, say("race.list", items=names), full, subject)


def last_round(before: State, after: State) -> tuple[Moment, ...]:
    """Told with the step that meets a condition for the end. Its subject is the cause."""
    if after.ending == "end" or not ending.reasons(after, after.empires) or ending.reasons(before, before.empires):
        return ()
    cause = ending.cause(after, after.empires)
    return (Moment(LAST_ROUND, say("race.moment.last-round"), say("race.end.last-round", cause=cause), cause, 3),)


@dataclass(frozen=True, slots=True)
class GoalAwarded:
    goal: Goal
    # Those who take it. Nobody, if a "most" goal goes back to the middle.
    seats: tuple[int, ...]
    lost_by: tuple[int, ...]


def goals(before: State, after: State) -> Iterator[Moment]:
    for goal in map(GOALS.__getitem__, after.record.goals):
        had, has = ({s for s, e in enumerate(state.empires) if goal.id in e.goals} for state in (before, after))
        award = GoalAwarded(goal, tuple(sorted(has - had)), tuple(sorted(had - has)))
        if award.seats:
            text = say("race.moment.goal", n=len(award.seats), players=players(award.seats), goal=goal.name, vp=goal.vp)
            yield Moment(GOAL, text, subject=award, seconds=3)
        elif award.lost_by and not goal.first:
            yield Moment(GOAL, say("race.moment.goal-lost", goal=goal.name), subject=award, seconds=3)


def settled_takeovers(state: State) -> list[tuple[int, Takeover]]:
    """Those of the phases that the table has finished, each with its round."""
    phases = (phase for played in state.record.played for phase in played.phases if state.record.takeovers)
    finished = (phase for phase in phases if phase.decided and state.is_due(phase.round, phase.index))
    return [(phase.round, each) for phase in finished for outcome in phase.outcomes for each in outcome.takeovers]


def takeovers(before: State, after: State) -> Iterator[Moment]:
    told = [(number, each.text) for number, each in settled_takeovers(before)]
    for number, each in settled_takeovers(after):
        if (number, each.text) not in told:
            full = None
            if each.attack is not None and each.defense is not None:
                full = say("race.moment.takeover", attack=each.attack, defense=each.defense, result=each.text)
            yield Moment(TAKEOVER, each.text, full, each, 6)


def reward_text(reward: Reward) -> Message:
    return say("race.reward", gain=winnings(reward.vp, reward.cards))


def rewards(before: State, after: State) -> Iterator[Moment]:
    """The prestige leader's, as one round gives way to the next. Its subject is the rewards by seat."""
    if after.with_prestige and after.tracks_empires and not before.round_over:
        begun = after.round.number > before.round.number
        given = after.record.played[-2].rewards if begun else after.current.rewards if after.between_rounds else ()
        parts = [
            say("race.step.said", player=player(seat), answer=reward_text(reward))
            for seat, reward in enumerate(given)
            if reward.vp
        ]
        if parts:
            yield Moment(REWARD, None, say("race.list", items=tuple(parts)), given)
