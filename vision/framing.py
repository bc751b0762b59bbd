"""Find the card in a gallery picture, which may be a scan, a cut-out, or a photo of the card on a table."""

import cv2
import numpy as np

from vision import quads
from vision.frames import frame_in_outline, likeness
from vision.outlines import find_outlines
from vision.patterns import COARSE, cornerness
from vision.photo import Photo
from vision.quads import Quad
from vision.template import Template
from vision.unknown_cards import is_printed

_WORKING_SIDE = 560
_SMALLEST_SHARE = 0.02
_PLAIN_LIKENESS = 0.5
_FAINTEST_MARK, _ART = 0.02, 0.04
_MIDDLE = np.s_[17:50, 10:38]  # at the coarse size


def frame_card(photo: Photo, template: Template | None) -> tuple[Quad, bool]:
    """Where the card is, and whether it has the template's layout."""
    whole = quads.turned(photo.bounds, int(photo.width > photo.height))
    card_shaped = _is_card_shaped(whole)
    if template and card_shaped and likeness(photo, template, whole) > _PLAIN_LIKENESS:
        return whole, True
    scale = min(1.0, _WORKING_SIDE / max(photo.width, photo.height))
    outlines = [
        outline
        for outline in find_outlines(photo, scale).quads
        if quads.area(outline) > _SMALLEST_SHARE * quads.area(whole)
    ]
    frames = [
        frame.quad
        for outline in outlines[:6]
        if template
        and (frame := frame_in_outline(photo, template, outline))
        and (frame.score > _PLAIN_LIKENESS or not card_shaped)
    ]
    if frames:  # of several cards, the photographer meant the one in the middle
        return min(frames, key=lambda quad: float(np.linalg.norm(quads.centre(quad) - quads.centre(whole)))), True
    for outline in outlines:
        if quads.share_inside(quads.grown(outline, 0.02, 0.02), whole) > 0.995:
            return (outline if not card_shaped or _lies_on_a_table(photo, outline) else whole), False
    return whole, False


def shows_card(photo: Photo, template: Template | None) -> bool:
    """Whether what would be learnt has the layout, or at least print. Felt is flat, and grain runs only one way."""
    card, has_layout = frame_card(photo, template)
    corners = cornerness(photo.grey(quads.grown(card, -0.04, -0.03), COARSE))
    if has_layout or np.percentile(corners[_MIDDLE], 75) > _ART:
        return True
    # Less will do only for what has a card's edge: in the picture, or as the edge of a scan.
    if quads.same_place(card, photo.bounds, 0.99) and not _is_card_shaped(card):
        return False
    # A back or a plain card has few marks. They are strong, and unlike a chip or a shadow they lie on all sides.
    quarters = (quarter for half in np.array_split(corners, 2) for quarter in np.array_split(half, 2, axis=1))
    marked = min(np.percentile(quarter, 98) for quarter in quarters) > max(_FAINTEST_MARK, 2 * np.median(corners))
    return bool(marked) or is_printed(photo, card)


def _is_card_shaped(picture: Quad) -> bool:
    """Cameras give 4:3 or 16:9, and a few 3:2."""
    return 1.36 < quads.height(picture) / quads.width(picture) < 1.7


def _lies_on_a_table(photo: Photo, outline: Quad) -> bool:
    """Or else the outline is a panel printed on the card, with more print around it."""
    scale = 60 / quads.width(outline)
    corners = cornerness(photo.scaled(scale))
    inside = np.zeros(corners.shape, np.uint8)
    cv2.fillConvexPoly(inside, (quads.grown(outline, 0.12, 0.1) * scale).round().astype(np.int32), [1])
    if inside.mean() > 0.75 or not 1.25 < quads.height(outline) / quads.width(outline) < 1.75:
        return False
    colours = photo.cut(photo.bounds, corners.shape[::-1])[inside == 0].astype(np.float32) + 20
    shares = colours / colours.sum(axis=1, keepdims=True)
    one_colour = np.percentile(np.abs(shares - np.median(shares, axis=0)).max(axis=1), 90) < 0.04
    return bool(one_colour and np.percentile(corners[inside == 0], 95) < 0.3 * np.percentile(corners[inside == 1], 95))
