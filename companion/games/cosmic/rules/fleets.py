"""Sending ships into an encounter, as the offense or as an ally: a number at once, or planet by planet."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, coarse, powers, subjects
from companion.games.cosmic.rules.asks import Choice, Effect, each_ship, nothing, shorthand
from companion.games.cosmic.rules.encounter import Fleet
from companion.games.cosmic.rules.events import Bases, FleetLimit
from companion.games.cosmic.rules.labels import ships_from, tell
from companion.games.cosmic.rules.places import BESIDE, FULL_FLEET, GATE, WARP
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import Message


def size(p: Position, seat: int) -> int:
    return board.ships(p, seat, GATE) + board.ships(p, seat, BESIDE)


def stock(p: Position, seat: int) -> dict[str, int]:
    return board.movable(p, seat, powers.consult)


def havens(p: Position, seat: int) -> list[str]:
    """Where a player's ships may return to."""
    roomy = (planet for planet in board.colonies(p, seat) if board.room(p, planet))
    return [*roomy, *powers.consult(p, Bases(seat)).places]


def orders(p: Position, seat: int) -> FleetLimit:
    """Judged as if no ship had left yet: they all go at once, though they are entered one by one."""
    if fleet := p.encounter.fleets.get(seat):
        for planet in fleet.origin:
            p = board.move(p, seat, board.ally_station(fleet.side), planet)
    return powers.consult(p, FleetLimit(seat))


def limit(p: Position, seat: int) -> int:
    return orders(p, seat).most


def least(p: Position, seat: int) -> int:
    """The ships that a player has to send."""
    found = orders(p, seat)
    return min(found.most, size(p, seat) + sum(stock(p, seat).values())) if found.bound_to else 0


def too_few(n: int, fewest: int) -> Message | None:
    return tell("warn.too-few-ships", n=fewest) if n < fewest else None


def too_many(n: int, most: int) -> Message | None:
    return tell("warn.too-many-ships", n=most) if n > most else None


def aim(p: Position, planet: str) -> Position:
    p = p.with_encounter(replace(p.encounter, target=planet)).with_fleet(p.encounter.offense, Fleet(Side.OFFENSE))
    return p if p.tracked else coarse.take_aim(p, planet)


def load(p: Position, seat: int, planets: tuple[str, ...], *, last: bool) -> Position:
    fleet = p.encounter.fleets[seat]
    p = board.gather(p, seat, planets, board.ally_station(fleet.side))
    loading = not last and size(p, seat) < FULL_FLEET
    return p.with_fleet(seat, replace(fleet, origin=(*fleet.origin, *planets), loading=loading))


def resize(p: Position, seat: int, n: int) -> Position:
    """Put right how many ships a player has in the encounter. More come from the fullest colonies."""
    fleet = p.encounter.fleets.get(seat)
    station = board.ally_station(fleet.side) if fleet and not board.side_of(p, seat) else board.station(p, seat)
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
        return board.decline(p, seat)
    loading = fleet.loading and seat == p.encounter.offense
    return p.with_fleet(seat, replace(fleet, origin=(*origin, *added), loading=loading, pledged=False))


def dismiss(p: Position, seat: int) -> Position:
    """An ally never joined after all."""
    return resize(p, seat, 0) if size(p, seat) or board.pledged(p, seat) else p


def suggestion(p: Position, seat: int) -> str:
    """Three ships, if the colonies can spare them."""
    sent, most, fewest, ships = size(p, seat), limit(p, seat), least(p, seat), stock(p, seat)
    if sent < fewest:
        return f"ships:{fewest}"
    if sent or not ships or not most:
        return "done"
    return f"ships:{max(1, min(3, most, sum(ships.values()) - len(ships)))}"


def sending(
    p: Position,
    choice: str,
    label: Message,
    fleet: subjects.Fleet,
    send: Callable[[Position, tuple[str, ...]], Position],
    warning: Message | None,
    keys: tuple[int, ...] = (),
) -> Choice:
    """A number of ships, which the rules take from the fullest colonies."""
    ships = fleet.ships

    def fits(meant: subjects.Fleet) -> bool:
        return board.can_spare(stock(p, ships.seat), len(ships.places), meant.ships)

    found = shorthand(choice, label, fleet, lambda p, meant: send(p, meant.ships.places), fits)
    return replace(found, warning=warning, keys=keys, detail=ships_from(p, ships.places) if p.tracked else None)


def choices(p: Position, seat: int, then: Effect = nothing) -> Iterator[Choice]:
    sent, most, fewest, free = size(p, seat), limit(p, seat), least(p, seat), stock(p, seat)

    def send(p: Position, planets: tuple[str, ...] = (), *, last: bool = True) -> Position:
        return then(load(p, seat, planets, last=last))

    if sent or not free or not most:
        yield Choice("done", tell("send", n=sent), send, too_few(sent, fewest))
    for n in range(sent + 1, min(FULL_FLEET, sent + sum(free.values())) + 1):
        ships = subjects.Ships(seat, board.spare_ships(free, n - sent))
        fleet = subjects.Fleet(p.encounter.fleets[seat].side, n, ships)
        warning = too_many(n, most) or too_few(n, fewest)
        yield sending(p, f"ships:{n}", tell("send", n=n), fleet, send, warning)
    places = {**board.colonies(p, seat), **free} if p.tracked else {}
    singles = each_ship(p, seat, places, lambda p, planet: send(p, (planet,), last=False))
    for place, choice in zip(places, singles, strict=True):
        yield replace(choice, warning=too_many(sent + 1, most) if place in free else tell("warn.pinned"))
