"""Data folders and backups as released formats wrote them. None is ever changed, and every later release opens all."""

from companion.cli.games import GAMES
from companion.history import backup_format, finished
from companion.table.database import SCHEMAS
from companion.table.keys import TABLE
from companion.table.storage import records


def contents(room):
    """What must outlast any migration. It takes each unfinished game off the shelf in turn."""
    ended = [
        [
            game.record.game,
            game.record.date,
            [[p.name, p.role, p.score, p.won] for p in game.places],
            game.result.ending,
        ]
        for game in finished.every(room.connection)
    ]
    running = []
    for record in records.readable(room.connection, "SELECT id FROM games WHERE result IS NULL ORDER BY id"):
        game = room.table.resume(record.id).result().running_game
        required = [[prompt.kind, prompt.seat] for prompt in game.prompts_for(TABLE).values() if prompt.required]
        running.append([record.game, list(record.players), list(game.rules.standing(game.state).scores), required])
    snapshot = room.table.snapshot
    people = sorted([p.name, p.colour, p.shape] for p in (*snapshot.roster.here, *snapshot.roster.away))
    return {"ended": ended, "running": running, "preferences": dict(snapshot.preferences), "people": people}


def versions():
    """A change to any of these makes a new format."""
    states = {game.rules.name: len(game.rules.migrations) + 1 for game in GAMES}
    return {"database": len(SCHEMAS), "backup": backup_format.FORMAT, "states": states}
