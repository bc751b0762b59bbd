"""A list of cards, as people type it and as editors and spreadsheets save it."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from charset_normalizer import from_bytes

from companion.games.race.cards.catalogue import Cards, Set, all_sets, namesakes, set_of
from companion.games.race.cards.facts import Card
from companion.games.race.cards.search import identify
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
_SET_NAMES = {
    Set.BASE: ("base", "basegame", "baseset"),
    Set.GATHERING_STORM: ("gatheringstorm", "gs", "tgs"),
    Set.REBEL_VS_IMPERIUM: ("rebelvsimperium", "rebelversusimperium", "rvi"),
    Set.BRINK_OF_WAR: ("brinkofwar", "bow", "tbow"),
    Set.ALIEN_ARTIFACTS: ("alienartifacts", "alienartefacts", "aa"),
    Set.XENO_INVASION: ("xenoinvasion", "xi"),
}
_HEADINGS = {"card", "cards", "cardname", "name", "names", "tableau", "worlds", "developments", "sep"}
_SEPARATOR = re.compile(r"[,;|/\t、。•·]|\s[-–—+*]\s|(?<!\S)\d{1,2}[.)](?!\d)")
# "Lifeforms, Inc" is one card.
_OWN_COMMA = re.compile(r",\s*(?=(?:inc|ltd|ultd)\b)", re.IGNORECASE)
_BULLET = re.compile(r"^(?:\[[ xX]?\]|[\W_]|\d+(?:[xX]\b)?)+")
# A comment, the fence of a code block, or a terminal's colour.
_ASIDE = re.compile(r"(?://|#(?!\d)|```).*|\x1b\[[\d;]*m")
_SEVERAL = "race.refusal.which-card"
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


def set_named(text: str) -> Set | None:
    typed = "".join(words_of(text)).removeprefix("the")
    return next((each for each, names in _SET_NAMES.items() if typed in names), None)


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
    items, count = list(_items(text)), 0
    _check_count(len(items))
    for item in items:
        found = _sifted(item, likeliest)
        count += len(found)
        _check_count(count)
        yield from found


def _check_count(count: int) -> None:
    if count > MOST_CARDS:
        raise BadInput("race.list.too-many", n=MOST_CARDS)


def _items(text: str) -> Iterator[str]:
    # Marks of byte order and direction cannot be seen, and half of a surrogate pair cannot be shown.
    visible = text.translate({ord(char): None for char in set(text) if unicodedata.category(char) in ("Cf", "Cs")})
    for line in unicodedata.normalize("NFKC", visible).splitlines():
        line = _ASIDE.sub("", line).strip()
        for part in _SEPARATOR.split(_OWN_COMMA.sub(" ", line)):
            item = " ".join(_BULLET.sub("", part).split()).rstrip("\"'”’")
            if _is_heading(item):
                continue
            heading, colon, rest = item.partition(": ")
            # Only one name has a colon of its own.
            yield rest if colon and _spelt(heading) in _HEADINGS else item


def _is_heading(item: str) -> bool:
    """One that ends in a colon may say anything, as long as it is no card."""
    spelt = _spelt(item)
    return not spelt or spelt in _HEADINGS or (item.endswith(":") and spelt not in _by_spelling())


def _spelt(text: str) -> str:
    return "".join(word for part in text.split() for word in words_of(part) if word != "and")


@cache
def _by_spelling() -> dict[str, Card]:
    """One card for each name."""
    return {_spelt(card.name): card for card in all_sets(1).values() if card.id == namesakes(card.name)[0]}


def _sifted(item: str, likeliest: Cards) -> Sequence[Named | Unread]:
    try:
        return _cards(item, likeliest)
    except BadInput as doubt:
        parts = [part.strip() for part in _AND.split(item) if _spelt(part)]
        if not 1 < len(parts) <= _MOST_JOINED:
            return [Unread(item, doubt.message)]
        return [found for part in parts for found in _sifted(part, likeliest)]


def _cards(item: str, likeliest: Cards) -> list[Named]:
    if item in all_sets(1):
        return [Named(all_sets(1)[item], certain=True)]
    if (qualified := re.fullmatch(r"([^(\[]+)[(\[]([^)\]]+)[)\]]", item)) and (box := set_named(qualified[2])):
        card = _card(qualified[1].strip(), likeliest)
        meant = next((other for other in namesakes(card.name) if set_of(other) is box), None)
        if meant is None:
            raise BadInput("race.list.other-set", card=card.name, set=set_of(card.id).label)
        return [Named(all_sets(1)[meant], certain=True)]
    return [Named(card) for card in _run_together(item.split()) or [_card(item, likeliest)]]


def _run_together(words: list[str]) -> list[Card]:
    """Whole names with only spaces between, as dictation and a paste into one line give them."""
    spelt = [word for word in map(_spelt, words) if word]
    longest = max(map(len, _by_spelling()))
    reached: dict[int, list[Card]] = {0: []}
    for start in range(len(spelt)):
        name, end = "", start
        while start in reached and end < len(spelt) and len(name) < longest:
            name, end = name + spelt[end], end + 1
            if card := _by_spelling().get(name):
                reached.setdefault(end, [*reached[start], card])
    return reached.get(len(spelt), [])


def _card(name: str, likeliest: Cards) -> Card:
    if len(name) > LONGEST_QUERY or len(words_of(name)) > _MOST_WORDS:
        raise BadInput("race.refusal.unknown-card", text=name[:LONGEST_QUERY])
    found = _identified(name, None)
    if isinstance(found, Message) and found.key == _SEVERAL:
        narrower = _identified(name, frozenset(card.name for card in likeliest.values()))
        found = narrower if isinstance(narrower, Card) or narrower.key == _SEVERAL else found
    if isinstance(found, Message):
        raise BadInput(found.key, **found.args)
    return found


# A list is read again at each letter that is typed.
@lru_cache(maxsize=256)
def _identified(name: str, among: frozenset[str] | None) -> Card | Message:
    cards = {card.id: card for card in _by_spelling().values() if among is None or card.name in among}
    try:
        return identify(_AND.sub(" ", name), cards)
    except BadInput as doubt:
        return Message(doubt.message.key, {**doubt.message.args, "text": name[:LONGEST_QUERY]})
