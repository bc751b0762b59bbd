"""Aliens that the table plays from their sheets, and is reminded of at their moments."""

from typing import Final

from companion.games.cosmic.rules.alien import Alien, Role, Timing

SEEKER: Final = Alien(
    "Seeker",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("alliance", "planning"),
    moments=(Timing.AFTER_ALLIANCES, Timing.BEFORE_CARDS),
    gist="Puts a question that must be answered truly, yes or no.",
    power="Between the alliances and the choice of cards, may put one yes-or-no question to a main player (the "
    "opponent, if it is one itself). The answer must be true, and binds that player until the encounter "
    "ends.",
)
