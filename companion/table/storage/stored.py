"""Frozen values as the JSON that the database holds."""

import logging
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from companion.play.refusals import Outdated

T = TypeVar("T")
log = logging.getLogger(__name__)

# Building one takes milliseconds.
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(value: object) -> str:
    return adapter(type(value)).dump_json(value).decode()


def load(shape: type[T], stored: str | bytes) -> T:
    value: T = adapter(shape).validate_json(stored)
    return value


@contextmanager
def undamaged() -> Iterator[None]:
    """Around the reading of one game, and the rules' first look at it."""
    try:
        yield
    except (ValueError, TypeError, LookupError, zlib.error) as error:
        log.warning("A saved game cannot be read: %.300s", error)
        raise Outdated("game-damaged") from error
