from contextlib import ExitStack

import pytest

from tests.web.stopped_clock import StoppedServer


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
