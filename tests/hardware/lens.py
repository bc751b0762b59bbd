"""A stand-in for rpicam-vid, first on PATH. It streams whatever picture it is shown."""

import os
import re
import sys

PROGRAM = """#!{python} -S
import sys, time
from pathlib import Path

folder = Path(__file__).parent
view = folder / "view.jpg"
with (folder / "calls").open("a") as calls:
    print(*sys.argv[1:], file=calls)
if "--list-cameras" in sys.argv:
    found = "Available cameras\\n-----------------\\n0 : imx708 [4608x2592 10-bit RGGB] (/base/i2c/imx708@1a)"
    print(found if view.exists() else "No cameras available!")
    sys.exit()
# The lens position at which the table is sharp: "fixed" for a lens with no motor, "none" if a scan finds nothing.
sharp_at = (folder / "sharp-at").read_text()
if "--metadata" in sys.argv:
    print("ExposureTime=33251")
    if sharp_at != "fixed":
        state, position = (3, 9.5) if sharp_at == "none" else (2, float(sharp_at))
        print("AfState=1", "LensPosition=0.000000", "", f"AfState={{state}}", f"LensPosition={{position:f}}", sep="\\n")
    sys.exit()
while True:
    sharp_at, blurred = (folder / "sharp-at").read_text(), folder / "blurred.jpg"
    off = "--lens-position" in sys.argv and sys.argv[sys.argv.index("--lens-position") + 1] != sharp_at
    try:
        frame = (blurred if off and blurred.exists() else view).read_bytes()
    except FileNotFoundError:
        sys.exit("ERROR: *** Device timeout detected ***")
    print("#1 (2.00 fps) exp 33251.00 ag 8.00", file=sys.stderr)
    # A pipe delivers a frame in any pieces, even between the two bytes that end it.
    for piece in (frame[:-1], frame[-1:]):
        sys.stdout.buffer.write(piece)
        sys.stdout.buffer.flush()
        time.sleep(0.03)
"""


class Lens:
    def __init__(self, folder, monkeypatch):
        self.folder = folder
        folder.mkdir()
        (folder / "calls").touch()
        (folder / "rpicam-vid").write_text(PROGRAM.format(python=sys.executable))
        (folder / "rpicam-vid").chmod(0o755)
        self.be_sharp_at(1.0)
        monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)

    def show(self, jpeg, blurred=None):
        """`blurred` is streamed instead while the lens is in the wrong place."""
        if blurred:
            self._put("blurred.jpg", blurred)
        self._put("view.jpg", jpeg)

    def be_sharp_at(self, position):
        self._put("sharp-at", str(position).encode())

    def _put(self, name, content):
        (self.folder / "next").write_bytes(content)
        (self.folder / "next").replace(self.folder / name)

    def go_silent(self):
        self.show(b"")

    def unplug(self):
        (self.folder / "view.jpg").unlink()

    @property
    def calls(self):
        return (self.folder / "calls").read_text().splitlines()

    @property
    def scans(self):
        return sum("--metadata" in call for call in self.calls)

    @property
    def positions(self):
        """Of the lens, each time that a stream was started."""
        return [float(found) for found in re.findall(r"--lens-position (\S+)", " ".join(self.calls))]
