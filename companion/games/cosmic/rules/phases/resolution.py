"""What a result does, in order: ships move, loot, compensation, extra losses, then returns and rewards."""

from collections.abc import Iterator

from companion.games.cosmic.rules import board, hands, losses, outcomes, powers, totals, turns, victory
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.hooks import Ending, Fate
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Outcome, Position, Rewards, Side, Stage
from companion.play.messages import Message, player


def resolve(p: Position) -> Position:
    ending = Ending(p, totals.verdict(p))
    judges = powers.acting(p)
    p = p.moved_on(Stage.DEAL, resolved_in=p.encounter.move)
    for me in judges:
        if me.on and me.alien.mandatory and me.alien.shapes_result:
            p = powers.acted(p, me)
    if ending.outcome is Outcome.DEAL:
        return p

    reached_warp = {}
    for side in filter(ending.outcome.defeats, Side):
        for seat in board.members(ending.before, side):
            ships = [board.station(ending.before, seat)] * board.committed(ending.before, seat)
            p, fate = losses.doom(p, judges, ships, Fate(seat, len(ships), side=side, verdict=ending.verdict))
            reached_warp[seat] = fate.warp
    if ending.outcome is Outcome.OFFENSE_WINS:
        p = outcomes.land_gate(p)
    for me in judges:
        if me.alien.loot:
            p = me.alien.loot(p, me, ending)
    if "ionic-gas" not in p.encounter.artifacts:
        p = _reward(_compensate(p, ending, reached_warp), ending)
    return conclude(p, ending)


def _rate(p: Position, seat: int) -> int:
    """A zap leaves this alone."""
    return max((me.alien.payout_rate for me in powers.held(p, seat) if not me.lost), default=1)


def _compensate(p: Position, ending: Ending, reached_warp: dict[int, int]) -> Position:
    for side in filter(ending.verdict.compensates, Side):
        seat = p.encounter.main(side)
        payer = p.encounter.opponent(seat)
        for me in powers.held(ending.before, seat):
            if me.alien.payer and (named := me.alien.payer(p, me)) is not None:
                payer = named
        p = hands.hand_over(p, payer, seat, reached_warp[seat] * _rate(ending.before, seat))
    return p


def _reward(p: Position, ending: Ending) -> Position:
    if ending.outcome is Outcome.DEFENSE_WINS:
        for seat in board.members(ending.before, Side.DEFENSE)[1:]:
            p = p.owing(Rewards(seat, board.committed(ending.before, seat) * _rate(ending.before, seat)))
    return p


def conclude(p: Position, ending: Ending) -> Position:
    """Powers are judged as they stood before the result moved any ship."""
    p = outcomes.close(p, ending.outcome, ending.verdict.sums)
    for me in powers.acting(ending.before):
        if me.alien.on_result and (changed := me.alien.on_result(p, me, ending)) is not p:
            p = powers.acted(changed, me)
    return p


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
    encounter, offense = p.encounter, p.players[p.encounter.offense]
    if encounter.outcome is Outcome.CALLED_OFF or not (offense.hand or offense.hoard):
        return tell("warn.no-encounter-card")
    if any(me.alien.endless_turn for me in powers.working(p, encounter.offense)):
        return None
    if encounter.nth > 1:
        return tell("warn.no-third")
    return None if encounter.outcome and encounter.outcome.success else tell("warn.no-success")
