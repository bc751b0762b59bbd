"""The table as one viewer may see it. A game makes its views from this."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar
from urllib.parse import urlsplit

import segno
from flask import current_app, g, render_template, request
from markupsafe import Markup

from companion.play.messages import Message
from companion.play.protocol import UNNAMED, Prompt, Proposal, Sighting, Suggestion
from companion.table.keys import Role, Viewer
from companion.table.running_game import Clock, RunningGame
from companion.table.snapshot import Snapshot
from companion.web.rendering.language import wording
from companion.web.rendering.regions import Drawings, Drawn, Region
from companion.web.rendering.wording import Wording, isolated
from companion.web.serving import access, addresses
from companion.web.site import GamePages, site

V = TypeVar("V")


@dataclass(frozen=True)
class Screen:
    snapshot: Snapshot
    viewer: Viewer

    def render(self, template: str, **values: object) -> str:
        g.word = self._word
        return render_template(template, screen=self, word=self._word, **values)

    def page(self, main: str, role: Role | None = None) -> str:
        """A whole page that does not follow the game."""
        return self.render("page.html", main=main, role=role or self.viewer.role, live=None)

    def draw(self, region: Region) -> Drawn:
        drawings: Drawings = current_app.extensions["drawings"]
        return drawings.draw(region, self._word)

    def sheet(self, template: str, view: object) -> str:
        """Like a region, it is given only its view. It may make several elements."""
        return self.draw(Region("sheet", template, view)).html()

    def shared(self, key: Hashable, make: Callable[[], V]) -> V:
        """A view that several screens see alike is made once a step. It must hold nothing of this viewer's own."""
        derived = self.snapshot.derived
        view: V = derived[key] if key in derived else derived.setdefault(key, make())
        return view

    @cached_property
    def _word(self) -> Wording:
        return wording(self.snapshot.players)

    @cached_property
    def pages(self) -> GamePages:
        return next(game for game in site().games if game.rules.name == self.running_game.rules.name)

    @property
    def title(self) -> Message | str:
        return self.pages.title_of(self.running_game.record.options) or self.pages.title

    @cached_property
    def running_game(self) -> RunningGame:
        return self.snapshot.running()

    @cached_property
    def players(self) -> tuple[str, ...]:
        """Their names, fit to stand in a sentence."""
        return tuple(map(isolated, self.snapshot.players))

    @cached_property
    def view(self) -> object:
        return self.running_game.rules.view(self.running_game.state, self.viewer.seat)

    def view_as(self, kind: type[V]) -> V:
        """The view, for a game's own code, which knows its type."""
        if not isinstance(self.view, kind):
            raise TypeError(f"The game on the table has no {kind.__name__}.")
        return self.view

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return self.running_game.colours

    @cached_property
    def shapes(self) -> tuple[int, ...]:
        return self.running_game.shapes

    @cached_property
    def prompts(self) -> dict[str, Prompt]:
        return self.snapshot.prompts_for(self.viewer)

    @property
    def alarm(self) -> Clock | None:
        return self.running_game.alarm(site().table.clock())

    def prompt(self, *, key: str | None = None, kind: str | None = None, seat: int | None = None) -> Prompt | None:
        """The open prompt with this key, or of this kind for this seat."""
        found = (p for p in self.prompts.values() if p.key == key or (p.kind, p.seat) == (kind, seat))
        return next(found, None)

    def id(self, prompt: Prompt) -> str:
        return self.running_game.bookmark.prompt_ids[prompt.key]

    def seen(self, prompt: Prompt | None) -> Sighting | None:
        """The sighting behind a prompt's suggestion."""
        suggestion = self.running_game.advice.suggestions.get(prompt.key) if prompt else None
        return suggestion.sighting if prompt and suggestion and suggestion.choice == prompt.suggested else None

    def proposals(self, seat: int | None) -> list[Proposal]:
        return [proposal for proposal in self.running_game.advice.proposals if proposal.sighting.seat == seat]

    def unnamed(self, seat: int | None) -> list[Sighting]:
        return [seen for seen in self.running_game.sightings if (seen.seat, seen.card) == (seat, UNNAMED)]

    @property
    def turned_over(self) -> list[tuple[Prompt, Suggestion]]:
        """Secret prompts whose answers lie face up for all to see."""
        seen = self.running_game.advice.suggestions
        return [(prompt, seen[prompt.key]) for prompt in self.prompts.values() if prompt.secret and prompt.key in seen]

    def has_phone(self, seat: int) -> bool:
        return self.snapshot.has_phone(seat)

    @property
    def address(self) -> str:
        """Where a phone finds the companion, even when this page was opened on the machine itself."""
        if not addresses.is_local(access.hostname()):
            return request.host
        return f"{addresses.reachable(site().bound)}:{urlsplit(request.host_url).port or 80}"

    @property
    def join_link(self) -> str:
        return f"http://{self.address}/join?key={self.snapshot.keyring.guest}"

    @property
    def display_link(self) -> str:
        return f"http://{self.address}/display?key={self.snapshot.keyring.display}"

    def qr(self, link: str) -> Markup:
        return _qr(link)


@lru_cache(maxsize=8)
def _qr(link: str) -> Markup:
    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr"))
