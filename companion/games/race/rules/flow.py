"""How a game moves on: past finished phases, over open questions, and into the next round."""

from collections.abc import Mapping
from dataclasses import replace

from companion.games.race.rules import ending
from companion.games.race.rules.phases import planner
from companion.games.race.rules.phases.consume import stock
from companion.games.race.rules.record import Round
from companion.games.race.rules.state import State
from companion.games.race.rules.turn import Given


def move_on(state: State, seen: Mapping[str, str]) -> State:
    state = advance(state)
    if not all(state.picks) or state.ending or ending.overrun(state):
        return state
    # Everyone has picked, so the real table has finished the round whatever the tablet was told.
    state = advance(skip_to(state, None, seen))
    if state.ending:
        return state
    return advance(begin(state, Round(state.round.number + 1, tuple(pick for pick in state.picks if pick))))


def advance(state: State) -> State:
    """Leave behind each phase that has nothing more to ask, and each draft that no longer fits."""
    phases = state.current.phases
    # A pick that is changed after the reveal may leave fewer phases.
    reached = min(state.reached, len(phases))
    while reached < len(phases) and all(outcome.decided for outcome in phases[reached].outcomes):
        reached += 1
    # A correction may have left a draft with only one way on, which is never asked.
    drafts = tuple(
        replace(draft, plan=plan)
        for draft in state.drafts
        if (asked := state.find(draft.slot.key))
        and planner.is_open(stock(asked.turn), plan := planner.advance(stock(asked.turn), draft.plan))
    )
    state = replace(state, reached=reached, drafts=drafts)
    # The end is checked after a whole round, never sooner.
    checked = state.tracks_empires and state.round_over and state.round.number not in state.played_on
    if checked and not state.ending and ending.reasons(state, state.current.stages[-1]):
        return replace(state, ending="looking")
    return state


def skip_to(state: State, phase: int | None, seen: Mapping[str, str]) -> State:
    """Accept every suggestion before this phase of the round, or (for None) before its end."""
    phases = len(state.current.phases)
    reached = phases if phase is None else max(state.reached, min(phase, phases))
    while True:
        for asked in state.unanswered():
            if (asked.slot.round, asked.slot.phase) >= (state.round.number, reached):
                continue
            sighted = asked.question.choices.read(seen[asked.slot.key]) if asked.slot.key in seen else None
            if sighted or asked.question.suggested:
                state = state.with_answer(asked.slot, Given(sighted, assumed=True))
                # What the camera saw can change the later questions.
                if sighted:
                    break
        else:
            return replace(state, reached=reached)


def begin(state: State, following: Round) -> State:
    """The round before the one that ends goes behind the checkpoint."""
    record, scores = state.record, state.earlier_scores
    *older, last = record.played
    # A start world cannot be assumed, so the set-up stays within reach until all are known.
    if older and not state.unanswered():
        record = record.with_rounds([last.round], checkpoint=older[-1].stages[-1])
        scores += tuple(ending.totals(played.stages[-1]) for played in older if state.tracks_empires)
    return replace(
        state,
        record=record.with_rounds([*record.rounds, following]),
        picks=(None,) * len(state.seats),
        reached=0,
        ending=None,
        played_on=tuple(number for number in state.played_on if number >= record.rounds[0].number),
        counted=(),
        spent=tuple(filter(state.has_spent, state.seats)),
        earlier_scores=scores,
    )
