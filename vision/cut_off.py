"""Cards of a tableau that the picture's edge cuts off. A neighbour's lie further away, or another way round."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import quads
from vision.alignment import align
from vision.arrays import Array
from vision.patterns import COARSE, FINE, correlation, pattern
from vision.photo import Photo
from vision.quads import Quad
from vision.template import Template

_WIDEST_GAP = 1.5  # card widths between two cards of a tableau
_ASKEW = 25  # degrees
_LEAST_SHARE = 0.25
_AROUND = 2  # cards on each side
_SAME_FRAME = 0.55


def continues(photo: Photo, card: Quad, tableau: Sequence[Quad]) -> bool:
    """Whether it lies beside one of the tableau, and the same way up. The less of it shows, the closer it must be."""
    share = quads.share_inside(card, photo.bounds)
    in_line = (other for other in tableau if quads.angle_between(card, other) < _ASKEW)
    return share > _LEAST_SHARE and any(
        quads.adjoin(card, other, share * _WIDEST_GAP * quads.width(other)) for other in in_line
    )


def headless_card(photo: Photo, template: Template, area: Array, tableau: Sequence[Quad]) -> Quad | None:
    """The card that this print belongs to, found by the rest of its frame, since its header may be cut off."""
    near = [card for card in tableau if quads.adjoin(area, card, _WIDEST_GAP * quads.width(card))]
    if not near:
        return None
    beside = min(near, key=lambda card: float(np.linalg.norm(quads.centre(card) - area.mean(axis=0))))
    card = _likeliest_place(photo, template, area, beside)
    for sketch, size in ((template.coarse, COARSE), (template.fine, FINE)):
        shown = sketch.known * quads.on_card(card, photo.bounds, size)
        card = align(photo, card, sketch.pattern, shown, rigid=True)
    score = correlation(pattern(photo.grey(card, FINE)), template.fine.pattern, shown)
    return card if score > _SAME_FRAME and continues(photo, card, tableau) else None


def _likeliest_place(photo: Photo, template: Template, area: Array, beside: Quad) -> Quad:
    """The sketch is slid over the print, at the size and angle of the card beside it."""
    table = quads.grown(beside, _AROUND, _AROUND)
    size = (COARSE[0] * (2 * _AROUND + 1), COARSE[1] * (2 * _AROUND + 1))
    seen = pattern(photo.grey(table, size)) * quads.on_card(table, photo.bounds, size)
    fits = cv2.matchTemplate(seen, template.coarse.pattern * template.coarse.known, cv2.TM_CCORR)
    held = cv2.matchTemplate(quads.on_card(table, area, size), np.ones(COARSE[::-1], np.float32), cv2.TM_CCORR)
    left, top = np.divide(cv2.minMaxLoc(fits * (held > 0.5 * held.max()))[3], COARSE) - _AROUND
    return quads.part(beside, left, top, left + 1, top + 1)
