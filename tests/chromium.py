"""The one way in which the tests and the benchmarks start Chromium."""

import shutil
from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

from tests.server import HOST

# Each new context would preload the address bar's hidden pages, which costs seconds.
UNWANTED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,"
    "PreloadTopChromeWebUI,HttpsUpgrades,PaintHolding,Translate,MediaRouter,OptimizationHints"
)
ARGUMENTS = (
    *("--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"),
    f"--disable-features={UNWANTED_FEATURES}",
    *(f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"),
)
MISSING = "Chromium is not installed; scripts/test installs it"


def installed():
    """The headless shell draws the same pages without a browser's window round them, which saves a third of a load."""
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")


@contextmanager
def launched():
    if not (program := installed()):
        raise FileNotFoundError(MISSING)
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=program, args=ARGUMENTS)) as browser,
    ):
        yield browser
