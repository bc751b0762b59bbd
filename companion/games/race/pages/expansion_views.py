"""What the screens show of goals and takeovers."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.race.rules.goals import Progress
from companion.games.race.rules.state import State
from companion.games.race.rules.turn import Takeover
from companion.play.messages import Message


@dataclass(frozen=True, slots=True)
class GoalView:
    id: str
    name: str
    first: bool
    vp: int
    needs: Message
    holders: tuple[int, ...]
    # Level with the best for a "most" goal without holding it, which scores 3 VP.
    tied: tuple[int, ...]
    nearest: tuple[int, ...]
    # By seat.
    progress: tuple[Progress, ...]


@dataclass(frozen=True, slots=True)
class TakeoverView:
    takeover: Takeover
    # False while a question that can change it is open.
    settled: bool


def goals(state: State) -> Iterator[GoalView]:
    for each in state.record.referee.standings(state.empires):
        goal = each.goal
        yield GoalView(
            goal.id, goal.name, goal.first, goal.vp, goal.needs, each.holders, each.tied, each.nearest, each.progress
        )


def takeovers(state: State) -> Iterator[TakeoverView]:
    """This round's, in the phases that the table has come to."""
    for phase in state.current.phases[: state.reached + 1]:
        yield from (TakeoverView(each, phase.decided) for outcome in phase.outcomes for each in outcome.takeovers)
