"""The pages, the sheets that every game has, and the requests that only pages make."""

from flask import Blueprint, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.play.refusals import Outdated, Refusal
from companion.table.keys import Role
from companion.web.pages import live
from companion.web.rendering.frame import frame
from companion.web.rendering.language import wording
from companion.web.rendering.screens import Screen
from companion.web.serving import access, bodies, errors
from companion.web.site import site

GAME_ID = "<int(max=9999999999):game_id>"
# A sheet that has nothing more to show answers with this, and its page closes it.
DONE = "", 204
ADDRESSES = {Role.TABLE: "/", Role.SEAT: "/seat", Role.GUEST: "/join", Role.DISPLAY: "/display"}

routes = Blueprint("pages", __name__)


def screen(*roles: Role) -> Screen:
    return Screen(access.snapshot(), access.require(*roles))


def playing(kind: type, *roles: Role) -> Screen:
    """For a sheet that belongs to one kind of game, known by the type of its state."""
    shown = screen(*roles)
    if not isinstance(shown.running_game.state, kind):
        raise Outdated("moved-on")
    return shown


def following(shown: Screen, role: Role, show: str) -> str:
    """A whole page that follows the table."""
    main = shown.draw(frame(shown, show)).html()
    return shown.render("page.html", main=main, role=role, live=live.place(shown.snapshot), show=show)


@routes.get("/", defaults={"wanted": Role.TABLE})
@routes.get("/seat", defaults={"wanted": Role.SEAT})
@routes.get("/join", defaults={"wanted": Role.GUEST})
@routes.get("/display", defaults={"wanted": Role.DISPLAY})
def page(wanted: Role) -> ResponseReturnValue:
    snapshot = site().table.snapshot
    key = request.args.get("key", "")
    if holder := snapshot.keyring.viewer(key, snapshot.players):
        # The key moves from the address bar into a cookie.
        return access.remember(redirect(ADDRESSES[holder.role]), holder.role, key)
    viewer = access.viewer(snapshot, wanted)
    if viewer is None:
        return render_template("code.html", ousted=access.ousted(snapshot, None), role=wanted), 401
    # A television comes back by the bare address, and must still take a display's type and voice.
    role = Role.DISPLAY if viewer.role is Role.DISPLAY else wanted
    return following(Screen(snapshot, viewer), role, request.args.get("show", ""))


@routes.post("/code")
def enter_code() -> ResponseReturnValue:
    snapshot = site().table.snapshot
    request.max_content_length = 1024
    try:
        role = current_app.extensions["code_attempts"].admit(
            snapshot.keyring, request.form.get("code", ""), request.remote_addr
        )
    except Refusal as refusal:
        return render_template("code.html", problem=wording()(refusal.message)), errors.status(refusal)
    key = snapshot.keyring.table if role is Role.TABLE else snapshot.keyring.display
    return access.remember(redirect(ADDRESSES[role], 303), role, key)


@routes.get("/sheets/<any(menu, phones, television):name>")
def sheet(name: str) -> ResponseReturnValue:
    return screen(Role.TABLE).render(f"{name}.html")


@routes.post(f"/games/{GAME_ID}/delete")
def delete(game_id: int) -> ResponseReturnValue:
    access.require(Role.TABLE)
    site().table.discard(game_id).result()
    return "", 204


@routes.post("/entering")
def entering() -> ResponseReturnValue:
    shown, body = screen(), bodies.read(bodies.Entry)
    if body.prompt in shown.prompts:
        site().table.entering(body.prompt, active=body.active).result()
    elif body.active:
        raise Outdated("prompt-closed")
    return "", 204
