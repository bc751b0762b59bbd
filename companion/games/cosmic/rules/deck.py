"""The cards that can turn up."""

from typing import Final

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

COLOURS: Final = ("red", "blue", "green", "yellow", "purple", "orange", "black", "white")

ATTACKS: Final = (0, 1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 20, 23, 30, 40)
ENCOUNTER_CARDS: Final[tuple[Card, ...]] = (NEGOTIATE, MORPH, *ATTACKS)
REINFORCEMENTS: Final = (2, 3, 5)
# About how many negotiates the deck has for each value of attack.
NEGOTIATE_ODDS: Final = 7

# The expansions add other values, negative ones too.
OTHER_ATTACKS: Final = tuple(value for value in range(-20, 51) if value not in ATTACKS)
OTHER_REINFORCEMENTS: Final = tuple(value for value in range(1, 21) if value not in REINFORCEMENTS)

# From the reward decks.
INTIMIDATES: Final = (-9, 19, 29, 39)
REWARD_CARDS: Final[tuple[Card, ...]] = (
    CROOKED_DEAL,
    RETREAT,
    *(Variable(*values) for values in ((2, 20), (3, 30), (12, 21), (21, 12))),
    *(Intimidate(value) for value in INTIMIDATES),
)
OTHER_CARDS: Final = (*REWARD_CARDS, *OTHER_ATTACKS)
KICKERS: Final[tuple[Kicker, ...]] = (0, 1, 2, 3)
OTHER_KICKERS: Final[tuple[Kicker, ...]] = (4, -1, REVERSE_POLARITY, SELF_DESTRUCT)

CARDS_A_COLOUR: Final = 3
WILD: Final = "wild"
SPECIALS: Final = ("most-foreign-colonies", "most-cards-in-hand", "fewest-ships-in-warp")
