"""Which card lies on which."""

from collections.abc import Sequence

import numpy as np

from vision import quads
from vision.arrays import Array
from vision.patterns import FINE, agreement, blur, pattern
from vision.photo import Photo
from vision.quads import Quad
from vision.template import Template

_TOUCHING = 0.02  # cards that share less than this hide only each other's border


class Stack:
    """Of two cards that overlap, the upper shows more of its frame in the place that they share."""

    def __init__(self, photo: Photo, template: Template) -> None:
        self._photo, self._sketch = photo, template.fine
        self._frames: dict[bytes, Array] = {}

    def hidden(self, card: Quad, others: Sequence[Quad]) -> Array | None:
        """1 where `others` lie on the card, at the fine size, or None if none does."""
        masks = []
        for other in others:
            if quads.share_inside(card, other) > _TOUCHING:
                mask = quads.on_card(card, other, FINE)
                if np.vdot(self._frame(other), quads.on_card(other, card, FINE)) > np.vdot(self._frame(card), mask):
                    masks.append(mask)
        return np.maximum.reduce(masks) if masks else None

    def _frame(self, card: Quad) -> Array:
        """Where the card's frame shows."""
        if (key := card.tobytes()) not in self._frames:
            expected = self._sketch.pattern
            shows = (agreement(pattern(self._photo.grey(card, FINE)), expected, 3.0) - 0.5).clip(min=0)
            self._frames[key] = shows * self._sketch.known * np.minimum(blur(expected * expected, 2.0), 1)
        return self._frames[key]
