"""Draw sightings on a picture, to see what the recogniser saw."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array
from vision.sighting import Point, Sighting

_NAMED = (90, 220, 70)
_UNNAMED = (40, 170, 255)
_UNEXPLAINED = (230, 60, 230)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotate(image: Array, sightings: Sequence[Sighting], unexplained: Sequence[Sequence[Point]] = ()) -> Array:
    """A copy with named cards outlined in green, unnamed ones in orange and what is unexplained in magenta.

    A card's top edge is drawn thicker.
    """
    drawn = image.copy()
    outlines = [np.array(area).round().astype(np.int32) for area in unexplained]
    cv2.polylines(drawn, outlines, True, _UNEXPLAINED, max(2, max(image.shape) // 400), cv2.LINE_AA)
    for sighting in sightings:
        quad = np.array(sighting.corners, np.float32)
        colour = _NAMED if sighting.id else _UNNAMED
        stroke = max(1, round(quads.width(quad) / 90))
        corners = quad.round().astype(np.int32)
        cv2.polylines(drawn, [corners], True, colour, stroke, cv2.LINE_AA)
        cv2.polylines(drawn, [corners[:2]], False, colour, 3 * stroke, cv2.LINE_AA)
        lines = [*(sighting.id or "?").split("-"), *(["+ good"] if sighting.has_good else [])]
        _label(drawn, lines, quad, colour, stroke)
    return drawn


def _label(image: Array, lines: list[str], quad: quads.Quad, colour: tuple[int, int, int], stroke: int) -> None:
    size = max(0.35, quads.width(quad) / 260)
    pitch = round(32 * size)
    x, y = quads.centre(quad)
    for row, line in enumerate(lines):
        length = cv2.getTextSize(line, _FONT, size, stroke)[0][0]
        left, top = round(x - length / 2), round(y + (row - len(lines) / 2) * pitch)
        cv2.rectangle(image, (left - stroke, top), (left + length + stroke, top + pitch), (0, 0, 0), cv2.FILLED)
        cv2.putText(image, line, (left, top + round(0.75 * pitch)), _FONT, size, colour, stroke, cv2.LINE_AA)
