"""A question together with what each answer does, so that no rule is written twice."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from companion.games.cosmic.rules import subjects
from companion.games.cosmic.rules.card_kinds import Card
from companion.games.cosmic.rules.labels import card_id, card_name, place_id, place_name, tell
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.subjects import Subject, Topic
from companion.play.messages import Message, player
from companion.play.protocol import Timer

P = ParamSpec("P")
S = TypeVar("S", bound=Subject)

Effect: TypeAlias = Callable[[Position], Position]


def do(rule: Callable[Concatenate[Position, P], Position], /, *args: P.args, **kwargs: P.kwargs) -> Effect:
    return lambda p: rule(p, *args, **kwargs)


def nothing(p: Position) -> Position:
    return p


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    label: Message
    effect: Effect
    warning: Message | None = None
    detail: Message | None = None
    keys: tuple[int, ...] = ()
    hold: bool = False
    odds: int = 1
    subject: Subject | None = None
    # The effect of what the same id meant earlier, if that still fits. See `shorthand`.
    as_meant: Callable[[Subject], Effect | None] | None = None
    # What is left of it if a later card cancels it.
    if_cancelled: Effect = nothing
    # The earlier moves that it cancels.
    cancels: tuple[int, ...] = ()
    # It is entered late, and belongs just before or after this move.
    before: int | None = None
    after: int | None = None
    # It adds one more each time.
    repeatable: bool = False


# Built on demand: replaying an encounter looks into only one question at each step.
Choices: TypeAlias = Callable[[], Iterable[Choice]]


@dataclass(frozen=True)
class Ask:
    """At most one question of each topic is open."""

    kind: str
    seat: int | None
    text: Message
    choices: Choices
    suggested: str | None = None
    required: bool = True
    drafting: bool = False
    # Rare choices, listed only on request.
    more: Choices | None = None
    more_label: Message | None = None
    timer: Timer | None = None
    timeout: Effect = nothing
    # A phase's question is put off while ships are owed or a mandatory power is unanswered.
    waits: bool = True
    # Book-keeping: a card that cancels what came before it is still on time.
    chore: bool = False
    # The seat whose power an answer uses, and whether it carries on that power's last use.
    power: int | None = None
    continues: bool = False
    # The question belongs to the next stage, and this takes play there.
    advance: Effect = nothing
    # Going there cuts short a fleet whose ships are still being picked.
    closes_fleet: bool = False
    # Its answer is a part of a total, so nobody is said to lead until it is in.
    completes_totals: bool = False
    # `subjects.Topic` and `subjects.Question` explain these.
    alien: str | None = None
    victim: int | None = None
    owed: int | None = None
    title: Message | None = None
    hint: Message | None = None
    standing: bool = False
    picked: tuple[str, ...] = ()

    @cached_property
    def topic(self) -> Topic:
        return Topic(self.kind, self.seat, self.alien, self.victim)

    @cached_property
    def usual(self) -> tuple[Choice, ...]:
        return tuple(self.choices())

    @cached_property
    def rare(self) -> tuple[Choice, ...]:
        return tuple(self.more()) if self.more else ()

    @cached_property
    def unfolded(self) -> tuple[Choice, ...]:
        """All in one list, in which the rare ones are known by their odds."""
        return (*self.usual, *(replace(rare, odds=0) for rare in self.rare))

    def find(self, choice: str | None) -> Choice | None:
        listed = next((found for found in self.usual if found.id == choice), None)
        return listed or next((found for found in self.rare if found.id == choice), None)


def first_of_each_topic(asks: Iterable[Ask]) -> list[Ask]:
    first: dict[Topic, Ask] = {}
    for ask in asks:
        first.setdefault(ask.topic, ask)
    return list(first.values())


def shorthand(
    choice: str, label: Message, subject: S, rule: Callable[[Position, S], Position], fits: Callable[[S], bool]
) -> Choice:
    """A choice whose id leaves the details to the rules. A replay keeps the details that were shown, if they fit."""

    def as_meant(meant: Subject) -> Effect | None:
        return do(rule, meant) if isinstance(meant, type(subject)) and fits(meant) else None

    return Choice(choice, label, do(rule, subject), subject=subject, as_meant=as_meant)


def each_planet(p: Position, planets: Iterable[str], rule: Callable[[Position, str], Position]) -> list[Choice]:
    return [Choice(place_id(at), place_name(p, at), do(rule, at), subject=subjects.Planet(at)) for at in planets]


def each_ship(
    p: Position, seat: int, places: Iterable[str], rule: Callable[[Position, str], Position], *, arriving: bool = False
) -> list[Choice]:
    return [
        Choice(
            place_id(at), place_name(p, at), do(rule, at), subject=subjects.Ship(seat, at, arriving), repeatable=True
        )
        for at in places
    ]


def each_player(seats: Iterable[int], rule: Callable[[Position, int], Position]) -> list[Choice]:
    return [Choice(f"player:{seat}", player(seat), do(rule, seat), subject=subjects.Player(seat)) for seat in seats]


def each_number_of_cards(most: int, rule: Callable[[Position, int], Position]) -> list[Choice]:
    return [Choice(f"cards:{n}", tell("cards", n=n), do(rule, n), subject=subjects.Number(n)) for n in range(most + 1)]


def card_choice(
    card: Card, effect: Effect, warning: Message | None = None, *, odds: int = 1, if_cancelled: Effect = nothing
) -> Choice:
    name, subject = card_name(card), subjects.Card(card)
    return Choice(card_id(card), name, effect, warning, odds=odds, subject=subject, if_cancelled=if_cancelled)
