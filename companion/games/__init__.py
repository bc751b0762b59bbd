"""One folder a game. Its `game.py` is all that others import."""
