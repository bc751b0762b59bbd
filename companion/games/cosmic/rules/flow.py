"""Every question that is open in a position, and what answering one does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from companion.games.cosmic.rules import (
    artifacts,
    counts,
    debts,
    flares,
    fleets,
    hazards,
    light,
    powers,
    totals,
    victory,
)
from companion.games.cosmic.rules.asks import Ask, Effect, do, first_of_each_topic, nothing
from companion.games.cosmic.rules.encounter import Stage, Use
from companion.games.cosmic.rules.events import Counting, Opportunity
from companion.games.cosmic.rules.phases import alliance, deal, destiny, launch, planning, regroup, reveal, sequel
from companion.games.cosmic.rules.position import Position


def asks(p: Position) -> list[Ask]:
    if p.winners:
        return []
    if p.light:
        found = list(_phase(p.encounter.stage)(p))
    else:
        found = [*_play(p), *artifacts.asks(p), *flares.asks(p), *light.tallies(p)]
    return sorted(first_of_each_topic(found), key=lambda ask: not ask.required)


def _phase(stage: Stage) -> Callable[[Position], Iterable[Ask]]:
    return {
        Stage.START: regroup.start_asks,
        Stage.REGROUP: regroup.asks,
        Stage.DESTINY: destiny.asks,
        Stage.LAUNCH: launch.asks,
        Stage.ALLIANCE: alliance.asks,
        Stage.PLANNING: planning.asks,
        Stage.REVEAL: reveal.asks,
        Stage.DEAL: deal.asks,
        Stage.TERMS: deal.terms_asks,
        Stage.END: sequel.asks,
        Stage.TURN: light.asks,
    }[stage]


def _play(p: Position) -> list[Ask]:
    owed = [*debts.asks(p), *power_asks(p)]
    held_up = any(ask.required for ask in owed)
    phase = [ask for ask in _phase(p.encounter.stage)(p) if not (held_up and ask.waits)]
    return [
        *owed,
        *phase,
        *counts.asks(p),
        *destiny.warning_asks(p),
        *hazards.asks(p),
        *victory.asks(p),
        *([] if held_up else _ahead(p, phase)),
    ]


def power_asks(p: Position) -> list[Ask]:
    asking = powers.in_play(p, Opportunity)
    counting = () if p.tracked else powers.in_play(p, Counting)
    verdict = totals.verdict(p) if (asking or counting) and p.encounter.stage is Stage.REVEAL else None
    counted = powers.questions(p, Counting(verdict), counting)
    # What other powers offer may hang on the totals, so it waits until they are known.
    if any(ask.required for ask in counted):
        return counted
    return [*counted, *powers.questions(p, Opportunity(verdict), asking)]


def _ahead(p: Position, phase: list[Ask]) -> Iterator[Ask]:
    """Some stages need no tap to close them: an answer that belongs to the next one does it."""
    stage, needed = p.encounter.stage, {ask.kind for ask in phase if ask.required}
    if stage is Stage.START and not victory.winners_at_regroup(p):
        advance: Effect = regroup.open_regroup
    elif stage is Stage.LAUNCH and (planet := launch.obvious_target(p)):
        advance = do(fleets.aim, planet)
    elif stage is Stage.LAUNCH and launch.under_way(p):
        advance = launch.close
    elif stage is Stage.ALLIANCE and "invite" not in needed and alliance.can_close(p):
        advance = alliance.close
    else:
        return
    loading = any(fleet.loading for fleet in p.encounter.fleets.values())
    for ask in _play(debts.settle(p, advance(p))):
        # One stage ahead, and no further.
        if ask.advance is nothing:
            yield replace(ask, advance=advance, required=ask.required and not needed, closes_fleet=loading)


def answer(p: Position, ask: Ask, effect: Effect, move: int, *, cancelled: bool = False) -> Position:
    encounter = p.encounter
    uses = encounter.uses
    if ask.power is not None and not cancelled:
        so_far = uses[ask.power].moves if ask.continues and ask.power in uses else ()
        uses = {**uses, ask.power: Use((*so_far, move), automatic=False)}
    actions = encounter.actions if ask.chore else (*encounter.actions, move)
    p = p.with_encounter(replace(p.encounter, move=move, actions=actions, uses=uses))
    if ask.advance is not nothing:
        p = debts.settle(p, ask.advance(p))
    return debts.settle(p, effect(p))
