"""The parts of a typed or saved list that may name cards: what is left without its headings, notes and columns."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence

from companion.games.race.cards.catalogue import Set
from companion.games.race.cards.facts import Card
from companion.games.race.cards.search import all_initials, all_words, by_spelling, nearly_a_name, spelt, whole_names
from companion.play.refusals import BadInput
from companion.play.search import LONGEST_QUERY, begins_words, words_of

_SET_NAMES = {
    Set.BASE: ("base", "basegame", "baseset"),
    Set.GATHERING_STORM: ("gatheringstorm", "gs", "tgs"),
    Set.REBEL_VS_IMPERIUM: ("rebelvsimperium", "rebelversusimperium", "rvi"),
    Set.BRINK_OF_WAR: ("brinkofwar", "bow", "tbow"),
    Set.ALIEN_ARTIFACTS: ("alienartifacts", "alienartefacts", "aa"),
    Set.XENO_INVASION: ("xenoinvasion", "xi"),
}
_CARD_HEADINGS = {"card", "cards", "cardname", "tableau", "layout", "worlds", "developments", "devs"}
# Beside a column of cards, these may head the players' names.
_NAME_HEADINGS = {"name", "names", "title"}
_PLAYER_HEADINGS = {"player", "owner"}
_OTHER_HEADINGS = {"sep", "list", "total", "raceforthegalaxy", "rftg"}
_SAYS_NOTHING = {"", *_OTHER_HEADINGS}
# What players say about a card.
_NOTE_WORDS = {
    *("start", "starting", "home", "world", "worlds", "development", "developments", "dev", "devs", "six"),
    *("military", "non", "windfall", "production", "cost", "defense", "vp", "vps", "pts", "points"),
    *("novelty", "rare", "elements", "genes", "alien", "technology", "blue", "brown", "green", "yellow", "grey"),
    *("gray", "good", "goods", "with", "has", "no", "a"),
}
# In words.
_LONGEST_NOTE = 8
_SEPARATOR = re.compile(r"[,;|/\t、。•·]|\s[-–—+*]\s|(?<!\S)\d{1,2}[.)](?!\d)")
# "Lifeforms, Inc" is one card.
_OWN_COMMA = re.compile(r",\s*(?=(?:inc|ltd|ultd)\b)", re.IGNORECASE)
_BULLET = re.compile(r"^(?:\[[ xX]?\]|[\W_]|\d+(?:[xX]\b)?)+")
# A comment, the fence of a code block, or a terminal's colour.
_ASIDE = re.compile(r"(?://|#(?!\d)|```).*|\x1b\[[\d;]*m")
_LABELLED = re.compile(r"^([^:\n]+):\s*([^,;\n]+)", re.MULTILINE)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def set_named(text: str) -> Set | None:
    typed = "".join(words_of(text)).removeprefix("the")
    return next((each for each, names in _SET_NAMES.items() if typed in names), None)


def items(text: str) -> Iterator[str]:
    # Marks of byte order and direction cannot be seen, and half of a surrogate pair cannot be shown.
    visible = text.translate({ord(char): None for char in set(text) if unicodedata.category(char) in ("Cf", "Cs")})
    lines = [
        _BRACKETS.sub(_without_note, _OWN_COMMA.sub(" ", _ASIDE.sub(_without_aside, line)))
        for line in _lines(unicodedata.normalize("NFKC", visible))
    ]
    if len(set(_players("\n".join(lines)))) > 1:
        raise BadInput("race.list.several-players")
    for line in _card_columns([line for line in lines if spelt(line) not in _SAYS_NOTHING]):
        for part in _SEPARATOR.split(line):
            yield from _without_label(" ".join(_BULLET.sub("", part).split()).rstrip("\"'”’"))


def is_note(text: str) -> bool:
    """Whether it says what kind of card another is, and is no part of any name."""
    return only_note_words(text) and not _part_of_a_name(text)


def names_before_a_note(item: str) -> list[Card]:
    """As in "Gem World with a good". There need be no note."""
    words = item.split()
    for end in reversed(range(1, len(words) + 1)[-_LONGEST_NOTE:]):
        if (cards := whole_names(" ".join(words[:end]))) and is_note(" ".join(words[end:])):
            return cards
    return []


def only_note_words(text: str) -> bool:
    return all(word.isdigit() or word.lstrip("0123456789") in _NOTE_WORDS for word in all_words(text))


def _part_of_a_name(text: str) -> bool:
    words = all_words(text)
    # Looking at the letters first saves most of the work.
    names = (card.name for letters, card in by_spelling().items() if words[0] in letters)
    return bool(words) and any(begins_words(words, words_of(name)) for name in names)


def _lines(text: str) -> list[str]:
    """A list that is pasted into the page comes as one line, with "; " for each line's end."""
    lines = text.splitlines()
    if len(lines) != 1:
        return lines
    return _BRACKETS.sub(lambda brackets: brackets[0].replace("; ", ";"), lines[0]).split("; ")


def _without_aside(aside: re.Match[str]) -> str:
    """Two slashes between cards only part them."""
    parts = [part for part in _SEPARATOR.split(aside[0]) if spelt(part)]
    between = aside[0].startswith("//") and spelt(aside.string[: aside.start()]) and any(map(_names_a_card, parts))
    return aside[0] if between else ""


def _players(text: str) -> Iterator[str]:
    """A label is a player's if a start world follows it. Labels that differ only in a number count rounds."""
    for label, first in _LABELLED.findall(text):
        card = by_spelling().get(spelt(_BULLET.sub("", first)))
        if card and card.start and not (is_note(label) or spelt(label) in _CARD_HEADINGS or nearly_a_name(label)):
            yield re.sub(r"\d", "", spelt(label))


def _without_note(brackets: re.Match[str]) -> str:
    """A set in brackets stays, and so does a list that is itself in brackets."""
    before = _SEPARATOR.split(brackets.string[: brackets.start()][-LONGEST_QUERY:])[-1]
    parts = _SEPARATOR.split(brackets[1])
    if not spelt(_BULLET.sub("", before)):
        return brackets[0]
    if _is_heading(before) and any(map(_like_a_card, parts)):
        return f", {brackets[1]},"
    return next((f"({part})" for part in parts if set_named(part)), " ")


def _is_heading(item: str) -> bool:
    words = all_words(item)
    # As in "Ann's tableau" and "my cards".
    whose = len(words) == 2 and words[1] in ("tableau", "layout", "cards")
    return whose or spelt(item) in _CARD_HEADINGS | _NAME_HEADINGS | _OTHER_HEADINGS or is_note(item)


def _without_label(item: str) -> list[str]:
    """What stands before a colon may say anything, as long as it is no card. Only one name has a colon of its own."""
    label, colon, rest = item.partition(":")
    if not colon or (spelt(rest) and is_note(rest)):
        kept = [label]
    elif nearly_a_name(item) or (rest and _part_of_a_name(item)):
        kept = [item]
    elif nearly_a_name(label):
        kept = [label, rest]
    else:
        kept = [rest]
    return [part.strip() for part in kept if not _is_heading(part)]


def _card_columns(lines: list[str]) -> list[str]:
    """The lines or, where they form a table, the cells that may hold cards."""
    for delimiter in "\t;|,":
        try:
            rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            continue
        start = next((n for n, row in enumerate(rows) if len(row) > 1), len(rows))
        if len(rows) - start > 1 and (cells := _under_headings(rows[start:]) or _beside_notes(rows[start:])):
            return _column(rows[:start], 0) + cells
    return lines


def _under_headings(rows: list[list[str]]) -> list[str]:
    headings, body = [spelt(cell) for cell in rows[0]], rows[1:]
    # Under "Start world" or "Six-cost" may stand cards, or remarks about those in another column.
    kinds = [n for n, kind in enumerate(rows[0]) if _is_kind(kind) and any(map(_names_a_card, _column(body, n)))]
    cards = [n for n, heading in enumerate(headings) if heading in _CARD_HEADINGS]
    names = [n for n, heading in enumerate(headings) if heading in _NAME_HEADINGS]
    # A column of the cards' numbers may be headed "Card" too.
    read = [n for n in cards if not all(map(only_note_words, _column(body, n)))] or names
    if not read or any(map(nearly_a_name, rows[0])):
        return []
    for n, heading in enumerate(headings):
        if heading in _PLAYER_HEADINGS and len(set(map(spelt, _column(body, n))) - {""}) > 1:
            raise BadInput("race.list.several-players")
    cells = [cell for row in body for n, cell in enumerate(row) if n in (*read, *kinds) or len(row) == 1]
    # A card that stands in another column alone shows that the first line was no heading after all.
    elsewhere = {spelt(cell) for row in body for cell in row if whole_names(cell)} - set(map(spelt, cells))
    return [] if elsewhere else cells


def _beside_notes(rows: list[list[str]]) -> list[str]:
    """With no headings, a column is left out if one before it has only names, and it has nothing like one."""
    width = len(rows[0])
    first = next((n for n in range(width) if all(map(nearly_a_name, _column(rows, n)))), None)
    if first is None or any(len(row) != width for row in rows):
        return []
    notes = [n for n in range(first + 1, width) if not any(map(_like_a_card, _column(rows, n)))]
    return [cell for row in rows for n, cell in enumerate(row) if n not in notes] if notes else []


def _is_kind(heading: str) -> bool:
    return bool(spelt(heading)) and only_note_words(heading)


def _names_a_card(cell: str) -> bool:
    return nearly_a_name(cell) or cell.strip() in all_initials()


def _like_a_card(cell: str) -> bool:
    """Any capitals may be meant as its initials."""
    parts = [part for part in _SEPARATOR.split(cell) if not only_note_words(part)]
    return any(_names_a_card(part.upper()) or _part_of_a_name(part) or part.strip().isupper() for part in parts)


def _column(rows: Sequence[Sequence[str]], n: int) -> list[str]:
    return [row[n] for row in rows if n < len(row)]
