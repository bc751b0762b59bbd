"""The expansions' aliens, known by name only: the table plays their powers and enters what they change."""

from typing import Final, Literal

from companion.games.cosmic.rules.hooks import Alien


def _box(expansion: str, *, green: str = "", yellow: str = "", red: str = "") -> tuple[Alien, ...]:
    """A star marks the second version of an older alien."""
    levels: dict[Literal["green", "yellow", "red"], str] = {"green": green, "yellow": yellow, "red": red}
    return tuple(
        Alien(name.replace("*", " (alternate timeline)"), alert, expansion=expansion)
        for alert, names in levels.items()
        for name in names.split(", ")
        if name
    )


ALIENS: Final = (
    *_box(
        "Cosmic Incursion",
        green="Ethic, Fury, Guerrilla, Mercenary, Symbiote",
        yellow="Bully, Chronos, Cryo, Deuce, Fungus, Leviathan, Locust, Merchant, Seeker, Sniveler",
        red="Disease, Genius, Ghoul, Magician, Plant",
    ),
    *_box(
        "Cosmic Conflict",
        green="Cavalry, Changeling, Empath, Glutton, Trickster, Xenophile",
        yellow="Graviton, Industrialist, Invader, Lunatic, Mimic, Siren, Visionary, Warhawk",
        red="Filth, Prophet, Relic, Saboteur, Sadist, The Claw",
    ),
    *_box(
        "Cosmic Alliance",
        green="General, Pygmy, Reborn, Sapient",
        yellow="Animal, Butler, Crystal, Cyborg, Extortionist, Lightning, Skeptic, Sting, Winner",
        red="Bandit, Chrysalis, Gorgon, Horde, Poison, Remote, Schizoid",
    ),
    *_box(
        "Cosmic Storm",
        green="Bulwark, Neighbor, Outlaw, Phantasm, Vox",
        yellow="Arcade, Brute, Converter, Coordinator, Dervish, Grumpus, Patriot, Porcupine, Scavenger, Sloth, "
        "Sneak, Sycophant, Tide, Worm, Wormhole",
        red="Mouth, Roach, Squee, Swindler, Tyrant",
    ),
    *_box(
        "Cosmic Dominion",
        green="Greenhorn, Laser, Lizard, Mirage, Pickpocket, Whirligig",
        yellow="Alchemist, Angler, Bride, Daredevil, Diplomat, Engineer, Explorer, Host, Love, Muckraker, Pirate, "
        "Quartermaster, Tourist, Usurper, Voyager, Yin-Yang",
        red="Ace, Aristocrat, Doppelganger, Joker, Judge, Mesmer, Pentaform, Reactor",
    ),
    *_box(
        "Cosmic Eons",
        green="Bleeding Heart, Hunger, Multitude, Perfectionist",
        yellow="Assistant, Coward, Crusher, Emperor, Fire Dancer, Hypochondriac, Klutz, Moocher, Nanny, Pack Rat, "
        "Sheriff",
        red="AI, Alien, Anarchist, Architect, Cloak, Evil Twin, Maven, Nightmare, Oligarch, Particle, Peddler, "
        "Pretender, Surgeon, The Cult, Tortoise",
    ),
    *_box(
        "42nd Anniversary Edition",
        yellow="Demon",
    ),
    *_box(
        "Cosmic Odyssey",
        green="Assessor, Aura, Booster, Bubble, Decoy, Grumpus*, Guardian, Inferno, Magnet, Micron*, "
        "Perfectionist*, Phantom, Tentacle, The Meek, Vector, Wrack, Zombie*",
        yellow="Brute*, Cosmos, Daredevil*, Demon*, Dragon, Extractor, Force, Gremlin, Insect, Lemming, Lloyd, "
        "Locust*, Silencer, Witch",
        red="Boomerang, Delegator, Geek, Hurtz, Masochist*, Negator, Sadist*, Schizoid*, Throwback, Void*, Zilch",
    ),
)
