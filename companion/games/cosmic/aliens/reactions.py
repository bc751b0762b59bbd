"""Aliens that answer an event, whenever it happens."""

from collections import Counter
from collections.abc import Iterator
from typing import Final

from companion.games.cosmic.rules import board, hands
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player
from companion.games.cosmic.rules.hooks import Alien, Fate, Power, redraft
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import FULL_HAND, REMOVED, RETURNING, WARP, Duty, Event, Loss, Position
from companion.play.messages import player, players


def _by_others(p: Position, me: Power, kind: str) -> list[Event]:
    return [event for event in p.encounter.events if event.kind == kind and event.seat != me.seat]


def _answered(p: Position, *events: Event) -> Position:
    return p.with_encounter(events=tuple((Counter(p.encounter.events) - Counter(events)).elements()))


def _heal(p: Position, me: Power, loss: Event) -> Position:
    lost = {**p.encounter.lost, loss.seat: max(0, p.encounter.lost.get(loss.seat, 0) - loss.n)}
    p = board.retrieve(_answered(p, loss).with_encounter(lost=lost), loss.seat, loss.n)
    return hands.draw(board.move(p, loss.seat, REMOVED, RETURNING, loss.removed), me.seat)


def _healer_asks(p: Position, me: Power) -> Ask | None:
    latest = {loss.seat: loss for loss in _by_others(p, me, "lost")}
    if not latest:
        return None
    return me.ask(
        p,
        lambda: [
            Choice(f"player:{seat}", tell("healer.heal", player=player(seat), n=e.n + e.removed), do(_heal, me, e))
            for seat, e in latest.items()
        ],
    )


def _miser_asks(p: Position, me: Power) -> Ask:
    hoard = p.players[me.seat].hoard

    def restock(p: Position) -> Position:
        p = p.with_player(me.seat, hoard=FULL_HAND).after(Event("drew", me.seat))
        return p.after(Event("discarded", me.seat, hoard)) if hoard else p

    def choices() -> Iterator[Choice]:
        if me.seat in p.encounter.from_hoard:
            yield Choice("hand", tell("miser.hand"), do(hands.close_hoard, me.seat))
        elif hoard:
            opened = (*p.encounter.from_hoard, me.seat)
            yield Choice("use", tell("use.miser"), lambda p: p.with_encounter(from_hoard=opened))
        yield Choice("new-hoard", tell("miser.restock"), restock)

    return me.ask(p, choices, chore=True)


def _remora_asks(p: Position, me: Power) -> Ask | None:
    choices = []
    if draws := _by_others(p, me, "drew"):
        choices.append(Choice("card", tell("draw", n=1), lambda p: hands.draw(_answered(p, draws[0]), me.seat)))
    retrievals = _by_others(p, me, "retrieved")
    if retrievals and board.ships(p, me.seat, WARP) > p.encounter.lost.get(me.seat, 0):
        ship = Choice("ship", tell("remora.ship"), lambda p: board.retrieve(_answered(p, retrievals[0]), me.seat, 1))
        choices.append(ship)
    return me.ask(p, lambda: choices) if choices else None


def _vacuum_wakes(p: Position, me: Power, fate: Fate) -> Position:
    return p.owing(Duty(me.seat, me.id, fate.warp)) if fate.seat == me.seat and fate.warp else p


def _vacuum_asks(p: Position, me: Power, duty: Duty) -> Ask:
    picks = me.draft(p)
    left = duty.n - len(picks)
    leader = max(p.others(me.seat), key=lambda seat: board.foreign_colonies(p, seat))

    def take_along(p: Position, *seats: str) -> Position:
        p = redraft(p.paid(duty), me)
        for seat, n in Counter(map(int, seats)).items():
            p = p.owing(Loss(seat, n, me.id, seat))
        return p

    def choices() -> Iterator[Choice]:
        label = tell("vacuum.rest", player=player(leader), n=left)
        yield Choice("suggested", label, do(take_along, *picks, *[str(leader)] * left))
        yield from each_player(
            p.others(me.seat),
            lambda seat: do(redraft, me, *picks, str(seat)) if left > 1 else do(take_along, *picks, str(seat)),
        )
        yield Choice("done", tell("done"), do(take_along, *picks))

    return me.ask(p, choices, {"n": left}, required=True, suggested="suggested")


def _vulch_asks(p: Position, me: Power) -> Ask | None:
    if not (discards := _by_others(p, me, "discarded")):
        return None

    def collect(p: Position, n: int) -> Position:
        # Only the piles that these artifacts can have come from are used up.
        piles: list[Event] = []
        while sum(pile.n for pile in piles) < n:
            piles.append(discards[-1 - len(piles)])
        return hands.gain(_answered(p, *(piles or discards)), me.seat, n)

    most = sum(event.n for event in discards)
    return me.ask(
        p,
        lambda: [Choice(f"cards:{n}", tell("cards", n=n), do(collect, n)) for n in range(most + 1)],
        {"players": players(dict.fromkeys(event.seat for event in discards))},
    )


ALIENS: Final = (
    Alien("Healer", "yellow", asks=_healer_asks),
    Alien("Miser", "green", needs_setup=True, hoard=FULL_HAND, asks=_miser_asks),
    Alien("Remora", "yellow", asks=_remora_asks),
    Alien("Vacuum", "green", mandatory=True, on_loss=_vacuum_wakes, duty=_vacuum_asks),
    Alien("Vulch", "green", mandatory=True, keeps_artifacts=True, asks=_vulch_asks),
)
