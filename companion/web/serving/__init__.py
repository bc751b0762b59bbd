"""The server: who may ask what, how much of it, and the event streams."""
