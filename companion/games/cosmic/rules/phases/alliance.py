"""Invitations, which need entering only if a power depends on them, and allies."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Final

from companion.games.cosmic.rules import board, fleets, powers, subjects
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player
from companion.games.cosmic.rules.encounter import Fleet, Stage
from companion.games.cosmic.rules.events import AlliesJoined, FleetLimit, Permission, Permit
from companion.games.cosmic.rules.labels import side_name, tell
from companion.games.cosmic.rules.places import FULL_FLEET
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import Message, player

# What a seat's seven keys send. Three ships for the defense has to be tapped.
KEYS: Final = (*((Side.OFFENSE, n) for n in (1, 2, 3, 4)), *((Side.DEFENSE, n) for n in (1, 2, 4)))


def asks(p: Position) -> Iterator[Ask]:
    invitations = [_invite(p, side) for side in Side if side not in p.encounter.invitations_closed]
    yield from invitations
    if not any(ask.required for ask in invitations):
        for seat in _outsiders(p):
            fleet = p.encounter.fleets.get(seat)
            if fleet and fleet.loading:
                yield _load(p, seat, fleet)
            elif _undecided(p, seat):
                yield _join(p, seat)


def _undecided(p: Position, seat: int) -> bool:
    answered = seat in p.encounter.fleets or seat in p.encounter.declined
    return not answered and bool(board.takeable(p, seat, powers.consult))


def left_out(p: Position) -> tuple[int, ...]:
    """Those who had not answered when play went on, for as long as their ships could still count."""
    if p.encounter.allied_in is None or p.encounter.stage not in (Stage.PLANNING, Stage.REVEAL):
        return ()
    return tuple(seat for seat in _outsiders(p) if open_sides(p, seat))


def open_sides(p: Position, seat: int) -> list[Side]:
    """Those that a player who has not answered yet could join."""
    silent = not board.side_of(p, seat) and _undecided(p, seat)
    return [side for side in Side if silent and _welcome(p, seat, side)]


def can_close(p: Position) -> bool:
    """Nobody who has to join is still to send ships."""
    undecided = (seat for seat in _outsiders(p) if seat not in p.encounter.declined)
    loading = (seat for seat in undecided if p.encounter.fleets.get(seat, Fleet(Side.OFFENSE)).loading)
    return not powers.in_play(p, FleetLimit) or all(fleets.size(p, seat) >= fleets.least(p, seat) for seat in loading)


def close(p: Position) -> Position:
    """Whoever has not joined by now has declined."""
    if p.encounter.stage is not Stage.ALLIANCE:
        return p
    sent = {seat: fleet for seat, fleet in p.encounter.fleets.items() if fleet.origin or not fleet.loading}
    closed = replace(p.encounter, stage=Stage.PLANNING, fleets=sent, allied_in=p.encounter.move)
    return powers.notify(p.with_encounter(closed), AlliesJoined())


def _outsiders(p: Position) -> tuple[int, ...]:
    return board.timing_order(p)[len(Side) :]


def _invite(p: Position, side: Side) -> Ask:
    encounter, host = p.encounter, p.encounter.main(side)
    guests = encounter.invited.get(side, ())

    def invite(p: Position, seats: tuple[int, ...], *, last: bool) -> Position:
        closed = (*p.encounter.invitations_closed, *([side] if last else []))
        return p.with_encounter(
            replace(p.encounter, invited={**p.encounter.invited, side: seats}, invitations_closed=closed)
        )

    def choices() -> Iterator[Choice]:
        late = len(encounter.fleets) > 1 or (side is Side.OFFENSE and encounter.invited.get(Side.DEFENSE))
        warning = tell("warn.too-late") if late else None
        yield Choice("everyone", tell("invite.everyone"), do(invite, _outsiders(p), last=True), warning)
        yield Choice("done", tell("done" if guests else "invite.nobody"), do(invite, guests, last=True))
        others = [seat for seat in _outsiders(p) if seat not in guests]
        for choice in each_player(others, lambda p, seat: invite(p, (*guests, seat), last=False)):
            yield replace(choice, warning=warning)

    needed = powers.may(p, host, Permit.HAVE_INVITATIONS_ENTERED)
    suggested = ("done" if guests else "everyone") if needed else None
    text = tell("ask.invite", player=player(host))
    return Ask("invite", host, text, choices, suggested, required=needed, drafting=bool(guests), standing=True)


def _invited(p: Position, seat: int, side: Side) -> bool:
    return seat in p.encounter.invited.get(side, (seat,))


def _welcome(p: Position, seat: int, side: Side) -> bool:
    return _invited(p, seat, side) or powers.may(p, seat, Permit.JOIN_UNINVITED)


def _objection(p: Position, seat: int, side: Side) -> Message | None:
    if bound_to := fleets.orders(p, seat).bound_to:
        return None if side is bound_to else _bound(p, seat, bound_to)
    if not _welcome(p, seat, side):
        return tell("warn.uninvited", player=player(seat), host=player(p.encounter.main(side)))
    # A table that skips the invitations is only catching up, and enters its allies in any order.
    behind = _outsiders(p)[_outsiders(p).index(seat) + 1 :]
    if len(p.encounter.invited) == len(Side) and any(_joined_freely(p, other) for other in behind):
        return tell("warn.out-of-order")
    return None


def _joined_freely(p: Position, seat: int) -> bool:
    return seat in p.encounter.fleets and not fleets.orders(p, seat).bound_to


def _bound(p: Position, seat: int, side: Side) -> Message:
    return tell("warn.must-join", player=player(seat), host=player(p.encounter.main(side)))


def _join(p: Position, seat: int) -> Ask:
    def join(p: Position, planets: tuple[str, ...], side: Side) -> Position:
        if not _invited(p, seat, side):
            for me, _ in powers.changes(p, Permission(seat, Permit.JOIN_UNINVITED)):
                p = powers.acted(p, me)
        p = p.with_fleet(seat, Fleet(side, pledged=not planets and not most))
        return fleets.load(p, seat, planets, last=bool(planets) or not most)

    orders, fewest = fleets.orders(p, seat), fleets.least(p, seat)
    most, bound_to = orders.most, orders.bound_to if fewest else None

    def choices() -> Iterator[Choice]:
        yield Choice(
            "decline", tell("ally.decline"), do(board.decline, seat), _bound(p, seat, bound_to) if bound_to else None
        )
        spare = board.spare_ships(fleets.stock(p, seat), FULL_FLEET)
        for side in Side:
            objection, name = _objection(p, seat, side), side_name(side)
            empty, *sizes = (subjects.Fleet(side, n, subjects.Ships(seat, spare[:n])) for n in range(len(spare) + 1))
            for n, fleet in enumerate(sizes, start=1):
                label = tell("ally.join", side=name, n=n)
                warning = objection or fleets.too_many(n, most) or fleets.too_few(n, fewest)
                keys = (KEYS.index((side, n)),) if (side, n) in KEYS else ()
                yield fleets.sending(p, f"{side}:{n}", label, fleet, partial(join, side=side), warning, keys)
            if p.tracked or not most:
                yield Choice(
                    side.value,
                    tell("ally.pick", side=name) if most else name,
                    do(join, (), side),
                    objection,
                    subject=empty,
                )

    expected = bound_to is not None or any(_welcome(p, seat, side) for side in Side)
    suggested = f"{bound_to}:{fewest}" if bound_to else "decline"
    return Ask("ally", seat, tell("ask.ally", player=player(seat)), choices, suggested, required=expected)


def _load(p: Position, seat: int, fleet: Fleet) -> Ask:
    way_out = [] if fleet.origin else [Choice("decline", tell("ally.decline"), do(board.decline, seat))]
    return Ask(
        "ally-ships",
        seat,
        tell(f"ask.ally-ships.{fleet.side}", player=player(seat)),
        lambda: [*fleets.choices(p, seat), *way_out],
        fleets.suggestion(p, seat),
        # One ship makes an ally. More may follow until the first card is entered.
        required=len(fleet.origin) < max(1, fleets.least(p, seat)),
        drafting=bool(fleet.origin),
        chore=True,
    )
