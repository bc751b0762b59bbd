"""Aliens that the table plays from their sheets, and is reminded of at their moments."""

from typing import Final

from companion.games.cosmic.rules.alien import Alien, Role, Timing

VISIONARY: Final = Alien(
    "Visionary",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    gist="Names the card that the opponent must play.",
    power="Before cards are picked, may name an encounter card. An opponent who holds it has to play it.",
)
