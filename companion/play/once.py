"""Every screen asks about the same state, one after another."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

S = TypeVar("S")
T = TypeVar("T")


def once_a_state(work_out: Callable[[S], T]) -> Callable[[S], T]:
    """Remember the answer for the last state. It goes by identity, since hashing a state is slow or impossible."""
    last: tuple[S, T] | None = None

    @wraps(work_out)
    def remembered(state: S) -> T:
        nonlocal last
        known = last
        if known is None or known[0] is not state:
            known = last = state, work_out(state)
        return known[1]

    return remembered
