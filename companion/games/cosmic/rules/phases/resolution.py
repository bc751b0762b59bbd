"""What a result does, in order: ships move, loot, compensation, extra losses, then returns and rewards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.cosmic.rules import board, hands, losses, outcomes, powers, totals, turns, victory
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.events import (
    Attacks,
    Bonuses,
    Ended,
    Fate,
    Payout,
    PayoutDue,
    Permit,
    ShipValue,
    Verdict,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Outcome, Position, Rewards, Side, Stage
from companion.games.cosmic.rules.power import Power
from companion.play.messages import Message, player


def resolve(p: Position) -> Position:
    ending = Ended(p, totals.verdict(p))
    judges = powers.in_play(p)
    p = p.with_encounter(replace(p.encounter, resolved_in=p.encounter.move, parties=board.parties(p))).moved_on(
        Stage.DEAL
    )
    for me in judges:
        shapes_result = any(rule.kind in (Attacks, ShipValue, Bonuses, Verdict) for rule in me.rules)
        if shapes_result and me.on and me.in_role and me.mandatory:
            p = powers.acted(p, me)
    if ending.outcome is Outcome.DEAL:
        return p

    reached_warp = {}
    for side in filter(ending.outcome.defeats, Side):
        for seat in board.members(ending.before, side):
            ships = [board.station(ending.before, seat)] * board.committed(ending.before, seat)
            p, fate = losses.lose(p, judges, ships, Fate(seat, len(ships), side=side, verdict=ending.verdict))
            reached_warp[seat] = fate.warp
    if ending.outcome is Outcome.OFFENSE_WINS:
        p = outcomes.land_gate(p)
    p = powers.notify(p, PayoutDue(ending.outcome), judges)
    if "ionic-gas" not in p.encounter.artifacts:
        p = _pay_out(p, ending, judges, reached_warp)
    return conclude(p, ending)


def _pay_out(p: Position, ending: Ended, judges: Sequence[Power], reached_warp: dict[int, int]) -> Position:
    for side in filter(ending.verdict.compensates, Side):
        seat = p.encounter.main(side)
        due = powers.consult(p, Payout(seat, reached_warp[seat], p.encounter.opponent(seat)), judges)
        if due.payer is not None:
            p = hands.hand_over(p, due.payer, seat, due.n)
    if ending.outcome is Outcome.DEFENSE_WINS:
        for seat in board.members(ending.before, Side.DEFENSE)[1:]:
            due = powers.consult(p, Payout(seat, board.committed(ending.before, seat)), judges)
            p = p.owing(Rewards(seat, due.n))
    return p


def conclude(p: Position, ending: Ended) -> Position:
    """Powers are judged as they stood before the result moved any ship."""
    return powers.notify(outcomes.close(p, ending.outcome, ending.verdict), ending, powers.in_play(ending.before))


def asks(p: Position) -> Iterator[Ask]:
    """The encounter is over: the game ends, the offense goes again, or the turn passes."""
    if winners := victory.winners(p):
        yield Ask("next", None, tell("ask.finish"), lambda: [victory.call("finish", winners)], "finish")
        return
    encounter, following = p.encounter, turns.next_player(p)
    objection = _objection(p)
    again = Choice("again", tell("next.again"), do(turns.begin, encounter.offense, encounter.nth + 1), objection)
    hand_on = Choice("pass", tell("next.pass", player=player(following)), do(turns.begin, following))
    eager = not objection and encounter.outcome and encounter.outcome.success
    choices = (again, hand_on) if eager else (hand_on, again)
    yield Ask("next", encounter.offense, tell("ask.next"), lambda: choices, choices[0].id)


def _objection(p: Position) -> Message | None:
    encounter = p.encounter
    if encounter.outcome is Outcome.CALLED_OFF or not hands.holds_cards(p, encounter.offense):
        return tell("warn.no-encounter-card")
    if powers.may(p, encounter.offense, Permit.GO_ON_WITH_THE_TURN):
        return None
    if encounter.nth > 1:
        return tell("warn.no-third")
    return None if encounter.outcome and encounter.outcome.success else tell("warn.no-success")
