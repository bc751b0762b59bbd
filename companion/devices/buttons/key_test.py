"""The test of the keys. While someone watches it, presses light up there and stay out of the game."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.devices.buttons.lights import Glow
from hardware.keys import SEATS

# A page that is closed says nothing, so the test ends when nobody has looked for this long.
WATCHED_SECONDS = 2.0
FLASH_SECONDS = 0.5
# A seat's number for the Pi's own keys, or a pod's name.
Pad = int | str


@dataclass(slots=True)
class Tally:
    presses: int = 0
    last_at: float = 0.0


class KeyTest:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._until = self._parade_began = float("-inf")
        self._tallies: dict[tuple[Pad, int], Tally] = {}
        self._pressed_at: dict[Pad, float] = {}

    @property
    def running(self) -> bool:
        return self._clock() < self._until

    def watch(self) -> None:
        if not self.running:
            self._tallies = {}
        self._until = self._clock() + WATCHED_SECONDS

    def stop(self) -> None:
        self._until = float("-inf")

    def count(self, pad: Pad, column: int) -> None:
        tally = self._tallies.setdefault((pad, column), Tally())
        tally.presses += 1
        tally.last_at = self._pressed_at[pad] = self._clock()

    def presses(self, pad: Pad, column: int) -> int:
        return self._tallies.get((pad, column), Tally()).presses

    def lit(self, pad: Pad, column: int, *, down: bool) -> bool:
        """A key that went down before the test began stays dark: it may be someone's secret pick."""
        tally = self._tallies.get((pad, column))
        return tally is not None and (down or self._clock() - tally.last_at < FLASH_SECONDS)

    def parade(self) -> None:
        """Light the seats one after another, which shows a swapped wire as well as a dead light."""
        self._parade_began = self._clock()

    def glow(self, pad: Pad, now: float) -> Glow:
        turn = (now - self._parade_began) / FLASH_SECONDS
        if 0 <= turn < SEATS:
            return Glow.IN if isinstance(pad, str) or pad == int(turn) else Glow.OFF
        return Glow.IN if now - self._pressed_at.get(pad, float("-inf")) < FLASH_SECONDS else Glow.OFF
