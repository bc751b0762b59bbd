"""What the phases tell powers, and what they ask them. Nothing here knows whether a power is an alien's.

An event has happened, and a power may change the position. A query holds the answer by the plain rules, and each
power in turn may change that answer.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from companion.games.cosmic.rules.position import FULL_FLEET, Card, Outcome, Position, Side, Term, add_up
from companion.play.messages import Message


class Query:
    pass


class Permit(Enum):
    JOIN_UNINVITED = auto()
    HAVE_INVITATIONS_ENTERED = auto()
    MEET_ANYONE_AT_HOME = auto()
    DRAW_A_NEW_HAND = auto()
    KEEP_ARTIFACTS = auto()
    FREE_SHIPS_IN_A_DEAL = auto()
    GO_ON_WITH_THE_TURN = auto()


@dataclass(frozen=True)
class Permission(Query):
    """Whether a player may do something that the plain rules do not allow."""

    seat: int
    permit: Permit
    granted: bool = False


@dataclass(frozen=True)
class Targets(Query):
    planets: tuple[str, ...]


@dataclass(frozen=True)
class FleetLimit(Query):
    seat: int
    most: int = FULL_FLEET


@dataclass(frozen=True)
class Attacks(Query):
    """The values of two attack cards."""

    values: dict[Side, int]


@dataclass(frozen=True)
class ShipValue(Query):
    """How one player's ships enter a total."""

    seat: int
    ships: int
    worth: int = 1
    multiplies: bool = False


@dataclass(frozen=True)
class Bonuses(Query):
    side: Side
    terms: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Verdict(Query):
    """How the encounter would end if it were resolved now. `DEAL` here means an attempt at one."""

    # As they count: after morphs, replacements and the powers that change a value.
    cards: dict[Side, Card]
    outcome: Outcome
    # Only when two attacks are compared.
    sums: dict[Side, tuple[Term, ...]] | None = None
    # Set by a power that decides the outcome in a way that the totals do not show.
    why: Message | None = None

    @property
    def totals(self) -> dict[Side, int] | None:
        return add_up(self.sums) if self.sums else None

    def attacked(self, side: Side) -> bool:
        return isinstance(self.cards.get(side), int)

    def compensates(self, side: Side) -> bool:
        return self.outcome.winner is side.other and self.attacked(side.other) and not self.attacked(side)


@dataclass(frozen=True)
class Fate(Query):
    """Where the ships that a player is losing will go."""

    seat: int
    warp: int
    removed: int = 0
    landed: int = 0
    spared: int = 0
    # Set when they are lost in the encounter itself.
    side: Side | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Payout(Query):
    """The compensation or rewards that a player is due. Nobody pays rewards."""

    seat: int
    n: int
    payer: int | None = None


class WinTime(Enum):
    REGROUP = auto()
    END = auto()
    # Not yet, but this encounter could bring it.
    SOON = auto()


@dataclass(frozen=True)
class Winners(Query):
    """Those who win in some other way than by colonies."""

    time: WinTime
    seats: tuple[int, ...] = ()


class Event:
    # A zap that comes just after it takes back what a power did about it.
    undone_by_zap: ClassVar[bool] = False


class TurnStarted(Event):
    pass


@dataclass(frozen=True)
class DestinyDrawn(Event):
    # The seat at which the card points, or None for a wild.
    seat: int | None


class Launched(Event):
    pass


class AlliesJoined(Event):
    pass


@dataclass(frozen=True)
class ArtifactPlayed(Event):
    seat: int


@dataclass(frozen=True)
class ShipsLost(Event):
    fate: Fate


@dataclass(frozen=True)
class PayoutDue(Event):
    """A result's ships have moved, and compensation comes next."""

    outcome: Outcome


@dataclass(frozen=True)
class Ended(Event):
    """An encounter's result, with the position just before its ships moved."""

    undone_by_zap: ClassVar[bool] = True
    before: Position
    verdict: Verdict

    @property
    def outcome(self) -> Outcome:
        return self.verdict.outcome


@dataclass(frozen=True)
class Opportunity:
    """Any moment at which a power may offer a question. The verdict is known while the cards are face up."""

    verdict: Verdict | None


class Counting(Opportunity):
    """Where planets are not tracked: any moment at which a power may need a number counted."""
