"""What the two encounter cards turn out to be, and settling an encounter without them."""

from dataclasses import replace

from companion.games.cosmic.rules import hands
from companion.games.cosmic.rules.card_kinds import MORPH, NEGOTIATE, RETREAT, Card, Intimidate, Variable
from companion.games.cosmic.rules.encounter import Encounter, Stage, Trigger
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.sides import Outcome, Side
from companion.play.messages import Message


class Salvaged(Memory):
    """The encounter cards that are not in the discards: a side for that side's card, None for either."""

    cards: tuple[Side | None, ...] = ()


def out_of_reach(p: Position, *sides: Side | None) -> Position:
    return p.remember(Salvaged(cards=(*p.recall(Salvaged).cards, *sides)))


def holder(encounter: Encounter, side: Side, card: Card) -> int:
    """The player from whose hand a side's card comes."""
    return card.ally if isinstance(card, Intimidate) and card.ally is not None else encounter.main(side)


def laid(encounter: Encounter, side: Side) -> Card:
    """A card that a power puts in counts from then on as the card shown."""
    return encounter.replacements.get(side, encounter.cards[side])


def as_shown(encounter: Encounter) -> dict[Side, Card]:
    """Both cards once they have changed themselves, and before any power does."""
    first = _changed(encounter, encounter.cards)
    # A morph keeps what it copied if the original is then replaced.
    kept = {side: first[side] if card == MORPH else card for side, card in encounter.cards.items()}
    return _changed(encounter, {**kept, **encounter.replacements})


def fixed(encounter: Encounter, card: Card) -> Card:
    if isinstance(card, Variable):
        return card.warned if encounter.hazard_warnings else card.usual
    return card


def _changed(encounter: Encounter, printed: dict[Side, Card]) -> dict[Side, Card]:
    cards = {side: fixed(encounter, card) for side, card in printed.items()}
    cards = {side: _against(card, cards[side.other]) for side, card in cards.items()}
    return {side: cards[side.other] if cards[side] == MORPH else cards[side] for side in Side}


def as_second(encounter: Encounter, side: Side, card: Card) -> Card:
    """What a further card of one side turns out to be. It changes itself as the side's own card would."""
    other = as_shown(encounter)[side.other]
    return other if card == MORPH else _against(fixed(encounter, card), fixed(encounter, laid(encounter, side.other)))


def _against(card: Card, other: Card) -> Card:
    if isinstance(card, Intimidate):
        return card.value if isinstance(other, int) else NEGOTIATE
    return NEGOTIATE if card == RETREAT and not isinstance(other, int) else card


def turn_up(p: Position) -> Position:
    return p.moved_on(Stage.REVEAL).after(Trigger("revealed", p.encounter.offense))


def decide(p: Position, outcome: Outcome, why: Message) -> Position:
    """Only the result is left to enter. `DEAL` is an attempt at one."""
    return p.with_encounter(replace(p.encounter, decided=outcome, why=why))


def decide_before_cards(p: Position, outcome: Outcome, why: Message) -> Position:
    p = out_of_reach(decide(p, outcome, why), *Side).moved_on(Stage.REVEAL)
    return p.after(Trigger("skipped", p.encounter.offense))


def decide_face_down(p: Position, outcome: Outcome, why: Message) -> Position:
    """The cards have been laid, and are spent unseen."""
    for seat in p.encounter.main_players:
        p = hands.spend(p, seat)
    return turn_up(decide(p, outcome, why))
