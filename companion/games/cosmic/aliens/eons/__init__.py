"""The aliens of Cosmic Eons."""

from companion.games.cosmic.rules.alien import by_name

BOX = "Cosmic Eons"
BY_NAME = by_name(
    green="Bleeding Heart, Hunger, Multitude, Perfectionist",
    yellow="Assistant, Coward, Crusher, Emperor, Fire Dancer, Hypochondriac, Klutz, Moocher, Nanny, Pack Rat, Sheriff",
    red="AI, Alien, Anarchist, Architect, Cloak, Evil Twin, Maven, Nightmare, Oligarch, Particle, Peddler, "
    "Pretender, Surgeon, The Cult, Tortoise",
)
