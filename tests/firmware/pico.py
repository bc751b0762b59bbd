"""The firmware under the real MicroPython interpreter, with a pty for its USB port."""

import os
import pty
import shutil
import subprocess
import sys
import tty
from pathlib import Path

from firmware import pins
from firmware.debounce import RELEASE_MS
from hardware.flashing import lay_out
from hardware.pod_ports import Pico
from tests.firmware.fakes.machine import SCANS
from tests.server import until

FAKES = Path(__file__).parent / "fakes"


def find_micropython():
    return shutil.which("micropython") or shutil.which("micropython", path=Path(sys.executable).parent)


class RunningPico:
    def __init__(self, folder, name):
        self.folder, self.name, self.pico = folder, name, None
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "pins").write_bytes(bytes(32))
        self._pins = os.open(folder / "pins", os.O_RDWR)

    def with_firmware(self):
        lay_out(self.folder)
        return self

    def plug_in(self, program=("main.py",)):
        master, self._slave = pty.openpty()
        tty.setraw(self._slave)
        world = {"MICROPYPATH": f"{FAKES}:{self.folder}:.frozen", "POD_ID": self.name, "POD_PINS": "pins"}
        command = [find_micropython(), *program]
        self.process = subprocess.Popen(command, stdin=master, stdout=master, cwd=self.folder, env=world)
        os.close(master)
        self.pico = Pico(os.ttyname(self._slave), self.name)
        return self

    def unplug(self):
        if self.pico:
            self.pico = None
            self.process.kill()
            self.process.wait()
            os.close(self._slave)
            os.pwrite(self._pins, bytes(SCANS + 4), 0)

    def close(self):
        self.unplug()
        os.close(self._pins)

    def hold(self, *keys):
        os.pwrite(self._pins, bytes(key in keys for key in range(len(pins.KEYS))), pins.KEYS[0])

    def release(self):
        self.hold()
        # A scan takes at least a millisecond.
        self.let_scan(RELEASE_MS + 2)

    def let_scan(self, times):
        """Returns once the firmware has read its port and its keys this many times more."""
        wanted = self._scans() + times
        until(lambda: self._scans() > wanted)

    def _scans(self):
        return int.from_bytes(os.pread(self._pins, 4, SCANS), "big")

    @property
    def light(self):
        return os.pread(self._pins, 1, pins.LIGHT) == b"\1"

    @property
    def trouble(self):
        return os.pread(self._pins, 1, pins.TROUBLE) == b"\1"
