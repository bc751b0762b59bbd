"""A camera on the Pi's ribbon cable, through rpicam-vid. Its Python library clashes with pip's NumPy."""

import os
import re
import subprocess
import threading
from collections import deque
from dataclasses import dataclass
from typing import IO, Any

from hardware.errors import CameraError, FixedLens

PROGRAM = "rpicam-vid"
# Titles need every pixel, and a Pi cannot encode and decode more frames of that size.
FRAMES_A_SECOND = 2
WIDEST = 4656
# A scan moves the lens over some 80 frames, which at the stream's own rate would take 40 s.
_SCAN_FRAMES_A_SECOND, _SCAN_SECONDS = 30, 4
# libcamera's AfStateFocused.
_FOCUSED = "2"
_START, _END = b"\xff\xd8", b"\xff\xd9"


@dataclass(frozen=True, slots=True)
class Sensor:
    number: int
    model: str
    width: int
    height: int


def sensors() -> list[Sensor]:
    try:
        return _listed()
    except CameraError:
        return []


def _listed() -> list[Sensor]:
    try:
        done = subprocess.run([PROGRAM, "--list-cameras"], capture_output=True, errors="replace", timeout=10)
    except FileNotFoundError:
        raise CameraError("camera.rpicam-missing") from None
    except (OSError, subprocess.TimeoutExpired):
        raise CameraError("camera.rpicam-hung") from None
    found = re.findall(r"^(\d+) : (\S+) \[(\d+)x(\d+)", done.stdout + done.stderr, re.MULTILINE)
    return [Sensor(int(number), model, int(width), int(height)) for number, model, width, height in found]


def _sensor(number: int) -> Sensor:
    sensor = next((sensor for sensor in _listed() if sensor.number == number), None)
    if sensor is None:
        raise CameraError("camera.no-pi-camera")
    return sensor


def find_focus(number: int) -> float:
    """Lets a camera that nobody has open focus, and gives its lens position in dioptres. It takes a few seconds."""
    sensor = _sensor(number)
    command = [PROGRAM, "-n", "-t", str(_SCAN_SECONDS * 1000), "--camera", str(number), "--codec", "yuv420"]
    command += ["--width", str(sensor.width // 2), "--height", str(sensor.height // 2)]
    command += ["--framerate", str(_SCAN_FRAMES_A_SECOND), "--autofocus-mode", "auto"]
    command += ["--metadata", "-", "--metadata-format", "txt", "-o", os.devnull]
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=_SCAN_SECONDS + 10
        )
    except (OSError, subprocess.TimeoutExpired):
        raise CameraError("camera.rpicam-hung") from None
    if done.returncode:
        raise CameraError("camera.rpicam-stopped", cause=done.returncode)
    # Each frame has its lines, so the last frame's values are the ones that stay.
    last = dict(re.findall(r"^(AfState|LensPosition)=(\d+(?:\.\d+)?)$", done.stdout, re.MULTILINE))
    if "LensPosition" not in last:
        raise FixedLens("camera.fixed-lens")
    if last.get("AfState") != _FOCUSED:
        raise CameraError("camera.focus-not-found")
    return float(last["LensPosition"])


class PiCamera:
    """Keeps only the newest frame of the stream, and decodes it only if it is asked for.

    The lens stays at `lens_position`, in dioptres. Without one the camera focuses once, as it opens.
    """

    def __init__(self, number: int = 0, *, lens_position: float | None = None) -> None:
        from hardware.frame_decoder import FrameDecoder  # late, since listing cameras must not load OpenCV

        self._decoder = FrameDecoder()
        sensor = _sensor(number)
        binning = -(-sensor.width // WIDEST)
        command = [PROGRAM, "-n", "-t", "0", "--camera", str(number), "--codec", "mjpeg", "-q", "85"]
        command += ["--width", str(sensor.width // binning), "--height", str(sensor.height // binning)]
        command += ["--framerate", str(FRAMES_A_SECOND), "--buffer-count", "2"]
        # Left to itself, it would focus on every passing hand.
        if lens_position is None:
            command += ["--autofocus-mode", "auto"]
        else:
            command += ["--autofocus-mode", "manual", "--lens-position", str(lens_position)]
        command += ["--flush", "-o", "-"]
        pipe = subprocess.PIPE
        self._program = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, bufsize=0)
        self._newest: deque[bytes] = deque(maxlen=1)
        self._complaint = ""
        self._readers = [
            threading.Thread(target=self._split_frames, args=(self._program.stdout,), daemon=True),
            threading.Thread(target=self._hear_complaints, args=(self._program.stderr,), daemon=True),
        ]
        for reader in self._readers:
            reader.start()

    def read(self) -> Any:
        if self._newest:
            return self._decoder.decode(self._newest.pop())
        if self._program.poll() is not None:
            self.close()
            raise CameraError("camera.rpicam-stopped", cause=self._complaint or self._program.returncode)
        return None

    def close(self) -> None:
        self._program.kill()
        self._program.wait()
        for reader in self._readers:
            reader.join(timeout=1)

    def _split_frames(self, stream: IO[bytes]) -> None:
        pending = bytearray()
        with stream:
            while chunk := stream.read(1 << 16):
                searched = max(0, len(pending) - 1)
                pending += chunk
                while (end := pending.find(_END, searched)) >= 0:
                    if (start := pending.find(_START, 0, end)) >= 0:
                        self._newest.append(bytes(pending[start : end + 2]))
                    del pending[: end + 2]
                    searched = 0

    def _hear_complaints(self, stream: IO[bytes]) -> None:
        """It would stop once nobody emptied the pipe."""
        with stream:
            for line in stream:
                if line.startswith(b"ERROR"):
                    self._complaint = line.decode(errors="replace").removeprefix("ERROR").strip(":*! \n")[:200]
