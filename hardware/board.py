"""Everything on the Pi's own pins: keys, lights and buzzer."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Self

from gpiozero import Factory, OutputDevice

from hardware.gpio_chips import header_chip
from hardware.matrix import KeyMatrix
from hardware.wiring import Wiring


class Board:
    """A light runs from its pin through a resistor to ground. The buzzer is an active one, behind a transistor.

    with Board(real_pins(), STANDARD) as board:
        board.show([bool(board.keys.down())], buzzing=False)
    """

    def __init__(self, pins: Factory, wiring: Wiring) -> None:
        with ExitStack() as opened:
            keep = opened.enter_context
            self.keys = keep(KeyMatrix(pins, wiring))
            self._lights = [keep(OutputDevice(number, pin_factory=pins)) for number in wiring.lights]
            self._buzzer = None if wiring.buzzer is None else keep(OutputDevice(wiring.buzzer, pin_factory=pins))
            self._shown: tuple[Sequence[bool], bool] | None = None
            opened.callback(self.show, [False] * len(self._lights), buzzing=False)
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._opened.close()

    def show(self, lit: Sequence[bool], *, buzzing: bool) -> None:
        if (lit, buzzing) == self._shown:
            return
        self._shown = lit, buzzing
        for light, on in zip(self._lights, lit, strict=False):
            light.value = on
        if self._buzzer:
            self._buzzer.value = buzzing


def real_pins() -> Factory:
    """gpiozero's own default would hide why this failed, and fall back to another library."""
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=header_chip())
