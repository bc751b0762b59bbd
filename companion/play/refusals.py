"""Why a command was not carried out. A refused command changes nothing."""

from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from companion.play.messages import Argument, Message, say

T = TypeVar("T")


class Refusal(Exception):
    def __init__(self, key: str, /, **args: Argument) -> None:
        super().__init__(key, args)
        self.message: Message = say(key, **args)


class BadInput(Refusal):
    """The command makes no sense, whenever it is sent."""


class Outdated(Refusal):
    """The command came too late: the game has moved on."""


class NotAllowed(Refusal):
    """The command is someone else's to give."""


def parse(shape: TypeAdapter[T], fields: object) -> T:
    """Check untrusted fields against a shape, and name the first that is wrong."""
    try:
        return shape.validate_python(fields)
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
        name = next((part[:40] for part in reversed(fault["loc"]) if isinstance(part, str)), "kind")
        if fault["type"] in ("missing", "union_tag_not_found"):
            raise BadInput("field-missing", field=name) from None
        if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            raise BadInput("field-unknown", field=name) from None
        raise BadInput("field-wrong", field=name, problem=fault["msg"][:200]) from None
