"""Players and their phones: claiming a seat, joining before a game, a new name. Callers hold the transaction."""

import sqlite3
from dataclasses import replace

from companion.play.refusals import BadInput
from companion.table import keys, names, notices
from companion.table.moves import Moves, check_seat
from companion.table.roster import MOST_PLAYERS
from companion.table.snapshot import Snapshot
from companion.table.storage import records


def claim(connection: sqlite3.Connection, moves: Moves, snapshot: Snapshot, seat: int) -> Snapshot:
    check_seat(snapshot.running(), seat)
    return replace(_taken_over(moves, snapshot, seat), keyring=keys.issue(connection, snapshot.players[seat]))


def release(connection: sqlite3.Connection, snapshot: Snapshot, seat: int) -> Snapshot:
    """A player goes on without their phone."""
    check_seat(snapshot.running(), seat)
    key = snapshot.keyring.of(snapshot.players[seat])
    return replace(snapshot, keyring=keys.revoke(connection, key)) if key else snapshot


def without_phones(moves: Moves, before: Snapshot, after: Snapshot) -> Snapshot:
    """The table reads the private prompts of a seat that has lost its phone, so that seat is first dealt new ones."""
    was, running = before.running_game, after.running_game
    if was is None or running is None or was.record.id != running.record.id:
        return after
    for seat in [prompt.seat for prompt in running.asked.values() if prompt.private and prompt.seat is not None]:
        if before.has_phone(seat) and not after.has_phone(seat):
            running = moves.withdraw(running, seat)
    return after if running is after.running_game else replace(after, running_game=running)


def check_no_phone(snapshot: Snapshot, name: str, held: str | None) -> None:
    present = snapshot.roster.find(name) or snapshot.seat_of(name) is not None
    if present and snapshot.keyring.of(name) not in (None, held):
        raise BadInput("name-has-phone", name=name)


def join(connection: sqlite3.Connection, moves: Moves, snapshot: Snapshot, name: str, held: str | None) -> Snapshot:
    """A phone says whose it is. It gives up the key that it `held`, unless that is this player's already."""
    seat = snapshot.seat_of(name)
    # A seat in the last game does not put them in the next. It is theirs even when there is no room in that.
    if not snapshot.roster.find(name) and (seat is None or len(snapshot.roster.here) < MOST_PLAYERS):
        snapshot = replace(snapshot, roster=snapshot.roster.adding(name))
    if snapshot.keyring.player(held) == names.identity(name):
        return snapshot
    if held:
        keys.revoke(connection, held)
    if seat is None:
        return replace(snapshot, keyring=keys.issue(connection, name))
    return claim(connection, moves, snapshot, seat)


def rename(connection: sqlite3.Connection, moves: Moves, snapshot: Snapshot, old: str, new: str) -> Snapshot:
    records.rename(connection, old, new, may_be_new=snapshot.roster.known(old) is not None)
    # Two who become one may both have a phone. That of the one who is playing, or else here, stays.
    by_precedence = sorted(
        (old, new), key=lambda name: (snapshot.seat_of(name) is None, not snapshot.roster.find(name))
    )
    keeper = next((name for name in by_precedence if snapshot.keyring.of(name)), new)
    seat = next((seat for seat in map(snapshot.seat_of, by_precedence) if seat is not None), None)
    if seat is not None and snapshot.keyring.of(keeper) and snapshot.seat_of(keeper) is None:
        snapshot = _taken_over(moves, snapshot, seat)
    if keeper == old:
        keyring = keys.hand_over(connection, old, new)
    elif (spare := snapshot.keyring.of(old)) and spare != snapshot.keyring.of(new):
        keyring = keys.revoke(connection, spare)
    else:
        keyring = snapshot.keyring
    running = snapshot.running_game
    if running:
        running = replace(running, record=records.read(connection, running.record.id))
    return replace(snapshot, running_game=running, keyring=keyring)


def _taken_over(moves: Moves, snapshot: Snapshot, seat: int) -> Snapshot:
    """A phone that comes to a seat must not find its pick there, and everyone is told."""
    running = snapshot.running()
    claimed = moves.withdraw(running, seat)
    only_dealt = any(p.private and p.seat == seat and not p.answered for p in running.asked.values())
    told = notices.with_claim(snapshot, seat, moves.now, withdrawn=claimed.state != running.state and not only_dealt)
    return replace(snapshot, running_game=claimed, notices=told)
