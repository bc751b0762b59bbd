"""Adding a backup's games, settings and cards to those that are there. Nothing is replaced or removed."""

import os
import secrets
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from typing import IO, Any, TypeVar

from companion.history import backup_reader
from companion.history.backup_format import Ended, SavedGame
from companion.play.protocol import Game
from companion.play.refusals import Refusal
from companion.table.folder import DataFolder
from companion.table.queue import Unavailable
from companion.table.roster import Roster
from companion.table.storage import records
from companion.table.storage.journal import Journal
from companion.table.storage.records import Record
from companion.table.storage.saving import NotSaved
from companion.table.table import Table
from vision.gallery import Gallery

T = TypeVar("T")

# Few enough that play never waits long for its turn.
GAMES_AT_ONCE = 20
BUSY_TRIES = 12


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
        added: dict[str | None, int] = {}
        games = backup.games()
        try:
            while some := list(islice(games, GAMES_AT_ONCE)):
                added |= _patiently(partial(table.write, partial(_add_games, some, table)))
            pictures = sum([_add_picture(folder.gallery(kind), name, data) for kind, name, data in backup.pictures()])
        except NotSaved as failure:
            raise Unavailable("backup.unwritten", **failure.message.args) from failure
        except OSError as error:
            raise Unavailable("backup.unwritten", cause=error.strerror or str(error)) from error
    for name, value in backup.manifest.preferences.items():
        if name not in table.snapshot.preferences:
            _patiently(partial(table.prefer, name, value))
    people = Roster(away=backup.manifest.away).only(backup.manifest.here)
    _patiently(partial(table.arrange, None, lambda roster: roster if roster.here or roster.away else people))
    if table.snapshot.running_game is None and backup.manifest.on_the_table in added:
        _patiently(partial(table.resume, added[backup.manifest.on_the_table]))
    return Restored(len(added), pictures, in_it - len(added))


def _patiently(command: Callable[[], Future[T]]) -> T:
    """Another program may be writing to the database. Each try waits five seconds for it."""
    for _ in range(BUSY_TRIES - 1):
        try:
            return command().result()
        except NotSaved as failure:
            if not failure.busy:
                raise
    return command().result()


def _add_games(games: Sequence[SavedGame], table: Table, connection: sqlite3.Connection) -> dict[str | None, int]:
    """Their ids here, by their uids in the backup."""
    added: dict[str | None, int] = {}
    for game in games:
        rules, here = table.games[game.game], records.copies(connection, game.uid)
        if not any(_holds(connection, game_id, game, rules) for game_id in here):
            added[game.uid] = _add_game(connection, game, taken=set(here.values()))
            _deal_again(Journal(connection), added[game.uid], rules)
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


def _add_game(connection: sqlite3.Connection, game: SavedGame, taken: set[str]) -> int:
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
        journal.store_json(record.id, position, saved.version, saved.state)
    journal.mark(record, play.bookmark, None)
    return record.id


def _deal_again(journal: Journal, game_id: int, rules: Game[Any]) -> None:
    """Whoever holds the backup can read what was dealt in it."""
    if rules.redeal is None:
        return
    seed = secrets.randbits(63)
    for position in journal.positions(game_id):
        with suppress(Refusal):
            state = journal.state(game_id, position, rules)
            if (dealt := rules.redeal(state, seed)) != state:
                journal.store(game_id, position, rules, dealt)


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
