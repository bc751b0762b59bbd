"""The real `companion` command on a clock that stands still, so that no deadline passes however slow the machine is.

Its key matrix is on mock pins. Each line of input winds the clock or holds keys, and is answered once that is done.
"""

import json
import sys
import threading
from importlib import import_module
from unittest.mock import patch

from flask import appcontext_pushed, request, request_finished

from companion.cli import main
from companion.table.table import Table
from hardware.keys import Key
from hardware.twins import SimulatedBoard
from tests import compiled
from tests.server import Server, until
from tests.web.waiting import PROBE

# A little more than the keys' debounce.
STEADY_SECONDS = 0.05
# More looks at the switches than two whole scans take.
TWO_SCANS = 120


class StoppedServer(Server):
    launcher = __name__

    def wind(self, seconds):
        self._order(wind=seconds)

    def hold(self, *keys):
        self._order(hold=keys)

    def _order(self, **order):
        print(json.dumps(order), file=self.process.stdin, flush=True)
        assert "done\n" in self.process.stdout, "the server has stopped"


class WatchedSwitches(frozenset):
    looks = 0

    def __iter__(self):
        self.looks += 1
        return super().__iter__()

    def await_scans(self):
        enough = self.looks + TWO_SCANS
        until(lambda: self.looks >= enough)


class Controls:
    def __init__(self):
        self.now, self.table, self.board = 1000.0, None, SimulatedBoard()

    def open_table(self, *arguments, **options):
        self.table = Table(*arguments, **options, clock=lambda: self.now)
        return self.table

    def wind(self, seconds):
        self.now += seconds

    def hold(self, keys):
        switches = self.board.held = WatchedSwitches(Key(*key) for key in keys)
        switches.await_scans()
        self.wind(STEADY_SECONDS)
        switches.await_scans()

    def follow(self):
        for line in sys.stdin:
            ((verb, argument),) = json.loads(line).items()
            getattr(self, verb)(argument)
            self.table.caught_up().result()
            print("done", flush=True)


def add_probe(_app, response):
    """WebDriver cannot run a script before a page's own, so the first of those brings the probe with it."""
    if request.path.endswith("/idiomorph.min.js") and response.status_code == 200:
        response.direct_passthrough = False
        response.data = PROBE.read_bytes() + response.data


if __name__ == "__main__":
    request_finished.connect(add_probe)
    appcontext_pushed.connect(compiled.use_cache)
    controls = Controls()
    threading.Thread(target=controls.follow, daemon=True).start()
    with patch.object(import_module("companion.cli.serve"), "Table", controls.open_table):
        main(obj=controls.board.pins)
