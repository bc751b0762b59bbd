"""The game on the table at one moment. It is frozen, so any thread may read it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from companion.play.messages import Message
from companion.play.protocol import Advice, Game, Moment, Prompt, Result, Sighting, Step, Timer
from companion.table.keys import Viewer
from companion.table.roster import Person
from companion.table.storage.journal import Bookmark
from companion.table.storage.records import Record


@dataclass(frozen=True, slots=True)
class Clock:
    """A timer as a screen shows it."""

    name: str
    seconds: int
    remaining_ms: int
    paused: bool


@dataclass(frozen=True, slots=True)
class Told:
    """A moment, with the step that brought it and when."""

    game_id: int
    revision: int
    index: int
    at: float
    moment: Moment

    @property
    def id(self) -> str:
        return f"{self.game_id}.{self.revision}.{self.index}"


@dataclass(frozen=True)
class RunningGame:
    rules: Game[Any]
    record: Record
    state: Any
    bookmark: Bookmark
    # As the rules ask them, by id.
    asked: Mapping[str, Prompt]
    result: Result | None
    # The steps that Undo would remove and Redo bring back.
    undo: Step | None
    redo: Step | None
    # None of the rest outlives a restart.
    opened: Mapping[str, float] = field(default_factory=dict)
    last_step_at: float | None = None
    in_view: tuple[Sighting, ...] = ()
    # Those that a person has dismissed or answered against. A camera goes on seeing them.
    dismissed: frozenset[Sighting] = frozenset()
    advice: Advice = field(default_factory=Advice)
    # Prompts that someone is typing an answer to, and until when that is believed.
    entering: Mapping[str, float] = field(default_factory=dict)
    # By seat. They may name its secret, and last until it answers again or the game moves on.
    private_notices: Mapping[int, Message] = field(default_factory=dict, repr=False)
    # What the presses of Undo since the last step or redo have taken back, in their order.
    undone: tuple[Step, ...] = ()
    # The latest since the last undo or redo.
    moments: tuple[Told, ...] = ()

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        """Those in view that may still suggest something."""
        return tuple(seen for seen in self.in_view if seen not in self.dismissed)

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        if self.result:
            return ()
        if self.rules.awaited:
            return self.rules.awaited(self.state)
        seats = {prompt.seat for prompt in self.asked.values() if prompt.required and not prompt.answered}
        return tuple(sorted(seat for seat in seats if seat is not None))

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return self.bookmark.colours or self.rules.colours(self.state)

    @property
    def shapes(self) -> tuple[int, ...]:
        return self.bookmark.shapes or tuple(range(len(self.record.players)))

    @property
    def people(self) -> tuple[Person, ...]:
        return tuple(map(Person, self.record.players, self.colours, self.shapes))

    @property
    def called_off(self) -> bool:
        """The players ended it before its rules did."""
        return self.result is not None and self.result.ending is not None

    @cached_property
    def prompts(self) -> Mapping[str, Prompt]:
        """By id, with the camera's suggestions in place of the rules', and without private options."""
        found = {}
        for prompt_id, prompt in self.asked.items():
            if prompt.private:
                prompt = replace(prompt, options=())
            seen = self.advice.suggestions.get(prompt.key)
            if seen and not prompt.secret and prompt.option(seen.choice):
                prompt = replace(prompt, suggested=seen.choice)
            found[prompt_id] = replace(prompt, drafting=True) if prompt_id in self.entering else prompt
        return found

    def prompts_for(self, viewer: Viewer) -> dict[str, Prompt]:
        return {prompt_id: prompt for prompt_id, prompt in self.prompts.items() if viewer.speaks_for(prompt.seat)}

    @property
    def busy(self) -> set[int | None]:
        """The seats that are in the middle of an entry, which Next leaves alone."""
        return {prompt.seat for prompt in self.prompts.values() if prompt.drafting}

    def suggestions(self, viewer: Viewer) -> dict[str, str]:
        """What Next would accept."""
        busy = self.busy
        return {
            prompt_id: prompt.suggested
            for prompt_id, prompt in self.prompts_for(viewer).items()
            if prompt.routine and prompt.suggested is not None and prompt.seat not in busy
        }

    @property
    def timers(self) -> list[Timer]:
        return [prompt.timer for prompt in self.asked.values() if prompt.timer]

    def clock(self, timer: Timer, now: float) -> Clock:
        timers = self.bookmark.timers
        return Clock(timer.name, timer.seconds, round(timers[timer.name].left_at(now) * 1000), timers.paused)

    def alarm(self, now: float) -> Clock | None:
        """The countdown that every screen shows."""
        return next((self.clock(timer, now) for timer in self.timers if timer.alarm), None)

    def seeing(self, in_view: tuple[Sighting, ...]) -> "RunningGame":
        running = replace(self, in_view=in_view)
        sightings = running.sightings
        advice = self.rules.suggest(self.state, sightings) if sightings and not self.called_off else Advice()
        return replace(running, advice=advice)

    def dismissing(self, sightings: Iterable[Sighting]) -> "RunningGame":
        return replace(self, dismissed=self.dismissed.union(sightings)).seeing(self.in_view)

    @property
    def advised(self) -> tuple[Sighting, ...]:
        """The sightings that suggest or propose something."""
        used = {suggestion.sighting for suggestion in self.advice.suggestions.values()}
        used |= {proposal.sighting for proposal in self.advice.proposals}
        return tuple(seen for seen in self.sightings if seen in used)
