"""Finding names by what people type: any case, any accents, a few letters, a typo."""

import re
import unicodedata
from collections.abc import Mapping

from rapidfuzz.distance import OSA

LONGEST_QUERY = 100
# How well a name fits, best first. Each typo adds one to TYPO.
EXACT, BEGINNING, WORDS, INITIALS, INSIDE, TYPO = range(6)


def words_of(text: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", text[:LONGEST_QUERY]).casefold()
    bare = "".join(char for char in decomposed if not unicodedata.combining(char) and char not in "'’`")
    return re.findall(r"[^\W_]+", bare)


def _typos(typed: str, meant: str) -> int:
    """Against the beginning of what was meant, since the typing may be unfinished."""
    return min(OSA.distance(typed, meant[: len(typed) + more]) for more in (-1, 0, 1))


def _fit(query: list[str], name: list[str]) -> int | None:
    typed, whole = "".join(query), "".join(name)
    if typed == whole:
        return EXACT
    if whole.startswith(typed):
        return BEGINNING
    if all(any(word.startswith(part) for word in name) for part in query):
        return WORDS
    if "".join(word[0] for word in name).startswith(typed):
        return INITIALS
    if len(typed) > 2 and typed in whole:
        return INSIDE
    typos = min(
        *(_typos(typed, "".join(name[start:])) for start in range(len(name))),
        sum(min(_typos(part, word) for word in name) for part in query),
    )
    return TYPO + typos if typos <= min(3, (len(typed) + 1) // 5) else None


def fits(query: str, names: Mapping[str, str]) -> dict[str, int]:
    """How well each name that fits at all does, by id. With nothing typed, all fit alike."""
    words = words_of(query)
    if not words:
        return dict.fromkeys(names, BEGINNING)
    found = {key: _fit(words, words_of(name)) for key, name in names.items()}
    return {key: fit for key, fit in found.items() if fit is not None}
