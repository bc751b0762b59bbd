"""The camera's set-up page."""

from dataclasses import dataclass
from typing import Annotated

from flask import Blueprint, Response, abort, current_app, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.devices.camera import areas, picture_check
from companion.play.refusals import Outdated
from companion.table.keys import Role
from companion.web.pages.table import screen
from companion.web.serving import access, bodies
from companion.web.site import site
from hardware import cameras

routes = Blueprint("camera", __name__, url_prefix="/camera")

Fraction = Annotated[float, Field(ge=0, le=1)]


class Choice(bodies.Body):
    source: str | None


class Marking(bodies.Body):
    area: bodies.Id
    box: Annotated[list[Fraction], Field(min_length=4, max_length=4)]


@dataclass(slots=True)
class _Shown:
    """The one whole picture that is ever held, from the page's asking about it until its fetching it."""

    number: int = 0
    picture: bytes | None = None


def _shown() -> _Shown:
    found: _Shown = current_app.extensions.setdefault("camera-picture", _Shown())
    return found


@routes.before_request
def table_only() -> None:
    access.require(Role.TABLE)


def _offered() -> list[cameras.Attached]:
    """A page may choose only among these: it never names a file or a device of its own."""
    found, given = cameras.attached(), site().cameras.camera.given
    return [cameras.Attached(given, given.rpartition("/")[2])] if given else found


@routes.get("")
def page() -> ResponseReturnValue:
    shown = screen()
    camera = site().cameras.camera
    on, can_focus = camera.source is not None, camera.focus is not None
    main = shown.render("camera/setup.html", on=on, can_focus=can_focus, offered=[] if on else _offered(), **_areas())
    return shown.page(main)


@routes.post("/source")
def choose() -> ResponseReturnValue:
    source = bodies.read(Choice).source
    if source is not None and source not in (camera.source for camera in _offered()):
        raise Outdated("camera.not-attached")
    site().cameras.camera.choose(source)
    return "", 204


@routes.post("/focus")
def refocus() -> ResponseReturnValue:
    focus = site().cameras.camera.focus
    if focus is None:
        raise Outdated("camera.cannot-focus")
    focus.ask_for_a_scan()
    return "", 204


@routes.post("/look")
def look() -> ResponseReturnValue:
    camera, shown = site().cameras.camera, _shown()
    picture = camera.picture()
    shown.number, shown.picture = shown.number + 1, picture.picture if picture else None
    faults, focus = picture_check.faults(picture) if picture else [], camera.focus
    if picture and focus and focus.trouble:
        faults.append(focus.trouble)
    return screen().render(
        "camera/look.html",
        picture=picture,
        address=url_for(".picture", n=shown.number),
        failure=camera.failure,
        focusing=camera.is_focusing(),
        faults=faults,
        summary=picture_check.summary(picture) if picture else None,
    )


@routes.get("/picture.jpg")
def picture() -> ResponseReturnValue:
    shown = _shown()
    jpeg, shown.picture = shown.picture, None
    return Response(jpeg or abort(404), mimetype="image/jpeg")


@routes.post("/areas")
def mark() -> ResponseReturnValue:
    body = bodies.read(Marking)
    areas.mark(site().table, body.area, areas.Box(*body.box)).result()
    return "", 204


@routes.get("/areas")
def marked() -> ResponseReturnValue:
    return screen().render("camera/areas.html", **_areas())


def _areas() -> dict[str, object]:
    snapshot = access.snapshot()
    needed = areas.needed(snapshot.running_game) if snapshot.running_game else []
    return {"seats": {area: areas.seat_of(area) for area in needed}, "boxes": areas.marked(snapshot)}
