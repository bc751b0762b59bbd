"""How tempting a card is to a sensible player. It orders the list of cards, and decides nothing."""

from functools import cache
from typing import NamedTuple

from companion.games.race.cards.catalogue import Edition, all_sets
from companion.games.race.cards.facts import PRICES, Card, Good, Match
from companion.games.race.cards.powers import Military
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.plans import goods_powers
from companion.games.race.rules.scoring import score_of


class _Traits(NamedTuple):
    # The kinds of good that its powers single out.
    favoured: frozenset[Good]
    arms: bool
    consumes: bool
    income: float


@cache
def _traits(edition: Edition, card_id: str) -> _Traits:
    card = all_sets(edition)[card_id]
    named = (getattr(getattr(power, "only", power), "good", None) for power in card.powers)
    return _Traits(
        favoured=frozenset(good for good in named if good),
        arms=any(isinstance(power, Military) and power.amount > 0 and not power.only for power in card.powers),
        consumes=bool(goods_powers(card)),
        income=len(card.powers) / 2 + (PRICES[card.good] / 2 if card.good else 0),
    )


class Taste:
    """One empire's. The unit is roughly a card in hand."""

    def __init__(self, empire: Empire) -> None:
        cards = empire.cards
        traits = [_traits(empire.edition, card.id) for card in cards]
        self._empire = empire
        self._score = score_of(empire).total
        self._goods = {card.good for card in cards if card.good}
        self._wanted = {good for own in traits for good in own.favoured}
        self._warlike = empire.military > 0
        self._tables = [
            (bonus.per, bonus.vp) for card in cards for bonus in card.bonuses if isinstance(bonus.per, Match)
        ]
        # Worlds for goods, less the powers that consume them.
        self._surplus = sum(card.holds_goods for card in cards) - sum(own.consumes for own in traits)
        # Early on a player builds an income, and later on points.
        self._late = min(1.0, len(cards) / 10)

    def appeal(self, card: Card, pay: float) -> float:
        traits, bargain = _traits(self._empire.edition, card.id), card.cost - pay
        income = (1 - self._late) * traits.income
        return bargain / 2 - pay / 4 + self._late * self._points(card) / 2 + income + self._synergy(card, traits)

    def _points(self, card: Card) -> int:
        if card.bonuses:
            return score_of(self._empire.placing(card)).total - self._score
        return card.vp + sum([vp for matches, vp in self._tables if matches(card)])

    def _synergy(self, card: Card, traits: _Traits) -> int:
        return (
            (card.good in self._wanted)
            + (not self._goods.isdisjoint(traits.favoured))
            + (traits.arms and self._warlike)
            + (self._surplus > 0 and traits.consumes)
            + (self._surplus < 0 and card.holds_goods)
        )
