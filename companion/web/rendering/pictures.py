"""The pictures of a seat's cards, with an outline round each. `templates/camera/pictures.html` draws them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.play.protocol import UNEXPLAINED, Sighting
from companion.web.site import site

# Of the picture's longer side.
BADGE, MARGIN = 0.033, 0.04


@dataclass(frozen=True, slots=True)
class Mark:
    """How a card is outlined: by a class of the style sheet, and with an icon as its badge."""

    look: str
    icon: str


@dataclass(frozen=True, slots=True)
class Outline:
    points: str
    mark: Mark | None
    badge: tuple[int, int]
    # Where no photo lies beneath it: its cut-out, and the matrix that lays a unit square in its place.
    cutout: tuple[str, str] | None


@dataclass(frozen=True, slots=True)
class Picture:
    # Where it is fetched and dropped. The live camera's has none: it is put together from the cut-outs of this seat's
    # cards, so that no phone sees the rest of the table.
    address: str | None
    has_jpeg: bool
    # Left, top, width and height.
    box: tuple[int, int, int, int]
    badge_size: int
    outlines: tuple[Outline, ...]


def pictures(seat: int, sightings: Sequence[Sighting], marks: Mapping[str, Mark]) -> tuple[Picture, ...]:
    """`marks` are by the sightings' handles."""
    there = [seen for seen in sightings if seen.seat == seat and seen.outline]
    names = dict.fromkeys(seen.photo for seen in there)
    return tuple(_picture(seat, name, [seen for seen in there if seen.photo == name], marks) for name in names)


def _picture(seat: int, name: str | None, sightings: Sequence[Sighting], marks: Mapping[str, Mark]) -> Picture:
    photo = site().cameras.in_view.photo(seat, name) if name else None
    has_jpeg = bool(photo and photo.jpeg)
    left, top, width, height = box = (0, 0, *photo.size) if photo and has_jpeg else _bounds(sightings)
    size = math.ceil(BADGE * max(width, height))

    def outline(seen: Sighting) -> Outline:
        # The end of the title, which shows even where cards overlap.
        x, y = seen.outline[1]
        badge = _within(x, left + size, left + width - size), _within(y, top + size, top + height - size)
        points = " ".join(f"{x:.0f},{y:.0f}" for x, y in seen.outline)
        return Outline(points, marks.get(seen.handle), badge, None if has_jpeg else _laid(seen))

    return Picture(name and f"/seats/{seat}/photos/{name}", has_jpeg, box, size, tuple(map(outline, sightings)))


def _within(value: float, least: int, most: int) -> int:
    return round(max(least, min(value, most)))


def _bounds(sightings: Sequence[Sighting]) -> tuple[int, int, int, int]:
    xs, ys = zip(*(point for seen in sightings for point in seen.outline), strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    margin = MARGIN * max(width, height, 1)
    return round(min(xs) - margin), round(min(ys) - margin), round(width + 2 * margin), round(height + 2 * margin)


def _laid(seen: Sighting) -> tuple[str, str] | None:
    if not seen.cutout or seen.card == UNEXPLAINED:
        return None
    (x, y), right, _, below = seen.outline
    matrix = (right[0] - x, right[1] - y, below[0] - x, below[1] - y, x, y)
    return seen.cutout, " ".join(f"{value:.0f}" for value in matrix)
