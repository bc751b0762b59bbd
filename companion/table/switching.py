"""Which game is on the table: taking one off the shelf, and putting the last one away. Callers hold the transaction."""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.play.protocol import Game
from companion.play.refusals import BadInput, Outdated, Refusal
from companion.table.moves import Moves
from companion.table.running_game import RunningGame
from companion.table.snapshot import Snapshot
from companion.table.storage import records, settings, stored

Games = Mapping[str, Game[Any]]


def rules_of(games: Games, name: str) -> Game[Any]:
    if name not in games:
        raise BadInput("no-such-kind-of-game", game=name[:40], games=tuple(games))
    return games[name]


def load(
    connection: sqlite3.Connection, moves: Moves, games: Games, game_id: int, *, same_prompts: bool
) -> RunningGame:
    record = records.read(connection, game_id)
    with stored.undamaged():
        return moves.resume(rules_of(games, record.game), record, same_prompts=same_prompts)


def reopen(connection: sqlite3.Connection, moves: Moves, games: Games, snapshot: Snapshot) -> Snapshot:
    """With the game that was on the table when the companion stopped."""
    game_id = settings.read(connection, "game")
    if game_id is None:
        return snapshot
    try:
        return replace(snapshot, running_game=load(connection, moves, games, game_id, same_prompts=True))
    except Refusal as refusal:
        return replace(snapshot, notices=(refusal.message,))


def switch(connection: sqlite3.Connection, moves: Moves, snapshot: Snapshot, running: RunningGame) -> Snapshot:
    """The game that was on the table goes on the shelf, or into the history if it was finished."""
    old = snapshot.running_game
    # A damaged game stays as it is, and does not hold up the next.
    with suppress(Outdated):
        if old and old.result:
            moves.journal.archive(old.record.id, moves.journal.log(old.record.id))
        elif old:
            # Keys follow names into other games, where a seat could be claimed unseen by this game's players.
            for seat in range(len(old.record.players)):
                old = moves.withdraw(old, seat)
    settings.write(connection, "game", running.record.id)
    return replace(snapshot, running_game=running, notices=())
