"""The state: a checkpoint at the start of the encounter, and the moves made since.

The position is worked out from those, so a move can be changed, cancelled or put in late while the others stand.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Final

from companion.games.cosmic.rules import board, corrections, flow
from companion.games.cosmic.rules.asks import Ask
from companion.games.cosmic.rules.corrections import Fix
from companion.games.cosmic.rules.draft import Draft
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.seating import Checklist
from companion.games.cosmic.rules.subjects import Subject, Topic
from companion.play.deriving import Deriving
from companion.play.messages import Message
from companion.play.refusals import Refusal

CORRECTION: Final = "correction"
# A card that was played has left the hand, however the moves around it change.
CARDS: Final = ("artifact", "zap", "flare")
# Answers that wait for their question to come round again while an earlier one is asked anew.
WAITING_KINDS: Final = ("launch", "defenders", "invite", "ally", "ally-ships", "kicker", "encounter-card", "reinforce")


@dataclass(frozen=True, slots=True)
class Move:
    number: int
    topic: Topic
    choice: str
    label: Message
    # What the choice meant when it was made.
    subject: Subject | None = None
    # The players overruled a warning to make it.
    overruled: bool = False
    cancels: tuple[int, ...] = ()
    fix: Fix | None = None
    # A correction that a player sent from their own seat.
    from_seat: bool = False
    # The move since which it no longer fits. It comes back if that one is cancelled.
    dropped_by: int | None = None
    waiting: bool = False
    # It cut short a fleet whose ships were still being picked.
    closes_fleet: bool = False


@dataclass(frozen=True, slots=True)
class Laid:
    """An answer that was given face down. It becomes a move at the reveal."""

    topic: Topic
    choice: str
    label: Message
    # How often its player has thought again.
    changes: int = 0
    # It came from its player's own device, so the table has not seen it.
    unseen: bool = False


@dataclass(frozen=True)
class State(Deriving):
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
    # These two are the only secrets in the state.
    laid: tuple[Laid, ...] = ()
    draft: Draft | None = None
    # Until play begins.
    checklist: Checklist | None = None

    @cached_property
    def standing(self) -> tuple[Move, ...]:
        """The moves that have not been dropped. No two of them have the same number."""
        return tuple(move for move in self.moves if move.dropped_by is None)

    def move(self, number: int | None) -> Move | None:
        return next((move for move in self.standing if move.number == number), None)

    @cached_property
    def shown(self) -> Position:
        """The present, or the moment that the table has gone back to."""
        return position_before(self, self.revising) if self.revising else self.position

    @cached_property
    def asks(self) -> list[Ask]:
        """The questions of the moment that is shown."""
        return flow.asks(self.shown)

    def with_laid(self, laid: tuple[Laid, ...]) -> "State":
        """No question depends on what lies face down, so they are not worked out again."""
        state = replace(self, laid=laid)
        object.__setattr__(state, "asks", self.asks)
        return state


def find(asks: Iterable[Ask], move: Move) -> Ask | None:
    """A move that once waited for a whole fleet waits again when that fleet is picked anew."""
    own = (ask for ask in asks if ask.topic == move.topic)
    return next((ask for ask in own if move.closes_fleet or not ask.closes_fleet), None)


def cancelled(moves: Sequence[Move]) -> set[int]:
    """Newest first, since a card that is itself cancelled cancels nothing."""
    numbers: set[int] = set()
    for move in sorted(moves, key=lambda move: -move.number):
        if move.number not in numbers and move.dropped_by is None:
            numbers.update(move.cancels)
    return numbers


def _redo(p: Position, move: Move, *, void: bool) -> tuple[Position, Move] | None:
    """The position after a move and the move as it now reads, or None if it no longer fits."""
    if redone := _attempt(p.with_encounter(replace(p.encounter, replaying=move.number)), move, void=void):
        p, move = redone
        return p.with_encounter(replace(p.encounter, replaying=None)), move
    return None


def _attempt(p: Position, move: Move, *, void: bool) -> tuple[Position, Move] | None:
    if move.fix:
        try:
            return p if void else corrections.correct(p, move.fix, move.number, from_seat=move.from_seat), move
        except Refusal:
            return None
    ask = find(flow.asks(p), move)
    if ask is None:
        return None
    if ask.timer and move.choice == ask.timer.choice:
        return flow.answer(p, ask, ask.timeout, move.number), move
    choice = ask.find(move.choice)
    if choice is None or (choice.warning and not move.overruled and move.topic.kind not in CARDS):
        return None
    if void:
        return flow.answer(p, ask, choice.if_cancelled, move.number, cancelled=True), move
    effect = choice.as_meant(move.subject) if choice.as_meant and move.subject else None
    if effect is None and choice.subject != move.subject:
        # What it meant can no longer be done, so the list of answers must say what is done instead.
        move = replace(move, subject=choice.subject, label=choice.label)
    return flow.answer(p, ask, effect or choice.effect, move.number), move


def position_before(state: State, number: int) -> Position:
    p, void = state.checkpoint, cancelled(state.moves)
    for move in state.standing:
        if move.number == number:
            break
        p, _ = _redo(p, move, void=move.number in void) or (p, move)
    return p


def _new_checkpoint(state: State, p: Position) -> State:
    seats, rounds = len(p.players), state.rounds
    turns = state.turns + (p.encounter.whose_turn - state.checkpoint.encounter.whose_turn) % seats
    if turns // seats > len(rounds):
        rounds = (*rounds, tuple(board.foreign_colonies(p, seat) for seat in p.seats))
    return State(p, (), p, state.count, timeouts=state.timeouts, rounds=rounds, turns=turns)


def extend(state: State, move: Move, p: Position) -> State:
    """Add a move that led to `p`, and then any that were waiting for it."""
    if p.encounter.number != state.checkpoint.encounter.number:
        return _new_checkpoint(state, p)
    moves = [*state.moves, move]
    for old in state.moves:
        if old.waiting and find(flow.asks(p), old):
            moves[moves.index(old)] = replace(old, waiting=False)
            if redone := _redo(p, old, void=False):
                p, revived = redone
                moves.append(replace(revived, dropped_by=None, waiting=False))
    return replace(state, moves=tuple(moves), position=p)


def insert_before(state: State, move: Move, anchor: int | None) -> State:
    """Put a move into the past. With no anchor it goes at the end, and only cancels something there."""
    old = state.move(anchor)
    return _insert(state, move, state.moves.index(old) if old else len(state.moves))


def insert_after(state: State, move: Move, anchor: int) -> State:
    old = state.move(anchor)
    return _insert(state, move, state.moves.index(old) + 1 if old else len(state.moves))


def _insert(state: State, move: Move, at: int) -> State:
    undone = set(move.cancels)
    for old in sorted(state.moves, key=lambda old: -old.number):
        if old.number in undone:
            undone.update(old.cancels)
    moves = [replace(old, dropped_by=None, waiting=False) if old.dropped_by in undone else old for old in state.moves]
    taken_along = [old for old in moves[at:] if old.number == _opened_pile(state.position, move)]
    rest = [old for old in moves[at:] if old not in taken_along]
    return _replay(state, (*moves[:at], *taken_along, move, *rest))


def _opened_pile(p: Position, move: Move) -> int | None:
    """The move which said that this card comes from a pile beside the hand. It has to stay ahead of the card."""
    seat = move.topic.seat
    if move.topic.kind in CARDS and seat is not None and seat in p.encounter.open_piles:
        return p.encounter.uses[seat].moves[-1]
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
            if redone := _redo(p, move, void=move.number in void):
                p, move = redone
            else:
                waiting = move.topic.kind in WAITING_KINDS and find(flow.asks(p), move) is None
                move = replace(move, dropped_by=state.count, waiting=waiting)
            if p.encounter.number != state.checkpoint.encounter.number:
                return _new_checkpoint(state, p)
        kept.append(move)
    if cancelled(kept) != void:
        return _replay(state, kept)
    return replace(state, moves=tuple(kept), position=p, rewritten=state.count, revising=None)
