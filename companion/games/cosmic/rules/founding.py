"""A colony that a power gives: first its planet, then its ships."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.games.cosmic.rules import board, coarse, fleets, powers
from companion.games.cosmic.rules.asks import Ask, Choice, each_planet, each_ship, shorthand
from companion.games.cosmic.rules.encounter import Trigger
from companion.games.cosmic.rules.events import Hostile
from companion.games.cosmic.rules.labels import on_planet, place_id, ships_from, tell
from companion.games.cosmic.rules.owed import Founding
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.subjects import Ships
from companion.play.messages import player


def _stock(p: Position, due: Founding) -> dict[str, int]:
    ships = {due.source: board.ships(p, due.seat, due.source)} if due.source else fleets.stock(p, due.seat)
    return {place: n for place, n in ships.items() if n and place != due.planet}


def _sites(p: Position, due: Founding) -> list[str]:
    return [planet for planet in board.planets(p) if planet in due.planets and board.room(p, planet)]


def is_void(p: Position, due: Founding) -> bool:
    if not p.tracked or due.landed:
        return False
    return not _stock(p, due) or not (board.room(p, due.planet) if due.planet else _sites(p, due))


def unasked(p: Position, due: Founding) -> Position:
    """Where planets are not tracked, it is taken to be the best colony on offer."""
    abroad = [board.world(p, planet).worth for planet in due.planets if board.owner(p, planet) != due.seat]
    p = p.paid(due)
    if due.whole and due.source:
        p = board.move(p, due.seat, due.source, board.pool(p, due.seat), due.most)
    p = coarse.count(p, due.seat, max(abroad, default=1), home=not abroad)
    return p.telling(due.seat, tell("do.settle" if abroad else "do.settle-home"))


def ask(p: Position, due: Founding) -> Ask:
    return _ships(p, due, due.planet) if due.planet else _site(p, due)


def _site(p: Position, due: Founding) -> Ask:
    seat, sites = due.seat, _sites(p, due)
    hostile = powers.consult(p, Hostile(seat)).planets

    def pick(p: Position, planet: str) -> Position:
        if due.whole and due.source:
            return _land(p, due, planet, (due.source,) * board.room(p, planet, due.most), last=True)
        return p.paid(due, replace(due, planet=planet))

    def promise(planet: str) -> tuple[bool, bool, float]:
        gains = planet not in hostile and not board.ships(p, seat, planet)
        return gains, board.owner(p, planet) != seat, board.world(p, planet).worth

    text, best = tell("ask.found", player=player(seat)), place_id(max(sites, key=promise))
    return Ask("found", seat, text, lambda: each_planet(p, sites, pick), best, chore=True)


def _land(p: Position, due: Founding, planet: str, places: tuple[str, ...], *, last: bool) -> Position:
    p, rest = board.gather(p, due.seat, places, planet), replace(due, landed=due.landed + len(places))
    if last or rest.landed >= due.most or not board.room(p, planet) or not _stock(p, due):
        return p.paid(due).after(Trigger("landed", due.seat, rest.landed, planet=planet))
    return p.paid(due, rest)


def _ships(p: Position, due: Founding, planet: str) -> Ask:
    seat, stock = due.seat, _stock(p, due)

    def settle(p: Position, ships: Ships) -> Position:
        return _land(p, due, planet, ships.places, last=True)

    def choices() -> Iterator[Choice]:
        if due.landed:
            yield Choice("done", tell("done"), lambda p: settle(p, Ships(seat, ())))
        else:
            one = Ships(seat, board.spare_ships(stock, 1))
            yield shorthand("suggested", ships_from(p, one.places), one, settle, partial(board.can_spare, stock, 1))
        yield from each_ship(p, seat, stock, lambda p, place: _land(p, due, planet, (place,), last=False))

    text, suggested = on_planet(p, "ask.settle", planet, player=player(seat)), "done" if due.landed else "suggested"
    return Ask("settle", seat, text, choices, suggested, drafting=bool(due.landed), chore=True)
