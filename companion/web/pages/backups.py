"""The page for safe keeping: exports, backups and new keys."""

from datetime import datetime
from io import BytesIO
from tempfile import SpooledTemporaryFile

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

# Making a backup of ordinary size needs no disk, which may be the very thing that is failing.
IN_MEMORY = 64_000_000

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
    file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115 (the response closes it)
    try:
        written = backup.write(site().folder, site().table.games, file)
    except OSError as error:
        file.close()
        raise Unavailable("backup.not-made", cause=error.strerror or "") from error
    file.seek(0)
    # A download has no other way to say that damaged games were left out.
    name = backup.file_name(datetime.now(), left_out=written.left_out)
    return send_file(file, as_attachment=True, download_name=name)


@routes.post("/restore")
def upload() -> ResponseReturnValue:
    done = restore.restore(BytesIO(bodies.upload()), site().folder, site().table, wording)
    told = [say("backup.games", n=done.games), say("backup.pictures", n=done.pictures)]
    return jsonify(
        message=wording()(clauses(told + [say("backup.kept", n=done.already_here)] * (done.already_here > 0)))
    )


@routes.post("/keys/renew")
def renew_keys() -> Response:
    key = site().table.renew_keys().result().keyring.table
    response = jsonify(key=key)
    if "Authorization" not in request.headers:
        access.remember(response, Role.TABLE, key)
    return response
