"""V. Produce. A choice of windfalls is spelt as their ids, with commas between."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from companion.games.race.cards.facts import PRICES, Good
from companion.games.race.cards.powers import Figure, ProduceGood, ProduceOnWindfall, Situation
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire, total
from companion.games.race.rules.phases.plans import kind
from companion.games.race.rules.subjects import Windfalls
from companion.games.race.rules.turn import NONE, Line, Listed, Outcome, Question, Topic, Turn, drawn
from companion.play.messages import Message, clauses, say
from companion.play.protocol import Option

Goods = tuple[str, ...]


class _Production(NamedTuple):
    worlds: Goods
    # Cards from hand.
    paid: int
    # None where there is no choice.
    question: Question[Windfalls] | None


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


def _option(empire: Empire, worlds: Goods, paid: int) -> Option:
    detail = [kind(empire, world).label for world in worlds]
    if paid:
        detail.append(say("race.pay", n=paid))
    warning = say("race.warning.too-few-cards", n=paid, hand=empire.hand) if paid > empire.hand else None
    return Option(",".join(worlds) or NONE, _names(empire, worlds), warning, clauses(detail), subject=Windfalls(worlds))


def _production(turn: Turn) -> _Production:
    empire, choices = turn.empire, _windfall_choices(turn)
    chosen, question = Windfalls(next(iter(choices))), None
    if len(choices) > 1:
        options = (_option(empire, worlds, paid) for worlds, paid in choices.items())
        question = turn.ask(Topic.WINDFALL, Listed(Windfalls, options), chosen)
        chosen = question.subject or chosen
    filled = {*chosen.worlds, *(card.id for card, _ in empire.powers(ProduceGood) if card.id not in empire.goods)}
    return _Production(tuple(world for world in empire.tableau if world in filled), choices[chosen.worlds], question)


def play(turns: Sequence[Turn]) -> list[Outcome]:
    made = [_production(turn) for turn in turns]
    kinds = [Counter(turn.deck[world].good for world in own.worlds) for turn, own in zip(turns, made, strict=True)]
    return [_outcome(turn.empire, made[seat], kinds[:seat] + kinds[seat + 1 :]) for seat, turn in enumerate(turns)]


def _outcome(empire: Empire, production: _Production, rivals: Sequence[Counter[Good | None]]) -> Outcome:
    produced, paid, question = production
    situation = Situation(empire.cards, produced=list(map(empire.card, produced)), rivals_produced=rivals)
    draws = empire.terms_in(Figure.DRAWN_IN_PRODUCE, situation)
    goods = [Line(say("race.goods", n=len(produced)), (_names(empire, produced),))] if produced else []
    gained = [line.text for line in goods]
    if draws:
        gained.append(say("race.cards", n=total(draws)))
    payment = [Line(say("race.pay", n=paid))] if paid else []
    return Outcome(
        empire=empire.with_goods(empire.goods + produced).drawing(-paid).drawing(total(draws)),
        headline=clauses(gained) if gained else say("race.nothing"),
        lines=(*goods, *payment, *drawn("race.draw", draws)),
        questions=(question,) if question else (),
        pay=paid,
        draw=total(draws),
        produced=produced,
    )
