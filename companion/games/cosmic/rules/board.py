"""Planets, colonies and the ships on them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from string import ascii_lowercase, digits

from companion.games.cosmic.rules.encounter import Stage, Trigger
from companion.games.cosmic.rules.events import Bases, Consult, Pinned
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.places import BESIDE, FULL_FLEET, GATE, HELD, RETURNING, WARP, is_planet
from companion.games.cosmic.rules.position import Position, World
from companion.games.cosmic.rules.sides import Party, Side
from companion.games.cosmic.rules.subjects import Ships
from companion.play.messages import say


def system(p: Position, seat: int) -> tuple[str, ...]:
    first = tuple(f"{p.players[seat].colour}{index + 1}" for index in range(p.planets if p.tracked else 1))
    if not p.worlds or not p.tracked:
        return first
    return tuple(planet for planet in dict.fromkeys((*first, *p.worlds)) if world(p, planet).system == seat)


def pool(p: Position, seat: int) -> str:
    """Where planets are not tracked, this one stands for all of a player's colonies that are not singled out."""
    return f"{p.players[seat].colour}0"


def planets(p: Position) -> tuple[str, ...]:
    return tuple(planet for seat in p.seats for planet in system(p, seat))


def starting_ships(p: Position, seat: int) -> dict[str, int]:
    return dict.fromkeys(system(p, seat), FULL_FLEET)


def first_owner(p: Position, planet: str) -> int:
    colour = planet.rstrip(digits)
    return next(seat for seat, player in enumerate(p.players) if player.colour == colour)


def world(p: Position, planet: str) -> World:
    return p.worlds.get(planet) or World(first_owner(p, planet))


def owner(p: Position, planet: str) -> int:
    """The player in whose system it is, or first was if it has left the game."""
    moved = p.worlds.get(planet)
    return first_owner(p, planet) if moved is None or moved.system is None else moved.system


def number(planet: str) -> int:
    return int(planet.lstrip(ascii_lowercase))


def room(p: Position, planet: str, n: int = 1) -> int:
    """How many of `n` more ships a planet can hold."""
    if planet not in p.worlds or (most := p.worlds[planet].room) is None:
        return n
    return max(0, min(n, most - sum(ships(p, seat, planet) for seat in p.seats)))


def annex(p: Position, seat: int, planet: str, to: int | None) -> Position:
    """Move a planet to another system or out of the game, where it counts as a foreign colony for its taker."""
    return p.with_world(planet, replace(world(p, planet), system=to, prize_of=seat))


def ships(p: Position, seat: int, place: str | None) -> int:
    return p.players[seat].ships.get(place or "", 0)


def _is_home(p: Position, seat: int, planet: str) -> bool:
    return p.worlds[planet].system == seat if planet in p.worlds else planet[:-1] == p.players[seat].colour


def colonies(p: Position, seat: int) -> dict[str, int]:
    """Home colonies come first, so a suggestion that has a choice takes those."""
    player = p.players[seat]
    held = sorted((not _is_home(p, seat, place), place) for place in player.ships if is_planet(place))
    unreal = None if p.tracked or player.homes > 0 or player.marker > 0 else pool(p, seat)
    return {place: player.ships[place] for _, place in held if place != unreal}


def colonies_in(p: Position, seat: int, host: int) -> dict[str, int]:
    return {planet: n for planet, n in colonies(p, seat).items() if _is_home(p, host, planet)}


def takeable(p: Position, seat: int, consult: Consult) -> dict[str, int]:
    """The ships on colonies, and at places that serve as one."""
    bases = consult(p, Bases(seat)).places
    return colonies(p, seat) | {place: n for place in bases if (n := ships(p, seat, place))}


def movable(p: Position, seat: int, consult: Consult) -> dict[str, int]:
    """Those of them that may be sent somewhere else."""
    pinned = consult(p, Pinned(seat)).planets
    return {place: n for place, n in takeable(p, seat, consult).items() if place not in pinned}


def may_be_in(p: Position, seat: int, host: int) -> bool:
    """Whether a player has a colony in another's system or, where planets are not tracked, might have."""
    return bool(colonies_in(p, seat, host) if p.tracked else colony_worth(p, seat))


def home_colonies(p: Position, seat: int) -> int:
    player = p.players[seat]
    held = len([place for place in player.ships if _is_home(p, seat, place)])
    return held if p.tracked else player.homes + held - (pool(p, seat) in player.ships)


def homes_needed(p: Position) -> int:
    """With fewer home colonies than this a player's power is lost."""
    return p.planets - 2


def colony_worth(p: Position, seat: int) -> float:
    player = p.players[seat]
    abroad = [place for place in player.ships if is_planet(place) and not _is_home(p, seat, place)]
    if not p.worlds:
        return player.marker + len(abroad)
    prizes = sum(taken.worth for taken in p.worlds.values() if taken.prize_of == seat)
    return player.marker + prizes + sum(world(p, planet).worth for planet in abroad)


def foreign_colonies(p: Position, seat: int) -> int:
    return int(colony_worth(p, seat))


def held(p: Position, seat: int) -> dict[str, int]:
    """A player's ships that aliens hold, by place."""
    return {place: n for place, n in p.players[seat].ships.items() if place.startswith(HELD)}


def move(p: Position, seat: int, source: str, to: str, n: int = 1) -> Position:
    """The only way in which ships change place, so none is made or lost by moving."""
    fleet = dict(p.players[seat].ships)
    n = min(n, fleet.get(source, 0))
    if n <= 0:
        return p
    fleet[source] -= n
    fleet[to] = fleet.get(to, 0) + n
    return p.with_player(
        seat, replace(p.players[seat], ships={place: count for place, count in fleet.items() if count})
    )


def supply(p: Position, seat: int, place: str, n: int) -> Position:
    """Add pieces that serve as ships from outside the game or, with a negative number, put some away."""
    fleet = {**p.players[seat].ships, place: ships(p, seat, place) + n}
    return p.with_player(seat, replace(p.players[seat], ships={at: count for at, count in fleet.items() if count > 0}))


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
    return move(p, seat, WARP, to, n).after(Trigger("retrieved", seat, n))


def pledged(p: Position, seat: int) -> Side | None:
    """The side of an ally whose ships are still to come."""
    fleet = p.encounter.fleets.get(seat)
    return fleet.side if fleet and fleet.pledged and p.encounter.stage in (Stage.ALLIANCE, Stage.PLANNING) else None


def decline(p: Position, seat: int) -> Position:
    sent = {other: fleet for other, fleet in p.encounter.fleets.items() if other != seat}
    return p.with_encounter(replace(p.encounter, declined=(*p.encounter.declined, seat), fleets=sent))


def send_home(p: Position, seat: int) -> Position:
    if pledged(p, seat):
        p = decline(p, seat)
    for place in (GATE, BESIDE):
        p = move(p, seat, place, RETURNING, ships(p, seat, place))
    return p


def side_of(p: Position, seat: int) -> Side | None:
    """An ally is whoever has ships on the gate or beside the planet, so a correction can make or unmake one."""
    if seat in p.encounter.main_players:
        return Side.OFFENSE if seat == p.encounter.offense else Side.DEFENSE
    if ships(p, seat, GATE):
        return Side.OFFENSE
    return Side.DEFENSE if ships(p, seat, BESIDE) else pledged(p, seat)


def fought_for(p: Position, seat: int) -> Side | None:
    """The same, but it holds after an ally's ships have left with the result."""
    return side_of(p, seat) or p.encounter.allies.get(seat)


def ally_station(side: Side) -> str:
    return GATE if side is Side.OFFENSE else BESIDE


def members(p: Position, side: Side) -> tuple[int, ...]:
    """The main player, then the allies. A power may make the other main player one of those."""
    main, place = p.encounter.offense if side is Side.OFFENSE else p.encounter.defense, ally_station(side)
    others = (seat for seat in timing_order(p) if seat != main)
    allies = (seat for seat in others if place in p.players[seat].ships or pledged(p, seat) is side)
    return tuple(allies) if main is None else (main, *allies)


def station(p: Position, seat: int, side: Side | None = None) -> str:
    """Where a player's ships in the encounter stand: those on `side`, or else on the player's own."""
    encounter, own = p.encounter, side_of(p, seat)
    if side and side is not own:
        return ally_station(side)
    if seat in encounter.stations:
        return encounter.stations[seat]
    if seat == encounter.defense:
        return encounter.target or BESIDE
    return ally_station(own or Side.OFFENSE)


def committed(p: Position, seat: int, side: Side | None = None) -> int:
    return ships(p, seat, station(p, seat, side))


def withdraw(p: Position, seat: int, n: int | None = None, side: Side | None = None) -> Position:
    """Take some of a player's ships out of the encounter, or all of them."""
    if n is None and pledged(p, seat):
        return send_home(p, seat)
    n = committed(p, seat, side) if n is None else n
    return go_home(p, seat, station(p, seat, side), n)


def go_home(p: Position, seat: int, place: str, n: int) -> Position:
    return move(p, seat, place, RETURNING, n).telling(seat, say("cosmic.do.home", n=n)) if n > 0 else p


def parties(p: Position) -> tuple[Party, ...]:
    """Who is in the encounter or, once it is decided, who was."""
    present = (Party(seat, side, committed(p, seat, side)) for side in Side for seat in members(p, side))
    return p.encounter.parties or tuple(present)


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
    """Where returning ships do most good: back where they came from, then on the thinnest colonies with room."""
    settled = Counter(colonies(p, seat))
    if len(settled) > 1 and p.encounter.stage in (Stage.ALLIANCE, Stage.PLANNING, Stage.REVEAL):
        # There they would be in the encounter, which they may just have been sent away from.
        del settled[station(p, seat)]
    space = {planet: room(p, planet, n) for planet in settled}
    preferred, picked = list(origin), list[str]()
    while len(picked) < n and (open_ := [planet for planet in settled if space[planet]]):
        preferred = [planet for planet in preferred if planet in open_]
        picked.append(preferred.pop(0) if preferred else min(open_, key=settled.__getitem__))
        settled[picked[-1]] += 1
        space[picked[-1]] -= 1
    return tuple(picked)


def wipe_out(p: Position, planet: str, cause: str) -> Position:
    """Every ship on a planet is lost."""
    for seat in timing_order(p):
        if n := ships(p, seat, planet):
            p = p.owing(Loss(seat, n, cause, seat, among=(planet,) * n, at_once=True))
    return p
