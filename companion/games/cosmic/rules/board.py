"""Planets, colonies and the ships on them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.games.cosmic.rules.position import (
    BESIDE,
    FULL_FLEET,
    GATE,
    OFF_PLANET,
    RETURNING,
    WARP,
    Party,
    Position,
    Side,
    Trigger,
)
from companion.games.cosmic.rules.subjects import Ships
from companion.play.messages import say


def system(p: Position, seat: int) -> tuple[str, ...]:
    return tuple(f"{p.players[seat].colour}{index + 1}" for index in range(p.planets if p.tracked else 1))


def pool(p: Position, seat: int) -> str:
    """Where planets are not tracked, this one stands for all of a player's colonies that are not singled out."""
    return f"{p.players[seat].colour}0"


def planets(p: Position) -> tuple[str, ...]:
    return tuple(planet for seat in p.seats for planet in system(p, seat))


def starting_ships(p: Position, seat: int) -> dict[str, int]:
    return dict.fromkeys(system(p, seat), FULL_FLEET)


def owner(p: Position, planet: str) -> int:
    return next(seat for seat, player in enumerate(p.players) if player.colour == planet[:-1])


def number(planet: str) -> int:
    return int(planet[-1])


def ships(p: Position, seat: int, place: str | None) -> int:
    return p.players[seat].ships.get(place or "", 0)


def colonies(p: Position, seat: int) -> dict[str, int]:
    """Home colonies come first, so a suggestion that has a choice takes those."""
    player = p.players[seat]
    held = sorted((place[:-1] != player.colour, place) for place in player.ships if place not in OFF_PLANET)
    unreal = None if p.tracked or player.homes > 0 or player.marker > 0 else pool(p, seat)
    return {place: player.ships[place] for _, place in held if place != unreal}


def home_colonies(p: Position, seat: int) -> int:
    player = p.players[seat]
    held = sum(place[:-1] == player.colour for place in player.ships)
    return held if p.tracked else player.homes + held - (pool(p, seat) in player.ships)


def foreign_colonies(p: Position, seat: int) -> int:
    player = p.players[seat]
    return player.marker + sum(place not in OFF_PLANET and place[:-1] != player.colour for place in player.ships)


def move(p: Position, seat: int, source: str, to: str, n: int = 1) -> Position:
    """The only way in which ships change place, so none is ever made or lost."""
    fleet = dict(p.players[seat].ships)
    n = min(n, fleet.get(source, 0))
    if n <= 0:
        return p
    fleet[source] -= n
    fleet[to] = fleet.get(to, 0) + n
    return p.with_player(
        seat, replace(p.players[seat], ships={place: count for place, count in fleet.items() if count})
    )


def gather(p: Position, seat: int, sources: Iterable[str], to: str) -> Position:
    for source, n in Counter(sources).items():
        p = move(p, seat, source, to, n)
    return p


def land(p: Position, seat: int, source: str, planet: str, n: int = 1) -> Position:
    """Bring ships down, and remember where those that were in the encounter went."""
    if fleet := p.encounter.fleets.get(seat):
        landed = (*fleet.landed, *[planet] * n)[: len(fleet.origin)]
        p = p.with_fleet(seat, replace(fleet, landed=landed))
    return move(p, seat, source, planet, n)


def retrieve(p: Position, seat: int, n: int, to: str = RETURNING) -> Position:
    """Take ships out of the warp."""
    if p.tracked:
        n = min(n, ships(p, seat, WARP))
    if n <= 0:
        return p
    p = p.telling(seat, say("cosmic.do.retrieve", n=n))
    return move(p, seat, WARP, to, n).after(Trigger("retrieved", seat))


def send_home(p: Position, seat: int) -> Position:
    for place in (GATE, BESIDE):
        p = move(p, seat, place, RETURNING, ships(p, seat, place))
    return p


def side_of(p: Position, seat: int) -> Side | None:
    """An ally is whoever has ships on the gate or beside the planet, so a correction can make or unmake one."""
    if seat in p.encounter.main_players:
        return Side.OFFENSE if seat == p.encounter.offense else Side.DEFENSE
    if ships(p, seat, GATE):
        return Side.OFFENSE
    return Side.DEFENSE if ships(p, seat, BESIDE) else None


def members(p: Position, side: Side) -> tuple[int, ...]:
    """The main player, then the allies."""
    return tuple(seat for seat in timing_order(p) if side_of(p, seat) is side)


def station(p: Position, seat: int) -> str:
    """Where a player's ships in the encounter stand."""
    if seat == p.encounter.defense:
        return p.encounter.target or BESIDE
    return BESIDE if side_of(p, seat) is Side.DEFENSE else GATE


def committed(p: Position, seat: int) -> int:
    return ships(p, seat, station(p, seat))


def parties(p: Position) -> tuple[Party, ...]:
    """Who is in the encounter or, once it is decided, who was."""
    return p.encounter.parties or tuple(Party(s, side, committed(p, s)) for side in Side for s in members(p, side))


def timing_order(p: Position) -> tuple[int, ...]:
    main = p.encounter.main_players
    return (*main, *(seat for seat in p.clockwise(p.encounter.offense) if seat not in main))


def spare_ships(stock: Mapping[str, int], n: int) -> tuple[str, ...]:
    """The ships that will be missed least: those on the gate, then those from the fullest colonies."""
    left = Counter(stock)
    picked: list[str] = []
    while len(picked) < n and (left := +left):
        picked.append(GATE if GATE in left else left.most_common(1)[0][0])
        left[picked[-1]] -= 1
    return tuple(picked)


def can_spare(stock: Mapping[str, int], n: int, picked: Ships) -> bool:
    return len(picked.places) == n and Counter(picked.places) <= Counter(stock)


def way_home(p: Position, seat: int) -> tuple[str, ...]:
    """A planet for each of a player's returning ships."""
    fleet = p.encounter.fleets.get(seat)
    return berths(p, seat, ships(p, seat, RETURNING), fleet.origin[len(fleet.landed) :] if fleet else ())


def berths(p: Position, seat: int, n: int, origin: Iterable[str] = ()) -> tuple[str, ...]:
    """Where returning ships do most good: back where they came from, then on the thinnest colonies."""
    held = Counter(colonies(p, seat))
    picked = [planet for planet in origin if planet in held][:n]
    held.update(picked)
    while held and len(picked) < n:
        picked.append(min(held, key=held.__getitem__))
        held[picked[-1]] += 1
    return tuple(picked)
