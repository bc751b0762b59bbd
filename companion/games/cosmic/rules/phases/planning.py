"""The two encounter cards. One that is laid in secret is kept by `face_down`, and comes here at the reveal."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.games.cosmic.rules import deck, hands, outcomes, powers
from companion.games.cosmic.rules.asks import Ask, Choice, card_choice, do
from companion.games.cosmic.rules.events import Permit
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.phases import regroup
from companion.games.cosmic.rules.position import NEGOTIATE, Card, Outcome, Position, Side, Stage
from companion.play.messages import player


def asks(p: Position) -> Iterator[Ask]:
    waiting = [side for side in Side if side not in p.encounter.cards]
    for side in waiting:
        yield _card(p, side)
    for side in waiting if p.tracked else ():
        seat = p.encounter.main(side)
        if side is Side.DEFENSE or powers.may(p, seat, Permit.DRAW_A_NEW_HAND):
            yield regroup.new_hand(p, seat)


def _card(p: Position, side: Side) -> Ask:
    seat = p.encounter.main(side)
    warning = hands.empty_handed(p, seat)

    def cards(values: Iterable[Card]) -> Iterator[Choice]:
        for card in values:
            odds = deck.NEGOTIATE_ODDS if card == NEGOTIATE else 1
            yield replace(card_choice(card, do(_play, side, card)), warning=warning, odds=odds)

    def choices() -> Iterator[Choice]:
        yield from cards(deck.ENCOUNTER_CARDS)
        if side is Side.OFFENSE:
            yield Choice("none", tell("card.none"), _call_off)

    text = tell("ask.encounter-card", player=player(seat))
    return Ask("encounter-card", seat, text, choices, more=lambda: cards(deck.OTHER_ATTACKS))


def _play(p: Position, side: Side, card: Card) -> Position:
    seat = p.encounter.main(side)
    if side is Side.DEFENSE and hands.empty_handed(p, seat):
        p = hands.new_hand(p, seat)
    p = hands.spend(p.with_encounter(replace(p.encounter, cards={**p.encounter.cards, side: card})), seat)
    return p.moved_on(Stage.REVEAL) if len(p.encounter.cards) == len(Side) else p


def _call_off(p: Position) -> Position:
    # A card that the defense had already laid goes back to its hand.
    p = hands.gain(p, p.encounter.main(Side.DEFENSE), len(p.encounter.cards))
    return outcomes.close(p.with_encounter(replace(p.encounter, cards={})).moved_on(Stage.END), Outcome.CALLED_OFF)
