"""The self-test's checks. Each is a function from what is examined to findings; add one to `CHECKS`."""

import grp
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from companion.devices.buttons.buttons import Buttons
from companion.devices.camera import picture_check
from companion.devices.camera.station import CameraStation
from companion.play.messages import Message, say
from companion.table.database import SCHEMAS, open_read_only
from companion.table.folder import DataFolder
from companion.table.storage.disk import MEGABYTE, SCARCE_MB
from hardware import power
from hardware.keys import STUCK_SECONDS
from hardware.pods import Health
from hardware.power import Throttling

LOW_MB = 500
# What takes a pin over when it is switched on, by the file that it brings about.
BUSES = (
    ("SPI", "dev/spidev0.0", frozenset(range(7, 12))),
    ("1-Wire", "sys/bus/w1/devices/w1_bus_master1", frozenset({4})),
    ("I2C", "dev/i2c-1", frozenset({2, 3})),
)


class Verdict(StrEnum):
    GOOD = "good"
    UNUSED = "unused"
    DOUBTFUL = "doubtful"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    # For anything but good news, it says what to do.
    text: Message


@dataclass(frozen=True, slots=True)
class Subject:
    buttons: Buttons
    folder: DataFolder
    # Where /dev and /sys are.
    root: Path = Path("/")
    camera: CameraStation | None = None


def keys(subject: Subject) -> Iterator[Finding]:
    pins = subject.buttons.pins
    if pins is None:
        yield Finding(Verdict.UNUSED, say("check.keys-unused"))
        return
    if pins.failure:
        yield Finding(Verdict.FAILED, pins.failure)
    # During a game, a key that is down may be someone's secret pick.
    elif down := pins.named_down(
        longer_than=STUCK_SECONDS if subject.buttons.console.table.snapshot.running_game else 0
    ):
        yield Finding(Verdict.DOUBTFUL, say("check.keys-down", n=len(down), keys=down))
    else:
        yield Finding(Verdict.GOOD, say("check.keys", n=len(pins.wiring.keys)))
    for bus, sign, taken in BUSES:
        # Pins that did not open are unknown, and a bus may well be the reason.
        if (subject.root / sign).exists() and (pins.failure or taken & pins.wiring.pins):
            yield Finding(Verdict.DOUBTFUL, say("check.bus", bus=bus, pins=tuple(map(str, sorted(taken)))))


def lights_and_buzzer(subject: Subject) -> Iterator[Finding]:
    wiring = subject.buttons.wiring
    if subject.buttons.pins and subject.buttons.pins.failure:
        return
    if wiring.lights:
        yield Finding(Verdict.GOOD, say("check.lights", n=len(wiring.lights)))
    if wiring.buzzer is not None and subject.buttons.console.buzzer.muted:
        yield Finding(Verdict.DOUBTFUL, say("check.muted"))
    elif wiring.buzzer is not None:
        yield Finding(Verdict.GOOD, say("check.buzzer", pin=wiring.buzzer))
    elif not wiring.lights:
        yield Finding(Verdict.UNUSED, say("check.lights-unused"))


def pods(subject: Subject) -> Iterator[Finding]:
    station = subject.buttons.pods
    if station is None:
        yield Finding(Verdict.UNUSED, say("check.pods-unused"))
        return
    if station.working:
        yield Finding(Verdict.GOOD, say("check.pods", n=len(station.working)))
    problems = [station.failure] if station.failure else station.problems(subject.buttons.console.table.clock())
    yield from (Finding(Verdict.FAILED, problem) for problem in problems)
    for report in station.reports:
        if report.health in (Health.STRANGER, Health.GREETING):
            yield Finding(Verdict.DOUBTFUL, say("check.not-a-pod", id=report.name))
        elif report.health is Health.BUSY and station.seat(report.name) is None:
            yield Finding(Verdict.DOUBTFUL, say("pods.busy", pod=station.title(report.name)))
    if not station.reports and not problems:
        yield Finding(Verdict.DOUBTFUL, say("check.no-pods"))


def camera(subject: Subject) -> Iterator[Finding]:
    station = subject.camera
    if station is None or station.source is None:
        yield Finding(Verdict.UNUSED, say("check.camera-unused"))
    elif failure := station.failure:
        yield Finding(Verdict.FAILED, failure)
    elif station.is_focusing():
        yield Finding(Verdict.DOUBTFUL, say("check.camera-focusing"))
    elif picture := station.picture():
        yield Finding(Verdict.GOOD, picture_check.summary(picture))
        yield from (Finding(Verdict.DOUBTFUL, fault) for fault in picture_check.faults(picture))
    else:
        yield Finding(Verdict.DOUBTFUL, say("camera.no-picture-yet"))


def disk(subject: Subject) -> Iterator[Finding]:
    free = shutil.disk_usage(_nearest(subject.folder.path)).free // MEGABYTE
    if free >= LOW_MB:
        yield Finding(Verdict.GOOD, say("check.disk", gigabytes=f"{free / 1024:.1f}"))
    else:
        yield Finding(Verdict.FAILED if free < SCARCE_MB else Verdict.DOUBTFUL, say("check.disk-low", megabytes=free))


def database(subject: Subject) -> Iterator[Finding]:
    path = subject.folder.database
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises where the folder may not be entered)
        yield Finding(Verdict.UNUSED, say("check.no-database"))
        return
    try:
        with open_read_only(subject.folder) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            (outcome,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    except (OSError, sqlite3.OperationalError) as error:
        yield Finding(Verdict.FAILED, say("check.database-closed", path=str(path), cause=str(error)))
        return
    except sqlite3.DatabaseError as error:
        version, outcome = 0, str(error)
    if outcome != "ok":
        yield Finding(Verdict.FAILED, say("check.database-damaged", path=str(path), cause=outcome.splitlines()[-1]))
    elif version > len(SCHEMAS):
        yield Finding(Verdict.FAILED, say("check.database-newer", path=str(path)))
    else:
        yield Finding(Verdict.GOOD, say("check.database"))


def permissions(subject: Subject) -> Iterator[Finding]:
    faults = []
    try:
        tempfile.TemporaryFile(dir=_nearest(subject.folder.path)).close()
    except OSError as error:
        faults.append(say("check.unwritable", path=str(subject.folder.path), cause=error.strerror or ""))
    chips = sorted(subject.root.glob("dev/gpiochip*")) if subject.buttons.pins else []
    if chips and not any(os.access(chip, os.R_OK | os.W_OK) for chip in chips):
        faults.append(say("check.group", path=str(chips[0]), group=_group(chips[0], "gpio")))
    yield from (Finding(Verdict.FAILED, fault) for fault in faults)
    if not faults:
        yield Finding(Verdict.GOOD, say("check.permissions"))


def power_supply(_subject: Subject) -> Iterator[Finding]:
    try:
        flags = power.throttling()
    except power.PowerError as error:
        yield Finding(Verdict.DOUBTFUL, say("check.power-unknown", cause=str(error)))
        return
    if flags is None:
        yield Finding(Verdict.UNUSED, say("check.not-a-pi"))
    elif flags & Throttling.UNDERVOLTAGE_NOW:
        yield Finding(Verdict.FAILED, say("check.undervoltage"))
    elif flags & Throttling.UNDERVOLTAGE_SINCE_BOOT:
        yield Finding(Verdict.DOUBTFUL, say("check.undervoltage-earlier"))
    elif flags & (Throttling.THROTTLED_NOW | Throttling.THROTTLED_SINCE_BOOT):
        yield Finding(Verdict.DOUBTFUL, say("check.throttled"))
    else:
        yield Finding(Verdict.GOOD, say("check.power"))


CHECKS = (
    (say("check.title.keys"), keys),
    (say("check.title.lights"), lights_and_buzzer),
    (say("check.title.pods"), pods),
    (say("check.title.camera"), camera),
    (say("check.title.disk"), disk),
    (say("check.title.database"), database),
    (say("check.title.permissions"), permissions),
    (say("check.title.power"), power_supply),
)


def examine(subject: Subject) -> list[tuple[Message, Finding]]:
    return [(title, finding) for title, check in CHECKS for finding in check(subject)]


def _nearest(path: Path) -> Path:
    """The data folder, or where it would be made."""
    return next(place for place in (path, *path.absolute().parents) if os.path.exists(place))  # noqa: PTH110


def _group(path: Path, usual: str) -> str:
    """Nobody should be told to join root's group."""
    try:
        return grp.getgrgid(path.stat().st_gid).gr_name if path.stat().st_gid else usual
    except KeyError:
        return usual
