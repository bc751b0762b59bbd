"""What the rules say to people: a key with arguments, put into words by the web layer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

Argument: TypeAlias = "int | str | Message | tuple[Message | str, ...]"


@dataclass(frozen=True, slots=True)
class Message:
    """An argument named `n` chooses the plural form. A tuple is worded as a list: "a, b and c"."""

    key: str
    args: "dict[str, int | str | Message | tuple[Message | str, ...]]" = field(default_factory=dict)


def say(key: str, /, **args: Argument) -> Message:
    return Message(key, args)


def player(seat: int) -> Message:
    """Whoever sits in this seat. The rules know no names."""
    return say("player", seat=seat)


def players(seats: Iterable[int]) -> tuple[Message, ...]:
    return tuple(player(seat) for seat in seats)


def verbatim(text: str | int) -> Message:
    """A number or a proper name, the same in every language."""
    return say("verbatim", text=text)


def clauses(parts: Iterable[Message]) -> Message:
    """Short statements set side by side: "Pay 3 · Draw 1"."""
    return say("clauses", parts=tuple(parts))
