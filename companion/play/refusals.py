"""Why a command was not carried out. A refused command changes nothing."""

from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from companion.play.messages import Argument, Message, say

T = TypeVar("T")

_JSON_TYPES = {
    "string_type": "string",
    "float_type": "number",
    "bool_type": "boolean",
    **dict.fromkeys(("list_type", "tuple_type"), "array"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type", "dataclass_type"), "object"),
}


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


class WrongField(BadInput):
    """Its message names the field, for whoever wrote the request. `for_player` is for whoever used a page."""

    def __init__(self, key: str, for_player: Message, /, **args: Argument) -> None:
        super().__init__(key, **args)
        self.for_player = for_player


def parse(shape: TypeAdapter[T], fields: object) -> T:
    """Check untrusted fields against a shape, and name the first that is wrong."""
    try:
        return shape.validate_python(fields)
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
        name = next((part[:40] for part in reversed(fault["loc"]) if isinstance(part, str)), "kind")
        if fault["type"] in ("missing", "union_tag_not_found"):
            raise WrongField("field-missing", say("entry.unusable"), field=name) from None
        if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            raise WrongField("field-unknown", say("entry.unusable"), field=name) from None
        problem, for_player = _explain(fault)
        raise WrongField("field-wrong", for_player, field=name, problem=problem) from None


def _explain(fault: ErrorDetails) -> tuple[Message, Message]:
    """What is wrong with a value: as a clause, and as a player's sentence. The validator's own words are English."""
    limits, unusable = fault.get("ctx", {}), say("entry.unusable")
    match fault["type"]:
        case "int_type" | "int_from_float" | "int_parsing" | "int_parsing_size":
            return say("wrong.not-whole"), say("entry.not-whole")
        case "greater_than_equal":
            return say("wrong.too-small", n=int(limits["ge"])), say("entry.too-small", n=int(limits["ge"]))
        case "less_than_equal":
            return say("wrong.too-large", n=int(limits["le"])), say("entry.too-large", n=int(limits["le"]))
        case "string_too_long":
            return say("wrong.too-long", n=limits["max_length"]), say("entry.too-long", n=limits["max_length"])
        case "too_long":
            return say("wrong.too-long", n=limits["max_length"]), say("entry.too-many", n=limits["max_length"])
        case "string_too_short" | "too_short":
            return say("wrong.too-short", n=limits["min_length"]), unusable
        case "literal_error" | "enum" | "union_tag_invalid":
            listed = limits.get("expected") or limits["expected_tags"]
            return say("wrong.not-listed", values=listed.replace(" or ", ", ")), unusable
        case kind if kind.startswith("date"):
            return say("wrong.not-a-date"), say("entry.not-a-date")
        case kind if kind in _JSON_TYPES:
            return say("wrong.type", type=_JSON_TYPES[kind]), unusable
    return say("wrong.other"), unusable
