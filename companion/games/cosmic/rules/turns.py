"""Opening an encounter, and with it perhaps a turn."""

from dataclasses import replace

from companion.games.cosmic.rules import board, coarse, powers, victory
from companion.games.cosmic.rules.events import TurnStarted
from companion.games.cosmic.rules.position import Encounter, Position, Stage


def begin(p: Position, offense: int, nth: int = 1) -> Position:
    for seat in p.seats:
        p = board.send_home(p, seat)
    if not p.tracked:
        p = coarse.restock(p)
    stage = Stage.TURN if p.light else Stage.START
    kept = {name: memory for name, memory in p.memories.items() if memory.lasts_the_game}
    p = replace(p, encounter=Encounter(p.encounter.number + 1, offense, nth, stage), memories=kept)
    return powers.notify(p, TurnStarted()) if nth == 1 and not p.light else p


def resume(p: Position, offense: int) -> Position:
    """Start a turn after play that was not entered. A win that was reached there is called as an encounter ends."""
    started = begin(p, offense)
    return started.moved_on(Stage.END) if victory.winners(p) and not p.light else started


def next_player(p: Position) -> int:
    return p.others(p.encounter.offense)[0]
