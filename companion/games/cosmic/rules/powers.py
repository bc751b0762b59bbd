"""Which powers are in play, and putting events and queries to them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from companion.games.cosmic.aliens import ALIENS, as_played, seated_as
from companion.games.cosmic.rules import board
from companion.games.cosmic.rules.alien import Alien, Role
from companion.games.cosmic.rules.asks import Ask
from companion.games.cosmic.rules.encounter import Stage, Use
from companion.games.cosmic.rules.events import Event, Opportunity, Permission, Permit, Query, SetUp
from companion.games.cosmic.rules.owed import Duty
from companion.games.cosmic.rules.position import FULL_HAND, Position, Switch
from companion.games.cosmic.rules.power import Power, Rule
from companion.games.cosmic.rules.sides import Side

Q = TypeVar("Q", bound=Query)


def in_role(p: Position, seat: int, side: Side | None, role: Role) -> bool:
    offense, defense = seat == p.encounter.offense, seat == p.encounter.defense
    main = offense or defense
    match role:
        case Role.ANY:
            return True
        case Role.MAIN:
            return main
        case Role.MAIN_OR_ALLY:
            return side is not None
        case Role.OFFENSE:
            return offense
        case Role.DEFENSE:
            return defense
        case Role.NOT_OFFENSE:
            return not offense
        case Role.NOT_DEFENSE:
            return not defense
        case Role.NOT_MAIN:
            return not main
        case Role.ALLY:
            return side is not None and not main
        case Role.OFFENSIVE_SIDE:
            return side is Side.OFFENSE
        case Role.OFFENSE_OR_ALLY:
            return side is not None and not defense
        case Role.MAIN_OR_OFFENSIVE_ALLY:
            return main or side is Side.OFFENSE
        case Role.OUTSIDER:
            return side is None
        case Role.OFFENSE_OR_OUTSIDER:
            return offense or side is None


def _power(p: Position, seat: int, alien: Alien, keeper: int) -> Power:
    side = board.side_of(p, seat)
    return Power(
        seat,
        alien.id,
        alien.title,
        alien.brief,
        alien.rules if p.tracked or not alien.full_only else (),
        alien.mandatory,
        side=side,
        in_role=in_role(p, seat, side, alien.role),
        lost=alien.is_lost(p, seat),
        zapped=seat in p.encounter.zapped and not (alien.never_zapped and alien.rules),
        used=alien.id in p.encounter.used,
        keeper=keeper,
        consult=consult,
    )


def _holder(p: Position, keeper: int, name: str) -> int:
    """A borrower who loses their own power gives the other back."""
    borrower = p.encounter.lent.get(name)
    if borrower is None or any(ALIENS[own].is_lost(p, borrower) for own in p.players[borrower].aliens):
        return keeper
    return borrower


def held(p: Position, seat: int) -> list[Power]:
    """The powers on a player's own sheets. One that has been borrowed is off until the encounter ends."""
    own = (_power(p, seat, as_played(p, name), seat) for name in p.players[seat].aliens)
    return [me if _holder(p, seat, me.id) == seat else replace(me, zapped=True) for me in own]


def in_play(p: Position, hearing: type | None = None) -> tuple[Power, ...]:
    """Every power, or those with a rule for one kind of event or query, in the order in which they act."""
    return p.derive(_in_play) if hearing is None else _in_play(p, hearing)


def _in_play(p: Position, hearing: type | None = None) -> tuple[Power, ...]:
    found = [
        (_holder(p, keeper, name), alien, keeper)
        for keeper, seated in enumerate(p.players)
        for name in seated.aliens
        if (alien := as_played(p, name)) and (hearing is None or hearing in alien.hears)
    ]
    if len(found) > 1:
        timing = board.timing_order(p)
        found.sort(key=lambda seated: (seated[1].order, timing.index(seated[0])))
    return tuple(_power(p, *seated) for seated in found)


def may_decide(p: Position) -> list[Power]:
    """The powers that could change this encounter's result, and that the table plays from their sheets."""

    def applies(me: Power) -> bool:
        wider = ALIENS[me.id].decides_as
        return in_role(p, me.seat, me.side, wider) if wider else me.on and me.in_role

    unplayed = (me for me in in_play(p) if not me.rules and ALIENS[me.id].expansion)
    return [me for me in unplayed if ALIENS[me.id].decides and applies(me)]


def _rules(p: Position, kind: type, among: Sequence[Power] | None) -> Iterator[tuple[Power, Rule]]:
    for me in in_play(p, kind) if among is None else among:
        yield from ((me, rule) for rule in me.rules if rule.kind is kind and rule.when(me))


def notify(p: Position, event: Event, among: Sequence[Power] | None = None) -> Position:
    """`among` gives the powers as they stood earlier: one still acts on the loss that costs its player the power."""
    for me, rule in _rules(p, type(event), among):
        after: Position = rule.run(p, me, event)
        p = acted(after, me) if (event.undone_by_zap or rule.undone_by_zap) and after is not p else after
    return p


def changes(p: Position, query: Q, among: Sequence[Power] | None = None) -> Iterator[tuple[Power, Q]]:
    """Each power that changes the answer to a query, with the answer as it leaves it."""
    for me, rule in _rules(p, type(query), among):
        before, query = query, rule.run(p, me, query)
        if query != before:
            yield me, query


def consult(p: Position, query: Q, among: Sequence[Power] | None = None) -> Q:
    for me, rule in _rules(p, type(query), among):
        query = rule.run(p, me, query)
    return query


def may(p: Position, seat: int, permit: Permit) -> bool:
    return consult(p, Permission(seat, permit)).granted


def questions(p: Position, occasion: Opportunity | Duty, among: Sequence[Power]) -> list[Ask]:
    return [ask for me, rule in _rules(p, type(occasion), among) if (ask := rule.run(p, me, occasion))]


def acted(p: Position, me: Power) -> Position:
    """Mark that a power took effect in this move, so that a zap can still undo it.

    One that was used by choice is undone by cancelling that choice, which is marked already.
    """
    if me.used and not me.mandatory:
        return p
    uses = {**p.encounter.uses, me.seat: Use((p.encounter.move,), automatic=True)}
    return p.with_encounter(replace(p.encounter, uses=uses))


def switch(p: Position, seat: int, to: Switch) -> Position:
    return p.with_player(seat, replace(p.players[seat], switch=to))


def equip(p: Position, seat: int, name: str | None) -> Position:
    """Give a player an alien, with what it starts the game with. Until play begins that includes ships and planets."""
    was, p = held(p, seat), seated_as(p, seat, name)
    unplayed = p.encounter.number <= 1 and p.encounter.stage is Stage.START and p.tracked
    if not unplayed or not any(rule.kind is SetUp for me in (*was, *held(p, seat)) for rule in me.rules):
        return p
    p = replace(p, worlds={planet: world for planet, world in p.worlds.items() if world.system != seat})
    p = p.with_player(seat, replace(p.players[seat], ships=board.starting_ships(p, seat), hand=FULL_HAND))
    return notify(p, SetUp(), held(p, seat))
