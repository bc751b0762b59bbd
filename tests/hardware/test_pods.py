"""The driver against the firmware's own logic, in simulated time."""

import errno
import os
import pty
import tty
from bisect import bisect
from collections import Counter
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest
from serial import serialutil
from serial.tools import list_ports

from firmware.lines import Reader, line
from hardware.keys import OK, POD_COLUMNS
from hardware.pod_ports import Pico, find_picos, open_port
from hardware.pod_twin import SimulatedPod
from hardware.pods import Health, Pods
from tests.hardware.fingers import Contacts, strokes

STEP = 0.004


class Cable:
    def __init__(self, pod):
        self.pod, self.now, self.arrived, self.listening = pod, 500.0, [], True
        self.restart_pi()

    def restart_pi(self):
        self.pods = Pods(lambda: [self.pod.pico] if self.pod.firmware else [], lambda _: self.pod.open())

    def step(self):
        self.now += STEP
        self.pod.step(self.now)
        if self.listening:
            self.arrived += self.pods.presses(self.now)
            self.pods.reply(lambda _: "in", self.now)

    def run(self, seconds):
        """What the red light did meanwhile."""
        seen = set()
        for _ in range(round(seconds / STEP)):
            self.step()
            seen.add(self.pod.firmware.trouble)
        return "flashes" if len(seen) == 2 else "on" if seen.pop() else "off"

    def press(self, key, seconds=0.04):
        self.pod.held = {key}
        self.run(seconds)
        self.pod.held = set()
        self.run(0.04)

    @property
    def health(self):
        return [report.health for report in self.pods.reports(self.now)]


@pytest.fixture
def cable():
    cable = Cable(SimulatedPod("a1"))
    cable.run(0.1)
    return cable


def test_a_press_and_a_hold_carry_the_time_that_the_key_went_down(cable):
    began = cable.now
    cable.press(7, seconds=1.2)
    assert [(press.pod, press.column, press.held) for press in cable.arrived] == [("a1", OK, False), ("a1", OK, True)]
    assert [press.at for press in cable.arrived] == pytest.approx([began, began], abs=0.01)
    assert (cable.run(3), cable.pod.firmware.light, cable.health) == ("off", True, [Health.WELL])


def test_a_press_that_a_stalled_pi_reads_late_keeps_its_time(cable):
    cable.listening, began = False, cable.now
    cable.press(2)
    cable.run(1.2)
    cable.listening = True
    assert cable.run(1) == "off"
    assert [press.at for press in cable.arrived] == pytest.approx([began], abs=0.01)


def test_without_the_pi_a_pod_shows_red_flashes_at_a_press_and_never_sends_it(cable):
    cable.listening = False
    cable.run(2.1)
    assert (cable.run(1), cable.pod.firmware.light) == ("on", False)
    cable.press(2)
    assert cable.run(1) == "flashes"
    cable.listening = True
    cable.run(2.1)
    assert (cable.run(1), cable.arrived) == ("off", [])


def test_a_press_left_in_the_port_is_not_taken_by_the_next_run(cable):
    cable.listening = False
    cable.press(2)
    cable.restart_pi()
    cable.listening = True
    assert cable.run(1) == "flashes"
    cable.press(3)
    assert [press.column for press in cable.arrived] == [3]


def test_a_pod_that_falls_silent_is_reported(cable):
    cable.pod.cable = lambda data: b""
    cable.run(2.1)
    assert cable.health == [Health.SILENT]


def test_a_pod_that_has_hung_is_no_longer_written_to(cable):
    written = []
    cable.pod.step = lambda now: None
    cable.run(2.1)
    cable.pod.write = written.append
    cable.run(5)
    assert written == []


def test_a_busy_pi_does_not_take_its_own_delay_for_a_dead_pod(monkeypatch):
    master, slave = pty.openpty()
    now, write = [0.0], os.write

    def write_and_lose_the_processor(*arguments):
        now[0] += 0.3
        return write(*arguments)

    with closing(open_port(Pico(os.ttyname(slave), "a1"))) as port, monkeypatch.context() as patch:
        patch.setattr(serialutil.Timeout, "TIME", staticmethod(lambda: now[0]))
        patch.setattr(os, "write", write_and_lose_the_processor)
        assert port.write(b"LIGHT\n") == 6
    os.close(master)
    os.close(slave)


def test_a_device_that_is_unplugged_during_the_search_does_not_hide_the_others(monkeypatch):
    pico = SimpleNamespace(device="tty0", vid=0x2E8A, pid=0x0005, serial_number="e66")
    # pyserial reads a vanished device's USB id as None.
    searches = iter([lambda: int(None, 16), lambda: [pico]])
    monkeypatch.setattr(list_ports, "comports", lambda: next(searches)())
    assert find_picos() == [Pico("tty0", "e66")]


def test_another_version_is_reported_and_not_spoken_to():
    cable = Cable(SimulatedPod("a1", cable=lambda data: line("HELLO", 2, "a1", "in", "other", "words")))
    assert (cable.run(4), cable.health) == ("on", [Health.OTHER_VERSION])


def test_only_picos_with_micropython_are_considered(monkeypatch):
    ports = [(0x2341, 0x0043, "arduino"), (0x2E8A, 0x000A, "pico in C"), (None, None, None), (0x2E8A, 0x0005, "e66")]
    listed = [SimpleNamespace(device=f"tty{n}", vid=v, pid=p, serial_number=s) for n, (v, p, s) in enumerate(ports)]
    monkeypatch.setattr(list_ports, "comports", lambda: listed)
    assert find_picos() == [Pico("tty3", "e66")]


def test_a_pico_with_another_job_is_never_written_to_and_is_let_go():
    master, slave = pty.openpty()
    tty.setraw(slave)
    os.set_blocking(master, False)
    pico = Pico(os.ttyname(slave), "thermometer")
    with closing(Pods(lambda: [pico])) as pods:
        for now in range(10):
            os.write(master, b"HELLO 21.5 C\r\n")
            pods.presses(now)
            pods.reply(lambda _: "in", now)
        assert [report.health for report in pods.reports(10)] == [Health.STRANGER]
        with pytest.raises(BlockingIOError):
            os.read(master, 1)
        with closing(open_port(pico)), closing(Pods(lambda: [pico])) as second:
            second.presses(0)
            assert [report.health for report in second.reports(0)] == [Health.BUSY]
    os.close(master)
    os.close(slave)


def test_a_port_that_may_not_be_opened_is_reported():
    def refuse(_pico):
        raise OSError(errno.EACCES, "Permission denied")

    pods = Pods(lambda: [Pico("tty0", "e66")], refuse)
    pods.presses(0)
    assert [report.health for report in pods.reports(0)] == [Health.FORBIDDEN]


def test_lines_survive_any_cutting_and_no_damage():
    good, reader = line("KEYS", 12, 3), Reader()
    assert [words for byte in good for words in reader.read(bytes([byte]))] == [["KEYS", "12", "3"]]
    assert reader.read(good.replace(b"\n", b"\r\n")) == [["KEYS", "12", "3"]]
    assert reader.read(b"x" * 100_000) + reader.read(good + good) == [["KEYS", "12", "3"]]
    assert reader.read(line("KEYS", "9" * 80) + line("KEYS", "é")) == []
    for place in range(len(good) - 1):
        for bit in range(8):
            assert reader.read(good[:place] + bytes([good[place] ^ 1 << bit]) + good[place + 1 :]) == []


@pytest.mark.slow
def test_ten_thousand_presses_on_a_bad_cable_arrive_once_each_or_the_pod_shows_it():
    dice, damage = Random(3), Counter()

    def mangled(data):
        """About one line in five is hurt."""
        kind = dice.choices(("whole", "dropped", "doubled", "garbled", "lost", "repeated"), (80, 4, 4, 4, 4, 4))[0]
        damage[kind] += 1
        at = dice.randrange(len(data))
        middle = {"dropped": b"", "doubled": data[at : at + 1] * 2, "garbled": dice.randbytes(1)}.get(kind)
        if middle is not None:
            return data[:at] + middle + data[at + 1 :]
        return {"whole": data, "lost": b"", "repeated": data * 2}[kind]

    pod = SimulatedPod("a1", cable=mangled)
    cable = Cable(pod)
    made = strokes(dice, dice.sample(range(8), 3), 10_000, start=cable.now + 1)
    contacts, warned_at, mishap_at, mend_at = Contacts(dice, made), [], cable.now + 20, 0
    while cable.now < made[-1].down + 6:
        if cable.now >= mishap_at:
            mishap_at, mend_at = cable.now + dice.uniform(15, 40), cable.now + dice.uniform(0.1, 3)
            kind = dice.choice(("unplugged", "restarted", "stalled"))
            damage[kind] += 1
            cable.listening = kind == "unplugged"
            if kind == "unplugged":
                pod.unplug()
            elif kind == "restarted":
                cable.restart_pi()
        if mend_at and cable.now >= mend_at:
            mend_at, cable.listening = 0, True
            if pod.firmware is None:
                pod.plug_in()
        pod.held = contacts.closed(cable.now + STEP)
        cable.step()
        # A pod without power is dark, and starts up red.
        if pod.firmware is None or pod.firmware.trouble:
            warned_at.append(cable.now)

    by_column = {column: [s for s in made if POD_COLUMNS[s.key] == column] for column in POD_COLUMNS}
    counts = Counter()
    for press in cable.arrived:
        own = by_column[press.column]
        # A press is dated at most a few steps early, unless the Pi's last line was slow to arrive.
        stroke = own[bisect(own, press.at + 0.02, key=lambda stroke: stroke.down) - 1]
        assert press.at <= stroke.up
        counts[stroke] += 1
    assert set(counts.values()) == {1}
    lost = [stroke for stroke in made if stroke not in counts]
    for stroke in lost:
        assert warned_at[bisect(warned_at, stroke.down)] - stroke.down < 2.1
    # The warning must mean something: it is rare, and so are losses.
    assert len(warned_at) * STEP < 0.15 * (cable.now - made[0].down)
    assert 0 < len(lost) < 800
    assert min(damage.values()) >= 4
    print(f"{len(counts)} arrived once, {len(lost)} shown as lost; {dict(damage)}")
