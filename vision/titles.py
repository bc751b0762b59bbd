"""Name a card by its printed title."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

from vision import quads
from vision.arrays import Array
from vision.layout import Box, CardLayout
from vision.lexicon import Lexicon
from vision.ocr import BLANK, LINE_HEIGHT, LineReader, letters
from vision.photo import Photo
from vision.quads import Quad
from vision.template import region

SMALLEST_CARD = 100  # pixels across; below it no letter survives
_LEGIBLE_CARD = 170
_STRIP = (240, LINE_HEIGHT)

# Costs are in nats a letter.
_ACCEPTED, _LEAD = 1.5, 0.5
_BEYOND_DOUBT, _CLEAR_LEAD = 0.5, 1.0

_HUE_TOLERANCE = 26  # degrees


@dataclass(frozen=True, slots=True)
class Reading:
    cards: tuple[str, ...]
    """Every card that bears the likeliest title."""
    cost: float
    lead: float
    """Over the next likeliest title."""
    limit: float
    """The most that it may cost: less for a small card, and where one misread letter would give the next title."""

    @property
    def accepted(self) -> bool:
        return self.cost < self.limit and self.lead > max(_LEAD, self.cost / 2)

    @property
    def supports(self) -> bool:
        """Too weak to name a card alone, but enough to confirm a picture that says the same."""
        return self.cost < 2 * _ACCEPTED

    @property
    def beyond_doubt(self) -> bool:
        return self.cost < _BEYOND_DOUBT and self.lead > _CLEAR_LEAD

    @property
    def confidence(self) -> float:
        return 1 - self.cost / (2 * _ACCEPTED)


class TitleReader:
    def __init__(self, titles: Mapping[str, str], layout: CardLayout) -> None:
        self._layout = layout
        self._titles = {**dict(layout.other_titles), **titles} if titles else {}
        self._lexicon = Lexicon(self._titles)

    @cached_property
    def _network(self) -> LineReader:
        return LineReader()

    def namesakes(self, card: str) -> list[str]:
        """Other cards with the same title."""
        return [other for other in self._lexicon.cards.get(letters(self._titles.get(card, "")), []) if other != card]

    def knows(self, card: str) -> bool:
        return card in self._titles

    def read(self, photo: Photo, card: Quad) -> Reading | None:
        if not self._lexicon.titles or quads.width(card) < SMALLEST_CARD:
            return None
        hue = _ink_hue(photo, self._layout, card)
        totals = np.full(len(self._lexicon.titles), np.inf)
        for lines in _likely_lines(photo, self._layout, card):
            steps = self._network.read(np.hstack([_strip(photo, self._layout, card, middle) for middle in lines]))
            costs = self._lexicon.costs(steps)
            # In a smudge any short title is cheap, so it must at least be likelier than no letters at all.
            silence = float((steps.max(axis=1) - steps[:, BLANK]).sum())
            totals = np.minimum(totals, np.where(costs < silence, costs, costs + 2 * self._lexicon.lengths))
            if (reading := self._best(totals, hue, quads.width(card))).beyond_doubt:
                break
        return reading

    def _best(self, totals: Array, hue: float | None, width: float) -> Reading:
        costs = totals / self._lexicon.lengths
        if hue is not None:
            keywords = self._layout.title.keywords
            words = [word for word, own in keywords if abs((hue - own + 180) % 360 - 180) < _HUE_TOLERANCE]
            if words:
                shown = np.array([max(len(word) * (word in title) for word in words) for title in self._lexicon.titles])
                # The colour vouches for half of the keyword's letters, and speaks against titles without it.
                costs = np.where(shown > 0, totals / (self._lexicon.lengths + shown / 2), costs + 0.7)
        first, *others = np.argsort(costs)[:2]
        lead = costs[others[0]] - costs[first] if others else np.inf
        title = self._lexicon.titles[first]
        limit = float(np.interp(width, (SMALLEST_CARD, _LEGIBLE_CARD), (_BEYOND_DOUBT, _ACCEPTED)))
        if others and Levenshtein.distance(title, self._lexicon.titles[others[0]]) <= 2:
            limit = _BEYOND_DOUBT
        return Reading(tuple(self._lexicon.cards[title]), float(costs[first]), float(lead), limit)


def _strip(photo: Photo, layout: CardLayout, card: Quad, middle: int) -> Array:
    title = layout.title
    line = Box(title.left, middle - title.line_height / 2, title.right, middle + title.line_height / 2)
    strip = photo.cut(region(layout, card, line), _STRIP)
    return cv2.convertScaleAbs(strip, alpha=150 / (float(strip.mean()) + 1))


def _likely_lines(photo: Photo, layout: CardLayout, card: Quad) -> list[tuple[int, ...]]:
    """One line or two, by how much ink lies where their letters would be. Both, if that is close."""
    top, bottom = round(layout.title.lettering.top), round(layout.title.lettering.bottom)
    band = photo.grey(region(layout, card, layout.title.lettering), (100, bottom - top))
    ink = np.abs(band - cv2.blur(band, (15, 1))).mean(axis=1)
    amounts = {lines: float(np.mean([ink[y - top - 4 : y - top + 4] for y in lines])) for lines in layout.title.lines}
    likely = [lines for lines in layout.title.lines if amounts[lines] >= 0.55 * max(amounts.values())]
    return sorted(likely, key=lambda lines: -amounts[lines])


def _ink_hue(photo: Photo, layout: CardLayout, card: Quad) -> float | None:
    """The hue of the title's most colourful part, if it has one."""
    band = photo.cut(region(layout, card, layout.title.coloured), (75, 29)).astype(np.float32)
    blue, green, red = np.moveaxis(np.log(cv2.GaussianBlur(band, (0, 0), 1) + 10), 2, 0)
    across, up = red - (green + blue) / 2, 0.866 * (green - blue)
    tint = across - np.median(across) + 1j * (up - np.median(up))
    strongest = tint[np.abs(tint) >= np.percentile(np.abs(tint), 95)].mean()
    return float(np.degrees(np.angle(strongest))) if abs(strongest) > 0.12 else None
