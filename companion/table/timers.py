"""The timers that prompts name. Times are seconds on the monotonic clock, and only the time left is stored."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from companion.play.protocol import Timer

# A timer that comes back after an undo or a restart leaves time to act.
GRACE_SECONDS = 10.0
REMEMBERED = 16


@dataclass(frozen=True, slots=True)
class Countdown:
    name: str
    left: float
    # The step that started it.
    position: int
    # When it had that much left; None while it stands still.
    since: float | None = None

    def left_at(self, now: float) -> float:
        return self.left if self.since is None else max(0.0, self.left - max(0.0, now - self.since))


@dataclass(frozen=True, slots=True)
class Timers:
    countdowns: tuple[Countdown, ...] = ()
    paused: bool = False

    def __getitem__(self, name: str) -> Countdown:
        return next(countdown for countdown in self.countdowns if countdown.name == name)

    def first_due(self) -> tuple[float, str] | None:
        return min(((c.since + c.left, c.name) for c in self.countdowns if c.since is not None), default=None)

    def stopped(self, now: float) -> "Timers":
        stood = tuple(Countdown(c.name, c.left_at(now), c.position) for c in self.countdowns)
        return replace(self, countdowns=stood)

    def running(self, named: Iterable[Timer], now: float, position: int) -> "Timers":
        """Run the timers that open prompts name, unless the table has paused them, and stop the rest."""
        wanted = {timer.name: timer for timer in named}
        stood = {countdown.name: countdown for countdown in self.stopped(now).countdowns}
        paused = self.paused and bool(wanted)
        idle = [countdown for name, countdown in stood.items() if name not in wanted][-REMEMBERED:]
        active = [stood.get(name) or Countdown(name, timer.seconds, position) for name, timer in wanted.items()]
        return Timers((*idle, *(replace(countdown, since=None if paused else now) for countdown in active)), paused)

    def brought_back(self, named: Iterable[Timer], now: float, position: int) -> "Timers":
        """After an undo, a redo or a restart. Timers started by later steps are forgotten."""
        wanted = {timer.name: timer for timer in named}
        kept = tuple(
            replace(c, left=max(c.left, GRACE_SECONDS)) if c.name in wanted else c
            for c in self.stopped(now).countdowns
            if c.position <= position
        )
        return Timers(kept, paused=True).running(wanted.values(), now, position)
