"""Jinja's settings."""

from threading import Event

from flask import Flask, g
from jinja2 import StrictUndefined, pass_context
from jinja2.runtime import Context

from companion.play.messages import Message

# The page that was waiting for the companion to start comes first.
HEAD_START_SECONDS = 1


def set_up(app: Flask) -> None:
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined, "finalize": _worded}


def compile_ahead(app: Flask, stop: Event) -> None:
    """Jinja compiles a template when it is first drawn, which would keep the first reveal or sheet waiting."""
    stop.wait(HEAD_START_SECONDS)
    for name in app.jinja_env.list_templates():
        if stop.is_set():
            return
        app.jinja_env.get_template(name)


def word(message: Message) -> str:
    """For regions and for macros that are imported without context. Whoever draws them has set `g.word`."""
    worded: str = g.word(message)
    return worded


@pass_context
def _worded(context: Context, value: object) -> object:
    """A template prints a message like any other value. Its rendering is given `word`, the request's `Wording`."""
    return context["word"](value) if isinstance(value, Message) else value
