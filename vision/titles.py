"""Name a card by its printed title, or by as much of it as shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

from vision import quads
from vision.arrays import Array
from vision.header_numbers import read_numbers
from vision.layout import CardLayout
from vision.lexicon import Lexicon
from vision.ocr import ALPHABET, BLANK, LineReader, letters
from vision.photo import Photo
from vision.quads import Quad
from vision.sighting import LEGIBLE_CARD
from vision.title_lines import TitleLines

SMALLEST_CARD = 100  # pixels across; below it no letter survives

# Costs are in nats a letter.
_ACCEPTED, _LEAD = 1.5, 0.5
_BEYOND_DOUBT, _CLEAR_LEAD = 0.5, 1.0
# By the card's width. In letters too small to be legible, the network sees what is not there.
_LIMITS = ((SMALLEST_CARD, 0.85 * LEGIBLE_CARD, LEGIBLE_CARD), (0.25, 0.4, _ACCEPTED))
_HIDDEN_WORD = 15.0  # nats in all: a title that gains as much from the gaps has letters in them
_LEAST_EVIDENCE = 6.0  # nats in all, over no letters: a title fits faint ones by passing them over
_HOPELESS = 4.0
_PARTLY_HIDDEN = 1.0
_OUT_OF_PLAY = 0.3
_WITHOUT_KEYWORD = 0.7
_OTHER_NUMBERS = 0.9  # enough for a lead, but not for one beyond doubt
_OTHER_KIND, _USUAL_KIND = 1.0, 0.3  # glare can make a usual card look otherwise, but not the reverse
_FEWEST_LETTERS = 5  # the numbers count as one
_COLOURED_LETTER = 0.7
_PREFERRED = 3.0  # nats in all, by which a title must beat its twin


@dataclass(frozen=True, slots=True)
class Reading:
    cards: tuple[str, ...]
    """Every card that bears the likeliest title. Those in play put the others out."""
    cost: float
    lead: float
    """Over the next likeliest title."""
    limit: float
    """The most that it may cost: less for a small card, and where one misread letter would give the next title."""
    costs: Mapping[str, float]
    """For every card, the likeliest first."""
    letters: float
    """About how many letters show."""

    @property
    def accepted(self) -> bool:
        return self.cost < self.limit and self.lead > max(_LEAD, self.cost / 2)

    @property
    def beyond_doubt(self) -> bool:
        return self.accepted and self.cost < _BEYOND_DOUBT and self.lead > _CLEAR_LEAD

    @property
    def promising(self) -> bool:
        return self.limit > 0 and self.cost < 2 * _ACCEPTED

    @property
    def confidence(self) -> float:
        return 1 - self.cost / (2 * _ACCEPTED)

    @property
    def candidates(self) -> tuple[str, ...]:
        return tuple(filter(self.allows, self.costs))

    def supports(self, card: str) -> bool:
        """Too weak to name a card alone, but enough to confirm a picture that says the same."""
        return card in self.cards and self.cost < 2 * _ACCEPTED and self.letters >= _FEWEST_LETTERS

    def allows(self, card: str) -> bool:
        return self.costs[card] < min(2 * _ACCEPTED, self.cost + _CLEAR_LEAD)

    def prefers(self, card: str, others: Collection[str]) -> bool:
        return all((self.costs[other] - self.costs[card]) * self.letters > _PREFERRED for other in others)


@dataclass(frozen=True, slots=True)
class _Clues:
    """What is known of a card apart from its letters. Each array has an entry for each title."""

    playing: list[tuple[str, ...]]
    odds: Array
    fewest_letters: Array
    """That must show, of a title that is partly hidden."""
    width: float


class TitleReader:
    def __init__(self, titles: Mapping[str, str], layout: CardLayout) -> None:
        self._layout = layout
        self._titles = {**dict(layout.other_titles), **titles} if titles else {}
        self._lexicon = Lexicon(self._titles)
        others = dict(layout.other_titles)
        self._other_kind = np.array([cards[0] in others for cards in self._lexicon.cards.values()], bool)
        self._with_keyword = {
            word: [word in title for title in self._lexicon.titles] for word, _ in layout.title.keywords
        }
        self._other_words = {word for title in others.values() for word in title.upper().split()}

    @cached_property
    def _network(self) -> LineReader:
        return LineReader()

    def namesakes(self, card: str) -> list[str]:
        """Other cards with the same title."""
        return [other for other in self._lexicon.cards.get(letters(self._titles.get(card, "")), []) if other != card]

    def twins(self, card: str) -> list[str]:
        """Cards whose title is at least half the same, and so looks the same when blurred."""
        words = self._titles.get(card, "").upper().split()
        return [other for other, title in self._titles.items() if _half_the_same(words, title.upper().split())]

    def knows(self, card: str) -> bool:
        return card in self._titles

    def read(
        self,
        photo: Photo,
        card: Quad,
        hidden: Array | None,
        in_play: Collection[str] | None,
        *,
        usual_kind: bool,
        shows_numbers: bool,
        doubtful: bool,
    ) -> Reading | None:
        """`hidden` marks where other cards lie on this one. A `doubtful` place is given up at the first failure."""
        if not self._lexicon.titles or quads.width(card) < SMALLEST_CARD:
            return None
        title = TitleLines(photo, self._layout, card, hidden)
        words = title.keywords()
        numbers = read_numbers(self._network, photo, self._layout, card, hidden) if shows_numbers else None
        clues = self._clues(in_play, usual_kind, words, numbers, quads.width(card))
        spelt = [word for word in words if usual_kind and word not in self._other_words]
        readings: list[Reading] = []
        for lines in title.likely_settings():
            views = []
            for strip in title.strips(lines):
                views.append(_with_keywords(self._network.read(strip), title.coloured(lines), spelt))
                views = _without_failures(views)
                latest = []
                for gaps in title.gaps(lines):
                    latest.append(self._weigh(views, gaps, len(lines), clues))
                    if latest[-1].accepted:
                        break
                if latest[-1].beyond_doubt or (doubtful and not any(each.promising for each in latest)):
                    return latest[-1]
                if min(each.cost for each in latest) > _HOPELESS:
                    break
            readings += latest
            if latest[-1].accepted:
                break
        return min(readings, key=lambda each: (not each.accepted, each.cost))

    def _clues(
        self, in_play: Collection[str] | None, usual_kind: bool, words: list[str], numbers: str | None, width: float
    ) -> _Clues:
        namesakes = self._lexicon.cards.values()
        playing = [_in_play(cards, in_play) for cards in namesakes]
        odds = _OUT_OF_PLAY * np.array([not cards for cards in playing]) * ~self._other_kind
        odds += _OTHER_KIND * self._other_kind if usual_kind else _USUAL_KIND * ~self._other_kind
        if words:
            odds += _WITHOUT_KEYWORD * ~np.any([self._with_keyword[word] for word in words], axis=0)
        if numbers is None:
            return _Clues(playing, odds, np.full(len(odds), _FEWEST_LETTERS), width)
        bearers = {card for card, printed in self._layout.numbers.printed if printed == numbers}
        others = np.array([bearers.isdisjoint(cards) for cards in namesakes])
        return _Clues(playing, odds + _OTHER_NUMBERS * others, np.where(others, np.inf, _FEWEST_LETTERS - 1), width)

    def _weigh(self, views: list[Array], gaps: Array, lines: int, clues: _Clues) -> Reading:
        """`gaps` is True, along the lines laid end to end, where any letter may be."""
        lexicon = self._lexicon
        free = _by_step(gaps, len(views[0]))
        plain = totals = self._totals(views)
        if free.any():
            views = [np.where(free[:, None], 0, steps) for steps in views]
            totals = self._totals(views)
        silence = -np.mean([steps[:, BLANK].sum() for steps in views])
        partly = (self._share_shown(gaps, lines) < 0.9) | (plain - totals > _HIDDEN_WORD)
        legible = max(_letters_in(steps[~free]) for steps in views)
        shown = np.where(partly, np.clip(legible, 1, lexicon.lengths), lexicon.lengths)
        # In a smudge any short title is cheap, so it must at least be likelier than no letters at all.
        totals = np.where(totals < silence * (1 - 0.3 * partly), totals, totals + 2 * _ACCEPTED * shown)
        costs = totals / shown + clues.odds
        first, *others = order = np.argsort(costs)
        limit = float(np.interp(clues.width, *_LIMITS))
        if partly[first]:
            limit = min(limit, _PARTLY_HIDDEN) * (shown[first] >= clues.fewest_letters[first])
        if silence - totals[first] < _LEAST_EVIDENCE:
            limit = 0
        if others and Levenshtein.distance(lexicon.titles[first], lexicon.titles[others[0]]) <= 2:
            limit = min(limit, _BEYOND_DOUBT)
        return Reading(
            cards=clues.playing[first] or tuple(lexicon.cards[lexicon.titles[first]]),
            cost=float(costs[first]),
            lead=float(costs[others[0]] - costs[first]) if others else np.inf,
            limit=limit,
            costs={card: float(costs[at]) for at in order for card in lexicon.cards[lexicon.titles[at]]},
            letters=float(shown[first]),
        )

    def _totals(self, views: list[Array]) -> Array:
        """Nearer to the best view than to the worst: a way of cutting fails more often than it flatters."""
        each = np.array([self._lexicon.costs(steps) for steps in views])
        totals: Array = (2 * each.min(axis=0) + each.mean(axis=0)) / 3
        return totals

    def _share_shown(self, gaps: Array, lines: int) -> Array:
        """Of each title, were it centred on these lines."""
        rows = ~gaps.reshape(lines, -1)
        apart = np.abs(np.arange(rows.shape[1]) + 0.5 - rows.shape[1] / 2)
        lettered = apart < self._lexicon.lengths[:, None] * self._layout.title.letter_width / (2 * lines)
        shares: Array = (lettered @ rows.mean(axis=0)) / lettered.sum(axis=1)
        return shares


def _by_step(stretch: Array, steps: int) -> Array:
    shrunk: Array = cv2.resize(stretch.astype(np.float32)[None], (steps, 1), interpolation=cv2.INTER_AREA)[0] > 0.3
    return shrunk


def _with_keywords(steps: Array, coloured: Array, words: list[str]) -> Array:
    """As nats behind the best. Where a keyword's colour shows, its letters are likely, however blurred."""
    steps -= steps.max(axis=1, keepdims=True)
    if words:
        symbols = np.array([BLANK, *map(ALPHABET.index, "".join(words))])
        where = np.ix_(_by_step(coloured, len(steps)), symbols)
        steps[where] = np.maximum(steps[where], -_COLOURED_LETTER)
    return steps


def _without_failures(views: list[Array]) -> list[Array]:
    """A view in which the network found hardly a letter says nothing against one in which it found many."""
    counts = [_letters_in(steps) for steps in views]
    return [steps for steps, count in zip(views, counts, strict=True) if 3 * count >= max(counts)]


def _letters_in(steps: Array) -> int:
    return sum(symbol != BLANK for symbol, _ in groupby(steps.argmax(axis=1)))


def _half_the_same(words: list[str], others: list[str]) -> bool:
    """Whether they differ, and begin or end with the same words, which have half the letters of each."""
    if words == others or not words or not others or (words[0] != others[0] and words[-1] != others[-1]):
        return False
    shared = sum(len(word) for word in words if word in others)
    return 2 * shared >= max(sum(map(len, words)), sum(map(len, others)))


def _in_play(cards: list[str], in_play: Collection[str] | None) -> tuple[str, ...]:
    return tuple(card for card in cards if in_play is None or card in in_play)
