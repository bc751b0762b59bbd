"""The real firmware, under the real interpreter, against the real driver and pyserial."""

import time
from contextlib import closing

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.devices.buttons.buttons import Hardware
from companion.table.table import GUARD_SECONDS
from hardware import pod_ports
from hardware.pods import Pods
from tests.devices.bench import advance, revealed
from tests.firmware.pico import FAKES
from tests.room import Room
from tests.server import until

PLAYERS = ("Ann", "Bo", "Cy", "Di")


class SkippingClock:
    """It runs, as the firmware's does, and the test can also put it forward."""

    skipped = 0.0

    def __call__(self):
        return time.monotonic() + self.skipped


@pytest.fixture
def picos(new_pico):
    return [new_pico(f"e6605838{seat:02x}").with_firmware().plug_in() for seat in range(4)]


@pytest.fixture
def room(tmp_path, picos):
    hub = Pods(lambda: [running.pico for running in picos if running.pico])
    with closing(Room(tmp_path / "data", SkippingClock(), hardware=Hardware(pods=hub))) as room, room.buttons.running():
        until(lambda: len(room.buttons.pods.working) == 4 and not any(pico.trouble for pico in picos))
        yield room


def think(room, picos):
    """Put the table's clock forward, and let the pods hear of it, since they date their presses by it."""
    room.clock.skipped += GUARD_SECONDS + 0.2
    # Each of the station's steps makes a new list of reports.
    for _step in range(2):
        reports = room.buttons.pods.reports
        until(lambda: room.buttons.pods.reports is not reports)  # noqa: B023
    for pico in picos:
        pico.let_scan(2)


def together(room, presses):
    """Press at once, and keep pressing until each has made a step."""
    revision = room.state()["revision"]
    for pico, key in presses:
        pico.hold(key)
    until(lambda: room.state()["revision"] >= revision + len(presses))
    for pico, _ in presses:
        pico.release()
    assert room.state()["revision"] == revision + len(presses)


def test_four_pods_play_races_picks_and_a_cosmic_deal(room, picos):
    room.new_game(PLAYERS)
    # The pods are handed out in another order than they were plugged in.
    picos = picos[::-1]
    for seat, pico in enumerate(picos):
        pico.hold(seat)
    until(lambda: [room.buttons.pods.seat(pico.name) for pico in picos] == [0, 1, 2, 3])
    for pico in picos:
        pico.release()
    room.answer("start-world", "old-earth", "new-sparta", "alpha-centauri", "epsilon-eridani")

    for keys, actions in (
        ((0, 2, 3, 6), ["explore-5", "develop", "settle", "produce"]),
        ((5, 4, 1, 5), ["consume-x2", "consume-trade", "explore-1-1", "consume-x2"]),
    ):
        think(room, picos)
        together(room, list(zip(picos, keys, strict=True))[:3])
        until(lambda: all(pico.light for pico in picos[:3]))
        together(room, [(picos[3], keys[3])])
        assert revealed(room) == actions
        while room.suggestions():
            room.next()
        picos[1].unplug()
        until(lambda: room.buttons.pods.missing == [picos[1].name])
        picos[1].plug_in()
        until(lambda: len(room.buttons.pods.working) == 4 and not picos[1].trouble)

    room.new_game(PLAYERS, game="cosmic")
    first, second = advance(room, "ally")
    think(room, picos)
    together(room, [(picos[first], 2), (picos[second], 5)])
    fleets = room.table.snapshot.running_game.state.position.encounter.fleets
    assert [(fleets[seat].side, len(fleets[seat].origin)) for seat in (first, second)] == [
        ("offense", 3),
        ("defense", 2),
    ]
    dealers = advance(room, "deal")
    think(room, picos)
    together(room, [(picos[seat], 0) for seat in dealers])
    assert room.table.snapshot.running_game.state.position.encounter.stage == "terms"


def test_a_pod_that_loses_the_pi_shows_it_and_finds_the_next(new_pico):
    pico = new_pico("e6605838ff").with_firmware().plug_in()

    def served(pods):
        presses = pods.presses(time.monotonic())
        pods.reply(lambda _: "in", time.monotonic())
        return presses

    with closing(Pods(lambda: [pico.pico])) as pods:
        until(lambda: served(pods) or pico.light)
        assert not pico.trouble
    pico.hold(3)
    until(lambda: pico.trouble and not pico.light)
    pico.release()
    with closing(Pods(lambda: [pico.pico])) as pods:
        assert until(lambda: served(pods) or pico.light) is True
        pico.hold(4)
        assert [press.column for press in until(lambda: served(pods))] == [4]


def test_flash_pod_turns_a_bare_board_into_a_pod(new_pico, monkeypatch):
    board = new_pico("e6605838aa").plug_in([FAKES / "prompt.py"])
    monkeypatch.setattr(pod_ports, "find_picos", lambda: [board.pico])
    for _again in range(2):
        result = CliRunner().invoke(main, ["flash-pod", "--yes"])
        assert result.exit_code == 0, result.output
        board.unplug()
        board.plug_in([FAKES / "prompt.py"])
    board.unplug()
    board.plug_in()
    with closing(Pods(lambda: [board.pico])) as pods:
        until(lambda: pods.presses(time.monotonic()) or pods.reply(lambda _: "in", time.monotonic()) or board.light)
