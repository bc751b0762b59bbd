"""The cards that have been found in a photo so far."""

import math
from collections.abc import Sequence

import numpy as np

from vision import quads
from vision.gallery import BACK
from vision.naming import Card
from vision.quads import Quad

_SAME_TOP = 0.15  # card widths


class Found:
    def __init__(self, known: Sequence[Quad], card_width: float | None) -> None:
        self._card_width = card_width
        self.known = list(known)
        self.cards: list[Card] = []

    def places(self) -> list[Quad]:
        return [*self.known, *(card.quad for card in self.cards)]

    def faces(self) -> list[Quad]:
        return [*self.known, *(card.quad for card in self.cards if card.id != BACK)]

    def explained(self) -> list[Quad]:
        return [*self.places(), *(card.cover.quad for card in self.cards if card.cover and card.cover.face_down)]

    def card_width(self) -> float | None:
        places = self.places()
        return float(np.median([quads.width(quad) for quad in places])) if places else self._card_width

    def holds(self, quad: Quad) -> bool:
        """A back holds nothing, since a card may lie under it."""
        backs = [card.quad for card in self.cards if card.id == BACK]
        return quads.lies_in_any(quad, self.faces(), 0.7) or quads.lies_in_any(quad, backs, 0.85)

    def has_room_for(self, quad: Quad) -> bool:
        return not self.holds(quad) and self._has_usual_size(quad)

    def may_overlap(self, quad: Quad) -> bool:
        """Whether it could be one more card, over or under those that are named."""
        named = [*self.known, *(card.quad for card in self.cards if card.id and card.id != BACK)]
        return not quads.lies_in_any(quad, named, 0.85) and self._has_usual_size(quad)

    def has_top_of(self, quad: Quad) -> bool:
        return any(same_top(quad, other) for other in self.faces())

    def _has_usual_size(self, quad: Quad) -> bool:
        """Not far from the size of the cards, once there are enough to tell."""
        widths = [quads.width(place) for place in self.places()]
        return len(widths) < 3 or 0.7 * min(widths) < quads.width(quad) < 1.5 * max(widths)


def same_top(quad: Quad, other: Quad) -> bool:
    (left, right), (other_left, other_right) = quad[:2].tolist(), other[:2].tolist()
    return max(math.dist(left, other_left), math.dist(right, other_right)) < _SAME_TOP * math.dist(left, right)
