"""The Gathering Storm. The start worlds come first, in the order of their numbers."""

from companion.games.race.cards.expansion_powers import BuyOwnGood, CardsForMilitary, ConsumeOwnGood, SecondWorld
from companion.games.race.cards.facts import Bonus, Match, Special
from companion.games.race.cards.powers import (
    ConsumeGoods,
    DiscardForVP,
    DiscardToSettleFree,
    DrawAfterSettling,
    DrawIfProduced,
    DrawPerCard,
    Military,
    ProduceGood,
    ProduceOnWindfall,
    SeeMore,
    SettleDiscount,
    TradeBonus,
)
from companion.games.race.cards.sets import ALIEN, GENES, NOVELTY, RARE, development, military_world, world

CARDS = (
    world("Separatist Colony", 2, 1, SeeMore(2), Military(1), start=True),
    world("Ancient Race", 2, 1, windfall=GENES, start=True, special=(Special.STARTS_WITH_THREE_CARDS,)),
    military_world("Damaged Alien Factory", 3, 2, BuyOwnGood(), production=ALIEN, start=True, keywords=("alien",)),
    world("Doomed World", 1, -1, SeeMore(1), DiscardToSettleFree(), start=True),
    development(
        "Galactic Genome Project",
        6,
        0,
        ConsumeGoods(good=GENES, count=2, vp=3),
        bonuses=(
            Bonus(2, Match(production=True, good=GENES)),
            Bonus(2, Match(windfall=True, good=GENES)),
            Bonus(3, Match(id="genetics-lab")),
        ),
    ),
    development(
        "Imperium Lords",
        6,
        0,
        DrawPerCard(1, Match(world=True, military=True)),
        keywords=("imperium",),
        bonuses=(Bonus(2, Match(keyword="imperium")), Bonus(1, Match(world=True, military=True))),
    ),
    development("Improved Logistics", 3, 2, SecondWorld(), copies=2),
    development("Space Mercenaries", 1, 0, Military(1), CardsForMilitary(up_to=2), copies=2),
    development(
        "Terraforming Guild",
        6,
        0,
        DrawAfterSettling(1),
        ProduceOnWindfall(),
        keywords=("terraforming",),
        bonuses=(Bonus(2, Match(windfall=True)), Bonus(2, Match(keyword="terraforming"))),
    ),
    world("Alien Toy Shop", 3, 1, ConsumeOwnGood(world="alien-toy-shop", vp=2), windfall=ALIEN, keywords=("alien",)),
    military_world(
        "Clandestine Uplift Lab",
        3,
        2,
        SeeMore(1),
        TradeBonus(1, GENES, per=Match(keyword="chromosome")),
        ConsumeGoods(vp=1, cards=1),
        keywords=("uplift", "chromosome"),
    ),
    world(
        "Deserted Alien World",
        1,
        2,
        SeeMore(1),
        SettleDiscount(2, only=Match(good=ALIEN)),
        Military(2, only=Match(good=ALIEN)),
        keywords=("alien",),
    ),
    world("Galactic Bazaar", 3, 2, TradeBonus(1, NOVELTY), DiscardForVP(up_to=1), windfall=NOVELTY),
    world("Galactic Studios", 5, 3, ConsumeGoods(vp=1, cards=1), ProduceGood(), DrawIfProduced(1), production=NOVELTY),
    military_world("Hive World", 3, 2, ProduceGood(), production=GENES),
    military_world("Rebel Colony", 4, 4, ConsumeGoods(vp=1), keywords=("rebel",)),
    military_world("Rebel Sympathizers", 1, 1, DrawIfProduced(1), windfall=NOVELTY, keywords=("rebel",)),
    military_world("Smuggling Lair", 1, 1, ConsumeGoods(cards=2), windfall=RARE),
    world("Volcanic World", 2, 1, ProduceGood(), production=RARE),
)
