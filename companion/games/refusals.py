"""The name under which `companion.play.refusals` was released."""

from companion.play.refusals import BadInput, NotAllowed, Outdated, Refusal, parse

__all__ = ["BadInput", "NotAllowed", "Outdated", "Refusal", "parse"]
