"""The aliens of the 42nd Anniversary Edition."""

from companion.games.cosmic.rules.alien import by_name

BOX = "42nd Anniversary Edition"
BY_NAME = by_name(
    yellow="Demon",
)
