"""The goals on the screens: who holds each and who is nearest, and the sheets for naming and correcting them."""

from dataclasses import dataclass, replace

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.games.race.cards.goals import Goal
from companion.games.race.pages.expansion_views import GoalView
from companion.games.race.pages.race_screen import RaceScreen
from companion.games.race.pages.sheets import opened
from companion.games.race.rules import goals
from companion.games.race.rules.naming_goals import GoalsNamed
from companion.games.race.rules.prompts import Kind
from companion.play.messages import Message, say, verbatim
from companion.table.keys import Role
from companion.web.pages.table import DONE
from companion.web.rendering import blocks
from companion.web.rendering.blocks import Button, Player

routes = Blueprint("goals", __name__, url_prefix="/goals")


@dataclass(frozen=True, slots=True)
class GoalCard:
    name: str
    first: bool
    vp: int
    needs: Message
    holders: tuple[Player, ...]
    # What the holder of a "most" goal has.
    best: int
    nearest: tuple[Player, ...]
    # How far those have come.
    have: int
    need: int


def cards(race: RaceScreen) -> tuple[GoalCard, ...]:
    return tuple(_card(race, goal) for goal in race.view.goals)


def _card(race: RaceScreen, goal: GoalView) -> GoalCard:
    holders, nearest = (tuple(race.players[seat] for seat in seats) for seats in (goal.holders, goal.nearest))
    best = goal.progress[goal.holders[0]].have if goal.holders and not goal.first else 0
    near = goal.progress[goal.nearest[0]] if goal.nearest else goals.Progress(0, 0)
    needs = say(f"race.goal.short.{goal.id}")
    return GoalCard(goal.name, goal.first, goal.vp, needs, holders, best, nearest, near.have, near.need)


@routes.get("")
def standings() -> ResponseReturnValue:
    race = opened(full=True)
    if not race.view.goals:
        return DONE
    return race.screen.sheet("race/goals.html", (race.view.goals, race.players, not race.on_a_phone))


@routes.get("/choose")
def choose() -> ResponseReturnValue:
    """Every goal keeps its place, so that six quick taps hit what they were aimed at."""
    race = opened(Role.TABLE, full=True)
    named, prompt = race.state.record.goals, race.prompt(Kind.GOAL)
    offered = {option.subject: option for option in prompt.options} if prompt else {}

    def toggle(goal: Goal) -> Button:
        if prompt and goal in offered:
            return blocks.answer(race.screen, prompt, offered[goal])
        others = [each for each in named if each != goal.id]
        button = blocks.correction(verbatim(goal.name), {"kind": "goals", "goals": others})
        return replace(button, enabled=goal.id in named)

    toggles = tuple((goal, goal.id in named, toggle(goal)) for goal in goals.available(race.view.sets))
    drawing = (option for subject, option in offered.items() if isinstance(subject, GoalsNamed))
    rest = next((blocks.answer(race.screen, prompt, option) for option in drawing if prompt), None)
    return race.screen.sheet("race/choose_goals.html", (toggles, rest))
