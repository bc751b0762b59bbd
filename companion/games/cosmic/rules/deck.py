"""The cards that can turn up."""

from collections.abc import Container, Iterable
from typing import Final, TypeVar

from companion.games.cosmic.rules.card_kinds import (
    CROOKED_DEAL,
    MORPH,
    NEGOTIATE,
    RETREAT,
    REVERSE_POLARITY,
    SELF_DESTRUCT,
    Card,
    Intimidate,
    Kicker,
    Variable,
)
from companion.games.cosmic.rules.position import Position

T = TypeVar("T")

COLOURS: Final = ("red", "blue", "green", "yellow", "purple", "orange", "black", "white")

ATTACKS: Final = (0, 1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 20, 23, 30, 40)
ENCOUNTER_CARDS: Final[tuple[Card, ...]] = (NEGOTIATE, MORPH, *ATTACKS)
REINFORCEMENTS: Final = (2, 3, 5)
# About how many negotiates the deck has for each value of attack.
NEGOTIATE_ODDS: Final = 7

# The expansions add other values, negative ones too.
ANY_ATTACK: Final = range(-20, 51)
ANY_REINFORCEMENT: Final = range(1, 21)

# From the reward decks.
INTIMIDATES: Final = (-9, 19, 29, 39)
VARIABLES: Final = ((2, 20), (3, 30), (12, 21), (21, 12))
KICKERS: Final[tuple[Kicker, ...]] = (0, 1, 2, 3)
RARE_KICKERS: Final[tuple[Kicker, ...]] = (4, -1, REVERSE_POLARITY, SELF_DESTRUCT)

CARDS_A_COLOUR: Final = 3
WILD: Final = "wild"
SPECIALS: Final = ("most-foreign-colonies", "most-cards-in-hand", "fewest-ships-in-warp")


def _each_once(values: Iterable[T], but: Container[T] = ()) -> tuple[T, ...]:
    return tuple(value for value in dict.fromkeys(values) if value not in but)


def other_attacks(p: Position) -> tuple[int, ...]:
    return _each_once((*ANY_ATTACK, *p.extra_cards.attacks), ATTACKS)


def intimidates(p: Position) -> tuple[int, ...]:
    return _each_once((*INTIMIDATES, *p.extra_cards.intimidates))


def special_cards(p: Position) -> tuple[Card, ...]:
    """The reward decks' encounter cards. An intimidate is none until it is used."""
    variables = (Variable(*values) for values in _each_once((*VARIABLES, *p.extra_cards.variables)))
    return (CROOKED_DEAL, RETREAT, *variables)


def other_cards(p: Position) -> tuple[Card, ...]:
    return (*special_cards(p), *map(Intimidate, intimidates(p)), *other_attacks(p))


def other_kickers(p: Position) -> tuple[Kicker, ...]:
    return _each_once((*RARE_KICKERS, *p.extra_cards.kickers), KICKERS)


def other_reinforcements(p: Position) -> tuple[int, ...]:
    return _each_once((*ANY_REINFORCEMENT, *p.extra_cards.reinforcements), REINFORCEMENTS)
