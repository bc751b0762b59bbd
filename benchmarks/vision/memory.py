"""The peak memory of a real server and its recogniser, as they are sent 50-megapixel pictures on every route."""

import json
import re
import subprocess
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.vision.large_pictures import large_pictures

LIMIT = 600


class Companion:
    def __init__(self, pid, port, key):
        self._pid, self._port, self._key = pid, port, key

    def post(self, path, body):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=600)) as connection:
            connection.request("POST", path, body, {"Authorization": f"Bearer {self._key}"})
            response = connection.getresponse()
            reply = json.load(response)
        if response.status >= 300 or reply.get("skipped"):
            raise RuntimeError(f"{path}: {reply}")

    def peak_while(self, uploads):
        """The server's own peak and the highest of any recogniser, added up, in MB. The uploads go at once."""
        for child in self._children():
            Path(f"/proc/{child}/clear_refs").write_text("5")  # forgets the peak of the last round
        done, peaks = threading.Event(), [0]

        def follow():  # a recogniser may be replaced on the way
            while not done.wait(0.02):
                peaks.extend(map(_peak, self._children()))

        follower = threading.Thread(target=follow)
        follower.start()
        try:
            with ThreadPoolExecutor(len(uploads)) as pool:
                list(pool.map(lambda upload: self.post(upload[0], upload[1].read_bytes()), uploads))
        finally:
            done.set()
            follower.join()
        return _peak(self._pid), max(*peaks, *map(_peak, self._children()))

    def _children(self):
        children = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if int(stat.read_text().rpartition(")")[2].split()[1]) == self._pid:
                    children.append(stat.parent.name)
        return children


def _peak(pid):
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return round(int(found[1]) * 1024 / 1e6)
    return 0


@contextmanager
def _serving(data, gallery):
    command = [sys.executable, "-u", "-m", "companion.cli", "serve", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(
        [*command, "--data", data, "--gallery", gallery], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            link = next(found for line in server.stdout if (found := re.search(r":(\d+)/\?key=(\w+)", line)))
            yield Companion(server.pid, int(link[1]), link[2])
        finally:
            server.kill()


def memory(bench):
    photo = bench.shared / "vision/photos/sleeved-dark-table-8mp.jpg"
    pictures = {path.name: path for path in large_pictures(photo, bench.scratch / "large")}
    with TemporaryDirectory() as scratch, _serving(Path(scratch) / "data", bench.race_faces) as companion:
        archive = Path(scratch) / "cards.zip"
        with zipfile.ZipFile(archive, "w") as files:
            files.write(pictures["uncompressed.png"], "morph.png")
        companion.post("/api/games", json.dumps({"game": "race", "players": ["Ann", "Bo"]}))
        rounds = {"8 MP, learning a full gallery": [("/seats/0/photo", photo)]}
        rounds |= {f"50 MP, {name}": [("/seats/0/photo", path)] for name, path in pictures.items()}
        rounds["50 MP, four at once, for two games"] = [
            ("/seats/0/photo", pictures["plain.jpg"]),
            ("/gallery/import?game=cosmic&name=cards.zip", archive),
            ("/gallery/import?game=cosmic&name=attack-08.webp", pictures["lossy.webp"]),
            ("/gallery/import?name=old-earth.heic", pictures["10-bit.heic"]),
        ]
        for name, uploads in rounds.items():
            server, recogniser = companion.peak_while(uploads)
            cell = f"{server} + {recogniser} = {server + recogniser} MB"
            yield f"peak memory of server + recogniser: {name}", f"{LIMIT} MB", cell, "", server + recogniser < LIMIT
