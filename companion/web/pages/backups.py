"""The page for safe keeping: exports, backups and new keys."""

from datetime import datetime
from io import BytesIO

from flask import Blueprint, Response, jsonify, request, send_file
from flask.typing import ResponseReturnValue

from companion.history import backup, exports, finished, restore
from companion.play.messages import clauses, say
from companion.table.database import reading
from companion.table.keys import Role
from companion.table.queue import Unavailable
from companion.web.pages.table import screen
from companion.web.rendering.language import wording
from companion.web.rendering.lenient import lenient
from companion.web.serving import access, bodies
from companion.web.site import site

routes = Blueprint("backups", __name__)


@routes.before_request
def table_only() -> None:
    access.require(Role.TABLE)


@routes.get("/keeping")
def page() -> ResponseReturnValue:
    shown = screen()
    return shown.page(shown.render("history/keeping.html"))


@routes.get("/export.csv")
def export_csv() -> ResponseReturnValue:
    with reading(site().folder) as connection:
        table = exports.as_csv(finished.every(connection))
    return send_file(BytesIO(table), as_attachment=True, download_name="table-companion.csv")


@routes.get("/export.json")
def export_json() -> ResponseReturnValue:
    with reading(site().folder) as connection:
        games = exports.as_json(finished.every(connection), lenient(wording()))
    return send_file(BytesIO(games), as_attachment=True, download_name="table-companion.json")


@routes.get("/backup")
def download() -> ResponseReturnValue:
    try:
        written, pieces = backup.in_pieces(site().folder, site().table.games)
    except OSError as error:
        raise Unavailable("backup.not-made", cause=error.strerror or "") from error
    # A download has no other way to say that damaged games were left out.
    name = backup.file_name(datetime.now(), left_out=written.left_out)
    return Response(pieces, mimetype="application/zip", headers={"Content-Disposition": f"attachment; filename={name}"})


@routes.post("/restore")
def upload() -> ResponseReturnValue:
    with bodies.upload_file() as file:
        done = restore.restore(file, site().folder, site().table, wording)
    counts = [say("backup.games", n=done.games), say("backup.pictures", n=done.pictures)]
    if done.already_here:
        counts.append(say("backup.kept", n=done.already_here))
    return jsonify(message=wording()(clauses(counts)))


@routes.post("/keys/renew")
def renew_keys() -> Response:
    key = site().table.renew_keys().result().keyring.table
    response = jsonify(key=key)
    if "Authorization" not in request.headers:
        access.remember(response, Role.TABLE, key)
    return response
