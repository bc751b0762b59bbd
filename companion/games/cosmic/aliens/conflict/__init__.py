"""The aliens of Cosmic Conflict."""

from companion.games.cosmic.rules.alien import by_name

BOX = "Cosmic Conflict"
BY_NAME = by_name(
    green="Cavalry, Changeling, Empath, Glutton, Trickster, Xenophile",
    yellow="Graviton, Industrialist, Invader, Lunatic, Mimic, Siren, Visionary, Warhawk",
    red="Filth, Prophet, Relic, Saboteur, Sadist, The Claw",
)
