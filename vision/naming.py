"""Weigh the evidence of picture and title for one card. A wrong name is much worse than none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.covers import Cover, find_cover
from vision.frames import squared_up
from vision.index import Index
from vision.matching import Guess, Match, fit_face, fit_partly_hidden, judge
from vision.patterns import FINE, interior
from vision.photo import Photo
from vision.quads import Quad
from vision.template import Template
from vision.titles import TitleReader

_HOPELESS = 0.4
_PLAIN_TO_SEE = 0.94  # nothing can be lying on the card, and no other picture comes near
_OVERLAPPED_RIM = 0.16
_FLAWLESS = 0.7
_ENOUGH = ((0.85, 0.55), (0.68, 0.8), (0.48, 0.93))  # the less of the picture agrees, the more the title must
_ENOUGH_RIVALS = 20  # with fewer faces, what seems a face's own is partly the common frame


@dataclass(frozen=True, slots=True)
class Card:
    id: str | None
    quad: Quad
    confidence: float = 0.0
    has_layout: bool = False
    """It is printed in the layout that the recogniser was told."""
    cover: Cover | None = None
    read_beyond_doubt: bool = False


class Namer:
    """Names any card by its picture."""

    def __init__(self, index: Index, titles: Mapping[str, str]) -> None:
        self._index = index
        self.with_layout = LayoutNamer(index, index.template, titles) if index.template else None

    def by_face(self, photo: Photo, face: int, quad: Quad, neighbours: Sequence[Quad]) -> Card | None:
        """Check a gallery face that was proposed for a place. It may turn out to be another, or no card at all."""
        fit = fit_face(photo, self._index, face, quad)
        if fit is None or fit.score < _HOPELESS:
            return None
        if self.with_layout and self.with_layout.applies_to(fit.face):
            return self.with_layout.by_fit(photo, fit, neighbours)
        match = judge(photo, self._index, fit.face, fit.quad, interior(FINE))
        if not _sure(match) or (match.has_look_alikes and match.flaw(_OVERLAPPED_RIM) >= _FLAWLESS):
            return None
        cover = _cover(photo, self._index, fit.face, fit.quad)
        return Card(self._index.ids[fit.face], fit.quad, match.score, cover=cover)


class LayoutNamer:
    """Names the cards that have the layout, which may be partly covered, or missing from the gallery."""

    def __init__(self, index: Index, template: Template, titles: Mapping[str, str]) -> None:
        self._index = index
        self.template = template
        self._titles = TitleReader(titles, template.layout)

    def applies_to(self, face: int) -> bool:
        return bool(self._index.faces[face].has_layout) or self._titles.knows(self._index.ids[face])

    def by_fit(self, photo: Photo, fit: Guess, neighbours: Sequence[Quad]) -> Card | None:
        card = self._index.ids[fit.face]
        if fit.score > _PLAIN_TO_SEE and not self._titles.namesakes(card):
            return Card(card, fit.quad, fit.score, True)
        cover = _cover(photo, self._index, fit.face, fit.quad)
        if cover and cover.share > 0.1:
            if cover.share < 0.4:
                return self._by_visible_part(photo, fit.quad, cover)
            quad = squared_up(self.template.layout, fit.quad, neighbours)
            return self._by_visible_part(photo, quad, _cover(photo, self._index, fit.face, quad))
        match = judge(photo, self._index, fit.face, fit.quad, interior(FINE))
        sure = _sure(match) and not self._may_be_reprint(card, match)
        return Card(card, fit.quad, match.score, True, cover) if sure else None

    def by_frame(self, photo: Photo, quad: Quad) -> Card:
        """Name a card that is known to have the layout, by its picture, or else by its title."""
        sketch = self.template.fine
        cover = find_cover(photo, quad, sketch.pattern, sketch.known)
        return self._by_visible_part(photo, quad, cover) or self._by_title(photo, quad, cover)

    def _by_visible_part(self, photo: Photo, quad: Quad, cover: Cover | None) -> Card | None:
        fit = fit_partly_hidden(photo, self._index, quad, _visible(cover))
        if fit is None or not self.applies_to(fit.face):
            return None
        card = self._index.ids[fit.face]
        cover = _cover(photo, self._index, fit.face, fit.quad)
        match = judge(photo, self._index, fit.face, fit.quad, _visible(cover))
        if self._may_be_reprint(card, match):
            return None
        # Under a good little shows but the frame and icons that many cards share, so the title's shape must agree too.
        title = match.likeness_within(*self.template.layout.title.compared)
        enough = _ENOUGH if len(self._index.faces) >= _ENOUGH_RIVALS else _ENOUGH[-1:]
        if not (match.score > 0.7 and any(match.own > own and title > shape for own, shape in enough)):
            reading = self._titles.read(photo, fit.quad) if match.score > 0.6 and match.own > 0.45 else None
            if reading is None or reading.cards != (card,) or not reading.supports:
                return None
        return Card(card, fit.quad, match.score, True, cover)

    def _by_title(self, photo: Photo, quad: Quad, cover: Cover | None) -> Card:
        reading = self._titles.read(photo, quad)
        if reading is None or not reading.accepted or len(reading.cards) > 1:
            return Card(None, quad, has_layout=True, cover=cover)
        card = reading.cards[0]
        new = card not in self._index.ids
        if not new and not reading.beyond_doubt:  # the gallery's picture of that card did not match
            return Card(None, quad, has_layout=True, cover=cover)
        return Card(card, quad, reading.confidence, True, cover, reading.beyond_doubt and new)

    def _may_be_reprint(self, card: str, match: Match) -> bool:
        """A reprint has the title and the art of the original, and differs in a power."""
        lacking = any(other not in self._index.ids for other in self._titles.namesakes(card))
        return lacking and match.flaw(0.06) > _FLAWLESS


def _cover(photo: Photo, index: Index, face: int, quad: Quad) -> Cover | None:
    return find_cover(photo, quad, index.faces[face].fine.astype(np.float32), interior(FINE))


def _sure(match: Match) -> bool:
    """Right faces score above 0.9 as a rule. Those that share only a frame and a text box reach 0.65 and 0.5."""
    return match.right_colour and match.score >= 0.7 and match.own >= 0.68


def _visible(cover: Cover | None) -> Array:
    """The cover's own edge spreads into the pattern, so keep clear of it."""
    if cover is None:
        return interior(FINE)
    visible: Array = interior(FINE) * (1 - cv2.dilate(cover.mask, np.ones((7, 7), np.uint8)))
    return visible
