"""The pool, and the end of the game: whether it is near, whether it has come, and who has won."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from companion.games.race.cards.catalogue import kinds_of_power
from companion.games.race.cards.expansion_powers import ConquerWithLeftovers, Exchange, SecondWorld
from companion.games.race.cards.powers import Figure
from companion.games.race.rules import chart, entries
from companion.games.race.rules.empire import FULL_TABLEAU, Empire, total
from companion.games.race.rules.entries import Entry, Need, Needed
from companion.games.race.rules.phases.plans import best_gain
from companion.games.race.rules.scoring import score_of
from companion.games.race.rules.state import Depth, State
from companion.play.messages import Message, players, say
from companion.play.protocol import Result

CHIPS_A_PLAYER = 12
# The Brink of War adds these to the pool, for the prestige leader.
LEADER_CHIPS = 5
ENDING_PRESTIGE = 15


class Stage(StrEnum):
    PLAYING = "playing"
    # At the Full depth. In the first, the round is over and only the picks are awaited.
    PICKING = "picking"
    OVERRUN = "overrun"
    LAST_LOOK = "last-look"
    TIE_BREAK = "tie-break"
    # At the lighter depths: the pool is empty; tableaus are awaited; the result waits for something else.
    LAST_ROUND = "last-round"
    ENTERING = "entering"
    ASKING = "asking"
    FINISHED = "finished"


def pool_size(state: State) -> int:
    return CHIPS_A_PLAYER * len(state.seats) + (LEADER_CHIPS if state.with_prestige else 0)


def pool(state: State, holders: Sequence[Empire | Entry] = ()) -> int:
    """The chips left now, or beside these holders. Everyone is paid in full even when it runs out."""
    return max(0, pool_size(state) - sum(holder.chips for holder in holders or state.entries))


def reasons(state: State, empires: Sequence[Empire]) -> list[str]:
    """Why the game would end with these empires."""
    met = {"tableau": _full(empires), "pool": not pool(state, empires), "prestige": _at_ending_prestige(empires)}
    return [reason for reason, holds in met.items() if holds]


def _full(empires: Sequence[Empire]) -> list[int]:
    return [seat for seat, empire in enumerate(empires) if len(empire.tableau) >= empire.ends_at]


def _at_ending_prestige(empires: Sequence[Empire]) -> list[int]:
    return [seat for seat, empire in enumerate(empires) if empire.prestige >= ENDING_PRESTIGE]


def cause(state: State, empires: Sequence[Empire]) -> Message:
    if full := _full(empires):
        at_twelve = any(empires[seat].ends_at == FULL_TABLEAU for seat in full)
        return say("race.end.tableau" if at_twelve else "race.end.fortress", n=len(full), players=players(full))
    if not pool(state, empires):
        return say("race.end.pool")
    seats = _at_ending_prestige(empires)
    return say("race.end.prestige", n=len(seats), players=players(seats)) if seats else say("race.end.not-yet")


def overrun(state: State) -> bool:
    """A changed answer has shown that the game ended with the round before this one."""
    before = state.record.played[-2:-1] if state.tracks_empires else ()
    return any(played.round.number not in state.played_on and reasons(state, played.stages[-1]) for played in before)


def leaders(state: State) -> list[int]:
    best = max(score.total for score in state.scores)
    return [seat for seat in state.seats if state.scores[seat].total == best]


def winners(state: State) -> list[int]:
    """Until all who are tied have counted, they share the win."""
    held = {seat: state.entries[seat].tiebreak for seat in leaders(state)}
    if None in held.values():
        return list(held)
    return [seat for seat, count in held.items() if count == max(other or 0 for other in held.values())]


def yet_to_count(state: State) -> list[int]:
    """A hand that was worked out is counted before it breaks a tie."""
    tied = leaders(state)
    return [seat for seat in tied if len(tied) > 1 and seat not in state.counted]


def needs(state: State) -> list[list[Need]]:
    """By seat. A tie is only a tie once every total is known."""
    found = [list(entries.needs(entry, state.mix)) for entry in state.entries]
    known = all(entry.done for entry in state.entries) and all(n.given is not None for own in found for n in own)
    if known and len(tied := leaders(state)) > 1:
        for seat in tied:
            found[seat].append(Need(Needed.TIEBREAK, given=state.entries[seat].tiebreak))
    return found


def unmet_needs(state: State) -> Iterator[tuple[int, Need]]:
    """A seat is asked once its cards are in, since they decide what matters."""
    for seat, own in enumerate(needs(state)):
        yield from ((seat, need) for need in own if need.given is None and state.entries[seat].done)


def stage(state: State) -> Stage:
    if overrun(state):
        return Stage.OVERRUN
    if not state.round_over or state.unanswered():
        return Stage.PLAYING
    if state.ending is None:
        if state.tracks_empires:
            return Stage.PICKING
        return Stage.PLAYING if pool(state) or state.round.number in state.played_on else Stage.LAST_ROUND
    if state.ending == "looking":
        return Stage.LAST_LOOK
    if state.tracks_empires:
        return Stage.TIE_BREAK if yet_to_count(state) else Stage.FINISHED
    if not all(entry.done for entry in state.entries):
        return Stage.ENTERING
    return Stage.ASKING if any(unmet_needs(state)) else Stage.FINISHED


def warning(state: State) -> Message | None:
    """The end is near when one round could bring it."""
    empires, left = state.empires, pool(state)
    if state.ending and state.pool_seen_empty:
        return say("race.end.pool")
    if state.ending:
        return cause(state, empires) if state.tracks_empires else None
    if reasons(state, empires):
        return say("race.end.last-round", cause=cause(state, empires)) if empires else say("race.end.pool")
    placing = [_within_one_round(state, empire) for empire in empires]
    sizes = {seat: len(e.tableau) for seat, e in enumerate(empires) if len(e.tableau) + placing[seat] >= e.ends_at}
    if sizes:
        ahead = [seat for seat, size in sizes.items() if size == max(sizes.values())]
        return say("race.end.near-tableau", n=len(ahead), players=players(ahead), cards=sizes[ahead[0]])
    chips = sum(_chips_within_one_round(state, empire) for empire in empires)
    # Without the tableaus, one round's chips can only be guessed.
    if left <= (max(chips, 2 * len(empires)) if empires else 3 * len(state.seats)):
        return say("race.end.near-pool", n=left)
    most = max((empire.prestige for empire in empires), default=0)
    ahead = [seat for seat, empire in enumerate(empires) if empire.prestige == most]
    if most and any(e.prestige + _prestige(e, placing[seat]) >= ENDING_PRESTIGE for seat, e in enumerate(empires)):
        return say("race.end.near-prestige", n=len(ahead), players=players(ahead), prestige=most)
    return None


def _within_one_round(state: State, empire: Empire) -> int:
    """By how many cards a tableau can grow. A development that allows a second world works in its own round."""
    repeats, kinds = 2 if state.advanced else 1, (SecondWorld, ConquerWithLeftovers)
    held = sum(bool(empire.powers(kind)) for kind in kinds)
    in_deck = sum(kind in kinds_of_power(state.record.sets) for kind in kinds)
    return repeats + repeats * (1 + min(in_deck, held + repeats))


def _chips_within_one_round(state: State, empire: Empire) -> int:
    multiplier = 3 if empire.prestige and not empire.spent else 2
    exchanged = sum(power.gain.vp for _, power in empire.powers(Exchange) if empire.prestige)
    return multiplier * (best_gain(empire).vp + total(empire.terms(Figure.VP_IN_CONSUME)) + exchanged)


def _prestige(empire: Empire, placing: int) -> int:
    """An estimate for one round: one for each card placed, and what its powers give."""
    powers = (power for card in empire.cards for power in card.powers)
    return placing + best_gain(empire).prestige + sum(power.gives_prestige for power in powers)


def totals(empires: Sequence[Empire]) -> tuple[int, ...]:
    return tuple(score_of(empire).total for empire in empires)


def result(state: State) -> Result | None:
    return standing(state) if stage(state) is Stage.FINISHED else None


def standing(state: State) -> Result:
    scores = tuple(score.total for score in state.scores)
    starts = (entries.start_world(entry, state.mix) for entry in state.entries)
    scorable = state.tracks_empires or (state.ending and all(entry.cards or entry.done for entry in state.entries))
    recent = (totals(played.stages[-1]) for played in state.record.played[:-1])
    return Result(
        winners=tuple(winners(state)) if scorable else (),
        scores=scores,
        roles=tuple(card.name if card else "" for card in starts),
        sources=tuple(tuple((item.source, item.vp) for item in score.sources) for score in state.scores),
        # At the lighter depths the tableaus are known only at the end, and chips alone are no score.
        rounds=chart.spread(state, (*state.earlier_scores, *recent, scores)) if state.tracks_empires else (),
        timed=state.depth is not Depth.SCORE or state.round.number > 0,
        cause=cause(state, state.empires) if state.tracks_empires and reasons(state, state.empires) else None,
        decider=_tie_break(state) if scorable else None,
    )


def _tie_break(state: State) -> Message | None:
    won = winners(state)
    beaten = [seat for seat in leaders(state) if seat not in won]
    if not beaten:
        return None
    most, second = (max(state.entries[seat].tiebreak or 0 for seat in seats) for seats in (won, beaten))
    return say("race.result.tie-break", players=players(beaten), most=most, second=second)
