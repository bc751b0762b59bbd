"""A page's open sheet keeps up with the game over the page's stream, and is sent again only when it has changed."""

from dataclasses import dataclass
from wsgiref.types import WSGIEnvironment

from flask import current_app, g
from werkzeug.exceptions import HTTPException

from companion.play.refusals import Refusal
from companion.table.snapshot import Snapshot


@dataclass(slots=True)
class OpenSheet:
    # The page numbers its requests, and so knows which of them an event is about.
    number: int
    # The request for it, which is made again for each snapshot with the same key and language.
    environ: WSGIEnvironment
    drawn_from: Snapshot
    # None once it has nothing more to show.
    html: str | None

    def event(self, snapshot: Snapshot) -> bytes:
        """With no HTML, the page asks for the sheet itself, and so learns why it has ended."""
        if snapshot is self.drawn_from or self.html is None:
            return b""
        old, self.html, self.drawn_from = self.html, self._draw(snapshot), snapshot
        if self.html == old:
            return b""
        lines = [str(self.number), *(self.html or "").replace("\r", "\n").split("\n")]
        return ("event: sheet\ndata: " + "\ndata: ".join(lines) + "\n\n").encode()

    def _draw(self, snapshot: Snapshot) -> str | None:
        with current_app.app_context(), current_app.request_context(self.environ):
            g.snapshot = snapshot
            try:
                response = current_app.make_response(current_app.dispatch_request())
            except (Refusal, HTTPException):
                return None
            return response.get_data(as_text=True) if response.status_code == 200 else None
