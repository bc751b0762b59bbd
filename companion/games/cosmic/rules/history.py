"""The state: a checkpoint at the start of the encounter, and the moves made since.

The position is worked out from those, so a move can be changed, cancelled or put in late while the others stand.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from companion.games.cosmic.rules import board, corrections, flow
from companion.games.cosmic.rules.asks import Ask
from companion.games.cosmic.rules.corrections import Fix
from companion.games.cosmic.rules.position import Position
from companion.play.messages import Message
from companion.play.refusals import Refusal

CORRECTION: Final = "correction"
# A card that was played has left the hand, however the moves around it change.
CARDS: Final = ("artifact", "zap", "flare")
# Answers that wait for their question to come round again while an earlier one is asked anew.
PATIENT: Final = ("launch", "invite", "ally", "ally-ships", "encounter-card", "reinforce")


@dataclass(frozen=True, slots=True)
class Move:
    number: int
    kind: str
    seat: int | None
    choice: str
    label: Message
    # The players overruled a warning to make it.
    overruled: bool = False
    cancels: tuple[int, ...] = ()
    fix: Fix | None = None
    # The move since which it no longer fits. It comes back if that one is cancelled.
    dropped_by: int | None = None
    waiting: bool = False
    # It cut short a fleet whose ships were still being picked.
    hasty: bool = False


@dataclass(frozen=True, slots=True)
class State:
    checkpoint: Position
    moves: tuple[Move, ...]
    # Kept so that only a change to the past has to replay it.
    position: Position
    # How many commands there have been, which numbers the moves and keeps prompt keys apart.
    count: int = 0
    # The last command that changed the past or went back to look at it.
    rewritten: int = 0
    # How often a deal's clock has run out. A deal that is reopened after that gets a fresh one.
    timeouts: int = 0
    # How often each question has been unfolded to show its rare choices, or folded again.
    unfolded: dict[str, int] = field(default_factory=dict)
    # The move that the table has gone back to, in order to change it or to put something before it.
    revising: int | None = None
    # Foreign colonies each time the turn has gone round the table.
    rounds: tuple[tuple[int, ...], ...] = ()
    turns: int = 0

    def move(self, number: int | None) -> Move | None:
        return next((move for move in self.moves if move.number == number and move.dropped_by is None), None)


def find(asks: Iterable[Ask], move: Move) -> Ask | None:
    """A move that once waited for a whole fleet waits again when that fleet is picked anew."""
    own = (ask for ask in asks if (ask.kind, ask.seat) == (move.kind, move.seat))
    return next((ask for ask in own if move.hasty or not ask.hasty), None)


def cancelled(moves: Sequence[Move]) -> set[int]:
    """Newest first, since a card that is itself cancelled cancels nothing."""
    numbers: set[int] = set()
    for move in sorted(moves, key=lambda move: -move.number):
        if move.number not in numbers and move.dropped_by is None:
            numbers.update(move.cancels)
    return numbers


def _redo(p: Position, move: Move, *, void: bool) -> Position | None:
    """The position after a move, or None if it no longer fits."""
    after = _attempt(p.with_encounter(replaying=move.number), move, void=void)
    return after and after.with_encounter(replaying=None)


def _attempt(p: Position, move: Move, *, void: bool) -> Position | None:
    if move.fix:
        try:
            return p if void else corrections.correct(p, move.fix, move.number)
        except Refusal:
            return None
    ask = find(flow.asks(p), move)
    if ask is None:
        return None
    if ask.timer and move.choice == ask.timer.choice:
        return flow.answer(p, ask, ask.timeout, move.number)
    choice = ask.find(move.choice)
    if choice is None or (choice.warning and not move.overruled and move.kind not in CARDS):
        return None
    return flow.answer(p, ask, choice.fizzle if void else choice.effect, move.number, cancelled=void)


def position_before(state: State, number: int) -> Position:
    p, void = state.checkpoint, cancelled(state.moves)
    for move in state.moves:
        if move.number == number:
            break
        if move.dropped_by is None:
            p = _redo(p, move, void=move.number in void) or p
    return p


def _afresh(state: State, p: Position) -> State:
    """A new encounter is a new checkpoint."""
    seats, rounds = len(p.players), state.rounds
    turns = state.turns + (p.encounter.offense - state.checkpoint.encounter.offense) % seats
    if turns // seats > len(rounds):
        rounds = (*rounds, tuple(board.foreign_colonies(p, seat) for seat in p.seats))
    return State(p, (), p, state.count, timeouts=state.timeouts, rounds=rounds, turns=turns)


def extend(state: State, move: Move, p: Position) -> State:
    """Add a move that led to `p`, and then any that were waiting for it."""
    if p.encounter.number != state.checkpoint.encounter.number:
        return _afresh(state, p)
    moves = [*state.moves, move]
    for old in state.moves:
        if old.waiting and find(flow.asks(p), old):
            after = _redo(p, old, void=False)
            moves[moves.index(old)] = replace(old, waiting=False)
            if after:
                p = after
                moves.append(replace(old, dropped_by=None, waiting=False))
    return replace(state, moves=tuple(moves), position=p)


def insert(state: State, move: Move, *, before: int | None = None, after: int | None = None) -> State:
    """Put a move into the past, or at the end if it only cancels something there."""
    anchor = state.move(before or after)
    at = state.moves.index(anchor) + (before is None) if anchor else len(state.moves)
    undone, chain = set(move.cancels), sorted(state.moves, key=lambda old: -old.number)
    for old in chain:
        undone.update(old.cancels if old.number in undone else ())
    moves = [replace(old, dropped_by=None, waiting=False) if old.dropped_by in undone else old for old in state.moves]
    taken_along = [old for old in moves[at:] if old.number == _opened_hoard(state.position, move)]
    rest = [old for old in moves[at:] if old not in taken_along]
    return _replay(state, (*moves[:at], *taken_along, move, *rest))


def _opened_hoard(p: Position, move: Move) -> int | None:
    """The move which said that this card comes from a hoard. It has to stay ahead of the card."""
    if move.kind in CARDS and move.seat is not None and move.seat in p.encounter.from_hoard:
        return p.encounter.uses[move.seat].moves[-1]
    return None


def exchange(state: State, old: Move, new: Move | None) -> State:
    """Take a move out. It is kept as dropped, so that its question is never asked under the same key again."""
    at = state.moves.index(old)
    pair = (replace(old, dropped_by=0), *([new] if new else []))
    return _replay(state, (*state.moves[:at], *pair, *state.moves[at + 1 :]))


def _replay(state: State, moves: Sequence[Move]) -> State:
    p, void, kept = state.checkpoint, cancelled(moves), []
    for move in moves:
        if move.dropped_by is None:
            after = _redo(p, move, void=move.number in void)
            if after and after.encounter.number != p.encounter.number:
                return _afresh(state, after)
            if after is None:
                waiting = move.kind in PATIENT and find(flow.asks(p), move) is None
                move = replace(move, dropped_by=state.count, waiting=waiting)
            p = after or p
        kept.append(move)
    if cancelled(kept) != void:
        return _replay(state, kept)
    return replace(state, moves=tuple(kept), position=p, rewritten=state.count, revising=None)
