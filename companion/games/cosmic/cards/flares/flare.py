"""What a flare is."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Timing: TypeAlias = Literal[
    "start_turn", "regroup", "destiny", "launch", "alliance", "planning", "reveal", "resolution", "any"
]


@dataclass(frozen=True, slots=True)
class Effect:
    # Who may play it: an alien's `Role`, or one of the three that only flares have.
    role: str
    phases: tuple[Timing, ...]
    text: str
    # It then goes to its alien's player, or to the discards if there is none.
    goes_to_alien: bool = False


@dataclass(frozen=True, slots=True)
class Flare:
    wild: Effect
    super: Effect
