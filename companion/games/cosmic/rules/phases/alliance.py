"""Invitations, which need entering only if a power depends on them, and allies."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Final

from companion.games.cosmic.rules import board, fleets, powers, subjects
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player
from companion.games.cosmic.rules.events import AlliesJoined, Permission, Permit
from companion.games.cosmic.rules.labels import side_name, tell
from companion.games.cosmic.rules.position import FULL_FLEET, Fleet, Position, Side, Stage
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
            elif not fleet and seat not in p.encounter.declined and board.colonies(p, seat):
                yield _join(p, seat)


def close(p: Position) -> Position:
    """Whoever has not joined by now has declined."""
    if p.encounter.stage is not Stage.ALLIANCE:
        return p
    sent = {seat: fleet for seat, fleet in p.encounter.fleets.items() if fleet.origin or seat == p.encounter.offense}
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
    if not _welcome(p, seat, side):
        return tell("warn.uninvited", player=player(seat), host=player(p.encounter.main(side)))
    # A table that skips the invitations is only catching up, and enters its allies in any order.
    behind = _outsiders(p)[_outsiders(p).index(seat) + 1 :]
    if len(p.encounter.invited) == len(Side) and any(other in p.encounter.fleets for other in behind):
        return tell("warn.out-of-order")
    return None


def _join(p: Position, seat: int) -> Ask:
    def join(p: Position, planets: tuple[str, ...], side: Side) -> Position:
        if not _invited(p, seat, side):
            for me, _ in powers.changes(p, Permission(seat, Permit.JOIN_UNINVITED)):
                p = powers.acted(p, me)
        return fleets.load(p.with_fleet(seat, Fleet(side)), seat, planets, last=bool(planets))

    def choices() -> Iterator[Choice]:
        yield Choice("decline", tell("ally.decline"), do(fleets.decline, seat))
        most, spare = fleets.limit(p, seat), board.spare_ships(board.colonies(p, seat), FULL_FLEET)
        for side in Side:
            objection, name = _objection(p, seat, side), side_name(side)
            empty, *sizes = (subjects.Fleet(side, n, subjects.Ships(seat, spare[:n])) for n in range(len(spare) + 1))
            for n, fleet in enumerate(sizes, start=1):
                label = tell("ally.join", side=name, n=n)
                choice = fleets.sending(p, f"{side}:{n}", label, fleet, partial(join, side=side))
                keys = (KEYS.index((side, n)),) if (side, n) in KEYS else ()
                yield replace(choice, warning=objection or fleets.too_many(n, most), keys=keys)
            if p.tracked:
                yield Choice(side.value, tell("ally.pick", side=name), do(join, (), side), objection, subject=empty)

    expected = any(_welcome(p, seat, side) for side in Side)
    return Ask("ally", seat, tell("ask.ally", player=player(seat)), choices, "decline", required=expected)


def _load(p: Position, seat: int, fleet: Fleet) -> Ask:
    way_out = [] if fleet.origin else [Choice("decline", tell("ally.decline"), do(fleets.decline, seat))]
    return Ask(
        "ally-ships",
        seat,
        tell(f"ask.ally-ships.{fleet.side}", player=player(seat)),
        lambda: [*fleets.choices(p, seat), *way_out],
        fleets.suggestion(p, seat),
        # One ship makes an ally. More may follow until the first card is entered.
        required=not fleet.origin,
        drafting=bool(fleet.origin),
        chore=True,
    )
