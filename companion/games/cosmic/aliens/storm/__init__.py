"""The aliens of Cosmic Storm."""

from companion.games.cosmic.rules.alien import by_name

BOX = "Cosmic Storm"
BY_NAME = by_name(
    green="Bulwark, Neighbor, Outlaw, Phantasm, Vox",
    yellow="Arcade, Brute, Converter, Coordinator, Dervish, Grumpus, Patriot, Porcupine, Scavenger, Sloth, "
    "Sneak, Sycophant, Tide, Worm, Wormhole",
    red="Mouth, Roach, Squee, Swindler, Tyrant",
)
