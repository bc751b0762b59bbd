"""Every alien's flare, by the alien's id."""

from collections.abc import Mapping
from typing import Final

from companion.games.cosmic.cards.flares import (
    alliance,
    anniversary,
    base,
    conflict,
    dominion,
    eons,
    incursion,
    odyssey,
    storm,
)
from companion.games.cosmic.cards.flares.flare import Flare

FLARES: Final[Mapping[str, Flare]] = {
    name: flare
    for box in (alliance, anniversary, base, conflict, dominion, eons, incursion, odyssey, storm)
    for name, flare in box.FLARES.items()
}
