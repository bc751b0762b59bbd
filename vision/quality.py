"""Whether a camera's light, focus and resolution will do."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array
from vision.patterns import blur
from vision.photo import Photo
from vision.quads import Quad
from vision.reports import Problem
from vision.sighting import LEGIBLE_CARD

_PIXELS_TO_MATCH = 90
_JUDGED_AT = (150, 210)


def find_problems(photo: Photo, cards: Sequence[Quad]) -> tuple[Problem, ...]:
    """Judge the cards, since the table's colour does not matter; or the whole picture, if none was found."""
    views = [photo.grey(card, _JUDGED_AT) for card in cards]
    views = views or [photo.scaled(min(1.0, 1400 / photo.width)).astype(np.float32)]
    width = float(np.median([quads.width(card) for card in cards])) if cards else np.inf
    dark = np.median([np.percentile(view, 99) for view in views]) < 60
    found = {
        Problem.TOO_DARK: dark,
        Problem.GLARE: np.mean([(view > 245).mean() > 0.25 for view in views]) > 0.2,
        Problem.OUT_OF_FOCUS: not dark and width >= _PIXELS_TO_MATCH and np.median([*map(_crispness, views)]) < 1.5,
        Problem.CARDS_TOO_SMALL: width < _PIXELS_TO_MATCH,
        Problem.TITLES_TOO_SMALL: _PIXELS_TO_MATCH <= width < LEGIBLE_CARD,
        Problem.NO_CARDS: not cards,
    }
    return tuple(problem for problem, present in found.items() if present)


def _crispness(grey: Array) -> float:
    """How much the strongest edges weaken when blurred. Edges that are soft already hardly change."""
    before, after = (float(np.percentile(cv2.magnitude(*np.gradient(blur(grey, sigma))), 99.5)) for sigma in (0.6, 2.2))
    return before / after if after > 0.5 else np.inf  # a bare table has no edges to judge by
