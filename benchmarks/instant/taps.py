"""From a tap to the painted screen, in Chromium with its processor slowed four times."""

import time
from contextlib import closing, contextmanager
from random import Random
from statistics import median

from benchmarks.instant.bench import Row, percentile, running
from tests.chromium import launched
from tests.server import HOST, PHONE, TABLET

TAPS = 40
# The 95th percentile, against the bare page's.
TARGET_RATIO = 2
# A control must have been there for 0.4 s before a tap counts.
AIM_SECONDS = 0.5
# The bare page needs no aiming, but is given time to come to rest.
REST_SECONDS = 0.2
# Steps that bots make between two taps, so that the taps are spread over a game.
BETWEEN = 3
BUTTONS = '#main :is(#next, [data-action], [data-post="/api/answers"]):not([data-hold], [data-confirm]):enabled:visible'
AIM = "(button) => (button.scrollIntoViewIfNeeded(), button.getBoundingClientRect().toJSON())"
# The time from the finger's lifting until the frame with the new state has been painted.
# It is reported through the console, since asking the page would add to its work.
STOPWATCH = """() => {
  document.addEventListener("touchend", (tap) => {
    const main = document.getElementById("main"), afterFrame = new MessageChannel();
    const painted = () => requestAnimationFrame(() => afterFrame.port2.postMessage(null));
    const unanswered = setTimeout(() => {
      main.removeEventListener("updated", painted);
      console.log("painted 0");
    }, 2000);
    afterFrame.port1.onmessage = () => {
      console.log("painted " + (performance.now() - tap.timeStamp));
      clearTimeout(unanswered);
    };
    main.addEventListener("updated", painted, { once: true });
  }, { once: true, capture: true });
}"""
PAGES = {
    "Race’s tablet": ("race", None),
    "Race’s tablet, for six": ("six", None),
    "Race’s phone": ("race", 0),
    "Cosmic’s tablet": ("cosmic", None),
}


def rows(bench):
    with bench.companion() as companion, launched() as chromium:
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
        return [_tap(page, page.locator("button"), REST_SECONDS) for _ in range(bench.times(TAPS))]


def measure(companion, chromium, game, seat, taps):
    dice, times = Random(1), []
    companion.begin(game)
    key, size = (companion.key, TABLET) if seat is None else (companion.claim(seat), PHONE)
    with _slowed(chromium, f"http://{HOST}:{companion.port}/?key={key}", size) as page:
        buttons = page.locator(BUTTONS)
        for _ in range(20 * taps):
            state = companion.state()
            for _ in range(BETWEEN):
                state = companion.begin(game) if state["finished"] else companion.step(state, dice)
            page.wait_for_selector(f'[data-revision="{state["revision"]}"]', state="attached")
            while page.is_visible("#moment"):
                page.keyboard.press("Escape")
            # A tap that picks what was picked already changes nothing on the screen.
            if (count := buttons.count()) and (took := _tap(page, buttons.nth(dice.randrange(count)), AIM_SECONDS)):
                times.append(took)
            if len(times) == taps:
                return times
    raise LookupError(f"Only {len(times)} taps on {BUTTONS} changed the page.")


@contextmanager
def _slowed(chromium, url, size):
    with closing(chromium.new_context(viewport={"width": size[0], "height": size[1]}, has_touch=True)) as device:
        page = device.new_page()
        page.goto(url)
        device.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        yield page


def _tap(page, button, pause):
    box = button.evaluate(AIM)
    page.evaluate(STOPWATCH)
    time.sleep(pause)
    with page.expect_console_message(lambda message: message.text.startswith("painted")) as painted:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return float(painted.value.text.split()[1])
