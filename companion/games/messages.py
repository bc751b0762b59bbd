"""The name under which `companion.play.messages` was released."""

from companion.play.messages import Argument, Message, clauses, player, players, say, verbatim

__all__ = ["Argument", "Message", "clauses", "player", "players", "say", "verbatim"]
