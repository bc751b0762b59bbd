"""The one thread on which commands are carried out, in order of arrival."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from companion.play.refusals import Refusal

T = TypeVar("T")
log = logging.getLogger(__name__)


class Unavailable(Refusal):
    """The command was sound, but the companion cannot carry it out just now."""


class Queue:
    """`tend(now)` runs before each job, with the job's stamp, and whenever it is due; it says when that is next."""

    def __init__(self, clock: Callable[[], float], tend: Callable[[float], float]) -> None:
        self._clock = clock
        self._tend = tend
        self._jobs: deque[tuple[float, Callable[[float], Any], Future[Any]]] = deque()
        self._arrived = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="table", daemon=True)
        self._thread.start()

    def put(self, job: Callable[[float], T]) -> Future[T]:
        """The job is stamped here, so a busy queue never makes it late."""
        future: Future[T] = Future()
        with self._arrived:
            if self._closed:
                future.set_exception(Unavailable("shutting-down"))
            else:
                self._jobs.append((self._clock(), job, future))
                self._arrived.notify()
        return future

    def close(self) -> None:
        with self._arrived:
            self._closed = True
            self._arrived.notify()
        self._thread.join()

    def _work(self) -> None:
        due = self._clock()
        while True:
            with self._arrived:
                self._arrived.wait_for(lambda: self._jobs or self._closed, timeout=max(0.0, due - self._clock()))
                if self._closed and not self._jobs:
                    return
                stamp, job, future = self._jobs.popleft() if self._jobs else (self._clock(), None, None)
            due = self._tend_safely(stamp)
            if job and future:
                try:
                    future.set_result(job(stamp))
                except Exception as error:
                    future.set_exception(error)
                # The job may have started a timer.
                due = stamp

    def _tend_safely(self, now: float) -> float:
        try:
            return self._tend(now)
        except Exception:
            log.exception("The table could not keep its timers; it will try again in a second.")
            return now + 1
