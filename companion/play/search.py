"""Finding names by what people type: any case, any accents, a few letters, a typo."""

import re
import unicodedata
from collections.abc import Mapping
from enum import IntEnum, auto

from rapidfuzz.distance import OSA

LONGEST_QUERY = 100
# Of each word, where the beginnings of several are run together.
_FEWEST_LETTERS = 3


class Fit(IntEnum):
    """How well a name fits, best first. Each typo adds one to TYPO."""

    EXACT = auto()
    INITIALS = auto()
    BEGINNING = auto()
    WORDS = auto()
    FIRST_INITIALS = auto()
    INSIDE = auto()
    TYPO = auto()


def words_of(text: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", text[:LONGEST_QUERY]).casefold()
    bare = "".join(char for char in decomposed if not unicodedata.combining(char) and char not in "'’`")
    return re.findall(r"[^\W_]+", bare)


def _typos(typed: str, meant: str) -> int:
    """Against the beginning of what was meant, since the typing may be unfinished."""
    return min(OSA.distance(typed, meant[: len(typed) + more]) for more in (-1, 0, 1))


def most_typos(typed: str) -> int:
    return min(3, (len(typed) + 1) // 5)


def _abbreviates(typed: str, name: list[str]) -> bool:
    """As "galfed" does Galactic Federation."""
    return not typed or any(
        word.startswith(typed[:length]) and _abbreviates(typed[length:], name[n + 1 :])
        for n, word in enumerate(name)
        if word.startswith(typed[0])
        for length in range(_FEWEST_LETTERS, min(len(word), len(typed)) + 1)
    )


def begins_words(query: list[str], name: list[str]) -> bool:
    return all(any(word.startswith(part) for word in name) for part in query)


def _fit(query: list[str], name: list[str]) -> int | None:
    typed, whole, initials = "".join(query), "".join(name), "".join(word[0] for word in name)
    if typed == whole:
        return Fit.EXACT
    if typed == initials and len(name) > 1:
        return Fit.INITIALS
    if whole.startswith(typed):
        return Fit.BEGINNING
    if begins_words(query, name) or _abbreviates(typed, name):
        return Fit.WORDS
    if initials.startswith(typed):
        return Fit.FIRST_INITIALS
    if len(typed) > 2 and typed in whole:
        return Fit.INSIDE
    typos = min(
        *(_typos(typed, "".join(name[start:])) for start in range(len(name))),
        sum(min(_typos(part, word) for word in name) for part in query),
    )
    return Fit.TYPO + typos if typos <= most_typos(typed) else None


def fits(query: str, names: Mapping[str, str]) -> dict[str, int]:
    """How well each name that fits at all does, by id. With nothing typed, all fit alike."""
    words = words_of(query)
    if not words:
        return dict.fromkeys(names, Fit.BEGINNING)
    found = {key: _fit(words, words_of(name)) for key, name in names.items()}
    return {key: fit for key, fit in found.items() if fit is not None}
