"""How a game moves on: past finished phases, over open questions, and into the next round."""

from collections.abc import Mapping
from dataclasses import replace

from companion.games.race.rules import chart, counting, ending, face_down
from companion.games.race.rules.phases import planner
from companion.games.race.rules.phases.consume import stock
from companion.games.race.rules.picks import Pick
from companion.games.race.rules.record import Round
from companion.games.race.rules.state import ShownPicks, State
from companion.games.race.rules.turn import Given


def move_on(state: State, seen: Mapping[str, str]) -> State:
    state = advance(state)
    # In the advanced game, the seat that picks last makes the first of its two picks with the others.
    excused = None if state.advanced or state.shown else state.picks_last
    if not all(state.has_picked(seat) or seat == excused for seat in state.seats):
        return state
    if state.ending or ending.overrun(state):
        return state
    # Everyone has picked, so the real table has finished the round whatever the tablet was told.
    state = advance(skip_to(state, None, seen))
    if state.ending or counting.holds_up_the_reveal(state):
        return state
    picks = state.picks
    if state.shown:
        picks = tuple(own or shown for own, shown in zip(picks, state.shown.picks, strict=True))
    whole = tuple(pick for pick in picks if pick and _is_whole(state, pick))
    if len(whole) == len(picks):
        return advance(begin(state, Round(state.round.number + 1, whole)))
    last = state.picks_last
    if last is None or not all(pick or seat == last for seat, pick in enumerate(picks)):
        return state
    return replace(state, shown=ShownPicks(last, picks), picks=(None,) * len(picks))


def _is_whole(state: State, pick: Pick) -> bool:
    return pick.size > state.advanced


def advance(state: State) -> State:
    """Leave behind each phase that has nothing more to ask, and each draft that no longer fits."""
    state = _past_decided_phases(state)
    while (turned := face_down.turned_when_all_in(state)) is not state:
        state = _past_decided_phases(turned)
    # A correction may have left a draft with only one way on, which is never asked.
    drafts = tuple(
        replace(draft, plan=plan)
        for draft in state.drafts
        if (asked := state.find(draft.slot.key))
        and planner.is_open(stock(asked.turn), plan := planner.advance(stock(asked.turn), draft.plan))
    )
    # So may it have taken Psi-Crystal World from a seat that has made half a pick.
    picks = tuple(
        p if p and (_is_whole(state, p) or s == state.picks_last) else None for s, p in enumerate(state.picks)
    )
    state = replace(state, drafts=drafts, picks=picks)
    # The end is checked after a whole round, never sooner.
    checked = state.tracks_empires and state.round_over and state.round.number not in state.played_on
    if checked and not state.ending and ending.reasons(state, state.current.stages[-1]):
        return replace(state, ending="looking")
    return state


def _past_decided_phases(state: State) -> State:
    phases = state.current.phases
    # A pick that is changed after the reveal may leave fewer phases.
    reached = min(state.reached, len(phases))
    while reached < len(phases) and phases[reached].decided:
        reached += 1
    return state if reached == state.reached else replace(state, reached=reached)


def skip_to(state: State, phase: int | None, seen: Mapping[str, str]) -> State:
    """Accept every suggestion before this phase of the round, or (for None) before its end."""
    phases = len(state.current.phases)
    reached = phases if phase is None else max(state.reached, min(phase, phases))
    state = face_down.turned_before(state, reached)
    while True:
        before = state
        for asked in state.unanswered():
            if (asked.slot.round, asked.slot.phase) >= (state.round.number, reached):
                continue
            sighted = asked.question.choices.read(seen[asked.slot.key]) if asked.slot.key in seen else None
            if sighted or asked.question.suggested:
                state = state.with_answer(asked.slot, Given(sighted, assumed=True))
                # What the camera saw can change the later questions.
                if sighted:
                    break
        # A takeover's defense is only asked for once its attack is known.
        if state is before:
            return replace(state, reached=reached)


def begin(state: State, following: Round) -> State:
    """The round before the one that ends goes behind the checkpoint."""
    record, scores, caught_up = state.record, state.earlier_scores, state.caught_up
    *older, last = record.played
    # A start world cannot be assumed, so the set-up stays within reach until all are known.
    if older and not state.unanswered():
        record = record.with_rounds([last.round], checkpoint=older[-1].following)
        scores += tuple(ending.totals(played.stages[-1]) for played in older if state.tracks_empires)
        caught_up += tuple(chart.caught_up(state, len(older))) if state.tracks_empires else ()
    return replace(
        state,
        record=record.with_rounds([*record.rounds, following]),
        picks=(None,) * len(state.seats),
        shown=None,
        reached=0,
        ending=None,
        played_on=tuple(number for number in state.played_on if number >= record.rounds[0].number),
        counted=(),
        spent=tuple(filter(state.has_spent, state.seats)),
        earlier_scores=scores,
        caught_up=caught_up,
    )
