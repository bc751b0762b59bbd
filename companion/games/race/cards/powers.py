"""The base game's kinds of power, each with its facts, what it adds and its sentence.

A `good` of None means any kind. A power that adds to a `Figure`, or takes goods, needs nothing more: the
phases ask for those sums and effects. One that gives its owner another kind of choice is also named by the module of
its phase, which asks the question.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from companion.games.race.cards.effects import UNLIMITED, Effect, Gain, Sale
from companion.games.race.cards.facts import Card, Good, Match, Power, described, winnings, worlds
from companion.play.messages import Message, Sentence, clauses, counted, say, text


class Figure(Enum):
    """A sum that a phase needs."""

    SEEN = auto()
    KEPT = auto()
    DRAWN_BEFORE_DEVELOPING = auto()
    DEVELOP_DISCOUNT = auto()
    DRAWN_AFTER_DEVELOPING = auto()
    MILITARY = auto()
    SETTLE_DISCOUNT = auto()
    DRAWN_AFTER_SETTLING = auto()
    PRICE = auto()
    DRAWN_IN_CONSUME = auto()
    DRAWN_IN_PRODUCE = auto()
    PRESTIGE_FOR_DEVELOPING = auto()
    PRESTIGE_FOR_SETTLING = auto()
    PRESTIGE_FOR_PAYING = auto()
    PAY_FOR_MILITARY_DISCOUNT = auto()
    TAKEOVER_DEFENSE = auto()
    VP_IN_CONSUME = auto()
    PRESTIGE_IN_PRODUCE = auto()


@dataclass(frozen=True, slots=True)
class Situation:
    """What a sum may depend on."""

    tableau: Sequence[Card]
    # The card that is placed, or the world whose good is sold. A `Match` stands for any card of that description.
    target: Card | Match | None = None
    # The worlds that have produced, and how many goods of each kind every other player has.
    produced: Sequence[Card] = ()
    rivals_produced: Sequence[Counter[Good | None]] = ()
    rival_tableaus: Sequence[Sequence[Card]] = ()

    def concerns(self, only: Match | None) -> bool:
        return only is None or (only(self.target) if isinstance(self.target, Card) else only == self.target)

    def count(self, match: Match) -> int:
        return sum(map(match, self.tableau))

    def goods_produced(self, good: Good | None) -> int:
        return sum(good in (None, world.good) for world in self.produced)


@dataclass(frozen=True)
class Adding(Power):
    figure: ClassVar[Figure]

    def value(self, card: Card, situation: Situation) -> int:
        """What it adds to its figure, as a power of this card."""
        raise NotImplementedError


@dataclass(frozen=True)
class AddingCards(Adding):
    cards: int

    def value(self, card: Card, situation: Situation) -> int:
        return self.cards * self.times(card, situation)

    def times(self, card: Card, situation: Situation) -> int:
        return 1

    def describe(self) -> Message:
        return self.say(n=self.cards)


@dataclass(frozen=True)
class AddingAmount(Adding):
    amount: int
    # It counts only for placing such a card; once for each such card; or only beside such a card.
    only: Match | None = None
    per: Match | None = None
    beside: Match | None = None

    def value(self, card: Card, situation: Situation) -> int:
        if not situation.concerns(self.only) or (self.beside and not situation.count(self.beside)):
            return 0
        return self.amount * situation.count(self.per) if self.per else self.amount

    def describe(self) -> Message:
        return self.say(n=self.amount, only=worlds(self.only))


class TakingGoods(Power):
    row = "consume"

    @property
    def effect(self) -> Effect:
        raise NotImplementedError


def _kind(good: Good | None) -> Message:
    return good.label if good else say("race.good.any")


def qualified(
    what: Message, *, only: Match | None = None, per: Match | None = None, beside: Match | None = None
) -> Message:
    conditions = {"race.power.only": only, "race.power.per": per, "race.power.beside": beside}
    parts = [say(key, card=described(match, brief=True)) for key, match in conditions.items() if match]
    return clauses([what, *parts]) if parts else what


class SeeMore(AddingCards):
    row, figure = "explore", Figure.SEEN
    sentence = counted("See {n} more card", "See {n} more cards")


class KeepMore(AddingCards):
    row, figure = "explore", Figure.KEPT
    sentence = counted("Keep {n} more card", "Keep {n} more cards")


class DrawBeforeDeveloping(AddingCards):
    row, figure = "develop", Figure.DRAWN_BEFORE_DEVELOPING
    sentence = text("Draw {n} as the phase begins")


class DevelopDiscount(AddingAmount):
    row, figure = "develop", Figure.DEVELOP_DISCOUNT
    sentence = text("Pay {n} less for a development")


class DrawAfterDeveloping(AddingCards):
    row, figure = "develop", Figure.DRAWN_AFTER_DEVELOPING
    sentence = text("Draw {n} once a development is placed")


class Military(AddingAmount):
    row, figure = "settle", Figure.MILITARY
    sentence = text("Military {n:+d}")
    variant = text("Military {n:+d} against {only}")

    def describe(self) -> Message:
        plain = self.say(variant=self.only is not None, n=self.amount, only=worlds(self.only))
        return qualified(plain, per=self.per, beside=self.beside)


class SettleDiscount(AddingAmount):
    row, figure = "settle", Figure.SETTLE_DISCOUNT
    sentence = text("Pay {n} less for {only}")


@dataclass(frozen=True)
class PayForMilitary(Power):
    row = "settle"
    sentence = text("A military world with no alien good can be bought, for {price}")
    variant = text("A military world with an alien good can be bought, for {price}")
    discount: int
    only: Match | None = None

    @property
    def for_aliens(self) -> bool:
        return self.only is not None and self.only.good is Good.ALIEN

    def fits(self, world: Card) -> bool:
        if "xeno" in world.keywords or (world.good is Good.ALIEN and not self.for_aliens):
            return False
        return self.only is None or self.only(world)

    def describe(self) -> Message:
        price = say("race.power.defense-less", n=self.discount) if self.discount else say("race.power.defense")
        plain = self.say(variant=self.for_aliens, price=price)
        return plain if self.for_aliens else qualified(plain, only=self.only)


class DiscardToSettleFree(Power):
    row = "settle"
    sentence = text("Give this card up instead of paying for a world with no alien good")


@dataclass(frozen=True)
class DiscardForMilitary(Power):
    row = "settle"
    sentence = text("Give this card up for military {n:+d} in one phase")
    amount: int

    def describe(self) -> Message:
        return self.say(n=self.amount)


class DrawAfterSettling(AddingCards):
    row, figure = "settle", Figure.DRAWN_AFTER_SETTLING
    sentence = text("Draw {n} once a world is placed")


@dataclass(frozen=True)
class TradeBonus(AddingCards):
    row, figure = "trade", Figure.PRICE
    sentence = text("A good ({good}) sells for {n} more")
    variant = text("This world’s good sells for {n} more")
    good: Good | None = None
    this_world_only: bool = False
    per: Match | None = None

    def times(self, card: Card, situation: Situation) -> int:
        sold = situation.target
        if sold is None or self.good not in (None, sold.good) or (self.this_world_only and sold.id != card.id):
            return 0
        return situation.count(self.per) if self.per else 1

    def describe(self) -> Message:
        return qualified(self.say(variant=self.this_world_only, n=self.cards, good=_kind(self.good)), per=self.per)


@dataclass(frozen=True, kw_only=True)
class ConsumeGoods(TakingGoods):
    """Takes `count` goods for `vp` and `cards`, up to `times` times."""

    sentence = counted("{n} good ({good}) gives {gain}", "{n} goods ({good}) together give {gain}")
    variant = text("A good ({good}) gives {gain}, up to {times} times")
    good: Good | None = None
    count: int = 1
    times: int = 1
    vp: int = 0
    cards: int = 0
    prestige: int = 0

    @property
    def effect(self) -> Effect:
        return Effect(kinds=(self.good,) * self.count, times=self.times, each=Gain(self.vp, self.prestige, self.cards))

    def describe(self) -> Message:
        gain = winnings(self.vp, self.cards, self.prestige)
        return self.say(variant=self.times > 1, n=self.count, good=_kind(self.good), gain=gain, times=self.times)


@dataclass(frozen=True, kw_only=True)
class ConsumeDifferentGoods(TakingGoods):
    sentence = text("{count} goods of different kinds together give {vp} VP")
    count: int
    vp: int

    @property
    def effect(self) -> Effect:
        return Effect(kinds=(None,) * self.count, different=True, each=Gain(vp=self.vp))

    def describe(self) -> Message:
        return self.say(count=self.count, vp=self.vp)


class ConsumeAllGoods(TakingGoods):
    sentence = text("All the goods that are left give their number in VP, less 1")

    @property
    def effect(self) -> Effect:
        return Effect(times=UNLIMITED, each=Gain(vp=1), once=Gain(vp=-1))


@dataclass(frozen=True, kw_only=True)
class SellGood(TakingGoods):
    sentence = text("Sell a good, without Trade powers")
    variant = text("Sell a good, with Trade powers")
    trade_bonuses: bool

    @property
    def effect(self) -> Effect:
        return Effect(sale=Sale.WITH_BONUSES if self.trade_bonuses else Sale.PLAIN)

    def describe(self) -> Message:
        return self.say(variant=self.trade_bonuses)


class DrawInConsume(AddingCards):
    row, figure = "consume", Figure.DRAWN_IN_CONSUME
    sentence = text("Draw {n}")


class Gamble(Power):
    row = "consume"
    sentence = text("Guess the top card’s cost or defense, and keep it if you are right")


@dataclass(frozen=True)
class DiscardForVP(Power):
    row = "consume"
    sentence = counted(
        "{n} card from hand can be given up, for 1 VP", "Up to {n} cards from hand can be given up, for 1 VP each"
    )
    up_to: int

    def describe(self) -> Message:
        return self.say(n=self.up_to)


class ProduceGood(Power):
    row = "produce"
    sentence = text("This world gets a good")


@dataclass(frozen=True)
class ProduceOnWindfall(Power):
    row = "produce"
    sentence = text("One windfall world ({good}) gets a good")
    variant = text("For a card from hand, one windfall world ({good}) can get a good")
    good: Good | None = None
    # It may be declined, since it costs a card from hand.
    costs_a_card: bool = False

    def describe(self) -> Message:
        return self.say(variant=self.costs_a_card, good=_kind(self.good))


class DrawInProduce(AddingCards):
    row, figure = "produce", Figure.DRAWN_IN_PRODUCE
    sentence = text("Draw {n}")


class DrawIfProduced(DrawInProduce):
    sentence = text("Draw {n} if this world got a good")

    def times(self, card: Card, situation: Situation) -> int:
        return any(world.id == card.id for world in situation.produced)


@dataclass(frozen=True)
class DrawPerGood(DrawInProduce):
    sentence = text("Draw {n} for each good ({good}) produced")
    good: Good | None

    def times(self, card: Card, situation: Situation) -> int:
        return situation.goods_produced(self.good)

    def describe(self) -> Message:
        return self.say(n=self.cards, good=_kind(self.good))


class DrawPerKind(DrawInProduce):
    sentence = text("Draw {n} for each kind of good produced")

    def times(self, card: Card, situation: Situation) -> int:
        return len({world.good for world in situation.produced})


@dataclass(frozen=True)
class DrawPerCard(DrawInProduce):
    sentence = text("Draw {n} for each of your {per}")
    per: Match

    def times(self, card: Card, situation: Situation) -> int:
        of_any_kind = sum(world.any_kind for world in situation.tableau) if self.per.good else 0
        return situation.count(self.per) + of_any_kind

    def describe(self) -> Message:
        if self.per.good:
            return self.say(n=self.cards, per=worlds(self.per))
        return qualified(DrawInProduce(self.cards).describe(), per=self.per)


class DrawIfMost(DrawPerGood):
    sentence = text("Draw {n} for producing more goods ({good}) than each other player")

    def times(self, card: Card, situation: Situation) -> int:
        theirs = (goods[self.good] if self.good else goods.total() for goods in situation.rivals_produced)
        return situation.goods_produced(self.good) > max(theirs, default=0)


def military(tableau: Sequence[Card]) -> int:
    """Standing military: none that is specialised or lasts for one phase."""
    situation = Situation(tableau)
    return sum(power.value(card, situation) for card in tableau for power in card.powers if isinstance(power, Military))


def sentences(kind: type[Power] = Power) -> Iterator[tuple[str, Sentence]]:
    """Those of every kind of power, by message key."""
    for each in kind.__subclasses__():
        for name in ("sentence", "variant"):
            if name in vars(each):
                yield f"race.power.{each.__name__}.{name}", getattr(each, name)
        yield from sentences(each)
