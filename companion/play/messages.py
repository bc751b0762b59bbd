"""What the rules say to people: a key with arguments, put into words by the web layer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

Argument: TypeAlias = "int | str | Message | tuple[Message | str, ...]"
# The English for a message key, and the source text for gettext. One that is counted has a singular and a plural.
Sentence: TypeAlias = str | tuple[str, str]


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


def text(sentence: str) -> Sentence:
    """Mark a sentence for extraction. Its arguments stand in braces."""
    return sentence


def counted(one: str, many: str) -> Sentence:
    """Mark a sentence whose form depends on the argument `n`."""
    return one, many
