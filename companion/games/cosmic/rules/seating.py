"""Seating the aliens at an empty table, and what is then left to lay out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.games.cosmic.aliens import as_played
from companion.games.cosmic.rules import board, light, powers, turns
from companion.games.cosmic.rules.position import Depth, Position


@dataclass(frozen=True, slots=True)
class Checklist:
    # With no ships and no aliens. The game is seated afresh once the aliens, or the first player, are known.
    empty_table: Position
    # A first game has no flares.
    has_flares: bool
    # Those that a deal has picked.
    flares: tuple[str, ...] = ()


def seated(empty_table: Position, aliens: Sequence[str | None], first: int, depth: Depth) -> Position:
    p = replace(empty_table, encounter=replace(empty_table.encounter, offense=first))
    for seat, alien in enumerate(aliens):
        p = p.with_player(seat, replace(p.players[seat], ships=board.starting_ships(p, seat)))
        p = powers.equip(p, seat, alien)
    p = turns.begin(p, first) if depth is Depth.FULL else light.drop_to(p, depth)
    return replace(p, destiny_drawn=0)


def must_start(p: Position, aliens: Sequence[str | None]) -> int | None:
    """The seat whose alien is always the first player."""
    return next((seat for seat, name in enumerate(aliens) if name and as_played(p, name).goes_first), None)
