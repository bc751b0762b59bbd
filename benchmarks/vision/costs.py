"""The rows about speed."""

import time

import cv2
import numpy as np

from tests.vision.drawing import Table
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
