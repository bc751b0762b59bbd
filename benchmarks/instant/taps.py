"""From a tap to the painted screen, in Chromium with its processor slowed four times."""

import shutil
import time
from contextlib import closing, contextmanager
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.instant.bench import Row, percentile, running
from tests.server import HOST, PHONE, TABLET

TAPS = 40
# The 95th percentile, against the bare page's.
TARGET_RATIO = 2
# Before and after each tap: a control must have been there for 0.4 s, and Next must not follow Next within 0.7 s.
PAUSE_SECONDS = 0.5
# Steps that bots make between two taps, so that the taps are spread over a game.
BETWEEN = 3
BUTTONS = '#main :is(#next, [data-action], [data-post="/api/answers"]):not([data-hold], [data-confirm]):enabled:visible'
# The time from the finger's lifting until the frame with the new state has been painted.
STOPWATCH = """() => {
  window.painted = new Promise((resolve) => {
    const tapped = (tap) => document.getElementById("main").addEventListener("updated", () => {
      const afterFrame = new MessageChannel();
      afterFrame.port1.onmessage = () => resolve(performance.now() - tap.timeStamp);
      requestAnimationFrame(() => afterFrame.port2.postMessage(null));
    }, { once: true });
    document.addEventListener("touchend", tapped, { once: true, capture: true });
    setTimeout(() => resolve(null), 5000);
  });
}"""
PAGES = {
    "Race’s tablet": ("race", None),
    "Race’s phone": ("race", 0),
    "Cosmic’s tablet": ("cosmic", None),
    "any other game’s phone": ("pad", 0),
}


def rows(bench):
    arguments = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-background-networking"]
    with (
        bench.companion() as companion,
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)) as chromium,
    ):
        least = floor(bench, chromium)
        for name, (game, seat) in PAGES.items():
            times = measure(companion, chromium, game, seat, bench.times(TAPS))
            ratio = percentile(times, 95) / percentile(least, 95)
            wanted, measured = f"{TARGET_RATIO} times the floor", f"{ratio:.1f} times: {_told(times)}"
            yield Row(f"Tap to painted screen, {name}", wanted, measured, ratio <= TARGET_RATIO, _told(least))


def _told(times):
    return f"{percentile(times, 95):.0f} ms (median {median(times):.0f})"


def floor(bench, chromium):
    with (
        running("benchmarks.instant.floor", bench.folder / "floor.db") as bare,
        _slowed(chromium, f"http://{HOST}:{bare.port}/page", TABLET) as page,
    ):
        return [_tap(page, page.locator("button")) for _ in range(bench.times(TAPS))]


def measure(companion, chromium, game, seat, taps):
    dice, times = Random(1), []
    companion.begin(game)
    key, size = (companion.key, TABLET) if seat is None else (companion.claim(seat), PHONE)
    with _slowed(chromium, f"http://{HOST}:{companion.port}/?key={key}", size) as page:
        buttons = page.locator(BUTTONS)
        while len(times) < taps:
            state = companion.state()
            for _ in range(BETWEEN):
                state = companion.begin(game) if state["finished"] else companion.step(state, dice)
            time.sleep(0.25)
            while page.is_visible("#moment"):
                page.keyboard.press("Escape")
            # A tap that picks what was picked already changes nothing on the screen.
            if (count := buttons.count()) and (took := _tap(page, buttons.nth(dice.randrange(count)))):
                times.append(took)
    return times


@contextmanager
def _slowed(chromium, url, size):
    with closing(chromium.new_context(viewport={"width": size[0], "height": size[1]}, has_touch=True)) as device:
        page = device.new_page()
        page.goto(url)
        device.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        yield page


def _tap(page, button):
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    page.evaluate(STOPWATCH)
    time.sleep(PAUSE_SECONDS)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    time.sleep(PAUSE_SECONDS)
    return page.evaluate("window.painted")
