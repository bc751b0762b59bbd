"""Looking up an alien with its flare, a hazard, a tech or an artifact. It needs no game."""

from collections.abc import Iterator
from dataclasses import dataclass

from flask import Blueprint, abort
from flask.typing import ResponseReturnValue

from companion.games.cosmic.aliens import ALIENS, BOXES
from companion.games.cosmic.cards.artifacts import ARTIFACTS
from companion.games.cosmic.cards.flares import FLARES
from companion.games.cosmic.cards.flares.flare import Effect
from companion.games.cosmic.cards.hazards import HAZARDS
from companion.games.cosmic.cards.tech import TECH
from companion.games.cosmic.pages.portraits import Portrait, portrait
from companion.games.cosmic.pages.view import View
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import tell
from companion.play.messages import Message, clauses, verbatim
from companion.play.protocol import Option
from companion.web.pages.table import screen
from companion.web.rendering.search import found

routes = Blueprint("look_up", __name__, url_prefix="/look-up")


@dataclass(frozen=True, slots=True)
class Passage:
    heading: Message
    text: str
    note: Message | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    kind: str
    name: str
    box: str
    passages: tuple[Passage, ...]
    alien: Portrait | None = None

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.name.lower().replace(' ', '-')}"

    @property
    def about(self) -> Message:
        return about(self.kind, self.box)


def about(kind: str, box: str) -> Message:
    return clauses((tell(f"look-up.{kind}"), box_name(box)))


def box_name(box: str) -> Message:
    return verbatim(BOXES[box]) if box in BOXES else tell("look-up.base-game")


def _flare(kind: str, effect: Effect) -> Passage:
    when = [tell(f"role.{effect.role}"), *(tell(f"phase.{phase}") for phase in effect.phases)]
    notes = [*when, tell("look-up.goes-to-alien")] if effect.goes_to_alien else when
    return Passage(tell(f"look-up.{kind}"), effect.text, clauses(notes))


def _alien(name: str) -> Entry:
    alien, flare = ALIENS[name], FLARES[name]
    passages = (_flare("wild", flare.wild), _flare("super", flare.super))
    return Entry("alien", alien.name, alien.box, passages, portrait(name))


def _cards() -> Iterator[tuple[str, Entry]]:
    for artifact in ARTIFACTS:
        entry = Entry("artifact", artifact.name, artifact.box, (Passage(verbatim(artifact.timing), artifact.text),))
        yield entry.id, entry
    for name, hazard in HAZARDS.items():
        passage = Passage(tell(f"hazard.{hazard.lasts}"), hazard.text)
        yield f"hazard-{name}", Entry("hazard", hazard.name, hazard.box, (passage,))
    for tech in TECH:
        cost = tell("look-up.cost", n=tech.cost) if isinstance(tech.cost, int) else verbatim(tech.cost)
        entry = Entry("tech", tech.name, tech.box, (Passage(cost, tech.text),))
        yield entry.id, entry


def _seated() -> list[str]:
    shown = screen()
    running = shown.snapshot.running_game
    if running is None or not isinstance(running.state, State):
        return []
    return [alien.id for seated in shown.view_as(View).players for alien in seated.aliens]


@routes.get("")
def index() -> ResponseReturnValue:
    """The aliens at the table come first."""
    aliens = (ALIENS[name] for name in dict.fromkeys((*_seated(), *ALIENS)))
    options = [Option(f"alien-{alien.id}", alien.title, detail=about("alien", alien.box)) for alien in aliens]
    options += [Option(name, verbatim(card.name), detail=card.about) for name, card in _cards()]
    return screen().render("cosmic/look_up/index.html", options=found(options))


@routes.get("/<name>")
def entry(name: str) -> ResponseReturnValue:
    shown, alien = screen(), name.removeprefix("alien-")
    looked_up = _alien(alien) if alien in ALIENS else dict(_cards()).get(name)
    return shown.sheet("cosmic/look_up/entry.html", looked_up or abort(404))
