"""How far people have played a round.

The rules pass at once over a phase that asks nothing, while the table has yet to draw its cards. So such a phase stays
on the screens until an answer to a later one shows that it is over.
"""

from collections.abc import Iterable, Iterator, Sequence

from companion.games.race.rules.record import Asked, PlayedPhase, PlayedRound
from companion.games.race.rules.state import State
from companion.games.race.rules.turn import Topic

ALONE = (Topic.SEARCH, Topic.GOOD, Topic.ATTACK, Topic.PREVENT, Topic.DEFENSE)


def behind(state: State, seats: Iterable[int]) -> int:
    """How many of the round's phases are known to be over, going by the answers of these seats."""
    phases, own = state.current.phases if state.tracks_empires else (), set(seats)
    for phase in phases[state.reached : state.reached + 1]:
        if any(asked.question.given for asked in phase.questions if asked.slot.seat in own):
            return phase.index
    return max((phase.index + 1 for phase in phases[: state.reached] if phase.questions), default=0)


def being_played(state: State, seat: int) -> Sequence[PlayedPhase]:
    return state.current.phases[behind(state, [seat]) : state.reached + 1]


def just_left(state: State, seat: int) -> list[PlayedPhase]:
    """The phase that has closed last, if the seat has answered nothing since.

    The last answer closes a phase at once, before anyone has counted out the cards and chips.
    """
    if not state.tracks_empires:
        return []
    own = (asked for phase in being_played(state, seat) for asked in phase.questions if asked.slot.seat == seat)
    if any(asked.question.given for asked in own):
        return []
    if closed := [phase for phase in state.current.phases[: state.reached] if phase.questions]:
        return closed[-1:]
    # Everyone's picks may have closed the last round while a card still lay face down.
    last_round = (phase for played in state.record.played[-2:-1] for phase in played.phases)
    closed = [phase for phase in last_round if any(was_assumed(phase, each) for each in state.seats)]
    return [phase for phase in closed[:1] if phase.outcomes[seat].placed]


def hurried(state: State) -> PlayedRound | None:
    """The round before, if everyone's picks closed it, so that no screen has shown what comes between two rounds."""
    before = state.record.played[-2:-1] if state.tracks_empires and not state.round_over else ()
    return next((last for last in before if any(given.assumed for _, given in last.round.answers)), None)


def latest(state: State) -> PlayedPhase | None:
    """The open phase, or the last of a round that is over. A round played without the companion has none."""
    return next(reversed(state.current.phases[: state.reached + 1]), None) if state.tracks_empires else None


def so_far(state: State) -> Iterator[PlayedPhase]:
    """The phases that the table has come to, in the rounds that can still be changed."""
    played = (phase for each in state.record.played for phase in each.phases) if state.tracks_empires else ()
    return (phase for phase in played if state.is_due(phase.round, phase.index))


def was_assumed(phase: PlayedPhase, seat: int) -> bool:
    answers = (asked.question.given for asked in phase.questions if asked.slot.seat == seat)
    return any(given and given.assumed for given in answers)


def has_questions(state: State, seat: int) -> bool:
    return any(asked.slot.seat == seat for asked in state.unanswered())


def stands_alone(asked: Asked) -> bool:
    """It is put in so many words. The other questions only vary what a seat is shown to get."""
    return asked.slot.topic in ALONE or (asked.slot.topic is Topic.SETTLE and asked.slot.nth > 0)
