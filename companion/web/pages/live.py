"""The stream that a page follows. Each event is the HTML of the regions that changed, and of any new moments."""

from dataclasses import dataclass

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.table.keys import Role, Viewer
from companion.table.running_game import Told
from companion.table.snapshot import Snapshot
from companion.web.rendering import moments
from companion.web.rendering.frame import frame
from companion.web.rendering.regions import Drawn
from companion.web.rendering.screens import Screen
from companion.web.serving import access, streams
from companion.web.site import site

# A frozen page still takes what it is sent, so its stream is ended in time. A page that is awake opens another.
STREAM_SECONDS = 300
# A screen that was away for longer has missed a moment for good.
LATE_SECONDS = 4

routes = Blueprint("live", __name__)


@dataclass(frozen=True, slots=True)
class Drawing:
    """One snapshot, for all screens that see it alike."""

    page: Drawn
    place: str
    moments: tuple[tuple[Told, str], ...]


class Follower:
    """Knows what one page has been sent."""

    def __init__(self, place: str | None) -> None:
        self._page: Drawn | None = None
        self._place = place

    def event(self, drawing: Drawing) -> bytes:
        news = list(drawing.page.changes(self._page))
        if self._place is not None:
            news += [html for told, html in drawing.moments if _is_after(told, self._place)]
        self._page, self._place = drawing.page, drawing.place
        if not news:
            return b""
        data = "\n".join(news).replace("\n", "\ndata: ")
        return f"data: {data}\nid: {drawing.place}\n\n".encode()


def place(snapshot: Snapshot) -> str:
    """How far a page has followed. It says so when it connects, and is told only the moments since."""
    running = snapshot.running_game
    return f"{running.record.id}.{running.bookmark.revision}" if running else "0.0"


def _is_after(told: Told, place: str) -> bool:
    game, _, revision = place.partition(".")
    return game != str(told.game_id) or (revision.isdecimal() and told.revision > int(revision[:12]))


def _draw(snapshot: Snapshot, viewer: Viewer) -> Drawing:
    screen, running = Screen(snapshot, viewer), snapshot.running_game
    since = site().table.clock() - LATE_SECONDS
    recent = [told for told in running.moments if told.at > since] if running and viewer.role is not Role.GUEST else []
    drawn = tuple((told, screen.draw(moments.region(screen, told)).html()) for told in recent)
    return Drawing(screen.draw(frame(screen, request.args.get("show", ""))), place(snapshot), drawn)


@routes.get("/live")
def live() -> ResponseReturnValue:
    viewer, follower = access.require(*Role), Follower(request.args.get("after"))
    return streams.follow(viewer, _draw, follower.event, ping=b"event: ping\ndata:\n\n", lifetime=STREAM_SECONDS)


@routes.get("/ping")
def ping() -> ResponseReturnValue:
    """An event stream cannot tell its page why it was refused. This can."""
    access.require(*Role)
    return "", 204
