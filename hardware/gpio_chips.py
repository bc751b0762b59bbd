"""Finds the GPIO chip behind the Pi's header. Its number depends on the kernel: on a Pi 5 it has been 0, 4 and 15."""

import os
from pathlib import Path

from hardware.errors import PinError

DEVICES = Path("/dev")
# Of a Pi 5, a Pi 4, and the older ones.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def header_chip() -> int:
    import lgpio  # late, since only a Pi has it

    forbidden = []
    for path in sorted(DEVICES.glob("gpiochip[0-9]*")):
        if not os.access(path, os.R_OK | os.W_OK):
            forbidden.append(path)
            continue
        number = int(path.name.removeprefix("gpiochip"))
        handle = lgpio.gpiochip_open(number)
        try:
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    if forbidden:
        raise PinError("device.pins-forbidden", path=str(forbidden[0]))
    raise PinError("device.no-header")
