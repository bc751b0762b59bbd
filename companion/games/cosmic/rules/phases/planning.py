"""The two encounter cards. One that is laid in secret is kept by `face_down`, and comes here at the reveal."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, cards, deck, hands, kickers, outcomes, powers
from companion.games.cosmic.rules.asks import Ask, Choice, card_choice, do
from companion.games.cosmic.rules.card_kinds import NEGOTIATE, Card, Intimidate
from companion.games.cosmic.rules.events import Permit
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.phases import regroup
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import player


def asks(p: Position) -> Iterator[Ask]:
    waiting = [side for side in Side if side not in p.encounter.cards]
    for side in waiting:
        yield _card(p, side)
    yield from kickers.asks(p)
    for side in waiting if p.tracked else ():
        seat = p.encounter.main(side)
        if side is Side.DEFENSE or powers.may(p, seat, Permit.DRAW_A_NEW_HAND):
            yield regroup.new_hand(p, seat)


def _card(p: Position, side: Side) -> Ask:
    seat = p.encounter.main(side)

    def listed(values: Iterable[Card]) -> Iterator[Choice]:
        for card in values:
            warning = hands.empty_handed(p, cards.holder(p.encounter, side, card))
            odds = deck.NEGOTIATE_ODDS if card == NEGOTIATE else 1
            yield card_choice(card, do(_play, side, card), warning, odds=odds)

    def choices() -> Iterator[Choice]:
        yield from listed(deck.ENCOUNTER_CARDS)
        if side is Side.OFFENSE:
            yield Choice("none", tell("card.none"), _call_off)

    def rare() -> Iterator[Choice]:
        allies = board.members(p, side)[1:]
        borrowed = (Intimidate(value, ally) for ally in allies for value in deck.intimidates(p))
        return listed((*deck.other_cards(p), *borrowed))

    text = tell("ask.encounter-card", player=player(seat))
    return Ask("encounter-card", seat, text, choices, more=rare)


def _play(p: Position, side: Side, card: Card) -> Position:
    seat = cards.holder(p.encounter, side, card)
    if seat == p.encounter.defense and hands.empty_handed(p, seat):
        p = hands.new_hand(p, seat)
    p = p.with_encounter(replace(p.encounter, cards={**p.encounter.cards, side: card}))
    p = hands.spend(p, seat, "encounter-card")
    return cards.turn_up(p) if len(p.encounter.cards) == len(Side) else p


def _call_off(p: Position) -> Position:
    for side, card in p.encounter.cards.items():
        p = hands.pick_up(p, cards.holder(p.encounter, side, card), "encounter-card")
    for side in p.encounter.kickers:
        p = hands.pick_up(p, p.encounter.main(side), "kicker")
    return outcomes.call_off(p.with_encounter(replace(p.encounter, cards={}, kickers={})))
