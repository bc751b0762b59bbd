"""Opening an encounter, and with it perhaps a turn."""

from dataclasses import replace

from companion.games.cosmic.rules import board, powers
from companion.games.cosmic.rules.position import Encounter, Position, Stage


def begin(p: Position, offense: int, nth: int = 1) -> Position:
    for seat in p.seats:
        p = board.send_home(p, seat)
    stage = Stage.TURN if p.light else Stage.START
    p = replace(p, encounter=Encounter(p.encounter.number + 1, offense, nth, stage))
    if nth == 1 and not p.light:
        for me in powers.acting(p):
            if me.alien.on_turn:
                p = me.alien.on_turn(p, me)
    return p


def next_player(p: Position) -> int:
    return p.others(p.encounter.offense)[0]
