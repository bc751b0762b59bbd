"""Cut a card's title from a photo, and tell which stretches of it cannot be seen."""

from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.layout import Box, CardLayout
from vision.ocr import LINE_HEIGHT
from vision.photo import Photo
from vision.quads import Quad
from vision.template import region

_STRETCH = 1.35  # the lettering is narrow, and the network needs two of its steps a letter
_BRIGHTNESS = 105
_FAINTEST_INK = 0.12
_HUE_TOLERANCE = 26  # degrees
_LIGHT_PATCH = 1.4  # times the band's usual brightness
_RIM = 8  # a letter this near to what hides the rest may be cut
Setting = tuple[int, ...]


class TitleLines:
    """A stretch of a line is an array with an entry for each of the face's pixels, from the title's left."""

    def __init__(self, photo: Photo, layout: CardLayout, card: Quad, hidden: Array | None) -> None:
        self._photo, self._layout, self._card, self._title = photo, layout, card, layout.title
        self._hidden = np.zeros(layout.size[::-1], bool) if hidden is None else cv2.resize(hidden, layout.size) > 0.5

    def likely_settings(self) -> list[Setting]:
        """One line or two, by how much ink lies where their letters would be. Both, if that is close."""
        box = self._title.lettering
        top, bottom = round(box.top), round(box.bottom)
        band = self._photo.grey(region(self._layout, self._card, box), (100, bottom - top))
        ink = (np.abs(band - cv2.blur(band, (15, 1))) * self._shown(box, band)).mean(axis=1)
        amounts = {lines: np.mean([ink[y - top - 4 : y - top + 4] for y in lines]) for lines in self._title.lines}
        likely = [lines for lines in self._title.lines if amounts[lines] >= 0.55 * max(amounts.values())]
        return sorted(likely, key=lambda lines: -amounts[lines])

    def keywords(self) -> list[str]:
        """Those that are printed in the hue of the title's most colourful part, if it has one."""
        if abs(self._ink) <= _FAINTEST_INK:
            return []
        hue = np.angle(self._ink, deg=True)
        return [word for word, own in self._title.keywords if abs((hue - own + 180) % 360 - 180) < _HUE_TOLERANCE]

    def coloured(self, lines: Setting) -> Array:
        """Where the lines have that hue."""
        box, inked = self._title.coloured, []
        strength = (self._tints * np.conj(self._ink)).real / (abs(self._ink) ** 2 + 1e-6)
        for middle in lines:
            row = round((middle - box.top) / 2)
            columns = strength[max(0, row - 3) : row + 4].mean(axis=0) > 0.4
            across = (np.arange(self._title.left, self._title.right) - round(box.left)) // 2
            inked.append(columns.take(across, mode="clip") & (across < len(columns) + 20))
        return np.concatenate(inked)

    @cached_property
    def _tints(self) -> Array:
        """Hue and saturation against the band's own, as complex numbers, for every other pixel."""
        box = self._title.coloured
        size = (round(box.right - box.left) // 2, round(box.bottom - box.top) // 2)
        band = self._photo.cut(region(self._layout, self._card, box), size).astype(np.float32)
        shown = self._shown(box, band)
        if not shown.any():
            return np.zeros(shown.shape)
        blue, green, red = np.moveaxis(np.log(cv2.GaussianBlur(band, (0, 0), 1) + 10), 2, 0)
        across, up = red - (green + blue) / 2, 0.866 * (green - blue)
        tints: Array = (across - np.median(across[shown]) + 1j * (up - np.median(up[shown]))) * shown
        return tints

    @cached_property
    def _ink(self) -> complex:
        return complex(self._tints[np.abs(self._tints) >= np.percentile(np.abs(self._tints), 95)].mean())

    def strips(self, lines: Setting) -> Iterator[Array]:
        """The lines end to end, in two ways, in which the network errs differently."""
        yield np.hstack([_darkest_channel(self._strip(middle, 1.0)) for middle in lines])
        yield np.hstack([self._strip(middle, 0.8) for middle in lines])

    def gaps(self, lines: Setting) -> Iterator[Array]:
        """Where other cards hide the lines. Then also where they are far too light, as under a chip or glare."""
        covered = np.concatenate([_widened(self._covered(middle)) for middle in lines])
        yield covered
        light = np.concatenate([_widened(self._light(middle)) for middle in lines])
        if (light & ~covered).any():
            yield covered | light

    def _line(self, middle: int, share: float) -> Box:
        half = share * self._title.line_height / 2
        return Box(self._title.left, middle - half, self._title.right, middle + half)

    def _strip(self, middle: int, share: float) -> Array:
        covered = self._covered(middle)
        box, size = self._line(middle, share), (8 * round(_STRETCH * len(covered) / 8), LINE_HEIGHT)
        strip = self._photo.cut(region(self._layout, self._card, box), size).astype(np.float32)
        if covered.any() and not covered.all():
            blank = cv2.resize(covered.astype(np.uint8)[None], (size[0], 1))[0] > 0
            strip[:, blank] = np.median(strip[:, ~blank], axis=1, keepdims=True)
        levelled: Array = cv2.convertScaleAbs(strip * _BRIGHTNESS / (strip.mean(axis=(0, 1)) + 1))
        return levelled

    def _covered(self, middle: int) -> Array:
        left, top, right, bottom = map(round, self._line(middle, 0.4))
        covered: Array = self._hidden[top:bottom, left:right].mean(axis=0) > 0.3
        return covered

    def _light(self, middle: int) -> Array:
        shown = ~self._covered(middle)
        line = self._photo.cut(region(self._layout, self._card, self._line(middle, 0.5)), (len(shown), 8))
        columns = cv2.blur(line.min(axis=2).astype(np.float32), (9, 1)).mean(axis=0)
        light = shown & (columns > _LIGHT_PATCH * np.percentile(columns[shown], 30)) if shown.any() else shown
        # A chip has a dark figure on it.
        closed = cv2.morphologyEx(light.astype(np.uint8)[None], cv2.MORPH_CLOSE, np.ones((1, 31), np.uint8))
        patches: Array = cv2.morphologyEx(closed, cv2.MORPH_OPEN, np.ones((1, 31), np.uint8))[0] > 0
        return patches

    def _shown(self, box: Box, like: Array) -> Array:
        left, top, right, bottom = map(round, box)
        hidden = cv2.dilate(self._hidden[top:bottom, left:right].astype(np.uint8), np.ones((1, 2 * _RIM), np.uint8))
        shown: Array = cv2.resize(hidden, like.shape[1::-1]) == 0
        return shown


def _widened(stretch: Array) -> Array:
    wider: Array = cv2.dilate(stretch.astype(np.uint8)[None], np.ones((1, 2 * _RIM + 1), np.uint8))[0] > 0
    return wider


def _darkest_channel(strip: Array) -> Array:
    """A coloured word is as dark in it as a black one."""
    return np.repeat(strip.min(axis=2, keepdims=True), 3, axis=2)
