"""What a player can owe or be owed. `debts` asks for it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.games.cosmic.rules.places import FULL_FLEET
from companion.games.cosmic.rules.sides import Side


@dataclass(frozen=True, slots=True)
class Loss:
    """Ships owed to the warp. They are picked one by one and leave together."""

    seat: int
    n: int
    # An alien's id, "plague" or "failed-deal".
    cause: str
    chooser: int
    from_gate: bool = False
    # One planet for each ship that may not be picked.
    exempt: tuple[str, ...] = ()
    picked: tuple[str, ...] = ()
    # One place for each ship that may be picked, if those are not the ships on colonies.
    among: tuple[str, ...] | None = None
    # They go with no question.
    at_once: bool = False
    # They count as lost in the encounter, on this side.
    side: Side | None = None
    kind: Literal["loss"] = "loss"


@dataclass(frozen=True, slots=True)
class Rewards:
    seat: int
    n: int
    ships_taken: int = 0
    kind: Literal["rewards"] = "rewards"


@dataclass(frozen=True, slots=True)
class Settlement:
    """A colony won in a deal, waiting for its ships."""

    seat: int
    planet: str
    kind: Literal["settlement"] = "settlement"


@dataclass(frozen=True, slots=True)
class Founding:
    """A colony that a power gives, waiting for its planet and then its ships."""

    seat: int
    planets: tuple[str, ...]
    # The one place that its ships come from, if they do not come from any colonies.
    source: str | None = None
    most: int = FULL_FLEET
    # The ships are on their way down, so `most` of them land.
    whole: bool = False
    planet: str | None = None
    landed: int = 0
    kind: Literal["founding"] = "founding"


@dataclass(frozen=True, slots=True)
class Discards:
    """Cards of some kind, which only their holder can count."""

    seat: int
    # The alien that calls for them. Otherwise it is a Plague.
    alien: str | None = None
    kind: Literal["discards"] = "discards"


@dataclass(frozen=True, slots=True)
class Duty:
    """A mandatory power that has been set off and needs an answer."""

    seat: int
    alien: str
    # How many ships it concerns and whose, where the power needs to know.
    n: int = 0
    victim: int | None = None
    kind: Literal["duty"] = "duty"


Debt: TypeAlias = Loss | Rewards | Settlement | Founding | Discards | Duty
