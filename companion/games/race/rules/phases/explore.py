"""I. Explore."""

from collections.abc import Sequence

from companion.games.race.cards.powers import KeepMore, SeeMore
from companion.games.race.rules.actions import Action
from companion.games.race.rules.turn import Outcome, Term, Turn, summed, total
from companion.play.messages import say


def play(turn: Turn, _rivals: Sequence[Turn]) -> Outcome:
    seen: list[Term] = [
        (say("race.everyone"), 2),
        *turn.bonus_for(Action.EXPLORE_5, 5),
        *turn.bonus_for(Action.EXPLORE_1_1, 1),
        *((card.name, power.cards) for card, power in turn.empire.powers(SeeMore)),
    ]
    kept: list[Term] = [
        (say("race.everyone"), 1),
        *turn.bonus_for(Action.EXPLORE_1_1, 1),
        *((card.name, power.cards) for card, power in turn.empire.powers(KeepMore)),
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
