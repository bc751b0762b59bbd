"""What an alien is: its facts, its sentences, what it keeps on the table, and its rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import Final, Literal, TypeAlias

from companion.games.cosmic.rules import board
from companion.games.cosmic.rules.events import Opportunity
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Duty
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.power import Rule
from companion.play.messages import Message, Sentence, verbatim

Phase: TypeAlias = Literal["regroup", "destiny", "launch", "alliance", "planning", "reveal", "resolution"]
Alert: TypeAlias = Literal["green", "yellow", "red"]
Level: TypeAlias = Literal["automatic", "prompted", "reminder"]

BASE: Final = "base"
# Ends the id of an alien's version from the alternate timeline.
ALTERNATE: Final = "-alt"


class Role(StrEnum):
    """Who a player must be for the power to apply."""

    OFFENSE = auto()
    MAIN = auto()
    MAIN_OR_ALLY = auto()
    NOT_OFFENSE = auto()
    NOT_MAIN = auto()
    ANY = auto()
    DEFENSE = auto()
    NOT_DEFENSE = auto()
    ALLY = auto()
    OFFENSIVE_SIDE = auto()
    OFFENSE_OR_ALLY = auto()
    MAIN_OR_OFFENSIVE_ALLY = auto()
    # Neither a main player nor an ally.
    OUTSIDER = auto()
    OFFENSE_OR_OUTSIDER = auto()


class Timing(StrEnum):
    """A moment at which a power acts."""

    TURN_START = auto()
    REGROUP = auto()
    BEFORE_DESTINY = auto()
    AFTER_DESTINY = auto()
    AFTER_LAUNCH = auto()
    BEFORE_INVITES = auto()
    ALLIANCE = auto()
    AFTER_ALLIANCES = auto()
    BEFORE_CARDS = auto()
    BEFORE_REVEAL = auto()
    AFTER_REVEAL = auto()
    RESULT = auto()
    AFTER_ENCOUNTER = auto()
    # Whenever ships are lost, cards come from the deck or a hand, ships leave the warp, or such a card is played.
    LOSS = auto()
    DRAW = auto()
    COLLECTION = auto()
    RETRIEVAL = auto()
    FLARE = auto()
    ARTIFACT = auto()


@dataclass(frozen=True, slots=True)
class Tokens:
    # How many it starts with, by the number of home planets.
    start: Callable[[int], int]
    # They stand for a sum, which may be negative.
    signed: bool = False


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


@dataclass(frozen=True, slots=True)
class HeldShips:
    """Ships on its sheet or under its own. They are at the place `Power.sheet`."""


@dataclass(frozen=True, slots=True)
class ExtraShips:
    """Tokens that serve as ships. A correction takes them from the place `SUPPLY`, or puts them back there."""

    # A player's, with a place for each.
    read: Callable[[Position, int], tuple[str, ...]]
    write: Callable[[Position, int, tuple[str, ...]], Position]


@dataclass(frozen=True)
class Alien:
    name: str
    alert: Alert
    role: Role = Role.ANY
    # The phases on its sheet. With none it may matter at any time.
    phases: tuple[Phase, ...] = ()
    # When the table is reminded of it, the chief moment first.
    moments: tuple[Timing, ...] = ()
    # Whose losses, draws, retrievals and cards count as those moments.
    watches: Literal["anyone", "itself", "others"] = "anyone"
    mandatory: bool = False
    # It can change a total, or who wins.
    decides: bool = False
    # What it has left on the table can do that in this wider role, even with the power off.
    decides_as: Role | None = None
    # It is not played, and can change who wins the game. So the table may name the winners.
    decides_game: bool = False
    # A pair is barred whichever of the two lists it.
    not_with: tuple[str, ...] = ()
    # What its player does before the game starts.
    setup: Sentence | None = None
    # It needs the pieces of a colour that nobody plays.
    spare_colour: bool = False
    # Its set-up comes before the hands are dealt.
    sets_up_early: bool = False
    goes_first: bool = False
    # How many cards it adds to the destiny deck.
    destiny_cards: int = 0
    never_lost: bool = False
    never_zapped: bool = False
    never_taken: bool = False
    # Its rules move only what Full alone tracks, so at the other depths it is a reminder.
    full_only: bool = False
    # It may swap the encounter cards while they lie face down.
    exchanges_cards: bool = False
    # It may keep its encounter card face down, and claim what it is.
    bluffs: bool = False
    # Of two powers that answer the same event or query, the lower goes first.
    order: int = 0
    # What it does, in our own words: in one line, and in full. Only the base game's are translated.
    gist: Sentence | None = None
    power: Sentence = ""
    # The sentences of its questions and answers, by key.
    says: Mapping[str, Sentence] = field(default_factory=dict)
    keeps: tuple[Tokens | Pile | Stack | HeldShips | ExtraShips, ...] = ()
    rules: tuple[Rule, ...] = ()
    # Filled in from its folder: the box's id, and its name unless it is the base game.
    box: str = BASE
    expansion: str | None = None

    @cached_property
    def id(self) -> str:
        return self.name.lower().replace(" (alternate timeline)", ALTERNATE).replace(" ", "-")

    @cached_property
    def title(self) -> Message:
        return verbatim(self.name)

    @cached_property
    def hears(self) -> frozenset[type]:
        return frozenset(rule.kind for rule in self.rules)

    @property
    def summary(self) -> Message:
        return self._worded("alien", self.power)

    @cached_property
    def brief(self) -> Message:
        return self._worded("gist", self.gist) if self.gist else self.summary

    @property
    def preparation(self) -> Message | None:
        return self._worded("setup", self.setup) if self.setup else None

    def _worded(self, part: str, sentence: Sentence) -> Message:
        return verbatim(str(sentence)) if self.expansion else tell(f"{part}.{self.id}")

    @property
    def needs_setup(self) -> bool:
        return self.setup is not None

    @property
    def level(self) -> Level:
        """How far the companion plays it, in a game with its box."""
        if self.hears & {Opportunity, Duty}:
            return "prompted"
        return "automatic" if self.rules else "reminder"

    @cached_property
    def bars(self) -> tuple[str, ...]:
        """Those that are not dealt in one game with it. Like `not_with`, it holds both ways."""
        return (*self.not_with, self.id.removesuffix(ALTERNATE)) if self.id.endswith(ALTERNATE) else self.not_with

    def clashes_with(self, other: "Alien") -> bool:
        return other.id in self.not_with or self.id in other.not_with

    @cached_property
    def unplayed(self) -> "Alien":
        """As it is in a game without its box."""
        return replace(self, rules=(), keeps=(), not_with=())

    def is_lost(self, p: Position, seat: int) -> bool:
        if p.players[seat].switch != "auto":
            return p.players[seat].switch == "off"
        return not self.never_lost and board.home_colonies(p, seat) < board.homes_needed(p)

    def tokens(self, planets: int) -> int | None:
        return next((kept.start(planets) for kept in self.keeps if isinstance(kept, Tokens)), None)

    @property
    def piles(self) -> dict[str, int]:
        return {kept.name: kept.start for kept in self.keeps if isinstance(kept, Pile)}
