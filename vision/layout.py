"""What a caller says about the print that all its cards share.

With a layout, a card can be found, set upright, read and checked for a good when the gallery has no picture of it.
Measures are in the pixels of a face of the layout's own `size`, and greys run from 0 to 255.
"""

from dataclasses import dataclass
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Panel(NamedTuple):
    box: Box
    grey: int


class Gradient(NamedTuple):
    """A panel whose grey runs evenly from each of `rows` to the next."""

    box: Box
    rows: tuple[int, ...]
    greys: tuple[int, ...]


class Disc(NamedTuple):
    centre: tuple[int, int]
    radius: int
    grey: int


class Polygon(NamedTuple):
    corners: tuple[tuple[int, int], ...]
    grey: int


Drawing = tuple[Panel | Gradient | Disc | Polygon, ...]
"""Shapes, each painted over those before it."""


class Keyword(NamedTuple):
    """A word that titles print in a colour. Outlined, coloured letters blur first, but their hue survives."""

    word: str
    hue: int
    """In degrees from red, towards yellow."""


@dataclass(frozen=True, slots=True)
class TitleLayout:
    left: int
    right: int
    line_height: int
    lines: tuple[tuple[int, ...], ...]
    """For each way in which a title may be set, the middle of each of its lines."""
    lettering: Box
    """Where any title has letters, and no icon."""
    coloured: Box
    """Where a keyword's colour is looked for."""
    compared: Box
    """What is compared with a gallery picture's title, in fractions of the card."""
    keywords: tuple[Keyword, ...] = ()
    letter_width: float = 12
    """On average. Each line is centred, so this tells how much of a partly hidden title shows."""


@dataclass(frozen=True, slots=True)
class Numbers:
    """The large figures in a header. They tell apart cards whose titles look alike."""

    boxes: tuple[Box, ...] = ()
    printed: tuple[tuple[str, str], ...] = ()
    """A card's id, and the digits in its boxes, run together. A card is listed once for each way it was printed."""


@dataclass(frozen=True, slots=True)
class CardLayout:
    size: tuple[int, int]
    frame_inset: int
    """The width of the dark border around the light frame."""
    header_bottom: int
    """A good leaves what is above this in view."""
    drawings: tuple[Drawing, ...]
    """The usual card first, and then any kind that looks otherwise, on which no good ever lies."""
    art: Box
    """It differs from card to card. A covered card is found by what lies above it."""
    texts: tuple[Box, ...]
    """The other places that differ from card to card."""
    title: TitleLayout
    other_titles: tuple[tuple[str, str], ...] = ()
    """The id and title of each card that is read beside those that a caller lists. They are of the other kinds."""
    headers: tuple[Drawing, ...] = ()
    """Closer drawings of the usual card's header, one for each way it looks, to find a card by half of its header."""
    numbers: Numbers = Numbers()
