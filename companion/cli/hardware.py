"""The options that say which hardware there is. `serve`, `doctor` and `install-service` share them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from companion.devices.buttons.buttons import Hardware
from hardware import wiring_file
from hardware.pods import Pods
from hardware.wiring import STANDARD

F = TypeVar("F", bound=Callable[..., object])


def hardware_options(command: F) -> F:
    command = click.option("--pods", is_flag=True, help="Look for pods on USB.")(command)
    command = click.option(
        "--wiring",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Use the Pi's pins as this TOML file describes, instead of the standard wiring.",
    )(command)
    return click.option("--keys", is_flag=True, help="Use the keys, lights and buzzer of the standard wiring.")(command)


def asked_for(keys: bool, wiring: Path | None, pods: bool, *, may_shut_down: bool = False) -> Hardware:
    """A program that calls `main(obj=...)` gives the pin factory to use instead of the Pi's own."""
    read_wiring = partial(wiring_file.load, wiring) if wiring else (lambda: STANDARD) if keys else None
    return Hardware(read_wiring, click.get_current_context().obj, Pods() if pods else None, may_shut_down)
