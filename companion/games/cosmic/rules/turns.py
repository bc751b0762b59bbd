"""Opening an encounter, and with it perhaps a turn."""

from dataclasses import replace

from companion.games.cosmic.rules import board, coarse, hands, powers, victory
from companion.games.cosmic.rules.encounter import Encounter, Interrupted, Stage
from companion.games.cosmic.rules.events import TurnStarted
from companion.games.cosmic.rules.position import Position


def begin(
    p: Position, offense: int, nth: int = 1, *, interrupted: tuple[Interrupted, ...] = (), resumed: bool = False
) -> Position:
    p = hands.take_back(p)
    for seat in p.seats:
        p = board.send_home(p, seat)
    if not p.tracked:
        p = coarse.restock(p)
    stage = Stage.TURN if p.light else Stage.START
    kept = {name: memory for name, memory in p.memories.items() if memory.lasts_the_game}
    p = replace(
        p, encounter=Encounter(p.encounter.number + 1, offense, nth, stage, interrupted, resumed), memories=kept
    )
    return powers.notify(p, TurnStarted()) if p.encounter.opens_turn and not p.light else p


def resume(p: Position, offense: int) -> Position:
    """Start a turn after play that was not entered. A win that was reached there is called as an encounter ends."""
    started = begin(p, offense)
    return started.moved_on(Stage.END) if victory.winners(p) and not p.light else started


def next_player(p: Position) -> int:
    return p.others(p.encounter.whose_turn)[0]
