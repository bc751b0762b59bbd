"""Aliens that change the cards, the totals or who wins."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final, Literal

from companion.games.cosmic.rules import (
    board,
    cards,
    deck,
    hands,
    offers,
    subjects,
)
from companion.games.cosmic.rules.alien import Alien, Role, Timing, Tokens
from companion.games.cosmic.rules.asks import Ask, Choice, nothing
from companion.games.cosmic.rules.card_kinds import CROOKED_DEAL, NEGOTIATE, Card, Variable, negotiates
from companion.games.cosmic.rules.counts import Count, needs
from companion.games.cosmic.rules.events import (
    Attacks,
    Cards,
    Ended,
    Payout,
    Verdict,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    adds,
    asks,
    asks_at_reveal,
    changes,
    on,
    once_used,
    use,
)
from companion.games.cosmic.rules.sides import Side, victory_for
from companion.play.messages import player, text


class Charge(Memory):
    card: Card | None = None


def _cavalry_asks(p: Position, me: Power) -> Ask | None:
    def lay(p: Position, card: Card) -> Position:
        return hands.spend(use(p, me), me.seat).remember(Charge(card=card))

    def ask() -> Ask:
        rare = [card for card in deck.other_cards(p) if isinstance(card, int | Variable) or negotiates(card)]
        return offers.spending(me, offers.pick_card(me, (NEGOTIATE, *deck.ATTACKS), rare, lay))

    return offers.extra_card(p, me, ask) if hands.size(p, me.seat) else None


def _charge(p: Position, me: Power) -> int:
    card = cards.fixed(p.encounter, p.recall(Charge).card or 0)
    return card if isinstance(card, int) else 0


def _collect(p: Position, me: Power, due: Payout) -> Payout:
    card = p.recall(Charge).card
    if due.seat != me.seat or due.payer is None or not negotiates(card):
        return due
    return replace(due, earned=1, extra=int(card == CROOKED_DEAL and due.ships > 0))


CAVALRY: Final = Alien(
    "Cavalry",
    "green",
    Role.ALLY,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist="As an ally, adds an encounter card of its own.",
    power="With cards face down, may lay an attack or negotiate of its own, shown with the others and then "
    "discarded. An attack adds to its side’s total, and does nothing beside a negotiate. A negotiate "
    "earns it compensation, after its main player’s, if the side loses. Effects on the side’s encounter "
    "card miss it.",
    rules=(asks(_cavalry_asks), adds(_charge), changes(Payout, _collect)),
)


def _at_odds(shown: Mapping[Side, Card]) -> bool:
    return any(map(negotiates, shown.values())) and any(isinstance(card, int) for card in shown.values())


def _empath_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    return offers.simply(me, tell("outcome.try-deal"), nothing) if not me.used and _at_odds(verdict.cards) else None


def _harmonise(p: Position, me: Power, shown: Cards) -> Cards:
    if not _at_odds(shown.cards):
        return shown
    return Cards({side: NEGOTIATE if isinstance(card, int) else card for side, card in shown.cards.items()})


EMPATH: Final = Alien(
    "Empath",
    "green",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist="Turns an attack that meets a negotiate into a negotiate.",
    power="When one card is an attack and the other a negotiate, whoever played which, may turn the attack into "
    "a plain negotiate. A deal attempt follows.",
    order=3,
    rules=(asks_at_reveal(_empath_asks), changes(Cards, _harmonise, once_used)),
)


class Compression(Memory):
    digit: Literal["tens", "ones"] = "ones"


def _graviton_asks(p: Position, me: Power) -> Ask | None:
    def call(digit: Literal["tens", "ones"]) -> Choice:
        label = tell(f"graviton.{digit}")
        return offers.using(me, digit, label, lambda p: p.remember(Compression(digit=digit)), subjects.Declaration())

    return me.offer("use", lambda: (call("tens"), call("ones"))) if offers.in_planning(p, me) else None


def _compress(p: Position, me: Power, attacks: Attacks) -> Attacks:
    def digit(value: int) -> int:
        if value < 0:
            return -digit(-value)
        return value // 10 % 10 if p.recall(Compression).digit == "tens" else value % 10

    return Attacks({side: digit(value) for side, value in attacks.values.items()})


GRAVITON: Final = Alien(
    "Graviton",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist="Cuts attack cards down to one of their digits.",
    power="May announce, with cards face down, that every attack shown counts only its tens digit, or only its "
    "ones digit. A minus sign stays.",
    order=1,
    says={"graviton.tens": text("Only the tens count"), "graviton.ones": text("Only the ones count")},
    rules=(asks(_graviton_asks), changes(Attacks, _compress, once_used)),
)


class Industry(Memory):
    sign: int = 1
    # The opponent has let it win.
    conceded: bool = False


def _sign_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    industry = p.recall(Industry)
    if not verdict.sums or not me.tokens(p) or industry.conceded:
        return None
    add, subtract = offers.either_way(me, me.tokens(p), lambda p, sign: p.remember(Industry(sign=sign)))
    return me.offer("how", lambda: [subtract if industry.sign > 0 else add])


def _beaten_with_attack(me: Power, verdict: Verdict) -> bool:
    return verdict.attacked(me.own_side) and verdict.won(me.own_side.other)


def _concession_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    industry = p.recall(Industry)
    if industry.conceded or not _beaten_with_attack(me, verdict):
        return None
    label = tell("wins", players=(player(me.seat),), n=1)
    concede = offers.using(me, "concede", label, lambda p: p.remember(Industry(sign=industry.sign, conceded=True)))
    return replace(me.ask(lambda: [concede]), seat=p.encounter.opponent(me.seat))


def _win_after_all(p: Position, me: Power, verdict: Verdict) -> Verdict:
    if p.recall(Industry).conceded and _beaten_with_attack(me, verdict):
        return replace(verdict, outcome=victory_for(me.own_side), why=offers.because(me))
    return verdict


def _stack(p: Position, me: Power, ended: Ended) -> Position:
    card = ended.verdict.shown.get(me.own_side)
    if not isinstance(card, int) or not _beaten_with_attack(me, ended.verdict):
        return p
    return cards.out_of_reach(me.gain_tokens(p, card), me.own_side)


INDUSTRIALIST: Final = Alien(
    "Industrialist",
    "yellow",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Piles up its losing attacks to change later totals.",
    power="With an attack, it adds the sum of its stack to its total or subtracts it, as it likes. When it has "
    "lost with an attack, the opponent chooses: the Industrialist wins after all, or that card joins the "
    "face-up stack. Nothing else can touch the stack.",
    order=4,
    keeps=(Tokens(lambda planets: 0, signed=True),),
    says={"ask.industrialist": text("Give the Industrialist the win? Otherwise its card joins its stack.")},
    rules=(
        asks_at_reveal(_sign_asks),
        asks_at_reveal(_concession_asks),
        adds(lambda p, me: p.recall(Industry).sign * me.tokens(p)),
        changes(Verdict, _win_after_all),
        on(Ended, _stack),
    ),
)


def _never_talk(p: Position, me: Power, shown: Cards) -> Cards:
    mine, theirs = shown.cards[me.own_side], shown.cards[me.own_side.other]
    if negotiates(theirs):
        theirs = 0
    return Cards({**shown.cards, me.own_side: theirs if negotiates(mine) else mine, me.own_side.other: theirs})


WARHAWK: Final = Alien(
    "Warhawk",
    "yellow",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Negotiates in its encounters turn into other cards.",
    power="The opponent’s negotiate becomes an attack 00, and its own becomes a morph. If both negotiate, both "
    "cards become attack 00.",
    order=2,
    rules=(changes(Cards, _never_talk),),
)

GUEST_STEP: Final = 3
GUESTS: Final = Count(
    "guests", lambda p, me: sum(len(board.colonies_in(p, seat, me.seat)) for seat in p.others(me.seat)), most=10
)


class Hospitality(Memory):
    sign: int = 1


def _xenophile_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if not verdict.sums or not (n := GUEST_STEP * GUESTS.value(p, me)):
        return None
    add, subtract = offers.either_way(me, n, lambda p, sign: p.remember(Hospitality(sign=sign)))
    return me.offer("how", lambda: [subtract if p.recall(Hospitality).sign > 0 else add])


XENOPHILE: Final = Alien(
    "Xenophile",
    "green",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    never_lost=True,
    gist="Foreign colonies in its system shift its total.",
    power="When two attacks meet, its total goes up or down, as it likes, by 3 for each colony that other "
    "players have in its system. It keeps this power however few home colonies it has.",
    says={"count.guests": text("How many colonies do other players have in the Xenophile’s system?")},
    rules=(
        needs(GUESTS),
        asks_at_reveal(_xenophile_asks),
        adds(lambda p, me: p.recall(Hospitality).sign * GUEST_STEP * GUESTS.value(p, me)),
    ),
)
