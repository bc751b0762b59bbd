"""One seat's part in one phase: what goes in, what is asked, and what comes out.

A phase always has an outcome. Where an answer is missing or no longer fits, it is worked out from the suggestion.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Generic, NamedTuple, Protocol, TypeVar

from companion.games.race.cards.catalogue import Cards
from companion.games.race.cards.facts import Card
from companion.games.race.rules.actions import Action, Actions
from companion.games.race.rules.empire import Empire, Term, total
from companion.games.race.rules.subjects import How, Placement, Subject
from companion.play.messages import Message, say, verbatim
from companion.play.protocol import Option

S = TypeVar("S", bound=Subject)
S_co = TypeVar("S_co", bound=Subject, covariant=True)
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
    SEARCH = "search"
    EXPLORE = "explore"
    GOOD = "good"
    ATTACK = "attack"
    PREVENT = "prevent"
    DEFENSE = "defense"
    EXCHANGE = "exchange"
    ANTE = "ante"
    KIND = "kind"
    EARLY_DRAW = "early-draw"


PLACEMENTS = (Topic.START_WORLD, Topic.DEVELOP, Topic.SETTLE)


@dataclass(frozen=True, slots=True)
class Given:
    # None was assumed when the table moved on, and follows the suggestion wherever later changes take it.
    subject: Subject | None
    assumed: bool = False
    # The table's Next took the suggestion along with everyone else's.
    unchecked: bool = False


class Choices(Protocol[S_co]):
    """The answers that a question can have."""

    def options(self) -> tuple[Option, ...]:
        """Called only when someone looks: a placement has scores of options."""

    def read(self, choice: str) -> S_co | None:
        """What an id means now. The API takes some that are not listed."""

    def spell(self, subject: Subject) -> str | None:
        """Its id now, or None if it is no longer an answer."""


class CardChoices(ABC):
    """The choices of Develop or Settle. To list them all is to price every card of the deck."""

    @abstractmethod
    def options_with(self, card: str | None) -> tuple[Option, ...]:
        """The options that there would be if no other card could come from the hand."""


class Listed(Generic[S]):
    """A few choices, which are all listed."""

    def __init__(self, kind: type[S], options: Iterable[Option]) -> None:
        self._kind, self._options = kind, tuple(options)

    def options(self) -> tuple[Option, ...]:
        return self._options

    def read(self, choice: str) -> S | None:
        return next((o.subject for o in self._options if o.id == choice and isinstance(o.subject, self._kind)), None)

    def spell(self, subject: Subject) -> str | None:
        return next((option.id for option in self._options if option.subject == subject), None)


@dataclass(frozen=True)
class Question(Generic[S_co]):
    topic: Topic
    # Counts this seat's questions on the topic in the phase, from 0.
    nth: int
    choices: Choices[S_co]
    suggested: S_co | None
    # The answer, if there is one and it still fits.
    given: Given | None
    # The answer that stands or is suggested, and its id.
    subject: S_co | None
    choice: str | None

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return self.choices.options()

    def options_with(self, card: str | None) -> tuple[Option, ...]:
        """All the options but those that place another card from the hand."""
        return self.choices.options_with(card) if isinstance(self.choices, CardChoices) else self.options

    def listed(self, choice: str | None) -> Option | None:
        # The id of a placement begins with its card's.
        options = self.options_with(choice.partition(":")[0]) if choice else ()
        return next((option for option in options if option.id == choice), None)

    def unlisted(self, choice: str) -> Option | None:
        subject = self.choices.read(choice)
        return Option(choice, verbatim(choice), subject=subject) if subject else None


class Offer(NamedTuple):
    """One way to place a card, whatever the other seats hold."""

    card: Card
    option: Option
    appeal: float


@dataclass(frozen=True, slots=True)
class Variant:
    """The rules that the sets and the options switch on."""

    prestige: bool = False
    takeovers: bool = False
    # Every Explore mixes with the hand.
    mixing: bool = False
    expansions: bool = False


@dataclass(frozen=True, slots=True)
class Turn:
    empire: Empire
    # The cards that are played with.
    deck: Cards
    # The seat's picks that give a bonus in this phase.
    bonus: Actions = ()
    # By topic and `nth`.
    answers: Mapping[tuple[Topic, int], Given] = field(default_factory=dict)
    # Cards that a later correction has taken out of the tableau.
    struck: Collection[str] = ()
    variant: Variant = Variant()
    # The pick whose prestige bonus applies in this phase.
    boosted: Action | None = None
    searching: bool = False
    _offers: dict[Hashable, list[Offer]] = field(default_factory=dict, init=False, compare=False, repr=False)

    def offers_for(self, play: Hashable, work_out: Callable[[], Iterable[Offer]]) -> list[Offer]:
        """A turn outlasts the other seats' answers, and so do its scores of offers."""
        if play not in self._offers:
            self._offers[play] = list(work_out())
        return self._offers[play]

    def ask(self, topic: Topic, choices: Choices[S], suggested: S | None, nth: int = 0) -> Question[S]:
        given = self.answers.get((topic, nth))
        if given and given.subject:
            if choice := choices.spell(given.subject):
                return Question(topic, nth, choices, suggested, given, choices.read(choice), choice)
            given = None
        choice = choices.spell(suggested) if suggested else None
        return Question(topic, nth, choices, suggested, given, suggested, choice)

    def bonus_for(self, action: Action, amount: int) -> list[Term]:
        return [(say("race.bonus"), amount)] if action in self.bonus else []

    def boost(self, amount: int) -> list[Term]:
        return [(say("race.prestige-bonus"), amount)] if self.boosted else []

    def standing(self, topic: Topic, nth: int = 0) -> Subject | None:
        given = self.answers.get((topic, nth))
        return given.subject if given else None

    def answered(self, topic: Topic, nth: int = 0) -> bool:
        """An answer stands, with a warning, even if a later change leaves the counted hand too small for it."""
        return (topic, nth) in self.answers

    @property
    def held(self) -> list[str]:
        """The cards that no other seat can have, with those that it places in this very phase."""
        subjects = (given.subject for given in self.answers.values())
        placed = (s.card for s in subjects if isinstance(s, Placement) and s.card and s.how is not How.TAKEOVER)
        return [card for card in (*self.empire.tableau, *placed) if card not in self.struck]


@dataclass(frozen=True, slots=True)
class Line:
    """Something that a seat gets, and why."""

    text: Message
    why: tuple[Message, ...] = ()


def summed(text: Message, terms: Iterable[Term]) -> Line:
    return Line(text, tuple(say("race.term", source=source, amount=amount) for source, amount in terms if amount))


def drawn(key: str, terms: list[Term]) -> list[Line]:
    """A line for cards drawn or the like, if there are any."""
    return [summed(say(key, n=total(terms)), terms)] if total(terms) else []


def too_few(cards: int, hand: int) -> Message | None:
    return say("race.warning.too-few-cards", n=cards, hand=hand) if cards > hand else None


class TakeoverResult(StrEnum):
    TAKEN = "taken"
    DESTROYED = "destroyed"
    HELD = "held"
    PREVENTED = "prevented"
    # Its world had already left, or its attacker's earlier takeover had failed.
    VOID = "void"


@dataclass(frozen=True, slots=True)
class Takeover:
    attacker: int
    defender: int
    world: str
    result: TakeoverResult
    text: Message
    # The two sums, and their parts. One that was prevented or void has none.
    attack: int | None = None
    defense: int | None = None
    attack_line: Line | None = None
    defense_line: Line | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    empire: Empire
    headline: Message
    lines: tuple[Line, ...] = ()
    questions: tuple[Question[Subject], ...] = ()
    warning: Message | None = None
    # Cards taken, and discarded, before any question is answered.
    draw_before: int = 0
    discard_before: int = 0
    pay: int = 0
    draw: int = 0
    keep: int = 0
    vp: int = 0
    # Cards that leave the hand in Develop and Settle, other than as a placement or its payment.
    discard: int = 0
    # Paid cards that go under Galactic Scavengers, and those that come back from there.
    save: int = 0
    take_saved: int = 0
    # The explored cards are mixed with the hand.
    mix: bool = False
    # The cards that join the tableau, in order.
    placements: tuple[str, ...] = ()
    # Those that this seat declared.
    takeovers: tuple[Takeover, ...] = ()
    # It is part of a takeover, so it is not final until every seat has decided.
    waits: bool = False
    sold: tuple[str, ...] = ()
    consumed: tuple[str, ...] = ()
    produced: tuple[str, ...] = ()

    @property
    def placed(self) -> str | None:
        return self.placements[0] if self.placements else None

    @property
    def decided(self) -> bool:
        return all(question.given for question in self.questions)
