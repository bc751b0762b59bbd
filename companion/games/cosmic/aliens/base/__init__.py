"""The base game's aliens, grouped by the part of the encounter that they change."""

BOX = None
