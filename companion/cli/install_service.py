"""`companion install-service`: have systemd start the companion at boot."""

import grp
import os
import pwd
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

import click
from click.core import ParameterSource

from companion.cli import system_files
from companion.cli.camera import camera_option
from companion.cli.english import english
from companion.cli.hardware import hardware_options
from companion.cli.link import DEFAULT_HOST, DEFAULT_PORT, code_line, table_link
from companion.cli.options import data_option
from companion.cli.system_files import POD_RULE, SERVICE, SHUTDOWN_RULE, UNIT, WIFI_SETTINGS
from companion.table import keys as table_keys
from companion.table.database import UnusableFolder, check, connect, transaction
from companion.table.folder import DataFolder
from hardware import wiring_file
from hardware.errors import WiringError

DEVICE_GROUPS = ("gpio", "dialout", "video")


@click.command()
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="The address to listen on.")
@click.option("--port", default=DEFAULT_PORT, show_default=True, type=click.IntRange(1024, 65535), metavar="PORT")
@data_option
@hardware_options
@camera_option
@click.option("--name", help="The table's name, shown on every page.  [default: the machine's]")
@click.option("--allow-host", "hosts", multiple=True, metavar="NAME", help="Another host name to answer to.")
@click.option("--user", help="The ordinary user that the service runs as.  [default: you]")
@click.option("--print", "only_print", is_flag=True, help="Print the unit, and change nothing.")
@click.option("--remove", is_flag=True, help="Stop the service and remove it. The games are kept.")
@click.pass_context
def install_service(
    context: click.Context,
    host: str,
    port: int,
    data: DataFolder,
    keys: bool,
    wiring: Path | None,
    pods: bool,
    camera: str | None,
    name: str | None,
    hosts: tuple[str, ...],
    user: str | None,
    only_print: bool,
    remove: bool,
) -> None:
    """Start the companion at boot, with these options. Run it again to change them."""
    if remove:
        _remove()
        return
    owner = _owner(user)
    if context.get_parameter_source("data") is ParameterSource.DEFAULT and owner.pw_uid != os.geteuid():
        data = DataFolder(Path(owner.pw_dir) / ".local/share/table-companion")
    data = DataFolder(data.path.absolute())
    if not str(data.path).isprintable():
        raise click.ClickException("A service cannot use a data folder with a line break or a tab in its name.")

    command = [sys.executable, "-P", "-m", "companion.cli", "serve", "--allow-shutdown"]
    command += [f"--host={host}", f"--port={port}", f"--data={data.path}", *(f"--allow-host={h}" for h in hosts)]
    command += [flag for flag, given in (("--keys", keys), ("--pods", pods), (f"--name={name}", name)) if given]
    if camera:
        command.append(f"--camera={camera}")
    if wiring:
        try:
            wiring_file.load(wiring)
        except WiringError as error:
            raise click.ClickException(english(error)) from None
        command.append(f"--wiring={wiring.absolute()}")
    groups = [group for group in DEVICE_GROUPS if _exists(group)]
    unit = system_files.unit(owner.pw_name, groups, data.path, command)
    if only_print:
        click.echo(unit, nl=False)
        return

    _need_systemd()
    try:
        with _as(owner):
            check(data)
            with connect(data) as connection, transaction(connection):
                keyring = table_keys.load(connection)
    except UnusableFolder as error:
        raise click.ClickException(str(error)) from None
    _install(UNIT, unit)
    _install(SHUTDOWN_RULE, system_files.shutdown_rule(owner.pw_name))
    if pods:
        _install(POD_RULE, system_files.pod_rule())
    if _has_network_manager():
        _install(WIFI_SETTINGS, system_files.wifi_settings())
        _reload_network_manager()
    _as_root("systemctl", "daemon-reload")
    _as_root("systemctl", "enable", SERVICE)
    _as_root("systemctl", "restart", SERVICE, hint=f"; “journalctl -u {SERVICE}” says why")
    if _has_network_manager():
        click.echo(
            "\nWi-Fi power saving is off from the next time that this machine joins a network, and it no longer gives "
            "up\nreconnecting. “install-service --remove” takes both back."
        )
    else:
        click.echo("\nThis machine has no NetworkManager, so Wi-Fi power saving and reconnecting are as they were.")
    click.echo("\nThe companion is running, and will start whenever this machine does. Open this on the tablet:\n")
    click.echo(f"    {table_link(host, port, keyring)}\n\n{code_line(keyring)}")


def _owner(name: str | None) -> pwd.struct_passwd:
    try:
        name = name or (os.environ.get("SUDO_USER") if os.geteuid() == 0 else None)
        owner = pwd.getpwnam(name) if name else pwd.getpwuid(os.geteuid())
    except KeyError:
        raise click.ClickException(f"There is no user called “{name}”.") from None
    if owner.pw_uid == 0:
        raise click.ClickException("The service must not run as root; name an ordinary user with --user.")
    if os.geteuid() not in (0, owner.pw_uid):
        raise click.ClickException(f"Run this as {owner.pw_name}, or with sudo.")
    return owner


@contextmanager
def _as(owner: pwd.struct_passwd) -> Iterator[None]:
    """What root made, the service could not write."""
    uid, gid = os.geteuid(), os.getegid()
    if uid == 0:
        os.setegid(owner.pw_gid)
        os.seteuid(owner.pw_uid)
    try:
        yield
    finally:
        os.seteuid(uid)
        os.setegid(gid)


def _exists(group: str) -> bool:
    try:
        grp.getgrnam(group)
    except KeyError:
        return False
    return True


def _need_systemd() -> None:
    if not shutil.which("systemctl"):
        raise click.ClickException("This machine has no systemd; --print shows what a service would run.")


def _has_network_manager() -> bool:
    return shutil.which("nmcli") is not None


def _reload_network_manager() -> None:
    """A reload drops no connection, so it is safe over SSH. One that is not running is left alone."""
    if subprocess.run(["systemctl", "is-active", "--quiet", "NetworkManager"]).returncode == 0:
        _as_root("systemctl", "reload", "NetworkManager")


def _remove() -> None:
    _need_systemd()
    _as_root("systemctl", "disable", "--now", SERVICE)
    _as_root("rm", "-f", str(UNIT), str(SHUTDOWN_RULE), str(POD_RULE), str(WIFI_SETTINGS))
    _as_root("systemctl", "daemon-reload")
    click.echo("The service is removed. Its data folder is as it was.")
    if _has_network_manager():
        _reload_network_manager()
        click.echo("Wi-Fi power saving and the limit on reconnecting are the system’s own again.")


def _install(path: Path, text: str) -> None:
    with NamedTemporaryFile("w", encoding="utf-8") as draft:
        draft.write(text)
        draft.flush()
        _as_root("install", "-D", "-m", "644", draft.name, str(path))


def _as_root(*words: str, hint: str = "") -> None:
    command = [*(["sudo"] if os.geteuid() else []), *words]
    click.echo(f"+ {shlex.join(command)}", err=True)
    try:
        failed = subprocess.run(command).returncode
    except FileNotFoundError:
        raise click.ClickException(f"This needs the program {command[0]}, which is not installed.") from None
    if failed:
        raise click.ClickException(f"“{shlex.join(command)}” failed{hint}.")
