"""Find the cards that have the layout, however they overlap. Each is named once its neighbours are known."""

import numpy as np

from vision import quads
from vision.arrays import Array
from vision.found import Found, same_top
from vision.frames import OBVIOUS, Frame, frame_in_outline
from vision.gallery import BACK
from vision.headers import End, Header, HeaderFinder
from vision.matching import Guess
from vision.naming import Card, LayoutNamer
from vision.outlines import Outlines
from vision.photo import Photo
from vision.plane import Plane
from vision.plane_trials import likeliest_plane
from vision.quads import Quad
from vision.stacking import Stack
from vision.unknown_cards import is_printed

_MISSHAPEN = 0.1  # card widths
_MOSTLY_COVERED = 0.7  # too little is left for keypoints to have found
_ENOUGH_FOR_A_PLANE = 3
_MOST_DOUBTFUL = 20
_APART = 0.2  # of a card, that may lie within another
_IN_LINE = 45  # degrees between neighbours in a row or a fan
_TOP_EDGE = np.array([(0.1, 0.1), (0.9, 0.1)], np.float32)


class LayoutSearch:
    def __init__(self, photo: Photo, finder: HeaderFinder, namer: LayoutNamer, found: Found) -> None:
        self._photo, self._finder, self._template, self._found = photo, finder, finder.template, found
        self.namer = namer
        self._stack = Stack(photo, finder.template)
        self._plane: Plane | None = None
        self._matched_whole: list[Quad] = []
        self._left_ends: dict[bytes, bool] = {}

    def by_fit(self, fit: Guess) -> Card | None:
        """Take in the card that a gallery face was fitted to, unless that was a mistake."""
        card = self.namer.by_fit(fit)
        if card is None or (not card.id and self._found.has_top_of(card.quad)):
            return None
        if card.id:
            self._matched_whole.append(card.quad)
        elif self._plane is None:  # it is named once its neighbours are known
            if not all(self._finder.shows(self._photo, card.quad, end) for end in End):
                return None
        elif card.cover and card.cover.share > _MOSTLY_COVERED:
            return None
        else:
            if self._plane.misfit(card.quad) > _MISSHAPEN:
                card = Card(None, self._plane.squared(card.quad, _TOP_EDGE), has_layout=True)
            if not (card := self._named(card)).id:
                return None
        return card if self._add(card) else None

    def find(self, outlines: Outlines) -> None:
        found, doubtful = self._found, []
        for outline in outlines.quads:
            if found.has_room_for(outline) and (frame := frame_in_outline(self._photo, self._template, outline)):
                if frame.score <= OBVIOUS:
                    doubtful.append(frame)  # it may be askew, and its header may place the same card better
                elif not found.holds(frame.quad):
                    header = self._finder.widened(self._photo, frame.quad)
                    if header.whole:
                        found.cards.append(Card(None, header.quad, has_layout=True))
                    else:
                        doubtful.append(Frame(header.quad, frame.score))
        self._find_overlapped(outlines, sorted(doubtful, key=lambda frame: -frame.score))

    def finish(self, outlines: Outlines) -> None:
        """Other means may have found more cards since."""
        if self._plane is None and any(card.has_layout for card in self._found.cards):
            self._find_overlapped(outlines, [])
        self._found.cards = [card for card in self._found.cards if not self._is_mere_edge(card)]
        self._found.cards = [
            self.namer.under(card, self._hidden(card.quad)) if card.has_layout else card for card in self._found.cards
        ]

    def _is_mere_edge(self, card: Card) -> bool:
        """The table beside a card's border can pass for a right end. A real one has a neighbour, or print below."""
        if card.id or not card.by_right_end:
            return False
        others = [other for other in self._found.faces() if other is not card.quad]
        if all(quads.share_inside(card.quad, other) < _APART for other in others):
            return not (
                is_printed(self._photo, card.quad) and self._finder.fits_closely(self._photo, card.quad, End.RIGHT)
            )
        discs = quads.part(card.quad, 0.07, 0.06, 0.36, 0.2)
        in_line = (other for other in others if quads.angle_between(card.quad, other) < _IN_LINE)
        return not any(quads.share_inside(discs, other) > 0.3 for other in in_line)

    def _find_overlapped(self, outlines: Outlines, frames: list[Frame]) -> None:
        found = self._found
        exact = [*found.known, *self._matched_whole]
        seeds = self._seeds()
        if exact or len(seeds) >= _ENOUGH_FOR_A_PLANE:
            self._plane = Plane(self._template.layout.size, seeds)
        else:
            self._plane = likeliest_plane(
                self._photo, self._finder, outlines.edges, seeds or [frame.quad for frame in frames[:1]]
            )
        if (plane := self._plane) is None:
            return
        misshapen = [
            card
            for card in found.cards
            if not card.id and (plane.misfit(card.quad) > _MISSHAPEN or plane.is_narrow(card.quad))
        ]
        found.cards = [card for card in found.cards if all(card is not other for other in misshapen)]
        frames = [*(Frame(card.quad, OBVIOUS) for card in misshapen), *frames]
        doubtful = self._find_headers(plane, outlines)
        apart = [
            header.quad
            for header in doubtful
            if all(quads.share_inside(header.quad, card) < _APART for card in found.faces())
        ]
        framed = (
            frame_in_outline(self._photo, self._template, quad)
            for quad in apart[:_MOST_DOUBTFUL]
            if is_printed(self._photo, quad)
        )
        for frame in (*frames, *filter(None, framed)):
            fits = len(seeds) < _ENOUGH_FOR_A_PLANE or plane.misfit(frame.quad) < 1.5 * _MISSHAPEN
            free = not found.holds(frame.quad) and not quads.lies_in_any(_title(frame.quad), found.faces(), 0.6)
            if fits and free and not plane.is_narrow(frame.quad):
                found.cards.append(Card(None, frame.quad, has_layout=True))
        found.cards = [self._named(card) if card.has_layout and not card.id else card for card in found.cards]
        for header in sorted(doubtful, key=lambda header: -header.score)[:_MOST_DOUBTFUL]:
            if not self._is_taken(header, by_unnamed=False):
                card = self._named(Card(None, header.quad, has_layout=True, doubtful=True))
                if card.id:
                    self._add(card)

    def _seeds(self) -> list[Quad]:
        """The cards whose shape is surest."""
        cards = [card for card in self._found.cards if card.has_layout]
        in_view = [card for card in cards if not card.cover or card.cover.share < 0.4]
        close = [card for card in in_view if card.id or self._finder.fits_closely(self._photo, card.quad, End.LEFT)]
        return [*self._found.known, *([card.quad for card in close] or _widest(in_view or cards))]

    def _find_headers(self, plane: Plane, outlines: Outlines) -> list[Header]:
        """Take in the certain ones, and give the doubtful ones."""
        doubtful = []
        edges = outlines.edges[~quads.within_any(outlines.edges.mean(axis=1), self._matched_whole)]
        for header in self._finder.find(self._photo, plane, edges, self._is_taken):
            if header.certain:
                half = header.end is End.RIGHT and not header.whole
                self._add(Card(None, header.quad, has_layout=True, by_right_end=half))
            else:
                doubtful.append(header)
        return doubtful

    def _is_taken(self, header: Header, *, by_unnamed: bool = True) -> bool:
        shown = header.shown
        if quads.lies_in_any(shown, self._matched_whole, 0.6):
            return True
        unnamed = [card.quad for card in self._found.cards if not card.id and not by_unnamed]
        for other in quads.around(shown, self._found.faces()):
            if same_top(header.quad, other):
                return True
            if header.end is End.RIGHT and not any(other is each for each in unnamed):
                # Where a neighbour cuts a header, what is left looks like the right end of another.
                left = 0.1 if self._shows_left_end(other) else 0.45
                if quads.around(shown, [quads.part(other, left, 0, 1, 0.2)]):
                    return True
        return False

    def _named(self, place: Card) -> Card:
        return self.namer.by_what_shows(place, self._hidden(place.quad))

    def _hidden(self, quad: Quad) -> Array | None:
        if any(quad is each for each in self._matched_whole):
            return None
        return self._stack.hidden(quad, [other for other in self._found.faces() if not same_top(quad, other)])

    def _add(self, card: Card) -> bool:
        """It takes the place of an unnamed card that was found by the same header."""
        found = self._found
        if any(same_top(card.quad, other) for other in found.known):
            return False
        if any(
            other.id not in (None, BACK) and (same_top(card.quad, other.quad) or _is_again(card, other))
            for other in found.cards
        ):
            return False
        found.cards = [other for other in found.cards if other.id or not self._is_misplaced(other.quad, card.quad)]
        found.cards.append(card)
        return True

    def _is_misplaced(self, unnamed: Quad, card: Quad) -> bool:
        if same_top(unnamed, card) or quads.lies_in_any(_corner(unnamed), [_corner(card)], 0.6):
            return True
        right_end = quads.part(unnamed, 0.55, 0.06, 0.9, 0.2)
        cut_short = quads.lies_in_any(right_end, [_title(card)], 0.5) and self._shows_left_end(card)
        return cut_short and not self._shows_left_end(unnamed)

    def _shows_left_end(self, card: Quad) -> bool:
        if (key := card.tobytes()) not in self._left_ends:
            self._left_ends[key] = self._finder.shows(self._photo, card, End.LEFT)
        return self._left_ends[key]


def _widest(cards: list[Card]) -> list[Quad]:
    """A card that is partly hidden may have been fitted too narrow, but never too wide."""
    shapes = [quads.width(card.quad) / quads.height(card.quad) for card in cards]
    return [card.quad for card, shape in zip(cards, shapes, strict=True) if shape > 0.88 * max(shapes)]


def _title(card: Quad) -> Quad:
    return quads.part(card, 0.1, 0.05, 0.9, 0.2)


def _corner(card: Quad) -> Quad:
    return quads.part(card, 0, 0, 0.3, 0.2)


def _is_again(card: Card, other: Card) -> bool:
    return card.id == other.id and quads.same_place(card.quad, other.quad, 0.6)
