"""Stands in for a Pico's `machine` under MicroPython's Unix port. Each pin is one byte of a file."""

import os

ON_BOARD_LED = 25
# After the pins' bytes comes a count of how often the first key has been read.
FIRST_KEY, SCANS = 2, 32


def unique_id():
    return bytes.fromhex(os.getenv("POD_ID"))


class Pin:
    IN, OUT, PULL_UP = "in", "out", "up"

    def __init__(self, number, mode, pull=None):
        self._place = ON_BOARD_LED if number == "LED" else number
        self._mode, self._pull, self._scans = mode, pull, 0
        self._file = open(os.getenv("POD_PINS"), "r+b")  # noqa: PTH123, SIM115

    def value(self, level=None):
        if self._place == FIRST_KEY:
            self._scans += 1
            self._file.seek(SCANS)
            self._file.write(self._scans.to_bytes(4, "big"))
        self._file.seek(self._place)
        if level is None:
            # The byte says whether the key is closed. Without its pull-up, an open key's pin is not high.
            return int(self._file.read(1) == b"\0" and self._pull == Pin.PULL_UP)
        assert self._mode == Pin.OUT
        return self._file.write(b"\1" if level else b"\0")
