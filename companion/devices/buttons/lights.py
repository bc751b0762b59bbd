"""What each seat's light shows. It is worked out from the open prompts, so it is right after an undo or a restart."""

from enum import StrEnum

from companion.table.running_game import RunningGame
from companion.table.table import Table

HEARD_SECONDS = 0.3


class Glow(StrEnum):
    """The firmware has a pattern by each of these names."""

    OFF = "off"
    WAITING = "waiting"
    IN = "in"
    HEARD = "heard"
    UNSEATED = "unseated"


def glow(running: RunningGame | None, seat: int) -> Glow:
    own = [prompt for prompt in running.asked.values() if prompt.seat == seat] if running else []
    if any(prompt.required for prompt in own):
        return Glow.WAITING
    return Glow.IN if any(prompt.secret and prompt.answered for prompt in own) else Glow.OFF


class Lights:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._heard_until: dict[int, float] = {}

    def heard(self, seat: int) -> None:
        """The same short flicker, whichever key it was."""
        self._heard_until[seat] = self._table.clock() + HEARD_SECONDS

    def glow(self, seat: int, now: float) -> Glow:
        return Glow.HEARD if now < self._heard_until.get(seat, now) else glow(self._table.snapshot.running_game, seat)
