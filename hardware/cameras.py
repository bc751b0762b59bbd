"""Which cameras there are, and opening one by name. OpenCV is loaded only where a camera is opened."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from hardware import rpicam
from hardware.errors import CameraError

USB_FOLDER = Path("/dev/v4l/by-id")


class Camera(Protocol):
    def read(self) -> Any:
        """The newest frame as a BGR array, or None if there is no new one yet. Raises `CameraError` if it has gone."""

    def close(self) -> None: ...


@dataclass(frozen=True, slots=True)
class Attached:
    # What `open_camera` takes.
    source: str
    model: str


@dataclass(frozen=True, slots=True)
class Opener:
    """Opens a camera in whichever process it is sent to. Unlike a partial, two for one camera are equal."""

    source: str
    lens_position: float | None = None

    def __call__(self) -> Camera:
        return open_camera(self.source, lens_position=self.lens_position)


def attached() -> list[Attached]:
    """None of them is opened."""
    pi = [Attached(f"pi:{sensor.number}", sensor.model) for sensor in rpicam.sensors()]
    return pi + [Attached(str(path), _usb_model(path)) for path in _usb_paths()]


def is_file(source: str) -> bool:
    return not re.fullmatch(r"pi(:\d+)?|usb|/dev/(video\d+|v4l/.+)", source)


def pi_number(source: str) -> int | None:
    """Which camera on a ribbon cable it is, if it is one."""
    found = re.fullmatch(r"pi(?::(\d+))?", source)
    return int(found[1] or 0) if found else None


def open_camera(source: str, *, lens_position: float | None = None) -> Camera:
    """`pi`, `pi:N`, `usb`, a video device, or a video file. Only a Pi camera takes a lens position."""
    from hardware.captures import UsbCamera, VideoFile

    if is_file(source):
        return VideoFile(Path(source))
    if (number := pi_number(source)) is not None:
        return rpicam.PiCamera(number, lens_position=lens_position)
    paths = _usb_paths() if source == "usb" else [Path(source)]
    if not paths:
        raise CameraError("camera.no-usb")
    return UsbCamera(paths[0])


def _usb_paths() -> list[Path]:
    """A Pi has many video devices that are no camera, and the numbers change when one is plugged in again."""
    return sorted(USB_FOLDER.glob("*-index0"))


def _usb_model(path: Path) -> str:
    return re.sub(r"^usb-|(-video)?-index0$", "", path.name).replace("_", " ")
