"""Which of the open prompts a screen of Cosmic Encounter puts in front, and which it only offers."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import Final

from companion.games.cosmic.pages.second_person import addressed
from companion.games.cosmic.pages.view import AnswerView, View, in_brief
from companion.games.cosmic.rules import face_down, subjects
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import unnumbered
from companion.games.cosmic.rules.places import is_planet
from companion.play.messages import Message
from companion.play.protocol import Option, Prompt, Suggestion
from companion.table.keys import Role
from companion.web.rendering import blocks
from companion.web.rendering.screens import Screen


class Step(StrEnum):
    """What the middle of the battle is for."""

    DESTINY = auto()
    SHIPS = auto()
    ALLIES = auto()
    CARDS = auto()
    REVEAL = auto()
    RESULT = auto()
    # Any question that the battle has no place of its own for.
    QUESTION = auto()


# In the order of an encounter.
STEPS: Final = {
    "destiny": Step.DESTINY,
    "launch": Step.SHIPS,
    "defenders": Step.SHIPS,
    "ally": Step.ALLIES,
    "encounter-card": Step.CARDS,
    "resolve": Step.REVEAL,
    "next": Step.RESULT,
}


def question(prompt: Prompt) -> subjects.Question:
    assert isinstance(prompt.subject, subjects.Question)
    return prompt.subject


def slot(prompt: Prompt) -> str:
    return question(prompt).topic.slot


@dataclass(frozen=True)
class Desk:
    screen: Screen

    @cached_property
    def view(self) -> View:
        state: State = self.screen.running_game.state
        return state.derive(in_brief)

    @property
    def with_planets(self) -> View:
        return self.screen.view_as(View)

    @cached_property
    def players(self) -> tuple[blocks.Player, ...]:
        return blocks.players(self.screen)

    @property
    def is_table(self) -> bool:
        return self.screen.viewer.role is Role.TABLE

    def worded(self, message: Message) -> Message:
        """As this screen says it: with no planet's number, and on a phone to its owner."""
        seat = self.screen.viewer.seat
        return unnumbered(message) if seat is None else addressed(unnumbered(message), seat)

    @cached_property
    def asked(self) -> tuple[Prompt, ...]:
        """Everyone's, since all screens show the same step. No prompt holds a secret."""
        return tuple(self.screen.running_game.prompts.values())

    @cached_property
    def own(self) -> tuple[Prompt, ...]:
        """Those that this screen can answer."""
        return tuple(prompt for prompt in self.asked if self.screen.viewer.speaks_for(prompt.seat))

    @cached_property
    def totals_pending(self) -> bool:
        state: State = self.screen.running_game.state
        return any(ask.completes_totals for ask in state.asks)

    @property
    def reinforcing(self) -> bool:
        """A reinforcement changes nothing unless two attacks are compared."""
        return self.step is Step.REVEAL and any(side.total is not None for side in self.view.sides)

    def prompt(self, kind: str, seat: int | None = None) -> Prompt | None:
        return next((p for p in self.own if p.kind == kind and seat in (None, p.seat)), None)

    def of_kind(self, *kinds: str) -> list[Prompt]:
        return [prompt for prompt in self.own if prompt.kind in kinds]

    def laid_unseen(self, prompt: Prompt) -> bool:
        """Its answer lies face down, and came from its player's own phone."""
        card = face_down.laid(self.screen.running_game.state, question(prompt).topic) if prompt.answered else None
        return card is not None and card.unseen

    def answer(self, kind: str, seat: int | None) -> AnswerView | None:
        return next((a for a in reversed(self.view.answers) if (a.kind, a.seat) == (kind, seat)), None)

    @cached_property
    def leads(self) -> tuple[Prompt, ...]:
        """An answer that the table has gone back to, what is half entered, and what the table is waiting for."""
        reopened = next((answer.slot for answer in self.view.answers if answer.move == self.view.revising), None)
        found = [p for p in self.asked if (p.required or p.drafting or slot(p) == reopened) and p.kind != "revise"]
        return tuple(sorted(found, key=lambda prompt: not prompt.drafting))

    @cached_property
    def questions(self) -> tuple[Prompt, ...]:
        """The leads that are shown as they are asked, and not as a step of the battle."""

        def apart(prompt: Prompt) -> bool:
            return prompt.kind not in STEPS or (prompt.kind == "launch" and self.view.depth == "full")

        return tuple(prompt for prompt in self.leads if self.view.revising or apart(prompt))

    @cached_property
    def step(self) -> Step:
        if self.questions:
            return Step.QUESTION
        kinds = {prompt.kind for prompt in self.leads}
        idle = {Stage.END: Step.RESULT, Stage.REVEAL: Step.REVEAL}.get(self.view.stage, Step.CARDS)
        return next((step for kind, step in STEPS.items() if kind in kinds), idle)

    @cached_property
    def in_front(self) -> tuple[Prompt, ...]:
        """What the table's main button answers: only what its screen is showing."""
        return self.questions[:1] or tuple(prompt for prompt in self.leads if STEPS[prompt.kind] is self.step)

    @cached_property
    def offers(self) -> list[Prompt]:
        """What may be played just now and is easily forgotten, or has been seen by the camera."""

        def timely(prompt: Prompt) -> bool:
            if prompt.kind == "new-hand":
                return self.view.stage is Stage.START
            if prompt.kind == "dispute":
                return all(lead.kind != "terms" or lead not in self.own for lead in self.leads)
            if prompt.kind in ("ally", "encounter-card"):
                return bool(self.view.revising)
            apart = prompt.kind in ("deal", "agreed", "defenders", "revise")
            return not apart and (not question(prompt).standing or bool(self.seen(prompt)))

        return [prompt for prompt in self.own if timely(prompt) and prompt not in self.leads]

    def seen(self, prompt: Prompt) -> Suggestion | None:
        """What the camera takes the answer to be. A card that it can see is no secret."""
        seen = self.screen.running_game.advice.suggestions.get(prompt.key)
        return seen if seen and prompt.option(seen.choice) and not prompt.answered else None

    def proposed(self, prompt: Prompt) -> Option | None:
        """The suggestion, or what completes a power that is half entered."""
        if seen := self.seen(prompt):
            return prompt.option(seen.choice)
        return prompt.option(prompt.suggested or ("done" if prompt.drafting else None))

    def planet_of(self, option: Option) -> str | None:
        """The planet that is tapped to choose this option."""
        if self.view.depth == "full":
            match option.subject:
                case subjects.Planet(planet) | subjects.Deal(planet=str(planet)):
                    return planet
                case subjects.Ship(place=place) if is_planet(place):
                    return place
        return None

    def zaps(self, seat: int) -> list[tuple[Prompt, Option]]:
        """Two, where the power was used a while ago: the zap may undo that use or leave it."""
        wanted = subjects.Artifact("cosmic-zap", seat)
        return [(p, option) for p in self.of_kind("zap") for option in p.options if option.subject == wanted]
