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
_FAINTEST_MARK = 0.02


def frame_card(photo: Photo, template: Template | None) -> tuple[Quad, bool]:
    """Where the card is, and whether it has the template's layout."""
    whole = quads.turned(photo.bounds, int(photo.width > photo.height))
    card_shaped = 1.36 < quads.height(whole) / quads.width(whole) < 1.7  # cameras give 4:3 or 16:9, and a few 3:2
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
    if has_layout or is_printed(photo, card):
        return True
    # A back or a plain card has few marks, but they are far stronger than the rest of it.
    corners = cornerness(photo.grey(quads.grown(card, -0.04, -0.03), COARSE))
    return bool(np.percentile(corners, 98) > max(_FAINTEST_MARK, 2 * np.median(corners)))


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
