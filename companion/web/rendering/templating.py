"""Jinja's settings."""

from flask import Flask, g
from jinja2 import StrictUndefined, pass_context
from jinja2.runtime import Context

from companion.play.messages import Message


def set_up(app: Flask) -> None:
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined, "finalize": _worded}


def word(message: Message) -> str:
    """For regions and for macros that are imported without context. Whoever draws them has set `g.word`."""
    worded: str = g.word(message)
    return worded


@pass_context
def _worded(context: Context, value: object) -> object:
    """A template prints a message like any other value. Its rendering is given `word`, the request's `Wording`."""
    return context["word"](value) if isinstance(value, Message) else value
