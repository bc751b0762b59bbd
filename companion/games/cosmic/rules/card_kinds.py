"""The kinds of encounter card and kicker."""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

NEGOTIATE: Final = "negotiate"
MORPH: Final = "morph"
CROOKED_DEAL: Final = "crooked-deal"
RETREAT: Final = "retreat"
REVERSE_POLARITY: Final = "reverse-polarity"
SELF_DESTRUCT: Final = "self-destruct"


@dataclass(frozen=True, slots=True)
class Variable:
    """An attack with a second value, for an encounter in which a hazard warning was drawn."""

    usual: int
    warned: int


@dataclass(frozen=True, slots=True)
class Intimidate:
    """An attack against an attack, and a negotiate against anything else."""

    value: int
    # The ally who laid it, if the main player took it in place of their own card.
    ally: int | None = None


# An attack is its value, and so is a kicker that only multiplies.
Card: TypeAlias = int | Literal["negotiate", "morph", "crooked-deal", "retreat"] | Variable | Intimidate
Kicker: TypeAlias = int | Literal["reverse-polarity", "self-destruct"]


@dataclass(frozen=True, slots=True)
class ExtraCards:
    """The values of cards that a table has shuffled in, and that no box which the companion knows has."""

    attacks: tuple[int, ...] = ()
    variables: tuple[tuple[int, int], ...] = ()
    intimidates: tuple[int, ...] = ()
    kickers: tuple[int, ...] = ()
    reinforcements: tuple[int, ...] = ()


def negotiates(card: Card | None) -> bool:
    return card in (NEGOTIATE, CROOKED_DEAL)
