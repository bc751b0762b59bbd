"""Sending ships into an encounter, as the offense or as an ally: a number at once, or planet by planet."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, powers
from companion.games.cosmic.rules.asks import Choice, do, each_place
from companion.games.cosmic.rules.labels import ships_from, tell
from companion.games.cosmic.rules.position import BESIDE, FULL_FLEET, GATE, Fleet, Position, Side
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
    return min((me.alien.fleet_limit for me in powers.working(p, seat)), default=FULL_FLEET)


def too_many(n: int, most: int) -> Message | None:
    return tell("warn.too-many-ships", n=most) if n > most else None


def aim(p: Position, planet: str) -> Position:
    return p.with_encounter(target=planet).with_fleet(p.encounter.offense, Fleet(Side.OFFENSE))


def load(p: Position, seat: int, planets: tuple[str, ...], *, last: bool) -> Position:
    fleet = p.encounter.fleets[seat]
    p = board.gather(p, seat, planets, _station(fleet.side))
    loading = not last and size(p, seat) < FULL_FLEET
    return p.with_fleet(seat, replace(fleet, origin=(*fleet.origin, *planets), loading=loading))


def suggestion(p: Position, seat: int) -> str:
    """Three ships, if the colonies can spare them."""
    stock = board.colonies(p, seat)
    if size(p, seat) or not stock:
        return "done"
    return f"ships:{max(1, min(3, limit(p, seat), sum(stock.values()) - len(stock)))}"


def choices(p: Position, seat: int) -> Iterator[Choice]:
    sent, most, stock = size(p, seat), limit(p, seat), board.colonies(p, seat)
    if sent or not stock:
        yield Choice("done", tell("send", n=sent), do(load, seat, (), last=True))
    for n in range(sent + 1, min(FULL_FLEET, sent + sum(stock.values())) + 1):
        planets = board.spare_ships(stock, n - sent)
        send = do(load, seat, planets, last=True)
        yield Choice(f"ships:{n}", tell("send", n=n), send, too_many(n, most), ships_from(p, planets))
    for choice in each_place(p, stock, lambda planet: do(load, seat, (planet,), last=False)):
        yield replace(choice, warning=too_many(sent + 1, most))
