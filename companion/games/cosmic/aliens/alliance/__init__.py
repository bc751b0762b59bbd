"""The aliens of Cosmic Alliance."""

from companion.games.cosmic.rules.alien import by_name

BOX = "Cosmic Alliance"
BY_NAME = by_name(
    green="General, Pygmy, Reborn, Sapient",
    yellow="Animal, Butler, Crystal, Cyborg, Extortionist, Lightning, Skeptic, Sting, Winner",
    red="Bandit, Chrysalis, Gorgon, Horde, Poison, Remote, Schizoid",
)
