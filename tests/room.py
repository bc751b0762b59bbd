"""A whole companion in this process."""

from contextlib import ExitStack, closing
from dataclasses import dataclass

from companion.cli.camera import recognisers
from companion.cli.games import GAMES
from companion.devices.buttons.buttons import Buttons
from companion.devices.camera.cameras import Cameras
from companion.table.database import connect
from companion.table.folder import DataFolder
from companion.table.table import Table
from companion.web.app import create_app
from companion.web.site import Site
from tests import compiled
from tests.verbs import Verbs
from vision.worker_process import WorkerProcess


@dataclass
class FakeClock:
    now: float = 1000.0

    def __call__(self):
        return self.now


class Room(Verbs):
    def __init__(self, path, clock, games=GAMES, hardware=None):
        self.folder, self.clock, self.games = DataFolder(path), clock, games
        self.hardware = hardware
        self._open()

    def _open(self):
        self._stack = ExitStack()
        keep = self._stack.enter_context
        self.connection = keep(connect(self.folder))
        self.table = keep(closing(Table(self.connection, [game.rules for game in self.games], clock=self.clock)))
        self.buttons = Buttons(self.table, self.hardware)
        self.cameras = Cameras(self.table, self.folder, recognisers(self.games, self.folder, keep(WorkerProcess())))
        self.app = create_app(Site(self.table, self.folder, self.cameras, self.buttons, self.games, "Kitchen"))
        self.app.testing = True
        compiled.use_cache(self.app)
        self.key = self.table.snapshot.keyring.table

    def close(self):
        self._stack.close()

    def restart(self):
        self.close()
        self._open()

    def wait(self, seconds):
        self.clock.now += seconds
        self.table.caught_up().result()

    def request(self, path, body=None, key=None, **more):
        headers = {"Authorization": f"Bearer {key or self.key}", **more.pop("headers", {})}
        if body is not None:
            more["json"] = body
        return self.app.test_client().open(path, method="POST" if more else "GET", headers=headers, **more)

    def call(self, path, body=None, key=None):
        response = self.request(path, body, key)
        assert response.status_code < 300, response.text
        return response.json
