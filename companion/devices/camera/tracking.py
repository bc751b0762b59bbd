"""One card's stay in view, followed from report to report."""

import math
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.play.protocol import UNNAMED, Sighting
from vision import sighting

# In card widths: how far a card may be nudged, and how little it seems to move when it is only looked at again.
NUDGED, UNMOVED = 0.5, 0.04


@dataclass(eq=False, slots=True)
class TrackedCard:
    found: sighting.Sighting
    # What the table is told. It stays equal while the card merely lies there, so a dismissal holds.
    reported: Sighting
    cutout: bytes
    # A cut-out from when nothing lay on the card, to learn it from.
    whole_cutout: bytes | None
    # A person's name for it, which outranks the recogniser's.
    given: str | None = None
    # That name was inferred from what was typed in, so it goes if the entry does.
    inferred: bool = False
    # The gallery has had its chance. A picture that the owner deletes must not come straight back.
    offered: bool = False
    # The gallery's picture of its name was made from it, and so goes if the name does.
    taught: bool = False
    # It was taken for a card that a person has since struck out.
    doubted: bool = False
    # It lay there unnamed while the game went on, so the next card to be typed in is not this one.
    passed_over: bool = False

    @classmethod
    def of(
        cls, found: sighting.Sighting, seat: int | None, *, came: object, left: object = None, photo: str | None = None
    ) -> "TrackedCard":
        """Without a photo, it is the live camera's."""
        reported = Sighting(
            seat,
            found.id or UNNAMED,
            found.has_good,
            new_name(),
            covered=not found.whole,
            live=photo is None,
            came=came,
            left=left,
            candidates=found.candidates,
            cut=found.cut and photo is not None,
            photo=photo,
            outline=found.corners,
        )
        return cls(found, reported, found.cutout, found.cutout if found.whole else None)

    @property
    def card(self) -> str | None:
        return self.given or self.found.id

    def update(self, found: sighting.Sighting, state: object) -> None:
        # A card that was named keeps its name when a later look is poorer.
        self.found = found if found.id else replace(found, id=self.found.id)
        self.whole_cutout = self.whole_cutout or (found.cutout if found.whole else None)
        if found.has_good != self.reported.has_good:
            self.reported, self.cutout = (
                replace(self.reported, has_good=found.has_good, cutout=new_name()),
                found.cutout,
            )
            if not found.has_good and found.whole:
                self.reported = replace(self.reported, emptied=state)
        self.reported = replace(self.reported, card=self.card or UNNAMED, covered=not found.whole)
        self.reported = replace(self.reported, candidates=found.candidates, outline=found.corners)

    def rename(self, card: str | None, *, inferred: bool = False) -> None:
        self.given, self.inferred, self.doubted = card, inferred, False
        self.reported = replace(self.reported, card=self.card or UNNAMED)

    def is_same(self, found: sighting.Sighting) -> bool:
        if found.tag and found.tag == self.found.tag:
            return True
        # A recogniser that has been started again has new tags.
        if found.id and self.card:
            return found.id in (self.found.id, self.given)
        # Without two names to compare, only a card that has not moved at all is not another laid on top of it.
        return self.distance(found) < (UNMOVED if found.whole and self.found.whole else NUDGED)

    def distance(self, found: sighting.Sighting) -> float:
        width = max(1.0, math.dist(*self.found.corners[:2]))
        return math.dist(_centre(self.found), _centre(found)) / width


def paired(before: Sequence[TrackedCard], found: Sequence[sighting.Sighting]) -> dict[int, TrackedCard]:
    """For each card that was there before, by its place in `found`. Of two copies, each takes the nearer."""
    fits = [(old.distance(new), at, old) for old in before for at, new in enumerate(found) if old.is_same(new)]
    pairs: dict[int, TrackedCard] = {}
    for _, at, old in sorted(fits, key=lambda fit: fit[0]):
        if at not in pairs and old not in pairs.values():
            pairs[at] = old
    return pairs


def _centre(found: sighting.Sighting) -> list[float]:
    return [sum(axis) / len(axis) for axis in zip(*found.corners, strict=True)]


def new_name() -> str:
    """For a picture's address."""
    return secrets.token_hex(10)
