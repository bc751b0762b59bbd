"""The two sides of an encounter, their totals, and how it ends for them."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion.play.messages import Message


class Side(StrEnum):
    OFFENSE = auto()
    DEFENSE = auto()

    @property
    def other(self) -> "Side":
        return Side.DEFENSE if self is Side.OFFENSE else Side.OFFENSE


class Outcome(StrEnum):
    OFFENSE_WINS = auto()
    DEFENSE_WINS = auto()
    BOTH_LOSE = auto()
    DEAL = auto()
    FAILED_DEAL = auto()
    RESETTLED = auto()
    CONCEDED = auto()
    CALLED_OFF = auto()

    @property
    def winner(self) -> Side | None:
        return {Outcome.OFFENSE_WINS: Side.OFFENSE, Outcome.DEFENSE_WINS: Side.DEFENSE}.get(self)

    @property
    def success(self) -> bool:
        return self in (Outcome.OFFENSE_WINS, Outcome.DEAL, Outcome.RESETTLED, Outcome.CONCEDED)

    def defeats(self, side: Side) -> bool:
        return self is Outcome.BOTH_LOSE or self.winner is side.other


def victory_for(side: Side) -> Outcome:
    return Outcome.OFFENSE_WINS if side is Side.OFFENSE else Outcome.DEFENSE_WINS


@dataclass(frozen=True, slots=True)
class Term:
    """One part of a total."""

    text: Message
    value: int
    # Its text already says what it does to the total, as a card's value or a multiplication does.
    spelt_out: bool = False
    # Whose ships or power it is, and how it stands in the sum where that is not its value with a sign.
    seat: int | None = None
    short: str | None = None
    # The alien whose power made it or changed it.
    alien: str | None = None


def add_up(sums: dict[Side, tuple[Term, ...]]) -> dict[Side, int]:
    return {side: sum(term.value for term in terms) for side, terms in sums.items()}


@dataclass(frozen=True, slots=True)
class Party:
    """A player's part in the encounter."""

    seat: int
    side: Side
    ships: int


@dataclass(frozen=True, slots=True)
class Report:
    outcome: Outcome
    totals: dict[Side, int] | None = None
