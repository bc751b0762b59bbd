"""A companion in a process of its own, as its owner starts it."""

import json
import os
import re
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

from tests.verbs import Verbs

# Over a name, unlike over 127.0.0.1, a browser withholds what it withholds on a real network.
HOST = "table.test"
TABLET, PHONE = (1280, 800), (390, 780)
ROOT = Path(__file__).parents[1]


def until(condition, seconds=60):
    """Poll another process or thread for something that is about to happen."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


def as_installed():
    """An environment in which Python keeps its compiled modules, as it does for an owner."""
    return {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Server(Verbs):
    launcher = "tests.launcher"

    def __init__(self, data, *arguments):
        self.data, self.arguments, self.port = data, arguments, 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", self.launcher, "--host", "127.0.0.1", "--port", str(self.port)]
        command += ["--data", self.data, "--allow-host", HOST, "--name", "Kitchen table", *self.arguments]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, **pipes, text=True, cwd=ROOT, env=as_installed())
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl-C" in line:
                break
        port, self.key = re.search(r":(\d+)/\?key=(\w+)", self.printed).groups()
        self.port = int(port)
        self.url = f"http://{HOST}:{port}"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()
        self.process.stdout.close()

    def open(self, path, body=None, key=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        headers = {"Authorization": f"Bearer {key or self.key}", "Connection": "close"}
        connection.request(
            "GET" if body is None else "POST", path, (body is not None and json.dumps(body)) or None, headers
        )
        return connection.getresponse()

    def call(self, path, body=None, key=None):
        with self.open(path, body, key) as response:
            reply = json.load(response)
        assert response.status < 300, reply
        return reply

    def hold(self, *keys):
        self.process.stdin.write(json.dumps(keys) + "\n")
        self.process.stdin.flush()
