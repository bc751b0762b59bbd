"""The aliens of Cosmic Dominion."""

from companion.games.cosmic.rules.alien import by_name

BOX = "Cosmic Dominion"
BY_NAME = by_name(
    green="Greenhorn, Laser, Lizard, Mirage, Pickpocket, Whirligig",
    yellow="Alchemist, Angler, Bride, Daredevil, Diplomat, Engineer, Explorer, Host, Love, Muckraker, Pirate, "
    "Quartermaster, Tourist, Usurper, Voyager, Yin-Yang",
    red="Ace, Aristocrat, Doppelganger, Joker, Judge, Mesmer, Pentaform, Reactor",
)
