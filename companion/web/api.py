"""The HTTP API."""

from concurrent.futures import Future

from flask import Blueprint, jsonify, request
from flask.typing import ResponseReturnValue

from companion.play.refusals import NotAllowed
from companion.table.keys import Role, Viewer
from companion.table.snapshot import Snapshot
from companion.web.rendering.state_json import state_json
from companion.web.serving import access, bodies, streams
from companion.web.site import site

JSON = {"Content-Type": "application/json"}

routes = Blueprint("api", __name__, url_prefix="/api")


def reply(done: Future[Snapshot], status: int = 200) -> ResponseReturnValue:
    snapshot = done.result()
    # Pages learn the state from their stream.
    if request.headers.get("Prefer") == "return=minimal":
        running = snapshot.running_game
        return "{}", status, JSON | ({"X-Revision": str(running.bookmark.revision)} if running else {})
    return state_json(snapshot, access.require(at=snapshot), site().table.clock()), status, JSON


@routes.post("/games")
def start() -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(bodies.NewGame)
    return reply(site().table.start(body.id, body.game, body.players, body.options, str(body.date)), 201)


@routes.get("/state")
def state() -> ResponseReturnValue:
    return state_json(access.snapshot(), access.require(), site().table.clock()), JSON


@routes.get("/events")
def events() -> ResponseReturnValue:
    def event(snapshot: Snapshot, viewer: Viewer) -> str | None:
        if viewer.role not in (Role.TABLE, Role.SEAT):
            return None
        return f"data: {state_json(snapshot, viewer, site().table.clock())}\n\n"

    sent = ""

    def if_changed(text: str) -> bytes:
        nonlocal sent
        changed, sent = text != sent, text
        return text.encode() if changed else b""

    return streams.follow(access.require(), event, if_changed, ping=b": ping\n\n")


@routes.post("/answers")
def answer() -> ResponseReturnValue:
    viewer, body = access.require(), bodies.read(bodies.Answer)
    return reply(site().table.answer(viewer, body.id, body.prompt, body.choice))


@routes.post("/next")
def accept_suggestions() -> ResponseReturnValue:
    viewer, body = access.require(), bodies.read(bodies.Next)
    return reply(site().table.next(viewer, body.id, body.answers, presser=body.presser))


@routes.post("/undo")
def undo() -> ResponseReturnValue:
    viewer, body = access.require(), bodies.read(bodies.Rewind)
    return reply(site().table.undo(viewer, body.id, body.revision, presser=body.presser))


@routes.post("/redo")
def redo() -> ResponseReturnValue:
    viewer, body = access.require(), bodies.read(bodies.Rewind)
    return reply(site().table.redo(viewer, body.id, body.revision))


@routes.post("/corrections")
def correct() -> ResponseReturnValue:
    viewer, body = access.require(), bodies.read(bodies.Correction)
    return reply(site().table.correct(viewer, body.id, body.model_extra or {}))


@routes.post("/clock")
def clock() -> ResponseReturnValue:
    access.require(Role.TABLE)
    body = bodies.read(bodies.Pause)
    return reply(site().table.pause(body.id, paused=body.paused))


@routes.post("/seats/<int(signed=True):seat>/release")
def release(seat: int) -> ResponseReturnValue:
    access.require(Role.TABLE)
    if request.content_length:
        bodies.read(bodies.Body)
    return reply(site().table.release(seat))


@routes.post("/seats/<int(signed=True):seat>/claim")
def claim(seat: int) -> ResponseReturnValue:
    viewer = access.require(Role.TABLE, Role.SEAT, Role.GUEST)
    if viewer.role is Role.SEAT and viewer.seat != seat:
        raise NotAllowed("not-your-seat")
    if request.content_length:
        bodies.read(bodies.Body)
    snapshot = site().table.claim(seat).result()
    key = snapshot.keyring.of(snapshot.players[seat]) or ""
    response = jsonify(key=key)
    return response if "Authorization" in request.headers else access.remember(response, Role.SEAT, key)
