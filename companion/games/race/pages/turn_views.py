"""What the screens show of a seat's part in the phases."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.race.pages import progress
from companion.games.race.rules.actions import Phase
from companion.games.race.rules.moves import answer_label
from companion.games.race.rules.record import Asked, PlayedPhase
from companion.games.race.rules.state import State
from companion.games.race.rules.subjects import Sale, Windfalls
from companion.games.race.rules.turn import Line, Topic
from companion.play.messages import Message


@dataclass(frozen=True, slots=True)
class Tap:
    """The answer that a tap on a world gives."""

    question: str
    choice: str
    topic: Topic


@dataclass(frozen=True, slots=True)
class QuestionView:
    key: str
    topic: Topic
    choice: str | None
    label: Message
    answered: bool
    assumed: bool


@dataclass(frozen=True, slots=True)
class TurnView:
    round: int
    phase: Phase
    name: Message
    headline: Message
    lines: tuple[Line, ...]
    # The lines of a placement that were paid or drawn, without those that only tell what might have been.
    settled: tuple[Message, ...]
    warning: Message | None
    questions: tuple[QuestionView, ...]
    assumed: bool
    placed: str | None
    # All the cards that joined the tableau, where a power allows more than one.
    placements: tuple[str, ...]
    # Before the phase, and after it.
    hand: tuple[int, int]
    chips: tuple[int, int]
    # The table has come to this phase.
    due: bool


def turns(state: State, seat: int) -> Iterator[TurnView]:
    for phase in (phase for played in state.record.played for phase in played.phases if state.tracks_empires):
        before, outcome = phase.turns[seat].empire, phase.outcomes[seat]
        questions = tuple(_question(asked) for asked in phase.questions if asked.slot.seat == seat)
        first_draw = outcome.lines[: bool(outcome.draw_before) + bool(outcome.discard_before)]
        yield TurnView(
            round=phase.round,
            phase=phase.phase,
            name=phase.phase.label,
            headline=outcome.headline,
            lines=outcome.lines,
            settled=tuple(line.text for line in (outcome.lines if outcome.placed or outcome.waits else first_draw)),
            assumed=any(question.assumed for question in questions),
            warning=outcome.warning,
            questions=questions,
            placed=outcome.placed,
            placements=outcome.placements,
            hand=(max(0, before.hand), outcome.empire.hand),
            chips=(before.chips, outcome.empire.chips),
            due=state.is_due(phase.round, phase.index),
        )


def _question(asked: Asked) -> QuestionView:
    given = asked.question.given
    return QuestionView(
        key=asked.slot.key,
        topic=asked.slot.topic,
        choice=asked.question.choice,
        label=answer_label(asked),
        answered=given is not None,
        assumed=bool(given and given.assumed),
    )


def _on_screen(state: State) -> PlayedPhase | None:
    """Once the round is over its last phase stays on the screen."""
    phases = state.current.phases
    return phases[min(state.reached, len(phases) - 1)] if phases and state.tracks_empires else None


def taps(state: State, seat: int) -> dict[str, Tap]:
    """Another sale or windfall is one tap on its world: the answer with that world that changes the least."""
    found: dict[str, Tap] = {}
    phase = _on_screen(state)
    for asked in phase.questions if phase and not state.ending else ():
        if asked.slot.seat == seat and asked.slot.topic in (Topic.SALE, Topic.WINDFALL):
            chosen = _worlds(asked.question.subject)
            for option in sorted(asked.question.options, key=lambda option: len(_worlds(option.subject) - chosen)):
                for world in _worlds(option.subject) - chosen:
                    found.setdefault(world, Tap(asked.slot.key, option.id, asked.slot.topic))
    return found


def _worlds(subject: object) -> set[str]:
    if isinstance(subject, Sale):
        return {subject.world}
    return set(subject.worlds) if isinstance(subject, Windfalls) else set()


def fates(state: State, seat: int) -> dict[str, str]:
    """What the phase on the screen does with each card: placed, sold, consumed or produced."""
    if (phase := _on_screen(state)) is None:
        return {}
    outcome = phase.outcomes[seat]
    found = dict.fromkeys(outcome.placements, "placed")
    for fate, worlds in (("sold", outcome.sold), ("consumed", outcome.consumed), ("produced", outcome.produced)):
        found |= dict.fromkeys(worlds, fate)
    return found


def over_limit(state: State, seat: int) -> int:
    """Cards to discard down to the limit: after this round, or after the last if that ended by everyone picking."""
    if not state.tracks_empires:
        return 0
    if state.round_over:
        return state.current.over_limit[seat]
    last = progress.hurried(state)
    return last.over_limit[seat] if last else 0
