"""Aliens that answer what happens, whenever it does."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import (
    hands,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player
from companion.games.cosmic.rules.events import (
    Fate,
    ShipsLost,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    answer,
    asks,
    changes,
    on,
    unanswered,
)
from companion.play.messages import player, text


def _extortionist_asks(p: Position, me: Power) -> Ask | None:
    gains = {gain.seat: gain for gain in unanswered(p, me, "drew", "collected") if gain.seat != me.seat and gain.n > 1}

    def take_half(p: Position, seat: int) -> Position:
        return hands.hand_over(answer(p, me, gains[seat]), seat, me.seat, gains[seat].n // 2)

    def take_ship(p: Position, seat: int) -> Position:
        return answer(p, me, gains[seat]).owing(Loss(seat, 1, me.id, me.seat))

    def choices() -> Iterator[Choice]:
        for seat, half in zip(gains, each_player(gains, take_half), strict=True):
            yield replace(half, label=tell("terms.gives", player=player(seat), n=gains[seat].n // 2))
            yield Choice(f"ship:{seat}", tell("then.warp", player=player(seat), n=1), do(take_ship, seat))

    return me.offer("use", choices) if gains else None


EXTORTIONIST: Final = Alien(
    "Extortionist",
    "yellow",
    Role.ANY,
    moments=(Timing.DRAW, Timing.COLLECTION),
    watches="others",
    gist="Claims a share of the cards that others gain.",
    power="When another player draws cards or collects compensation, after the first deal, may take half of "
    "them, rounded down and blind, in that player’s place. The player may head this off beforehand by "
    "letting it pick one of their ships for the warp.",
    full_only=True,
    rules=(asks(_extortionist_asks),),
)


def _reborn_asks(p: Position, me: Power) -> Ask | None:
    lost, retrieved = (
        [one for one in unanswered(p, me, kind) if one.seat == me.seat] for kind in ("lost", "retrieved")
    )
    draws = range(sum(one.n for one in lost), 0, -1)
    discards = range(1, min(hands.size(p, me.seat), sum(one.n for one in retrieved)) + 1)

    def draw(p: Position, n: int) -> Position:
        return hands.draw(answer(p, me, *lost), me.seat, n)

    def discard(p: Position, n: int) -> Position:
        return hands.discard(answer(p, me, *retrieved), me.seat, n)

    choices = (
        *offers.numbers("draw", draws, lambda n: tell("draw", n=n), draw),
        *offers.numbers("discard", discards, lambda n: tell("discard", n=n), discard),
    )
    return me.offer("cards", lambda: choices) if choices else None


REBORN: Final = Alien(
    "Reborn",
    "green",
    Role.ANY,
    moments=(Timing.LOSS, Timing.RETRIEVAL),
    watches="itself",
    gist="Draws for ships lost and may discard for ships retrieved.",
    power="May draw a card for each of its ships that goes to the warp, and may discard a card for each one "
    "that it takes out.",
    full_only=True,
    rules=(asks(_reborn_asks),),
)


class Stung(Memory):
    seat: int | None = None
    # How many of the Sting's cards that player takes. The power is used once this is known.
    cards: int | None = None


def _sting_asks(p: Position, me: Power, n: int) -> Ask | None:
    stung = p.recall(Stung)
    if n < 2 or stung.cards is not None:
        return None
    if stung.seat is None:
        return me.ask(lambda: each_player(p.others(me.seat), lambda p, seat: p.remember(Stung(seat=seat))))

    def take(p: Position, cards: int) -> Position:
        return p.remember(Stung(seat=stung.seat, cards=cards))

    choices = offers.numbers("cards", range(n // 2 + 1), lambda n: tell("do.take", n=n, giver=player(me.seat)), take)
    return replace(me.offer("cards", lambda: choices, choices[-1].id, required=True, drafting=True), seat=stung.seat)


def _halve(p: Position, me: Power, fate: Fate) -> Fate:
    return fate.sparing(p, fate.warp // 2) if fate.seat == me.seat and p.recall(Stung).cards is not None else fate


def _pass_it_on(p: Position, me: Power, lost: ShipsLost) -> Position:
    stung = p.recall(Stung)
    if lost.fate.seat != me.seat or stung.seat is None:
        return p
    n = min(lost.fate.spared, (lost.fate.warp + lost.fate.spared) // 2) if stung.cards is not None else 0
    taken = min(stung.cards or 0, n)
    from_deck = max(0, taken - hands.size(p, me.seat))
    p = hands.draw(hands.hand_over(p, me.seat, stung.seat, taken, "took"), stung.seat, from_deck)
    return p.owing(Loss(stung.seat, n, me.id, stung.seat)).remember(Stung())


STING: Final = Alien(
    "Sting",
    "yellow",
    Role.ANY,
    moments=(Timing.LOSS,),
    watches="itself",
    gist="Has another player bear half its ship losses.",
    power="When it loses ships to the warp, may send half of them, rounded down, back to its colonies, and name "
    "another player to lose that many of their choice. That player may then take as many cards from its "
    "hand at random, and from the deck if the hand runs out.",
    order=4,
    says={"ask.sting": text("Who bears half of the Sting’s loss?")},
    rules=(offers.asks_before_loss(_sting_asks), changes(Fate, _halve), on(ShipsLost, _pass_it_on)),
)
