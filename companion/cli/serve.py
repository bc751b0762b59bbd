"""`companion serve`: put the table, the devices and the web server together."""

import logging
import signal
import socket
import sqlite3
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import segno
from click.core import ParameterSource

from companion.cli.camera import camera_option, looking
from companion.cli.english import english
from companion.cli.games import GAMES
from companion.cli.hardware import asked_for, hardware_options
from companion.cli.link import DEFAULT_HOST, DEFAULT_PORT, code_line, display_line, table_link
from companion.cli.options import data_option, gallery_option
from companion.devices import demo as bots
from companion.devices.buttons.buttons import Buttons
from companion.devices.watchdog import keep_watch
from companion.table.database import UnusableFolder, connect, exclusive, explained
from companion.table.folder import DataFolder
from companion.table.gc_tuning import tune_for_timers
from companion.table.storage import settings
from companion.table.table import Table
from companion.web.app import create_app
from companion.web.rendering import templating
from companion.web.serving import server
from companion.web.site import Site


@click.command()
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="The address to listen on.")
@click.option("--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(0, 65535), metavar="PORT")
@data_option
@gallery_option
@hardware_options
@camera_option
@click.option("--allow-shutdown", is_flag=True, help="Let the table's page shut this machine down.")
@click.option("--name", help="The table's name, shown on every page.  [default: the machine's]")
@click.option("--allow-host", "hosts", multiple=True, metavar="NAME", help="Another host name to answer to.")
@click.option(
    "--demo",
    type=click.Choice([game.rules.name for game in GAMES], case_sensitive=False),
    help="Have bots play, in a temporary data folder unless --data is given.",
)
@click.pass_context
def serve(
    context: click.Context,
    host: str,
    port: int,
    data: DataFolder,
    gallery: Path | None,
    keys: bool,
    wiring: Path | None,
    pods: bool,
    camera: str | None,
    allow_shutdown: bool,
    name: str | None,
    hosts: tuple[str, ...],
    demo: str | None,
) -> None:
    """Serve the table's pages and API."""
    logging.basicConfig(format="%(message)s")
    with ExitStack() as stack:
        if demo and context.get_parameter_source("data") is ParameterSource.DEFAULT:
            data = DataFolder(Path(stack.enter_context(TemporaryDirectory(prefix="companion-demo-"))))
        try:
            listener = stack.enter_context(server.listen(host, port))
            stack.enter_context(exclusive(data))
            connection = stack.enter_context(connect(data))
            port = listener.getsockname()[1]
            # It is only for `companion link`, and a full disk is no reason not to start.
            with suppress(sqlite3.OperationalError):
                settings.write(connection, "address", (host, port))
            with explained(data):
                table = stack.enter_context(closing(Table(connection, [game.rules for game in GAMES])))
        except (server.CannotListen, UnusableFolder) as error:
            raise click.ClickException(str(error)) from None

        cameras = stack.enter_context(looking(table, data, camera, gallery))
        buttons = Buttons(table, asked_for(keys, wiring, pods, may_shut_down=allow_shutdown))
        stack.enter_context(buttons.running())
        app = create_app(Site(table, data, cameras, buttons, GAMES, name or socket.gethostname(), host, hosts))
        stop = threading.Event()
        if demo:
            _in_background(stop, bots.play, table, demo)

        def shut_down(*_signal: object) -> None:
            if stop.is_set():
                return
            # Closing the table ends the streams, for which the server would otherwise wait.
            stop.set()
            table.close()
            sys.exit(0)

        signal.signal(signal.SIGINT, shut_down)
        signal.signal(signal.SIGTERM, shut_down)
        tune_for_timers()
        _announce(table, host, port)
        _in_background(stop, keep_watch, table)
        _in_background(stop, templating.compile_ahead, app)
        server.serve(app, listener)


def _in_background(stop: threading.Event, work: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=work, args=(*arguments, stop), daemon=True).start()


def _announce(table: Table, host: str, port: int) -> None:
    link = table_link(host, port, table.snapshot.keyring)
    click.echo(f"Table Companion is running. Open this on the tablet, or scan the code:\n\n    {link}\n")
    segno.make(link, micro=False).terminal(compact="utf" in (sys.stdout.encoding or "").lower(), border=2)
    if (disk := table.snapshot.devices.get("disk")) and disk.problem:
        click.echo(f"\n{english(disk.problem)}")
    click.echo(f"\n{code_line(table.snapshot.keyring)}\n{display_line(table.snapshot.keyring)}")
    click.echo("Ctrl-C stops the companion. The game is saved after every step.")
