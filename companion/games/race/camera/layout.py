"""The print that all Race cards share, by which the recogniser finds and reads those that the gallery lacks."""

from dataclasses import replace

from companion.games.race.cards.catalogue import all_sets
from companion.games.race.cards.facts import Card
from vision.default_layout import DEFAULT_LAYOUT


def _digits(card: Card) -> str:
    """A question mark stands for the VPs of a card with bonuses."""
    return str(card.cost) if card.bonuses else f"{card.cost}{abs(card.vp)}"


_PRINTED = {(card.id, _digits(card)) for card in (*all_sets(1).values(), *all_sets(2).values())}
# The recogniser's default was measured on Race's cards, and lacks only what each card costs and is worth.
LAYOUT = replace(DEFAULT_LAYOUT, numbers=replace(DEFAULT_LAYOUT.numbers, printed=tuple(sorted(_PRINTED))))
