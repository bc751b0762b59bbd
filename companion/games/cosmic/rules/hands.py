"""Hand sizes. What a hand holds is unknown, and a count that has gone wrong never stops a card being played."""

from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import FULL_HAND, Event, Position
from companion.play.messages import Message, player


def size(p: Position, seat: int) -> int:
    return p.players[seat].hand


def gain(p: Position, seat: int, n: int = 1) -> Position:
    return p.with_player(seat, hand=max(0, size(p, seat) + n))


def draw(p: Position, seat: int, n: int = 1) -> Position:
    """From the deck."""
    return gain(p, seat, n).after(Event("drew", seat)) if n else p


def discard(p: Position, seat: int, n: int, *, artifacts: int | None = None) -> Position:
    """`artifacts` is the most that there can be among them, where a rule says so."""
    n = min(n, size(p, seat))
    return gain(p, seat, -n).after(Event("discarded", seat, min(n, artifacts or n))) if n > 0 else p


def hand_over(p: Position, giver: int, receiver: int, n: int) -> Position:
    """A short hand gives what it has."""
    n = min(n, size(p, giver))
    return gain(gain(p, giver, -n), receiver, n)


def new_hand(p: Position, seat: int, keep: int = 0) -> Position:
    return draw(discard(p, seat, size(p, seat) - keep), seat, FULL_HAND)


def spend(p: Position, seat: int) -> Position:
    """Play one card."""
    if seat in p.encounter.from_hoard:
        return close_hoard(p.with_player(seat, hoard=max(0, p.players[seat].hoard - 1)), seat)
    return gain(p, seat, -1)


def close_hoard(p: Position, seat: int) -> Position:
    return p.with_encounter(from_hoard=tuple(other for other in p.encounter.from_hoard if other != seat))


def empty_handed(p: Position, seat: int) -> Message | None:
    """The warning for a card played from a hand that should have none."""
    if size(p, seat) or seat in p.encounter.from_hoard:
        return None
    return tell("warn.no-cards", player=player(seat))
