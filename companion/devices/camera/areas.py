"""Which part of the camera's picture belongs to which seat."""

from collections.abc import Mapping
from concurrent.futures import Future
from typing import NamedTuple

from companion.play.refusals import BadInput
from companion.table.running_game import RunningGame
from companion.table.snapshot import Snapshot
from companion.table.storage.preferences import CAMERA_AREAS
from companion.table.table import Table
from vision.reports import Area

MIDDLE = "middle"
SMALLEST_SIDE = 0.04


class Box(NamedTuple):
    """In fractions of the picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self) -> float:
        return max(0.0, self.right - self.left) * max(0.0, self.bottom - self.top)

    @property
    def polygon(self) -> Area:
        return (self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)

    def clear_of(self, other: "Box") -> "Box":
        """Its largest part that the other does not overlap."""
        parts = (
            self._replace(left=max(self.left, other.right)),
            self._replace(top=max(self.top, other.bottom)),
            self._replace(right=min(self.right, other.left)),
            self._replace(bottom=min(self.bottom, other.top)),
        )
        return max(parts, key=lambda part: part.size)


def needed(running: RunningGame) -> list[str]:
    return [*map(str, range(len(running.record.players))), *[MIDDLE] * running.rules.faces.middle]


def seat_of(area: str) -> int | None:
    return None if area == MIDDLE else int(area)


def marked(snapshot: Snapshot) -> dict[str, Box]:
    stored: Mapping[str, list[float]] = (
        snapshot.preferences.get(_setting(snapshot.running_game), {}) if snapshot.running_game else {}
    )
    return {area: Box(*box) for area, box in stored.items()}


def mark(table: Table, area: str, box: Box) -> Future[Snapshot]:
    """A card must belong to one seat, so the areas that were there give way, and go if little is left of them."""
    snapshot = table.snapshot
    if area not in needed(snapshot.running()):
        raise BadInput("camera.no-such-area")
    if min(box.right - box.left, box.bottom - box.top) < SMALLEST_SIDE:
        raise BadInput("camera.area-too-small")
    others = {
        name: old.clear_of(box) for name, old in marked(snapshot).items() if old.clear_of(box).size > old.size / 3
    }
    return table.prefer(_setting(snapshot.running()), others | {area: box})


def _setting(running: RunningGame) -> str:
    """Three people sit otherwise than four."""
    return f"{CAMERA_AREAS}/{running.record.game}/{len(running.record.players)}"
