"""II. Develop.

An option's id is a development's for the likeliest way to pay, or `development:pay+...` for another.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from companion.games.race.cards.expansion_powers import (
    DiscardToDevelop,
    DrawAndDiscardBeforeDeveloping,
    SaveWhenDeveloping,
    SpendGoodToDevelop,
)
from companion.games.race.cards.facts import Card
from companion.games.race.cards.powers import Figure
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire, Term, total
from companion.games.race.rules.phases.appeal import Taste
from companion.games.race.rules.phases.placing import (
    held_elsewhere,
    less,
    listed,
    no_copy_left,
    own_prestige,
    paying,
    payment,
    price,
    saving,
    shortfall,
)
from companion.games.race.rules.phases.spending import NOTHING, Means, Outlay
from companion.games.race.rules.subjects import PASS, Extra, How, Placement, Subject
from companion.games.race.rules.turn import NONE, CardChoices, Offer, Outcome, Topic, Turn, drawn
from companion.play.messages import Message, clauses, say, verbatim
from companion.play.protocol import Option


def discounts(turn: Turn, card: Card | None = None) -> list[Term]:
    return [*turn.bonus_for(Action.DEVELOP, 1), *turn.boost(2), *turn.empire.terms(Figure.DEVELOP_DISCOUNT, card)]


def _first_discards(empire: Empire) -> list[Term]:
    return [(card.name, 1) for card, _ in empire.powers(DrawAndDiscardBeforeDeveloping)]


def first_gain(empire: Empire) -> int:
    """By how much the hand grows as the phase begins."""
    return total(empire.terms(Figure.DRAWN_BEFORE_DEVELOPING)) - total(_first_discards(empire))


class _Way(NamedTuple):
    card: Card
    outlay: Outlay
    # Once that has been given up.
    means: Means
    off: list[Term]
    pay: int
    warning: Message | None

    @property
    def placement(self) -> Placement:
        return Placement(self.card.id, None, *self.outlay)

    @property
    def id(self) -> str:
        return f"{self.card.id}:{'+'.join([How.PAY, *self.outlay.parts])}"


class _Developments(CardChoices):
    def __init__(self, means: Means, elsewhere: Counter[str]) -> None:
        self._means, self._turn, self._elsewhere = means, means.turn, elsewhere

    def options(self) -> tuple[Option, ...]:
        return self._listed(self._turn.offers_for(Topic.DEVELOP, lambda: self._offers(self._turn.deck.values())))

    def options_with(self, card: str | None) -> tuple[Option, ...]:
        return self._listed(self._offers([self._turn.deck[card]]) if card and card in self._turn.deck else ())

    def _listed(self, offers: Iterable[Offer]) -> tuple[Option, ...]:
        return listed(say("race.no-development"), offers, self._elsewhere)

    def _offers(self, cards: Iterable[Card]) -> Iterator[Offer]:
        taste, standing = Taste(self._means.now), self.way(self._turn.standing(Topic.DEVELOP))
        for card in cards:
            ways = [] if card.world else self._ways(card)
            if standing and standing.card is card and standing.outlay not in (way.outlay for way in ways):
                ways.append(standing)
            for rank, way in enumerate(ways):
                detail, given_up = paying(way.pay), 0.0
                if way.outlay != NOTHING:
                    detail = clauses([detail, *(line.text for line in self._means.lines(way.outlay))])
                    given_up = self._means.sacrifice(way.outlay)
                choice = way.id if rank else card.id
                option = Option(choice, verbatim(card.name), way.warning, detail, subject=way.placement)
                appeal = 0 if way.warning else taste.appeal(card, way.pay + given_up + rank * card.cost)
                yield Offer(card, option, appeal)

    def read(self, choice: str) -> Placement | None:
        if choice == NONE:
            return PASS
        name, colon, spelt = choice.partition(":")
        card, (how, *parts) = self._turn.deck.get(name), spelt.split("+")
        if card is None or card.world or (colon and how != How.PAY):
            return None
        way = self._way(card, Outlay.read(parts)) if colon else self._ways(card)[0]
        return way.placement if way else None

    def spell(self, subject: Subject) -> str | None:
        if subject == PASS:
            return NONE
        if way := self.way(subject):
            return way.card.id if self._ways(way.card)[0].outlay == way.outlay else way.id
        return None

    def way(self, subject: Subject | None) -> _Way | None:
        if not isinstance(subject, Placement) or subject.card is None:
            return None
        return self._way(self._turn.deck[subject.card], Outlay(subject.discards, subject.extra))

    @cached_property
    def _outlays(self) -> list[Outlay]:
        means = self._means
        programs = [(), *[(card.id,) for card, _ in means.discardable(DiscardToDevelop)][:1]]
        goods = means.goods_to_spend(means.unused(SpendGoodToDevelop))
        first = (Outlay(discards, Extra(goods=spent)) for discards, spent in product(programs, goods))
        return [each for outlay in first for each in (outlay, *means.with_other_goods(outlay))]

    def _ways(self, card: Card) -> list[_Way]:
        """Legal ways come first, and among them those that give up least."""
        ways = [way for outlay in self._outlays if (way := self._way(card, outlay))]
        if len(ways) > 1:
            ways = [way for way in ways if way is ways[0] or ways[0].pay]
            ways.sort(key=lambda way: (bool(way.warning), len(way.outlay.discards)))
        return ways

    def _way(self, card: Card, outlay: Outlay) -> _Way | None:
        if outlay.discards:
            # A card cannot help to place its own twin.
            allowed = {other.id for other, _ in self._means.discardable(DiscardToDevelop)} - {card.id}
            if not allowed.issuperset(outlay.discards):
                return None
        if (means := self._means.spending(outlay)) is None:
            return None
        off = [*discounts(self._turn, card), *means.discounts]
        pay, twin = price(card.cost, off), card.id in means.now.tableau
        warning = say("race.warning.second-copy") if twin else shortfall(means.now.hand, pay)
        return _Way(card, outlay, means, off, pay, warning)


def play(turns: Sequence[Turn]) -> list[Outcome]:
    return list(map(_develop, turns, held_elsewhere(turns)))


def _develop(turn: Turn, elsewhere: Counter[str]) -> Outcome:
    before, discards = turn.empire.terms(Figure.DRAWN_BEFORE_DEVELOPING), _first_discards(turn.empire)
    means = Means(turn, "develop", turn.empire.drawing(total(before) - total(discards)))
    choices = _Developments(means, elsewhere)
    question = turn.ask(Topic.DEVELOP, choices, PASS)
    way = choices.way(question.subject)
    after = turn.empire.terms(Figure.DRAWN_AFTER_DEVELOPING)
    first = (*drawn("race.draw-first", before), *drawn("race.then-discard", discards))
    outcome = Outcome(
        empire=means.now,
        headline=say("race.no-development"),
        questions=(question,),
        draw_before=total(before),
        discard_before=total(discards),
        discard=total(discards),
    )
    if way is None:
        off = discounts(turn)
        cheaper = [less(say("race.developments-cost-less", n=total(off)), off)] if off else []
        return replace(outcome, lines=(*first, *cheaper, *drawn("race.draw-if-placing", after)))
    card, saved = way.card, saving(turn.empire.powers(SaveWhenDeveloping), way.pay)
    prestige = own_prestige(turn, card) + turn.empire.terms(Figure.PRESTIGE_FOR_DEVELOPING, card)
    empire = way.means.now.placing(card).drawing(-1 - way.pay).drawing(total(after)).gaining(total(prestige))
    paid = (payment(card, way.off), *means.lines(way.outlay), *saved)
    return replace(
        outcome,
        empire=replace(empire, saved=empire.saved + len(saved)),
        headline=verbatim(card.name),
        lines=(*first, *paid, *drawn("race.draw", after), *drawn("race.gain-prestige", prestige)),
        warning=no_copy_left(card, elsewhere) or way.warning,
        pay=way.pay,
        draw=total(after),
        save=len(saved),
        placements=(card.id,),
    )
