"""The self-test's page, the buzzer's switch and shutting down."""

from flask import Blueprint, jsonify
from flask.typing import ResponseReturnValue

from companion.devices.buttons.keypads import keypads
from companion.devices.selftest import checks
from companion.play.messages import say
from companion.play.refusals import NotAllowed
from companion.table.keys import Role
from companion.table.queue import Unavailable
from companion.table.storage.preferences import MUTED
from companion.web.pages.table import screen
from companion.web.rendering.language import wording
from companion.web.serving import access, bodies
from companion.web.site import site
from hardware import power

routes = Blueprint("devices", __name__, url_prefix="/devices")


class Muting(bodies.Body):
    muted: bool


class Freeing(bodies.Body):
    pod: bodies.Id


@routes.before_request
def table_only() -> None:
    access.require(Role.TABLE)


@routes.get("")
def page() -> ResponseReturnValue:
    shown = screen()
    findings = checks.examine(checks.Subject(site().buttons, site().folder, camera=site().cameras.camera))
    return shown.page(shown.render("devices/test.html", findings=findings))


@routes.post("/keys")
def watch_keys() -> ResponseReturnValue:
    """The page keeps asking. Only presses made while it does are shown, so it cannot give a pick away."""
    site().buttons.console.test.watch()
    return screen().render("devices/keypads.html", keypads=keypads(site().buttons))


@routes.post("/done")
def stop_watching() -> ResponseReturnValue:
    site().buttons.console.test.stop()
    return "", 204


@routes.post("/parade")
def parade() -> ResponseReturnValue:
    console = site().buttons.console
    console.test.watch()
    console.test.parade()
    console.buzzer.test()
    return "", 204


@routes.post("/mute")
def mute() -> ResponseReturnValue:
    site().table.prefer(MUTED, bodies.read(Muting).muted).result()
    return "", 204


@routes.post("/free-pod")
def free_pod() -> ResponseReturnValue:
    name = bodies.read(Freeing).pod
    if pods := site().buttons.pods:
        pods.free(name).result()
    return "", 204


@routes.post("/shut-down")
def shut_down() -> ResponseReturnValue:
    if not site().buttons.may_shut_down:
        raise NotAllowed("shut-down.not-allowed")
    try:
        power.shut_down()
    except power.PowerError as error:
        raise Unavailable("shut-down.failed", cause=str(error)) from None
    return jsonify(message=wording()(say("shut-down.begun")))
