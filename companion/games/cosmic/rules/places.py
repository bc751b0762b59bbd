"""Where a ship can be."""

from typing import Final

# A ship is on a planet ("blue3") or in one of these places.
GATE: Final = "gate"
BESIDE: Final = "beside"
WARP: Final = "warp"
REMOVED: Final = "removed"
# Picked up and bound for a colony that its owner has yet to name.
RETURNING: Final = "returning"
OFF_PLANET: Final = (GATE, BESIDE, WARP, REMOVED, RETURNING)
# Where tokens that serve as ships come from. Only a correction names it.
SUPPLY: Final = "supply"
# Ships that an alien holds are at this and its id.
HELD: Final = "held:"
FULL_FLEET: Final = 4


def is_planet(place: str) -> bool:
    return place[-1:].isdigit()
