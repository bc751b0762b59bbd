"""The Gathering Storm: enough of each card to score it."""

from companion.games.race.cards.facts import Bonus, Match
from companion.games.race.cards.powers import Military
from companion.games.race.cards.sets import ALIEN, GENES, NOVELTY, RARE, development, military_world, world

CARDS = (
    world("Separatist Colony", 2, 1, Military(1), start=True, other_powers=("explore",)),
    world("Ancient Race", 2, 1, windfall=GENES, start=True),
    military_world(
        "Damaged Alien Factory", 3, 2, production=ALIEN, start=True, keywords=("alien",), other_powers=("produce",)
    ),
    world("Doomed World", 1, -1, start=True, other_powers=("explore", "settle")),
    development(
        "Galactic Genome Project",
        6,
        0,
        other_powers=("consume",),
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
        keywords=("imperium",),
        other_powers=("produce",),
        bonuses=(Bonus(2, Match(keyword="imperium")), Bonus(1, Match(world=True, military=True))),
    ),
    development("Improved Logistics", 3, 2, copies=2, other_powers=("settle",)),
    development("Space Mercenaries", 1, 0, Military(1), copies=2, other_powers=("settle",)),
    development(
        "Terraforming Guild",
        6,
        0,
        keywords=("terraforming",),
        other_powers=("settle", "produce"),
        bonuses=(Bonus(2, Match(windfall=True)), Bonus(2, Match(keyword="terraforming"))),
    ),
    world("Alien Toy Shop", 3, 1, windfall=ALIEN, keywords=("alien",), other_powers=("consume",)),
    military_world(
        "Clandestine Uplift Lab", 3, 2, keywords=("uplift", "chromosome"), other_powers=("explore", "trade", "consume")
    ),
    world(
        "Deserted Alien World",
        1,
        2,
        Military(2, only=Match(good=ALIEN)),
        keywords=("alien",),
        other_powers=("explore", "settle"),
    ),
    world("Galactic Bazaar", 3, 2, windfall=NOVELTY, other_powers=("trade", "consume")),
    world("Galactic Studios", 5, 3, production=NOVELTY, other_powers=("consume", "produce")),
    military_world("Hive World", 3, 2, production=GENES, other_powers=("produce",)),
    military_world("Rebel Colony", 4, 4, keywords=("rebel",), other_powers=("consume",)),
    military_world("Rebel Sympathizers", 1, 1, windfall=NOVELTY, keywords=("rebel",), other_powers=("produce",)),
    military_world("Smuggling Lair", 1, 1, windfall=RARE, other_powers=("consume",)),
    world("Volcanic World", 2, 1, production=RARE, other_powers=("produce",)),
)
