"""The aliens of Cosmic Odyssey."""

from companion.games.cosmic.rules.alien import by_name

BOX = "Cosmic Odyssey"
BY_NAME = by_name(
    green="Assessor, Aura, Booster, Bubble, Decoy, Grumpus*, Guardian, Inferno, Magnet, Micron*, "
    "Perfectionist*, Phantom, Tentacle, The Meek, Vector, Wrack, Zombie*",
    yellow="Brute*, Cosmos, Daredevil*, Demon*, Dragon, Extractor, Force, Gremlin, Insect, Lemming, Lloyd, "
    "Locust*, Silencer, Witch",
    red="Boomerang, Delegator, Geek, Hurtz, Masochist*, Negator, Sadist*, Schizoid*, Throwback, Void*, Zilch",
)
