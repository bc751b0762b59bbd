"""Reading a backup, which may be anything that someone picked on their phone."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from companion.history.backup_format import (
    FORMAT,
    GALLERY,
    GAMES,
    MANIFEST,
    Ended,
    Manifest,
    Progress,
    SavedGame,
    Version,
)
from companion.play.messages import Message
from companion.play.protocol import Game
from companion.play.refusals import BadInput, Outdated
from companion.table import names
from companion.table.storage import preferences, records
from companion.table.storage.journal import load_state
from vision.archives import open_zip, unpack
from vision.errors import GalleryError, TooLarge
from vision.formats import is_picture

MOST_PARTS = 50_000
LARGEST_GAME = 8_000_000
LARGEST_PICTURE = 50_000_000
LARGEST_UNPACKED = 2_000_000_000
_FILE_NAME = re.compile(r"[^/\\\x00-\x1f]{1,200}")

# From the players' names to what puts a message into words.
WordingFor = Callable[[Sequence[str]], Callable[[Message], str]]


class Backup:
    def __init__(self, archive: ZipFile, kinds: Mapping[str, Game[Any]], wording: WordingFor) -> None:
        self._archive, self._kinds, self._wording = archive, kinds, wording
        entries = archive.infolist()
        if sum(entry.file_size for entry in entries) > LARGEST_UNPACKED:
            raise BadInput("backup.too-large", part="*")
        # A Mac unpacks what it downloads, and packs it again inside a folder.
        top = next((e.filename.removesuffix(MANIFEST) for e in entries if e.filename.split("/")[-1] == MANIFEST), None)
        if top is None:
            raise BadInput("backup.not-a-backup")
        self._parts = {
            e.filename.removeprefix(top): e for e in entries if e.filename.startswith(top) and not e.is_dir()
        }
        with self._part(MANIFEST, LARGEST_GAME) as text:
            if Version.model_validate_json(text).format > FORMAT:
                raise Outdated("backup.newer")
            self.manifest = Manifest.model_validate_json(text)
            for name, value in self.manifest.preferences.items():
                preferences.check(name, value)
            names.tidy([person.name for person in (*self.manifest.here, *self.manifest.away)])

    def games(self) -> Iterator[SavedGame]:
        for name in sorted(name for name in self._parts if re.fullmatch(rf"{GAMES}/\d+\.json", name)):
            with self._part(name, LARGEST_GAME) as text:
                game = SavedGame.model_validate_json(text)
                self._check(game)
            yield game

    def pictures(self) -> Iterator[tuple[str, str, bytes]]:
        """The game, the file's name and its bytes. Whatever else was put among them is passed over."""
        for name in self._parts:
            folder, kind, file = [*name.split("/", 2), "", ""][:3]
            if folder == GALLERY and kind in self._kinds and _FILE_NAME.fullmatch(file) and is_picture(file):
                with self._part(name, LARGEST_PICTURE) as picture:
                    yield kind, file, picture

    @contextmanager
    def _part(self, name: str, limit: int) -> Iterator[bytes]:
        entry: ZipInfo = self._parts[name]
        if entry.file_size > limit:
            raise BadInput("backup.too-large", part=name[:100])
        try:
            yield unpack(self._archive, entry)
        except (GalleryError, ValueError, TypeError, LookupError, ArithmeticError):
            raise BadInput("backup.damaged", part=name[:100]) from None

    def _check(self, game: SavedGame) -> None:
        if game.game not in self._kinds:
            raise Outdated("backup.newer")
        names.tidy(game.players)
        if isinstance(game.play, Ended):
            whole = records.fits(game.play.result, len(game.players))
        else:
            whole = _can_go_on(game.play, self._kinds[game.game], len(game.players))
            # The table's page names the step that Undo would remove.
            for position in game.play.states:
                self._wording(game.players)(game.play.steps[position].text)
        if not whole:
            raise ValueError("its parts do not agree")


def _can_go_on(play: Progress, rules: Game[Any], seats: int) -> bool:
    states = {at: load_state(rules, saved.version, saved.state) for at, saved in play.states.items()}
    state = states[play.bookmark.position]
    rules.view(state, None)
    if not {len(play.bookmark.colours), len(play.bookmark.shapes)} <= {0, seats}:
        return False
    return bool(rules.prompts(state)) and len(rules.colours(state)) == seats and 0 <= play.bookmark.played < 2**31


@contextmanager
def opened(source: IO[bytes], kinds: Mapping[str, Game[Any]], wording: WordingFor) -> Iterator[Backup]:
    try:
        archive = open_zip(source, most_files=MOST_PARTS)
    except TooLarge:
        raise BadInput("backup.too-large", part="*") from None
    except GalleryError:
        raise BadInput("backup.not-a-backup") from None
    with archive:
        yield Backup(archive, kinds, wording)
