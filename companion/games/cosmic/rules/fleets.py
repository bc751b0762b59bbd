"""Sending ships into an encounter, as the offense or as an ally: a number at once, or planet by planet."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, coarse, powers, subjects
from companion.games.cosmic.rules.asks import Choice, Effect, each_ship, nothing, shorthand
from companion.games.cosmic.rules.events import FleetLimit
from companion.games.cosmic.rules.labels import ships_from, tell
from companion.games.cosmic.rules.position import BESIDE, FULL_FLEET, GATE, WARP, Fleet, Position, Side
from companion.play.messages import Message


def _station(side: Side) -> str:
    return GATE if side is Side.OFFENSE else BESIDE


def size(p: Position, seat: int) -> int:
    return board.ships(p, seat, GATE) + board.ships(p, seat, BESIDE)


def limit(p: Position, seat: int) -> int:
    """Judged as if no ship had left yet: they all go at once, though they are entered one by one."""
    if fleet := p.encounter.fleets.get(seat):
        for planet in fleet.origin:
            p = board.move(p, seat, _station(fleet.side), planet)
    return powers.consult(p, FleetLimit(seat)).most


def too_many(n: int, most: int) -> Message | None:
    return tell("warn.too-many-ships", n=most) if n > most else None


def aim(p: Position, planet: str) -> Position:
    p = p.with_encounter(replace(p.encounter, target=planet)).with_fleet(p.encounter.offense, Fleet(Side.OFFENSE))
    return p if p.tracked else coarse.take_aim(p, planet)


def load(p: Position, seat: int, planets: tuple[str, ...], *, last: bool) -> Position:
    fleet = p.encounter.fleets[seat]
    p = board.gather(p, seat, planets, _station(fleet.side))
    loading = not last and size(p, seat) < FULL_FLEET
    return p.with_fleet(seat, replace(fleet, origin=(*fleet.origin, *planets), loading=loading))


def resize(p: Position, seat: int, n: int) -> Position:
    """Put right how many ships a player has in the encounter. More come from the fullest colonies."""
    fleet = p.encounter.fleets.get(seat)
    station = _station(fleet.side) if fleet and not board.side_of(p, seat) else board.station(p, seat)
    present = board.ships(p, seat, station)
    if seat == p.encounter.defense and not p.tracked:
        return coarse.defend(p, n)
    elsewhere = {planet: n for planet, n in board.colonies(p, seat).items() if planet != station}
    origin = fleet.origin if fleet else ()
    added = board.spare_ships(elsewhere, n - present)
    p = board.gather(p, seat, added, station)
    for _ in range(present - n):
        back = origin[-1] if origin else min(elsewhere, key=elsewhere.__getitem__, default=WARP)
        p, origin = board.move(p, seat, station, back), origin[:-1]
    if fleet is None:
        return p
    if seat not in p.encounter.main_players and not board.ships(p, seat, station):
        return decline(p, seat)
    return p.with_fleet(
        seat, replace(fleet, origin=(*origin, *added), loading=fleet.loading and seat == p.encounter.offense)
    )


def decline(p: Position, seat: int) -> Position:
    sent = {other: fleet for other, fleet in p.encounter.fleets.items() if other != seat}
    return p.with_encounter(replace(p.encounter, declined=(*p.encounter.declined, seat), fleets=sent))


def dismiss(p: Position, seat: int) -> Position:
    """An ally never joined after all."""
    return resize(p, seat, 0) if size(p, seat) else p


def suggestion(p: Position, seat: int) -> str:
    """Three ships, if the colonies can spare them."""
    stock = board.colonies(p, seat)
    if size(p, seat) or not stock:
        return "done"
    return f"ships:{max(1, min(3, limit(p, seat), sum(stock.values()) - len(stock)))}"


def sending(
    p: Position,
    choice: str,
    label: Message,
    fleet: subjects.Fleet,
    send: Callable[[Position, tuple[str, ...]], Position],
) -> Choice:
    """A number of ships, which the rules take from the fullest colonies."""
    ships = fleet.ships

    def fits(meant: subjects.Fleet) -> bool:
        return board.can_spare(board.colonies(p, ships.seat), len(ships.places), meant.ships)

    found = shorthand(choice, label, fleet, lambda p, meant: send(p, meant.ships.places), fits)
    return replace(found, detail=ships_from(p, ships.places)) if p.tracked else found


def choices(p: Position, seat: int, then: Effect = nothing) -> Iterator[Choice]:
    sent, most, stock = size(p, seat), limit(p, seat), board.colonies(p, seat)

    def send(p: Position, planets: tuple[str, ...] = (), *, last: bool = True) -> Position:
        return then(load(p, seat, planets, last=last))

    if sent or not stock:
        yield Choice("done", tell("send", n=sent), send)
    for n in range(sent + 1, min(FULL_FLEET, sent + sum(stock.values())) + 1):
        ships = subjects.Ships(seat, board.spare_ships(stock, n - sent))
        fleet = subjects.Fleet(p.encounter.fleets[seat].side, n, ships)
        yield replace(sending(p, f"ships:{n}", tell("send", n=n), fleet, send), warning=too_many(n, most))
    for choice in each_ship(p, seat, stock if p.tracked else (), lambda p, planet: send(p, (planet,), last=False)):
        yield replace(choice, warning=too_many(sent + 1, most))
