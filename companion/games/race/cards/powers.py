"""Every kind of power on a base card. A `good` of None means any kind."""

from dataclasses import dataclass

from companion.games.race.cards.facts import Good, Match, Power


@dataclass(frozen=True, slots=True)
class SeeMore(Power):
    row = "explore"
    cards: int


@dataclass(frozen=True, slots=True)
class KeepMore(Power):
    row = "explore"
    cards: int


@dataclass(frozen=True, slots=True)
class DrawBeforeDeveloping(Power):
    row = "develop"
    cards: int


@dataclass(frozen=True, slots=True)
class DevelopDiscount(Power):
    row = "develop"
    amount: int


@dataclass(frozen=True, slots=True)
class DrawAfterDeveloping(Power):
    row = "develop"
    cards: int


@dataclass(frozen=True, slots=True)
class Military(Power):
    row = "settle"
    amount: int
    # Specialised: it counts against these worlds alone.
    only: Match | None = None
    # Expansions: once for each such card, or only beside such a card.
    per: Match | None = None
    beside: Match | None = None


@dataclass(frozen=True, slots=True)
class SettleDiscount(Power):
    row = "settle"
    amount: int
    only: Match | None = None


@dataclass(frozen=True, slots=True)
class PayForMilitary(Power):
    row = "settle"
    discount: int


@dataclass(frozen=True, slots=True)
class DiscardToSettleFree(Power):
    row = "settle"


@dataclass(frozen=True, slots=True)
class DiscardForMilitary(Power):
    row = "settle"
    amount: int


@dataclass(frozen=True, slots=True)
class DrawAfterSettling(Power):
    row = "settle"
    cards: int


@dataclass(frozen=True, slots=True)
class TradeBonus(Power):
    row = "trade"
    cards: int
    good: Good | None = None
    this_world_only: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class ConsumeGoods(Power):
    """Takes `count` goods for `vp` and `cards`, up to `times` times."""

    row = "consume"
    good: Good | None = None
    count: int = 1
    times: int = 1
    vp: int = 0
    cards: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class ConsumeDifferentGoods(Power):
    row = "consume"
    count: int
    vp: int


@dataclass(frozen=True, slots=True)
class ConsumeAllGoods(Power):
    row = "consume"


@dataclass(frozen=True, slots=True, kw_only=True)
class SellGood(Power):
    row = "consume"
    trade_bonuses: bool


@dataclass(frozen=True, slots=True)
class DrawInConsume(Power):
    row = "consume"
    cards: int


@dataclass(frozen=True, slots=True)
class Gamble(Power):
    row = "consume"


@dataclass(frozen=True, slots=True)
class DiscardForVP(Power):
    row = "consume"
    up_to: int


@dataclass(frozen=True, slots=True)
class ProduceGood(Power):
    row = "produce"


@dataclass(frozen=True, slots=True)
class ProduceOnWindfall(Power):
    row = "produce"
    good: Good | None = None
    # It may be declined, since it costs a card from hand.
    costs_a_card: bool = False


@dataclass(frozen=True, slots=True)
class DrawInProduce(Power):
    row = "produce"
    cards: int


@dataclass(frozen=True, slots=True)
class DrawIfProduced(Power):
    row = "produce"
    cards: int


@dataclass(frozen=True, slots=True)
class DrawPerGood(Power):
    row = "produce"
    cards: int
    good: Good


@dataclass(frozen=True, slots=True)
class DrawPerKind(Power):
    row = "produce"
    cards: int


@dataclass(frozen=True, slots=True)
class DrawPerCard(Power):
    row = "produce"
    cards: int
    per: Match


@dataclass(frozen=True, slots=True)
class DrawIfMost(Power):
    row = "produce"
    cards: int
    good: Good
