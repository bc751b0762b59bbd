"""The bodies of requests."""

import codecs
import datetime
import errno
import shutil
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Annotated, Any, TypeVar

from flask import request
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from pydantic_core import from_json

from companion.play.messages import say
from companion.play.refusals import BadInput, parse
from companion.table.queue import Unavailable
from companion.web.serving import access
from companion.web.serving.limits import LARGEST_JSON
from companion.web.site import site

Id = Annotated[str, Field(min_length=1, max_length=200)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class NewGame(Body):
    model_config = ConfigDict(extra="forbid")

    game: str
    players: list[str] = Field(max_length=20)
    options: dict[str, Any] = Field(default_factory=dict)
    # A Pi with no network does not know the date, so the page sends it.
    date: datetime.date = Field(default_factory=datetime.date.today, strict=False)
    id: Id | None = None


class Command(Body):
    id: Id


class Answer(Command):
    prompt: str
    choice: str


class Press(Command):
    # A page names itself here, to be guarded against a press that someone else has just made.
    presser: Id | None = None


class Next(Press):
    answers: dict[str, str]


class Rewind(Press):
    revision: int


class Correction(Command):
    model_config = ConfigDict(extra="allow")


class Pause(Command):
    paused: bool


class Entry(Body):
    prompt: Id
    active: bool


class Dismissal(Body):
    cards: list[Id]


class Naming(Body):
    card: Id


B = TypeVar("B", bound=Body)


def read(shape: type[B]) -> B:
    request.max_content_length = LARGEST_JSON
    try:
        fields = from_json(request.get_data().removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        raise BadInput("bad-json", cause=str(error)) from None
    if not isinstance(fields, dict):
        raise BadInput("not-an-object")
    return parse(TypeAdapter(shape), fields)


def upload_file() -> IO[bytes]:
    """A photo, zip or backup, in a file that has no name and goes when it is closed."""
    try:
        with ExitStack() as on_failure:
            # Not in /tmp, which on a Pi may be memory.
            file = on_failure.enter_context(TemporaryFile(dir=site().folder.path))
            shutil.copyfileobj(request.stream, file)
            file.seek(0)
            # The sender may have lost its key while the body was on its way.
            access.require(at=site().table.snapshot)
            on_failure.pop_all()
    except OSError as error:
        cause = say("disk.is-full") if error.errno == errno.ENOSPC else error.strerror or ""
        raise Unavailable("not-saved", cause=cause) from error
    return file
