"""The style sheets as one file and the scripts as another, since a request for each would make every page load slow."""

from pathlib import Path

from flask import Blueprint, Response, current_app, request
from flask.typing import ResponseReturnValue

from companion.web.site import site

# In the order in which they apply. The games' style sheets go between the first two lists, and their scripts last.
STYLES_FIRST = ("base", "screens")
STYLES_LAST = ("countdown", "devices", "camera", "history", "home", "win", "moments")
SCRIPTS = (
    *("page", "guard", "focus", "requests", "hold", "sheets", "live", "announce", "awake", "language"),
    *("home", "countdown", "moments", "voice", "devices", "camera", "gallery", "history"),
)

routes = Blueprint("assets", __name__)


@routes.get("/static/all.css", defaults={"kind": "css"})
@routes.get("/static/all.js", defaults={"kind": "js"})
def static(kind: str) -> ResponseReturnValue:
    if kind == "css":
        files, mimetype = [*_shared(STYLES_FIRST, kind), *_of_games(kind), *_shared(STYLES_LAST, kind)], "text/css"
    else:
        files, mimetype = [*_shared(SCRIPTS, kind), *_of_games(kind)], "text/javascript"
    response = Response(b"\n".join(file.read_bytes() for file in files), mimetype=mimetype)
    response.cache_control.no_cache = True
    response.add_etag()
    return response.make_conditional(request)


def _shared(names: tuple[str, ...], kind: str) -> list[Path]:
    return [Path(current_app.static_folder or "", f"{name}.{kind}") for name in names]


def _of_games(kind: str) -> list[Path]:
    files = (Path(game.routes.static_folder or "", name) for game in site().games for name in game.assets)
    return [file for file in files if file.suffix == f".{kind}"]
