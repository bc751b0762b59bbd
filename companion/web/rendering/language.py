"""The language of a request."""

from collections.abc import Sequence

from flask import current_app, request
from flask_babel import get_translations

from companion.web.rendering.wording import Wording

COOKIE = "companion_language"


def locale() -> str:
    """The one chosen on this device, or else the first of the browser's that is spoken here."""
    asked = (tag.replace("_", "-").partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    return next(
        (tag for tag in (request.cookies.get(COOKIE, ""), *asked) if tag in current_app.config["LANGUAGES"]), "en"
    )


def wording(names: Sequence[str] = ()) -> Wording:
    return Wording(current_app.config["SENTENCES"], get_translations(), names)
