"""How much of the destiny deck is left. Its last card is never drawn: it is shuffled with the discards."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.aliens import as_played
from companion.games.cosmic.rules.deck import CARDS_A_COLOUR, SPECIALS
from companion.games.cosmic.rules.position import Position
from companion.play.refusals import BadInput

WILDS: Final = 2


def size(p: Position) -> int:
    added = sum(as_played(p, seated.alien).destiny_cards for seated in p.players if seated.alien)
    return CARDS_A_COLOUR * len(p.players) + WILDS + len(SPECIALS) + added


def left(p: Position) -> int | None:
    if p.destiny_drawn is None:
        return None
    between_shuffles = size(p) - 1
    return between_shuffles - (p.destiny_drawn - 1) % between_shuffles if p.destiny_drawn else size(p)


def due(p: Position) -> bool:
    """It has to be shuffled before the next draw."""
    return left(p) == 1


def counted(p: Position, cards: int) -> Position:
    if not 1 <= cards <= size(p):
        raise BadInput("cosmic.refusal.destiny-deck", most=size(p))
    return replace(p, destiny_drawn=size(p) - cards)
