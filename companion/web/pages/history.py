"""Ending a game, and the finished ones: results, statistics and players."""

from pathlib import Path
from typing import Annotated

from flask import Blueprint, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.history import bgstats, copies, finished, statistics
from companion.history.finished import Finished
from companion.history.players import games_played
from companion.play.protocol import Ending
from companion.play.refusals import NotAllowed
from companion.table.database import reading
from companion.table.keys import Role
from companion.table.names import identity
from companion.table.storage.journal import Journal
from companion.web.pages.table import DONE, GAME_ID, screen
from companion.web.rendering import chart, results
from companion.web.rendering.language import wording
from companion.web.rendering.lenient import lenient
from companion.web.rendering.screens import Screen
from companion.web.serving import access, bodies
from companion.web.site import site

routes = Blueprint("history", __name__)
routes.add_app_template_global(results.title, "title_of")
routes.add_app_template_filter(results.day)
routes.add_app_template_filter(results.size)
routes.record_once(lambda setup: setup.app.jinja_env.globals.update(chart=chart, results=results))


class End(bodies.Command):
    ending: Annotated[Ending, Field(strict=False)]
    winners: list[int] = Field(default_factory=list, max_length=20)


class Renaming(bodies.Command):
    old: str
    new: str


@routes.app_template_global()
def picture_of(game: str) -> str | None:
    pages, file = results.pages_of(game), f"{game}.svg"
    folder = pages and pages.routes.static_folder
    return (
        url_for(f"{pages.routes.name}.static", filename=file)
        if pages and folder and Path(folder, file).exists()
        else None
    )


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


@routes.get("/history")
def games() -> ResponseReturnValue:
    shown = _reader()
    with reading(site().folder) as connection:
        page = finished.page(connection, max(1, request.args.get("page", 1, int)))
    return _page(shown, shown.render("history/games.html", page=page))


@routes.get("/history/statistics")
def figures() -> ResponseReturnValue:
    shown = _reader()
    last_played = shown.running_game.record.game if shown.snapshot.running_game else site().games[0].rules.name
    game = results.pages_of(request.args.get("game", last_played)) or abort(404)
    with reading(site().folder) as connection:
        variants = statistics.variants(connection, game.rules)
        variant = dict(enumerate(variants)).get(request.args.get("sets", 0, int))
        found = statistics.of(connection, game.rules.name, variant or statistics.Variant(None, []))
    values = {"game": game, "statistics": found, "variants": variants, "variant": variant}
    return _page(shown, shown.render("history/statistics.html", **values))


@routes.get(f"/history/{GAME_ID}")
def result(game_id: int) -> ResponseReturnValue:
    shown = _reader()
    with reading(site().folder) as connection:
        game = finished.read(connection, game_id)
        courses = [record.id for record in copies.courses(connection, game.record.uid)]
    return _page(shown, _render(shown, "history/result.html", game, courses=courses))


@routes.get(f"/history/{GAME_ID}/log")
def log(game_id: int) -> ResponseReturnValue:
    shown = _reader()
    with reading(site().folder) as connection:
        game, steps = finished.read(connection, game_id), Journal(connection).log(game_id)
    return _render(shown, "history/log.html", game, steps=steps)


@routes.get(f"/history/{GAME_ID}/bgstats")
def hand_to_bgstats(game_id: int) -> ResponseReturnValue:
    shown = _reader()
    with reading(site().folder) as connection:
        game = finished.read(connection, game_id)
    pages = results.pages_of(game.record.game) or abort(404)
    link = bgstats.link(game, pages.title_of(game.record.options) or wording()(pages.title), pages.bgg_id)
    return _render(shown, "history/bgstats.html", game, link=link, drawable=len(link) <= bgstats.LONGEST_QR)


@routes.get("/players")
def players() -> ResponseReturnValue:
    shown = screen(Role.TABLE)
    with reading(site().folder) as connection:
        known = games_played(connection)
    played = set(map(identity, known))
    known |= {person.name: 0 for person in shown.snapshot.roster.here if identity(person.name) not in played}
    return shown.page(shown.render("history/players.html", players=known))


@routes.post("/players/rename")
def rename() -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(Renaming)
    personal = [prefix for game in site().games for prefix in game.personal_options]
    site().table.rename(body.id, body.old, body.new, personal).result()
    return DONE


def _reader() -> Screen:
    """The table, or a player's phone, whether or not they are in the game."""
    shown = screen(Role.TABLE, Role.SEAT, Role.GUEST)
    if shown.viewer.role is Role.GUEST and not shown.snapshot.keyring.player(shown.viewer.key):
        raise NotAllowed("no-seat")
    return shown


def _page(shown: Screen, main: str) -> str:
    return shown.page(main, Role.TABLE if shown.viewer.role is Role.TABLE else Role.SEAT)


def _render(shown: Screen, template: str, game: Finished, **values: object) -> str:
    """Its messages name that game's players, not those now at the table."""
    g.word = lenient(wording(game.record.players))
    return render_template(template, screen=shown, game=game, word=g.word, **values)
