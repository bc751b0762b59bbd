"""The photos of one seat's cards, which add up."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.devices.camera.tracking import TrackedCard, new_name
from companion.play.protocol import UNEXPLAINED, Sighting
from companion.table.running_game import RunningGame
from vision.sighting import Survey

MOST_PHOTOS = 6


@dataclass(frozen=True, slots=True)
class Photo:
    name: str
    jpeg: bytes = field(repr=False)
    size: tuple[int, int]
    # The round or encounter in which it was taken.
    period: int
    cards: tuple[TrackedCard, ...]
    unexplained: tuple[Sighting, ...]

    @classmethod
    def of(cls, survey: Survey, running: RunningGame, seat: int | None) -> "Photo":
        name, state = new_name(), running.state
        cards = tuple(TrackedCard.of(found, seat, came=state, photo=name) for found in survey.sightings)
        unexplained = tuple(
            Sighting(seat, UNEXPLAINED, cutout=new_name(), came=state, photo=name, outline=area)
            for area in survey.unexplained
        )
        return cls(name, survey.picture, survey.size, running.rules.faces.period(state), cards, unexplained)

    @property
    def _framed(self) -> list[str | None]:
        return [tracked.card for tracked in self.cards if not tracked.reported.cut]

    def retakes(self, earlier: "Photo") -> bool:
        """Whether it shows all that the earlier one did. Of one with only unnamed cards, that cannot be known."""
        named = set(filter(None, earlier._framed))
        if not named:
            return not earlier.cards
        return named <= set(self._framed) and len(self._framed) >= len(earlier._framed)


def with_photo(album: Sequence[Photo], photo: Photo) -> list[Photo]:
    """A photo of an earlier round says nothing of how the cards lie now."""
    kept = [earlier for earlier in album if earlier.period == photo.period and not photo.retakes(earlier)]
    return [*kept, photo][-MOST_PHOTOS:]
