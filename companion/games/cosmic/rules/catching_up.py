"""Catching up with a group that has played on: whose turn it is and who is on which planet, set in one step."""

from collections.abc import Iterator, Mapping

from companion.games.cosmic.rules import board, powers, turns, victory
from companion.games.cosmic.rules.labels import on_planet, tell
from companion.games.cosmic.rules.places import RETURNING, WARP
from companion.games.cosmic.rules.position import Position
from companion.play.messages import Message, player, players
from companion.play.refusals import BadInput


def catch_up(p: Position, offense: int, ships: Mapping[int, Mapping[str, int]]) -> Position:
    """Abandon the encounter, and start a turn with each seat's `ships` on the planets that are named."""
    for seat in p.seats if p.tracked else ():
        p = _settle(_recall(p, seat), seat, ships.get(seat, {}))
    return turns.resume(p, offense)


def _recall(p: Position, seat: int) -> Position:
    p = board.send_home(p, seat)
    for planet in board.way_home(p, seat):
        p = board.move(p, seat, RETURNING, planet)
    return p


def _settle(p: Position, seat: int, wanted: Mapping[str, int]) -> Position:
    """A lost colony's ships are in the warp. Those taken off one that stands are the first to go elsewhere."""
    for planet, n in wanted.items():
        p = board.move(p, seat, planet, RETURNING if n else WARP, board.ships(p, seat, planet) - n)
    for planet, n in wanted.items():
        while board.ships(p, seat, planet) < n:
            p = board.move(p, seat, _source(p, seat, wanted), planet)
    return board.move(p, seat, RETURNING, WARP, board.ships(p, seat, RETURNING))


def _source(p: Position, seat: int, named: Mapping[str, int]) -> str:
    """The warp comes before a colony that nobody touched, and no colony is given up unless the table says so."""
    spare = {planet: n - 1 for planet, n in board.colonies(p, seat).items() if planet not in named}
    for place in (RETURNING, WARP, *board.spare_ships(spare, 1)):
        if board.ships(p, seat, place):
            return place
    raise BadInput("cosmic.refusal.no-spare-ship", player=player(seat))


def differences(before: Position, after: Position) -> tuple[Message, ...]:
    winners = victory.winners(after)
    if winners:
        first = tell("wins", players=players(winners), n=len(winners))
    else:
        first = tell("differs.turn", player=player(after.encounter.offense))
    return (first, *(line for seat in after.seats for line in _differences(before, after, seat)))


def _differences(before: Position, after: Position, seat: int) -> Iterator[Message]:
    # Ships that only go back from the abandoned encounter are no difference.
    who, had, has = player(seat), board.colonies(_recall(before, seat), seat), board.colonies(after, seat)
    for planet in {**has, **had} if after.tracked else ():
        if (planet in had) != (planet in has):
            yield on_planet(after, "terms.colony" if planet in has else "differs.colony-lost", planet, player=who)
        elif had[planet] != has[planet]:
            yield on_planet(after, "differs.ships", planet, player=who, n=has[planet], was=had[planet])
    if (n := board.foreign_colonies(after, seat)) != board.foreign_colonies(before, seat):
        yield tell("fix.colonies", player=who, n=n)
    if not after.tracked and (n := board.home_colonies(after, seat)) != board.home_colonies(before, seat):
        yield tell("fix.homes", player=who, n=n)
    if after.tracked and (n := board.ships(after, seat, WARP) - board.ships(before, seat, WARP)):
        yield tell("then.warp" if n > 0 else "terms.frees", player=who, n=abs(n))
    was, now = (any(me.lost for me in powers.held(p, seat)) for p in (before, after))
    if was != now:
        yield tell("differs.power-lost" if now else "differs.power-regained", player=who)
