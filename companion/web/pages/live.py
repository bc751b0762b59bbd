"""The stream that a page follows. Each event is the HTML of the regions that changed, and of any new moments."""

from dataclasses import dataclass

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.table.keys import Role, Viewer
from companion.table.running_game import Told
from companion.table.snapshot import Snapshot
from companion.web.rendering import moments
from companion.web.rendering.frame import STANDING, frame, standing
from companion.web.rendering.regions import Drawn, Region
from companion.web.rendering.screens import Screen
from companion.web.serving import access, streams
from companion.web.site import site

# A frozen page still takes what it is sent, so its stream is ended in time. A page that is awake opens another.
STREAM_SECONDS = 300
# A screen that was away for longer has missed a moment for good.
LATE_SECONDS = 4
PING = b"event: ping\ndata:\n\n"

routes = Blueprint("live", __name__)


@dataclass(frozen=True, slots=True)
class Drawing:
    """One snapshot, for all screens that see it alike."""

    screen: Screen
    page: Drawn


class Follower:
    """Knows what one page has been sent."""

    def __init__(self, place: str | None) -> None:
        self._page: Drawn | None = None
        self._place = place

    def ahead(self, snapshot: Snapshot, viewer: Viewer) -> bytes:
        """A moment that fills the screen does not wait for the page that it hides."""
        if self._page is None or STANDING not in self._page.inside:
            return b""
        screen = Screen(snapshot, viewer)
        new = self._new_moments(screen)
        if not any(moment.inside for moment in new):
            return b""
        return self._event(screen, [screen.draw(region).html() for region in (standing(screen), *new)])

    def event(self, drawing: Drawing) -> bytes:
        screen, before, self._page = drawing.screen, self._page, drawing.page
        told = (screen.draw(moment).html() for moment in self._new_moments(screen))
        return self._event(screen, [*drawing.page.changes(before), *told])

    def _new_moments(self, screen: Screen) -> list[Region]:
        running = screen.snapshot.running_game
        if running is None or self._place is None or screen.viewer.role is Role.GUEST:
            return []
        new = [told for told in running.moments if _is_after(told, self._place)]
        return [moments.region(screen, told) for told in new if told.at > site().table.clock() - LATE_SECONDS]

    def _event(self, screen: Screen, news: list[str]) -> bytes:
        self._place = place(screen.snapshot)
        if not news:
            return b""
        data = "\n".join(news).replace("\n", "\ndata: ")
        return f"data: {data}\nid: {self._place}\n\n".encode()


def place(snapshot: Snapshot) -> str:
    """How far a page has followed. It says so when it connects, and is told only the moments since."""
    running = snapshot.running_game
    return f"{running.record.id}.{running.bookmark.revision}" if running else "0.0"


def _is_after(told: Told, place: str) -> bool:
    game, _, revision = place.partition(".")
    return game != str(told.game_id) or (revision.isdecimal() and told.revision > int(revision[:12]))


def _draw(snapshot: Snapshot, viewer: Viewer) -> Drawing:
    screen = Screen(snapshot, viewer)
    return Drawing(screen, screen.draw(frame(screen, request.args.get("show", ""))))


@routes.get("/live")
def live() -> ResponseReturnValue:
    viewer, follower = access.require(*Role), Follower(request.args.get("after"))
    return streams.follow(viewer, _draw, follower.event, ahead=follower.ahead, ping=PING, lifetime=STREAM_SECONDS)


@routes.get("/ping")
def ping() -> ResponseReturnValue:
    """An event stream cannot tell its page why it was refused. This can."""
    access.require(*Role)
    return "", 204
