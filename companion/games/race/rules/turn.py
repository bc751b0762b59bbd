"""One seat's part in one phase: what goes in, what is asked, and what comes out.

A phase always has an outcome. Where an answer is missing or no longer fits, it is worked out from the suggestion.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from operator import itemgetter

from companion.games.race.rules.actions import Action, Actions
from companion.games.race.rules.empire import Empire
from companion.play.messages import Message, say
from companion.play.protocol import Option

NONE = "none"


class Topic(StrEnum):
    START_WORLD = "start-world"
    DEVELOP = "develop"
    SETTLE = "settle"
    SALE = "sale"
    CONSUME = "consume"
    GAMBLE = "gamble"
    DISCARD = "discard"
    WINDFALL = "windfall"


PLACEMENTS = (Topic.START_WORLD, Topic.DEVELOP, Topic.SETTLE)


@dataclass(frozen=True, slots=True)
class Given:
    # None was assumed when the table moved on, and follows the suggestion wherever later changes take it.
    choice: str | None
    assumed: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    topic: Topic
    suggested: str | None
    # The answer, if there is one and it still fits.
    given: Given | None
    # Called only when someone looks: a placement has scores of options.
    options: Callable[[], tuple[Option, ...]]
    fits: Callable[[str], bool]

    @property
    def choice(self) -> str | None:
        return self.given.choice if self.given and self.given.choice else self.suggested


@dataclass(frozen=True, slots=True)
class Turn:
    empire: Empire
    # The seat's picks that give a bonus in this phase.
    bonus: Actions = ()
    answers: Mapping[Topic, Given] = field(default_factory=dict, hash=False)

    def ask(
        self,
        topic: Topic,
        suggested: str | None,
        options: Callable[[], tuple[Option, ...]],
        fits: Callable[[str], bool],
    ) -> Question:
        given = self.answers.get(topic)
        stands = given is not None and (given.choice is None or fits(given.choice))
        return Question(topic, suggested, given if stands else None, options, fits)

    def ask_among(self, topic: Topic, suggested: str, options: Iterable[Option]) -> Question:
        listed = tuple(options)
        return self.ask(topic, suggested, lambda: listed, lambda choice: any(choice == one.id for one in listed))

    def bonus_for(self, action: Action, amount: int) -> list["Term"]:
        return [(say("race.bonus"), amount)] if action in self.bonus else []


# One part of a sum: where it comes from (often a card's name), and how much.
Term = tuple[Message | str, int]


def total(terms: Iterable[Term]) -> int:
    return sum(map(itemgetter(1), terms))


@dataclass(frozen=True, slots=True)
class Line:
    """Something that a seat gets, and why."""

    text: Message
    why: tuple[Message, ...] = ()


def summed(text: Message, terms: Iterable[Term]) -> Line:
    return Line(text, tuple(say("race.term", source=source, amount=amount) for source, amount in terms if amount))


def drawn(key: str, terms: list[Term]) -> list[Line]:
    """A line for cards drawn, if any are."""
    return [summed(say(key, n=total(terms)), terms)] if total(terms) else []


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    empire: Empire
    headline: Message
    lines: tuple[Line, ...] = ()
    questions: tuple[Question, ...] = ()
    warning: Message | None = None
    # Cards taken before any question is answered.
    draw_before: int = 0
    pay: int = 0
    draw: int = 0
    keep: int = 0
    vp: int = 0
    placed: str | None = None
    sold: tuple[str, ...] = ()
    consumed: tuple[str, ...] = ()
    produced: tuple[str, ...] = ()

    @property
    def decided(self) -> bool:
        return all(question.given for question in self.questions)
