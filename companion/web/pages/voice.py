"""Which screen speaks, and how much it says. The table keeps that, so that no two screens talk at once."""

from typing import Annotated, Literal

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.table.keys import Role
from companion.table.storage.preferences import VOICE
from companion.web.serving import access, bodies
from companion.web.site import site

routes = Blueprint("voice", __name__)


class Choice(bodies.Command):
    level: Literal["quiet", "brief", "full"]
    # The name that a browser has given itself, or "display".
    speaker: Annotated[str, Field(pattern=r"^[a-z0-9]{1,40}$")]


@routes.post("/voice")
def choose() -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(Choice)
    site().table.prefer(VOICE, f"{body.level} {body.speaker}").result()
    return {}
