"""A list of cards, as people type it and as editors and spreadsheets save it."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from charset_normalizer import from_bytes

from companion.games.race.cards import list_items
from companion.games.race.cards.catalogue import Cards, all_sets, namesakes, set_of
from companion.games.race.cards.facts import Card
from companion.games.race.cards.search import by_spelling, identify, spelt
from companion.play.messages import Message
from companion.play.refusals import BadInput
from companion.play.search import LONGEST_QUERY, words_of

MOST_CARDS = 50
LONGEST_LIST = 5000
# A name that is not spelt out is searched for, so these bound the work: its words, and such names joined by "and".
_MOST_WORDS, _MOST_JOINED = 8, 4
# In the widest encoding, with its mark.
LARGEST_FILE = 4 * (LONGEST_LIST + 1)

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_AND = re.compile(r"\band\b|[&+]|\.\s", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Named:
    card: Card
    # It was told apart from any other card of its name.
    certain: bool = False

    @property
    def spelling(self) -> str:
        """What reads as this again."""
        return self.card.id if self.certain else self.card.name


@dataclass(frozen=True, slots=True)
class Unread:
    text: str
    cause: Message

    @property
    def guesses(self) -> list[str]:
        """The names that its cause offers."""
        offered = self.cause.args.get("cards") or self.cause.args.get("card") or ()
        return list(map(str, offered if isinstance(offered, tuple) else [offered]))


def decode(saved: bytes) -> str:
    if len(saved) > LARGEST_FILE:
        raise BadInput("race.list.too-long", n=LONGEST_LIST)
    # No threshold, since a short list with much punctuation would not count as text.
    found = from_bytes(saved, cp_isolation=ENCODINGS, threshold=math.inf).best()
    if found is None or re.search(r"[\x00-\x08\x0e-\x19]", str(found)):
        raise BadInput("race.list.not-text")
    return str(found)


def read(text: str, likeliest: Cards) -> list[Named]:
    """Every card, or a refusal that names the first that is in doubt. A part of a name is sought in `likeliest`."""
    named = []
    for found in _reading(text, likeliest):
        if isinstance(found, Unread):
            raise BadInput(found.cause.key, **found.cause.args)
        named.append(found)
    if not named:
        raise BadInput("race.list.empty")
    return named


def sift(text: str, likeliest: Cards) -> tuple[list[Named], list[Unread]]:
    found = list(_reading(text, likeliest))
    return [each for each in found if isinstance(each, Named)], [each for each in found if isinstance(each, Unread)]


def _reading(text: str, likeliest: Cards) -> Iterator[Named | Unread]:
    if len(text) > LONGEST_LIST:
        raise BadInput("race.list.too-long", n=LONGEST_LIST)
    items, count = list(islice(list_items.items(text), MOST_CARDS + 1)), 0
    _check_count(len(items))
    for item in items:
        found = _sifted(item, likeliest, alone=len(items) == 1)
        count += len(found)
        _check_count(count)
        yield from found


def _check_count(count: int) -> None:
    if count > MOST_CARDS:
        raise BadInput("race.list.too-many", n=MOST_CARDS)


def _sifted(item: str, likeliest: Cards, *, alone: bool = False) -> Sequence[Named | Unread]:
    try:
        return _cards(item, likeliest, alone=alone)
    except BadInput as doubt:
        parts = [part.strip() for part in _AND.split(item) if spelt(part)]
        if not 1 < len(parts) <= _MOST_JOINED or all(map(list_items.is_note, parts)):
            return [Unread(item, doubt.message)]
        return [found for part in parts if not list_items.is_note(part) for found in _sifted(part, likeliest)]


def _cards(item: str, likeliest: Cards, *, alone: bool) -> list[Named]:
    if item in all_sets(1):
        return [Named(all_sets(1)[item], certain=True)]
    qualified = re.fullmatch(r"([^(]+)\(([^)]+)\)", item)
    if qualified and (box := list_items.set_named(qualified[2])):
        card = _card(qualified[1].strip(), likeliest)
        meant = next((other for other in namesakes(card.name) if set_of(other) is box), None)
        if meant is None:
            raise BadInput("race.list.other-set", card=card.name, set=set_of(card.id).label)
        return [Named(all_sets(1)[meant], certain=True)]
    if spelt_out := list_items.names_before_a_note(item):
        return list(map(Named, spelt_out))
    card = _card(item, likeliest)
    # "Military" and "Alien technology" fit one name each, and may as well say what kind the card before is.
    if not alone and list_items.only_note_words(item):
        raise BadInput("race.refusal.near-card", text=item, card=card.name)
    return [Named(card)]


def _card(name: str, likeliest: Cards) -> Card:
    if len(name) > LONGEST_QUERY or len(words_of(name)) > _MOST_WORDS:
        raise BadInput("race.refusal.unknown-card", text=name[:LONGEST_QUERY])
    found = _identified(name, frozenset(card.name for card in likeliest.values()))
    if isinstance(found, Message):
        raise BadInput(found.key, **found.args)
    return found


# A list is read again at each letter that is typed.
@lru_cache(maxsize=256)
def _identified(name: str, likeliest: frozenset[str]) -> Card | Message:
    try:
        return identify(_AND.sub(" ", name), {card.id: card for card in by_spelling().values()}, likeliest)
    except BadInput as doubt:
        return Message(doubt.message.key, {**doubt.message.args, "text": name})
