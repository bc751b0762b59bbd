"""The camera's option and the recognisers behind it. `serve`, `doctor` and `install-service` share them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from companion.cli.games import GAMES
from companion.devices.camera.cameras import Cameras
from companion.table.folder import DataFolder
from companion.table.table import Table
from companion.web.site import GamePages
from hardware.cameras import is_file
from vision.process import RecogniserProcess
from vision.worker_process import WorkerProcess


def _source(_context: click.Context, _option: click.Parameter, source: str | None) -> str | None:
    """A camera may be plugged in later, but a file that is not there is a slip."""
    if source is None or not is_file(source):
        return source
    if not Path(source).is_file():
        raise click.BadParameter(f"“{source}” is not pi, pi:N, usb, a /dev/video device or a video file.")
    return str(Path(source).absolute())


camera_option = click.option(
    "--camera",
    metavar="SOURCE",
    callback=_source,
    help="The camera over the table: pi, pi:N, usb, a /dev/video device, or a video file to play instead.",
)


def recognisers(
    games: Sequence[GamePages], data: DataFolder, worker: WorkerProcess, gallery: Path | None = None
) -> dict[str, RecogniserProcess]:
    """A gallery that the owner names is only read. What is learnt goes into the data folder's, which outranks it."""
    return {
        game.rules.name: RecogniserProcess(
            data.gallery(game.rules.name),
            cache=data.cache,
            titles=game.card_titles(),
            beneath=gallery if game.takes_gallery_option else None,
            layout=game.card_layout,
            worker=worker,
        )
        for game in games
    }


@contextmanager
def looking(table: Table, data: DataFolder, camera: str | None, gallery: Path | None = None) -> Iterator[Cameras]:
    with ExitStack() as stack:
        cameras = Cameras(table, data, recognisers(GAMES, data, stack.enter_context(WorkerProcess()), gallery), camera)
        stack.enter_context(cameras.running())
        yield cameras
