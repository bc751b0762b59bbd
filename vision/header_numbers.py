"""Read the large numbers beside a card's title. They show when a neighbour cuts the title, and survive more blur."""

from itertools import groupby

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array
from vision.layout import CardLayout
from vision.ocr import ALPHABET, BLANK, LINE_HEIGHT, LineReader
from vision.photo import Photo
from vision.quads import Quad
from vision.template import region

_SIZE = (40, LINE_HEIGHT)
_SURE = np.log(0.9)


def read_numbers(network: LineReader, photo: Photo, layout: CardLayout, card: Quad, hidden: Array | None) -> str | None:
    """Their digits, run together, if they are in view, beyond doubt, and those of some card."""
    places = [region(layout, card, box) for box in layout.numbers.boxes]
    if not layout.numbers.printed or any(_is_hidden(card, place, hidden) for place in places):
        return None
    # A red figure is darkest in the green channel.
    greys = [cv2.extractChannel(photo.cut(place, _SIZE), 1) for place in places]
    strip = np.hstack([cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX) for grey in greys])
    steps = network.read(cv2.cvtColor(strip, cv2.COLOR_GRAY2BGR))
    runs = groupby(steps, key=lambda step: int(step.argmax()))
    figures = [(ALPHABET[symbol], max(step[symbol] for step in run)) for symbol, run in runs if symbol != BLANK]
    digits = "".join(figure for figure, _ in figures)
    sure = all(chance > _SURE for _, chance in figures)
    return digits if sure and any(digits == printed for _, printed in layout.numbers.printed) else None


def _is_hidden(card: Quad, place: Quad, hidden: Array | None) -> bool:
    if hidden is None:
        return False
    within = quads.on_card(card, place, (hidden.shape[1], hidden.shape[0]))
    return bool(np.vdot(within, hidden) > 0.1 * within.sum())
