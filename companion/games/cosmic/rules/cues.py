"""Which powers the table is reminded of just now."""

from collections.abc import Iterator
from typing import Final

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import board, powers
from companion.games.cosmic.rules.alien import Phase, Timing
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import Fate
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.places import RETURNING
from companion.games.cosmic.rules.position import Depth, Position
from companion.games.cosmic.rules.power import Power

TRIGGERED: Final = {"lost": Timing.LOSS, "drew": Timing.DRAW, "collected": Timing.DRAW, "retrieved": Timing.RETRIEVAL}


def timely(p: Position, phase: Phase | None) -> list[Power]:
    """The base game's aliens are shown through the phases on their sheets, and the others at their moments."""
    now = {*_in_order(p, phase), *_set_off(p)}

    def matters(me: Power) -> bool:
        alien = ALIENS[me.id]
        # An ally's ships leave with the result, and its moment may come after that.
        due = not now.isdisjoint(alien.moments) and powers.in_role(p, me.seat, board.fought_for(p, me.seat), alien.role)
        if alien.expansion:
            # A game that names no boxes keeps them in view, and so does one whose phases are not followed.
            return not p.boxes or phase is None or _just_called(p, me) or due
        if alien.full_only and not me.rules and not alien.phases:
            return due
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


def _set_off(p: Position) -> Iterator[Timing]:
    encounter = p.encounter
    yield from (TRIGGERED[trigger.kind] for trigger in encounter.triggers if trigger.kind in TRIGGERED)
    if any(isinstance(debt, Loss) for debt in encounter.debts):
        yield Timing.LOSS
    if encounter.fresh_play:
        yield Timing.FLARE if encounter.fresh_play.card == "flare" else Timing.ARTIFACT
    if p.depth is Depth.ENCOUNTERS and encounter.stage in (Stage.START, Stage.REGROUP):
        # The regroup ship is not entered at this depth.
        yield Timing.RETRIEVAL
