"""The bodies of requests."""

import codecs
import datetime
import shutil
from io import BytesIO
from typing import Annotated, Any, TypeVar

from flask import request
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from pydantic_core import from_json

from companion.play.refusals import BadInput, parse
from companion.web.serving.limits import LARGEST_JSON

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


def upload() -> bytes:
    """A photo, zip or backup. `request.get_data` would hold it twice, and cut one in chunks short at the limit."""
    body = BytesIO()
    shutil.copyfileobj(request.stream, body)
    return body.getvalue()
