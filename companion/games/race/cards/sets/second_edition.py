"""What the second edition of the base game changes and adds."""

from dataclasses import replace

from companion.games.race.cards.facts import Bonus, Card, Match, Tally
from companion.games.race.cards.powers import (
    ConsumeGoods,
    DrawAfterDeveloping,
    DrawAfterSettling,
    DrawInConsume,
    DrawInProduce,
    Military,
    PayForMilitary,
    ProduceGood,
    ProduceOnWindfall,
    TradeBonus,
)
from companion.games.race.cards.sets import NOVELTY, RARE, military_world, world


def revised(card: Card) -> Card:
    match card.id:
        case "bio-hazard-mining-world":
            return replace(card, cost=2, vp=0)
        case "black-market-trading-world":
            return replace(card, cost=2, vp=1)
        case "imperium-armaments-world":
            return replace(card, cost=3)
        case "merchant-guild":
            return replace(card, bonuses=(Bonus(2, Match(production=True)), Bonus(1, Tally.GOODS)))
        case "outlaw-world":
            return replace(card, powers=(Military(1), ConsumeGoods(vp=1, cards=1)))
    return card


# In the order of their numbers.
START_WORLDS = (
    world("Gateway Station", 2, 1, ConsumeGoods(count=2, vp=1, cards=3), windfall=NOVELTY, start=True),
    military_world("Abandoned Mine Squatters", 2, 0, Military(1), ProduceGood(), production=RARE, start=True),
    world(
        "Terraforming Colonists",
        2,
        1,
        DrawAfterSettling(1),
        ProduceOnWindfall(costs_a_card=True),
        start=True,
        keywords=("terraforming",),
    ),
    world("Galactic Trade Emissaries", 2, 1, PayForMilitary(discount=1), DrawInConsume(1), start=True),
    world("Industrial Robots", 2, 1, DrawAfterDeveloping(1), DrawInProduce(1), start=True),
    military_world("Star Nomad Raiders", 2, 1, Military(1), TradeBonus(2), start=True),
)
