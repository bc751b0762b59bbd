"""Guards the short code against guessing."""

from collections import Counter, deque
from collections.abc import Callable
from threading import Lock

from companion.table.keys import Keyring, Role
from companion.web.serving.access import NoKey, TooMany

# Wrong codes a minute, from everyone together.
TRIES, SECONDS = 10, 60
# A guesser could use those up for ever. So each machine also has a few tries a day that nobody else can take.
OWN_TRIES, DAY, MOST_MACHINES = 3, 24 * 60 * 60, 1000


class CodeAttempts:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._wrong: deque[float] = deque(maxlen=TRIES)
        self._today: Counter[str] = Counter()
        self._dawn = clock()
        self._lock = Lock()

    def admit(self, keyring: Keyring, typed: str, machine: str) -> Role:
        """Whose code it is: the table's or the display's."""
        with self._lock:
            now = self._clock()
            if now - self._dawn >= DAY:
                self._today, self._dawn = Counter(), now
            known = machine in self._today or len(self._today) < MOST_MACHINES
            crowded = len(self._wrong) == TRIES and now - self._wrong[0] < SECONDS
            if crowded and not (known and self._today[machine] < OWN_TRIES):
                raise TooMany("too-many-codes")
            if keyring.opens(typed):
                self._today.pop(machine, None)
                return Role.TABLE
            # Knowing this one earns no more guesses at the table's.
            if keyring.opens_display(typed):
                return Role.DISPLAY
            self._wrong.append(now)
            if known:
                self._today[machine] += 1
            raise NoKey("wrong-code")
