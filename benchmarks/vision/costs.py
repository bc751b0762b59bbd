"""The rows about speed and memory."""

import io
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from companion.games.race.cards.catalogue import titles
from tests.vision.drawing import Table
from vision.process import RecogniserProcess
from vision.reports import Watch

_INTERVAL = 0.2
_QUARTERS = {
    str(seat): ((x, y), (x + 0.5, y), (x + 0.5, y + 0.5), (x, y + 0.5))
    for seat, (x, y) in enumerate([(0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5)])
}


class _Camera:
    frame = None

    def read(self):
        return self.frame

    def close(self):
        pass


def camera(bench):
    """Frames are handed over ready made: capturing and decoding them is the camera's cost, and is not counted."""
    table, source, service = Table((4056, 3040), card_width=200), _Camera(), bench.product(bench.race_faces)
    service.watch(Watch(lambda: source, _QUARTERS))
    faces = sorted(bench.race_faces.glob("[b-z]*.jpg"))[::20]
    now, delays = 0.0, []

    def look(frame):
        nonlocal now
        now, source.frame = now + _INTERVAL, frame
        start = time.process_time()
        return service.look(now), time.process_time() - start

    for frame in [table.frame()] * 3:
        look(frame)
    for number, face in enumerate(faces):
        table.lay(cv2.imread(str(face)), 1500 + 260 * (number // 2), 900 + 1200 * (number % 2), 3 * number)
        frames = [table.frame(), table.frame()]
        delays.append(np.inf)
        for step in range(5):
            reports, seconds = look(frames[step % 2])
            if any(seen.id == face.stem for report in reports for seen in report.sightings):
                delays[-1] = step * _INTERVAL + seconds
    cell = f"median {np.median(delays):.2f} s, worst {max(delays):.2f} s"
    yield "a card put down, from the first still frame (synthetic, 12 MP)", "0.5 s", cell, "", bool(max(delays) <= 0.5)
    load = np.mean([look(frames[step % 2])[1] for step in range(50)]) / _INTERVAL
    yield "watching a still table at 5 frames a second (synthetic, 12 MP)", "10%", f"{load:.1%}", "", bool(load < 0.1)


def memory(bench):
    photos = [photo.path.read_bytes() for photo in bench.real() + bench.scenes("overhead")[:2]]
    huge = io.BytesIO()
    Image.open(io.BytesIO(photos[-1])).resize((8160, 6120)).save(huge, "JPEG")
    with RecogniserProcess(bench.race_faces, cache=bench.scratch / "cache", titles=titles()) as recogniser:
        for photo in [*photos, huge.getvalue()]:
            recogniser.recognise(photo)
        ours = _peak_megabytes(recogniser.pid)
    server = _server_megabytes(bench.scratch / "data")
    cell = f"{ours} MB + {server} MB"
    yield "peak memory up to a 50 MP JPEG: recogniser + idle server", "600 MB", cell, "", ours + server < 600


def _server_megabytes(data):
    program = "from companion.cli import main; main()"
    command = [sys.executable, "-u", "-c", program, "serve", "--host", "127.0.0.1", "--port", "0", "--data", data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not any("http://" in line for line in server.stdout):
                raise RuntimeError("The server did not start.")
            return _peak_megabytes(server.pid)
        finally:
            server.kill()


def _peak_megabytes(pid):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return round(int(status["VmHWM"].split()[0]) * 1024 / 1e6)


def large(bench):
    """Nine decoys a face: the same frame, with the art of other cards turned over and the title reversed."""
    folder = bench.scratch / "tenfold"
    if not folder.exists():
        folder.mkdir(parents=True)
        paths = sorted(bench.race_faces.glob("*.jpg"))
        faces = [cv2.imread(str(path)) for path in paths]
        for number, (path, face) in enumerate(zip(paths, faces, strict=True)):
            (folder / path.name).symlink_to(path)
            for copy in range(1, 10):
                decoy = faces[number or 1].copy()  # the first is the back
                art = faces[(number + 17 * copy) % len(faces)][112:488, 56:340]
                decoy[112:488, 56:340] = np.roll(cv2.flip(art, copy % 2), (37 * copy, 29 * copy), (0, 1))
                decoy[40:100, 140:340] = face[40:100, 140:340][:, ::-1]
                cv2.imwrite(str(folder / f"decoy-{copy}-{path.name}"), decoy)
    ten, one = bench.run([bench.product(folder), bench.product(bench.race_faces)], bench.scenes()[::2])
    ratio = ten.seconds / one.seconds
    cell = f"{ratio:.2f} times; {ten.named} named against {one.named}, {len(ten.wrong)} wrong"
    yield "a gallery ten times the size (synthetic)", "twice the time", cell, "", ratio <= 2
