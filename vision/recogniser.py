"""Find and name the cards in a photo."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from vision import quads
from vision.decoding import encode
from vision.found import Found
from vision.gallery import BACK
from vision.goods import has_good
from vision.headers import HeaderFinder
from vision.index import Index
from vision.layout_search import LayoutSearch
from vision.naming import Card, LayoutNamer
from vision.photo import Photo
from vision.quads import Quad
from vision.search import Search
from vision.sighting import Point, Sighting, Survey
from vision.titles import TitleReader
from vision.unexplained import unexplained_areas

_CUTOUT_WIDTHS = (186, 372)
_MOSTLY = 0.75
_MOST_CANDIDATES = 3


class Recogniser:
    def __init__(self, index: Index, titles: Mapping[str, str]) -> None:
        self._index = index
        self._has_titles = bool(titles)
        template = index.template
        self._layout = template.layout if template else None
        self._readers = (HeaderFinder(template), TitleReader(titles, template.layout)) if template else None

    def recognise(
        self,
        photo: Photo,
        *,
        known: Sequence[Quad] = (),
        card_width: float | None = None,
        in_play: Collection[str] | None = None,
    ) -> list[Sighting]:
        """`known` are cards already placed on this table. They are not looked at again."""
        return self._sightings(photo, self._search(photo, Found(known, card_width), in_play), in_play)

    def survey(self, photo: Photo, *, in_play: Collection[str] | None = None, neighbours: bool = True) -> Survey:
        """`neighbours` are cards whose middle lies outside the picture."""
        found = self._search(photo, Found((), None), in_play)
        left_out = [card for card in found.cards if card.id != BACK and not _shows_enough(photo, card, neighbours)]
        areas = tuple(map(_points, unexplained_areas(photo, found, self._index.template, left_out)))
        return Survey(tuple(self._sightings(photo, found, in_play, neighbours)), areas, (photo.width, photo.height))

    def _search(self, photo: Photo, found: Found, in_play: Collection[str] | None) -> Found:
        by_layout = None
        # Among cards of another design, a search for the layout can only find what is not there.
        if self._readers and (self._has_titles or any(face.has_layout for face in self._index.faces)):
            finder, titles = self._readers
            namer = LayoutNamer(photo, self._index, finder, titles, in_play)
            by_layout = LayoutSearch(photo, finder, namer, found)
        Search(photo, self._index, found, by_layout).run()
        return found

    def _sightings(
        self, photo: Photo, found: Found, in_play: Collection[str] | None, neighbours: bool = True
    ) -> list[Sighting]:
        return [
            self._sighting(photo, card, found.cards, in_play)
            for card in found.cards
            if card.id != BACK and _shows_enough(photo, card, neighbours)
        ]

    def _sighting(self, photo: Photo, card: Card, cards: Sequence[Card], in_play: Collection[str] | None) -> Sighting:
        layout = self._layout if card.has_layout else None
        in_frame = quads.share_inside(card.quad, photo.bounds) > 0.97
        whole = card.bare and in_frame
        seen_aspect = quads.height(card.quad) / quads.width(card.quad)
        # A cut-out of a card's own shape is learnt whole, where another is searched for the card in it.
        aspect = layout.size[1] / layout.size[0] if layout else np.clip(seen_aspect, 1.39, 1.65)
        width = round(np.clip(quads.width(card.quad), *_CUTOUT_WIDTHS))
        return Sighting(
            id=card.id,
            corners=_points(card.quad),
            confidence=round(card.confidence, 2),
            has_good=layout is not None and has_good(card, cards, layout),
            cutout=encode(photo.cut(card.quad, (width, round(width * aspect)))),
            whole=whole,
            teachable=whole and card.read_beyond_doubt,
            candidates=card.candidates[:_MOST_CANDIDATES],
            cut=not in_frame,
            in_play=card.id is None or in_play is None or card.id in in_play,
        )


def _shows_enough(photo: Photo, card: Card, neighbours: bool) -> bool:
    if card.id:
        return neighbours or bool(quads.around(card.quad, [photo.bounds]))
    return quads.share_inside(card.quad, photo.bounds) > _MOSTLY


def _points(outline: Quad) -> tuple[Point, ...]:
    return tuple((float(x), float(y)) for x, y in outline)
