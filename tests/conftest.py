import os
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from hypothesis import settings
from playwright.sync_api import expect

from tests.chromium import MISSING, installed, launched
from tests.room import FakeClock, Room
from tests.server import HOST, TABLET, Server
from tests.web.waiting import PROBE

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
# The long run: `scripts/test -k fuzz --hypothesis-profile fuzz`.
settings.register_profile("fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=10_000)
settings.load_profile("seeded")

# Only a test that fails waits this long.
PATIENCE_MS = 60_000
# A test that uses one of these needs a browser, another process, the recogniser or the reference data.
SLOW_FIXTURES = {"chromium", "serve", "server", "new_pico", "lens", "small_disk", "drawn", "shared"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def unavailable(reason):
    """Skip on a developer's machine; in CI nothing may be missing."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def shared():
    """The folder of reference games and pictures, which lies beside the checkout and is no part of it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        unavailable("the reference data is not in ../shared")
    return folder


@pytest.fixture(scope="session")
def with_common_cache(tmp_path_factory):
    """Gives a data folder the run's one cache, since taking a whole gallery in costs more than reading the photos."""
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    cache.mkdir(exist_ok=True)

    def link(data):
        data.mkdir(exist_ok=True)
        (data / "cache").symlink_to(cache)
        return data

    return link


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def room(tmp_path, clock):
    """A table and its web application in this process, on a clock that the test winds."""
    with closing(Room(tmp_path / "data", clock)) as opened:
        yield opened


@pytest.fixture
def serve(tmp_path):
    """Starts the real server, with these further arguments."""
    with ExitStack() as stack:

        def start(*arguments):
            server = Server(tmp_path / "data", *arguments)
            stack.callback(server.kill)
            return server

        yield start


@pytest.fixture(scope="session")
def chromium():
    if not installed():
        unavailable(MISSING)
    with launched() as browser:
        yield browser


@pytest.fixture
def open_page(chromium):
    """Opens a link on a device of its own. A script's error, or a request to anywhere else, fails the test."""
    expect.set_options(timeout=PATIENCE_MS)
    faults = []
    with ExitStack() as stack:

        def open_at(url, size=TABLET, **options):
            viewport = dict(zip(("width", "height"), size, strict=True))
            page = stack.enter_context(closing(chromium.new_context(viewport=viewport, **options))).new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.add_init_script(path=PROBE)
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
            page.on("request", lambda sent: urlsplit(sent.url).hostname == HOST or faults.append(sent.url))
            page.goto(url)
            return page

        yield open_at
    assert faults == []
