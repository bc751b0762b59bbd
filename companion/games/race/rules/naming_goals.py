"""Which six goals are in play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from companion.games.race.cards.goals import GOALS
from companion.games.race.rules import goals
from companion.games.race.rules.moves import Fields
from companion.games.race.rules.state import State
from companion.play.messages import say
from companion.play.protocol import Step
from companion.play.refusals import BadInput

GoalIds = Annotated[list[str], Field(max_length=20)]


def deal(state: State, seed: int) -> State:
    if not state.goals_by:
        return state
    state = replace(state, seed=seed)
    return GoalsNamed((), draw_the_rest=True).apply(state) if state.goals_by == "seed" else state


@dataclass(frozen=True, slots=True)
class GoalsNamed:
    goals: Sequence[str]
    draw_the_rest: bool = False

    def apply(self, state: State) -> State:
        sets = state.record.sets
        if not any(each.has_goals for each in sets):
            raise BadInput("race.refusal.no-goals")
        named = goals.drawn(self.goals, sets, state.seed) if self.draw_the_rest else goals.laid_out(self.goals, sets)
        return replace(state, record=replace(state.record, goals=named), goals_by=state.goals_by or "table")

    def describe(self, before: State, after: State) -> Step:
        new = tuple(GOALS[goal].name for goal in after.record.goals if goal not in before.record.goals)
        return Step(say("race.step.goals", goals=new) if new else say("race.step.goals-changed"))


class NameGoals(Fields):
    """Fewer than six leave the question for the rest open."""

    kind: Literal["goals"]
    goals: GoalIds

    def apply(self, state: State) -> State:
        return GoalsNamed(self.goals).apply(state)

    def describe(self, before: State, after: State) -> Step:
        return GoalsNamed(self.goals).describe(before, after)
