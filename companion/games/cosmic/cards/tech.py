"""The tech cards of the base game and Cosmic Odyssey."""

from dataclasses import dataclass
from typing import Final

X: Final = "It stays hidden until it is used. X is the number of ships on it."
HAZARD: Final = "Hazard tech: show it under a hazard warning, and discard it. Its X ships then go to the warp."


@dataclass(frozen=True, slots=True)
class Tech:
    name: str
    box: str
    # The ships that complete it, or else what does.
    cost: int | str
    text: str


def _military(attacks: str) -> str:
    return f"Military tech: complete it in one regroup by discarding {attacks}."


TECH: Final = (
    Tech(
        "Coldsleep Ship",
        "base",
        9,
        "Once, as an encounter opens: a new foreign colony anywhere, with up to four ships.",
    ),
    Tech("Collapsium Hulls", "base", 4, "On losing as defense by 5 or less, one ship stays on the planet."),
    Tech("Cosmic Field Generator", "base", 2, "Once: a Cosmic Zap that is no artifact."),
    Tech("Delta Scanners", "base", 2, "Once, as an encounter opens: take any discard."),
    Tech(
        "Energy Cloak",
        "base",
        4,
        "Once, as offense after aiming: the defense invites nobody. The Parasite may still join.",
    ),
    Tech(
        "Enigma Device",
        "base",
        4,
        "Once, as an encounter opens: everyone draws, or discards at random, to 8 cards. You may discard any first.",
    ),
    Tech(
        "Genesis Bomb",
        "base",
        4,
        "Hidden until used. Once, as an encounter opens: a new planet in your system, which the ships on the card may"
        " settle.",
    ),
    Tech(
        "Gluon Mines",
        "base",
        X,
        "Once, as defense with cards face down: X attacking ships go to the warp. You win if none is left.",
    ),
    Tech("Infinity Drive", "base", 6, "Once, after any encounter: have one at once; play then goes on where it stood."),
    Tech(
        "Lunar Cannon",
        "base",
        5,
        "A token between two of your planets. As main player or ally, +10 at a planet next to it. It may move "
        "anywhere on each wild.",
    ),
    Tech("Omega Missile", "base", 8, "Once, as an encounter opens: destroy any planet. Its ships go to the warp."),
    Tech(
        "Plasma Thrusters",
        "base",
        6,
        "Send one more ship. As defense, move one ship to the target planet during the launch.",
    ),
    Tech("Precursor Seed", "base", 9, "A second, random alien with no set-up."),
    Tech("The Prometheus", "base", 7, "An extra ship on one of your colonies, which counts 4 in a total."),
    Tech(
        "The Qax",
        "base",
        4,
        "Give it with an invitation: that player must join with four ships, short of emptying colonies, and then owns"
        " it.",
    ),
    Tech(
        "Quark Battery",
        "base",
        3,
        "Put an encounter card under it. Once, as main player after the reveal: that card replaces yours.",
    ),
    Tech("Tech Scrambler", "base", X, "Once: cancel and discard a tech that costs X or less."),
    Tech("Vacuum Turbines", "base", 2, "Once, as an encounter opens: draw four cards and keep any."),
    Tech("Warpspace Key", "base", 3, "Once, in your regroup: all your ships leave the warp."),
    Tech("Xenon Lasers", "base", 3, "As main player or ally, after the reveal: +1 or -1."),
    Tech(
        "Brainwave Tracer",
        "odyssey",
        2,
        "Before cards are picked, take a random card from a player, who gets this tech, reset.",
    ),
    Tech("Destiny Holo-Flux", "odyssey", 3, "Reset it to have a destiny card redrawn."),
    Tech("Freewheeling Projector", "odyssey", 3, "You may play several flares in an encounter, each once."),
    Tech("Lucky Charm", "odyssey", 0, "Once, in a regroup: one ship from the warp."),
    Tech("Nanite Mining", "odyssey", 2, "One more card in each new hand."),
    Tech(
        "Power Radiant", "odyssey", 3, "Discard an alien’s flare to stop its power for the encounter. It is not a zap."
    ),
    Tech(
        "Proximity Mining", "odyssey", 3, "Send a player’s ship from a colony to the warp. They get this tech, reset."
    ),
    Tech("Station Dock", "odyssey", 5, "Once, in a regroup: draw three space stations and build one."),
    Tech("Warp Breaker", "odyssey", 3, "Reset it, at any time: all your ships leave the warp."),
    Tech("Zap-O-Tron", "odyssey", 5, "Reset it: a Cosmic Zap that is no artifact."),
    Tech("Cosmic Catapult", "odyssey", HAZARD, "In the reveal, 3X for one side."),
    Tech("Nuclear Missiles", "odyssey", HAZARD, "X ships go from one planet to the warp."),
    Tech("Sabotage", "odyssey", HAZARD, "Any techs with at most X ships lose them to colonies. Draw a new tech."),
    Tech("Strange Attractor", "odyssey", HAZARD, "See all flares in other hands and the discards, and take X."),
    Tech("Thorium Rod", "odyssey", HAZARD, "One player discards X cards at random."),
    Tech("Treasure Drones", "odyssey", HAZARD, "Draw X random cards from the cosmic or the reward discards."),
    Tech(
        "Galactose Intolerance",
        "odyssey",
        _military("attacks that add up to 25"),
        "Once: each other player discards all but their encounter cards, or loses eight ships.",
    ),
    Tech(
        "Gamma Converter",
        "odyssey",
        _military("two equal attacks"),
        "As main player or ally, after the reveal: +3 for each card that you discard at random.",
    ),
    Tech(
        "Nu’x’xian Orb",
        "odyssey",
        _military("a run of two attacks"),
        "Lose a ship from a player’s system to send their wild flare back to their hand.",
    ),
    Tech("Plasma Coil", "odyssey", _military("two equal attacks"), "Once: a reinforcement of 5."),
    Tech(
        "Protective NRG Halo",
        "odyssey",
        _military("two equal attacks"),
        "In planning at your planets, anyone with a colony there may lay a card: +3 each for the defense, who then "
        "gets them. After a deal the offense gets them.",
    ),
    Tech(
        "Rewards Distributor",
        "odyssey",
        _military("attacks that add up to 10"),
        "Once: brings in the reward deck, and you draw two. With that deck in play, or a sum of 21, it brings in the "
        "ultra rewards.",
    ),
    Tech(
        "Solar Harness",
        "odyssey",
        _military("a run of two attacks"),
        "Holds one flare outside your hand, which cannot be cancelled. It is discarded before a new hand.",
    ),
    Tech(
        "X-Lot-L Pod",
        "odyssey",
        _military("attacks that add up to 13"),
        "Of two or more ships that you lose to the warp, one goes to a colony.",
    ),
    Tech("Xaq Attack", "odyssey", _military("a run of two attacks"), "Give it to a main player, who must invite you."),
)
