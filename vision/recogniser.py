"""Find and name the cards in a photo, the cheapest way first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from vision import quads
from vision.decoding import encode
from vision.frames import OBVIOUS, frame_in_outline, frames_under_edges, header_of, squared_up
from vision.gallery import BACK
from vision.index import Index
from vision.layout import CardLayout
from vision.leftovers import propose_leftovers
from vision.matching import Guess, guess_face
from vision.naming import Card, LayoutNamer, Namer
from vision.outlines import Outlines, find_outlines, working_scale
from vision.photo import Photo
from vision.quads import Quad
from vision.sighting import Sighting
from vision.unknown_cards import unknown_cards

_OUTLINE_CARD_PIXELS = 95
_MOST_PROPOSALS = 150
_SLIVER = 0.1
_LIKELY = 0.6
_CUTOUT_WIDTHS = (186, 372)


class Recogniser:
    def __init__(self, index: Index, titles: Mapping[str, str]) -> None:
        self._index = index
        self._has_titles = bool(titles)
        self._layout = index.template.layout if index.template else None
        self._namer = Namer(index, titles)

    def recognise(self, photo: Photo, *, known: Sequence[Quad] = (), card_width: float | None = None) -> list[Sighting]:
        """`known` are cards already placed on this table. They are not looked at again."""
        found = _Found(known, card_width, self._layout)
        width = found.card_width()
        outlines = find_outlines(photo, min(1.0, _OUTLINE_CARD_PIXELS / width) if width else working_scale(photo))
        doubtful = self._match_outlines(photo, outlines.quads, found)
        # Among cards of another design, a search for the layout can only find what is not there.
        if self._namer.with_layout and (self._has_titles or any(face.has_layout for face in self._index.faces)):
            self._find_frames(photo, self._namer.with_layout, outlines, found)
        for guess in doubtful:
            if found.has_room_for(guess.quad):
                self._try_face(photo, guess.face, guess.quad, found, tries=3)
        self._match_leftovers(photo, found)
        if not any(card.has_layout for card in found.cards):
            unknown = unknown_cards(photo, outlines.quads, found.places(), found.card_width())
            found.cards += [Card(None, quad) for quad in unknown]
        return [
            _sighting(photo, card, self._layout)
            for card in found.cards
            if card.id != BACK and _mostly_shown(photo, card)
        ]

    def _match_outlines(self, photo: Photo, outlines: Sequence[Quad], found: "_Found") -> list[Guess]:
        """Try the likely faces, and give the doubtful ones: most of those turn out to be parts of other cards."""
        doubtful = []
        for outline in outlines if self._index.faces else ():
            if not found.holds(outline) and (guess := guess_face(photo, outline, self._index)):
                if guess.score > _LIKELY or not self._index.faces[guess.face].has_layout:
                    self._try_face(photo, guess.face, guess.quad, found, tries=3)
                else:
                    doubtful.append(guess)
        return doubtful

    def _find_frames(self, photo: Photo, namer: LayoutNamer, outlines: Outlines, found: "_Found") -> None:
        doubtful = []
        for outline in outlines.quads:
            if found.has_room_for(outline) and (frame := frame_in_outline(photo, namer.template, outline)):
                if frame.score > OBVIOUS:
                    found.add(namer.by_frame(photo, frame.quad))
                else:
                    doubtful.append(frame)  # it may be askew, and an edge may place the same card better
        under_edges = frames_under_edges(photo, namer.template, outlines.edges, found.places())
        for frame in sorted(doubtful + under_edges, key=lambda frame: -frame.score):
            if not found.holds(frame.quad):
                found.add(namer.by_frame(photo, frame.quad))

    def _match_leftovers(self, photo: Photo, found: "_Found") -> None:
        if not self._index.faces:
            return
        explained = [*found.places(), *(card.cover.quad for card in found.cards if card.cover and card.cover.face_down)]
        for face, quad in propose_leftovers(photo, self._index, explained, found.card_width())[:_MOST_PROPOSALS]:
            if found.has_room_for(quad) if self._index.faces[face].has_layout else not found.holds(quad):
                self._try_face(photo, face, quad, found, tries=6)

    def _try_face(self, photo: Photo, face: int, quad: Quad, found: "_Found", *, tries: int) -> None:
        """A card that the gallery lacks draws proposals without end, so each place gets only a few `tries`."""
        if sum(quads.same_place(quad, other) for other in quads.around(quad, found.refused)) < tries:
            card = self._namer.by_face(photo, face, quad, found.places())
            found.add(card)
            if card is None:
                found.refused.append(quad)


class _Found:
    def __init__(self, known: Sequence[Quad], card_width: float | None, layout: CardLayout | None) -> None:
        self._layout = layout
        self._card_width = card_width
        self._known = list(known)
        self.cards: list[Card] = []
        self.refused: list[Quad] = []

    def places(self) -> list[Quad]:
        return [*self._known, *(card.quad for card in self.cards)]

    def card_width(self) -> float | None:
        places = self.places()
        return float(np.median([quads.width(quad) for quad in places])) if places else self._card_width

    def holds(self, quad: Quad) -> bool:
        """A back holds nothing, since a card may lie under it."""
        faces = [*self._known, *(card.quad for card in self.cards if card.id != BACK)]
        backs = [card.quad for card in self.cards if card.id == BACK]
        return quads.lies_in_any(quad, faces, 0.7) or quads.lies_in_any(quad, backs, 0.85)

    def has_room_for(self, quad: Quad) -> bool:
        """Whether it is on no card, and not far from the size of the cards, once there are enough to tell."""
        widths = [quads.width(place) for place in self.places()]
        fits = len(widths) < 3 or 0.7 * min(widths) < quads.width(quad) < 1.5 * max(widths)
        return fits and not self.holds(quad)

    def add(self, card: Card | None) -> None:
        if card is None or self.holds(card.quad):
            return
        if self._layout and card.has_layout and card.cover and card.cover.share > 0.4:
            card = replace(card, quad=squared_up(self._layout, card.quad, self.places()))
        if card.id or not quads.lies_in_any(header_of(card.quad), self.places(), 0.6):
            self.cards.append(card)


def _mostly_shown(photo: Photo, card: Card) -> bool:
    return card.id is not None or quads.share_inside(card.quad, photo.bounds) > 0.8


def _sighting(photo: Photo, card: Card, layout: CardLayout | None) -> Sighting:
    layout = layout if card.has_layout else None
    # Against a sketch of the frame, an unusual corner passes for a small cover.
    bare = card.cover is None or (card.cover.share <= _SLIVER and not card.cover.face_down)
    whole = bare and quads.share_inside(card.quad, photo.bounds) > 0.97
    seen_aspect = quads.height(card.quad) / quads.width(card.quad)
    # A cut-out of a card's own shape is learnt whole, where another is searched for the card in it.
    aspect = layout.size[1] / layout.size[0] if layout else np.clip(seen_aspect, 1.39, 1.65)
    width = round(np.clip(quads.width(card.quad), *_CUTOUT_WIDTHS))
    return Sighting(
        id=card.id,
        corners=tuple((float(x), float(y)) for x, y in card.quad),
        confidence=round(card.confidence, 2),
        has_good=layout is not None and card.cover is not None and card.cover.is_good(layout),
        cutout=encode(photo.cut(card.quad, (width, round(width * aspect)))),
        whole=whole,
        teachable=whole and card.read_beyond_doubt,
    )
