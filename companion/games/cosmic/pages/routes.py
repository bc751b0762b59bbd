"""The sheets that open over a game of Cosmic Encounter, and the deal clock by itself."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.pages import next_game
from companion.games.cosmic.pages.catch_up import Draft
from companion.games.cosmic.pages.desk import Desk
from companion.games.cosmic.pages.view import View
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import tell
from companion.play.messages import verbatim
from companion.play.protocol import Option
from companion.table.keys import Role
from companion.web.pages.table import DONE, playing, screen
from companion.web.rendering import home
from companion.web.rendering.search import found
from companion.web.serving import access

routes = Blueprint("cosmic", __name__, url_prefix="/cosmic", template_folder="templates", static_folder="static")
routes.add_app_template_global(Desk, "cosmic_desk")
routes.record_once(lambda setup: setup.app.jinja_env.globals.update(cosmic_next=next_game))


def _aliens() -> list[Option]:
    """The base game's come first."""
    aliens = sorted(ALIENS.values(), key=lambda alien: alien.expansion is not None)
    listed = [
        Option(a.id, a.title, detail=verbatim(a.expansion) if a.expansion else tell(f"alert.{a.alert}")) for a in aliens
    ]
    return found([Option("", tell("no-power")), *listed])


@routes.get("/clock")
def clock() -> ResponseReturnValue:
    shown = screen(Role.TABLE)
    return shown.page(shown.render("cosmic/clock.html"))


@routes.get("/aliens/<int:seat>")
def aliens(seat: int) -> ResponseReturnValue:
    """For the next game. The list goes on to the next player, so that a table's aliens take one tap each."""
    shown = screen(Role.TABLE)
    draft = home.next_game("cosmic", shown.snapshot.roster, home.read_shelf())
    if seat >= len(draft.players):
        return DONE
    then = f"/cosmic/aliens/{seat + 1}" if seat + 1 < len(draft.players) else "/home/options"
    return shown.render("cosmic/next_alien.html", options=_aliens(), draft=draft, seat=seat, then=then)


@routes.get("/question")
def question() -> ResponseReturnValue:
    shown, slot = playing(State), request.args.get("slot")
    prompt = next((prompt for prompt in shown.prompts.values() if Desk.slot(prompt) == slot), None)
    if prompt is None:
        return DONE
    return shown.render("cosmic/question.html", prompt=prompt, options=found(Desk.listed(prompt)))


@routes.get("/sheets/<name>")
def sheet(name: str) -> ResponseReturnValue:
    shown = playing(State)
    wanted = {
        "answers": bool(shown.view_as(View).answers),
        "corrections": True,
        "reinforcements": bool(Desk(shown).of_kind("reinforce")),
    }
    return shown.render(f"cosmic/{name}.html") if wanted.get(name) else DONE


@routes.get("/guide")
def guide() -> ResponseReturnValue:
    return playing(State).render("cosmic/guide.html", topic=request.args.get("topic"))


@routes.get("/catch-up")
def catch_up() -> ResponseReturnValue:
    shown = playing(State, Role.TABLE)
    return shown.render("cosmic/catch_up.html", preview=Draft.read(shown.running_game.state, request.args).preview())


@routes.get("/planets/<name>")
def planet(name: str) -> ResponseReturnValue:
    shown = playing(State)
    planets = (planet for player in shown.view_as(View).players for planet in player.planets)
    there = next((planet for planet in planets if planet.id == name), None)
    return shown.render("cosmic/planet.html", planet=there) if there else DONE


@routes.get("/sides/<name>")
def card(name: str) -> ResponseReturnValue:
    shown = playing(State)
    side = next((side for side in shown.view_as(View).sides if side.side == name), None)
    return shown.render("cosmic/card.html", side=side) if side else DONE


@routes.get("/seats/<int:seat>")
def player(seat: int) -> ResponseReturnValue:
    return _seat_sheet("player", seat)


@routes.get("/seats/<int:seat>/colonies")
def colonies(seat: int) -> ResponseReturnValue:
    return _seat_sheet("colonies", seat)


@routes.get("/seats/<int:seat>/plays")
def plays(seat: int) -> ResponseReturnValue:
    return _seat_sheet("plays", seat)


@routes.get("/seats/<int:seat>/ships")
def ships(seat: int) -> ResponseReturnValue:
    return _seat_sheet("ships", seat, source=request.args.get("source"))


@routes.get("/seats/<int:seat>/zap")
def zap(seat: int) -> ResponseReturnValue:
    return _seat_sheet("zap", seat)


@routes.get("/seats/<int:seat>/aliens")
def change_alien(seat: int) -> ResponseReturnValue:
    return _seat_sheet("aliens", seat, options=_aliens(), kind=request.args.get("kind", "alien"))


def _seat_sheet(name: str, seat: int, **values: object) -> ResponseReturnValue:
    access.require_seat(seat)
    return playing(State).render(f"cosmic/{name}.html", number=seat, **values)
