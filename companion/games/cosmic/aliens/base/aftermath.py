"""Aliens that act once the encounter is over."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import board, cards, hands
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import Permit
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.places import WARP
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import Power, asks, permits, use
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import text


def _discarded(p: Position, me: Power, side: Side | None) -> bool:
    """Whether that card is still there for the taking."""
    if p.encounter.stage is not Stage.END or p.encounter.resolved_in is None or me.used:
        return False
    taken = p.recall(cards.Salvaged).cards
    return len(taken) < len(Side) and (side is None or side not in taken)


def _salvage(p: Position, me: Power, side: Side | None, taker: int) -> Position:
    return cards.out_of_reach(hands.gain(use(p, me), taker), side)


def _take_card(p: Position, me: Power, side: Side) -> Ask | None:
    if not _discarded(p, me, side):
        return None
    return me.ask(lambda: [Choice("use", tell(f"use.{me.id}"), do(_salvage, me, side, me.seat))])


CLONE: Final = Alien(
    "Clone",
    "green",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.AFTER_ENCOUNTER,),
    full_only=True,
    gist=text("Keeps its card"),
    power=text("Its encounter card may go back to its hand afterwards."),
    says={"ask.clone": text("Does the Clone keep its card?"), "use.clone": text("Keep the card")},
    rules=(asks(lambda p, me: _take_card(p, me, me.own_side)),),
)

FILCH: Final = Alien(
    "Filch",
    "green",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.AFTER_ENCOUNTER,),
    full_only=True,
    gist=text("Takes the opponent’s card"),
    power=text("The opponent’s encounter card may go to its hand afterwards."),
    says={"ask.filch": text("Does Filch take the opponent’s card?"), "use.filch": text("Take the card")},
    rules=(asks(lambda p, me: _take_card(p, me, me.own_side.other)),),
)


class FidoOffer(Memory):
    to: int | None = None


def _fido_asks(p: Position, me: Power) -> Ask | None:
    if not _discarded(p, me, None):
        return None
    taker = p.recall(FidoOffer).to
    if taker is None:
        offer = me.ask(lambda: each_player(p.others(me.seat), lambda p, seat: p.remember(FidoOffer(to=seat))))
        return replace(offer, title=tell("fido.offer"))
    deliver = do(_salvage, me, None, taker)

    def choices() -> Iterator[Choice]:
        yield Choice("card", tell("fido.card"), lambda p: hands.draw(deliver(p), me.seat))
        if board.ships(p, me.seat, WARP):
            yield Choice("ship", tell("fido.ship"), lambda p: board.retrieve(deliver(p), me.seat, 1))
        yield Choice("refused", tell("fido.refused"), do(_salvage, me, None, me.seat))
        yield Choice("clear", tell("clear"), lambda p: p.remember(FidoOffer()))

    return replace(me.ask(choices, drafting=True), title=tell("fido.answer"))


FIDO: Final = Alien(
    "Fido",
    "yellow",
    Role.ANY,
    ("resolution",),
    moments=(Timing.AFTER_ENCOUNTER,),
    full_only=True,
    gist=text("Fetches a used card"),
    power=text(
        "It may fetch a used encounter card for another player, and earns a card or a ship if they accept. If not,"
        " it keeps the card."
    ),
    says={
        "ask.fido": text("To whom does Fido offer a card, and what comes of it?"),
        "fido.card": text("Accepted: Fido draws a card"),
        "fido.ship": text("Accepted: Fido takes a ship from the warp"),
        "fido.refused": text("Refused: Fido keeps it"),
        "fido.offer": text("Does Fido offer someone a card?"),
        "fido.answer": text("Is Fido’s card accepted?"),
    },
    rules=(asks(_fido_asks),),
)

MACHINE: Final = Alien(
    "Machine",
    "red",
    Role.OFFENSE,
    ("resolution",),
    moments=(Timing.AFTER_ENCOUNTER,),
    gist=text("Its turn goes on"),
    power=text("Its turn lasts for as long as it has encounter cards and wants to go on."),
    rules=(permits(Permit.GO_ON_WITH_THE_TURN),),
)
