"""Every failure becomes one sentence and a status."""

import sqlite3

from flask import Flask, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from companion.devices.faults import explained
from companion.play.messages import Message, say, verbatim
from companion.play.refusals import NotAllowed, Outdated, Refusal, WrongField
from companion.table.database import UnusableFolder
from companion.table.queue import Unavailable
from companion.table.storage.records import NoSuchGame
from companion.web.rendering.language import wording
from companion.web.serving.access import NoKey, TooMany
from companion.web.site import site
from vision.errors import GalleryUnwritable, OutOfMemory, RecogniserFailed, TooLarge, VisionError

STATUSES: dict[type[Exception], int] = {
    NoKey: 401,
    NotAllowed: 403,
    NoSuchGame: 404,
    Outdated: 409,
    TooLarge: 413,
    TooMany: 429,
    Unavailable: 503,
    RecogniserFailed: 503,
    OutOfMemory: 503,
    GalleryUnwritable: 503,
}


def status(error: Exception) -> int:
    return next((STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES), 400)


def register(app: Flask) -> None:
    app.register_error_handler(Refusal, lambda refusal: _reply(refusal.message, status(refusal)))
    app.register_error_handler(WrongField, _wrong_field)
    app.register_error_handler(VisionError, lambda error: _reply(explained(error), status(error)))
    app.register_error_handler(sqlite3.Error, lambda error: _reply(say("not-read", cause=str(error)), 503))
    app.register_error_handler(UnusableFolder, lambda error: _reply(verbatim(str(error)), 503))
    app.register_error_handler(HTTPException, _http_error)


def _wrong_field(refusal: WrongField) -> ResponseReturnValue:
    # Only a page says which of its keys it uses, and a player knows nothing of fields.
    return _reply(refusal.for_player if "as" in request.args else refusal.message, status(refusal))


def _http_error(error: HTTPException) -> ResponseReturnValue:
    messages = {
        404: say("no-such-page"),
        405: say("wrong-method", method=request.method[:20]),
        413: say("too-large", n=(request.max_content_length or 0) // 1024),
        500: say("fault"),
    }
    return _reply(messages.get(error.code or 500, say("refused", status=error.code or 500)), error.code or 500)


def _reply(message: Message, code: int) -> ResponseReturnValue:
    sentence = wording(site().table.snapshot.players)(message)
    wanted = request.accept_mimetypes.best_match(["application/json", "text/html"])
    if request.path.startswith("/api/") or wanted != "text/html":
        return jsonify(error=sentence), code
    return render_template("error.html", sentence=sentence), code
