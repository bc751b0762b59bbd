"""The plain ways in which an encounter closes."""

from dataclasses import replace

from companion.games.cosmic.rules import board
from companion.games.cosmic.rules.events import Verdict
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import GATE, Outcome, Position, Report, Side, Stage


def close(p: Position, outcome: Outcome, verdict: Verdict | None = None) -> Position:
    verdict = verdict or Verdict({}, outcome)
    encounter = replace(p.encounter, stage=Stage.END, outcome=outcome, sums=verdict.sums, why=verdict.why)
    return replace(p, encounter=encounter, report=Report(outcome, verdict.totals))


def land_gate(p: Position) -> Position:
    if target := p.encounter.target:
        for seat in board.members(p, Side.OFFENSE):
            if n := board.ships(p, seat, GATE):
                deed = tell("do.land" if board.ships(p, seat, target) else "do.colony", n=n)
                p = board.land(p, seat, GATE, target, n).telling(seat, deed)
    return p
