"""What the recogniser reports."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

Point = tuple[float, float]
LEGIBLE_CARD = 170  # pixels across


def too_small_to_read(corners: Sequence[Point]) -> bool:
    return math.dist(*corners[:2]) < LEGIBLE_CARD


@dataclass(frozen=True, slots=True)
class Sighting:
    """One face-up card in a picture."""

    id: str | None
    """None for a card that was seen and could not be named."""
    corners: tuple[Point, ...]
    """Pixels of the upright picture, in the card's own order: top left, top right, bottom right, bottom left."""
    confidence: float
    """From 0 to 1, and 0 for an unnamed card. It ranks sightings; it is not a probability."""
    has_good: bool
    cutout: bytes = field(repr=False)
    """The card alone, upright, as a JPEG."""
    whole: bool = True
    """Nothing lies on the card and it is all in the picture, so the cut-out is fit to teach from."""
    teachable: bool = False
    """The card is whole, the gallery lacks it, and its title was read beyond doubt: teach it without asking."""
    tag: str | None = field(default=None, compare=False)
    """From a watcher: the same for as long as it follows this card, named or not."""
    candidates: tuple[str, ...] = ()
    """What an unnamed card may be, the likeliest first. It is empty where nothing points to any card."""
    cut: bool = False
    """The picture's edge cuts the card, so it may be a neighbour's."""
    in_play: bool = True
    """False for a card that is named, and is not among those that the caller said are in play."""


@dataclass(frozen=True, slots=True)
class Survey:
    """All that a picture shows."""

    sightings: tuple[Sighting, ...]
    unexplained: tuple[tuple[Point, ...], ...]
    """The outline of each area that looks like cards, and in which none was found."""
    size: tuple[int, int]
    """The upright picture's width and height, in which corners and outlines are given."""
    picture: bytes = field(default=b"", repr=False)
    """The upright picture as a JPEG of modest size, if that was asked for."""
