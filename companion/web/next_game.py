"""A game as Home would start it now."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from companion.table.roster import Person


@dataclass(frozen=True, slots=True)
class NextGame:
    players: tuple[Person, ...]
    # Those of the last game of its kind, with what its Options sheet has changed since.
    options: Mapping[str, Any]
    # Who played that game, for options that go by seat.
    last_players: tuple[str, ...] = ()
    # What was played as in each recent game of its kind, the latest first.
    roles_lately: tuple[tuple[str, ...], ...] = ()
