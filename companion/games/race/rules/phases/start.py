"""Before the first round: the start worlds."""

from collections.abc import Sequence

from companion.games.race.cards.catalogue import base_game
from companion.games.race.rules.turn import Outcome, Topic, Turn
from companion.play.messages import Message, say, verbatim
from companion.play.protocol import Option


def play(turn: Turn, rivals: Sequence[Turn]) -> Outcome:
    worlds = {card.id: card for card in base_game(turn.empire.edition).values() if card.start}
    taken = {given.choice for rival in rivals for given in rival.answers.values()}

    def warning(world: str) -> Message | None:
        return say("race.warning.no-copy-left") if world in taken else None

    def options() -> tuple[Option, ...]:
        free_first = sorted(worlds.values(), key=lambda card: card.id in taken)
        return tuple(Option(card.id, verbatim(card.name), warning(card.id)) for card in free_first)

    # They are dealt at random, so any suggestion would be a guess.
    question = turn.ask(Topic.START_WORLD, None, options, worlds.__contains__)
    if question.choice is None:
        return Outcome(empire=turn.empire, headline=say("race.no-start-world"), questions=(question,))
    world = worlds[question.choice]
    # A correction may have added it already.
    empire = turn.empire.without(world.id) if world.id in turn.empire.tableau else turn.empire
    return Outcome(
        empire=empire.placing(world),
        headline=verbatim(world.name),
        questions=(question,),
        warning=warning(world.id),
        placed=world.id,
    )
