"""Aliens that act once the encounter is over."""

from collections.abc import Iterator
from typing import Final

from companion.games.cosmic.rules import board, hands
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player
from companion.games.cosmic.rules.hooks import Alien, Power, Role, announce, redraft
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import WARP, Position, Side, Stage


def _discarded(p: Position, me: Power, side: Side | None) -> bool:
    """Whether that side's encounter card, or with None either card, is still there for the taking."""
    encounter = p.encounter
    if encounter.stage is not Stage.END or encounter.resolved_in is None or me.used(p):
        return False
    return len(encounter.salvaged) < len(Side) and (side is None or side not in encounter.salvaged)


def _salvage(p: Position, me: Power, side: Side | None, taker: int) -> Position:
    return hands.gain(announce(p, me), taker).with_encounter(salvaged=(*p.encounter.salvaged, side))


def _take_card(p: Position, me: Power, side: Side | None) -> Ask | None:
    if not _discarded(p, me, side):
        return None
    return me.ask(p, lambda: [Choice("use", tell(f"use.{me.id}"), do(_salvage, me, side, me.seat))])


def _fido_asks(p: Position, me: Power) -> Ask | None:
    if not _discarded(p, me, None):
        return None
    if not me.draft(p):
        return me.ask(p, lambda: each_player(p.others(me.seat), lambda seat: do(redraft, me, str(seat))))
    deliver = do(_salvage, me, None, int(me.draft(p)[0]))

    def choices() -> Iterator[Choice]:
        yield Choice("card", tell("fido.card"), lambda p: hands.draw(deliver(p), me.seat))
        if board.ships(p, me.seat, WARP):
            yield Choice("ship", tell("fido.ship"), lambda p: board.retrieve(deliver(p), me.seat, 1))
        yield Choice("refused", tell("fido.refused"), do(_salvage, me, None, me.seat))
        yield Choice("clear", tell("clear"), do(redraft, me))

    return me.ask(p, choices)


ALIENS: Final = (
    Alien("Clone", "green", Role.MAIN, ("resolution",), asks=lambda p, me: _take_card(p, me, me.side)),
    Alien("Fido", "yellow", Role.ANY, ("resolution",), asks=_fido_asks),
    Alien(
        "Filch", "green", Role.MAIN, ("resolution",), asks=lambda p, me: _take_card(p, me, me.side and me.side.other)
    ),
    Alien("Machine", "red", Role.OFFENSE, ("resolution",), endless_turn=True),
)
