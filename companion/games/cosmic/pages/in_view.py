"""What stays before the table's eyes beside the battle: the hazards in force, and a destiny deck that is spent."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.cosmic.pages.view import View
from companion.games.cosmic.rules.labels import tell
from companion.play.messages import Message, verbatim
from companion.web.rendering.regions import Region


@dataclass(frozen=True, slots=True)
class Note:
    id: str
    heading: Message
    text: Message
    sheet: str | None = None


def notes(view: View) -> Iterator[Note]:
    if view.reshuffle:
        yield Note("reshuffle", tell("reshuffle"), tell("reshuffle.why"))
    for hazard in view.hazards:
        name = f"hazard-{hazard.id}"
        yield Note(name, verbatim(hazard.name), verbatim(hazard.text), f"/cosmic/look-up/{name}")


def strip(view: View) -> Region:
    """The display has no row of tiles, so it shows a flare's effect here too."""
    flare = [Note("flare", view.flare.name, view.flare.effect)] if view.flare else []
    return Region("in-view", "cosmic/in_view.html", (*flare, *notes(view)))
