"""What the options of a phase's questions stand for. An answer is stored as one of these, and never as its id."""

from dataclasses import dataclass
from enum import StrEnum


class How(StrEnum):
    PAY = "pay"
    CONQUER = "conquer"
    PAY_FOR_MILITARY = "pay-for-military"


@dataclass(frozen=True, slots=True)
class Placement:
    # None is a pass.
    card: str | None
    # For a world in Settle. The first release did not store the likeliest way, so its answers may have none.
    how: How | None = None
    # Cards given up from the tableau.
    discards: tuple[str, ...] = ()


PASS = Placement(None)


@dataclass(frozen=True, slots=True)
class Sale:
    world: str


@dataclass(frozen=True, slots=True)
class Use:
    """One consume power, used on the goods of these worlds."""

    card: str
    goods: tuple[str, ...]
    # Which of the card's powers that take goods, from 0.
    power: int = 0


Plan = tuple[Use, ...]


@dataclass(frozen=True, slots=True)
class Consumption:
    plan: Plan


@dataclass(frozen=True, slots=True)
class Wager:
    won: bool


@dataclass(frozen=True, slots=True)
class Discards:
    cards: int


@dataclass(frozen=True, slots=True)
class Windfalls:
    worlds: tuple[str, ...]


# Each has a field that no other has, by which a stored one is known.
Subject = Placement | Sale | Consumption | Wager | Discards | Windfalls


@dataclass(frozen=True, slots=True)
class Drafting:
    """A Consume plan as far as it has been built. None drops it."""

    plan: Plan | None
