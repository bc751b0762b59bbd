import os
import pwd
import shlex
import shutil
import socket
import subprocess
import tempfile
from configparser import ConfigParser
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.cli.programs import Programs
from tests.conftest import unavailable

pytestmark = pytest.mark.slow

# Every Debian has the user "daemon".
USER = pwd.getpwuid(os.geteuid()).pw_name if os.geteuid() else "daemon"


def install(*arguments):
    return CliRunner().invoke(main, ["install-service", "--user", USER, *map(str, arguments)])


@pytest.fixture
def home():
    """pytest's own folders are closed to other users."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.chown(folder, USER)
        yield Path(folder)


@pytest.fixture
def system(tmp_path, monkeypatch):
    """`install` copies into tmp_path, and nothing else does anything."""
    real_install = shutil.which("install")
    programs = Programs(tmp_path / "bin", monkeypatch)
    programs.add("sudo", 'exec "$@"')
    programs.add("install", f'exec {real_install} -D "$4" "{tmp_path}$5"')
    programs.add("systemctl")
    programs.add("rm")
    return programs


@pytest.mark.parametrize("name", ["Kitchen", 'Bo\'s "Küche" 100% $HOME \\ ;\nUser=root'])
def test_systemd_accepts_the_unit(tmp_path, name):
    verify = shutil.which("systemd-analyze") or unavailable("systemd-analyze is not installed")
    unit = tmp_path / "table-companion.service"
    unit.write_text(install("--print", "--keys", "--pods", "--name", name, "--data", tmp_path / "my 100% games").stdout)
    assert [line for line in unit.read_text().splitlines() if line.startswith("User=")] == [f"User={USER}"]
    done = subprocess.run([verify, "verify", unit], capture_output=True, text=True)
    # It exits with 0 for a misspelt value, and only says so.
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


def test_it_installs_enables_and_prints_the_link(system, home, tmp_path):
    (home / "wiring.toml").write_text("[buzzer]")
    result = install("--data", home / "data", "--pods", "--wiring", home / "wiring.toml", "--host", "127.0.0.1")
    assert result.exit_code == 0, result.output
    assert [call.split()[1] for call in system.calls if call.startswith("systemctl")] == [
        "daemon-reload",
        "enable",
        "restart",
    ]
    assert f"--wiring={home}/wiring.toml" in (tmp_path / "etc/systemd/system/table-companion.service").read_text()
    assert f'"{USER}"' in (tmp_path / "etc/polkit-1/rules.d/60-table-companion.rules").read_text()
    assert '"2e8a"' in (tmp_path / "etc/udev/rules.d/60-table-companion.rules").read_text()
    assert {path.owner() for path in (home / "data", *(home / "data").iterdir())} == {USER}
    key = CliRunner().invoke(main, ["link", "--data", str(home / "data")]).stdout.partition("?")[2]
    assert f"http://127.0.0.1:8080/?{key}" in result.stdout


def test_wifi_power_saving_and_the_limit_on_reconnects_are_turned_off_and_put_back(system, home, tmp_path):
    settings = "/etc/NetworkManager/conf.d/60-table-companion.conf"
    assert "no NetworkManager" in install("--data", home / "data").stdout
    assert not (tmp_path / settings[1:]).exists()

    system.add("nmcli")
    assert "Wi-Fi power saving is off" in install("--data", home / "data").stdout
    written = ConfigParser()
    written.read(tmp_path / settings[1:])
    assert written["main"]["autoconnect-retries-default"] == "0"
    assert written["connection-table-companion"]["wifi.powersave"] == "2"
    assert "systemctl reload NetworkManager" in system.calls

    assert "the system’s own again" in install("--remove").stdout
    assert any(call.startswith("rm -f") and settings in call for call in system.calls)
    assert system.calls[-1] == "systemctl reload NetworkManager"


def test_it_is_removed(system):
    assert install("--remove").exit_code == 0
    assert "systemctl disable --now table-companion.service" in system.calls
    assert any(call.startswith("rm -f /etc/systemd/system/table-companion.service") for call in system.calls)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--user", "root"], "must not run as root"),
        (["--user", "no such one"], "There is no user called"),
        (["--wiring", "missing.toml"], "missing.toml cannot be read"),
        (["--data", "two\nlines"], "line break"),
        (["--data", "/dev/null/data"], "cannot be written"),
    ],
)
def test_a_refusal_changes_nothing(system, home, arguments, said):
    result = install("--data", home / "data", *arguments)
    assert (result.exit_code, result.stderr.count("\n"), system.calls) == (1, 1, [])
    assert said in result.stderr


def test_a_service_that_does_not_start_is_not_called_running(system, home):
    system.add("systemctl", '[ "$1" != restart ]')
    result = install("--data", home / "data")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "journalctl" in result.stderr


def test_the_units_command_starts_and_feeds_the_watchdog(tmp_path):
    unit = install("--print", "--data", tmp_path, "--host", "127.0.0.1").stdout
    command = shlex.split(dict(line.partition("=")[::2] for line in unit.splitlines())["ExecStart"])
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as systemd, tempfile.TemporaryDirectory() as short:
        systemd.bind(f"{short}/notify")
        systemd.settimeout(30)
        world = {**os.environ, "NOTIFY_SOCKET": f"{short}/notify", "WATCHDOG_USEC": "150000"}
        with subprocess.Popen([*command, "--port=0"], cwd=tmp_path, env=world, stdout=subprocess.DEVNULL) as service:
            try:
                assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
            finally:
                service.terminate()
    assert service.returncode == 0
