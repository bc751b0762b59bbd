"""Aliens that the table plays from their sheets, and is reminded of at their moments."""

from typing import Final

from companion.games.cosmic.rules.alien import Alien, Role, Timing

DEMON: Final = Alien(
    "Demon",
    "yellow",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.BEFORE_INVITES,),
    gist="Takes over a third player’s hand for an encounter.",
    power="Before invitations, may borrow the whole hand of a player other than the opponent, and play from it "
    "as well as from its own. What is left, and any card that would return to a hand, goes back to its "
    "owner by the end of the encounter.",
)
