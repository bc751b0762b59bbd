"""Whose good a face-down card is."""

from collections.abc import Sequence

from vision import quads
from vision.layout import CardLayout
from vision.naming import Card
from vision.patterns import FINE

_PLAINLY_ITS_OWN = 0.27  # of the card; one that clips a neighbour covers less of it
_LEAST = 0.12
_GAP = 0.12  # card widths: two borders, and the table between them


def has_good(card: Card, cards: Sequence[Card], layout: CardLayout) -> bool:
    """A good leaves its card's title in view, and hides more of that card than of any other."""
    cover = card.cover
    if cover is None or not cover.face_down or cover.share < _LEAST or card.lost_end:
        return False
    if cover.mask[: FINE[1] * layout.header_bottom // layout.size[1]].mean() >= 0.3:
        return False
    if cover.share > _PLAINLY_ITS_OWN:
        return True
    in_view = 1 if card.hidden is None else 1 - card.hidden.mean()
    return (card.matched or cover.share > _PLAINLY_ITS_OWN * in_view) and not any(
        other.cover.share > cover.share and quads.adjoin(cover.part, other.cover.part, _GAP * quads.width(card.quad))
        for other in cards
        if other.cover and other.cover.face_down
    )
