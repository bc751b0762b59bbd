"""The one screen on which a tableau is checked, against pictures or by hand, for one seat or for the whole table.

What has been said so far is kept in its address, such as `?round=7&chips.0=12&gem-world.0=leave`.
"""

import re
from urllib.parse import urlencode

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.race.camera.checking import Said, Told, counts
from companion.games.race.pages.check_view import CheckScreen
from companion.games.race.pages.race_screen import RaceScreen
from companion.games.race.pages.seat_sheets import cards_on_offer
from companion.games.race.pages.sheets import cards_to_add, opened
from companion.games.race.rules.corrections import MOST_ROUNDS_SKIPPED, Addition, check_seat
from companion.play.protocol import Option
from companion.web.rendering.search import found
from companion.web.serving import access

routes = Blueprint("check", __name__)
# What a page adds to the address of any sheet.
_PASSING = ("as", "q", "page", "sheet")


@routes.get("/seats/<int:seat>/check")
def one_seat(seat: int) -> ResponseReturnValue:
    race = _opened(seat)
    return _sheet(race, _told(race, seat), seat)


@routes.get("/catch-up")
def whole_table() -> ResponseReturnValue:
    """A phone gets its own seat."""
    race = opened(full=True)
    own, shown = race.screen.viewer.seat, request.args.get("seat", 0, int)
    return _sheet(race, _told(race, own), own if own is not None else shown if shown in race.state.seats else 0)


@routes.get("/seats/<int:seat>/check/cards")
def cards(seat: int) -> ResponseReturnValue:
    race = _opened(seat)
    state, path = race.state, "/race/catch-up" if "table" in request.args else f"/race/seats/{seat}/check"
    options = (
        cards_to_add(state, seat, second_copies=False) if state.tracks_empires else found(cards_on_offer(state, seat))
    )

    def adding(option: Option) -> str:
        way = option.subject
        card, good = (way.card.id, way.good) if isinstance(way, Addition) else (option.id, False)
        return _link({"table": None, f"{card}.{seat}": Said.GOOD if good else Said.BARE}, path)

    back = _link({"table": None}, path)
    return race.screen.render("race/check_cards.html", number=seat, options=options, adding=adding, back=back)


def _opened(seat: int) -> RaceScreen:
    access.require_seat(seat)
    race = opened()
    check_seat(race.state, seat)
    return race


def _sheet(race: RaceScreen, told: Told, seat: int) -> str:
    view = CheckScreen(race, told, seat, _link, by_hand="record" in request.args).view()
    return race.screen.sheet("race/check.html", view)


def _link(changes: dict[str, object], path: str | None = None) -> str:
    """The address with these changes. None takes an argument out."""
    query = {**request.args.to_dict(), **dict.fromkeys(_PASSING), **changes}
    return f"{path or request.path}?{urlencode({name: value for name, value in query.items() if value is not None})}"


def _told(race: RaceScreen, only: int | None) -> Told:
    """The game may move on while the sheet is open, so a place that it has passed is dropped."""
    state, said, numbers = race.state, {}, {}
    for name, value in request.args.items():
        if not (match := re.fullmatch(r"(.+)\.([0-9])", name)) or int(match[2]) not in state.seats:
            continue
        what, seat = match[1], int(match[2])
        if what in counts(state, seat) and re.fullmatch(r"-?[0-9]{1,6}", value):
            numbers[seat, what] = int(value)
        elif value in list(Said):
            said[seat, what] = Said(value)
    if only is not None:
        return Told(only, said=said, counts=numbers)
    number, phase = request.args.get("round", -1, int), request.args.get("phase", -1, int)
    if number == state.round.number and phase >= 0:
        return Told(phase=phase if phase > state.reached else None, said=said, counts=numbers)
    last = min(number, state.round.number + MOST_ROUNDS_SKIPPED) if number >= state.round.number else None
    return Told(round=last, said=said, counts=numbers)
