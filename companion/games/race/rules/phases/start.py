"""Before the first round: the start worlds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.games.race.cards.facts import Special
from companion.games.race.rules.phases.placing import held_elsewhere, no_copy_left
from companion.games.race.rules.subjects import Placement
from companion.games.race.rules.turn import Line, Listed, Outcome, Topic, Turn
from companion.play.messages import say, verbatim
from companion.play.protocol import Option


def play(turns: Sequence[Turn]) -> list[Outcome]:
    return list(map(_start, turns, held_elsewhere(turns)))


def _start(turn: Turn, elsewhere: Counter[str]) -> Outcome:
    worlds = sorted((card for card in turn.deck.values() if card.start), key=lambda card: card.id in elsewhere)
    options = (Option(w.id, verbatim(w.name), no_copy_left(w, elsewhere), subject=Placement(w.id)) for w in worlds)
    # They are dealt at random, so any suggestion would be a guess.
    question = turn.ask(Topic.START_WORLD, Listed(Placement, options), None)
    outcome = Outcome(empire=turn.empire, headline=say("race.no-start-world"), questions=(question,))
    if not question.subject or not question.subject.card:
        return outcome
    world = turn.deck[question.subject.card]
    # A correction may have added it already.
    empire = turn.empire.without(world.id) if world.id in turn.empire.tableau else turn.empire
    empire = replace(empire.placing(world), home=world.id)
    rules = [rule for rule in world.special if rule in (Special.STARTS_WITH_THREE_CARDS, Special.STARTS_BY_SAVING)]
    if Special.STARTS_BY_SAVING in rules:
        empire = replace(empire, saved=empire.saved + 1)
    return replace(
        outcome,
        empire=empire.drawing(-len(rules)),
        headline=verbatim(world.name),
        lines=tuple(Line(rule.describe()) for rule in rules),
        warning=no_copy_left(world, elsewhere),
        placements=(world.id,),
    )
