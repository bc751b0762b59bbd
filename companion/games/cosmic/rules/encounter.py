"""One encounter, as far as it has gone."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Literal, TypeAlias

from companion.games.cosmic.rules.card_kinds import (
    Card,
    Kicker,
)
from companion.games.cosmic.rules.owed import Debt
from companion.games.cosmic.rules.sides import Outcome, Party, Side, Term
from companion.play.messages import Message


class Stage(StrEnum):
    START = auto()
    REGROUP = auto()
    DESTINY = auto()
    LAUNCH = auto()
    ALLIANCE = auto()
    PLANNING = auto()
    REVEAL = auto()
    DEAL = auto()
    TERMS = auto()
    END = auto()
    # The whole of a turn at the Light depth.
    TURN = auto()


@dataclass(frozen=True, slots=True)
class Fleet:
    """What a player sent into the encounter, with one planet for each ship."""

    side: Side
    origin: tuple[str, ...] = ()
    landed: tuple[str, ...] = ()
    # More ships may follow.
    loading: bool = True
    # An ally has joined with no ships yet, and is one all the same until the reveal.
    pledged: bool = False


@dataclass(frozen=True, slots=True)
class Bonus:
    side: Side
    value: int
    # Who played it as a reinforcement, and in which move. The table's own additions have neither.
    seat: int | None = None
    move: int = 0


LaidAs: TypeAlias = Literal["encounter-card", "kicker"]


@dataclass(frozen=True, slots=True)
class FromPile:
    """A card that was played from beside the hand, by its place in `Encounter.played`."""

    nth: int
    pile: str
    laid_as: LaidAs | None = None


# Cards are drawn from the deck, collected as compensation, or taken blind from a hand. A whole hand is renewed
# or traded. Planning is skipped, or play is rewound to its start.
TriggerKind: TypeAlias = Literal[
    "drew",
    "collected",
    "took",
    "renewed",
    "traded",
    "discarded",
    "skipped",
    "rewound",
    "revealed",
    "retrieved",
    "lost",
    "landed",
]


@dataclass(frozen=True, slots=True)
class Trigger:
    """Something that has just happened, and that a power may answer until play moves on."""

    kind: TriggerKind
    seat: int
    n: int = 1
    removed: int = 0
    # The player whose cards were taken, or the planet on which ships landed.
    giver: int | None = None
    planet: str | None = None
    # The aliens that have answered it.
    answered: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Terms:
    # By receiver, by giver, and by the owner of the ships.
    colonies: dict[int, str] = field(default_factory=dict)
    gives: dict[int, int] = field(default_factory=dict)
    frees: dict[int, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Use:
    """A power's latest use, by the moves in which it acted. A zap reaches back to it."""

    moves: tuple[int, ...]
    automatic: bool


@dataclass(frozen=True, slots=True)
class Play:
    """An artifact or a flare, by its move and then those of the corrections that carried it out."""

    moves: tuple[int, ...]
    card: str
    seat: int | None
    # The kind of the first of those corrections.
    effect: str | None = None


@dataclass(frozen=True, slots=True)
class Instruction:
    """Something that a player now does with the cardboard."""

    seat: int
    text: Message
    move: int


@dataclass(frozen=True, slots=True)
class Interrupted:
    """Where a turn stood when an extra encounter came into it."""

    offense: int
    nth: int
    # Its encounter was over. Otherwise it starts afresh.
    over: bool = False
    success: bool = False
    # Why it may not have another.
    objection: Message | None = None


@dataclass(frozen=True, slots=True)
class Encounter:
    # Counted through the game, and through the turn.
    number: int
    offense: int
    nth: int = 1
    stage: Stage = Stage.START
    # In an extra encounter: what play goes back to afterwards, the latest last.
    interrupted: tuple[Interrupted, ...] = ()
    # It starts afresh after an extra encounter.
    resumed: bool = False
    # The player who has an extra encounter after this one.
    claimed_by: int | None = None
    regrouped: bool = False
    # How many destiny cards have been drawn, and how many of them bore a hazard warning.
    draws: int = 0
    hazard_warnings: int = 0
    hazard: str | None = None
    # A colour, "wild" or a special.
    destiny: str | None = None
    defense: int | None = None
    # The offense's own colour was drawn and kept: to meet the defense there or, with none, to resettle.
    at_home: bool = False
    target: str | None = None
    # A side is missing until its invitations are entered, and anyone may then join it.
    invited: dict[Side, tuple[int, ...]] = field(default_factory=dict)
    invitations_closed: tuple[Side, ...] = ()
    declined: tuple[int, ...] = ()
    fleets: dict[int, Fleet] = field(default_factory=dict)
    cards: dict[Side, Card] = field(default_factory=dict)
    kickers: dict[Side, Kicker] = field(default_factory=dict)
    replacements: dict[Side, Card] = field(default_factory=dict)
    # A power has settled it with no cards compared.
    decided: Outcome | None = None
    # Where a main player's ships stand, if that is not the gate or the target.
    stations: dict[int, str] = field(default_factory=dict)
    # The cards as they counted when it was resolved.
    final_cards: dict[Side, Card] = field(default_factory=dict)
    bonuses: tuple[Bonus, ...] = ()
    # The artifacts whose effect lasts.
    artifacts: tuple[str, ...] = ()
    flares: tuple[tuple[int, str], ...] = ()
    zapped: dict[int, Stage] = field(default_factory=dict)
    overruled: Outcome | None = None
    # The move in which a main player agreed to deal.
    agreed: dict[int, int] = field(default_factory=dict)
    terms: Terms = field(default_factory=Terms)
    outcome: Outcome | None = None
    # As they stood before the result moved any ship.
    parties: tuple[Party, ...] = ()
    sums: dict[Side, tuple[Term, ...]] | None = None
    why: Message | None = None

    debts: tuple[Debt, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    # Those that the powers have yet to be told of.
    unheard: tuple[Trigger, ...] = ()
    # A seat for each card that has been played, and how many cards are out of each hand until the encounter ends.
    played: tuple[int, ...] = ()
    aside: dict[int, int] = field(default_factory=dict)
    from_piles: tuple[FromPile, ...] = ()
    # Ships that reached the warp, by seat.
    lost: dict[int, int] = field(default_factory=dict)
    # The pile that a seat's next card comes from, if not its hand.
    open_piles: dict[int, str] = field(default_factory=dict)
    # The powers that have been called.
    used: tuple[str, ...] = ()
    # Who has borrowed each alien.
    lent: dict[str, int] = field(default_factory=dict)
    instructions: tuple[Instruction, ...] = ()
    # Where planets are not tracked: the numbers that the table has counted, and who had a colony on the target.
    counted: dict[str, int] = field(default_factory=dict)
    residents: tuple[int, ...] = ()

    # Moves are numbered as they are entered, so that a later card can name the one that it cancels.
    move: int = 0
    # The moves that were more than book-keeping.
    actions: tuple[int, ...] = ()
    # Set while a move is replayed. Newer ones that were put in before it must not make it late.
    replaying: int | None = None
    allied_in: int | None = None
    resolved_in: int | None = None
    dealt_in: int | None = None
    uses: dict[int, Use] = field(default_factory=dict)
    # By the move that played each.
    plays: dict[int, Play] = field(default_factory=dict)

    def _newest(self, moves: Iterable[int]) -> int:
        return max((move for move in moves if self.replaying is None or move <= self.replaying), default=0)

    @property
    def latest(self) -> int:
        return self._newest(self.actions)

    @property
    def play(self) -> Play | None:
        return self.plays.get(self._newest(self.plays))

    @property
    def fresh_play(self) -> Play | None:
        """The card that has only just been played."""
        return self.plays.get(self.latest)

    @property
    def to_do(self) -> tuple[Instruction, ...]:
        """What the result has the players do or, before it, what the latest move has."""
        return tuple(line for line in self.instructions if line.move >= (self.resolved_in or self.latest))

    @property
    def opens_turn(self) -> bool:
        return self.nth == 1 and not self.interrupted and not self.resumed

    @property
    def whose_turn(self) -> int:
        return self.interrupted[0].offense if self.interrupted else self.offense

    @property
    def allies(self) -> dict[int, Side]:
        """Those who shared in the result. They have left before a deal."""
        fought = () if self.outcome in (Outcome.DEAL, Outcome.FAILED_DEAL) else self.parties
        return {party.seat: party.side for party in fought if party.seat != self.main(party.side)}

    @property
    def main_players(self) -> tuple[int, ...]:
        return (self.offense,) if self.defense is None else (self.offense, self.defense)

    def main(self, side: Side) -> int:
        return self.offense if side is Side.OFFENSE or self.defense is None else self.defense

    def opponent(self, seat: int) -> int:
        return self.main(Side.DEFENSE) if seat == self.offense else self.offense
