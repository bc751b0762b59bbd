"""I. Explore."""

from collections.abc import Sequence

from companion.games.race.cards.expansion_powers import DiscardBeforeExploring, MixWithHand
from companion.games.race.cards.powers import Figure
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Term, total
from companion.games.race.rules.subjects import Discards
from companion.games.race.rules.turn import Line, Listed, Outcome, Question, Topic, Turn, summed, too_few
from companion.play.messages import say, verbatim
from companion.play.protocol import Option


def play(turns: Sequence[Turn]) -> list[Outcome]:
    return list(map(_explore, turns))


def _explore(turn: Turn) -> Outcome:
    seen: list[Term] = [
        (say("race.everyone"), 2),
        *turn.bonus_for(Action.EXPLORE_5, 5),
        *turn.bonus_for(Action.EXPLORE_1_1, 1),
        *turn.boost(6),
        *turn.empire.terms(Figure.SEEN),
    ]
    kept: list[Term] = [
        (say("race.everyone"), 1),
        *turn.bonus_for(Action.EXPLORE_1_1, 1),
        *turn.boost(1),
        *turn.empire.terms(Figure.KEPT),
    ]
    see = total(seen)
    keep = min(total(kept), see)
    lines = [summed(say("race.see", n=see), seen), summed(say("race.keep", n=keep), kept)]
    mixers = [verbatim(card.name) for card, _ in turn.empire.powers(MixWithHand)]
    if turn.boosted:
        mixers.append(say("race.prestige-bonus"))
    if turn.variant.mixing:
        mixers.append(say("race.everyone"))
    if mixers:
        lines.append(Line(say("race.mix"), tuple(mixers)))
    question = _discards(turn)
    discarded = question.subject.cards if question and question.subject else 0
    if discarded:
        cards = tuple(verbatim(card.name) for card, _ in turn.empire.powers(DiscardBeforeExploring))
        lines.insert(0, Line(say("race.discard-for-prestige", n=discarded), cards))
    return Outcome(
        empire=turn.empire.drawing(-discarded).gaining(discarded).drawing(keep),
        headline=say("race.explored", see=see, keep=keep),
        lines=tuple(lines),
        questions=(question,) if question else (),
        draw=see,
        keep=keep,
        mix=bool(mixers),
    )


def _discards(turn: Turn) -> Question[Discards] | None:
    most, hand = len(turn.empire.powers(DiscardBeforeExploring)), turn.empire.hand
    if not most or not (hand or turn.answered(Topic.EXPLORE)):
        return None
    options = (
        Option(
            str(cards),
            say("race.discard-for-prestige", n=cards) if cards else say("race.discard-none"),
            too_few(cards, hand),
            subject=Discards(cards),
        )
        for cards in range(most + 1)
    )
    return turn.ask(Topic.EXPLORE, Listed(Discards, options), Discards(0))
