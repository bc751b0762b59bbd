"""Whose powers apply just now."""

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import board
from companion.games.cosmic.rules.hooks import Power, Role
from companion.games.cosmic.rules.position import Position, Use


def homes_needed(p: Position) -> int:
    """With fewer home colonies than this a player's power is lost."""
    return p.planets - 2


def held(p: Position, seat: int) -> list[Power]:
    player = p.players[seat]
    if player.alien is None:
        return []
    homeless = not p.light and board.home_colonies(p, seat) < homes_needed(p)
    side, zapped = board.side_of(p, seat), seat in p.encounter.zapped
    found = []
    for name in filter(None, (player.alien, player.incarnation)):
        alien = ALIENS[name]
        lost = homeless and not alien.never_lost if player.switch == "auto" else player.switch == "off"
        found.append(Power(seat, alien, name, side, lost, zapped))
    return found


def in_role(p: Position, me: Power) -> bool:
    match me.alien.role:
        case Role.OFFENSE:
            return me.seat == p.encounter.offense
        case Role.MAIN:
            return me.seat in p.encounter.main_players
        case Role.MAIN_OR_ALLY:
            return me.side is not None
        case Role.NOT_OFFENSE:
            return me.seat != p.encounter.offense
        case Role.NOT_MAIN:
            return me.seat not in p.encounter.main_players
        case Role.ANY:
            return True


def working(p: Position, seat: int) -> list[Power]:
    """A player's powers that are neither lost nor zapped, whatever part the player has in the encounter."""
    return [me for me in held(p, seat) if me.on]


def acting(p: Position) -> list[Power]:
    """The powers whose hooks are called, in the order in which they are."""
    found = [
        me
        for seat in board.timing_order(p)
        for me in held(p, seat)
        if in_role(p, me) and (me.on or me.used(p) or (me.alien.outlasts_zap and not me.lost))
    ]
    return sorted(found, key=lambda me: me.alien.order)


def acted(p: Position, me: Power) -> Position:
    """Mark that a power took effect in this move, so that a zap can still undo it.

    One that was used by choice is undone by cancelling that choice, which is marked already.
    """
    if me.used(p) and not me.alien.mandatory:
        return p
    return p.with_encounter(uses={**p.encounter.uses, me.seat: Use((p.encounter.move,), automatic=True)})


def equip(p: Position, seat: int, alien: str | None) -> Position:
    """Give a player an alien, with what it starts the game with."""
    facts = ALIENS[alien] if alien else None
    tokens = facts.tokens(p.planets) if facts and facts.tokens else 0
    return p.with_player(seat, alien=alien, incarnation=None, tokens=tokens, hoard=facts.hoard if facts else 0)
