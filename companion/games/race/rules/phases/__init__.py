"""One module a phase. Each `play(turns)` plays it for the whole table, and gives every seat's outcome."""

from collections.abc import Callable, Sequence

from companion.games.race.rules.actions import Phase
from companion.games.race.rules.empire import total
from companion.games.race.rules.phases import consume, develop, explore, produce, search, settle, start
from companion.games.race.rules.turn import Outcome, Turn
from companion.play.messages import Message, say

PLAY: dict[Phase, Callable[[Sequence[Turn]], list[Outcome]]] = {
    Phase.START: start.play,
    Phase.SEARCH: search.play,
    Phase.EXPLORE: explore.play,
    Phase.DEVELOP: develop.play,
    Phase.SETTLE: settle.play,
    Phase.CONSUME: consume.play,
    Phase.PRODUCE: produce.play,
}


def foretell(turn: Turn, phase: Phase) -> Message:
    """What a seat would get from a phase, as its tableau stands."""
    if phase is Phase.DEVELOP:
        return say("race.hint.develop", n=total(develop.discounts(turn)))
    (outcome,) = PLAY[phase]([turn])
    return outcome.lines[-1].text if phase is Phase.SETTLE else outcome.headline
