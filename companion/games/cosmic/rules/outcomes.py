"""The plain ways in which an encounter closes."""

from dataclasses import replace

from companion.games.cosmic.rules import board, hands
from companion.games.cosmic.rules.encounter import Stage, Trigger
from companion.games.cosmic.rules.events import Consult, Landing, Verdict
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Founding
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Outcome, Report, Side


def close(p: Position, outcome: Outcome, verdict: Verdict | None = None) -> Position:
    verdict, p = verdict or Verdict({}, outcome), hands.take_back(p)
    encounter = replace(p.encounter, stage=Stage.END, outcome=outcome, sums=verdict.sums, why=verdict.why)
    return replace(p, encounter=encounter, report=Report(outcome, verdict.totals))


def call_off(p: Position) -> Position:
    return close(p.moved_on(Stage.END), Outcome.CALLED_OFF)


def concede(p: Position, consult: Consult) -> Position:
    return close(land_gate(p, consult), Outcome.CONCEDED)


def land_gate(p: Position, consult: Consult) -> Position:
    """In timing order, as far as there is room. Ships that stay on the gate go home."""
    target = p.encounter.target
    if target is None:
        return p
    arriving = ((seat, board.committed(p, seat, Side.OFFENSE)) for seat in board.members(p, Side.OFFENSE))
    for landing in [consult(p, Landing(*ships)) for ships in arriving]:
        seat, source = landing.seat, board.station(p, landing.seat, Side.OFFENSE)
        if landing.ships and landing.elsewhere:
            p = p.owing(Founding(seat, landing.elsewhere, source, landing.ships, whole=True))
        elif n := board.room(p, target, landing.ships):
            deed = tell("do.land" if board.ships(p, seat, target) else "do.colony", n=n)
            p = board.land(p, seat, source, target, n).telling(seat, deed)
            p = p.after(Trigger("landed", seat, n, planet=target))
    return p
