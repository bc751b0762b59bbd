"""The encounter is over: the game ends, someone has another, or the turn passes."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.rules import hands, powers, turns, victory
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.encounter import Interrupted
from companion.games.cosmic.rules.events import Permit
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Outcome
from companion.play.messages import Message, player


def asks(p: Position) -> Iterator[Ask]:
    if winners := victory.winners(p):
        yield Ask("next", None, tell("ask.finish"), lambda: [victory.call("finish", winners)], "finish")
        return
    waiting = p.encounter.interrupted or (_as_it_stands(p),)
    stood, claimant = waiting[-1], p.encounter.claimed_by
    if claimant is not None:
        label = tell("next.extra", player=player(claimant))
        seat, choices = claimant, [Choice("pass", label, do(turns.begin, claimant, interrupted=waiting))]
    elif not stood.over:
        afresh = do(turns.begin, stood.offense, stood.nth, interrupted=waiting[:-1], resumed=True)
        seat, choices = stood.offense, [Choice("pass", tell("next.pass", player=player(stood.offense)), afresh)]
    else:
        seat, choices = stood.offense, _again_or_pass(p, stood)
    yield Ask("next", seat, tell("ask.next"), lambda: choices, choices[0].id)


def _again_or_pass(p: Position, stood: Interrupted) -> list[Choice]:
    # A card in a pile beside the hand does not allow another encounter.
    objection = stood.objection if hands.size(p, stood.offense) else tell("warn.no-encounter-card")
    following = p.others(stood.offense)[0]
    again = Choice("again", tell("next.again"), do(turns.begin, stood.offense, stood.nth + 1), objection)
    hand_on = Choice("pass", tell("next.pass", player=player(following)), do(turns.begin, following))
    return [again, hand_on] if stood.success and not objection else [hand_on, again]


def _as_it_stands(p: Position) -> Interrupted:
    encounter = p.encounter
    won = encounter.outcome is not None and encounter.outcome.success
    stood = Interrupted(encounter.offense, encounter.nth, over=True)
    stood = replace(stood, success=won or powers.may(p, encounter.offense, Permit.COUNT_A_SUCCESS))
    return replace(stood, objection=_objection(p, stood))


def _objection(p: Position, stood: Interrupted) -> Message | None:
    if p.encounter.outcome is Outcome.CALLED_OFF:
        return tell("warn.no-encounter-card")
    if powers.may(p, stood.offense, Permit.GO_ON_WITH_THE_TURN):
        return None
    if stood.nth > 1:
        return tell("warn.no-third")
    return None if stood.success else tell("warn.no-success")
