"""How a game moves on: past finished phases, over open questions, and into the next round."""

from collections.abc import Mapping
from dataclasses import replace

from companion.games.race.rules import ending
from companion.games.race.rules.phases import planner
from companion.games.race.rules.prompts import stock
from companion.games.race.rules.scoring import score_of
from companion.games.race.rules.state import Round, State
from companion.games.race.rules.timeline import timeline
from companion.games.race.rules.turn import Given


def move_on(state: State, seen: Mapping[str, str]) -> State:
    state = advance(state)
    if not all(state.picks) or ending.ends(timeline(state)) or ending.overrun(timeline(state)):
        return state
    # Everyone has picked, so the real table has finished the round whatever the tablet was told.
    state = advance(skip_to(state, None, seen))
    if ending.ends(timeline(state)):
        return state
    return advance(begin(state, Round(state.round.number + 1, tuple(pick for pick in state.picks if pick))))


def advance(state: State) -> State:
    """Leave behind each phase that has nothing more to ask, and each draft that no longer fits."""
    line = timeline(state)
    phases, reached = line.current.phases, state.round.reached
    while reached < len(phases) and all(outcome.decided for outcome in phases[reached].outcomes):
        reached += 1
    # A correction may have left a draft with only one way on, which is never asked.
    drafts = tuple(
        replace(draft, plan=plan)
        for draft in state.drafts
        if (asked := line.find(draft.slot.key))
        and planner.is_open(stock(asked), plan := planner.advance(stock(asked), draft.plan))
    )
    # The end is checked after a whole round, never sooner.
    over = reached == len(phases) and ending.reasons(line.current.stages[-1])
    verdict = state.round.verdict or ("looking" if over else None)
    return replace(state, drafts=drafts).with_round(replace(state.round, reached=reached, verdict=verdict))


def skip_to(state: State, phase: int | None, seen: Mapping[str, str]) -> State:
    """Accept every suggestion before this phase of the round, or (for None) before its end."""
    phases = len(timeline(state).current.phases)
    reached = phases if phase is None else max(state.round.reached, min(phase, phases))
    while True:
        for asked in timeline(state).unanswered():
            if (asked.slot.round, asked.slot.phase) >= (state.round.number, reached):
                continue
            sighted = seen.get(asked.slot.key)
            choice = sighted if sighted and asked.question.fits(sighted) else None
            if choice or asked.question.suggested:
                state = state.with_answer(asked.slot, Given(choice, assumed=True))
                # What the camera saw can change the later questions.
                if choice:
                    break
        else:
            return state.with_round(replace(state.round, reached=reached))


def begin(state: State, following: Round) -> State:
    """The round before the one that ends goes behind the checkpoint."""
    line = timeline(state)
    rounds, checkpoint, scores = state.rounds, state.checkpoint, state.scores
    # A start world cannot be assumed, so the set-up stays within reach until all are known.
    if not line.unanswered():
        *older, last = line.rounds
        rounds = (last.round,)
        checkpoint = older[-1].stages[-1] if older else checkpoint
        scores += tuple(tuple(score_of(empire).total for empire in played.stages[-1]) for played in older)
    return replace(
        state, checkpoint=checkpoint, rounds=(*rounds, following), picks=(None,) * len(state.picks), scores=scores
    )
