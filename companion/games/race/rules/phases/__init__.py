"""One module a phase. Each `play(turn, rivals)` works out one seat's outcome."""

from collections.abc import Callable, Sequence

from companion.games.race.rules.actions import Phase
from companion.games.race.rules.phases import consume, develop, explore, produce, settle, start
from companion.games.race.rules.turn import Outcome, Turn

PLAY: dict[Phase, Callable[[Turn, Sequence[Turn]], Outcome]] = {
    Phase.START: start.play,
    Phase.EXPLORE: explore.play,
    Phase.DEVELOP: develop.play,
    Phase.SETTLE: settle.play,
    Phase.CONSUME: consume.play,
    Phase.PRODUCE: produce.play,
}
