import subprocess
import sys
import threading
from contextlib import closing
from functools import partial

import pytest
from gpiozero import OutputDevice

from companion.devices import watchdog
from companion.devices.buttons import pins
from companion.devices.buttons.buttons import Hardware
from companion.devices.selftest import checks
from companion.devices.watchdog import keep_watch
from hardware import board, wiring_file
from hardware.keys import Key
from hardware.twins import SimulatedBoard
from hardware.wiring import STANDARD
from tests.cli.programs import Programs
from tests.devices.bench import Bench
from tests.room import Room
from tests.server import until

pytestmark = pytest.mark.slow

SETTLE = 3


def watch(bench):
    return bench.request("/devices/keys", {}).text


def test_presses_stay_out_of_the_game_only_while_someone_watches(bench):
    bench.race()
    pod = bench.plug_in("a1", seat=1)
    watch(bench)
    bench.run(0.05)
    assert "The self-test is open" in bench.request("/").text
    bench.press((0, SETTLE))
    bench.squeeze(pod, SETTLE)
    assert (watch(bench).count("×1"), bench.picks()) == (2, [None, None])
    bench.run(2.1)
    assert "The self-test is open" not in bench.request("/").text
    bench.press((0, SETTLE))
    assert bench.picks() == ["settle", None]


def test_the_test_does_not_give_away_a_pick_whose_key_is_still_down(bench):
    bench.race()
    pod = bench.plug_in("a1", seat=1)
    untouched = watch(bench)
    bench.run(2.1)
    bench.board.held, pod.held = frozenset({Key(0, SETTLE)}), {SETTLE}
    bench.run(0.6)
    assert watch(bench) == untouched
    assert "key 4" not in bench.request("/devices").text


def test_leaning_on_a_pick_until_it_counts_as_stuck_does_not_give_it_away(bench):
    bench.new_game(("Ann", "Bo"))
    pod = bench.plug_in("a1", seat=1)

    def said(*keys):
        bench.board.held, pod.held = frozenset(Key(0, key) for key in keys), set(keys)
        bench.run(11)
        subject = checks.Subject(bench.buttons, bench.folder)
        found = [bench.worded(finding.text) for finding in (*checks.keys(subject), *checks.pods(subject))]
        return [bench.problem("keys"), bench.problem("pods"), *found]

    one = said(SETTLE)
    assert all("stuck" in problem for problem in one[:2])
    assert said(0, 5) == one


def test_the_parade_lights_the_seats_in_order_and_sounds_even_a_muted_buzzer(bench):
    bench.request("/devices/mute", {"muted": True})
    bench.request("/devices/parade", {})
    bench.run(0.25)
    for seat in range(6):
        assert bench.board.lit == [other == seat for other in range(6)]
        watch(bench)
        bench.run(0.5)
    assert bench.beeps() == ".."


@pytest.mark.parametrize("path", ["", "/keys", "/done", "/parade", "/mute", "/free-pod", "/shut-down"])
def test_it_is_all_for_the_table_only(room, path):
    room.new_game()
    assert room.request(f"/devices{path}", {} if path else None, key=room.claim(0)).status_code == 403


def test_a_bus_that_takes_wired_pins_is_named(bench, tmp_path):
    (tmp_path / "dev").mkdir()
    for bus in ("spidev0.0", "i2c-1"):
        (tmp_path / "dev" / bus).touch()
    said = [
        bench.worded(finding.text) for finding in checks.keys(checks.Subject(bench.buttons, bench.folder, tmp_path))
    ]
    assert len(said) == 2
    assert said[1].startswith("SPI is switched on and takes GPIO 7, 8, 9, 10 and 11.")


def test_shutting_down_is_offered_only_where_it_was_allowed(room, tmp_path, clock, monkeypatch):
    programs = Programs(tmp_path / "bin", monkeypatch)
    programs.add("systemctl")
    assert "Shut down" not in room.request("/devices").text
    assert (room.request("/devices/shut-down", {}).status_code, programs.calls) == (403, [])
    with closing(Bench(tmp_path / "pi", clock, may_shut_down=True)) as pi:
        pi.new_game()
        assert "Shut down the Pi" in pi.request("/sheets/menu").text
        assert "Pull the plug" in pi.call("/devices/shut-down", {})["message"]
        assert programs.calls == ["systemctl --no-ask-password poweroff"]
        programs.add("systemctl", "echo Access denied >&2; exit 1")
        assert "(Access denied)" in pi.request("/devices/shut-down", {}).json["error"]


def test_pins_that_fail_are_reported_and_come_back_without_a_restart(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(pins, "RETRY_SECONDS", 0.01)
    twin, file = SimulatedBoard(), tmp_path / "wiring.toml"
    file.write_text("[buzer]")
    hardware = Hardware(partial(wiring_file.load, file), twin.pins)
    with closing(Room(tmp_path / "data", clock, hardware=hardware)) as room, room.buttons.running():
        room.new_game()
        until(lambda: "line 1: “buzer”" in room.request("/sheets/menu").text)
        with OutputDevice(18, pin_factory=twin.pins):
            file.write_text("[buzzer]")
            until(lambda: "GPIO18 is already in use" in room.request("/sheets/menu").text)
        until(lambda: "Mute the buzzer" in room.request("/sheets/menu").text)
        until(lambda: room.table.snapshot.devices["keys"].problem is None)


def test_a_folder_where_lgpio_cannot_make_its_pipe_is_named_as_the_cause(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(board, "real_pins", (tmp_path / ".lgd-nfy-3").open)
    with closing(Room(tmp_path / "data", clock, hardware=Hardware(lambda: STANDARD))) as room, room.buttons.running():
        until(lambda: "a folder that you can write to" in room.request("/devices").text)


def test_a_table_that_hangs_starves_the_watchdog(room, monkeypatch):
    told, stop, freed = [], threading.Event(), threading.Event()
    monkeypatch.setenv("NOTIFY_SOCKET", "unused")
    monkeypatch.setenv("WATCHDOG_USEC", "3000")
    monkeypatch.setattr(watchdog, "_notify", lambda _address, state: told.append(state))
    room.table.watch(lambda *_: freed.wait())
    room.table.prefer("anything", 1)
    watching = threading.Thread(target=keep_watch, args=(room.table, stop))
    watching.start()
    until(lambda: told)
    watching.join(0.1)
    while_hung = list(told)
    freed.set()
    until(lambda: b"WATCHDOG=1" in told)
    stop.set()
    assert while_hung == [b"READY=1"]


def test_starting_up_imports_no_device_library():
    code = "import sys, companion.cli.serve; print({'gpiozero', 'serial', 'mpremote'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
