"""How a browser test waits: for a thing to happen, never for a length of time."""

from contextlib import contextmanager
from pathlib import Path

from tests.server import until

PROBE = Path(__file__).with_name("probe.js")
# Longer than the server's guard against a second press of Next. The page's own is wound on by the probe.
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
    """A second goes by, at once, so that Next is not taken for the second half of a double tap."""
    idle(page)
    server.wind(PAUSE_SECONDS)


def follow(control):
    """Tap something that loads a page, and wait until that has loaded."""
    with control.page.expect_navigation():
        control.click()


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def hurried(page):
    """The guard's clock stands still, so that every tap after the first is too quick to be aimed at anything new."""
    page.evaluate("probe.hurry()")
    yield
    page.evaluate("probe.hurried = null")


def double_tap(server, page, selector):
    """With a finger. The second tap comes once the page has been redrawn."""
    pause(server, page)
    point = middle(page.locator(selector))
    with hurried(page):
        for _ in range(2):
            page.touchscreen.tap(*point)
            shown(server, page) if page.locator("[data-revision]").count() else idle(page)


@contextmanager
def timers_stopped(page):
    """However long the test takes over a touch, to the page it is short."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    yield
    page.clock.resume()


def impatient(page):
    """Its player taps every moment away, and so never waits for one to give way."""
    page.add_locator_handler(page.locator("#moment > :first-child"), lambda _: page.keyboard.press("Escape"))
    return page
