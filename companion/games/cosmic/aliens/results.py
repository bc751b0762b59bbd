"""Aliens that change what a result costs or pays."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import board, hands
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player
from companion.games.cosmic.rules.hooks import Alien, Ending, Fate, Power, Role, Verdict, announce
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import REMOVED, Loss, Outcome, Position, Side

SPIFF_MARGIN: Final = 10


def _barbarian_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if verdict.outcome is not Outcome.OFFENSE_WINS or me.used(p):
        return None
    theirs = hands.size(p, p.encounter.opponent(me.seat))
    most = min(board.committed(p, me.seat), theirs)
    return me.ask(
        p,
        lambda: [Choice(f"cards:{n}", tell("cards", n=n), do(announce, me, n)) for n in range(most + 1)],
        required=most > 0,
        suggested=f"cards:{most}",
    )


def _loot(p: Position, me: Power, ending: Ending) -> Position:
    if ending.outcome is not Outcome.OFFENSE_WINS:
        return p
    defense = p.encounter.opponent(me.seat)
    p = hands.hand_over(p, defense, me.seat, sum(me.note(p) or ()))
    return hands.discard(p, defense, hands.size(p, defense))


def _smash(p: Position, me: Power, ending: Ending) -> Position:
    if me.side is None or ending.outcome.winner is not me.side or not ending.verdict.attacked(me.side):
        return p
    opponent = p.encounter.opponent(me.seat)
    return p.owing(Loss(opponent, board.committed(ending.before, me.seat), me.id, opponent))


def _mark_grudges(p: Position, me: Power) -> Position:
    loyal = [seat for seat, fleet in p.encounter.fleets.items() if fleet.side is me.side]
    invited = p.encounter.invited.get(me.side or Side.OFFENSE, ())
    return announce(p, me, *(seat for seat in invited if seat not in loyal))


def _take_revenge(p: Position, me: Power, ending: Ending) -> Position:
    content = ending.outcome is Outcome.DEAL or ending.outcome.winner is me.side
    for seat in (me.note(p) or ()) if me.on else ():
        fleet = p.encounter.fleets.get(seat)
        p = p.owing(Loss(seat, 1 if content else 4, me.id, seat, exempt=fleet.landed if fleet else ()))
    return p


def _hacker_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if me.used(p) or me.side is None or not verdict.compensates(me.side) or "ionic-gas" in p.encounter.artifacts:
        return None
    return me.ask(p, lambda: each_player(p.others(me.seat), lambda seat: do(announce, me, seat)))


def _spare(p: Position, fate: Fate) -> Fate:
    """With no colony to go back to, the ships reach the warp after all."""
    return replace(fate, warp=0, spared=fate.spared + fate.warp) if board.colonies(p, fate.seat) else fate


def _protect(p: Position, me: Power, fate: Fate) -> Fate:
    if fate.side is not me.side or fate.seat in p.encounter.main_players:
        return fate
    return _spare(p, fate) if me.seat == fate.seat or me.seat in p.encounter.main_players else fate


def _crushed(verdict: Verdict | None) -> bool:
    if verdict is None or verdict.outcome is not Outcome.DEFENSE_WINS or not (totals := verdict.totals):
        return False
    return abs(totals[Side.OFFENSE] - totals[Side.DEFENSE]) >= SPIFF_MARGIN


def _spiff_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if me.used(p) or not _crushed(verdict):
        return None
    return me.ask(p, lambda: [Choice("use", tell("use.spiff"), do(announce, me))])


def _crash_land(p: Position, me: Power, fate: Fate) -> Fate:
    if fate.seat == me.seat and fate.warp and me.used(p) and _crushed(fate.verdict):
        return replace(fate, warp=fate.warp - 1, landed=1)
    return fate


def _tick(p: Position, me: Power, ending: Ending) -> Position:
    if ending.outcome not in (Outcome.DEFENSE_WINS, Outcome.DEAL):
        return p
    return p.with_player(me.seat, tokens=max(0, p.players[me.seat].tokens - 1))


def _eradicate(p: Position, me: Power, fate: Fate) -> Fate:
    if fate.verdict is None or fate.verdict.outcome.winner is not me.side:
        return fate
    in_game = sum(p.players[fate.seat].ships.values()) - board.ships(p, fate.seat, REMOVED)
    removed = max(0, min(fate.warp, in_game - p.planets))
    return replace(fate, warp=fate.warp - removed, removed=removed)


ALIENS: Final = (
    Alien(
        "Barbarian", "green", Role.OFFENSE, ("resolution",), mandatory=True, asks_at_reveal=_barbarian_asks, loot=_loot
    ),
    Alien("Cudgel", "green", Role.MAIN, ("resolution",), mandatory=True, on_result=_smash),
    Alien(
        "Grudge",
        "red",
        Role.MAIN,
        ("alliance", "resolution"),
        mandatory=True,
        needs_invitations=True,
        on_alliances=_mark_grudges,
        on_result=_take_revenge,
    ),
    Alien(
        "Hacker",
        "green",
        Role.MAIN,
        ("resolution",),
        asks_at_reveal=_hacker_asks,
        payer=lambda p, me: next(iter(me.note(p) or ()), None),
    ),
    Alien("Observer", "green", Role.MAIN_OR_ALLY, ("resolution",), mandatory=True, order=3, ship_fate=_protect),
    Alien("Spiff", "green", Role.OFFENSE, ("resolution",), order=2, asks_at_reveal=_spiff_asks, ship_fate=_crash_land),
    Alien(
        "Tick-Tock",
        "yellow",
        Role.ANY,
        ("resolution",),
        mandatory=True,
        needs_setup=True,
        tokens=lambda planets: 2 * planets,
        on_result=_tick,
        wins_at_end=lambda p, me: p.players[me.seat].tokens == 0,
        nearly_wins=lambda p, me: p.players[me.seat].tokens == 1,
    ),
    Alien("Void", "red", Role.MAIN, ("resolution",), mandatory=True, order=1, ship_fate=_eradicate),
    Alien(
        "Zombie",
        "green",
        mandatory=True,
        order=3,
        frees_ships=True,
        ship_fate=lambda p, me, fate: _spare(p, fate) if fate.seat == me.seat else fate,
    ),
)
