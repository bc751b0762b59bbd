"""What a caller gives to, and gets from, a recogniser that watches a camera."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Protocol, runtime_checkable

from vision.sighting import Point, Sighting

Area = tuple[Point, ...]
"""A polygon, in fractions of the picture's width and height."""


@runtime_checkable
class Explained(Protocol):
    """A frame source's error that is passed on as it is."""

    key: str
    facts: dict[str, str | int]


class FrameSource(Protocol):
    def read(self) -> Any:
        """The newest frame as a BGR array, or None if there is no new one yet. It raises if the camera has gone."""

    def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Watch:
    open_source: Callable[[], FrameSource]
    """Called in the recogniser's process, so it must pickle: a class, a module's function, or a partial of one."""
    areas: Mapping[str, Area]
    in_play: frozenset[str] | None = None
    """As for `RecogniserProcess.survey`."""


@dataclass(frozen=True, slots=True)
class AreaReport:
    """Every card now in an area. One is sent at the first look, and then when a card or a good comes or goes."""

    area: str
    sightings: tuple[Sighting, ...]


class Problem(Enum):
    TOO_DARK = "too-dark"
    GLARE = "glare"
    OUT_OF_FOCUS = "out-of-focus"
    CARDS_TOO_SMALL = "cards-too-small"
    TITLES_TOO_SMALL = "titles-too-small"
    """Cards in the gallery will be named, but new ones will seldom be read."""
    NO_CARDS = "no-cards"
    """So their size could not be judged."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """For a set-up page."""

    picture: bytes = field(repr=False)
    """A JPEG of modest size."""
    size: tuple[int, int]
    """The camera's own width and height, in which corners are given."""
    sightings: tuple[Sighting, ...]
    problems: tuple[Problem, ...]
