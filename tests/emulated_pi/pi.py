"""What the steps do to the emulated Pi, from inside it. The companion is reached only by its commands and over HTTP."""

import json
import os
import subprocess
import sys
import time
import tty
import uuid
from contextlib import contextmanager
from pathlib import Path
from urllib.request import Request, urlopen

SHARE, HOME, VENV = Path("/mnt"), Path("/home/pi"), Path("/opt/venv")
HEADER = Path("/sys/module/header/parameters")
KEY = Path("/run/table-key")
SERVICE = "table-companion"
AS_OWNER = {"user": "pi", "group": "pi", "extra_groups": ["gpio", "dialout", "video"], "env": {"HOME": str(HOME)}}


def run(*words, expect=0, **how):
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, **how)
    assert done.returncode == expect, f"{words} ended with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def companion(*words, as_root=False, expect=0):
    return run(
        VENV / "bin/python", "-m", "companion.cli", *words, expect=expect, cwd=HOME, **{} if as_root else AS_OWNER
    )


def service(fact):
    return run("systemctl", "show", "--value", "--property", fact, SERVICE).strip()


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"It did not happen in {seconds} s."
        time.sleep(0.3)
    return found


def unpack():
    """Puts the companion in an environment of its own, and has the machine say that it is a Pi 5."""
    if VENV.exists():
        return
    run("chown", "pi:pi", HOME)
    run("busybox", "tar", "-xf", SHARE / "product.tar", "-C", "/opt")
    run(sys.executable, "-m", "venv", "--without-pip", VENV)
    (VENV / "lib/python3.13/site-packages/companion.pth").write_text("/opt/product\n/opt/libraries\n")
    Path("/run/cpuinfo").write_text(Path("/proc/cpuinfo").read_text() + "Revision\t: d04170\n")
    run("mount", "--bind", "/run/cpuinfo", "/proc/cpuinfo")


def fetch(path, body=None):
    headers = {"Authorization": f"Bearer {KEY.read_text()}", "Content-Type": "application/octet-stream"}
    with urlopen(Request(f"http://127.0.0.1:8080{path}", body, headers), timeout=180) as reply:
        return reply.read().decode()


def post(path, **fields):
    return json.loads(fetch(path, json.dumps({"id": str(uuid.uuid4()), **fields}).encode()))


def state():
    return json.loads(fetch("/api/state"))


def fit_header(number):
    if HEADER.exists():
        run("rmmod", "header")
    if number is not None:
        run("insmod", "/opt/header.ko", f"number={number}")
    run("udevadm", "settle")


def is_high(pin):
    return bool(int((HEADER / "high").read_text()) >> pin & 1)


def press(seat, key):
    """On the matrix. Keys count from 1, as on their labels."""
    for held in (1 << 8 * seat + key - 1, 0):
        (HEADER / "held").write_text(str(held))
        time.sleep(0.2)


@contextmanager
def pod():
    """The firmware under MicroPython, behind a USB serial device with a Pico's ids. It yields a way to press a key."""
    serial, folder = "e6605838aa", HOME / "pod"
    companion("flash-pod", "--to", folder)
    pins = folder / "pins"
    pins.write_bytes(bytes(32))
    run("modprobe", "dummy_hcd")
    run("modprobe", "g_serial", "idVendor=0x2e8a", "idProduct=0x0005", f"iSerialNumber={serial}")
    port = os.open("/dev/ttyGS0", os.O_RDWR | os.O_NOCTTY)
    tty.setraw(port)
    world = {"MICROPYPATH": f"{SHARE}:{folder}:.frozen", "POD_ID": serial, "POD_PINS": pins}
    firmware = subprocess.Popen(["micropython", "main.py"], stdin=port, stdout=port, cwd=folder, env=world)
    os.close(port)

    def press_on_pod(key):
        with pins.open("r+b", buffering=0) as file:
            for closed in (b"\1", b"\0"):
                os.pwrite(file.fileno(), closed, key + 1)
                time.sleep(0.3)

    try:
        # The green light, on GP14, blinks once the Pi has greeted the pod.
        until(lambda: pins.read_bytes()[14], 60)
        yield press_on_pod
    finally:
        firmware.kill()
        firmware.wait()
        run("rmmod", "g_serial", "dummy_hcd")
