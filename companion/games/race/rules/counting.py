"""When the table is asked to look at the pool, or a player to count: before a doubt can hide the end or the winner."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.games.race.rules import ending
from companion.games.race.rules.actions import Phase
from companion.games.race.rules.empire import Margin
from companion.games.race.rules.state import PoolLook, State
from companion.play.messages import say, verbatim
from companion.play.protocol import Moment, Option, Prompt, Step

COUNT, POOL = "count", "pool"
# So many numbers are listed for a count. Any other is taken too.
NEAREST, LARGEST_COUNT = 7, 200


class Counted(StrEnum):
    CHIPS = "chips"
    PRESTIGE = "prestige"


@dataclass(frozen=True, slots=True)
class Uncounted:
    """A number that rests on assumed answers."""

    seat: int
    what: Counted
    number: int
    margin: Margin

    @property
    def likeliest(self) -> list[int]:
        possible = range(max(0, self.number - self.margin.fewer), self.number + self.margin.more + 1)
        return sorted(sorted(possible, key=lambda other: abs(other - self.number))[:NEAREST])


@dataclass(frozen=True, slots=True)
class PoolSeen:
    empty: bool

    def apply(self, state: State) -> State:
        looked = replace(state, pool_look=PoolLook(state.round.number, self.empty))
        return replace(looked, ending="looking") if self.empty else looked

    def describe(self, before: State, after: State) -> Step:
        return Step(say("race.step.pool-empty" if self.empty else "race.step.pool-left"))


def uncounted(state: State) -> Iterator[Uncounted]:
    for seat, empire in enumerate(state.empires if state.record.asks_chips else ()):
        if empire.doubt.chips:
            yield Uncounted(seat, Counted.CHIPS, empire.chips, empire.doubt.chips)
        if empire.doubt.prestige:
            yield Uncounted(seat, Counted.PRESTIGE, empire.prestige, empire.doubt.prestige)


def _round_is_told(state: State) -> bool:
    return state.record.asks_chips and state.round_over and not state.unanswered()


def _end_is_open(state: State) -> bool:
    return _round_is_told(state) and not state.ending and state.round.number not in state.played_on


def counts_due(state: State) -> list[Uncounted]:
    """All of them before the last look, and before a reveal any prestige that could be enough to end the game."""
    if state.ending == "looking" and _round_is_told(state):
        return list(uncounted(state))
    prestige = (each for each in uncounted(state) if each.what is Counted.PRESTIGE and _end_is_open(state))
    return [each for each in prestige if each.number + each.margin.more >= ending.ENDING_PRESTIGE]


def look_is_due(state: State) -> bool:
    """Once a round at most, and not again until chips may have been taken."""
    if not _end_is_open(state):
        return False
    empires, look = state.current.stages[-1], state.pool_look
    if ending.pool(state, empires) > sum(empire.doubt.chips.more for empire in empires):
        return False
    consumed = any(played.phase is Phase.CONSUME for played in state.current.phases)
    taken = consumed or state.with_prestige or not state.round.picks or bool(state.round.fixes)
    return look is None or (look.round != state.round.number and taken)


def holds_up_the_reveal(state: State) -> bool:
    """Once all else has been assumed, what is still unanswered is what must be asked outright."""
    if not state.record.asks_chips:
        return False
    return any(asked.slot.round for asked in state.unanswered()) or look_is_due(state) or bool(counts_due(state))


def prompts(state: State) -> Iterator[Prompt]:
    """None has a suggestion, so Next passes over none."""
    for each in counts_due(state):
        key, options = f"{COUNT}/{each.seat}/{state.round.number}/{each.what}", tuple(map(_number, each.likeliest))
        text = say(f"race.ask.count-{each.what}")
        yield Prompt(key, each.seat, COUNT, text, options, subject=each.what, unlisted=_any_number)
    if look_is_due(state):
        options = (
            Option("chips-left", say("race.pool.chips-left"), odds=10, subject=PoolSeen(empty=False)),
            Option("empty", say("race.pool.empty"), subject=PoolSeen(empty=True)),
        )
        yield Prompt(f"{POOL}/{state.round.number}", None, POOL, say("race.ask.pool"), options)


def _number(number: int) -> Option:
    return Option(str(number), verbatim(number), subject=number)


def _any_number(choice: str) -> Option | None:
    return next((_number(number) for number in range(LARGEST_COUNT + 1) if str(number) == choice), None)


def moments(before: State, after: State) -> Iterator[Moment]:
    if look_is_due(after) and not look_is_due(before):
        yield Moment(POOL, say("race.title.pool"), say("race.ask.pool"))
