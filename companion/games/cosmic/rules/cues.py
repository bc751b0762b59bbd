"""Which powers the table is reminded of just now."""

from collections.abc import Iterator
from typing import Final

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import board, powers
from companion.games.cosmic.rules.alien import Alien, Phase, Timing
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import Fate
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.phases import alliance
from companion.games.cosmic.rules.places import RETURNING
from companion.games.cosmic.rules.position import Depth, Position
from companion.games.cosmic.rules.power import Power

TRIGGERED: Final = {
    "lost": Timing.LOSS,
    "drew": Timing.DRAW,
    "collected": Timing.COLLECTION,
    "took": Timing.COLLECTION,
    "retrieved": Timing.RETRIEVAL,
}


def timely(p: Position, phase: Phase | None) -> list[Power]:
    """Base aliens are shown through their sheets' phases. Others, and those that a depth drops, at their moments."""
    now, events = set(_in_order(p, phase)), set(_set_off(p))

    def due(me: Power, alien: Alien) -> bool:
        watched = {"anyone": (True, False), "itself": (True,), "others": (False,)}[alien.watches]
        moments = {*now, *(moment for moment, seat in events if (seat == me.seat) in watched)} & set(alien.moments)
        # An ally's ships leave with the result, and its moment may come after that.
        sides = [board.fought_for(p, me.seat)]
        if Timing.ALLIANCE in moments:
            # The last ally's answer ends this moment, so each is reminded as it chooses.
            sides += alliance.open_sides(p, me.seat)
        return bool(moments) and any(powers.in_role(p, me.seat, side, alien.role) for side in sides)

    def matters(me: Power) -> bool:
        alien = ALIENS[me.id]
        if alien.expansion:
            # A game that names no boxes keeps them in view, and so does one whose phases are not followed.
            return not p.boxes or phase is None or _just_called(p, me) or due(me, alien)
        if alien.full_only and not me.rules:
            return due(me, alien)
        has_spared = not alien.phases and Fate in alien.hears and board.ships(p, me.seat, RETURNING) > 0
        return me.in_role and (phase in alien.phases or has_spared)

    return [me for me in powers.in_play(p) if me.on and matters(me)]


def _just_called(p: Position, me: Power) -> bool:
    """It stays in view for as long as a zap would answer it."""
    use = p.encounter.uses.get(me.seat)
    return me.used and use is not None and max(use.moves) >= p.encounter.latest


def _in_order(p: Position, phase: Phase | None) -> Iterator[Timing]:
    """Several moments pass between two taps."""
    encounter = p.encounter
    if encounter.stage is Stage.START:
        yield from (Timing.TURN_START, Timing.REGROUP) if encounter.opens_turn else (Timing.REGROUP,)
    if encounter.stage is Stage.ALLIANCE and not encounter.invited and len(encounter.fleets) <= 1:
        yield from (Timing.AFTER_LAUNCH, Timing.BEFORE_INVITES)
    match phase:
        case "regroup":
            yield Timing.REGROUP
        case "destiny":
            yield Timing.AFTER_DESTINY if encounter.destiny else Timing.BEFORE_DESTINY
        case "launch":
            aimed = encounter.target or not p.tracked
            yield from (Timing.AFTER_DESTINY, Timing.AFTER_LAUNCH) if aimed else (Timing.AFTER_DESTINY,)
        case "alliance":
            yield Timing.ALLIANCE
        case "planning":
            yield from (Timing.AFTER_ALLIANCES, Timing.BEFORE_CARDS, Timing.BEFORE_REVEAL)
        case "reveal":
            yield from (Timing.AFTER_REVEAL, Timing.RESULT)
        case "resolution":
            yield from (Timing.RESULT, Timing.AFTER_ENCOUNTER) if encounter.outcome else (Timing.RESULT,)


def _set_off(p: Position) -> Iterator[tuple[Timing, int | None]]:
    """What has just happened, and to whom."""
    encounter = p.encounter
    yield from ((TRIGGERED[event.kind], event.seat) for event in encounter.triggers if event.kind in TRIGGERED)
    yield from ((Timing.LOSS, debt.seat) for debt in encounter.debts if isinstance(debt, Loss))
    if play := encounter.fresh_play:
        yield Timing.FLARE if play.card == "flare" else Timing.ARTIFACT, play.seat
    if p.depth is Depth.ENCOUNTERS and encounter.stage in (Stage.START, Stage.REGROUP):
        # The regroup ship is not entered at this depth.
        yield Timing.RETRIEVAL, encounter.offense
