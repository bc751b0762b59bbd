"""A photo of a seat's cards, and what people make of the cards that a photo or the camera has seen."""

from typing import Any

from flask import Blueprint, Response, abort, jsonify, request, send_file, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.devices.camera.tracking import TrackedCard
from companion.play.messages import Message, say
from companion.play.protocol import UNNAMED, Option
from companion.play.refusals import BadInput, Outdated
from companion.table.keys import Role, Viewer
from companion.web import api
from companion.web.pages.table import DONE
from companion.web.rendering.language import wording
from companion.web.rendering.screens import Screen
from companion.web.rendering.search import found
from companion.web.serving import access, bodies
from companion.web.site import site
from vision.gallery import BACK, Gallery

routes = Blueprint("photos", __name__)


class Settled(bodies.Body):
    """What a check has said of the cards that were seen at one seat."""

    seat: int
    # The handles of those that are to be left out, and the names of unsure ones by their cut-outs.
    left: list[bodies.Id]
    named: dict[bodies.Id, bodies.Id]


class Check(bodies.Command):
    correction: dict[str, Any] | None
    seats: list[Settled] = Field(max_length=20)


@routes.post("/seats/<int:seat>/photo")
def upload(seat: int) -> ResponseReturnValue:
    """The reply names the sheet on which the photo is checked, if there is anything in it."""
    viewer = access.require_seat(seat)
    with bodies.upload_file() as photo:
        snapshot, seen = site().cameras.photos.read(seat, photo)
    message, check = say("photo.read" if seen else "photo.no-cards"), Screen(snapshot, viewer).pages.check_sheet
    return jsonify(message=wording()(message), sheet=check(seat) if check and seen else None)


@routes.get("/seats/<int:seat>/photos/<name>.jpg")
def picture(seat: int, name: str) -> ResponseReturnValue:
    """It may have caught a hand of cards, so no other phone gets it."""
    access.require_seat(seat)
    return Response((site().cameras.in_view.photo(seat, name) or abort(404)).jpeg, mimetype="image/jpeg")


@routes.post("/seats/<int:seat>/photos/<name>/drop")
def drop(seat: int, name: str) -> ResponseReturnValue:
    access.require_seat(seat)
    site().cameras.in_view.drop_photo(access.snapshot().running().record.id, seat, name).result()
    return DONE


@routes.post("/checks")
def apply_check() -> ResponseReturnValue:
    """All that a check changes is one correction, and so one step. What it leaves out is not asked about again."""
    viewer, body, table = access.require(), bodies.read(Check), site().table
    for settled in body.seats:
        access.require_seat(settled.seat)
        for card in settled.named.values():
            _name_of(card)
    if body.correction:
        table.correct(viewer, body.id, body.correction).result()
    for settled in body.seats:
        table.dismiss(settled.seat, settled.left)
        for cutout, card in settled.named.items():
            if (tracked := site().cameras.in_view.find(cutout)) and tracked.reported.seat == settled.seat:
                site().cameras.teacher.confirm(tracked, card)
    return api.reply(table.caught_up())


@routes.post("/seats/<int:seat>/dismiss")
@routes.post("/middle/dismiss")
def dismiss(seat: int | None = None) -> ResponseReturnValue:
    _require(seat)
    site().table.dismiss(seat, bodies.read(bodies.Dismissal).cards).result()
    return DONE


@routes.get("/cutouts/<name>.jpg")
def cutout(name: str) -> ResponseReturnValue:
    access.require()
    return Response((site().cameras.in_view.find(name) or abort(404)).cutout, mimetype="image/jpeg")


@routes.get("/cutouts/<name>/name")
def names(name: str) -> ResponseReturnValue:
    access.require()
    tracked = site().cameras.in_view.find(name)
    if tracked is None:
        return DONE
    shown = Screen(access.snapshot(), _require(tracked.reported.seat))
    return shown.render(
        "camera/name.html",
        sighting=tracked.reported,
        teaches=bool(tracked.whole_cutout),
        options=found(_likeliest_first(shown, tracked)),
        pictured=_gallery().pictures().keys() - {BACK} if tracked.whole_cutout else (),
        back=_back(),
        replacing=url_for(".compare", name=name, back=_back()),
    )


@routes.post("/cutouts/<name>/name")
def give_name(name: str) -> ResponseReturnValue:
    access.require()
    card, tracked = bodies.read(bodies.Naming).card, _in_view(name)
    if card == BACK:
        site().cameras.teacher.name_back(tracked)
        return DONE
    label = _name_of(card)
    learnt = site().cameras.teacher.name(tracked, card)
    site().table.caught_up().result()
    return jsonify(message=wording()(say("gallery.learnt", card=label)) if learnt else "")


@routes.get("/cutouts/<name>/replace")
def compare(name: str) -> ResponseReturnValue:
    access.require()
    tracked = site().cameras.in_view.find(name)
    if tracked is None or tracked.card is None:
        return DONE
    shown = Screen(access.snapshot(), _require(tracked.reported.seat))
    title = say("gallery.already", card=_name_of(tracked.card))
    return shown.sheet("camera/replace.html", (name, title, _back()))


@routes.get("/cutouts/<name>/known.jpg")
def known_picture(name: str) -> ResponseReturnValue:
    """The gallery's picture of the card that this one is named as."""
    access.require()
    tracked = site().cameras.in_view.find(name) or abort(404)
    return send_file((_gallery().pictures().get(tracked.card or "") or abort(404)).absolute())


@routes.post("/cutouts/<name>/replace")
def replace_picture(name: str) -> ResponseReturnValue:
    access.require()
    site().cameras.teacher.replace_picture(_in_view(name))
    return jsonify(message=wording()(say("gallery.replaced")))


def _require(seat: int | None) -> Viewer:
    return access.require(Role.TABLE) if seat is None else access.require_seat(seat)


def _in_view(name: str) -> TrackedCard:
    tracked = site().cameras.in_view.find(name)
    if tracked is None:
        raise Outdated("camera.card-gone")
    _require(tracked.reported.seat)
    return tracked


def _name_of(card: str) -> Message:
    known = access.snapshot().running().rules.faces.names()
    if card not in known:
        raise BadInput("gallery.no-such-card", card=card[:100])
    return known[card]


def _gallery() -> Gallery:
    return site().cameras.recognisers[access.snapshot().running().record.game].gallery


def _back() -> str | None:
    """The sheet of this site to return to."""
    path = request.args.get("back", "")
    return path if path[:1] == "/" and path[1:2].isalpha() else None


def _likeliest_first(shown: Screen, tracked: TrackedCard) -> list[Option]:
    """What it looks like, then those that the record has there and that have not been seen, then those in play."""
    running, seat, candidates = shown.running_game, tracked.reported.seat, tracked.reported.candidates
    faces = running.rules.faces
    in_view = {seen.card for seen in running.in_view if seen.seat == seat and seen.card != UNNAMED}
    missing, in_play = set(faces.face_up(running.state, seat)) - in_view, faces.in_play(running.state) or ()
    options = (Option(card, label) for card, label in faces.names().items())
    back = [] if tracked.card else [Option(BACK, say("camera.face-down"))]
    return back + sorted(options, key=lambda o: (o.id not in candidates, o.id not in missing, o.id not in in_play))
