"""The tests share their compiled templates, since compiling takes longer than most of them."""

from pathlib import Path

from companion.web.rendering import templating

FOLDER = Path(__file__).parents[1] / ".templates_cache"


def share():
    templating.compiled_in = lambda _folder: FOLDER
