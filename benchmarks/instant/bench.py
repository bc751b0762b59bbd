"""What the subjects share: the companion as its owner runs it, a game in it, and a row of the table."""

import json
import math
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from tests import bot
from tests.server import HOST, ROOT, as_installed
from tests.verbs import Verbs, fresh

NAMES = ("Ann", "Bo", "Cyril", "Daiki", "Esperanza", "Fatima")
TITLES = {"race": "Race", "cosmic": "Cosmic"}
FIRST_ARC = {"expansions": True, "sets": ["brink_of_war"], "goals": True}
# The games that are measured: the rules, the number of players, and the options.
USUAL = {
    "race": ("race", 4, {}),
    "six": ("race", 6, FIRST_ARC),
    "cosmic": ("cosmic", 5, {"aliens": ["virus", "zombie", "clone", "human", "macron"]}),
    "pad": ("pad", 5, {}),
}


@dataclass(frozen=True)
class Row:
    measure: str
    target: str
    measured: str
    met: bool | None
    floor: str = ""

    def __str__(self):
        met = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.measure} | {self.target} | {self.measured} | {self.floor} | {met} |"


@dataclass(frozen=True)
class Bench:
    folder: Path
    quick: bool

    def times(self, full):
        return max(2, full // 10) if self.quick else full

    @contextmanager
    def companion(self, name="data"):
        arguments = ["--host", "127.0.0.1", "--port", "0", "--data", self.folder / name, "--allow-host", HOST]
        with running("companion.cli", *arguments) as companion:
            yield companion


@contextmanager
def running(module, *arguments):
    """A server that prints its link when it is ready."""
    command = [sys.executable, "-um", module, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT, env=as_installed()) as process:
        try:
            link = next(found for line in process.stdout if (found := re.search(r":(\d+)/\?key=(\w+)", line)))
            served = Served(process.pid, int(link[1]), link[2])
            yield served
            served.connection.close()
        finally:
            process.terminate()
            process.communicate()


class Served(Verbs):
    def __init__(self, pid, port, key):
        self.pid, self.port, self.key = pid, port, key
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)

    def send(self, path, body=None, key=None, **headers):
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        headers["Authorization"] = f"Bearer {key or self.key}"
        self.connection.request("GET" if body is None else "POST", path, data, headers)

    def reply(self):
        response = self.connection.getresponse()
        data = response.read()
        assert response.status < 300, data
        return data

    def fetch(self, path, body=None, key=None):
        self.send(path, body, key)
        return self.reply()

    def call(self, path, body=None, key=None):
        return json.loads(self.fetch(path, body, key))

    def begin(self, game):
        rules, seats, options = USUAL[game]
        return self.new_game(NAMES[:seats], rules, **options)

    def step(self, state, dice):
        return self.call("/api/answers", fresh(**bot.choose(state, dice)))

    def play_out(self, state, dice):
        while not state["finished"]:
            state = self.step(state, dice)
        return state

    def status(self, field):
        return int(re.search(rf"^{field}:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text(), re.MULTILINE)[1])

    def megabytes(self):
        return self.status("VmRSS") * 1024 / 1e6


def percentile(values, percent):
    return sorted(values)[math.ceil(percent / 100 * len(values)) - 1]
