"""A photo of a seat's cards, and what people make of the cards that a photo or the camera has seen."""

from flask import Blueprint, Response, abort, jsonify
from flask.typing import ResponseReturnValue

from companion.devices.camera.tracking import TrackedCard
from companion.play.messages import say
from companion.play.protocol import UNNAMED, Option
from companion.play.refusals import BadInput, Outdated
from companion.table.keys import Role, Viewer
from companion.web.rendering.language import wording
from companion.web.rendering.screens import Screen
from companion.web.rendering.search import found
from companion.web.serving import access, bodies
from companion.web.site import site
from vision.gallery import BACK

routes = Blueprint("photos", __name__)


@routes.post("/seats/<int:seat>/photo")
def upload(seat: int) -> ResponseReturnValue:
    access.require_seat(seat)
    with bodies.upload_file() as photo:
        snapshot, seen = site().cameras.photos.read(seat, photo)
    new = sum(card in seen for card in snapshot.running().advised)
    unnamed = sum(card.card == UNNAMED for card in seen)
    if new:
        message = say("photo.new-cards", n=new)
    elif unnamed:
        message = say("photo.unnamed", n=unnamed)
    else:
        message = say("photo.nothing-new", n=len(seen)) if seen else say("photo.no-cards")
    return jsonify(message=wording()(message))


@routes.post("/seats/<int:seat>/dismiss")
@routes.post("/middle/dismiss")
def dismiss(seat: int | None = None) -> ResponseReturnValue:
    _require(seat)
    site().table.dismiss(seat, bodies.read(bodies.Dismissal).cards).result()
    return "", 204


@routes.get("/seats/<int:seat>/proposals")
def proposals(seat: int) -> ResponseReturnValue:
    shown = Screen(access.snapshot(), access.require_seat(seat))
    return shown.render("proposals.html", seat=seat) if shown.proposals(seat) else ("", 204)


@routes.get("/cutouts/<name>.jpg")
def cutout(name: str) -> ResponseReturnValue:
    access.require()
    return Response((site().cameras.in_view.find(name) or abort(404)).cutout, mimetype="image/jpeg")


@routes.get("/cutouts/<name>/name")
def names(name: str) -> ResponseReturnValue:
    access.require()
    tracked = site().cameras.in_view.find(name)
    if tracked is None:
        return "", 204
    shown = Screen(access.snapshot(), _require(tracked.reported.seat))
    options = found(_likeliest_first(shown, tracked))
    return shown.render(
        "camera/name.html", sighting=tracked.reported, teaches=bool(tracked.whole_cutout), options=options
    )


@routes.post("/cutouts/<name>/name")
def give_name(name: str) -> ResponseReturnValue:
    access.require()
    card, tracked = bodies.read(bodies.Naming).card, site().cameras.in_view.find(name)
    if tracked is None:
        raise Outdated("camera.card-gone")
    _require(tracked.reported.seat)
    if card == BACK:
        site().cameras.teacher.name_back(tracked)
        return "", 204
    known = access.snapshot().running().rules.faces.names()
    if card not in known:
        raise BadInput("gallery.no-such-card", card=card[:100])
    site().cameras.teacher.name(tracked, card)
    site().table.caught_up().result()
    return jsonify(message=wording()(say("gallery.learnt", card=known[card])) if tracked.whole_cutout else "")


def _require(seat: int | None) -> Viewer:
    return access.require(Role.TABLE) if seat is None else access.require_seat(seat)


def _likeliest_first(shown: Screen, tracked: TrackedCard) -> list[Option]:
    """Those that the record has there, and that have not been seen."""
    running, seat = shown.running_game, tracked.reported.seat
    in_view = {seen.card for seen in running.sightings if seen.seat == seat}
    missing = set(running.rules.faces.face_up(running.state, seat)) - in_view
    options = (Option(card, label) for card, label in running.rules.faces.names().items())
    back = [] if tracked.card else [Option(BACK, say("camera.face-down"))]
    return back + sorted(options, key=lambda option: option.id not in missing)
