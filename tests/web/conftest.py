import subprocess
from contextlib import ExitStack

import pytest

from tests.conftest import unavailable
from tests.web.stopped_clock import StoppedServer

FONTS = {"Inter": "fonts-inter", "Noto Sans CJK JP": "fonts-noto-cjk"}


@pytest.fixture(scope="session")
def running_server(tmp_path_factory):
    started = StoppedServer(tmp_path_factory.mktemp("pages") / "data")
    yield started
    started.kill()


@pytest.fixture
def server(running_server):
    """Starting one costs more than most tests of a page, so they share it, and each begins a game of its own."""
    running_server.wind(60)
    return running_server


@pytest.fixture
def new_server(tmp_path):
    """Starts a server on a stopped clock with an empty data folder, and these further arguments."""
    with ExitStack() as stack:

        def start(*arguments):
            started = StoppedServer(tmp_path / "data", *arguments)
            stack.callback(started.kill)
            return started

        yield start


@pytest.fixture(scope="session")
def fonts(chromium):
    """Whether a text fits depends on them."""
    for family, package in FONTS.items():
        if subprocess.run(["fc-list", "--quiet", family], check=False).returncode:
            unavailable(f"{package} is not installed")
