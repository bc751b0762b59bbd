"""What looks like cards, and is none of those found."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision import quads
from vision.arrays import Array
from vision.cut_off import continues, headless_card
from vision.found import Found
from vision.leftovers import detail_outside
from vision.naming import Card
from vision.photo import Photo
from vision.template import Template

_CARD_PIXELS = 60
_PEEPING_OUT, _ALONE = 0.12, 0.35  # of a card's area; a chip and a back's logo are smaller
_GAP = 0.15  # card widths
_WHITE = 0.67
_LARGE_COVER = 0.2


def unexplained_areas(photo: Photo, found: Found, template: Template | None, left_out: Sequence[Card]) -> list[Array]:
    """Outlines of print that lies beside the cards or on them, and of cards that the edge cuts off from their tableau.

    `left_out` are those of the cards found that show too little to be reported.
    """
    width = found.card_width() or max(photo.width, photo.height) / 10
    scale = min(1.0, _CARD_PIXELS / width)
    detail = detail_outside(photo, scale, found.explained())
    reach = max(3, round(width * scale / 4))
    dense = (cv2.blur(detail.astype(np.float32), (reach, reach)) > 0.5).astype(np.uint8)
    inner = quads.grown(photo.bounds, *(-2 / scale / side for side in (photo.width, photo.height)))
    tableau = [card.quad for card in found.cards if card.has_layout and all(card is not each for each in left_out)]
    cut_off = [card.quad for card in left_out if continues(photo, card.quad, tableau)]
    areas = []
    for contour in cv2.findContours(dense, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        cards = cv2.contourArea(contour) / (1.4 * (width * scale) ** 2)
        if cards < _PEEPING_OUT:
            continue
        area = (cv2.convexHull(contour).reshape(-1, 2) / scale).astype(np.float32)
        adjoins = any(quads.adjoin(area, card, _GAP * width) for card in found.faces())
        # What runs out of the picture, away from the cards, is the room or a neighbour's, unless it has their frame.
        in_frame = not found.cards or quads.share_inside(area, inner) > 0.999
        if (adjoins or (cards > _ALONE and in_frame)) and not _is_face_down(photo, area, found):
            areas.append(area)
        elif template and not in_frame and (headless := headless_card(photo, template, area, tableau)) is not None:
            cut_off += [] if any(quads.same_place(headless, other) for other in cut_off) else [headless]
    for card in found.cards:
        cover = card.cover if card.id and card.has_layout else None
        least = _LARGE_COVER if card.matched or card.lost_end else 2 * _LARGE_COVER  # a mere frame says less
        if cover and cover.share > least and (cover.printed or (cover.face_down and card.lost_end)):
            areas.append(cover.part)
    return areas + [quads.common(card, photo.bounds) for card in cut_off]


def _is_face_down(photo: Photo, area: Array, found: Found) -> bool:
    """A face with the layout has a frame and icons as light as the nearest card's header. A back has no white."""
    cards = [card.quad for card in found.cards if card.has_layout]
    if not cards:
        return False
    nearest = min(cards, key=lambda card: float(np.linalg.norm(quads.centre(card) - area.mean(axis=0))))
    header = np.median(photo.cut(quads.part(nearest, 0.1, 0.06, 0.9, 0.2), (30, 10)), axis=(0, 1))
    colours = photo.cut(cv2.boxPoints(cv2.minAreaRect(area.astype(np.float32))), (40, 40))
    return bool(np.percentile((colours / (header + 1)).min(axis=2), 90) < _WHITE)
