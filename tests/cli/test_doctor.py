import shutil
import sqlite3
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.table.database import connect, exclusive
from companion.table.folder import DataFolder
from companion.table.storage import settings
from hardware.keys import Key
from hardware.twins import SimulatedBoard
from tests.cli.programs import Programs
from tests.server import until


@pytest.fixture
def programs(tmp_path, monkeypatch):
    return Programs(tmp_path / "bin", monkeypatch)


@pytest.fixture
def twin():
    return SimulatedBoard()


@pytest.fixture
def doctor(tmp_path, twin, programs):
    def run(*arguments):
        result = CliRunner().invoke(
            main, ["doctor", "--data", *map(str, (tmp_path / "data", *arguments))], obj=twin.pins
        )
        return result.exit_code, " ".join(result.output.split())

    return run


def test_a_laptop_passes_and_nothing_is_made_or_driven(doctor, twin, tmp_path):
    code, said = doctor()
    assert code == 0
    assert "Keys Not in use" in said
    assert not (tmp_path / "data").exists()
    assert {pin.function for pin in twin.pins.pins.values()} == {"input"}


@pytest.mark.slow
def test_it_sounds_the_buzzer_lights_the_seats_and_shows_each_press(doctor, twin):
    def owner():
        until(lambda: twin.lit[0])
        twin.held = frozenset({Key(2, 4)})
        until(lambda: twin.lit[1])
        twin.held = frozenset()

    threading.Thread(target=owner).start()
    code, said = doctor("--keys", "--listen", 1.2)
    assert code == 0
    assert "Seat 3 [1] [2] [3] [4] [5]x1 [6]" in said
    assert "Keys not seen: 43." in said
    assert not any(twin.lit)


def test_a_key_that_is_down_is_named(doctor, twin):
    twin.held = frozenset({Key(1, 7)})
    assert "CHECK Keys This key is down: Undo." in doctor("--keys")[1]


def test_a_mistake_in_the_wiring_fails_with_its_line(doctor, tmp_path):
    (tmp_path / "wiring.toml").write_text("[buzzer]\npin = 40")
    code, said = doctor("--wiring", tmp_path / "wiring.toml")
    assert code == 1
    assert "line 2: “40” is not a usable pin" in said


def test_it_leaves_a_running_companions_pins_alone(doctor, tmp_path):
    with exclusive(DataFolder(tmp_path / "data")):
        code, said = doctor("--keys")
        assert (code, doctor()[0]) == (1, 0)
    assert "choose Self-test in its menu" in said


@pytest.mark.parametrize(
    ("script", "code", "said"),
    [
        ("echo throttled=0x0", 0, "ok Power"),
        ("echo throttled=0x50005", 1, "FAILED Power supply The voltage is too low. Use the official supply"),
        ("echo throttled=0x50000", 0, "CHECK Power supply The voltage has dipped"),
        ("echo throttled=0x40000", 0, "CHECK Power supply The Pi has slowed down"),
        ("echo VCHI initialization failed; exit 255", 0, "(VCHI initialization failed). Run “sudo usermod -aG video"),
    ],
)
def test_the_power_supply(doctor, programs, script, code, said):
    programs.add("vcgencmd", script)
    assert doctor()[0] == code
    assert said in doctor()[1]


def test_a_full_disk(doctor, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=20 << 20))
    assert "FAILED Disk Only 20 MB are free" in doctor()[1]


def test_the_database_sound_newer_and_damaged(doctor, tmp_path):
    folder = DataFolder(tmp_path / "data")
    with connect(folder):
        assert "ok Database" in doctor()[1]
    with closing(sqlite3.connect(folder.database)) as newer:
        newer.execute("PRAGMA user_version = 99")
    assert "written by a newer release" in doctor()[1]
    stored = folder.database.read_bytes()
    for damaged in (stored[:8192] + b"\xff" * (len(stored) - 8192), b"my shopping list" * 100):
        folder.database.write_bytes(damaged)
        assert "companion.db is damaged" in doctor()[1]
        assert folder.database.read_bytes() == damaged


def test_a_damaged_database_is_not_written_to_even_after_a_crash(doctor, tmp_path):
    running, crashed = DataFolder(tmp_path / "running"), DataFolder(tmp_path / "data")
    with connect(running) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        settings.write(connection, "game", 1)
        shutil.copytree(running.path, crashed.path)
    damaged = crashed.database.read_bytes()[:8192].ljust(crashed.database.stat().st_size, b"\xff")
    crashed.database.write_bytes(damaged)
    assert "companion.db is damaged" in doctor()[1]
    assert "companion.db is damaged" in CliRunner().invoke(main, ["link", "--data", str(crashed.path)]).output
    assert crashed.database.read_bytes() == damaged


def test_a_data_folder_that_cannot_be_written(doctor, tmp_path):
    (tmp_path / "data").touch()
    code, said = doctor()
    assert code == 1
    assert "FAILED Permissions" in said
