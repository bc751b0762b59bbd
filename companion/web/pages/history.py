"""Ending a game, and the finished ones: results, statistics and players."""

import datetime
from typing import Annotated

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import format_date
from pydantic import Field

from companion.history import bgstats, finished, statistics
from companion.history.finished import Finished
from companion.play.messages import Message, player, say
from companion.play.protocol import Ending
from companion.play.refusals import NotAllowed
from companion.table.database import reading
from companion.table.keys import Role
from companion.table.storage import records
from companion.table.storage.journal import Journal
from companion.web.pages import chart
from companion.web.pages.table import DONE, GAME_ID, screen
from companion.web.rendering.language import wording
from companion.web.rendering.lenient import lenient
from companion.web.rendering.screens import Screen
from companion.web.serving import access, bodies
from companion.web.site import GamePages, site

routes = Blueprint("history", __name__)
routes.add_app_template_global(Finished)
routes.record_once(lambda setup: setup.app.jinja_env.globals.update(chart=chart))


class End(bodies.Command):
    ending: Annotated[Ending, Field(strict=False)]
    winners: list[int] = Field(default_factory=list, max_length=20)


class Rematch(bodies.Command):
    date: datetime.date = Field(default_factory=datetime.date.today, strict=False)


class Renaming(bodies.Command):
    old: str
    new: str


@routes.app_template_filter()
def day(date: str) -> str:
    try:
        return str(format_date(datetime.date.fromisoformat(date), "long"))
    except ValueError:
        return date


@routes.app_template_global()
def pages_of(game: str) -> GamePages | None:
    return next((pages for pages in site().games if pages.rules.name == game), None)


@routes.app_template_global()
def winning(winners: tuple[int, ...]) -> Message:
    if len(winners) == 1:
        return say("result.wins", player=player(winners[0]))
    return say("result.shared", players=tuple(map(player, winners))) if winners else say("result.abandoned")


@routes.get("/end")
def ask_how_to_end() -> ResponseReturnValue:
    shown = screen(Role.TABLE)
    return DONE if shown.running_game.result else shown.render("history/end.html")


@routes.post(f"/games/{GAME_ID}/end")
def end(game_id: int) -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(End)
    site().table.end(body.id, game_id, body.ending, body.winners).result()
    return DONE


@routes.post(f"/games/{GAME_ID}/rematch")
def rematch(game_id: int) -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(Rematch)
    with reading(site().folder) as connection:
        last = records.read(connection, game_id)
    site().table.start(body.id, last.game, last.players, last.options, str(body.date)).result()
    return DONE


@routes.get("/history")
def games() -> ResponseReturnValue:
    shown = screen(Role.TABLE)
    with reading(site().folder) as connection:
        page = finished.page(connection, max(1, request.args.get("page", 1, int)))
    return shown.page(shown.render("history/games.html", page=page))


@routes.get("/history/statistics")
def figures() -> ResponseReturnValue:
    shown = screen(Role.TABLE)
    last_played = shown.running_game.record.game if shown.snapshot.running_game else site().games[0].rules.name
    game = pages_of(request.args.get("game", last_played)) or abort(404)
    with reading(site().folder) as connection:
        found = statistics.of(connection, game.rules.name)
    return shown.page(shown.render("history/statistics.html", game=game, statistics=found))


@routes.get(f"/history/{GAME_ID}")
def result(game_id: int) -> ResponseReturnValue:
    shown = _screen_for(game_id)
    with reading(site().folder) as connection:
        game = finished.read(connection, game_id)
    return shown.page(_render(shown, "history/result.html", game))


@routes.get(f"/history/{GAME_ID}/log")
def log(game_id: int) -> ResponseReturnValue:
    shown = _screen_for(game_id)
    with reading(site().folder) as connection:
        game, steps = finished.read(connection, game_id), Journal(connection).log(game_id)
    return _render(shown, "history/log.html", game, steps=steps)


@routes.get(f"/history/{GAME_ID}/bgstats")
def hand_to_bgstats(game_id: int) -> ResponseReturnValue:
    shown = _screen_for(game_id)
    with reading(site().folder) as connection:
        game = finished.read(connection, game_id)
    pages = pages_of(game.record.game) or abort(404)
    link = bgstats.link(game, pages.title_of(game.record.options) or wording()(pages.title), pages.bgg_id)
    return _render(shown, "history/bgstats.html", game, link=link, drawable=len(link) <= bgstats.LONGEST_QR)


@routes.get("/players")
def players() -> ResponseReturnValue:
    shown = screen(Role.TABLE)
    with reading(site().folder) as connection:
        known = statistics.players(connection)
    return shown.page(shown.render("history/players.html", players=known))


@routes.post("/players/rename")
def rename() -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(Renaming)
    site().table.rename(body.id, body.old, body.new).result()
    return DONE


def _screen_for(game_id: int) -> Screen:
    """A seat may see the result of the game that it sits in."""
    shown = screen()
    if shown.viewer.role is Role.SEAT and shown.running_game.record.id != game_id:
        raise NotAllowed("table-only")
    return shown


def _render(shown: Screen, template: str, game: Finished, **values: object) -> str:
    """Its messages name that game's players, not those now at the table."""
    word = lenient(wording(game.record.players))
    return render_template(template, screen=shown, game=game, word=word, **values)
