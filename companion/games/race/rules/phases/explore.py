"""I. Explore."""

from collections.abc import Sequence

from companion.games.race.cards.powers import Figure
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Term, total
from companion.games.race.rules.turn import Outcome, Turn, summed
from companion.play.messages import say


def play(turns: Sequence[Turn]) -> list[Outcome]:
    return list(map(_explore, turns))


def _explore(turn: Turn) -> Outcome:
    seen: list[Term] = [
        (say("race.everyone"), 2),
        *turn.bonus_for(Action.EXPLORE_5, 5),
        *turn.bonus_for(Action.EXPLORE_1_1, 1),
        *turn.empire.terms(Figure.SEEN),
    ]
    kept: list[Term] = [
        (say("race.everyone"), 1),
        *turn.bonus_for(Action.EXPLORE_1_1, 1),
        *turn.empire.terms(Figure.KEPT),
    ]
    see = total(seen)
    keep = min(total(kept), see)
    return Outcome(
        empire=turn.empire.drawing(keep),
        headline=say("race.explored", see=see, keep=keep),
        lines=(summed(say("race.see", n=see), seen), summed(say("race.keep", n=keep), kept)),
        draw=see,
        keep=keep,
    )
