"""Looks at scenes in Chromium, and says what is wrong with them."""

from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from socketserver import ThreadingMixIn
from threading import Thread
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from axe_playwright_python.base import AXE_SCRIPT

from tests.regions import Page
from tests.server import HOST, PHONE, TABLET

SIDEWAYS = (750, 369)
# The checks only measure, so a window of this size spares the painting.
PEEPHOLE = (64, 64)
CHECKS = "".join(Path(__file__).with_name(name).read_text() for name in ("misfits.js", "illegible.js", "safe-area.js"))
EDGES = ("top", "right", "bottom", "left")
# What an iPhone, upright or on its side, and an iPad lose at each edge. It is added round the size that is asked for.
INSETS = {PHONE: (47, 0, 34, 0), SIDEWAYS: (0, 47, 21, 47), TABLET: (24, 0, 20, 0)}
# These have a script that starts with the page.
SCRIPTED = ("/camera", "/devices", "/cosmic/clock")
# Loading a page costs more than looking at it, so the others are put into the one that is open, as an update is.
SWAP = """html => {
  const fresh = new DOMParser().parseFromString(html, "text/html"), main = document.getElementById("main");
  page.sheet.close();
  document.documentElement.lang = fresh.documentElement.lang;
  Object.assign(document.body.dataset, fresh.body.dataset);
  main.innerHTML = fresh.getElementById("main").innerHTML;
  document.querySelector("#confirm button").textContent = fresh.querySelector("#confirm button").textContent;
  document.getElementById("confirm").hidden = document.getElementById("moment").hidden = true;
  main.dispatchEvent(new CustomEvent("updated", { bubbles: true }));
}"""
MOMENT = """html => {
  const stage = document.getElementById("moment");
  stage.innerHTML = html;
  stage.innerHTML = stage.firstElementChild.innerHTML;
  stage.hidden = false;
}"""
OPEN = """path => new Promise((shown, failed) => {
  document.getElementById("sheet").addEventListener("updated", shown, { once: true });
  setTimeout(() => failed(new Error(path + " did not open")), 20000);
  page.sheet.open(path);
})"""
# A notice comes and goes, so it is looked at while it is there. The page's own fitting runs on a resize.
SETTLE = """() => {
  document.getAnimations().forEach((animation) => animation.cancel());
  dispatchEvent(new Event("resize"));
  return { width: innerWidth, height: innerHeight };
}"""
AXE = """async () => {
  const open = document.querySelector("#confirm:not([hidden]), #sheet:not([hidden])");
  const grave = axe._audit.rules.filter((rule) => ["serious", "critical"].includes(rule.impact));
  const rules = grave.filter((rule) => rule.enabled && !rule.tags.includes("experimental")).map((rule) => rule.id);
  const options = { runOnly: rules, resultTypes: ["violations"], preload: false };
  const { violations } = await axe.run(open || document, options);
  return violations.map((fault) => `axe: ${fault.id} at ${fault.nodes[0].target}`);
}"""


class Threaded(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class Quiet(WSGIRequestHandler):
    def log_message(self, *_arguments):
        pass


@contextmanager
def served(room):
    """The room's address."""
    room.app.extensions["companion"] = replace(room.app.extensions["companion"], hosts=[HOST])
    with make_server("127.0.0.1", 0, room.app, Threaded, Quiet) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_port}"
        finally:
            server.shutdown()


def last_moment(room, key, language="en", kind=True):
    page = Page()
    with closing(room.request("/live?after=0.0", key=key, headers={"Accept-Language": language})) as stream:
        page.take(next(stream.iter_encoded()))
    return [moment for moment in page.moments if kind is True or f'data-kind="{kind}"' in moment][-1]


class Onlooker:
    def __init__(self, room, url, page, *, checks=True):
        self._checks = checks
        self.room, self.url, self.page = room, url, page
        self._swappable, self._insets, self._viewport = False, {}, page.viewport_size
        self._devtools = page.context.new_cdp_session(page)

    def _load(self, path):
        self.page.goto(self.url + path)
        if self._checks:
            self.page.evaluate(f"() => {{ {CHECKS}\n{AXE_SCRIPT} }}")
            self.resize(TABLET)

    def show(self, scene, language):
        """It gives the page's HTML."""
        headers = {"Accept-Language": language, "Accept": "text/html", "Host": self.url.partition("//")[2]}
        html = self.room.request(scene.path, key=scene.key, headers=headers).text
        swaps = 'id="main"' in html and scene.path not in SCRIPTED
        if swaps and not self._swappable:
            self._ask_as(self.room.key, language)
            self._load("/keeping")
        self._ask_as(scene.key or self.room.key, language)
        self.page.evaluate(SWAP, html) if swaps else self._load(scene.path)
        self._swappable = swaps
        if scene.moment:
            self.page.evaluate(MOMENT, last_moment(self.room, scene.key, language, scene.moment))
        if scene.sheet:
            self.page.evaluate(OPEN, scene.sheet)
        if scene.polls:
            self.page.wait_for_selector(scene.polls[1])
        if scene.tap:
            self.page.locator(scene.tap).first.dispatch_event("click")
        return html

    def _ask_as(self, key, language):
        self.page.set_extra_http_headers({"Authorization": f"Bearer {key}"})
        self.page.context.add_cookies([{"name": "companion_language", "value": language, "url": self.url}])

    def resize(self, size):
        top, right, bottom, left = insets = INSETS.get(size, (0, 0, 0, 0))
        self._insets = dict(zip(EDGES, insets, strict=True))
        self._devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": self._insets})
        self._viewport = {"width": left + size[0] + right, "height": top + size[1] + bottom}
        # The page is laid out at that size, and the window keeps its own.
        metrics = {**self._viewport, "deviceScaleFactor": 1, "mobile": False, "dontSetVisibleSize": True}
        self._devtools.send("Emulation.setDeviceMetricsOverride", metrics)
        assert self.page.evaluate(SETTLE) == self._viewport

    def picture(self, path, *, whole):
        self.page.set_viewport_size(self._viewport)
        self.page.screenshot(path=path, full_page=whole)

    def misfits(self):
        return self.page.evaluate("misfits()")

    def illegible(self):
        """Ellipses that cut what matters, text over text, and small type."""
        found = self.page.evaluate("() => [...ellipses(), ...overlaps(), ...smallType()]")
        return list(dict.fromkeys(found))

    def out_of_reach(self):
        """What lies under the notch or the home indicator."""
        return self.page.evaluate("insets => outOfReach(insets)", self._insets)

    def barriers(self):
        """What axe holds to be serious or critical."""
        return self.page.evaluate(AXE)
