"""How a browser test waits: for a thing to happen, never for a length of time."""

from contextlib import contextmanager
from pathlib import Path

from tests.server import until

PROBE = Path(__file__).with_name("probe.js")
# Longer than any guard against a double tap.
PAUSE_SECONDS = 1


def idle(page):
    """The page has had its replies, and drawn them."""
    until(lambda: page.evaluate("probe.idle()"))


def shown(server, page):
    """The page and its sheet show the latest step. It gives that step's revision."""

    def latest():
        idle(page)
        revision = str(server.state()["revision"])
        return page.get_attribute("[data-revision]", "data-revision") == revision and revision

    revision = until(latest)
    idle(page)
    return revision


def pause(server, page):
    """A second goes by, at once, so that the next tap is not the second half of a double one."""
    idle(page)
    page.evaluate("seconds => (probe.skipped += 1000 * seconds)", PAUSE_SECONDS)
    server.wind(PAUSE_SECONDS)


def follow(control):
    """Tap something that loads a page, and wait until that has loaded."""
    with control.page.expect_navigation():
        control.click()


@contextmanager
def timers_stopped(page):
    """However long the test takes over a touch, to the page it is short."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    yield
    page.clock.resume()
