"""The table as the photo sees it. Cards are all one size, so a few whole ones give the shape of any other."""

from collections.abc import Sequence

import numpy as np

from vision import quads
from vision.arrays import Array
from vision.quads import Quad

_STEPS = 6
_USUAL_ERROR = 0.01  # of a corner, in card widths
_NARROW = 0.85
_PULL_TO_LEVEL = 0.15  # one card says little about how the table recedes


class Plane:
    """Places on the table are complex numbers, in the pixels of a card's face."""

    def __init__(self, size: tuple[int, int], cards: Sequence[Quad], *, level: bool = False) -> None:
        """A `level` table is taken not to recede, whatever the cards say."""
        self._face = _complex(quads.box(0, 0, *size))
        corners = _complex(np.array(cards, np.float64))
        self._origin, self._unit = corners.mean(), float(np.median([quads.width(card) for card in cards]))
        self._width = size[0]
        self._view = _fitted_view(
            (corners - self._origin) / self._unit, self._face / size[0], 100 if level else _PULL_TO_LEVEL
        )

    def to_table(self, points: Array) -> Array:
        return _levelled((_complex(points) - self._origin) / self._unit, self._view) * self._width

    def to_photo(self, places: Array) -> Array:
        wide, skew, tall, *receding = self._view
        y = places.imag / self._width / tall
        x = (places.real / self._width - skew * y) / wide
        points = (x + 1j * y) / (1 - receding[0] * x - receding[1] * y) * self._unit + self._origin
        return np.stack([points.real, points.imag], axis=-1).astype(np.float32)

    def card_at(self, corner: complex, heading: complex) -> Quad:
        """The card with this top left corner, whose top edge runs in this direction."""
        return self.to_photo(corner + heading * self._face)

    def squared(self, card: Quad, edge: Quad) -> Quad:
        """A card of the right shape, which agrees with `card` along a stretch of its top `edge`, given in fractions."""
        start, end = self.to_table(quads.project(edge, quads.mapping(quads.box(0, 0, 1, 1), card)))
        heading = (end - start) / abs(end - start)
        middle = complex(*(edge.mean(axis=0) * (self._face[2].real, self._face[2].imag)))
        return self.card_at((start + end) / 2 - heading * middle, heading)

    def misfit(self, card: Quad) -> float:
        """How far its worst corner is from that of a real card, in card widths."""
        return float(np.abs(_off_shape(self.to_table(card)[None], self._face)).max() / self._width)

    def is_narrow(self, card: Quad) -> bool:
        """Whatever its size, which is less sure far from the cards that gave the plane."""
        top, right, bottom, left = np.abs(np.roll(corners := self.to_table(card), -1) - corners)
        return bool((top + bottom) / (left + right) < _NARROW * self._face[2].real / self._face[2].imag)


def _complex(points: Array) -> Array:
    places: Array = points[..., 0].astype(np.float64) + 1j * points[..., 1]
    return places


def _levelled(points: Array, view: Array) -> Array:
    wide, skew, tall, *receding = view
    x, y = points.real, points.imag
    places: Array = (wide * x + skew * y + 1j * tall * y) / (1 + receding[0] * x + receding[1] * y)
    return places


def _off_shape(cards: Array, face: Array) -> Array:
    """What is left of each corner after laying a true face on the card as well as can be."""
    cards, face = cards - cards.mean(axis=1, keepdims=True), face - face.mean()
    turns = cards @ face.conj()
    errors: Array = cards - (turns / np.abs(turns))[:, None] * face
    return errors


def _fitted_view(cards: Array, face: Array, pull: float) -> Array:
    """Gauss-Newton on the five numbers of a tilted view. A card that fits badly counts for less and less."""
    view, trust = np.array([1.0, 0, 1, 0, 0]), np.ones((len(cards), 1))

    def errors(view: Array) -> Array:
        off = (_off_shape(_levelled(cards, view), face) * trust).ravel()
        return np.concatenate([off.real, off.imag, pull * view[3:]])

    for _ in range(_STEPS):
        now = errors(view)
        slopes = np.stack([(errors(view + 1e-5 * nudge) - now) / 1e-5 for nudge in np.eye(5)], axis=1)
        view = view - np.linalg.lstsq(slopes, now, rcond=None)[0]
        worst = np.abs(_off_shape(_levelled(cards, view), face)).max(axis=1, keepdims=True)
        trust = 1 / np.hypot(1, (worst / max(2 * _USUAL_ERROR, float(np.median(worst)))) ** 2)
    return view
