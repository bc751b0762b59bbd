"""What the phases tell powers, and what they ask them. Nothing here knows whether a power is an alien's.

An event has happened, and a power may change the position. A query holds the answer by the plain rules, and each
power in turn may change that answer.
"""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import ClassVar, Protocol, TypeVar

from companion.games.cosmic.rules.card_kinds import Card
from companion.games.cosmic.rules.encounter import Trigger
from companion.games.cosmic.rules.places import FULL_FLEET, is_planet
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Outcome, Side, Term, add_up, victory_for
from companion.play.messages import Message


class Query:
    pass


Q = TypeVar("Q", bound=Query)


class Consult(Protocol):
    """Puts a query to the powers. It is passed to code that the aliens import, and that so cannot import them."""

    def __call__(self, p: Position, query: Q, /) -> Q: ...


class Permit(Enum):
    JOIN_UNINVITED = auto()
    HAVE_INVITATIONS_ENTERED = auto()
    MEET_ANYONE_AT_HOME = auto()
    DRAW_A_NEW_HAND = auto()
    KEEP_ARTIFACTS = auto()
    FREE_SHIPS_IN_A_DEAL = auto()
    GO_ON_WITH_THE_TURN = auto()
    COUNT_A_SUCCESS = auto()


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
    # The side that the player has to join, with as many ships as may be sent.
    bound_to: Side | None = None


@dataclass(frozen=True)
class Bases(Query):
    """The places besides colonies that a player's ships may leave from and return to."""

    seat: int
    places: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pinned(Query):
    """The colonies that a player's ships may leave only by being lost."""

    seat: int
    planets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hostile(Query):
    """The planets on which a player's ships could land, but not stay."""

    seat: int
    planets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Cards(Query):
    """What kind each card is, once retreats, intimidates and morphs have changed themselves."""

    cards: dict[Side, Card]


@dataclass(frozen=True)
class Attacks(Query):
    """The values of two attack cards."""

    values: dict[Side, int]


class KickedAttacks(Attacks):
    """The same once the kickers have multiplied them."""


@dataclass(frozen=True)
class ShipValue(Query):
    """How one player's ships enter a total."""

    seat: int
    side: Side
    ships: int
    # The number that stands for them in the total, if it is another.
    counts_as: int | None = None
    worth: int = 1
    multiplies: bool = False

    @property
    def counted(self) -> int:
        return self.ships if self.counts_as is None else self.counts_as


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
    # A power has won it outright. Of two that would, the first to act does.
    outright: bool = False
    # The sides that keep their ships if they lose.
    saved: tuple[Side, ...] = ()
    # The cards before any power or kicker changed a value.
    shown: dict[Side, Card] = field(default_factory=dict)

    @property
    def totals(self) -> dict[Side, int] | None:
        return add_up(self.sums) if self.sums else None

    @property
    def margin(self) -> int | None:
        """The gap between the totals, whichever is higher."""
        return abs(totals[Side.OFFENSE] - totals[Side.DEFENSE]) if (totals := self.totals) else None

    def won(self, side: Side | None) -> bool:
        """Resettling a planet counts as winning an encounter."""
        return side is not None and side is (Side.OFFENSE if self.outcome is Outcome.RESETTLED else self.outcome.winner)

    def won_outright(self, side: Side, why: Message | None = None) -> "Verdict":
        return self if self.outright else replace(self, outcome=victory_for(side), why=why, outright=True)

    def attacked(self, side: Side) -> bool:
        return isinstance(self.cards.get(side), int)

    def compensates(self, side: Side) -> bool:
        return self.outcome.winner is side.other and self.attacked(side.other) and not self.attacked(side)


@dataclass(frozen=True)
class Casualties(Query):
    """The ships that a result costs one player on one side."""

    seat: int
    side: Side
    verdict: Verdict
    # A place for each.
    places: tuple[str, ...]
    # More that the player picks from colonies.
    extra: int = 0


@dataclass(frozen=True)
class Landing(Query):
    """How many of a player's ships leave the gate for the target, or for one of some other planets."""

    seat: int
    ships: int
    elsewhere: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fate(Query):
    """Where the ships that a player is losing will go."""

    seat: int
    warp: int
    removed: int = 0
    landed: int = 0
    spared: int = 0
    # The place of each that an alien takes.
    captured: tuple[str, ...] = ()
    # Set when they are lost in the encounter itself.
    side: Side | None = None
    verdict: Verdict | None = None

    def sparing(self, p: Position, n: int) -> "Fate":
        """With no colony to go back to, the ships reach the warp after all."""
        if not any(map(is_planet, p.players[self.seat].ships)):
            return self
        return replace(self, warp=self.warp - n, spared=self.spared + n)

    def capturing(self, place: str, n: int) -> "Fate":
        return replace(self, warp=self.warp - n, captured=(*self.captured, *[place] * n))

    def beaten_by(self, side: Side | None) -> bool:
        """Whether they are lost in an encounter that this side has won."""
        return side is not None and self.side is side.other and bool(self.verdict and self.verdict.won(side))


@dataclass(frozen=True)
class Payout(Query):
    """The compensation or rewards that a player is due. Nobody pays rewards."""

    seat: int
    side: Side
    verdict: Verdict
    # The player's ships that it is counted by: those lost, or for rewards those in the encounter.
    ships: int
    # How many times it has been earned, what each ship is then worth, and what comes on top.
    earned: int
    each: int = 1
    extra: int = 0
    payer: int | None = None
    from_deck: int = 0
    # The other side's ships that the result sent to the warp.
    fallen: int = 0

    @property
    def n(self) -> int:
        return self.ships * self.earned * self.each + self.extra


@dataclass(frozen=True)
class Penalty(Query):
    """The ships that a failed deal costs a main player, before any crooked deal."""

    seat: int
    n: int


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
    # Whether enough foreign colonies still win.
    by_colonies: bool = True


class Event:
    # A zap that comes just after it takes back what a power did about it.
    undone_by_zap: ClassVar[bool] = False


class SetUp(Event):
    """A player has taken the alien, before the game starts."""


class TurnStarted(Event):
    pass


class RegroupOpened(Event):
    undone_by_zap: ClassVar[bool] = True


class HazardWarned(Event):
    undone_by_zap: ClassVar[bool] = True


@dataclass(frozen=True)
class Happened(Event):
    undone_by_zap: ClassVar[bool] = True
    trigger: Trigger


@dataclass(frozen=True)
class Moved(Event):
    """Some player's ships or cards are not as they were."""

    before: Position


@dataclass(frozen=True)
class DestinyDrawn(Event):
    card: str | None
    # The seat at which the card points, or None for a wild.
    seat: int | None


class Launched(Event):
    pass


class AlliesJoined(Event):
    pass


@dataclass(frozen=True)
class ArtifactPlayed(Event):
    undone_by_zap: ClassVar[bool] = True
    seat: int


@dataclass(frozen=True)
class ShipsLost(Event):
    fate: Fate


@dataclass(frozen=True)
class PayoutDue(Event):
    """A result's ships have moved, and compensation comes next."""

    before: Position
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
