"""Adding a backup's games, settings and cards to those that are there. Nothing is replaced or removed."""

import os
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from pathlib import Path
from typing import IO, Any

from companion.history import backup_reader
from companion.history.backup_format import Ended, SavedGame
from companion.play.protocol import Game
from companion.play.refusals import Refusal
from companion.table.database import connect, transaction
from companion.table.folder import DataFolder
from companion.table.queue import Unavailable
from companion.table.storage import records
from companion.table.storage.journal import Journal, load_state
from companion.table.storage.records import Record
from companion.table.table import Table
from vision.gallery import Gallery

# Few enough that the table never waits long for the file.
GAMES_AT_ONCE = 20


@dataclass(frozen=True, slots=True)
class Restored:
    games: int
    pictures: int
    already_here: int


def restore(source: IO[bytes], folder: DataFolder, table: Table, wording: backup_reader.WordingFor) -> Restored:
    with backup_reader.opened(source, table.games, wording) as backup:
        # All of it is read once before anything is written.
        in_it = sum(1 for _ in backup.games())
        for _ in backup.pictures():
            pass
        try:
            added = _add_games(backup.games(), folder, table)
            pictures = sum([_add_picture(folder.gallery(kind), name, data) for kind, name, data in backup.pictures()])
        except (OSError, sqlite3.Error) as error:
            raise Unavailable("backup.unwritten", cause=getattr(error, "strerror", None) or str(error)) from error
    for name, value in backup.manifest.preferences.items():
        if name not in table.snapshot.preferences:
            table.prefer(name, value).result()
    if table.snapshot.running_game is None and backup.manifest.on_the_table in added:
        table.resume(added[backup.manifest.on_the_table]).result()
    return Restored(len(added), pictures, in_it - len(added))


def _add_games(games: Iterable[SavedGame], folder: DataFolder, table: Table) -> dict[str | None, int]:
    """Their ids here, by their uids in the backup."""
    added: dict[str | None, int] = {}
    games = iter(games)
    with connect(folder) as connection:
        while some := list(islice(games, GAMES_AT_ONCE)):
            with transaction(connection):
                for game in some:
                    rules, here = table.games[game.game], records.copies(connection, game.uid)
                    if not any(_holds(connection, game_id, game, rules) for game_id in here):
                        added[game.uid] = _add_game(connection, game, rules, taken=set(here.values()))
    return added


def _holds(connection: sqlite3.Connection, game_id: int, game: SavedGame, rules: Game[Any]) -> bool:
    """Whether a game that is here has every step of the backup's. One that has lost only its log gets that back."""
    journal, play = Journal(connection), game.play
    try:
        result = records.read(connection, game_id).result
        if result is None:
            journal.state(game_id, journal.bookmark(game_id).position, rules)
    except Refusal:
        return False
    try:
        log = journal.log(game_id)
    except Refusal:
        log = ()
    if not isinstance(play, Ended):
        return log[: len(play.steps)] == tuple(step for _, step in sorted(play.steps.items()))
    if result == play.result and not log:
        journal.archive(game_id, play.log)
    return result == play.result or (bool(play.log) and log[: len(play.log)] == play.log)


def _add_game(connection: sqlite3.Connection, game: SavedGame, rules: Game[Any], taken: set[str]) -> int:
    journal, play = Journal(connection), game.play
    numbered = (f"{game.uid.partition('_')[0]}_{number}" for number in count(2))
    uid = next(uid for uid in chain([game.uid], numbered) if uid not in taken)
    record = Record(0, uid, game.game, game.players, game.options, game.date.isoformat(), game.seconds)
    if isinstance(play, Ended):
        record = records.add(connection, replace(record, ended=play.at, result=play.result))
        journal.archive(record.id, play.log)
        return record.id
    record = records.add(connection, record)
    for position, step in play.steps.items():
        journal.note(record.id, position, step)
    for position, saved in play.states.items():
        journal.store(record.id, position, rules, load_state(rules, saved.version, saved.state))
    journal.mark(record, play.bookmark, None)
    return record.id


def _add_picture(gallery: Path, name: str, picture: bytes) -> bool:
    if Path(name).stem in Gallery(gallery).pictures():
        return False
    gallery.mkdir(parents=True, exist_ok=True)
    # Renamed into place, so that the recogniser never reads half a picture.
    draft = gallery / ".restoring"
    try:
        with draft.open("wb") as file:
            file.write(picture)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(gallery / name)
    finally:
        draft.unlink(missing_ok=True)
    return True
