"""The action cards, and the phases that a round's picks bring about."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import combinations_with_replacement

from companion.play.messages import Message, say


class Phase(StrEnum):
    # Before the first round, each player says which start world they were dealt.
    START = "start"
    # It runs only where empires are tracked, and only the seats that search take part.
    SEARCH = "search"
    EXPLORE = "explore"
    DEVELOP = "develop"
    SETTLE = "settle"
    CONSUME = "consume"
    PRODUCE = "produce"

    @property
    def label(self) -> Message:
        return say(f"race.phase.{self}")


FIVE_PHASES = (Phase.EXPLORE, Phase.DEVELOP, Phase.SETTLE, Phase.CONSUME, Phase.PRODUCE)


class Action(StrEnum):
    """In the order of a seat's keys."""

    EXPLORE_5 = "explore-5"
    EXPLORE_1_1 = "explore-1-1"
    DEVELOP = "develop"
    SETTLE = "settle"
    CONSUME_TRADE = "consume-trade"
    CONSUME_X2 = "consume-x2"
    PRODUCE = "produce"

    @property
    def phase(self) -> Phase:
        return _PHASES[self]

    @property
    def label(self) -> Message:
        return say(f"race.action.{self}")


Actions = tuple[Action, ...]
_PHASES = {action: Phase(action.partition("-")[0]) for action in Action}

# The advanced game gives each player a second copy of these two.
REPEATABLE = (Action.DEVELOP, Action.SETTLE)


def possible_picks(*, advanced: bool) -> list[Actions]:
    if not advanced:
        return [(action,) for action in Action]
    return [pair for pair in combinations_with_replacement(Action, 2) if pair[0] != pair[1] or pair[0] in REPEATABLE]


def phases(picks: Sequence[Actions]) -> list[tuple[Phase, tuple[Actions, ...]]]:
    """The phases that run, in order, each with the actions whose bonus each seat has in it."""
    running: list[tuple[Phase, tuple[Actions, ...]]] = []
    for phase in sorted({action.phase for pick in picks for action in pick}, key=FIVE_PHASES.index):
        bonuses = [tuple(action for action in pick if action.phase is phase) for pick in picks]
        running.append((phase, tuple(tuple(dict.fromkeys(bonus)) for bonus in bonuses)))
        doubled = tuple(bonus[1:] if len(set(bonus)) < len(bonus) else () for bonus in bonuses)
        if any(doubled):
            running.append((phase, doubled))
    return running
