"""`companion link`: the link that opens the table's page."""

import os
import sqlite3
from contextlib import ExitStack

import click

from companion.cli.options import data_option
from companion.table import keys
from companion.table.database import UnusableFolder, check, connect, exclusive, in_use, reading, transaction
from companion.table.folder import DataFolder
from companion.table.keys import Keyring
from companion.table.storage import settings
from companion.web.serving import addresses

DEFAULT_HOST, DEFAULT_PORT = "0.0.0.0", 8080


def table_link(host: str, port: int, keyring: Keyring) -> str:
    return f"http://{addresses.reachable(host)}:{port}/?key={keyring.table}"


def code_line(keyring: Keyring) -> str:
    return f"The table's code, to write on the box: {keyring.code[:3]} {keyring.code[3:]}"


def display_line(keyring: Keyring) -> str:
    return f"For a television, which only shows the game: {keyring.display_code[:3]} {keyring.display_code[3:]}"


@click.command()
@data_option
@click.option("--renew", is_flag=True, help="Revoke every key and the code first. The companion must be stopped.")
def link(data: DataFolder, renew: bool) -> None:
    """Print the link that holds the table key, and the short code."""
    if not os.path.exists(data.database):  # noqa: PTH110 (Path.exists raises where the folder may not be entered)
        click.echo(
            f"No companion has run on {data.path} yet. If yours uses another folder, name it with --data.", err=True
        )
    try:
        with ExitStack() as stack:
            connection = _opened(stack, data, renew=renew)
            keyring = keys.renew(connection) if renew else keys.load(connection)
            host, port = settings.read(connection, "address") or (DEFAULT_HOST, DEFAULT_PORT)
    except UnusableFolder as error:
        raise click.ClickException(str(error)) from None
    click.echo(table_link(host, port, keyring))
    # The link stands alone on standard output, for scripts.
    click.echo(code_line(keyring), err=True)
    click.echo(display_line(keyring), err=True)


def _opened(stack: ExitStack, data: DataFolder, *, renew: bool) -> sqlite3.Connection:
    if renew:
        stack.enter_context(exclusive(data))
    elif in_use(data):
        # A running companion has made its keys, and on a full disk it lets nobody else write.
        return stack.enter_context(reading(data))
    else:
        check(data)
    connection = stack.enter_context(connect(data))
    stack.enter_context(transaction(connection))
    return connection
