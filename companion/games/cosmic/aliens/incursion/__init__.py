"""The aliens of Cosmic Incursion."""

from companion.games.cosmic.rules.alien import by_name

BOX = "Cosmic Incursion"
BY_NAME = by_name(
    green="Ethic, Fury, Guerrilla, Mercenary, Symbiote",
    yellow="Bully, Chronos, Cryo, Deuce, Fungus, Leviathan, Locust, Merchant, Seeker, Sniveler",
    red="Disease, Genius, Ghoul, Magician, Plant",
)
