"""The options that fit what was typed into a sheet's search box."""

from collections.abc import Callable, Sequence

from flask import request

from companion.play import search
from companion.play.messages import Message
from companion.play.protocol import Option
from companion.web.rendering.language import wording
from companion.web.site import site


def found(options: Sequence[Option]) -> list[Option]:
    return matching(options, request.args.get("q", ""), wording(site().table.snapshot.players))


def matching(options: Sequence[Option], typed: str, word: Callable[[Message], str]) -> list[Option]:
    """Close fits of what was typed come before loose ones, and among each those with no warning come first."""
    fits = search.fits(typed, {option.id: word(option.label) for option in options})
    worst = max(search.Fit.INSIDE, min(fits.values(), default=0))

    def rank(option: Option) -> tuple[bool, bool, bool, int]:
        fit = fits[option.id]
        return fit > search.Fit.EXACT, fit > search.Fit.WORDS, option.warning is not None, fit

    return sorted((option for option in options if fits.get(option.id, worst + 1) <= worst), key=rank)
