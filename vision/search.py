"""The search of one photo for cards, the cheapest way first."""

from collections.abc import Sequence

from vision import quads
from vision.found import Found
from vision.index import Index
from vision.layout_search import LayoutSearch
from vision.leftovers import propose_leftovers
from vision.matching import Guess, guess_face
from vision.naming import Card, likely_fit, name_by_picture
from vision.outlines import find_outlines, working_scale
from vision.photo import Photo
from vision.quads import Quad
from vision.unknown_cards import unknown_cards

_OUTLINE_CARD_PIXELS = 95
_MOST_PROPOSALS = 150
_LIKELY = 0.6


class Search:
    def __init__(self, photo: Photo, index: Index, found: Found, by_layout: LayoutSearch | None) -> None:
        self._photo, self._index, self._found, self._by_layout = photo, index, found, by_layout
        self._refused: list[Quad] = []

    def run(self) -> None:
        photo, found = self._photo, self._found
        width = found.card_width()
        outlines = find_outlines(photo, min(1.0, _OUTLINE_CARD_PIXELS / width) if width else working_scale(photo))
        doubtful = self._match_outlines(outlines.quads)
        if self._by_layout:
            self._by_layout.find(outlines)
        for guess in doubtful:
            if found.has_room_for(guess.quad):
                self._try_face(guess.face, guess.quad, tries=3)
        self._match_leftovers()
        if self._by_layout:
            self._by_layout.finish(outlines)
        if not any(card.has_layout for card in found.cards):
            unknown = unknown_cards(photo, outlines.quads, found.places(), found.card_width())
            found.cards += [Card(None, quad) for quad in unknown]

    def _match_outlines(self, outlines: Sequence[Quad]) -> list[Guess]:
        """Try the likely faces, and give the doubtful ones: most of those turn out to be parts of other cards."""
        doubtful = []
        for outline in outlines if self._index.faces else ():
            if not self._found.holds(outline) and (guess := guess_face(self._photo, outline, self._index)):
                if guess.score > _LIKELY or not self._index.faces[guess.face].has_layout:
                    self._try_face(guess.face, guess.quad, tries=3)
                else:
                    doubtful.append(guess)
        return doubtful

    def _match_leftovers(self) -> None:
        found = self._found
        if not self._index.faces:
            return
        proposals = propose_leftovers(self._photo, self._index, found.explained(), found.card_width())
        for face, quad in proposals[:_MOST_PROPOSALS]:
            if found.may_overlap(quad) if self._index.faces[face].has_layout else not found.holds(quad):
                self._try_face(face, quad, tries=6)

    def _try_face(self, face: int, quad: Quad, *, tries: int) -> None:
        """A card that the gallery lacks draws proposals without end, so each place gets only a few `tries`."""
        if sum(quads.same_place(quad, other) for other in quads.around(quad, self._refused)) >= tries:
            return
        card = None
        if fit := likely_fit(self._photo, self._index, face, quad):
            if self._by_layout and self._by_layout.namer.applies_to(fit.face):
                card = self._by_layout.by_fit(fit)
            elif (card := name_by_picture(self._photo, self._index, fit)) and not self._found.holds(card.quad):
                self._found.cards.append(card)
        if card is None:
            self._refused.append(quad)
