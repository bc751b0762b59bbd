"""What lies on a card: a good, a neighbour, a hand."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array
from vision.patterns import FINE, THUMB, agreement, blur, interior, pattern
from vision.photo import Photo
from vision.quads import Quad

_ANGLES = (-80, -60, -45, -32, -24, -16, -8, 0, 8, 16, 24, 32, 45, 60, 80, 90)  # most goods lie nearly straight
_CANVAS = 91  # cells: room for a second card on any side of the first
_LEAST_EVIDENCE = 6.0


@dataclass(frozen=True, slots=True)
class Cover:
    quad: Quad
    """In the photo. Only the part that lies on the card is exact."""
    mask: Array
    """1 on the covered part of the card, at the fine size."""
    part: Array
    """The outline of that part, in the photo."""
    face_down: bool = False
    printed: bool = False
    """It is as full of detail as a card's face, and so is no hand, shadow or glare."""

    @property
    def share(self) -> float:
        return float(self.mask.mean())


def find_cover(photo: Photo, card: Quad, expected: Array, known: Array, hidden: Array | None = None) -> Cover | None:
    """Fit a second card over the place where the pattern that is `expected`, wherever it is `known`, is missing.

    What is `hidden` is accounted for already.
    """
    exposed = np.ones_like(known) if hidden is None else 1 - hidden
    known = known * exposed
    colours = photo.cut(card, FINE)
    grey = cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY).astype(np.float32)
    seen = pattern(grey)
    detail = np.minimum(blur(expected * expected, 2.0), 1)
    missing = known * detail * np.clip(0.35 - agreement(seen, expected, 2.0), -0.45, 0.35) * 2.5
    if cv2.blur(missing, (9, 9)).clip(min=0).sum() < _LEAST_EVIDENCE * 12:
        return None
    blank = _blankness(grey)
    evidence = (missing + 0.25 * (1 - known * detail) * (blank - 0.6)) * interior(FINE) * exposed
    cover = fit_cover(card, evidence, exposed)
    # Dark art can pass for a cover, but then the frame beside it still shows.
    if cover is None or np.vdot(missing, cover.mask) < 0.3 * np.vdot(known * detail, cover.mask):
        return None
    covered = cover.mask > 0
    face_down = _face_down(colours, grey, blank, covered, exposed)
    return replace(cover, face_down=face_down, printed=not face_down and bool(blank[covered].mean() < 0.3))


def fit_cover(card: Quad, evidence: Array, exposed: Array) -> Cover | None:
    """The second card that holds the most of the `evidence` for one, if that is enough."""
    score, corners = _best_rectangle(cv2.resize(evidence, THUMB, interpolation=cv2.INTER_AREA))
    on_card = quads.project(corners, quads.mapping(quads.bounds(*THUMB), quads.bounds(*FINE)))
    mask = np.zeros(FINE[::-1], np.float32)
    cv2.fillConvexPoly(mask, on_card.round().astype(np.int32), [1])
    mask *= exposed
    if score < _LEAST_EVIDENCE or not mask.any():
        return None
    quad = quads.project(corners, quads.mapping(quads.bounds(*THUMB), card))
    part = quads.project(cv2.convexHull(cv2.findNonZero(mask)), quads.mapping(quads.bounds(*FINE), card))
    return Cover(quad, mask, part)


def header_colour(colours: Array, exposed: Array) -> Array:
    """The grey band behind the title, which shows the strength and the colour of the light."""
    band = np.s_[8:26, 36:86]
    colour: Array = np.average(colours[band].reshape(-1, 3), axis=0, weights=exposed[band].ravel() + 0.01) + 1
    return colour


def _blankness(grey: Array) -> Array:
    """1 where the picture is as flat as a card's back, and 0 where it has detail."""
    band = np.abs(blur(grey, 0.9) - blur(grey, 2.0))
    printed = np.percentile(blur(band, 1.5), 95) + 0.1
    flat: Array = np.clip(1.6 - blur(band, 1.5) / (0.2 * printed), 0, 1)
    return flat


def _face_down(colours: Array, grey: Array, blank: Array, covered: Array, exposed: Array) -> bool:
    """A back is plain and dark. A face-up card is not plain, glare is not dark, and skin is warmer than the header."""
    dimmest = covered & (grey <= np.percentile(grey[covered], 40))
    blue, green, red = (colours[dimmest].mean(axis=0) + 1) / header_colour(colours, exposed)
    return bool(blank[covered].mean() > 0.45 and green < 0.8 and red < 1.1 * blue)


def _best_rectangle(evidence: Array) -> tuple[float, Quad]:
    """Of all card-sized rectangles, the one that holds the most evidence. A turned box filter sums them all at once."""
    middle = ((THUMB[0] - 1) / 2, (THUMB[1] - 1) / 2)
    best: tuple[float, Quad] = (-np.inf, quads.bounds(*THUMB))
    for angle in _ANGLES:
        turn = cv2.getRotationMatrix2D(middle, angle, 1)
        turn[:, 2] += _CANVAS // 2 - np.array(middle)
        canvas = cv2.warpAffine(evidence, turn, (_CANVAS, _CANVAS))
        sums = cv2.boxFilter(canvas, -1, THUMB, anchor=(0, 0), normalize=False, borderType=cv2.BORDER_CONSTANT)
        _, score, _, corner = cv2.minMaxLoc(sums)
        if score > best[0]:
            corners = quads.bounds(*THUMB) + corner
            best = (score, quads.project(corners, np.vstack([cv2.invertAffineTransform(turn), [0, 0, 1]])))
    return best
