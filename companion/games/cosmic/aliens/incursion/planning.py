"""Aliens that act between the alliances and the result."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from companion.games.cosmic import aliens
from companion.games.cosmic.rules import (
    board,
    cards,
    deck,
    hands,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, Role, Timing, Tokens
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player, nothing
from companion.games.cosmic.rules.card_kinds import Card, negotiates
from companion.games.cosmic.rules.encounter import Stage, Trigger
from companion.games.cosmic.rules.events import (
    AlliesJoined,
    Cards,
    Moved,
    Payout,
    ShipsLost,
    ShipValue,
    Verdict,
)
from companion.games.cosmic.rules.labels import side_name, signed, tell
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    adds,
    after,
    always,
    asks,
    asks_at_reveal,
    changes,
    in_any_role,
    on,
    use,
)
from companion.play.messages import Message, text


class StartOfPlanning(Memory):
    """What the Chronos goes back to."""

    played: int = 0
    used: tuple[str, ...] = ()
    aside: Mapping[int, int] = {}
    memories: tuple[str, ...] = ()
    zapped: tuple[int, ...] = ()


def _mark_time(p: Position, me: Power, joined: AlliesJoined) -> Position:
    encounter = p.encounter
    start = StartOfPlanning(
        played=len(encounter.played),
        used=encounter.used,
        aside=encounter.aside,
        memories=(*p.memories, StartOfPlanning.__name__),
        zapped=tuple(encounter.zapped),
    )
    return p.remember(start)


def _mark_force_field(p: Position, me: Power, moved: Moved) -> Position:
    """It closes the alliances by being entered, but is played before planning."""
    play = p.encounter.plays.get(p.encounter.move)
    if play is None or play.card != "force-field":
        return p
    return p.remember(p.recall(StartOfPlanning).model_copy(update={"played": len(p.encounter.played)}))


def _rewind(p: Position, me: Power) -> Position:
    """Cards go back and powers may be used again. Spent tokens stay spent, and a flare keeps its effect."""
    start = p.recall(StartOfPlanning)
    p = hands.unplay(p, start.played)
    for seat, n in p.encounter.aside.items():
        p = hands.set_aside(p, seat, min(0, start.aside.get(seat, 0) - n))
    encounter = replace(
        p.encounter,
        used=(*start.used, me.id),
        cards={},
        kickers={},
        replacements={},
        bonuses=tuple(bonus for bonus in p.encounter.bonuses if bonus.seat is None),
        artifacts=(),
        zapped={seat: stage for seat, stage in p.encounter.zapped.items() if seat in start.zapped},
        overruled=None,
    )
    kept = {name: memory for name, memory in p.memories.items() if memory.lasts_the_game or name in start.memories}
    return replace(p, encounter=encounter, memories=kept).moved_on(Stage.PLANNING).after(Trigger("rewound", me.seat))


def _chronos_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if me.used or not p.encounter.cards:
        return None
    theirs = cards.holder(p.encounter, me.own_side.other, p.encounter.cards[me.own_side.other])

    def sit_out(p: Position) -> Position:
        # One from a pile goes back there, where nothing depends on it until the encounter ends.
        from_hand, p = hands.pile_of(p, theirs, "encounter-card") is None, _rewind(p, me)
        return hands.set_aside(p, theirs, 1) if from_hand and hands.size(p, theirs) > 1 else p

    choices = [Choice("use", tell("use.chronos"), sit_out)]
    if p.tracked:
        choices.append(Choice("only-card", tell("chronos.only"), do(_rewind, me)))
    return me.offer("use", lambda: choices)


CHRONOS: Final = Alien(
    "Chronos",
    "yellow",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist="May rewind an encounter once the cards are seen.",
    power="Once the cards are shown, may rewind to the start of planning, once. Its own card and every other "
    "card played since then go back to their hands. The opponent’s encounter card sits out until the "
    "encounter ends, unless that player shows a hand with no other.",
    # What other powers do as the alliances close is no part of planning.
    order=8,
    says={
        "use.chronos": text("Pick the cards again"),
        "chronos.only": text("Pick again, but the opponent has no other card"),
    },
    rules=(on(AlliesJoined, _mark_time, always), on(Moved, _mark_force_field, always), asks_at_reveal(_chronos_asks)),
)


class SecondCard(Memory):
    card: Card | None = None


def _deuce_asks(p: Position, me: Power) -> Ask | None:
    def lay(p: Position, card: Card) -> Position:
        # One of its two cards comes back, after any compensation.
        return hands.set_aside(use(p, me), me.seat, 1).remember(SecondCard(card=card))

    def ask() -> Ask:
        rare = (*deck.special_cards(p), *deck.other_attacks(p))
        question = offers.pick_card(
            me, deck.ENCOUNTER_CARDS, rare, lay, offers.using(me, "none", tell("no-card"), nothing)
        )
        revealed = p.encounter.stage is Stage.REVEAL
        return replace(question, text=tell("ask.deuce"), required=revealed, completes_totals=revealed)

    return offers.extra_card(p, me, ask)


def _second(p: Position, me: Power) -> Card | None:
    card = p.recall(SecondCard).card
    return None if card is None else cards.as_second(p.encounter, me.own_side, card)


def _either_negotiates(p: Position, me: Power, shown: Cards) -> Cards:
    second = _second(p, me)
    if second is not None and negotiates(second) and not negotiates(shown.cards[me.own_side]):
        return Cards({**shown.cards, me.own_side: second})
    return shown


def _second_attack(p: Position, me: Power) -> int:
    second = _second(p, me)
    return second if isinstance(second, int) and isinstance(cards.as_shown(p.encounter)[me.own_side], int) else 0


DEUCE: Final = Alien(
    "Deuce",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Lays a second encounter card.",
    power="Lays a second encounter card beside its first. Two attacks: the second is added to its total. If "
    "either is a negotiate, that is its card. Afterwards it discards the negotiate, or else the higher "
    "attack, and takes the other back. Effects on its encounter card miss the second one. It counts as "
    "out of encounter cards when it holds only one.",
    says={"ask.deuce": text("What is the Deuce’s second card?")},
    rules=(asks(_deuce_asks), changes(Cards, _either_negotiates), adds(_second_attack)),
)

FURY_STEP: Final = 3


class Vengeance(Memory):
    value: int = 0


def _brood(p: Position, me: Power, lost: ShipsLost) -> Position:
    return me.gain_tokens(p, lost.fate.warp + lost.fate.removed) if lost.fate.seat == me.seat else p


def _fury_asks(p: Position, me: Power) -> Ask | None:
    if not offers.in_planning(p, me) or me.side is None or me.tokens(p) <= 0:
        return None

    def spend(p: Position, n: int) -> Position:
        return me.gain_tokens(use(p, me), -abs(n)).remember(Vengeance(value=FURY_STEP * n))

    def label(n: int) -> Message:
        return tell("reinforce", side=side_name(me.own_side), value=signed(FURY_STEP * n))

    most = me.tokens(p)
    question = me.offer("use", lambda: offers.numbers("tokens", range(1, most + 1), label, spend))
    return replace(question, more=lambda: offers.numbers("tokens", range(-1, -most - 1, -1), label, spend))


FURY: Final = Alien(
    "Fury",
    "green",
    Role.ANY,
    moments=(Timing.BEFORE_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Earns a token for each lost ship, to spend on totals.",
    power="Gains a token for each of its ships that reaches the warp or leaves the game. As a main player or "
    "ally, with cards face down, may spend any number: each moves its side’s total up or down by 3.",
    keeps=(Tokens(lambda planets: 0),),
    rules=(on(ShipsLost, _brood, in_any_role), asks(_fury_asks), adds(lambda p, me: p.recall(Vengeance).value)),
)


def _palm(p: Position, me: Power, revealed: Trigger) -> Position:
    return hands.hand_over(p, p.encounter.opponent(me.seat), me.seat, 1)


MAGICIAN: Final = Alien(
    "Magician",
    "red",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    mandatory=True,
    not_with=("oracle",),
    gist="The opponent lays two cards, and it takes one.",
    power="The opponent has to lay two encounter cards face down. The Magician takes one into its hand, blind, "
    "and the other is the opponent’s card. It then picks its own, which may be the one just taken. "
    "Nothing happens if the opponent proves to hold only one.",
    full_only=True,
    rules=(after(("revealed",), _palm),),
)


class Hired(Memory):
    cards: int = 0


def _merchant_asks(p: Position, me: Power) -> Ask | None:
    if not offers.in_planning(p, me) or not board.committed(p, me.seat) or not hands.size(p, me.seat):
        return None

    def hire(p: Position, n: int) -> Position:
        return hands.set_aside(use(p, me), me.seat, n).remember(Hired(cards=n))

    most = hands.size(p, me.seat)
    return me.offer("cards", lambda: offers.numbers("cards", range(1, most + 1), lambda n: tell("cards", n=n), hire))


def _count_hired(p: Position, me: Power, ships: ShipValue) -> ShipValue:
    return replace(ships, ships=ships.ships + p.recall(Hired).cards) if ships.seat == me.seat else ships


def _lose_hired(p: Position, me: Power, lost: ShipsLost) -> Position:
    fate, n = lost.fate, min(p.recall(Hired).cards, p.encounter.aside.get(me.seat, 0))
    if fate.seat != me.seat or fate.side is None or fate.spared or not n:
        return p
    return hands.discard(hands.set_aside(p, me.seat, -n), me.seat, n).remember(Hired())


def _reward_hired(p: Position, me: Power, due: Payout) -> Payout:
    return replace(due, ships=due.ships + p.recall(Hired).cards) if due.seat == me.seat and due.payer is None else due


MERCHANT: Final = Alien(
    "Merchant",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist="Uses cards from hand as hired ships.",
    power="With cards face down and a ship of its own in the encounter, may lay any number of cards from hand "
    "as extra ships, past the limit of four. They are outside its hand meanwhile. Any that would be lost "
    "or captured are discarded. The others come back as the last act of the encounter.",
    rules=(
        asks(_merchant_asks),
        changes(ShipValue, _count_hired),
        on(ShipsLost, _lose_hired),
        changes(Payout, _reward_hired),
    ),
)


def _plant_asks(p: Position, me: Power) -> Ask | None:
    def powers_of(seat: int) -> list[Alien]:
        theirs = (aliens.ALIENS[name] for name in p.players[seat].aliens)
        return [alien for alien in theirs if not alien.never_taken and not alien.is_lost(p, seat)]

    def graft(p: Position, seat: int) -> Position:
        lent = {alien.id: me.seat for alien in powers_of(seat)}
        return use(p.with_encounter(replace(p.encounter, lent={**p.encounter.lent, **lent})), me)

    if not offers.before_cards(p, me):
        return None
    hosts = [seat for seat in p.others(me.seat) if powers_of(seat) and board.may_be_in(p, me.seat, seat)]
    return me.offer("player", lambda: each_player(hosts, graft)) if hosts else None


PLANT: Final = Alien(
    "Plant",
    "red",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    decides=True,
    gist="Borrows the power of a player in whose system it has a colony.",
    power="Before cards are picked, may take over the power of one player in whose system it has a colony, "
    "until the encounter ends. That player must still have the power, and is without it meanwhile.",
    rules=(asks(_plant_asks),),
)
