"""Every alien by its id. The base game's are grouped by the part of the encounter that they change."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final

from companion.games.cosmic.aliens import aftermath, expansions, opening, planning, reactions, results, totals
from companion.games.cosmic.aliens.reincarnator import reincarnator
from companion.games.cosmic.rules.hooks import Alien

_OTHERS: Final = (
    *opening.ALIENS,
    *planning.ALIENS,
    *totals.ALIENS,
    *results.ALIENS,
    *aftermath.ALIENS,
    *reactions.ALIENS,
    *expansions.ALIENS,
)

ALIENS: Final[Mapping[str, Alien]] = MappingProxyType(
    {alien.id: alien for alien in sorted((*_OTHERS, reincarnator(_OTHERS)), key=lambda alien: alien.id)}
)
