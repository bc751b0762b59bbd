"""The cards as a camera knows them: those of the tableau, and the action cards."""

from collections import Counter

from companion.games.race.cards import catalogue
from companion.games.race.rules import entries
from companion.games.race.rules.actions import Action
from companion.games.race.rules.state import State
from companion.play.messages import Message, verbatim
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
    """An expansion's card is read too, so that it is not taken for another, unless it shares a base card's title."""
    base = {card.id: card.name for card in catalogue.base_game(2).values()}
    others = {card: title for card, title in catalogue.titles().items() if title not in base.values()}
    return base | others | {card: _PRINTED[action] for card, action in ACTION_CARDS.items()}


def _names() -> dict[str, Message]:
    cards = sorted(catalogue.all_sets(1).values(), key=lambda card: (card.id not in catalogue.base_game(2), card.name))
    actions = {card: action.label for card, action in ACTION_CARDS.items()}
    return actions | {card.id: verbatim(card.name) for card in cards}


def _face_up(state: State, seat: int | None) -> list[str]:
    """With the cards that were given up this round: they were no mistake, and may still be lying there."""
    if seat is None:
        return []
    cards = Counter(card.id for card in entries.tableau(state.entries[seat], state.mix))
    for phase in state.current.phases if state.tracks_empires else ():
        cards |= Counter(phase.turns[seat].empire.tableau) - Counter(phase.outcomes[seat].empire.tableau)
    actions = state.round.picks[seat].actions if state.round.picks else ()
    return [*cards.elements(), *(f"action-{action}" for action in actions)]


FACES = Faces(_names, _face_up, period=lambda state: state.round.number)
