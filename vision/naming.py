"""Weigh the evidence of picture and title for one card. A wrong name is much worse than none."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array
from vision.backs import find_back
from vision.colours import USUAL_ART, has_picture
from vision.covers import Cover, find_cover
from vision.headers import End, HeaderFinder
from vision.index import Index
from vision.layout import Box
from vision.matching import Guess, Match, fit_face, fit_partly_hidden, fit_within, judge
from vision.patterns import FINE, interior, window
from vision.photo import Photo
from vision.quads import Quad
from vision.sighting import LEGIBLE_CARD
from vision.titles import Reading, TitleReader

SLIVER = 0.1  # against a sketch of the frame, an unusual corner passes for a cover of this share
_HOPELESS = 0.4
_PLAIN_TO_SEE = 0.94  # nothing can be lying on the card, and no other picture comes near
_OVERLAPPED_RIM = 0.16
_FLAWLESS = 0.7
_ENOUGH = ((0.85, 0.55), (0.68, 0.8), (0.48, 0.93))  # the less of the picture agrees, the more the title must
_SAME_SHAPE, _SAME_WORDS = 0.88, 0.95  # of a title
_ENOUGH_RIVALS = 20  # with fewer faces, what seems a face's own is partly the common frame
_ENOUGH_ART = 0.3  # of the art: more than the icons and the text box, which cards share


@dataclass(frozen=True, slots=True)
class Card:
    id: str | None
    quad: Quad
    confidence: float = 0.0
    has_layout: bool = False
    """It is printed in the layout that the recogniser was told."""
    cover: Cover | None = None
    """What lies on it, other than the cards that have been found."""
    hidden: Array | None = None
    """1 where those lie on it, at the fine size."""
    matched: bool = False
    """The gallery's picture of it agrees, so dark art cannot have passed for a cover."""
    read_beyond_doubt: bool = False
    candidates: tuple[str, ...] = ()
    lost_end: End | None = None
    """A card that has not been found seems to lie on this side of it."""
    by_right_end: bool = False
    """It was found by that end of its header alone, which a mere edge can resemble."""
    doubtful: bool = False
    """Its header fits so poorly that it counts only if it can be named."""

    @property
    def bare(self) -> bool:
        uncovered = self.cover is None or (self.cover.share <= SLIVER and not self.cover.face_down)
        return uncovered and (self.hidden is None or bool(self.hidden.mean() < SLIVER / 2))


def name_by_picture(photo: Photo, index: Index, fit: Guess) -> Card | None:
    """Name a card of any game."""
    match = judge(photo, index, fit.face, fit.quad, interior(FINE))
    if _sure(match) and not (match.has_look_alikes and match.flaw(_OVERLAPPED_RIM) >= _FLAWLESS):
        cover = find_cover(photo, fit.quad, match.target, interior(FINE))
        return Card(index.ids[fit.face], fit.quad, match.score, cover=cover)
    # Another printing has the same art in another frame, and sometimes at another size. Sparse cards share their art.
    art, face = window(USUAL_ART), index.faces[fit.face]
    if face.sparse or not match.right_colour or not has_picture(face.colours, face.fine):
        return None
    match = judge(photo, index, fit.face, fit_within(photo, index, fit.face, fit.quad, art), art)
    if match.score > 0.8 and match.own > 0.75 and not index.shares(fit.face, art):
        return Card(index.ids[fit.face], fit.quad, match.score)
    return None


def likely_fit(photo: Photo, index: Index, face: int, quad: Quad) -> Guess | None:
    """Check a gallery face that was proposed for a place. It may turn out to be another, or no card at all."""
    fit = fit_face(photo, index, face, quad)
    return fit if fit and fit.score >= _HOPELESS else None


class LayoutNamer:
    """Names the cards in one photo that have the layout, which may be partly covered, or missing from the gallery."""

    def __init__(
        self, photo: Photo, index: Index, finder: HeaderFinder, titles: TitleReader, in_play: Collection[str] | None
    ) -> None:
        self._photo, self._index, self._finder, self._titles, self._in_play = photo, index, finder, titles, in_play
        self._template, self._layout = finder.template, finder.template.layout

    def applies_to(self, face: int) -> bool:
        return bool(self._index.faces[face].has_layout) or self._titles.knows(self._index.ids[face])

    def by_fit(self, fit: Guess) -> Card | None:
        """The card that a face was fitted to. It is unnamed if something lies on it."""
        card = self._index.ids[fit.face]
        if fit.score > _PLAIN_TO_SEE and not self._titles.namesakes(card):
            return Card(card, fit.quad, fit.score, has_layout=True, matched=True)
        cover = self._cover(card, fit.quad, None)
        if cover and cover.share > SLIVER:
            return Card(None, fit.quad, has_layout=True, cover=cover)
        match = judge(self._photo, self._index, fit.face, fit.quad, interior(FINE))
        sure = _sure(match) and not self._may_be_reprint(card, match)
        return Card(card, fit.quad, match.score, has_layout=True, cover=cover, matched=True) if sure else None

    def by_what_shows(self, place: Card, hidden: Array | None) -> Card:
        """Name a card that is known to have the layout, by its picture, its title, or the two together."""
        cover = place.cover if place.cover and hidden is None else self._cover(None, place.quad, hidden)
        place = replace(place, cover=cover, hidden=hidden)
        fit = fit_partly_hidden(self._photo, self._index, place.quad, _visible(place))
        if fit is None or not self.applies_to(fit.face):
            return self._by_title(place, self._read(place))
        card = self._index.ids[fit.face]
        seen = replace(place, quad=fit.quad, cover=self._cover(card, fit.quad, hidden))
        match = judge(self._photo, self._index, fit.face, fit.quad, _visible(seen))
        if match.score < 0.5 or match.own < 0.35 or match.visible.mean() < SLIVER or self._may_be_reprint(card, match):
            return self._by_title(place, self._read(place))
        named = replace(seen, id=card, confidence=match.score, matched=True)
        if self._art_agrees(match):
            return named
        legible = quads.width(seen.quad) >= LEGIBLE_CARD
        shape = match.likeness_within(window(self._layout.title.compared))
        twins = [] if legible and shape > _SAME_WORDS else list(filter(self._is_lacking, self._titles.twins(card)))
        header_agrees = self._header_agrees(match, shape)
        readable = legible and self._titles.knows(card)
        if header_agrees and not twins and (shape > _SAME_SHAPE or not readable):
            return named
        reading = self._read(seen)
        if reading and self._titles.knows(card) and reading.prefers(card, twins):
            supported = match.score > 0.6 and match.own > 0.45 and reading.supports(card)
            if supported or (header_agrees and reading.allows(card)):
                return named
        return self._by_title(replace(seen, candidates=(card, *twins)) if header_agrees else place, reading)

    def under(self, card: Card, hidden: Array | None) -> Card:
        """The card, once it is known where others lie on it."""
        if hidden is not None and (card.hidden is None or np.abs(hidden - card.hidden).mean() > 0.03):
            card = replace(card, hidden=hidden, cover=self._cover(card.id, card.quad, hidden))
        if not card.matched:
            card = replace(card, cover=self._back_or_other_cover(card))
        if card.cover and card.cover.share > SLIVER:
            lost = (end for end in End if self._is_under_unfound_card(card, card.cover, end))
            return replace(card, lost_end=next(lost, None))
        return card

    def _back_or_other_cover(self, card: Card) -> Cover | None:
        """Against a mere sketch of the frame, dark art passes for a back, and a back's logo for art."""
        back = find_back(self._photo, card.quad, self._template, self._out_of_sight(card.quad, card.hidden))
        return back or (None if card.cover and card.cover.face_down else card.cover)

    def _is_under_unfound_card(self, card: Card, cover: Cover, end: End) -> bool:
        """Whether that end of the header is gone, no neighbour accounts for it, and the cover is on that side."""
        if self._is_under_neighbour(card, end) or end.within(cover.mask).sum() <= 0.7 * cover.mask.sum():
            return False
        return not self._finder.shows(self._photo, card.quad, end)

    def _is_under_neighbour(self, card: Card, end: End) -> bool:
        header = end.within(self._template.fine.header)
        return card.hidden is not None and bool(np.vdot(header, card.hidden) > 0.1 * header.sum())

    def _art_agrees(self, match: Match) -> bool:
        width, height = self._layout.size
        art = window(Box(*np.divide(self._layout.art, (width, height, width, height))))
        shown = np.vdot(art, match.visible) / art.sum()
        return bool(shown > _ENOUGH_ART and match.own > 0.6 and match.likeness_within(art) > 0.7)

    def _header_agrees(self, match: Match, shape: float) -> bool:
        """Under a good little shows but the frame and icons that many cards share, so the title's shape must agree."""
        title = window(self._layout.title.compared)
        if match.score <= 0.7 or np.vdot(title, match.visible) < 0.5 * title.sum():
            return False
        enough = _ENOUGH if len(self._index.faces) >= _ENOUGH_RIVALS else _ENOUGH[-1:]
        return any(match.own > own and shape > least for own, least in enough)

    def _read(self, card: Card) -> Reading | None:
        left_end = self._finder.shows(self._photo, card.quad, End.LEFT)
        usual = left_end or bool(_visible(card).mean() <= 0.6) or self._is_under_neighbour(card, End.LEFT)
        return self._titles.read(
            self._photo,
            card.quad,
            card.hidden,
            self._in_play,
            usual_kind=usual,
            shows_numbers=left_end,
            doubtful=card.doubtful,
        )

    def _by_title(self, place: Card, reading: Reading | None) -> Card:
        if reading is None:
            return place
        card = reading.cards[0]
        new = card not in self._index.ids
        # Where the art shows and the gallery has the card, its picture would have matched.
        trusted = reading.beyond_doubt or (reading.accepted and (new or _visible(place).mean() < 0.4))
        if not trusted or len(reading.cards) > 1:
            return replace(place, candidates=tuple(dict.fromkeys(place.candidates + reading.candidates)))
        certain = reading.beyond_doubt and new
        return replace(place, id=card, confidence=reading.confidence, read_beyond_doubt=certain, candidates=())

    def _is_lacking(self, card: str) -> bool:
        """Whether it may be on the table, and has no picture to speak for it."""
        return card not in self._index.ids and (self._in_play is None or card in self._in_play)

    def _may_be_reprint(self, card: str, match: Match) -> bool:
        """A reprint has the title and the art of the original, and differs in a power."""
        return any(map(self._is_lacking, self._titles.namesakes(card))) and match.flaw(0.06) > _FLAWLESS

    def _cover(self, card: str | None, quad: Quad, hidden: Array | None) -> Cover | None:
        if card in self._index.ids:
            expected, known = self._index.faces[self._index.ids.index(card)].fine.astype(np.float32), interior(FINE)
        else:
            expected, known = self._template.fine.pattern, self._template.fine.known
        return find_cover(self._photo, quad, expected, known, self._out_of_sight(quad, hidden))

    def _out_of_sight(self, quad: Quad, hidden: Array | None) -> Array | None:
        outside = quads.share_inside(quad, self._photo.bounds) < 0.97
        cut_off = 1 - quads.on_card(quad, self._photo.bounds, FINE) if outside else None
        masks = [mask for mask in (hidden, cut_off) if mask is not None]
        return _spread(masks) if masks else None


def _sure(match: Match) -> bool:
    """Right faces score above 0.9 as a rule. Those that share only a frame and a text box reach 0.65 and 0.5."""
    return match.right_colour and match.score >= 0.7 and match.own >= 0.68


def _visible(card: Card) -> Array:
    masks = [mask for mask in (card.hidden, card.cover.mask if card.cover else None) if mask is not None]
    visible: Array = interior(FINE) * (1 - _spread(masks)) if masks else interior(FINE)
    return visible


def _spread(masks: list[Array]) -> Array:
    """A cover's own edge spreads into the pattern, so keep clear of it."""
    return cv2.dilate(np.maximum.reduce(masks), np.ones((7, 7), np.uint8))
