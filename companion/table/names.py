"""Players' names."""

import unicodedata
from collections.abc import Sequence

from companion.play.refusals import BadInput

LONGEST_NAME = 40


def identity(name: str) -> str:
    """Two names are the same player when this is the same."""
    return unicodedata.normalize("NFKC", name).casefold()


def tidy(names: Sequence[str]) -> tuple[str, ...]:
    tidied: list[str] = []
    for typed in names:
        if len(typed.strip()) > LONGEST_NAME:
            raise BadInput("name-too-long", n=LONGEST_NAME)
        # Control characters and halves of surrogate pairs cannot be shown or stored.
        spaced = " ".join(unicodedata.normalize("NFC", typed).split())
        name = "".join(char for char in spaced if unicodedata.category(char) not in ("Cc", "Cs")).strip()
        # Normalising can make it longer.
        if len(name) > LONGEST_NAME:
            raise BadInput("name-too-long", n=LONGEST_NAME)
        if all(unicodedata.category(char) == "Cf" for char in name):
            raise BadInput("name-empty")
        if identity(name) in map(identity, tidied):
            raise BadInput("name-twice", name=name)
        tidied.append(name)
    return tuple(tidied)
