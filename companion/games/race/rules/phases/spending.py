"""What a seat can give up in Develop and Settle, for military or a discount, and how an id spells that.

An id has a part for each thing: `CARD` from the tableau, `hand=N`, `CARD=WORLD` for a good, and `prestige`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple, TypeVar

from companion.games.race.cards.expansion_powers import (
    CardsForMilitary,
    DiscardToDevelop,
    PrestigeForMilitary,
    SpendGoodForMilitary,
    SpendingGood,
)
from companion.games.race.cards.facts import PRICES, Card, Match, Power, Row
from companion.games.race.cards.powers import DiscardForMilitary, Figure
from companion.games.race.rules.empire import Empire, Term
from companion.games.race.rules.subjects import NO_EXTRA, Extra, SpentGood
from companion.games.race.rules.turn import Line, Turn
from companion.play.messages import Message, say, verbatim

P = TypeVar("P", bound=Power)
# So many ways to add military are listed for one world.
MOST_BOOSTS = 30


class Outlay(NamedTuple):
    discards: tuple[str, ...] = ()
    extra: Extra = NO_EXTRA

    @property
    def parts(self) -> list[str]:
        parts = list(self.discards)
        if self.extra.hand:
            parts.append(f"hand={self.extra.hand}")
        parts += (f"{good.card}={good.world}" for good in self.extra.goods)
        if self.extra.prestige:
            parts.append("prestige")
        return parts

    @classmethod
    def read(cls, parts: Sequence[str]) -> "Outlay":
        """What is not understood is taken for a card or a good, which no tableau then has."""
        discards, goods, hand = [], [], 0
        for part in parts:
            name, equals, value = part.partition("=")
            if name == "hand" and value in map(str, range(1, 100)):
                hand += int(value)
            elif equals:
                goods.append(SpentGood(name, value))
            elif part != "prestige":
                discards.append(part)
        return cls(tuple(sorted(discards)), Extra(hand, tuple(sorted(goods)), "prestige" in parts))


NOTHING = Outlay()


class Boost(NamedTuple):
    """One way to add temporary military."""

    outlay: Outlay
    amount: int
    # What its smallest part adds.
    smallest: int


class _Temporary(NamedTuple):
    source: Message | str
    amount: int
    only: Match | None = None


@dataclass(frozen=True)
class Means:
    """A seat part of the way through a phase. Its powers are those with which the phase began."""

    turn: Turn
    row: Row
    now: Empire
    # The cards whose power has been used. One that a player chooses to use works once a phase.
    used: tuple[str, ...] = ()
    from_hand: int = 0
    # Both last until the phase ends.
    temporary: tuple[_Temporary, ...] = ()
    discounts: tuple[Term, ...] = ()

    def unused(self, kind: type[P]) -> list[tuple[Card, P]]:
        found = self.turn.empire.powers(kind)
        return [(card, power) for card, power in found if power.row == self.row and card.id not in self.used]

    def discardable(self, kind: type[P]) -> list[tuple[Card, P]]:
        """Those whose card is still there to be given up."""
        found, counted = [], Counter[str]()
        for card, power in self.turn.empire.powers(kind):
            counted[card.id] += 1
            if counted[card.id] <= self.now.tableau.count(card.id):
                found.append((card, power))
        return found

    @cached_property
    def hand_allowance(self) -> int:
        """How many more cards from hand can be turned into military."""
        return sum(power.up_to for _, power in self.unused(CardsForMilitary)) - self.from_hand

    def military(self, world: Card) -> list[Term]:
        temporary = ((each.source, each.amount) for each in self.temporary if each.only is None or each.only(world))
        return [*self.turn.empire.terms(Figure.MILITARY, world), *self.turn.boost(2), *temporary]

    def using(self, card: str) -> "Means":
        return replace(self, used=(*self.used, card))

    def having(self, empire: Empire) -> "Means":
        return replace(self, now=empire)

    def spending(self, outlay: Outlay) -> "Means | None":
        """None if a card, a good or a power is not there. A hand or prestige that is too small is only warned of."""
        if outlay == NOTHING:
            return self
        if outlay not in self._spent:
            self._spent[outlay] = self._after(outlay)
        return self._spent[outlay]

    @cached_property
    def _spent(self) -> dict[Outlay, "Means | None"]:
        """The same few outlays serve every card in a list."""
        return {}

    def _after(self, outlay: Outlay) -> "Means | None":
        means: Means | None = self._from_hand(outlay.extra.hand)
        for card in outlay.discards:
            means = means and means._discarding(card)
        for good in outlay.extra.goods:
            means = means and means._giving(good)
        return means and means._with_prestige() if outlay.extra.prestige else means

    def _from_hand(self, cards: int) -> "Means | None":
        if not cards:
            return self
        if cards > self.hand_allowance:
            return None
        temporary = (*self.temporary, _Temporary(say("race.from-hand"), cards))
        return replace(self, now=self.now.drawing(-cards), from_hand=self.from_hand + cards, temporary=temporary)

    def _discarding(self, card_id: str) -> "Means | None":
        if card_id not in self.now.tableau or card_id not in self.turn.empire.tableau:
            return None
        card, means = self.now.card(card_id), self.having(self.now.without(card_id))
        for power in card.powers:
            if isinstance(power, DiscardForMilitary):
                means = replace(means, temporary=(*means.temporary, _Temporary(card.name, power.amount)))
            elif isinstance(power, DiscardToDevelop):
                means = replace(means, discounts=(*means.discounts, (card.name, power.amount)))
        return means

    def _giving(self, good: SpentGood) -> "Means | None":
        for card, power in self.unused(SpendingGood):
            if card.id == good.card and good.world in self._goods_for(power):
                means = self.using(card.id).having(self.now.without_goods([good.world]))
                if isinstance(power, SpendGoodForMilitary):
                    return replace(means, temporary=(*self.temporary, _Temporary(card.name, power.amount, power.only)))
                return replace(means, discounts=(*self.discounts, (card.name, power.amount)))
        return None

    def _with_prestige(self) -> "Means | None":
        for card, power in self.unused(PrestigeForMilitary):
            means = self.using(card.id).having(self.now.gaining(-1))
            return replace(means, temporary=(*self.temporary, _Temporary(card.name, power.amount)))
        return None

    def _goods_for(self, power: SpendingGood) -> list[str]:
        """Those that are missed least come first: a production world refills by itself."""
        worlds = (card for card in map(self.now.card, self.now.goods) if card.good is power.good or card.any_kind)
        return [card.id for card in sorted(worlds, key=lambda card: (card.any_kind, card.windfall))]

    def goods_to_spend(self, powers: Sequence[tuple[Card, SpendingGood]]) -> Iterator[tuple[SpentGood, ...]]:
        """For each choice among these powers, the goods that are missed least. The first is none."""
        for chosen in (chosen for count in range(len(powers) + 1) for chosen in combinations(powers, count)):
            goods: list[SpentGood] = []
            for card, power in chosen:
                left = Counter(self._goods_for(power)) - Counter(good.world for good in goods)
                goods += [SpentGood(card.id, world) for world in left][:1]
            if len(goods) == len(chosen):
                yield tuple(sorted(goods))

    def with_other_goods(self, outlay: Outlay) -> Iterator[Outlay]:
        """With one of its goods taken from another world instead."""
        for good, world in product(outlay.extra.goods, dict.fromkeys(self.now.goods)):
            goods = tuple(replace(good, world=world) if each == good else each for each in outlay.extra.goods)
            other = outlay._replace(extra=replace(outlay.extra, goods=goods))
            if world != good.world and self.spending(other):
                yield other

    def boosts(self, world: Card) -> list[Boost]:
        """Every way to add military against this world, the cheapest first. The first adds none."""
        powers = [(card, power) for card, power in self._good_spenders if power.only is None or power.only(world)]
        key = tuple([card.id for card, _ in powers])
        if key not in self._boosts:
            self._boosts[key] = sorted(self._boosts_with(powers), key=lambda boost: self.sacrifice(boost.outlay))
        return self._boosts[key]

    @cached_property
    def _good_spenders(self) -> list[tuple[Card, SpendGoodForMilitary]]:
        return self.unused(SpendGoodForMilitary)

    @cached_property
    def _boosts(self) -> dict[tuple[str, ...], list[Boost]]:
        return {}

    def _boosts_with(self, powers: Sequence[tuple[Card, SpendingGood]]) -> Iterator[Boost]:
        amounts, tactics = {card.id: power.amount for card, power in powers}, self.discardable(DiscardForMilitary)
        prestige = [power.amount for _, power in self.unused(PrestigeForMilitary) if self.now.prestige][:1]
        given_up = dict.fromkeys(chosen for count in range(len(tactics) + 1) for chosen in combinations(tactics, count))
        hands = range(min(self.hand_allowance, self.now.hand) + 1)
        for cards, goods, spent, hand in product(
            given_up, self.goods_to_spend(powers), range(len(prestige) + 1), hands
        ):
            parts = [*(p.amount for _, p in cards), *(amounts[g.card] for g in goods), *prestige[:spent], *[1] * hand]
            outlay = Outlay(tuple(sorted(card.id for card, _ in cards)), Extra(hand, goods, bool(spent)))
            yield Boost(outlay, sum(parts), min(parts, default=0))

    def sacrifice(self, outlay: Outlay) -> float:
        """Roughly what it is worth in cards. It orders the ways, and decides nothing."""
        kinds = (self.now.card(good.world).good for good in outlay.extra.goods)
        goods = sum(PRICES[kind] - 0.5 if kind else 2 for kind in kinds)
        tableau = sum(self.now.card(card).cost + 1 for card in outlay.discards)
        return tableau + goods + outlay.extra.hand + 3 * outlay.extra.prestige

    def lines(self, outlay: Outlay) -> list[Line]:
        def name(card: str) -> str:
            return self.now.card(card).name

        extra, lines = outlay.extra, [Line(say("race.give-up", card=name(card))) for card in outlay.discards]
        if extra.hand:
            cards = tuple(verbatim(card.name) for card, _ in self.unused(CardsForMilitary))
            lines.append(Line(say("race.discard", n=extra.hand), cards))
        lines += (Line(say("race.give-up-good", world=name(g.world)), (verbatim(name(g.card)),)) for g in extra.goods)
        if extra.prestige:
            cards = tuple(verbatim(card.name) for card, _ in self.unused(PrestigeForMilitary))
            lines.append(Line(say("race.spend-prestige"), cards))
        return lines


def lacking_prestige(empire: Empire, spent: int) -> Message | None:
    return say("race.warning.too-little-prestige", n=empire.prestige) if spent > empire.prestige else None
