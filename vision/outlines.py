"""Find shapes that could be cards, with no knowledge of what is printed on them."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array
from vision.photo import Photo
from vision.quads import Quad

WORKING_SIDE = 1400
_SMALLEST_SIDE = 24  # at the working size
_SHORTEST_EDGE = 16


@dataclass(frozen=True, slots=True)
class Outlines:
    quads: list[Quad]
    """Card-shaped, largest first, with a short side on top. Which way is up is not known."""
    edges: Array
    """Straight sides of any light shape, as (n, 2, 2), each with the shape on its right. One may be a card's top."""


def working_scale(photo: Photo) -> float:
    return min(1.0, WORKING_SIDE / float(np.sqrt(photo.width * photo.height * 4 / 3)))


def find_outlines(photo: Photo, scale: float) -> Outlines:
    grey = photo.scaled(scale)
    shapes: list[Quad] = []
    polygons = []
    for mask in _light_masks(grey):
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if len(contour) < 3 * _SMALLEST_SIDE:
                continue
            hull = cv2.convexHull(contour)
            if len(hull) < 4:
                continue
            quad = _fit_quad(hull)
            if quad is not None:
                shapes.append(quad)
            polygons.append(cv2.approxPolyDP(contour, 1.5, closed=True)[::-1, 0])
    return Outlines([quad / scale for quad in _distinct(shapes)], _straight_sides(polygons) / scale)


def _light_masks(grey: Array) -> Iterator[Array]:
    """What is lighter than its surroundings, by several measures. Logarithms make a shadow a mere offset."""
    curve = np.log(np.arange(256) + 8.0) - np.log(8.0)
    per_nat = 255 / curve[-1]
    light = cv2.LUT(cv2.GaussianBlur(grey, (3, 3), 0.6), (curve * per_nat).astype(np.uint8))
    mean = cv2.blur(light, (41, 41))
    for step in (-0.25, -0.07, 0.1):
        yield cv2.compare(light, cv2.add(mean, np.array([step * per_nat])), cv2.CMP_GT)
    above_darkest = cv2.subtract(light, cv2.blur(cv2.erode(light, np.ones((13, 13), np.uint8)), (5, 5)))
    for step in (0.3, 0.6, 1.0):
        yield cv2.threshold(above_darkest, step * per_nat, 255, cv2.THRESH_BINARY)[1]


def _fit_quad(hull: Array) -> Quad | None:
    covered = cv2.contourArea(hull)
    length, breadth = sorted(cv2.minAreaRect(hull)[1], reverse=True)
    if breadth < _SMALLEST_SIDE or length > 2.6 * breadth or covered < 0.65 * length * breadth:
        return None
    quad: Quad = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    if len(quad) != 4 or covered < 0.93 * quads.area(quad):
        return None
    if cv2.contourArea(quad, oriented=True) < 0:
        quad = quad[::-1]
    if quads.width(quad) > quads.height(quad):
        quad = quads.turned(quad, 1)
    return quad if quads.could_be_card(quad) else None


def _straight_sides(polygons: list[Array]) -> Array:
    """All at once, since a photo has hundreds of polygons."""
    if not polygons:
        return np.empty((0, 2, 2), np.float32)
    corners, lengths = np.concatenate(polygons).astype(np.float32), np.array([len(each) for each in polygons])
    ends, after = np.roll(corners, -1, axis=0), lengths.cumsum()
    ends[after - 1] = corners[after - lengths]
    found: Array = np.stack([corners, ends], axis=1)[np.hypot(*(ends - corners).T) > _SHORTEST_EDGE]
    return found


def _distinct(shapes: list[Quad]) -> list[Quad]:
    """Most outlines are found at several thresholds."""
    kept = np.empty((0, 4, 2), np.float32)
    for quad in sorted(shapes, key=quads.area, reverse=True):
        apart = [np.abs(kept - quads.turned(quad, turn)).max(axis=(1, 2)) for turn in (0, 2)]
        if not (np.minimum(*apart) < 0.035 * quads.width(quad)).any():
            kept = np.concatenate([kept, quad[None]])
    return list(kept)
