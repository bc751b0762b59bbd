"""The Python names that a release offers to other programs, with their parameters."""

import inspect
from enum import Enum
from importlib import import_module
from typing import TypeVar

MODULES = ["companion.games.protocol", "companion.table.table", "vision.process", "vision.recogniser", "vision.gallery"]
DRIVERS = "board cameras captures debounce errors flashing keys matrix pod_link pod_ports pod_twin pods power rpicam"
MODULES += [f"hardware.{name}" for name in [*DRIVERS.split(), "twins", "wiring", "wiring_file"]]


def offered():
    """By `module:name` or `module:Class.member`, a line for each parameter. A constant or a property has none."""
    found = {}
    for module in map(import_module, MODULES):
        for name, value in vars(module).items():
            home = getattr(value, "__module__", None)
            if name.startswith("_") or isinstance(value, TypeVar) or home != module.__name__:
                continue
            found[f"{module.__name__}:{name}"] = parameters(value)
            for member in vars(value) if inspect.isclass(value) else ():
                if not member.startswith("_") or member in ("__enter__", "__call__", "__iter__"):
                    found[f"{module.__name__}:{name}.{member}"] = parameters(getattr(value, member))
    return found


def parameters(value):
    """Each as `name kind`, or `name kind default`."""
    made_here = inspect.isclass(value) and not issubclass(value, Enum) and inspect.isfunction(value.__init__)
    if not (inspect.isfunction(value) or inspect.ismethod(value) or made_here):
        return []
    return [
        " ".join([each.name, each.kind.name.lower(), *_default(each.default)])
        for each in inspect.signature(value).parameters.values()
    ]


def _default(value):
    if value is inspect.Parameter.empty:
        return []
    return [repr(value) if isinstance(value, int | float | str | None) else "..."]
