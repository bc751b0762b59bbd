"""The cards as a camera knows them: those of the tableau, and the action cards."""

from collections import Counter

from companion.games.race.cards import catalogue
from companion.games.race.cards.facts import Card
from companion.games.race.rules import entries
from companion.games.race.rules.actions import Action
from companion.games.race.rules.state import State
from companion.play.messages import Message, say, verbatim
from companion.play.protocol import Faces

ACTION_CARDS = {f"action-{action}": action for action in Action}
_PRINTED = {
    Action.EXPLORE_5: "Explore +5",
    Action.EXPLORE_1_1: "Explore +1,+1",
    Action.DEVELOP: "Develop",
    Action.SETTLE: "Settle",
    Action.CONSUME_TRADE: "Consume Trade",
    Action.CONSUME_X2: "Consume 2 x VPs",
    Action.PRODUCE: "Produce",
}


def titles() -> dict[str, str]:
    """The cards of every set are read, so that one that is not in play is not taken for another."""
    return catalogue.titles() | {card: _PRINTED[action] for card, action in ACTION_CARDS.items()}


def _in_play(state: State) -> frozenset[str]:
    return frozenset((*state.record.deck, *ACTION_CARDS))


def _names() -> dict[str, Message]:
    cards = sorted(catalogue.all_sets(1).values(), key=lambda card: (card.id not in catalogue.base_game(2), card.name))
    actions = {card: action.label for card, action in ACTION_CARDS.items()}
    return actions | {card.id: name_of(card) for card in cards}


def name_of(card: Card) -> Message:
    """Cards that share a name are told apart by their sets."""
    if catalogue.has_namesake(card.id):
        return say("race.check.card-of-set", card=card.name, set=catalogue.set_of(card.id).label)
    return verbatim(card.name)


def _face_up(state: State, seat: int | None) -> list[str]:
    """With the cards that were given up this round: they were no mistake, and may still be lying there."""
    if seat is None:
        return []
    cards = Counter(card.id for card in entries.tableau(state.entries[seat], state.mix))
    for phase in state.current.phases if state.tracks_empires else ():
        cards |= Counter(phase.turns[seat].empire.tableau) - Counter(phase.outcomes[seat].empire.tableau)
    actions = state.round.picks[seat].actions if state.round.picks else ()
    return [*cards.elements(), *(f"action-{action}" for action in actions)]


FACES = Faces(_names, _face_up, period=lambda state: state.round.number, in_play=_in_play)
