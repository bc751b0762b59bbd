"""Aiming the gate and putting ships on it."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, fleets, powers
from companion.games.cosmic.rules.asks import Ask, Choice, each_planet
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import Launched, Targets
from companion.games.cosmic.rules.labels import on_planet, place_id, tell
from companion.games.cosmic.rules.phases import destiny, resolution
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import player


def targets(p: Position) -> list[str]:
    defense = p.encounter.defense
    if defense is None:
        return destiny.empty_planets(p)
    found = destiny.intrusions(p, defense) if p.encounter.at_home else list(board.system(p, defense))
    reached = powers.consult(p, Targets(tuple(found))).planets
    return [planet for planet in dict.fromkeys(reached) if planet in board.planets(p)]


def obvious_target(p: Position) -> str | None:
    """Where planets are not told apart, the gate needs no aiming: the launch does it."""
    return None if p.tracked or p.encounter.target else next(iter(targets(p)), board.system(p, p.encounter.offense)[0])


def asks(p: Position) -> Iterator[Ask]:
    offense, target = p.encounter.offense, p.encounter.target
    if target is None:
        yield _aim(p) if p.tracked else replace(_aim(p), required=False, standing=True)
        return
    yield Ask(
        "launch",
        offense,
        on_planet(p, "ask.launch", target, player=player(offense)),
        lambda: fleets.choices(p, offense, then=_close_if_loaded),
        fleets.suggestion(p, offense),
        drafting=bool(p.encounter.fleets[offense].origin),
    )


def _aim(p: Position) -> Ask:
    offense, defense = p.encounter.offense, p.encounter.main(Side.DEFENSE)
    legal = targets(p)

    def astray() -> list[Choice]:
        others = each_planet(p, (planet for planet in board.planets(p) if planet not in legal), fleets.aim)
        return [replace(choice, warning=tell("warn.wrong-planet")) for choice in others]

    text = tell("ask.aim", player=player(offense))
    if not legal:
        return Ask("aim", offense, text, astray)
    softest = min(legal, key=lambda planet: (bool(board.ships(p, offense, planet)), board.ships(p, defense, planet)))
    return Ask("aim", offense, text, lambda: each_planet(p, legal, fleets.aim), place_id(softest), more=astray)


def _close_if_loaded(p: Position) -> Position:
    return p if p.encounter.fleets[p.encounter.offense].loading else close(p)


def under_way(p: Position) -> bool:
    """Ships are on the gate, and allies come next."""
    fleet = p.encounter.fleets.get(p.encounter.offense)
    return p.encounter.defense is not None and fleet is not None and bool(fleet.origin)


def close(p: Position) -> Position:
    p = fleets.load(p, p.encounter.offense, (), last=True).moved_on(Stage.ALLIANCE)
    if p.encounter.defense is None:
        return resolution.resettle(p)
    return powers.notify(p, Launched())
