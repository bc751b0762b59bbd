"""Home and the settings: who is here, their phones, and starting, repeating and resuming games."""

import datetime
from collections.abc import Callable
from typing import Annotated, Any

from flask import Blueprint, abort, jsonify, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.history.finished import Finished
from companion.play.refusals import NotAllowed
from companion.table import names
from companion.table.database import reading
from companion.table.keys import Role
from companion.table.roster import COLOURS, MOST_PLAYERS, Roster
from companion.table.storage import records
from companion.web.next_game import NextGame
from companion.web.pages.table import DONE, GAME_ID, following, screen
from companion.web.rendering import frame, home, results
from companion.web.serving import access, bodies
from companion.web.site import GamePages, site

routes = Blueprint("home", __name__)


class Named(bodies.Command):
    name: str


class Moving(Named):
    seat: Annotated[int, Field(ge=0, lt=MOST_PLAYERS)]


class Colouring(Named):
    colour: str


class Joining(bodies.Body):
    name: str
    typed: bool = False
    id: bodies.Id | None = None


class Choosing(bodies.Command):
    game: str
    changes: dict[str, Any] = Field(default_factory=dict, max_length=50)


class Dated(bodies.Command):
    """A Pi with no network knows neither the date nor the time, so the page sends them."""

    date: datetime.date = Field(default_factory=datetime.date.today, strict=False)
    time: Annotated[str, Field(pattern=r"^[0-2][0-9]:[0-5][0-9]$")] | None = None


class Starting(Dated):
    game: str


class Resuming(bodies.Body):
    date: datetime.date | None = Field(default=None, strict=False)


@routes.get("/games")
def page() -> ResponseReturnValue:
    return following(screen(Role.TABLE), Role.TABLE, frame.HOME)


@routes.get("/settings")
def settings() -> ResponseReturnValue:
    shown = screen(Role.TABLE)
    return shown.page(shown.render("settings.html"))


@routes.get("/home/new-player")
def new_player() -> ResponseReturnValue:
    shown = screen(Role.TABLE)
    roster = shown.snapshot.roster
    if len(roster.here) >= MOST_PLAYERS:
        return DONE
    return shown.render("home/new_player.html", here=roster.here, regulars=home.regulars(roster, home.read_shelf()))


@routes.get("/home/player")
def player() -> ResponseReturnValue:
    shown = screen(Role.TABLE)
    roster = shown.snapshot.roster
    person = roster.find(request.args.get("name", ""))
    return shown.render("home/player.html", person=person, here=roster.here, colours=COLOURS) if person else DONE


@routes.get("/home/options")
def options() -> ResponseReturnValue:
    shown, stored = screen(Role.TABLE), home.read_shelf()
    game = home.chosen_game(shown.snapshot.roster, stored)
    return shown.render(
        "home/options.html", game=game, draft=home.next_game(game.rules.name, shown.snapshot.roster, stored)
    )


@routes.get("/home/shelf")
def shelf() -> ResponseReturnValue:
    shown = screen(Role.TABLE)
    games = home.read_shelf().games
    return shown.render("home/shelf.html", games=games) if games else DONE


@routes.post("/home/add")
def add() -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(Named)
    # "ann" is the Ann who has played here before.
    known = (name for name in home.read_shelf().regulars if names.identity(name) == names.identity(body.name.strip()))
    name = next(known, body.name)
    return _arrange(body, lambda roster: roster.adding(name))


@routes.post("/home/remove")
def remove() -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(Named)
    return _arrange(body, lambda roster: roster.without(body.name))


@routes.post("/home/move")
def move() -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(Moving)
    return _arrange(body, lambda roster: roster.moving(body.name, body.seat))


@routes.post("/home/colour")
def colour() -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(Colouring)
    return _arrange(body, lambda roster: roster.colouring(body.name, body.colour))


@routes.post("/home/choose")
def choose() -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(Choosing)
    game = _pages(body.game).rules.name
    return _arrange(body, lambda roster: roster.changing(game, body.changes))


@routes.post("/home/start")
def start() -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(Starting)
    game = _pages(body.game)
    _start(body, game, home.next_game(game.rules.name, site().table.caught_up().result().roster, home.read_shelf()))
    return DONE


@routes.post(f"/games/{GAME_ID}/rematch")
def rematch(game_id: int) -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(Dated)
    with reading(site().folder) as connection:
        last = records.read(connection, game_id)
    if last.result and last.result.shapes:
        # They brought their colours to that game, so they bring tonight's to this one.
        roster = access.snapshot().roster.including(Finished(last, last.result).people)
        people = tuple(filter(None, map(roster.find, last.players)))
        lately = home.read_shelf().roles_lately(last.game)
        _start(body, _pages(last.game), NextGame(people, last.options, last.players, lately))
    else:
        site().table.start(
            body.id, last.game, last.players, last.options, str(body.date), time=body.time, button=request.path
        ).result()
    return DONE


@routes.post(f"/games/{GAME_ID}/resume")
def resume(game_id: int) -> ResponseReturnValue:
    access.require(Role.TABLE)
    date = bodies.read(Resuming).date if request.content_length else None
    site().table.resume(game_id, str(date) if date else None).result()
    return DONE


@routes.post(f"/games/{GAME_ID}/date")
def redate(game_id: int) -> ResponseReturnValue:
    access.require(Role.TABLE)
    site().table.redate(game_id, str(bodies.read(Dated).date)).result()
    return DONE


@routes.post("/join")
def join() -> ResponseReturnValue:
    viewer, snapshot = access.require(Role.TABLE, Role.SEAT, Role.GUEST), access.snapshot()
    body = bodies.read(Joining)
    (name,), held = names.tidy([body.name]), access.player_key(snapshot)
    if viewer.role is Role.SEAT and snapshot.seat_of(name) != viewer.seat:
        raise NotAllowed("not-your-seat")
    key = site().table.join(name, held, typed=body.typed, command_id=body.id).result().keyring.of(name) or ""
    response = jsonify(key=key)
    return response if "Authorization" in request.headers else access.remember(response, Role.SEAT, key)


def _pages(game: str) -> GamePages:
    return results.pages_of(game) or abort(404)


def _arrange(body: bodies.Command, change: Callable[[Roster], Roster]) -> ResponseReturnValue:
    site().table.arrange(body.id, change).result()
    return DONE


def _start(body: Dated, game: GamePages, wanted: NextGame) -> None:
    people, chosen = wanted.players, game.options_for(wanted)
    players = [person.name for person in people]
    site().table.start(
        body.id, game.rules.name, players, chosen, str(body.date), people=people, time=body.time, button=request.path
    ).result()
