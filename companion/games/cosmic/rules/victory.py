"""Who has won, and who is about to."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import board, powers
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import Winners, WinTime
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Settlement
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import players


class NamedWinners(Memory):
    """The table's word, where a power that is not played has a say. It may be that nobody has won."""

    seats: tuple[int, ...] | None = None


def score(p: Position, seat: int) -> int:
    """Foreign colonies, with one that was won in a deal and has yet to be given its ships."""
    promised = (debt.planet for debt in p.encounter.debts if isinstance(debt, Settlement) and debt.seat == seat)
    unsettled = (planet for planet in promised if board.owner(p, planet) != seat and not board.ships(p, seat, planet))
    return int(board.colony_worth(p, seat) + sum(board.world(p, planet).worth for planet in unsettled))


def leaders(p: Position) -> tuple[int, ...]:
    """Those who win if the game stops here: whoever has only to call the win, or else whoever is ahead."""
    due = winners_at_regroup(p) if p.encounter.stage is Stage.START else ()
    best = max(score(p, seat) for seat in p.seats)
    return due or winners(p) or tuple(seat for seat in p.seats if score(p, seat) == best)


def winners(p: Position) -> tuple[int, ...]:
    """Those who win if the encounter is over now. They share the win."""
    if (named := p.recall(NamedWinners).seats) is not None:
        return named
    found = powers.consult(p, Winners(WinTime.END))
    return tuple(seat for seat in p.seats if seat in found.seats or (found.by_colonies and score(p, seat) >= p.planets))


def winners_at_regroup(p: Position) -> tuple[int, ...]:
    return p.recall(NamedWinners).seats or tuple(sorted(set(powers.consult(p, Winners(WinTime.REGROUP)).seats)))


def asks(p: Position) -> Iterator[Ask]:
    """Between encounters the table may name the winners, or play on past a win that such a power denies."""
    if p.encounter.stage not in (Stage.START, Stage.END):
        return
    named = p.recall(NamedWinners).seats
    due = winners(p) if p.encounter.stage is Stage.END else named

    def name(p: Position, seats: tuple[int, ...] | None) -> Position:
        return p.remember(NamedWinners(seats=seats))

    def choices() -> Iterator[Choice]:
        so_far = named or ()
        others = [seat for seat in p.seats if seat not in so_far]
        for choice in each_player(others, lambda p, seat: name(p, tuple(sorted((*so_far, seat))))):
            yield replace(choice, label=tell("wins", players=(choice.label,), n=1), odds=0)
        if named is not None:
            yield Choice("clear", tell("clear"), do(name, None))
        elif due:
            yield Choice("nobody", tell("nobody-wins"), do(name, ()), odds=0)

    for me in powers.in_play(p):
        if ALIENS[me.id].decides_game:
            yield replace(me.offer("win", choices), power=None, chore=True, standing=not due)


def call(choice: str, seats: tuple[int, ...]) -> Choice:
    """The win is called by a tap, so that a last card or a correction can still come first."""
    return Choice(choice, tell("wins", players=players(seats), n=len(seats)), lambda p: replace(p, winners=seats))


def contenders(p: Position) -> tuple[int, ...]:
    """Those for whom this encounter could end the game."""
    if p.encounter.stage is Stage.END:
        return winners(p)
    by_power = powers.consult(p, Winners(WinTime.SOON)).seats
    reach = {seat: board.foreign_colonies(p, seat) + _could_land(p, seat) for seat in p.seats}
    return tuple(seat for seat in p.seats if reach[seat] >= p.planets or seat in by_power)


def at_stake(p: Position) -> tuple[int, ...]:
    """Those who gain a foreign colony if the offense wins."""
    target = p.encounter.target
    if target is None or p.encounter.resolved_in or p.encounter.outcome:
        return ()
    attackers = board.members(p, Side.OFFENSE)
    return tuple(seat for seat in attackers if not board.ships(p, seat, target) and board.owner(p, target) != seat)


def _could_land(p: Position, seat: int) -> bool:
    encounter = p.encounter
    if seat in encounter.main_players or encounter.target is None:
        # A deal can give a main player a colony anywhere.
        return encounter.stage is not Stage.DEAL or seat in encounter.main_players
    if board.ships(p, seat, encounter.target) or board.owner(p, encounter.target) == seat:
        return False
    decided = seat in encounter.declined or seat in encounter.fleets
    may_join = encounter.stage in (Stage.LAUNCH, Stage.ALLIANCE) and not decided
    return may_join or board.side_of(p, seat) is Side.OFFENSE
