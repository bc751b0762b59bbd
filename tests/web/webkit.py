"""Tablets and phones in WebKitGTK, which is Safari's engine. Every selector that its tests use is here."""

import os
import shutil
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from PIL import ImageGrab
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By

from tests.conftest import unavailable
from tests.server import until
from tests.web.waiting import PAUSE_SECONDS

PICTURES = os.environ.get("LOOK_PICTURES")
SOFTWARE_DRAWING = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_DISABLE_DMABUF_RENDERER": "1"}
# The browser's own buttons would keep its window wider than a phone.
NARROW_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; border: 0; }"
NOT_YET = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)
CONTROLS = {
    "next": "#next",
    "start world": "#start-{}-{}",
    "tap in picks": "#tap-picks",
    "action": "[data-seat='{}'] [data-action={}]",
    "photo": "header [data-photo]",
    "apply": "#apply",
    "planet": "#main [data-planet={}]",
    "choice": "#main [data-choice='{}']",
    "card": "#side-{} [data-choice='{}']",
    "agree": "#agree-{}",
    "countdown": "[data-digits]",
    "step": "[data-revision='{}']",
}


def programs():
    """The driver and the browser. Given their paths, Selenium fetches nothing and reports to nobody."""
    driver, browser = shutil.which("WebKitWebDriver"), next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (driver and browser and shutil.which("Xvfb")):
        unavailable("WebKit is not installed (Debian's webkit2gtk-driver and xvfb)")
    return driver, str(browser)


@contextmanager
def display():
    """The name of an X display that nobody sees."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def device(server, folder, size):
    """Each has a display of its own, where no other window covers it."""
    with display() as name, closing(Device(server, name, folder, size)) as opened:
        yield opened


class Device:
    """A browser of its own, which keeps all that it writes in `folder`."""

    def __init__(self, server, display, folder, size):
        self.server, self.name, self._display = server, folder.name, display
        style = folder / ".config" / "gtk-3.0" / "gtk.css"
        style.parent.mkdir(parents=True)
        style.write_text(NARROW_TOOLBAR)
        driver, browser = programs()
        options = WebKitGTKOptions()
        options.binary_location = browser
        options.add_argument("--automation")
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DISPLAY": display, "NO_AT_BRIDGE": "1"}
        service = WebKitGTKService(driver, env=environment | SOFTWARE_DRAWING)
        self.driver, self.size = WebKitGTK(options, service), size

    def close(self):
        self.driver.quit()

    def run(self, script):
        return self.driver.execute_script(script)

    def resize(self, size):
        """To this size of page, whatever the window puts round it."""
        window, inner = self.driver.get_window_size(), self.run("return [innerWidth, innerHeight]")
        self.driver.set_window_size(size[0] + window["width"] - inner[0], size[1] + window["height"] - inner[1])
        until(lambda: self.run("return [innerWidth, innerHeight]") == list(size))

    def open(self, key):
        self.resize(self.size)
        self.driver.get(f"http://127.0.0.1:{self.server.port}/?key={key}")

    def _all(self, control, *details):
        return self.driver.find_elements(By.CSS_SELECTOR, CONTROLS[control].format(*details))

    def find(self, control, *details):
        return until(lambda: self._all(control, *details))[0]

    def catch_up(self):
        def idle():
            return self.run("return probe.idle()")

        until(lambda: idle() and self._all("step", self.server.state()["revision"]) and idle())

    def tap(self, control, *details):
        def tapped():
            with suppress(*NOT_YET):
                self.find(control, *details).click()
                return True

        self.catch_up()
        self.server.wind(PAUSE_SECONDS)
        clicks = self.run("return probe.clicks")
        until(tapped)
        until(lambda: self.run("return probe.clicks") > clicks)
        self.catch_up()

    def shows(self, text):
        until(lambda: text in self.run("return document.body.innerText"))

    def overflow(self):
        """By how many pixels the page scrolls, sideways and down."""
        self.catch_up()
        return self.run("scrollTo(1e4, 1e4); const by = [scrollX, scrollY]; scrollTo(0, 0); return by")

    def save_picture(self, scene):
        if PICTURES:
            self.run("document.getAnimations().forEach((animation) => animation.cancel())")
            self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
            # The driver's own screenshot can wait for ever on a page where nothing moves.
            window = self.driver.get_window_size()
            picture = ImageGrab.grab((0, 0, window["width"], window["height"]), xdisplay=self._display)
            picture.save(Path(PICTURES) / f"webkit-{scene}-{self.name}.png")

    def errors(self):
        """What the page's scripts have thrown. One more is thrown, to be sure that they are heard."""
        errors = self.run("setTimeout(page.update); return probe.errors.splice(0)")
        until(lambda: self.run("return probe.errors"))
        return errors
