"""Holds the counted gestures to the real screens."""

import logging
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect
from werkzeug.serving import make_server

from benchmarks.race_taps import desk
from tests.chromium import launched
from tests.room import Room
from tests.server import until

# The screens ignore a press that follows another too closely.
PAUSE = 0.75
UNDER_THE_FINGER = """target => {
    const box = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
}"""


def replay_in_chromium(record, script):
    """Each target must be in view with no scrolling, and each gesture must lead to the state that was counted on."""
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    expect.set_options(timeout=20_000)
    with ExitStack() as stack:
        room = stack.enter_context(closing(Room(Path(stack.enter_context(TemporaryDirectory())), time.monotonic)))
        server = make_server("127.0.0.1", 0, room.app, threaded=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        page = stack.enter_context(launched()).new_page(
            viewport={"width": 1280, "height": 800}, has_touch=True, is_mobile=True, reduced_motion="reduce"
        )
        desk.start(room, record)
        page.goto(f"http://127.0.0.1:{server.port}/?key={room.key}")
        for event in script:
            try:
                _carry_out(room, page, event)
                until(lambda state=event.state: room.table.snapshot.running_game.state == state)
            except Exception as error:
                error.add_note(f"{record['id']}, round {event.state.round.number}: {event.kind} {event.what}")
                raise
        totals = sorted((seat["total"] for seat in record["end"]["players"]), reverse=True)
        expect(page.locator(".win-scores .points")).to_have_text(list(map(str, totals)))


def _carry_out(room, page, event):
    if event.kind == "press":
        desk.press(room, *event.what)
    elif event.kind == "report":
        desk.report(room, *event.what)
    elif event.kind == "letter":
        expect(page.locator("[data-search]")).to_be_focused()
        with page.expect_response("**/race/questions/**"):
            page.keyboard.type(event.what)
    else:
        revision = room.table.snapshot.running_game.bookmark.revision
        expect(page.locator("[data-revision]")).to_have_attribute("data-revision", str(revision))
        page.wait_for_timeout(1000 * PAUSE)
        # A moment gives way by itself, and so costs no touch. It may have waited for a sheet to close.
        if page.locator("#moment").is_visible():
            expect(page.locator("#moment")).to_be_hidden()
            page.wait_for_timeout(1000 * PAUSE)
        target = page.locator(event.what)
        page.wait_for_function(UNDER_THE_FINGER, arg=target.element_handle())
        if target.evaluate("target => target.matches('.option')") and page.locator("[data-search]").count():
            place = target.evaluate("target => [...target.parentNode.querySelectorAll('.option')].indexOf(target)")
            assert place < desk.READ, f"{event.what} is entry {place + 1} of the list"
        target.tap()
