"""A game of Race as one screen sees it. Every view is made from this."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from companion.games.race.camera.differences import Difference, Unlike, compare
from companion.games.race.pages.view import View, in_brief
from companion.games.race.rules import face_down, forecast
from companion.games.race.rules.ending import Stage
from companion.games.race.rules.prompts import Kind
from companion.games.race.rules.record import Asked, Slot
from companion.games.race.rules.state import State
from companion.play.messages import Message, player, say
from companion.play.protocol import Option, Prompt, Sighting
from companion.table.keys import TABLE
from companion.web.rendering import blocks
from companion.web.rendering.blocks import Button, Player
from companion.web.rendering.screens import Screen

V = TypeVar("V")

IN_A_ROUND = (Stage.PLAYING, Stage.PICKING, Stage.LAST_ROUND)
PLAINLY_NEW = (Unlike.NEW, Unlike.OTHER_SET)


@dataclass(frozen=True, slots=True)
class Control:
    """A button that sends a request, or opens a sheet."""

    label: Message
    sends: Button | None = None
    sheet: str | None = None
    # Its classes in the style sheet.
    look: str = ""
    id: str = ""
    topic: str = ""
    detail: Message | None = None
    # The cards that the camera saw, whose pictures it shows.
    seen: tuple[Sighting, ...] = ()


@dataclass(frozen=True)
class RaceScreen:
    screen: Screen

    @cached_property
    def state(self) -> State:
        """Without the cards that lie face down, so that no page can work anything out from them."""
        return face_down.blanked(self.screen.running_game.state)

    @cached_property
    def view(self) -> View:
        """What everyone sees, so it holds no secret."""
        return self.state.derive(in_brief)

    def shared(self, make: Callable[..., V], *arguments: Hashable) -> V:
        """`make(race, *arguments)` as the table sees it, for a view that is the same on every screen."""
        return self.screen.shared((make, *arguments), lambda: make(self._as_table, *arguments))

    @cached_property
    def _as_table(self) -> "RaceScreen":
        return RaceScreen(Screen(self.screen.snapshot, TABLE))

    @cached_property
    def players(self) -> tuple[Player, ...]:
        return blocks.players(self.screen)

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        return self.screen.running_game.awaited

    @cached_property
    def in_a_round(self) -> bool:
        return self.view.stage in IN_A_ROUND

    @property
    def on_a_phone(self) -> bool:
        return self.screen.viewer.seat is not None

    @cached_property
    def expected(self) -> tuple[int, ...]:
        """The scores with the suggestions that this screen shows."""
        seen = {key: suggestion.choice for key, suggestion in self.screen.running_game.advice.suggestions.items()}
        if self.state.tracks_empires:
            seen = {prompt.key: seen[prompt.key] for prompt in self.screen.prompts.values() if self.screen.seen(prompt)}
        return forecast.totals(self.state, seen)

    def prompt(self, kind: str, seat: int | None = None) -> Prompt | None:
        return self.screen.prompt(kind=kind, seat=seat)

    def question(self, seat: int) -> Prompt | None:
        """What a seat must answer, other than its pick, its tableau and the questions of a phase."""
        own = (prompt for prompt in self.screen.prompts.values() if prompt.seat == seat and prompt.required)
        return next((p for p in own if p.kind not in (Kind.ACTION, Kind.TABLEAU) and not _of_a_phase(p)), None)

    def seen(self, asked: Asked) -> tuple[Option, Sighting] | None:
        """The answer that the camera suggests."""
        prompt = self.screen.prompt(key=asked.slot.key)
        sighting = self.screen.seen(prompt)
        option = prompt.option(prompt.suggested) if prompt and sighting else None
        return (option, sighting) if option and sighting else None

    def to_check(self, seat: int) -> list[Sighting]:
        """The cards in view that wait for a person's word. One that a phase suggests gets its word there."""
        running, differences = self.screen.running_game, self._differences(seat)
        waiting = [each.seen for each in differences if each.seen]
        if self.state.tracks_empires and not _mismatched(differences):
            suggested = [suggestion.sighting for suggestion in running.advice.suggestions.values()]
            waiting = [seen for seen in waiting if seen not in suggested]
        waiting += (offer.sighting for offer in self.screen.proposals(seat))
        return list({seen.cutout or seen.card: seen for seen in waiting}.values())

    def doubts(self, seat: int) -> bool:
        """Whether taking the pictures as they are could give a wrong tableau."""
        differences = self._differences(seat)
        return _mismatched(differences) or any(each.seen and each.kind not in PLAINLY_NEW for each in differences)

    def _differences(self, seat: int) -> list[Difference]:
        """Those that nobody has dismissed. Once the game is over, the camera sees only the table being cleared."""
        running = self.screen.running_game
        there = [seen for seen in running.in_view if seen.seat == seat and not (seen.live and running.result)]
        if not there:
            return []
        silent = {seen.cutout or seen.card for seen in there if seen in running.dismissed}
        found = (each for each in compare(self.state, seat, there).differences if each.kind is not Unlike.FORMER)
        return [each for each in found if not (each.seen and (each.seen.cutout or each.seen.card) in silent)]

    def decide(self, slot: Slot, option: Option) -> Button:
        """It answers a phase's question while that is open, and changes the answer afterwards."""
        if self.state.has_laid(slot) and not self.on_a_phone:
            option = replace(option, warning=say("race.control.replace-card", player=player(slot.seat)))
        if prompt := self.screen.prompt(key=slot.key):
            return blocks.answer(self.screen, prompt, option)
        fields = {"kind": "change", "seat": slot.seat, "question": slot.key, "choice": option.id}
        return Button(option.label, "/api/corrections", fields, option.warning, option.detail)


def _mismatched(differences: Sequence[Difference]) -> bool:
    """A photo has a new card and lacks an old one, so the one may be in the record in place of the other."""
    new = any(each.kind in PLAINLY_NEW and each.seen and not each.seen.live for each in differences)
    return new and any(each.kind is Unlike.MISSING for each in differences)


def _of_a_phase(prompt: Prompt) -> bool:
    return isinstance(prompt.subject, Slot)
