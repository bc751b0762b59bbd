"""The Fungus, whose captives travel under its ships."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Final

from companion.games.cosmic.rules import (
    board,
    captives,
)
from companion.games.cosmic.rules.alien import Alien, HeldShips, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, each_planet
from companion.games.cosmic.rules.counts import Count, needs
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import (
    Fate,
    Moved,
    ShipValue,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.places import WARP, is_planet
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    always,
    asks,
    changes,
    in_any_role,
    on,
)
from companion.play.messages import text


@dataclass(frozen=True, slots=True)
class Captive:
    owner: int
    # Whose ship it lies under, and where that is.
    carrier: int
    place: str


class Stacks(Memory):
    """A stack stays where it is until the last ship there leaves, or its player says that it was sent."""

    lasts_the_game: ClassVar[bool] = True
    captives: tuple[Captive, ...] = ()


def _capture(p: Position, me: Power, fate: Fate) -> Fate:
    there = any(party.seat == me.seat and party.ships for party in p.encounter.parties)
    return fate.capturing(me.sheet, fate.warp) if there and fate.beaten_by(board.fought_for(p, me.seat)) else fate


def _as_held(p: Position, me: Power, before: Position) -> list[Captive]:
    """One for each ship that is held. New ones go under a ship that was in the encounter."""
    unplaced = Counter({seat: board.ships(p, seat, me.sheet) for seat in p.seats})
    found = []
    for captive in p.recall(Stacks).captives:
        if unplaced[captive.owner] > 0:
            unplaced[captive.owner] -= 1
            found.append(captive)
    if board.side_of(before, me.seat) and board.committed(before, me.seat):
        place = board.station(before, me.seat)
    else:
        place = found[-1].place if found else next(iter(board.colonies(p, me.seat)), WARP)
    return [*found, *(Captive(seat, me.seat, place) for seat in unplaced.elements())]


def _follow(p: Position, me: Power, moved: Moved) -> Position:
    if not p.tracked:
        return p
    stacked = []
    for captive in _as_held(p, me, moved.before):
        if not board.ships(p, captive.carrier, captive.place):
            captive = replace(captive, place=next(iter(captives.arrivals(moved.before, p, captive.carrier)), WARP))
        stacked.append(captive)
    kept = Stacks(captives=tuple(captive for captive in stacked if not captives.is_lost(captive.place)))
    p = captives.to_the_warp(p, me, (captive.owner for captive in stacked if captives.is_lost(captive.place)))
    return p if kept == p.recall(Stacks) else p.remember(kept)


def _at(p: Position, seat: int, place: str) -> int:
    return sum((captive.carrier, captive.place) == (seat, place) for captive in p.recall(Stacks).captives)


def _asks(p: Position, me: Power) -> Ask | None:
    fleet = p.encounter.fleets.get(me.seat)
    if fleet is None or p.encounter.stage not in (Stage.ALLIANCE, Stage.PLANNING) or not board.committed(p, me.seat):
        return None
    left_behind = [planet for planet in dict.fromkeys(fleet.origin) if is_planet(planet) and _at(p, me.seat, planet)]

    def bring(p: Position, planet: str) -> Position:
        station, stacked = board.station(p, me.seat), p.recall(Stacks).captives
        moved = (
            replace(one, place=station) if (one.carrier, one.place) == (me.seat, planet) else one for one in stacked
        )
        return p.remember(Stacks(captives=tuple(moved)))

    def choices() -> Iterator[Choice]:
        for planet, choice in zip(left_behind, each_planet(p, left_behind, bring), strict=True):
            yield replace(choice, detail=tell("ships", n=_at(p, me.seat, planet)))

    return replace(me.ask(choices), chore=True) if left_behind else None


CARRIED: Final = Count("captives", lambda p, me: _at(p, me.seat, board.station(p, me.seat)), most=12)


def _count_captives(p: Position, me: Power, ships: ShipValue) -> ShipValue:
    n = CARRIED.value(p, me) if ships.seat == me.seat else 0
    return replace(ships, counts_as=ships.counted + n) if n else ships


FUNGUS: Final = Alien(
    "Fungus",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("reveal", "resolution"),
    moments=(Timing.RESULT, Timing.AFTER_REVEAL),
    mandatory=True,
    decides=True,
    gist="Adds beaten ships to its own as stacks.",
    power="When its side wins and it has a ship there, the losers’ ships are captured and stacked under its "
    "ships in the encounter; no power saves them. A stack moves and pays out as one ship, but counts in a "
    "total as all the ships in it, each worth 1. A stack comes apart only on reaching the warp. A zap "
    "frees nothing.",
    order=3,
    keeps=(HeldShips(),),
    says={
        "ask.fungus": text("Did the Fungus send a stack? From which planet?"),
        "count.captives": text("How many captured ships lie under the Fungus’s ships in the encounter?"),
    },
    rules=(
        changes(Fate, _capture, in_any_role),
        on(Moved, _follow, always),
        captives.NOTING,
        asks(_asks),
        needs(CARRIED, when_attacks=lambda p, me: bool(captives.owners(p, me))),
        changes(ShipValue, _count_captives),
    ),
)
