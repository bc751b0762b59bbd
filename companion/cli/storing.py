"""What `export`, `backup` and `restore` share."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

import click

from companion.cli.english import english
from companion.cli.games import GAMES
from companion.play.refusals import Refusal
from companion.table.database import UnusableFolder, explained
from companion.table.folder import DataFolder

RULES = {game.rules.name: game.rules for game in GAMES}


@contextmanager
def in_plain_words(data: DataFolder) -> Iterator[None]:
    try:
        with explained(data):
            yield
    except UnusableFolder as error:
        raise click.ClickException(str(error)) from None
    except Refusal as refusal:
        raise click.ClickException(english(refusal.message)) from None


def require_games(data: DataFolder) -> None:
    """A mistyped folder must not pass for one with nothing in it."""
    if not os.path.exists(data.database):  # noqa: PTH110 (Path.exists raises where the folder may not be entered)
        raise click.ClickException(f"No companion has kept anything in {data.path}. Name its folder with --data.")


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    """It never replaces a file, and leaves none that is half written. The name `-` is standard output."""
    piped = str(path) == "-"
    try:
        with nullcontext(sys.stdout.buffer) if piped else _created(path) as file:
            yield file
    except FileExistsError:
        raise click.ClickException(f"{path} exists already; choose another name.") from None
    except OSError as error:
        if error.filename not in (None, str(path)):
            raise click.ClickException(f"{error.filename} cannot be read: {error.strerror}.") from None
        target = "Standard output" if piped else path
        raise click.ClickException(f"{target} cannot be written: {error.strerror}.") from None


@contextmanager
def _created(path: Path) -> Iterator[IO[bytes]]:
    file = path.open("xb")
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise
