"""Which card a typed name means."""

import re
from collections.abc import Collection
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from companion.games.race.cards.catalogue import Cards, all_sets, namesakes
from companion.games.race.cards.facts import Card
from companion.play.refusals import BadInput
from companion.play.search import LONGEST_QUERY, Fit, fits, most_typos, words_of

# A lone word with fewer letters may well be somebody's name.
_TELLING_WORD = 8


def all_words(text: str) -> list[str]:
    """Of a text that may be longer than a query."""
    return [word for part in text.split() for word in words_of(part)]


def spelt(text: str) -> str:
    return "".join(word for word in all_words(text) if word != "and")


@cache
def by_spelling() -> dict[str, Card]:
    """One card for each name."""
    return {spelt(card.name): card for card in all_sets(1).values() if card.id == namesakes(card.name)[0]}


@cache
def _longest_spelling() -> int:
    return max(map(len, by_spelling()))


@cache
def all_initials() -> frozenset[str]:
    return frozenset("".join(word[0] for word in words_of(card.name)).upper() for card in by_spelling().values())


def whole_names(text: str) -> list[Card]:
    """The cards, if it is nothing but whole names. Dictation and a paste into one line run them together."""
    letters = spelt(text)
    reached: dict[int, list[Card]] = {0: []}
    for start in range(len(letters)):
        if start in reached:
            for end in range(start + 1, min(start + _longest_spelling(), len(letters)) + 1):
                if card := by_spelling().get(letters[start:end]):
                    reached.setdefault(end, [*reached[start], card])
    return reached.get(len(letters), [])


def nearly_a_name(text: str) -> bool:
    """With a typo, say, or without its last word."""
    letters = spelt(text)
    if len(letters) >= _TELLING_WORD and any(name.startswith(letters) for name in by_spelling()):
        return True
    near = process.extractOne(letters, by_spelling().keys(), scorer=OSA.distance, score_cutoff=most_typos(letters))
    return near is not None or bool(whole_names(text))


def identify(text: str, cards: Cards, likeliest: Collection[str] | None = None) -> Card:
    """The one card that is meant. Where that is in doubt, say so and guess nothing.

    Of cards that fit equally well, those whose names are among the `likeliest` are meant.
    """
    if card := cards.get("-".join(words_of(text))):
        return card
    text = text[:LONGEST_QUERY]
    found = fits(text, {card.id: card.name for card in cards.values()}) if words_of(text) else {}
    if not found:
        raise BadInput("race.refusal.unknown-card", text=text)
    closest = min(found.values())
    # A part of a name is no likelier for being its beginning.
    best = [cards[key] for key, fit in found.items() if fit == closest or Fit.BEGINNING == closest < fit == Fit.WORDS]
    likely = [card for card in best if likeliest is None or card.name in likeliest]
    best = likely or best
    if len(best) > 1:
        raise BadInput("race.refusal.which-card", text=text, cards=tuple(card.name for card in best[:5]))
    if not _beyond_doubt(text, best[0], closest, likely=bool(likely)):
        raise BadInput("race.refusal.near-card", text=text, card=best[0].name)
    return best[0]


def _beyond_doubt(text: str, card: Card, fit: int, *, likely: bool) -> bool:
    # A search may offer a loose fit, but a list must not turn a player's name or a remark into a card.
    words, name = words_of(text), words_of(card.name)
    letters = "".join(words)
    if fit >= Fit.TYPO:
        return OSA.distance(letters, "".join(name)) <= fit - Fit.TYPO
    if fit == Fit.INITIALS:
        # "ED" and "nmt" are initials, and "Ed" and "ed" may be a player.
        like_a_name = not text.isupper() and (text.istitle() or len(letters) < 3) and re.search("[aeiouy]", letters)
        return not like_a_name and (likely or len(letters) > 2)
    if fit == Fit.EXACT or len(letters) >= _TELLING_WORD:
        return True
    if fit > Fit.WORDS:
        return False
    if len(words) > 1:
        return len(letters) > 4
    if letters in name:
        return likely and not text.istitle()
    # The beginnings of several words, run together.
    return not any(word.startswith(letters) for word in name) and len(letters) > 5
