"""The sheets that open over a game of Cosmic Encounter, and the deal clock by itself."""

from collections.abc import Callable

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.pages import controls, look_up, next_game, planets, questions, set_up, sheets
from companion.games.cosmic.pages.catch_up import Draft
from companion.games.cosmic.pages.controls import Control
from companion.games.cosmic.pages.desk import Desk, slot
from companion.games.cosmic.pages.view import SideView, View
from companion.games.cosmic.rules import deck
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import card_name, tell, unnumbered
from companion.play.protocol import Option
from companion.table.keys import Role
from companion.web.pages.table import DONE, playing, screen
from companion.web.rendering.search import found
from companion.web.serving import access

routes = Blueprint("cosmic", __name__, url_prefix="/cosmic", template_folder="templates", static_folder="static")
routes.record_once(lambda setup: setup.app.jinja_env.globals.update(cosmic_next=next_game))
for part in (next_game, set_up, look_up):
    routes.register_blueprint(part.routes)


def _aliens() -> list[Option]:
    """The base game's come first."""
    aliens = sorted(ALIENS.values(), key=lambda alien: alien.expansion is not None)
    return found([Option("", tell("no-power")), *map(next_game.listed, aliens)])


@routes.get("/clock")
def clock() -> ResponseReturnValue:
    shown = screen(Role.TABLE)
    return shown.page(shown.render("cosmic/clock.html"))


@routes.get("/question")
def question() -> ResponseReturnValue:
    desk, wanted = Desk(playing(State)), request.args.get("slot")
    prompt = next((prompt for prompt in desk.own if slot(prompt) == wanted), None)
    if prompt is None:
        return DONE
    if options := questions.searched(prompt, desk):
        answers = {option.id: controls.answer(desk, prompt, option) for option in options}
        title = questions.title(desk, prompt)
        return desk.screen.render(
            "cosmic/search.html", prompt=prompt, title=title, options=found(options), answers=answers
        )
    return desk.screen.sheet("cosmic/question.html", questions.build(desk, prompt, in_sheet=True))


@routes.get("/sheets/<name>")
def sheet(name: str) -> ResponseReturnValue:
    shown = playing(State)
    wanted = {"answers": bool(shown.view_as(View).answers), "corrections": True}
    return shown.render(f"cosmic/{name}.html", unnumbered=unnumbered) if wanted.get(name) else DONE


@routes.get("/guide")
def guide() -> ResponseReturnValue:
    return playing(State).render("cosmic/guide.html", topic=request.args.get("topic"))


@routes.get("/catch-up")
def catch_up() -> ResponseReturnValue:
    desk = Desk(playing(State, Role.TABLE))
    preview = Draft.read(desk.screen.running_game.state, request.args).preview()
    return desk.screen.render("cosmic/catch_up.html", preview=preview, map=preview.map(desk), players=desk.players)


@routes.get("/planets")
def all_planets() -> ResponseReturnValue:
    desk = Desk(playing(State))
    if desk.view.depth != "full":
        return DONE
    shown = planets.everything(
        desk,
        desk.with_planets,
        lambda at: Control(unnumbered(at.name), sheet=f"/cosmic/planets/{at.id}", id=f"see-{at.id}"),
    )
    warp = tuple((desk.players[player.seat], player.warp) for player in desk.view.players)
    return desk.screen.sheet("cosmic/all_planets.html", (shown, warp))


@routes.get("/planets/<name>")
def planet(name: str) -> ResponseReturnValue:
    shown = playing(State)
    every = (planet for player in shown.view_as(View).players for planet in player.planets)
    there = next((planet for planet in every if planet.id == name), None)
    if there is None:
        return DONE
    attacks = [(value, card_name(value)) for value in deck.ATTACKS]
    return shown.render("cosmic/planet.html", planet=there, name=unnumbered(there.name), attacks=attacks)


def _side_sheet(
    name: str, template: str, view: Callable[[Desk, SideView], object], *roles: Role
) -> ResponseReturnValue:
    desk = Desk(playing(State, *roles))
    side = next((side for side in desk.view.sides if side.side == name), None)
    return desk.screen.sheet(f"cosmic/{template}.html", view(desk, side)) if side else DONE


@routes.get("/sides/<name>")
def card(name: str) -> ResponseReturnValue:
    return _side_sheet(name, "working", sheets.working)


@routes.get("/sides/<name>/allies")
def joining(name: str) -> ResponseReturnValue:
    return _side_sheet(name, "choices", sheets.joining, Role.TABLE)


@routes.get("/sides/<name>/reinforcements")
def reinforcements(name: str) -> ResponseReturnValue:
    if Desk(playing(State, Role.TABLE)).prompt("reinforce") is None:
        return DONE
    return _side_sheet(name, "choices", sheets.reinforcing, Role.TABLE)


@routes.get("/allies/<int:seat>")
def ally(seat: int) -> ResponseReturnValue:
    desk = Desk(playing(State, Role.TABLE))
    view = sheets.ally(desk, seat)
    return desk.screen.sheet("cosmic/choices.html", view) if view else DONE


@routes.get("/seats/<int:seat>")
def player(seat: int) -> ResponseReturnValue:
    desk = _seat(seat)
    return desk.screen.render("cosmic/player.html", number=seat, uses=sheets.optional(desk, seat))


@routes.get("/seats/<int:seat>/plays")
def plays(seat: int) -> ResponseReturnValue:
    desk = _seat(seat)
    return desk.screen.render("cosmic/plays.html", number=seat, plays=sheets.plays(desk, seat))


@routes.get("/seats/<int:seat>/ships")
def ships(seat: int) -> ResponseReturnValue:
    desk = _seat(seat)
    if desk.view.depth != "full":
        return DONE
    return desk.screen.sheet("cosmic/ships.html", sheets.moving(desk, seat, request.args.get("source")))


@routes.get("/seats/<int:seat>/zap")
def zap(seat: int) -> ResponseReturnValue:
    desk = _seat(seat)
    return desk.screen.sheet("cosmic/choices.html", sheets.zapping(desk, seat))


@routes.get("/seats/<int:seat>/aliens")
def change_alien(seat: int) -> ResponseReturnValue:
    kind = request.args.get("kind", "alien")
    return _seat(seat).screen.render("cosmic/aliens.html", number=seat, options=_aliens(), kind=kind)


def _seat(seat: int) -> Desk:
    access.require_seat(seat)
    return Desk(playing(State))
