"""The sheets for catching up. What has been said so far is kept in their address, such as `?round=7&chips.0=12`."""

import re
from urllib.parse import urlencode

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.race.camera.catching_up import Lying, Told, preview
from companion.games.race.pages.sheets import cards_to_add, opened
from companion.games.race.rules.corrections import MOST_ROUNDS_SKIPPED
from companion.games.race.rules.state import State
from companion.web.rendering.screens import Screen
from companion.web.serving import access

routes = Blueprint("catch_up", __name__, url_prefix="/catch-up")


@routes.get("")
def differences() -> ResponseReturnValue:
    race = opened(full=True)
    shown, state = race.screen, race.state
    told = _told(shown, state)
    changes = preview(state, shown.running_game.sightings, told)
    return shown.render("race/catch_up.html", told=told, preview=changes, link=_link, most_skipped=MOST_ROUNDS_SKIPPED)


@routes.get("/<int:seat>/cards")
def cards(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    race = opened(full=True)
    options = cards_to_add(race.state, seat, second_copies=False)
    return race.screen.render("race/catch_up_cards.html", number=seat, options=options, link=_link)


def _link(changes: dict[str, object], path: str = "") -> str:
    """The address with these changes. None takes an argument out."""
    query = {**request.args.to_dict(), "as": None, "q": None, **changes}
    return f"/race/catch-up{path}?{urlencode({name: value for name, value in query.items() if value is not None})}"


def _told(shown: Screen, state: State) -> Told:
    """The game may move on while the sheet is open, so a place that it has passed is dropped."""
    cards, counts = {}, {}
    for name, value in request.args.items():
        if not (match := re.fullmatch(r"([a-z-]+)\.([0-9])", name)):
            continue
        what, seat = match[1], int(match[2])
        if what in ("chips", "hand") and re.fullmatch(r"-?[0-9]{1,6}", value):
            counts[seat, what] = int(value)
        elif what in state.record.deck and value in list(Lying):
            cards[seat, what] = Lying(value)
    if shown.viewer.seat is not None:
        return Told(shown.viewer.seat, cards=cards, counts=counts)
    number, phase = request.args.get("round", -1, int), request.args.get("phase", -1, int)
    if number == state.round.number and phase >= 0:
        return Told(phase=phase if phase > state.reached else None, cards=cards, counts=counts)
    ahead = number >= state.round.number
    return Told(
        round=min(number, state.round.number + MOST_ROUNDS_SKIPPED) if ahead else None, cards=cards, counts=counts
    )
