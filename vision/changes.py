"""Tell cheaply where two frames differ, whatever the light."""

import cv2
import numpy as np

from vision.arrays import Array

_WIDTH = 400
_CONTRAST = 0.16  # in nats, so about 16% of the brightness
_JOIN = 9


def edge_map(frame: Array) -> Array:
    """A small picture of edges alone. In logarithms, brighter or warmer light is an offset, which this takes out."""
    size = (_WIDTH, max(1, round(_WIDTH * frame.shape[0] / frame.shape[1])))
    # Sampling first, then averaging, costs the same for any camera.
    small = cv2.resize(cv2.resize(frame, (2 * size[0], 2 * size[1])), size, interpolation=cv2.INTER_AREA)
    floor = 0.15 * max(cv2.mean(small)[:3]) + 4  # keeps the noise in dark places quiet
    light = cv2.blur(cv2.LUT(small, np.log(np.arange(256) + floor).astype(np.float32)), (2, 2))
    return cv2.subtract(light, cv2.blur(light, (9, 9)))


def differences(one: Array, other: Array) -> Array:
    """1 where two edge maps differ in any colour, but for specks."""
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    differing = (cv2.max(cv2.max(blue, green), red) > _CONTRAST).astype(np.uint8)
    return cv2.bitwise_and(differing, (cv2.boxFilter(differing, -1, (5, 5), normalize=False) > 4).astype(np.uint8))


def patches(changed: Array) -> tuple[Array, Array]:
    """Join the changes into solid patches: all of them, and those that reach the picture's edge as an arm does."""
    joined = cv2.dilate(changed, np.ones((_JOIN, _JOIN), np.uint8))
    solid, arms = np.zeros_like(changed), np.zeros_like(changed)
    rim = np.ones(changed.shape, bool)
    rim[2:-2, 2:-2] = False
    for contour in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        patch = cv2.fillPoly(np.zeros_like(changed), [contour], [1])
        solid |= patch > 0
        if ((patch > 0) & (changed > 0) & rim).any():
            cv2.fillConvexPoly(arms, cv2.convexHull(contour), [1])
    return solid, arms
