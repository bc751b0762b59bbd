"""Cards of any game that the gallery lacks, so that a person can name them."""

from collections.abc import Sequence

import numpy as np

from vision import quads
from vision.patterns import COARSE, blur
from vision.photo import Photo
from vision.quads import Quad


def unknown_cards(
    photo: Photo, outlines: Sequence[Quad], known: Sequence[Quad], card_width: float | None
) -> list[Quad]:
    """The outermost outlines that have a card's shape, the size of the other cards, an edge, and print on them."""
    cards: list[Quad] = []
    for outline in outlines:
        width = quads.width(outline)
        if (
            1.25 < quads.height(outline) / width < 1.8
            and (card_width is None or 0.75 < width / card_width < 1.3)
            and quads.share_inside(quads.grown(outline, 0.02, 0.02), photo.bounds) > 0.995
            and all(quads.share_inside(outline, card) < 0.3 for card in cards)
            and all(max(quads.share_inside(outline, card), quads.share_inside(card, outline)) < 0.7 for card in known)
            and _has_edge(photo, outline)
            and is_printed(photo, outline)
        ):
            cards.append(outline)
    widest = max(map(quads.width, cards), default=0)
    return [card for card in cards if quads.width(card) > 0.6 * widest]


def _has_edge(photo: Photo, outline: Quad) -> bool:
    """A local threshold also draws a halo round a card, which has the table on both of its sides."""
    colours = np.log(photo.cut(quads.grown(outline, 4 / 50, 4 / 70), (58, 78)).astype(np.float32) + 20)
    sides = (np.rot90(colours, turn)[:, 8:-8] for turn in range(4))
    steps = sorted(float(np.median(np.abs(side[4:7] - side[1]).max(axis=(0, 2)))) for side in sides)
    return steps[1] > 0.14


def is_printed(photo: Photo, outline: Quad) -> bool:
    """Art, or text on paper: not a back with its one logo, a shadow, or the grain of the table."""
    grey = photo.grey(quads.grown(outline, -0.1, -0.08), COARSE)
    ink, usual, paper = np.percentile(grey, (2, 50, 95))
    steps = np.abs(np.gradient(blur(grey, 0.6))) / (paper + 10)
    marked = [float((blur(each, 2.0) > 0.02).mean()) for each in steps]
    # Small letters merge into lines, which run only one way, as grain does. But they are far darker.
    text = max(marked) > 0.4 and usual > 0.7 * paper and ink < 0.65 * paper
    return bool(text or min(marked) > 0.47)
