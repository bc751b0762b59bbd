"""Writing a backup. It holds no keys, no unrevealed picks and no secret deal, so it can be kept anywhere."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from io import BytesIO
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from companion.history.backup_format import (
    FORMAT,
    GALLERY,
    GAMES,
    MANIFEST,
    Ended,
    Manifest,
    Progress,
    SavedGame,
    SavedState,
)
from companion.play.protocol import Game, Step
from companion.play.refusals import Refusal
from companion.table import roster
from companion.table.database import reading
from companion.table.folder import DataFolder
from companion.table.storage import records, settings, stored
from companion.table.storage.journal import Journal, state_version
from companion.table.storage.records import Record
from vision.gallery import Gallery

PIECE_BYTES = 64 * 1024
# It stands in for the seed of a secret deal, which never leaves the server. A restore replaces it in turn.
NO_SEED = 0


@dataclass(frozen=True, slots=True)
class Written:
    games: int
    pictures: int
    # Games that could not be read, and are not in it.
    left_out: int


def file_name(now: datetime, *, left_out: int = 0) -> str:
    warning = f"-without-{left_out}-damaged" if left_out else ""
    return f"table-companion-{now:%Y-%m-%d-%H%M%S}{warning}.zip"


def write(folder: DataFolder, kinds: Mapping[str, Game[Any]], target: IO[bytes]) -> Written:
    """Play may go on meanwhile."""
    with ZipFile(target, "w") as archive:
        games, left_out = _write_games(archive, folder, kinds)
        pictures = sum(_write_picture(archive, name, path) for name, path in _pictures(folder, kinds).items())
    return Written(games, pictures, left_out)


def in_pieces(folder: DataFolder, kinds: Mapping[str, Game[Any]]) -> tuple[Written, Iterator[bytes]]:
    """The same file, made while it is sent. It needs no disk, which may be full, and one picture's worth of memory."""
    unsent, pictures = _Unsent(), _pictures(folder, kinds)
    # Once the sending has begun, there is no way to say why it failed.
    for path in pictures.values():
        with suppress(FileNotFoundError):
            path.open("rb").close()
    archive = ZipFile(unsent, "w")
    games, left_out = _write_games(archive, folder, kinds)

    def pieces() -> Iterator[bytes]:
        with archive:
            for name, path in pictures.items():
                _write_picture(archive, name, path)
                yield from unsent.take()
        yield from unsent.take()

    return Written(games, len(pictures), left_out), pieces()


class _Unsent:
    """The end of a file whose beginning has been sent. ZipFile seeks only within the entry that it is writing."""

    def __init__(self) -> None:
        self._sent, self._buffer = 0, BytesIO()

    def take(self) -> Iterator[bytes]:
        taken, self._sent, self._buffer = self._buffer, self.tell(), BytesIO()
        taken.seek(0)
        return iter(lambda: taken.read(PIECE_BYTES), b"")

    def write(self, data: bytes) -> int:
        return self._buffer.write(data)

    def tell(self) -> int:
        return self._sent + self._buffer.tell()

    def seek(self, position: int) -> None:
        self._buffer.seek(position - self._sent)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass


def _write_games(archive: ZipFile, folder: DataFolder, kinds: Mapping[str, Game[Any]]) -> tuple[int, int]:
    """With the manifest. Returns how many were written, and how many left out."""
    games = 0
    with reading(folder) as connection:
        on_the_table, running = settings.read(connection, "game"), None
        # The index can still list the games where a page of their table is damaged.
        ids = [game_id for (game_id,) in connection.execute("SELECT id FROM games INDEXED BY kinds")]
        for game_id in sorted(ids):
            with suppress(Refusal, sqlite3.DatabaseError), stored.undamaged():
                saved = _saved(connection, records.read(connection, game_id), kinds)
                archive.writestr(ZipInfo(f"{GAMES}/{game_id:06}.json"), saved.model_dump_json(), ZIP_DEFLATED)
                games += 1
                running = saved.uid if game_id == on_the_table and isinstance(saved.play, Progress) else running
        preferences = settings.read(connection, "preferences") or {}
        people = roster.read(connection) or roster.Roster()
        manifest = Manifest(
            format=FORMAT, preferences=preferences, on_the_table=running, here=people.here, away=people.away
        )
        archive.writestr(ZipInfo(MANIFEST), manifest.model_dump_json(), ZIP_DEFLATED)
    return games, len(ids) - games


def _pictures(folder: DataFolder, kinds: Iterable[str]) -> dict[str, Path]:
    """By their names in the backup."""
    return {
        f"{GALLERY}/{kind}/{path.name}": path
        for kind in kinds
        for path in Gallery(folder.gallery(kind)).pictures().values()
    }


def _write_picture(archive: ZipFile, name: str, path: Path) -> bool:
    try:
        archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_STORED)
    except FileNotFoundError:
        # The camera may unlearn a card at any time.
        return False
    return True


def _saved(connection: sqlite3.Connection, record: Record, kinds: Mapping[str, Game[Any]]) -> SavedGame:
    journal = Journal(connection)
    play = (
        Ended(at=record.ended, result=record.result, log=_log(journal, record))
        if record.result
        else _progress(journal, record, kinds[record.game])
    )
    fields = ("uid", "game", "players", "options", "date", "seconds")
    return SavedGame(**{name: getattr(record, name) for name in fields}, play=play)


def _log(journal: Journal, record: Record) -> tuple[Step, ...]:
    """A result is worth keeping without its log."""
    with suppress(Refusal, sqlite3.DatabaseError):
        return journal.log(record.id)
    return ()


def _progress(journal: Journal, record: Record, rules: Game[Any]) -> Progress:
    """Every state loses its secrets, since a pick that was changed before the reveal was never shown."""
    bookmark, steps = journal.bookmark(record.id), journal.steps(record.id)
    seats, states = range(len(record.players)), {}
    for at in journal.positions(record.id):
        # A damaged earlier state costs only that undo.
        with suppress(Refusal):
            state = reduce(rules.withdraw, seats, journal.state(record.id, at, rules))
            states[at] = rules.redeal(state, NO_SEED) if rules.redeal else state
    positions = [*(at for at in states if at < bookmark.position), bookmark.position]
    # The last steps may have been nothing but picks.
    while len(positions) > 1 and states[positions[-1]] == states[positions[-2]]:
        positions.pop()
    return Progress(
        bookmark=replace(bookmark, position=positions[-1], prompt_ids={}),
        steps={at: step for at, step in steps.items() if at <= positions[-1]},
        states={at: SavedState(version=state_version(rules), state=stored.dump(states[at])) for at in positions},
    )
