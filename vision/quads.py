"""Geometry of a card's outline: four corners, clockwise from its top left, as a 4x2 array."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array

Quad = Array


def box(left: float, top: float, right: float, bottom: float) -> Quad:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def bounds(width: int, height: int) -> Quad:
    """The outer edge of a picture, whose pixels are centred on whole numbers."""
    return box(-0.5, -0.5, width - 0.5, height - 0.5)


def mapping(source: Quad, target: Quad) -> Array:
    return cv2.getPerspectiveTransform(np.asarray(source, np.float32), np.asarray(target, np.float32))


def project(points: Array, homography: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, np.float32).reshape(-1, 1, 2), homography).reshape(-1, 2)


def part(quad: Quad, left: float, top: float, right: float, bottom: float) -> Quad:
    """A rectangle on the card, given in fractions of its width and height. It may reach outside."""
    return project(box(left, top, right, bottom), mapping(box(0, 0, 1, 1), quad))


def grown(quad: Quad, across: float, down: float) -> Quad:
    return part(quad, -across, -down, 1 + across, 1 + down)


def turned(quad: Quad, quarters: int) -> Quad:
    return quad.take(range(quarters, quarters + 4), axis=0, mode="wrap")


def sides(quad: Quad) -> list[float]:
    """The lengths of the top, right, bottom and left."""
    corners = quad.tolist()
    return [math.dist(corners[side - 4], corners[side - 3]) for side in range(4)]


def width(quad: Quad) -> float:
    return sum(sides(quad)[::2]) / 2


def height(quad: Quad) -> float:
    return sum(sides(quad)[1::2]) / 2


def centre(quad: Quad) -> Array:
    middle: Array = (quad[0] + quad[1] + quad[2] + quad[3]) / 4
    return middle


def area(quad: Quad) -> float:
    return float(cv2.contourArea(np.asarray(quad, np.float32)))


def share_inside(quad: Quad, other: Quad) -> float:
    """How much of `quad` lies within `other`."""
    common, _ = cv2.intersectConvexConvex(np.asarray(quad, np.float32), np.asarray(other, np.float32))
    return max(0.0, float(common)) / max(area(quad), 1.0)


def on_card(card: Quad, outline: Quad, size: tuple[int, int]) -> Array:
    """The card straightened to `size`, with 1 on the part that lies within `outline`."""
    mask = np.zeros(size[::-1], np.float32)
    _, common = cv2.intersectConvexConvex(np.asarray(card, np.float32), np.asarray(outline, np.float32))
    if common is not None:
        cv2.fillConvexPoly(mask, project(common, mapping(card, bounds(*size))).round().astype(np.int32), [1])
    return mask


def around(quad: Quad, others: Sequence[Quad]) -> list[Quad]:
    """Those of `others` that hold its centre, which is far quicker to tell than how much they hold."""
    middle = tuple(centre(quad).tolist())
    return [other for other in others if cv2.pointPolygonTest(np.asarray(other, np.float32), middle, False) >= 0]


def within_any(points: Array, others: Sequence[Quad]) -> Array:
    """For each of many points, whether one of `others` holds it."""
    held = np.zeros(len(points), bool)
    for quad in others:
        inward = (turned(quad, 1) - quad)[:, ::-1] * np.array([-1, 1], np.float32)
        held |= (inward @ points.T > (inward * quad).sum(axis=1, keepdims=True)).all(axis=0)
    return held


def lies_in_any(quad: Quad, others: Sequence[Quad], share: float) -> bool:
    """Whether more than `share` of `quad`, at least a half, lies within one of `others`."""
    return any(share_inside(quad, other) > share for other in around(quad, others))


def adjoin(outline: Array, other: Array, gap: float) -> bool:
    """Whether a corner of either convex outline is within `gap` of the other."""
    return any(
        cv2.pointPolygonTest(np.asarray(shape, np.float32), point, True) > -gap
        for shape, points in ((outline, other), (other, outline))
        for point in points.tolist()
    )


def angle_between(quad: Quad, other: Quad) -> float:
    """By how many degrees one is turned against the other."""
    heading, other_heading = (complex(*(each[1] - each[0])) for each in (quad, other))
    return abs(float(np.angle(heading / other_heading, deg=True)))


def common(quad: Quad, other: Quad) -> Array:
    """The outline of what two overlapping ones share."""
    return cv2.intersectConvexConvex(np.asarray(quad, np.float32), np.asarray(other, np.float32))[1].reshape(-1, 2)


def same_place(quad: Quad, other: Quad, share: float = 0.7) -> bool:
    return share_inside(quad, other) > share and share_inside(other, quad) > share


def could_be_card(quad: Quad) -> bool:
    """Whether a card could look like this from a camera that is tilted by up to about 55 degrees."""
    if not np.isfinite(quad).all() or not cv2.isContourConvex(np.asarray(quad, np.float32)):
        return False
    top, right, bottom, left = sides(quad)
    return (
        min(top, right, bottom, left) >= 16
        and 0.6 < top / bottom < 1.67
        and 0.6 < left / right < 1.67
        and 0.75 < (left + right) / (top + bottom) < 2.4
        and cv2.contourArea(np.asarray(quad, np.float32), oriented=True) > 0.7 * (top + bottom) * (left + right) / 4
    )
