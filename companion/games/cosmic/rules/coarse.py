"""The board where planets are not tracked, on which the rules run unchanged.

A player's colonies are two numbers and one pooled planet. Each system has one more planet, "the one concerned", which
is empty until an encounter singles it out. Ships in the encounter and colonies are true. The stock in the pool and in
the warp is assumed, and is made good between encounters.
"""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import board
from companion.games.cosmic.rules.places import FULL_FLEET, GATE, REMOVED, WARP
from companion.games.cosmic.rules.position import FULL_HAND, Position, World
from companion.games.cosmic.rules.sides import Side

# The name under which an encounter keeps the defense's ships, once the table has counted them.
DEFENDERS: Final = "defenders"


def pooled(p: Position, seat: int, foreign: float, homes: int) -> Position:
    """Put all of a player's ships in stock, but for those that are out of the game."""
    seated = p.players[seat]
    apart = {REMOVED: board.ships(p, seat, REMOVED)}
    stock = sum(seated.ships.values()) - sum(apart.values())
    warp = max(0, min(FULL_FLEET, stock - 2 * FULL_FLEET))
    ships = {place: n for place, n in {board.pool(p, seat): stock - warp, WARP: warp, **apart}.items() if n}
    return p.with_player(seat, replace(seated, ships=ships, marker=foreign, homes=homes, hand=FULL_HAND))


def restock(p: Position) -> Position:
    for seat in p.seats:
        p = pooled(p, seat, board.colony_worth(p, seat), board.home_colonies(p, seat))
    return p


def blurred(p: Position) -> Position:
    """Forget which planets have moved. What colonies in a system are worth still holds."""
    worlds = {}
    for seat in p.seats:
        concerned = f"{p.players[seat].colour}1"
        if (kind := p.worlds.get(concerned)) and kind.worth != 1:
            worlds[concerned] = World(seat, kind.worth, kind.room)
            worlds[board.pool(p, seat)] = World(seat, kind.worth)
    return replace(p, worlds=worlds)


def abandon(p: Position, seat: int, planet: str) -> Position:
    """Give up a colony, at any depth. Its ships go to the others."""
    if not p.tracked and planet == board.pool(p, seat):
        return count(p, seat, -1, home=p.players[seat].homes > 0)
    if not p.tracked and not board.ships(p, seat, planet):
        home = board.owner(p, planet) == seat
        return count(p, seat, -1 if home else -board.world(p, planet).worth, home=home)
    return board.go_home(p, seat, planet, board.ships(p, seat, planet))


def count(p: Position, seat: int, n: float, *, home: bool) -> Position:
    """Add to a player's home or foreign colonies."""
    seated = p.players[seat]
    return p.with_player(
        seat, replace(seated, homes=seated.homes + int(n)) if home else replace(seated, marker=seated.marker + n)
    )


def another_home(p: Position, seat: int) -> str:
    """A home planet other than the one that an encounter may be about."""
    return f"{p.players[seat].colour}2"


def could_be_on(p: Position, seat: int, planet: str) -> bool:
    """Whether one of a player's pooled colonies might be this planet."""
    seated = p.players[seat]
    return (seated.homes if board.owner(p, planet) == seat else seated.marker) > 0


def single_out(p: Position, seat: int, planet: str, n: int) -> Position:
    """Say how many ships a player has had on a planet all along. That changes no number of colonies."""
    had, pool = board.ships(p, seat, planet), board.pool(p, seat)
    p = board.move(board.move(p, seat, planet, pool, had), seat, pool, planet, n)
    home, change = board.owner(p, planet) == seat, bool(had) - bool(board.ships(p, seat, planet))
    return count(p, seat, change if home else change * board.world(p, planet).worth, home=home)


def take_aim(p: Position, planet: str) -> Position:
    """The defense is taken to have a full colony there, until the table counts it."""
    offense, defense = p.encounter.offense, p.encounter.defense
    if not board.colonies(p, offense):
        p = board.retrieve(p, offense, 1, GATE)
    if defense is None:
        return p
    if could_be_on(p, defense, planet):
        p = single_out(p, defense, planet, FULL_FLEET)
    if board.owner(p, planet) == offense and board.home_colonies(p, offense) >= p.planets:
        p = reside(p, offense, planet)
    return p


def defend(p: Position, n: int) -> Position:
    encounter = p.encounter
    p = single_out(p, encounter.main(Side.DEFENSE), board.station(p, encounter.main(Side.DEFENSE)), n)
    return p.with_encounter(replace(encounter, counted={**encounter.counted, DEFENDERS: n}))


def reside(p: Position, seat: int, planet: str) -> Position:
    """An attacker has a colony on the target already, and so gains none by landing."""
    p = single_out(p, seat, planet, 1)
    return p.with_encounter(replace(p.encounter, residents=(*p.encounter.residents, seat)))
