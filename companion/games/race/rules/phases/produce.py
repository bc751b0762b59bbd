"""V. Produce. A choice of windfalls is spelt as their ids, with commas between."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from companion.games.race.cards.facts import PRICES
from companion.games.race.cards.powers import (
    DrawIfMost,
    DrawIfProduced,
    DrawInProduce,
    DrawPerCard,
    DrawPerGood,
    DrawPerKind,
    ProduceGood,
    ProduceOnWindfall,
)
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.plans import Goods, kind
from companion.games.race.rules.turn import NONE, Line, Outcome, Question, Term, Topic, Turn, drawn, total
from companion.play.messages import Message, clauses, say
from companion.play.protocol import Option


def _windfall_choices(turn: Turn) -> dict[Goods, int]:
    """Each set of windfall worlds that may be filled, with the cards that it costs. The dearest free set is first."""
    empire = turn.empire
    empty = [card.id for card in empire.cards if card.windfall and card.id not in empire.goods]
    powers = [power for _, power in empire.powers(ProduceOnWindfall)]
    # Powers for one kind go first, so that none is wasted.
    owed = Counter(power.good for power in powers if power.good) & Counter(kind(empire, world) for world in empty)
    for_any = sum(not power.good and not power.costs_a_card for power in powers) + (Action.PRODUCE in turn.bonus)
    free = min(len(empty), owed.total() + for_any)
    choices = {
        worlds: paid
        for paid in range(sum(power.costs_a_card for power in powers) + 1)
        for worlds in combinations(empty, free + paid)
        if not owed - Counter(kind(empire, world) for world in worlds)
    }
    ranked = sorted(choices, key=lambda worlds: (choices[worlds], -sum(PRICES[kind(empire, w)] for w in worlds)))
    return {worlds: choices[worlds] for worlds in ranked}


def _names(empire: Empire, worlds: Goods) -> Message:
    names = tuple(empire.card(world).name for world in worlds)
    return say("race.list", items=names) if names else say("race.no-windfall")


@lru_cache(maxsize=32)
def _production(turn: Turn) -> tuple[Goods, int, Question | None]:
    """Every world that gets a good, the cards paid for that, and the question if there is a choice."""
    empire = turn.empire
    choices = _windfall_choices(turn)
    by_id = {",".join(worlds) or NONE: worlds for worlds in choices}
    chosen, question = next(iter(by_id)), None
    if len(choices) > 1:
        options = (
            Option(
                choice,
                _names(empire, worlds),
                say("race.warning.too-few-cards", n=paid, hand=empire.hand) if paid > empire.hand else None,
                clauses([kind(empire, world).label for world in worlds] + [say("race.pay", n=paid)] * bool(paid)),
            )
            for choice, worlds in by_id.items()
            for paid in [choices[worlds]]
        )
        question = turn.ask_among(Topic.WINDFALL, chosen, options)
        chosen = question.choice or chosen
    filled = {*by_id[chosen], *(card.id for card, _ in empire.powers(ProduceGood) if card.id not in empire.goods)}
    return tuple(world for world in empire.tableau if world in filled), choices[by_id[chosen]], question


def _draws(empire: Empire, produced: Goods, rivals: Sequence[Turn]) -> list[Term]:
    kinds = Counter(kind(empire, world) for world in produced)
    terms: list[Term] = []
    for card in empire.cards:
        for power in card.powers:
            match power:
                case DrawInProduce():
                    times = 1
                case DrawIfProduced():
                    times = card.id in produced
                case DrawPerGood():
                    times = kinds[power.good]
                case DrawPerKind():
                    times = len(kinds)
                case DrawPerCard():
                    times = sum(map(power.per, empire.cards))
                case DrawIfMost():
                    theirs = (
                        sum(kind(rival.empire, world) is power.good for world in _production(rival)[0])
                        for rival in rivals
                    )
                    times = kinds[power.good] > max(theirs, default=0)
                case _:
                    continue
            terms.append((card.name, power.cards * times))
    return terms


def play(turn: Turn, rivals: Sequence[Turn]) -> Outcome:
    # Only Mining Conglomerate looks at the others, so any other seat's outcome outlasts their answers.
    return _play(turn, tuple(rivals) if turn.empire.powers(DrawIfMost) else ())


@lru_cache(maxsize=32)
def _play(turn: Turn, rivals: tuple[Turn, ...]) -> Outcome:
    empire = turn.empire
    produced, paid, question = _production(turn)
    draws = _draws(empire, produced, rivals)
    goods = [Line(say("race.goods", n=len(produced)), (_names(empire, produced),))] if produced else []
    gained = [line.text for line in goods] + [say("race.cards", n=total(draws))] * bool(total(draws))
    return Outcome(
        empire=empire.with_goods(empire.goods + produced).drawing(-paid).drawing(total(draws)),
        headline=clauses(gained) if gained else say("race.nothing"),
        lines=(*goods, *[Line(say("race.pay", n=paid))] * bool(paid), *drawn("race.draw", draws)),
        questions=(question,) if question else (),
        pay=paid,
        draw=total(draws),
        produced=produced,
    )
