"""Aliens that change which ships count, and for how much."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import (
    board,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, HeldShips, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player
from companion.games.cosmic.rules.counts import Count, needs
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import (
    Bases,
    Moved,
    Payout,
    SetUp,
    ShipValue,
    Verdict,
)
from companion.games.cosmic.rules.labels import side_name, signed, tell
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    Rule,
    adds,
    always,
    asks,
    asks_at_reveal,
    changes,
    counts_each,
    in_any_role,
    on,
    once_used,
    use,
)
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import Message, player, text


def _as_many_as_its_main_player(p: Position, me: Power) -> int:
    main = p.encounter.main(me.own_side)
    return me.consult(p, ShipValue(main, me.own_side, board.committed(p, main))).ships


GUARDIAN: Final = Alien(
    "Guardian",
    "green",
    Role.ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Its ships count for more when it is an ally.",
    power="As an ally, each of its ships counts in the total as the number of ships that its main player has in "
    "the encounter.",
    rules=(counts_each(_as_many_as_its_main_player),),
)


class Attracted(Memory):
    """The player who has to add ships."""

    seat: int | None = None


def _change_sides(p: Position, seat: int) -> Position:
    side = (board.side_of(p, seat) or Side.OFFENSE).other
    p = board.move(p, seat, board.station(p, seat), board.ally_station(side), board.committed(p, seat))
    return p.with_fleet(seat, replace(fleet, side=side)) if (fleet := p.encounter.fleets.get(seat)) else p


def _outside(p: Position, me: Power, seat: int) -> dict[str, int]:
    return {place: n for place, n in board.movable(p, seat, me.consult).items() if place != board.station(p, seat)}


def _magnet_asks(p: Position, me: Power) -> Ask | None:
    if me.used or not offers.after_alliances(p):
        return None
    n = board.committed(p, me.seat)
    others = [seat for seat in p.others(me.seat) if board.side_of(p, seat)]

    def match(p: Position, seat: int) -> Position:
        surplus = board.committed(p, seat) - n
        return board.withdraw(p, seat, surplus) if surplus > 0 else p.remember(Attracted(seat=seat))

    def choices() -> Iterator[Choice]:
        allies = [seat for seat in others if seat not in p.encounter.main_players]
        for choice in each_player(allies, lambda p, seat: _change_sides(use(p, me), seat)):
            yield replace(choice, label=tell("magnet.move", player=choice.label))
        for seat in others:
            if board.committed(p, seat) != n and not board.pledged(p, seat):
                yield offers.using(me, f"match:{seat}", tell("sum.ships", player=player(seat), n=n), do(match, seat))

    return me.offer("use", choices) if any(choices()) else None


def _add_asks(p: Position, me: Power) -> Ask | None:
    seat = p.recall(Attracted).seat
    if seat is None or p.encounter.stage is not Stage.PLANNING or not board.side_of(p, seat):
        return None
    n = board.committed(p, me.seat) - board.committed(p, seat)

    def add(p: Position, places: tuple[str, ...]) -> Position:
        return board.gather(p.remember(Attracted()), seat, places, board.station(p, seat))

    if n <= 0 or not (stock := _outside(p, me, seat)):
        return None
    return replace(
        offers.pick_ships(p, me, seat, stock, range(n, n + 1), add), seat=seat, required=True, continues=True
    )


MAGNET: Final = Alien(
    "Magnet",
    "green",
    Role.MAIN_OR_ALLY,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    decides=True,
    gist="Moves an ally to the other side.",
    power="Once alliances are formed, may do one of two things: move another player who is an ally to the other "
    "side, or make one player in the encounter add or withdraw ships until they have as many there as it "
    "has.",
    says={"magnet.move": text("{player} changes sides")},
    rules=(asks(_magnet_asks), asks(_add_asks, once_used)),
)


def _pay_double(p: Position, me: Power, due: Payout) -> Payout:
    return replace(due, each=2 * due.each) if due.seat == me.seat else due


MICRON_ALT: Final = Alien(
    "Micron (alternate timeline)",
    "green",
    Role.MAIN_OR_ALLY,
    ("alliance",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Each of its ships counts as two.",
    power="Each of its ships counts 2: in a total, for compensation and for rewards.",
    rules=(counts_each(lambda p, me: 2), changes(Payout, _pay_double)),
)

GHOSTS: Final = Count("ghosts", lambda p, me: board.ships(p, me.seat, me.sheet), most=10)


def _haunt(p: Position, me: Power, set_up: SetUp) -> Position:
    return board.gather(p, me.seat, board.system(p, me.seat), me.sheet)


def _sheet_as_colony(p: Position, me: Power, bases: Bases) -> Bases:
    return (
        replace(bases, places=(*bases.places, me.sheet)) if p.tracked and bases.seat == me.seat == me.keeper else bases
    )


def _fade(p: Position, me: Power, moved: Moved) -> Position:
    """Ships leave the sheet when their player no longer has the power."""
    for seat in p.seats:
        if seat != me.keeper or (me.lost and seat == me.seat):
            p = board.go_home(p, seat, me.sheet, board.ships(p, seat, me.sheet))
    return p


PHANTOM: Final = Alien(
    "Phantom",
    "green",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    setup="Put one ship from each planet on its sheet.",
    gist="Keeps ships on its sheet that add to its totals.",
    power="Starts with one ship from each planet on its sheet. As a main player its total gains 2 for each ship "
    "there, and nothing for its ships in the encounter, which still count for payouts. Returning ships "
    "may go to the sheet, and ships may be taken from it as from a colony. They go back to colonies if "
    "the power is lost.",
    keeps=(HeldShips(),),
    says={"count.ghosts": text("How many ships are on the Phantom’s sheet?")},
    rules=(
        on(SetUp, _haunt, always),
        changes(Bases, _sheet_as_colony, in_any_role),
        on(Moved, _fade, always),
        needs(GHOSTS),
        counts_each(lambda p, me: 0),
        adds(lambda p, me: 2 * GHOSTS.value(p, me)),
    ),
)


class Grasped(Memory):
    side: Side | None = None
    value: int = 0


def _tentacle_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    sums = {side: sum(map(int, str(abs(card)))) for side, card in verdict.shown.items() if isinstance(card, int)}
    if me.used or not sums:
        return None

    def label(side: Side) -> Message:
        return tell("reinforce", side=side_name(side), value=signed(sums[side]))

    choices = offers.each_side(sums, label, lambda p, side: use(p, me).remember(Grasped(side=side, value=sums[side])))
    return me.offer("card", lambda: choices, me.side if me.side in sums else None, required=verdict.sums is not None)


def _digits(side: Side) -> Rule:
    return adds(lambda p, me: p.recall(Grasped).value if p.recall(Grasped).side is side else 0, side)


TENTACLE: Final = Alien(
    "Tentacle",
    "green",
    Role.MAIN_OR_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Adds a revealed card’s digits to its side’s total.",
    power="After the reveal it must pick one of the two cards that has a number, a morph’s copy too. The digits "
    "of that number are added to the total of that card’s side: 15 gives 6 more.",
    rules=(asks_at_reveal(_tentacle_asks), *map(_digits, Side)),
)
