"""A catch-up in the making. It lives in its sheet's address, so the game is untouched until it is applied."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Final
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from companion.games.cosmic.pages import planets, view
from companion.games.cosmic.pages.controls import Control
from companion.games.cosmic.pages.desk import Desk
from companion.games.cosmic.rules import board, catching_up, commands
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import unnumbered
from companion.play.messages import Message
from companion.play.protocol import Correction
from companion.play.refusals import BadInput

# A seat, a planet and its ships there or, without planets, a seat and its foreign colonies or its `HOMES`.
HOMES: Final = "homes"
COUNT: Final = re.compile(rf"([0-7])\.([a-z]+[0-9]{{1,2}}|{HOMES}|)\.([0-9]{{1,2}})")


@dataclass(frozen=True, slots=True)
class Count:
    seat: int
    planet: str
    n: int


@dataclass(frozen=True, slots=True)
class Preview:
    draft: "Draft"
    after: view.View
    differences: tuple[Message, ...]
    # Why the latest tap was left out.
    problem: Message | None = None

    def map(self, desk: Desk) -> planets.Map:
        """The planets as they will be. Those that change are ringed."""
        before = {planet.id: planet.ships for player in desk.with_planets.players for planet in player.planets}

        def tap(planet: view.PlanetView) -> Control:
            style = (
                "chosen"
                if planet.id == self.draft.planet
                else ""
                if planet.ships == before.get(planet.id)
                else "changed"
            )
            sheet = self.draft.url(planet=planet.id)
            return Control(unnumbered(planet.name), sheet=sheet, id=f"catch-up-{planet.id}", style=style)

        return planets.everything(desk, self.after, tap)


@dataclass(frozen=True, slots=True)
class Draft:
    state: State
    offense: int
    # The planet whose ships are being set.
    planet: str
    # In the order of the taps. A later one overrides an earlier one.
    counts: tuple[Count, ...]

    @classmethod
    def read(cls, state: State, query: MultiDict[str, str]) -> "Draft":
        matches = [COUNT.fullmatch(count) for count in query.getlist("set")]
        counts = tuple(Count(int(match[1]), match[2], int(match[3])) for match in matches if match)
        if len(counts) < len(matches):
            raise BadInput("cosmic.refusal.catch-up")
        return cls(state, query.get("offense", state.position.encounter.offense, int), query.get("planet", ""), counts)

    @property
    def _latest(self) -> list[Count]:
        return list({(count.seat, count.planet): count for count in self.counts}.values())

    def url(self, offense: int | None = None, planet: str = "", count: tuple[int, str, int] | None = None) -> str:
        """This draft with one more tap. `count` is a seat, what is counted and its new number."""
        counts = [*self._latest, *([Count(*count)] if count else [])]
        query = {
            "offense": self.offense if offense is None else offense,
            "planet": planet or self.planet,
            "set": [f"{count.seat}.{count.planet}.{count.n}" for count in counts],
        }
        return f"/cosmic/catch-up?{urlencode(query, doseq=True)}"

    @property
    def correction(self) -> dict[str, object]:
        p, fields = self.state.position, {"kind": "catch-up", "offense": self.offense}
        if p.tracked:
            return {**fields, "ships": [asdict(count) for count in self._latest]}
        changed = {(count.seat, count.planet): count.n for count in self.counts}
        colonies = [changed.get((seat, ""), board.foreign_colonies(p, seat)) for seat in p.seats]
        homes = [changed.get((seat, HOMES), board.home_colonies(p, seat)) for seat in p.seats]
        return {**fields, "colonies": colonies, "homes": [] if p.light else homes}

    def preview(self) -> Preview:
        """A tap that cannot be carried out must not cost the ones before it."""
        try:
            return self._preview()
        except BadInput as refusal:
            return replace(replace(self, counts=self.counts[:-1])._preview(), problem=refusal.message)

    def _preview(self) -> Preview:
        after = commands.apply(self.state, Correction(self.correction))
        differences = catching_up.differences(self.state.position, after.position)
        return Preview(self, view.view(after), tuple(map(unnumbered, differences)))
