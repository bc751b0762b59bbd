"""What an alien is: its facts, its sentences, what it keeps on the table, and its rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property
from typing import Literal, TypeAlias

from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.power import Rule
from companion.play.messages import Message, Sentence, verbatim

Phase: TypeAlias = Literal["regroup", "destiny", "launch", "alliance", "planning", "reveal", "resolution"]
Alert: TypeAlias = Literal["green", "yellow", "red"]


class Role(StrEnum):
    """Who a player must be for the power to apply."""

    OFFENSE = auto()
    MAIN = auto()
    MAIN_OR_ALLY = auto()
    NOT_OFFENSE = auto()
    NOT_MAIN = auto()
    ANY = auto()


@dataclass(frozen=True, slots=True)
class Tokens:
    # How many it starts with, by the number of home planets.
    start: Callable[[int], int]


@dataclass(frozen=True, slots=True)
class Pile:
    """Cards kept beside the hand. `name` is its correction's kind. It needs `NAME.title`, `NAME.count`, `fix.NAME`."""

    name: str
    start: int


@dataclass(frozen=True, slots=True)
class Stack:
    """Attacks left at planets. `name` is its correction's kind. It needs `NAME.title`, `NAME.remove`, `fix.NAME`."""

    name: str
    read: Callable[[Position, str], tuple[int, ...]]
    write: Callable[[Position, str, tuple[int, ...]], Position]


@dataclass(frozen=True)
class Alien:
    name: str
    alert: Alert
    role: Role = Role.ANY
    # When the screen reminds the table of it. With none it may matter at any time.
    phases: tuple[Phase, ...] = ()
    mandatory: bool = False
    not_with: tuple[str, ...] = ()
    needs_setup: bool = False
    never_lost: bool = False
    # Of two powers that answer the same event or query, the lower goes first.
    order: int = 0
    # What it does, in our own words. One that has none is known by name only.
    power: Sentence | None = None
    # The sentences of its questions and answers, by key.
    says: Mapping[str, Sentence] = field(default_factory=dict)
    keeps: tuple[Tokens | Pile | Stack, ...] = ()
    rules: tuple[Rule, ...] = ()
    # Filled in from its folder.
    expansion: str | None = None

    @cached_property
    def id(self) -> str:
        return self.name.lower().replace(" (alternate timeline)", "-alt").replace(" ", "-")

    @cached_property
    def title(self) -> Message:
        return verbatim(self.name)

    @cached_property
    def hears(self) -> frozenset[type]:
        return frozenset(rule.kind for rule in self.rules)

    @property
    def summary(self) -> Message:
        return tell(f"alien.{self.id}") if self.power else tell("alien.expansion", set=self.expansion or "")

    def tokens(self, planets: int) -> int | None:
        return next((kept.start(planets) for kept in self.keeps if isinstance(kept, Tokens)), None)

    @property
    def piles(self) -> dict[str, int]:
        return {kept.name: kept.start for kept in self.keeps if isinstance(kept, Pile)}


def by_name(*, green: str = "", yellow: str = "", red: str = "") -> tuple[Alien, ...]:
    """Aliens whose powers the table plays from their sheets. A star marks the second version of an older alien."""
    levels: dict[Alert, str] = {"green": green, "yellow": yellow, "red": red}
    return tuple(
        Alien(name.replace("*", " (alternate timeline)"), alert)
        for alert, names in levels.items()
        for name in names.split(", ")
        if name
    )
