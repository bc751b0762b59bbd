"""A card from hand for a good on one world, which both Settle and Produce can offer."""

from companion.games.race.cards.facts import Card
from companion.games.race.rules.subjects import Purchase
from companion.games.race.rules.turn import NONE, Listed, Question, Topic, Turn, too_few
from companion.play.messages import say
from companion.play.protocol import Option


def purchase(turn: Turn, world: Card, hand: int, nth: int) -> Question[Purchase] | None:
    """A good is worth more than the card, so it is suggested."""
    if not hand and not turn.answered(Topic.GOOD, nth):
        return None
    options = (
        Option(world.id, say("race.buy-good", world=world.name), too_few(1, hand), subject=Purchase(world.id, True)),
        Option(NONE, say("race.buy-no-good", world=world.name), subject=Purchase(world.id, False)),
    )
    return turn.ask(Topic.GOOD, Listed(Purchase, options), Purchase(world.id, hand > 0), nth)
