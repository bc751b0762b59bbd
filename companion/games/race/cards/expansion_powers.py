"""The kinds of power that only the expansions have."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from companion.games.race.cards.effects import Effect, Gain
from companion.games.race.cards.facts import Card, Good, Match, Power, described, winnings
from companion.games.race.cards.powers import (
    Adding,
    AddingAmount,
    DrawAfterSettling,
    DrawBeforeDeveloping,
    DrawInProduce,
    Figure,
    ProduceOnWindfall,
    SeeMore,
    Situation,
    TakingGoods,
    military,
    qualified,
)
from companion.play.messages import Message, clauses, counted, say, text

MILITARY_WORLD = Match(world=True, military=True)
REBEL_MILITARY_WORLD = Match(world=True, military=True, keyword="rebel")
CHROMOSOME = Match(keyword="chromosome")

# I. Explore


@dataclass(frozen=True)
class SeeMorePerCard(SeeMore):
    per: Match

    def times(self, card: Card, situation: Situation) -> int:
        return situation.count(self.per)

    def describe(self) -> Message:
        return qualified(SeeMore(self.cards).describe(), per=self.per)


class MixWithHand(Power):
    row = "explore"
    sentence = text("Add the cards that you see to your hand, and then discard from all of them")


class DiscardBeforeExploring(Power):
    row, gives_prestige = "explore", True
    sentence = text("Before drawing, a card from hand can be given up for 1 prestige")


class OrbMovement(Power):
    row = None
    sentence = text("It has a power for the orb game, which is scored as one number at the end")


# II. Develop


class DrawAndDiscardBeforeDeveloping(DrawBeforeDeveloping):
    sentence = text("Draw {n} as the phase begins, and then discard 1")


@dataclass(frozen=True)
class DiscardToDevelop(Power):
    row = "develop"
    sentence = text("Give this card up to pay {n} less for a development")
    amount: int

    def describe(self) -> Message:
        return self.say(n=self.amount)


@dataclass(frozen=True)
class SpendingGood(Power):
    good: Good
    amount: int
    only: Match | None = None

    def describe(self) -> Message:
        return qualified(self.say(n=self.amount, good=self.good.label), only=self.only)


class SpendGoodToDevelop(SpendingGood):
    row = "develop"
    sentence = text("A good ({good}) can be given up to pay {n} less for a development")


class SaveWhenDeveloping(Power):
    row = "develop"
    sentence = text("One of the cards paid for a development goes under this world")


class _GainingPrestige(AddingAmount):
    gives_prestige = True

    def describe(self) -> Message:
        return qualified(self.say(n=self.amount), only=self.only)


class PrestigeForDeveloping(_GainingPrestige):
    row, figure = "develop", Figure.PRESTIGE_FOR_DEVELOPING
    sentence = text("Gain {n} prestige once a development is placed")


# III. Settle


@dataclass(frozen=True)
class CardsForMilitary(Power):
    row = "settle"
    sentence = counted(
        "{n} card from hand can be given up, for military +1 in one phase",
        "Up to {n} cards from hand can be given up, each for military +1 in one phase",
    )
    up_to: int

    def describe(self) -> Message:
        return self.say(n=self.up_to)


class SpendGoodForMilitary(SpendingGood):
    row = "settle"
    sentence = text("A good ({good}) can be given up for military {n:+d} in one phase")


class SpendGoodToSettle(SpendingGood):
    row = "settle"
    sentence = text("A good ({good}) can be given up to pay {n} less for worlds in one phase")


@dataclass(frozen=True)
class PrestigeForMilitary(Power):
    row = "settle"
    sentence = text("1 prestige can be spent for military {n:+d} in one phase")
    amount: int

    def describe(self) -> Message:
        return self.say(n=self.amount)


@dataclass(frozen=True, kw_only=True)
class DiscardToConquer(Power):
    row = "settle"
    sentence = text("Give this card up to conquer a non-military world, whose defense is its cost less {n}")
    variant = text(
        "Give this card up to conquer a non-military world, whose defense is its cost, and gain {n} prestige. "
        "It also lets another card’s takeover reach such a world"
    )
    discount: int = 0
    prestige: int = 0
    in_takeovers: bool = False

    def describe(self) -> Message:
        return self.say(variant=True, n=self.prestige) if self.in_takeovers else self.say(n=self.discount)


class PayForMilitaryDiscount(AddingAmount):
    row, figure = "settle", Figure.PAY_FOR_MILITARY_DISCOUNT
    sentence = text("Pay {n} less when another power lets you buy a military world")


class PrestigeForPaying(_GainingPrestige):
    row, figure = "settle", Figure.PRESTIGE_FOR_PAYING
    sentence = text("Gain {n} prestige for each military world that you buy")


class PrestigeForSettling(_GainingPrestige):
    row, figure = "settle", Figure.PRESTIGE_FOR_SETTLING
    sentence = text("Gain {n} prestige once a world is placed")


class SaveWhenSettling(Power):
    row = "settle"
    sentence = text("One of the cards paid for a world goes under this world")


class DrawAndDiscardAfterSettling(DrawAfterSettling):
    sentence = text("Draw {n} once a world is placed, and then discard 1")


class GoodOnProductionWorld(Power):
    row = "settle"
    sentence = text("A production world that you place comes with a good")


class FurtherPlay(Power):
    """It allows one more play in Settle, after the first."""

    row = "settle"


class SecondWorld(FurtherPlay):
    sentence = text("After one world, you may place a second, without the Settle bonus")


class DiscardForSecondConquest(FurtherPlay):
    sentence = text("After one world, give this card up to conquer a second")


class ConquerWithLeftovers(FurtherPlay):
    sentence = text("After one conquest, conquer a second world with the military that is left over")


class DiscardForFreeWorld(FurtherPlay):
    sentence = text(
        "Give this card up to place one more world for nothing, but none with an alien good, "
        "and a military one only if you could buy it"
    )


class PlaceTopCard(FurtherPlay):
    sentence = text("If you pass, turn up the top card: place a non-military world for nothing, and keep anything else")


@dataclass(frozen=True, kw_only=True)
class ReplaceWorld(FurtherPlay):
    sentence = text(
        "Replace a non-military world, for nothing, with one from hand of its kind "
        "that costs the same or up to {n} more, and gain {gain}"
    )
    gives_prestige = True
    up_to: int
    prestige: int

    def allows(self, old: Card, new: Card) -> bool:
        alike = old.holds_goods and new.holds_goods if old.any_kind or new.any_kind else old.good is new.good
        return old.world and not old.military and not new.military and alike and 0 <= new.cost - old.cost <= self.up_to

    def describe(self) -> Message:
        return self.say(n=self.up_to, gain=winnings(0, 0, self.prestige))


class Target(StrEnum):
    REBEL_WORLD = "rebel-world"
    IMPERIUM_TABLEAU = "imperium-tableau"
    TABLEAU_WITH_MILITARY = "tableau-with-military"
    ANY_FOR_PRESTIGE = "any-for-prestige"


@dataclass(frozen=True)
class TakeOver(Power):
    row = "settle"
    target: Target
    # Added to the attack for each of the attacker's Rebel military worlds.
    per_rebel_world: int = 0
    discards_itself: bool = False
    destroys: bool = False
    prestige: int = 0

    def reaches(self, world: Card, tableau: Sequence[Card]) -> bool:
        match self.target:
            case Target.REBEL_WORLD:
                return "rebel" in world.keywords
            case Target.IMPERIUM_TABLEAU:
                return any("imperium" in card.keywords for card in tableau)
            case Target.TABLEAU_WITH_MILITARY:
                return military(tableau) > 0
            case Target.ANY_FOR_PRESTIGE:
                return True

    def describe(self) -> Message:
        terms = {
            "race.takeover.give-up": self.discards_itself,
            "race.takeover.per-rebel-world": self.per_rebel_world,
            "race.takeover.destroys": self.destroys,
            "race.takeover.prestige": self.prestige,
        }
        return clauses([say(f"race.takeover.{self.target}"), *(say(key, n=int(n)) for key, n in terms.items() if n)])


class TakeoverDefense(Adding):
    row, figure = "settle", Figure.TAKEOVER_DEFENSE
    sentence = text("Against a takeover, each of your military worlds adds 1 to the defense, and a Rebel one 2")

    def value(self, card: Card, situation: Situation) -> int:
        return situation.count(MILITARY_WORLD) + situation.count(REBEL_MILITARY_WORLD)


class PreventTakeover(Power):
    row = "settle"
    sentence = text("1 prestige can be spent to stop one takeover, against anyone")


class XenoDefense(Power):
    row = "settle"
    sentence = text("It has a power for the invasion game, which is scored as one number at the end")


# IV. Consume


class CannotBeSold(Power):
    row = "trade"
    sentence = text("This world’s good cannot be sold for the Trade bonus")


@dataclass(frozen=True, kw_only=True)
class ConsumeOwnGood(TakingGoods):
    sentence = text("This world’s own good gives {gain}")
    world: str
    vp: int

    @property
    def effect(self) -> Effect:
        return Effect(world=self.world, each=Gain(vp=self.vp))

    def describe(self) -> Message:
        return self.say(gain=winnings(self.vp, 0))


@dataclass(frozen=True, kw_only=True)
class ConsumeEachKind(TakingGoods):
    sentence = text("One good of each kind that you have gives {gain}")
    vp: int
    cards: int = 0

    @property
    def effect(self) -> Effect:
        return Effect(times=len(Good), different=True, each=Gain(vp=self.vp, cards=self.cards))

    def describe(self) -> Message:
        return self.say(gain=winnings(self.vp, self.cards))


@dataclass(frozen=True)
class ConsumePair(TakingGoods):
    sentence = text("Two goods ({first} and {second}) together give {gain}")
    first: Good
    second: Good | None
    vp: int
    cards: int = 0

    @property
    def effect(self) -> Effect:
        return Effect(kinds=(self.first, self.second), each=Gain(vp=self.vp, cards=self.cards))

    def describe(self) -> Message:
        second = self.second.label if self.second else say("race.good.any")
        return self.say(first=self.first.label, second=second, gain=winnings(self.vp, self.cards))


class GainVP(AddingAmount):
    row, figure = "consume", Figure.VP_IN_CONSUME
    sentence = text("Gain {n} VP, with no good")


class Exchange(Power):
    """Something other than a good may be given up, once."""

    row = "consume"
    from_hand: ClassVar[int] = 0
    from_prestige: ClassVar[int] = 0
    gain: ClassVar[Gain]


class PrestigeForCards(Exchange):
    sentence = text("1 prestige can be spent for 3 cards")
    from_prestige, gain = 1, Gain(cards=3)


class SwapCard(Exchange):
    sentence = text("A card from hand can be given up to draw another")
    from_hand, gain = 1, Gain(cards=1)


class CardsForPrestige(Exchange):
    sentence = text("2 cards from hand can be given up for 1 prestige")
    from_hand, gain, gives_prestige = 2, Gain(prestige=1), True


class PrestigeForVP(Exchange):
    sentence = text("1 prestige can be spent for 3 VP")
    from_prestige, gain = 1, Gain(vp=3)


class GambleWithAnte(Power):
    row = "consume"
    sentence = text(
        "You may stake a card of cost or defense 1 to 6, and turn up that many cards. "
        "If any is higher, keep one of them; if none is, lose the stake"
    )


# V. Produce


class GatherGoods(Power):
    row = "produce"
    sentence = text("First, all your goods of this world’s kind move here. It holds any number")


class ProduceOnOtherWindfall(ProduceOnWindfall):
    sentence = text("One other windfall world ({good}) gets a good")


class BuyOwnGood(Power):
    row = "produce"
    sentence = text("For a card from hand, this world can get a good")


class TakeSavedCards(Power):
    row = "produce"
    sentence = text("The cards under this world go into your hand")


class PrestigeIfProduced(_GainingPrestige):
    row, figure = "produce", Figure.PRESTIGE_IN_PRODUCE
    sentence = text("Gain {n} prestige if this world got a good")

    def value(self, card: Card, situation: Situation) -> int:
        return self.amount if card in situation.produced else 0


class PrestigeIfMostChromosomes(_GainingPrestige):
    row, figure = "produce", Figure.PRESTIGE_IN_PRODUCE
    sentence = text("Gain {n} prestige for having more chromosome symbols than each other player")

    def value(self, card: Card, situation: Situation) -> int:
        theirs = (sum(map(CHROMOSOME, tableau)) for tableau in situation.rival_tableaus)
        return self.amount if situation.count(CHROMOSOME) > max(theirs, default=0) else 0


class DrawPerTwoGoods(DrawInProduce):
    sentence = text("Draw {n} for every two goods produced")

    def times(self, card: Card, situation: Situation) -> int:
        return len(situation.produced) // 2


@dataclass(frozen=True)
class DrawPerTwoCards(DrawInProduce):
    sentence = text("Draw {n} for every two of these ({card})")
    per: Match

    def times(self, card: Card, situation: Situation) -> int:
        return situation.count(self.per) // 2

    def describe(self) -> Message:
        return self.say(n=self.cards, card=described(self.per))


class RepairWorld(Power):
    row = "produce"
    sentence = XenoDefense.sentence
