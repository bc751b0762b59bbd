"""Search by keypoints, only where the picture has detail that no card found so far explains."""

from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array
from vision.index import Index
from vision.keypoints import describe
from vision.patterns import cornerness
from vision.photo import Photo
from vision.quads import Quad

_CARD_PIXELS = 130
_BLIND_SIDE = 1300  # the working size while no card has given the scale
_MOST_PIXELS = 5_000_000
_TILE = 700  # SIFT takes 250 bytes a pixel
_SHRINK = 3


def propose_leftovers(
    photo: Photo, index: Index, found: Sequence[Quad], card_width: float | None
) -> list[tuple[int, Quad]]:
    pixels = photo.width * photo.height
    scale = _CARD_PIXELS / card_width if card_width else _BLIND_SIDE / np.sqrt(pixels * 4 / 3)
    scale = float(min(scale, 2.0, np.sqrt(_MOST_PIXELS / pixels)))
    detail = _worth_describing(photo, scale / _SHRINK, found)
    places, descriptors = [np.empty((0, 4), np.float32)], [np.empty((0, 128), np.uint8)]
    for left, top, right, bottom in _tiles(detail):
        size = ((right - left) * _SHRINK, (bottom - top) * _SHRINK)
        grey = photo.grey(quads.box(left, top, right, bottom) * _SHRINK / scale, size).astype(np.uint8)
        mask = cv2.resize(detail[top:bottom, left:right], size, interpolation=cv2.INTER_NEAREST)
        where, what = describe(
            cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX), most=size[0] * size[1] // 100, mask=mask
        )
        where[:, :2] += (left * _SHRINK + 0.5, top * _SHRINK + 0.5)
        where[:, :3] /= scale
        places.append(where)
        descriptors.append(what)
    if sum(map(len, places)) == 0:
        return []
    return index.keypoints().propose(np.concatenate(places), np.concatenate(descriptors))


def detail_outside(photo: Photo, scale: float, found: Sequence[Quad]) -> Array:
    """1 where the photo, at this scale, has detail like a card's print and none of `found` lies."""
    corners = cornerness(photo.scaled(scale))
    taken = _taken(corners, scale, found)
    on_cards = corners[taken > 0]
    printed = float(np.median(on_cards) if on_cards.size else 0.4 * np.percentile(corners, 99.5))
    # The weave of a cloth has corners too, but most of the table is alike.
    level = np.clip(2.5 * np.median(corners), 0.6 * printed, 1.2 * printed)
    detail: Array = ((corners > max(level, 0.004)) & (taken == 0)).astype(np.uint8)
    return detail


def _taken(like: Array, scale: float, found: Sequence[Quad]) -> Array:
    taken = np.zeros(like.shape, np.uint8)
    for quad in found:
        cv2.fillConvexPoly(taken, (quads.grown(quad, 0.09, 0.07) * scale).round().astype(np.int32), [255])
    return taken


def _worth_describing(photo: Photo, scale: float, found: Sequence[Quad]) -> Array:
    detail = detail_outside(photo, scale, found)
    # A chip or a crumb is too small to be what shows of a card.
    dense = (cv2.blur(detail.astype(np.float32), (25, 25)) > 0.33).astype(np.uint8)
    spread: Array = cv2.bitwise_and(cv2.dilate(dense, np.ones((25, 25), np.uint8)), ~_taken(detail, scale, found))
    return spread


def _tiles(detail: Array) -> list[tuple[int, int, int, int]]:
    tiles = []
    step = _TILE // _SHRINK
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(detail)[2][1:].tolist():
        columns = np.linspace(x, x + width, -(-width // step) + 1).astype(int).tolist()
        rows = np.linspace(y, y + height, -(-height // step) + 1).astype(int).tolist()
        for left, right in pairwise(columns):
            for top, bottom in pairwise(rows):
                if min(right - left, bottom - top) >= 8 and detail[top:bottom, left:right].any():
                    tiles.append((left, top, right, bottom))
    return tiles
