"""Which card a typed name means."""

from rapidfuzz.distance import OSA

from companion.games.race.cards.catalogue import Cards
from companion.games.race.cards.facts import Card
from companion.play.refusals import BadInput
from companion.play.search import EXACT, LONGEST_QUERY, TYPO, WORDS, fits, words_of


def identify(text: str, cards: Cards) -> Card:
    """The one card that is meant. Where that is in doubt, say so and guess nothing."""
    if card := cards.get("-".join(words_of(text))):
        return card
    found = fits(text, {card.id: card.name for card in cards.values()}) if words_of(text) else {}
    if not found:
        raise BadInput("race.refusal.unknown-card", text=text[:LONGEST_QUERY])
    closest = min(found.values())
    # A part of a name is no likelier for being its beginning.
    best = [cards[key] for key, fit in found.items() if fit == closest or EXACT < closest <= fit <= WORDS]
    if len(best) > 1:
        raise BadInput("race.refusal.which-card", text=text[:LONGEST_QUERY], cards=tuple(c.name for c in best[:5]))
    # A search may offer a loose fit, but a card is only taken for granted if its whole name is nearly right.
    if closest >= TYPO and OSA.distance(*("".join(words_of(name)) for name in (text, best[0].name))) > closest - TYPO:
        raise BadInput("race.refusal.near-card", text=text[:LONGEST_QUERY], card=best[0].name)
    return best[0]
