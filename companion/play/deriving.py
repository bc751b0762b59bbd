"""Working something out from a frozen value only once."""

from collections.abc import Callable
from functools import cached_property
from typing import Self, TypeVar, cast

T = TypeVar("T")


class Deriving:
    @cached_property
    def _derived(self) -> dict[object, object]:
        return {}

    def derive(self, work_out: Callable[[Self], T]) -> T:
        """What follows from this value alone, such as a verdict or a view, is worked out once and kept with it."""
        if work_out not in self._derived:
            self._derived[work_out] = work_out(self)
        return cast(T, self._derived[work_out])
