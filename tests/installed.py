"""Tries a companion that is installed in an environment of its own: `python -m tests.installed ENVIRONMENT`."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.server import ROOT, Server
from tests.vision.drawing import TITLES, fill_gallery, row_of


def try_out(environment, elsewhere):
    command = environment / "bin" / "companion"
    world = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*words):
        return subprocess.run(words, cwd=elsewhere, env=world, check=True, stdout=subprocess.PIPE, text=True).stdout

    code = "import companion, firmware, hardware, vision; print(companion, firmware, hardware, vision)"
    assert run(environment / "bin" / "python", "-c", code).count(str(environment)) == 4

    class Installed(Server):
        def start(self):
            words = [command, "--host", "127.0.0.1", "--port", "0", "--data", self.data]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self.process = subprocess.Popen(words, cwd=elsewhere, env=world, text=True, **pipes)
            link = next(filter(None, (re.search(r":(\d+)/\?key=(\w+)", line) for line in self.process.stdout)))
            self.port, self.key = int(link[1]), link[2]

    server = Installed(elsewhere / "data")
    try:
        server.race()
        server.answer("action", "develop", "settle")
        assert server.prompt("develop", 0)
        page = server.open("/").read().decode()
        assert "Round 1" in page
        for path in ("/devices", *re.findall(r'"((?:/\w+)?/static/[^"]+)"', page)):
            assert server.open(path).status == 200, path
    finally:
        server.kill()

    (elsewhere / "table.jpg").write_bytes(row_of("copper-moon", "quiet-orbit").photo())
    gallery = fill_gallery(elsewhere / "gallery", TITLES)
    seen = json.loads(run(command, "recognise", "--data", "data", "--gallery", gallery, "--json", "table.jpg"))
    assert sorted(card["id"] for card in seen["cards"]) == ["copper-moon", "quiet-orbit"]

    run(command, "flash-pod", "--to", "pod")
    copied = {path.name for path in (elsewhere / "pod").rglob("*.py")}
    assert copied == {path.name for path in (ROOT / "firmware").glob("*.py")}


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        try_out(Path(sys.argv[1]).absolute(), Path(folder))
    print("It serves a game, recognises a photo and finds its firmware.")
