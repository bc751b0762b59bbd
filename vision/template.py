"""A card layout, drawn in greys at the sizes at which pictures are compared."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array
from vision.layout import Box, CardLayout, Disc, Drawing, Gradient, Panel, Polygon
from vision.patterns import COARSE, FINE, blur, interior, pattern, window
from vision.photo import Photo
from vision.quads import Quad

_LIGHT = 8.5  # in tones


@dataclass(frozen=True, slots=True)
class Sketch:
    pattern: Array
    known: Array
    """1 where all cards agree, and 0 on the art."""
    header: Array
    """As `known`, for the top of the card alone, which no good covers."""


class Template:
    def __init__(self, layout: CardLayout) -> None:
        self.layout = layout
        drawn = [_draw(drawing, layout.size) for drawing in layout.drawings]
        self.coarse, self.fine = (_sketch(layout, drawn[0], size) for size in (COARSE, FINE))
        self.tones = [tones(each, each.bounds) for each in drawn]
        inset = np.divide(layout.frame_inset, layout.size)
        self.within_border = window(Box(*inset, *(1 - inset)))
        self.light_frame = self.within_border * (self.fine.known - self.fine.header) * (self.tones[0] > _LIGHT)
        """The parts of the frame below the header that are lighter than any back."""
        headers = [_draw(drawing, layout.size) for drawing in layout.headers or layout.drawings[:1]]
        self.headers = [tones(each, each.bounds) for each in headers]
        across, down = np.meshgrid(*(np.linspace(-1, 1, side, dtype=np.float32) for side in FINE))
        self.lighting = [across**x * down**y for x in range(4) for y in (0, 1)]
        """Shadow and glare, as far as they are smooth."""
        self.any_card = [
            blur(cv2.resize(each, FINE, interpolation=cv2.INTER_AREA), 0.8) for each in _plain_frames(layout.size)
        ]
        """Mere rectangles, which any game's cards resemble."""


def tones(photo: Photo, card: Quad) -> Array:
    """Plain brightness, in which the art does not bleed into the frame as it does in a pattern."""
    return blur(np.sqrt(photo.grey(card, FINE)), 0.8)


def region(layout: CardLayout, card: Quad, box: Box) -> Quad:
    width, height = layout.size
    return quads.part(card, box.left / width, box.top / height, box.right / width, box.bottom / height)


def around_frame(layout: CardLayout, frame: Quad) -> Quad:
    """The whole card, from the light frame inside its dark border."""
    return quads.grown(frame, *(layout.frame_inset / (side - 2 * layout.frame_inset) for side in layout.size))


def _pixels(box: Box) -> tuple[slice, slice]:
    return slice(round(box.top), round(box.bottom)), slice(round(box.left), round(box.right))


def _draw(drawing: Drawing, size: tuple[int, int]) -> Photo:
    face = np.zeros(size[::-1], np.uint8)
    for shape in drawing:
        match shape:
            case Panel(box, grey):
                face[_pixels(box)] = grey
            case Gradient(box, rows, greys):
                face[_pixels(box)] = np.interp(np.arange(round(box.top), round(box.bottom)), rows, greys)[:, None]
            case Disc(centre, radius, grey):
                cv2.circle(face, centre, radius, [grey], cv2.FILLED)
            case Polygon(corners, grey):
                cv2.fillPoly(face, [np.array(corners, np.int32)], [grey])
    return Photo(cv2.cvtColor(face, cv2.COLOR_GRAY2BGR))


def _plain_frames(size: tuple[int, int]) -> Iterator[Array]:
    for share in (0.054, 0.07, 0.102):
        inset = round(share * size[0])
        face = np.full(size[::-1], -1, np.float32)
        face[inset:-inset, inset:-inset] = 1
        yield face


def _sketch(layout: CardLayout, drawn: Photo, size: tuple[int, int]) -> Sketch:
    known = np.ones(layout.size[::-1], np.float32)
    for box in (layout.art, *layout.texts):
        known[_pixels(box)] = 0
    header = known.copy()
    header[round(layout.art.top) :] = 0
    known, header = (cv2.resize(each, size, interpolation=cv2.INTER_AREA) * interior(size) for each in (known, header))
    return Sketch(pattern(drawn.grey(drawn.bounds, size)), known, header)
