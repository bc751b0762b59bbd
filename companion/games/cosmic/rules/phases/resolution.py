"""What a result does, in order: ships move, loot, compensation, extra losses, then returns and rewards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from companion.games.cosmic.rules import board, hands, kickers, losses, outcomes, powers, totals
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import (
    Attacks,
    Bonuses,
    Cards,
    Casualties,
    Ended,
    Fate,
    Landing,
    Payout,
    PayoutDue,
    ShipValue,
    Verdict,
)
from companion.games.cosmic.rules.owed import Loss, Rewards
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.power import Power
from companion.games.cosmic.rules.sides import Outcome, Side

# The ships that reach the warp, by side and seat.
Fallen: TypeAlias = dict[Side, dict[int, int]]


def resolve(p: Position) -> Position:
    """Powers are judged as they stood before the result moved any ship."""
    verdict, judges = totals.verdict(p), powers.in_play(p)
    p = p.with_encounter(
        replace(p.encounter, resolved_in=p.encounter.move, final_cards=verdict.cards, parties=board.parties(p))
    )
    p = _note_uses(p.moved_on(Stage.DEAL), judges)
    if verdict.outcome is Outcome.DEAL:
        for side in Side:
            p = board.withdraw(p, p.encounter.main(side.other), side=side)
        return p

    # What winning costs comes first, so everything else counts the ships that are left.
    fallen: Fallen = {}
    if winner := verdict.outcome.winner:
        p, fallen[winner] = _suffer(p, judges, verdict, winner)
    ending = Ended(p, verdict)
    for side in filter(verdict.outcome.defeats, Side):
        p, fallen[side] = _suffer(p, judges, verdict, side)
    if verdict.outcome is Outcome.OFFENSE_WINS:
        p = outcomes.land_gate(p, partial(powers.consult, among=judges))
    p = powers.notify(p, PayoutDue(ending.before, verdict.outcome), judges)
    if winner and "ionic-gas" not in p.encounter.artifacts:
        p = _reward(_compensate(p, verdict, judges, winner, fallen[winner.other]), ending, judges, fallen)
    return conclude(p, ending, judges)


def _note_uses(p: Position, judges: Sequence[Power]) -> Position:
    shaping = (Cards, Attacks, ShipValue, Bonuses, Verdict, Casualties, Landing)
    for me in judges:
        if me.on and me.in_role and me.mandatory and any(rule.kind in shaping for rule in me.rules):
            p = powers.acted(p, me)
    return p


def _suffer(p: Position, judges: Sequence[Power], verdict: Verdict, side: Side) -> tuple[Position, dict[int, int]]:
    beaten = verdict.outcome.defeats(side) and side not in verdict.saved
    fallen = {}
    for seat in board.members(p, side):
        ships = (board.station(p, seat, side),) * board.committed(p, seat, side) if beaten else ()
        toll = powers.consult(p, Casualties(seat, side, verdict, ships), judges)
        fate = Fate(seat, len(toll.places), side=side, verdict=verdict)
        if beaten or toll.places:
            p, fate = losses.lose(p, judges, toll.places, fate)
        fallen[seat] = fate.warp
        if toll.extra:
            extra = Loss(seat, toll.extra, "defeat", seat, side=side)
            # They are picked later, but are paid for now.
            n = min(extra.n, losses.stock(p, extra).total())
            fallen[seat] += powers.consult(p, losses.fate_of(p, extra, n, verdict.outcome), judges).warp
            p = p.owing(extra)
    return p, fallen


def _compensate(p: Position, verdict: Verdict, judges: Sequence[Power], winner: Side, lost: dict[int, int]) -> Position:
    side, payer = winner.other, p.encounter.main(winner)
    for seat, ships in lost.items():
        due = powers.consult(p, kickers.compensation(p.encounter, verdict, seat, side, ships), judges)
        if due.n < 0:
            p = hands.hand_over(p, seat, payer, -due.n, "collected")
        elif due.payer is not None:
            drawn = min(due.n, due.from_deck)
            p = hands.hand_over(hands.draw(p, seat, drawn), due.payer, seat, due.n - drawn, "collected")
    return p


def _reward(p: Position, ending: Ended, judges: Sequence[Power], fallen: Fallen) -> Position:
    for side in Side:
        others = sum(fallen.get(side.other, {}).values())
        for seat in board.members(ending.before, side):
            earned = side is Side.DEFENSE and ending.verdict.won(side) and seat != p.encounter.defense
            ships = board.committed(ending.before, seat, side)
            due = powers.consult(p, Payout(seat, side, ending.verdict, ships, int(earned), fallen=others), judges)
            if due.n > 0:
                p = p.owing(Rewards(seat, due.n))
    return p


def resettle(p: Position) -> Position:
    ending, judges = Ended(p, Verdict({}, Outcome.RESETTLED)), powers.in_play(p)
    return conclude(_reward(outcomes.land_gate(p, powers.consult), ending, judges, {}), ending, judges)


def conclude(p: Position, ending: Ended, judges: Sequence[Power]) -> Position:
    return powers.notify(outcomes.close(p, ending.outcome, ending.verdict), ending, judges)
