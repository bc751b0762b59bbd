"""The plain ways in which an encounter closes."""

from dataclasses import replace

from companion.games.cosmic.rules import board
from companion.games.cosmic.rules.position import GATE, Outcome, Position, Report, Side, Stage, Term, add_up


def close(p: Position, outcome: Outcome, sums: dict[Side, tuple[Term, ...]] | None = None) -> Position:
    report = Report(outcome, add_up(sums) if sums else None)
    return replace(p.with_encounter(stage=Stage.END, outcome=outcome, sums=sums), report=report)


def land_gate(p: Position) -> Position:
    if target := p.encounter.target:
        for seat in board.members(p, Side.OFFENSE):
            p = board.land(p, seat, GATE, target, board.ships(p, seat, GATE))
    return p
