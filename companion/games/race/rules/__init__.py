"""The state of a game, and how commands change it."""
