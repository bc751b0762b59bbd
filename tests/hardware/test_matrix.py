from collections import Counter
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from hardware import matrix
from hardware.board import Board
from hardware.debounce import Debouncer
from hardware.keys import NEXT, OK, Key
from hardware.twins import SimulatedBoard
from hardware.wiring import STANDARD, Wiring
from tests.hardware.fingers import Contacts, strokes

ALL_KEYS = [Key(row, column) for row in range(6) for column in range(8)]
A, B = Key(0, 0), Key(3, 5)


def test_any_set_of_keys_is_read_without_ghosts():
    twin, dice = SimulatedBoard(), Random(1)
    with Board(twin.pins, STANDARD) as board:
        for size in [*range(49)] * 4:
            twin.held = frozenset(dice.sample(ALL_KEYS, size))
            assert board.keys.down() == twin.held


@pytest.mark.parametrize("key", [A, B])
def test_a_column_that_is_slow_to_rise_presses_nothing_at_another_seat(monkeypatch, key):
    twin, ticks = SimulatedBoard(), count()
    column = twin.pins.pin(STANDARD.columns[key.column])
    settled, low_until = column._get_state, 0

    def on_a_long_cable():
        nonlocal low_until
        if not settled():
            low_until = next(ticks) + 200
        return next(ticks) > low_until

    monkeypatch.setattr(matrix, "time", SimpleNamespace(perf_counter=lambda: next(ticks) / 1e6))
    monkeypatch.setattr(column, "_get_state", on_a_long_cable)
    with Board(twin.pins, STANDARD) as board:
        twin.held = frozenset({key})
        assert board.keys.down() == twin.held


def test_a_column_that_touches_ground_is_not_a_press_at_every_seat(monkeypatch):
    twin = SimulatedBoard()
    monkeypatch.setattr(twin.pins.pin(STANDARD.columns[2]), "_get_state", lambda: False)
    with Board(twin.pins, STANDARD) as board:
        twin.held = frozenset({A, B})
        assert board.keys.down() == twin.held


def test_buttons_work_beside_a_matrix_and_no_other_pin_is_touched():
    wiring = Wiring(rows=(12,), columns=(4, 5), buttons={Key(1, OK): 21, NEXT: 14})
    twin = SimulatedBoard(wiring)
    with Board(twin.pins, wiring) as board:
        twin.held = frozenset({Key(0, 1), Key(1, OK)})
        assert board.keys.down() == twin.held
        assert {info.name for info in twin.pins.pins} == {f"GPIO{pin}" for pin in (4, 5, 12, 14, 21)}


def test_closing_leaves_everything_off_and_free():
    twin = SimulatedBoard()
    with Board(twin.pins, STANDARD) as board:
        assert (twin.lit, twin.buzzing) == ([False] * 6, False)
        board.show([True, False, False, False, False, True], buzzing=True)
        assert (twin.lit, twin.buzzing) == ([True, False, False, False, False, True], True)
    assert (twin.lit, twin.buzzing) == ([False] * 6, False)
    with Board(twin.pins, STANDARD):
        pass


@pytest.mark.parametrize(
    ("scans", "expected"),
    [
        (".#.....", ""),
        (".##.....", "p"),
        (".#.#.##.#.####.#..#......", "p"),
        (".##......##", "pp"),
        ("######......", ""),
        ("#" * 300 + "......##", "p"),
        ("." + "#" * 1000, "ph"),
        ("." + "#" * 150 + "......" + "#" * 150, "pp"),
    ],
    ids=["spike", "tap", "bounce", "twice", "down at start", "stuck and freed", "held", "two half holds"],
)
def test_contacts_become_presses(scans, expected):
    debouncer = Debouncer()
    found = [debouncer.presses(frozenset([A] if scan == "#" else []), n * 0.005) for n, scan in enumerate(scans)]
    assert "".join("h" if press.held else "p" for presses in found for press in presses) == expected


def test_a_press_is_dated_when_its_key_went_down_and_a_stall_is_no_hold():
    debouncer = Debouncer()
    for now, keys in ((0, []), (1, [B]), (1.001, [A, B])):
        assert debouncer.presses(frozenset(keys), now) == []
    assert debouncer.presses(frozenset([A, B]), 3) == [(B, 1, False), (A, pytest.approx(1.001), False)]


@pytest.mark.slow
def test_ten_thousand_bouncing_presses_arrive_once_each_beside_a_stuck_key():
    dice, twin, debouncer = Random(2), SimulatedBoard(), Debouncer()
    stuck, *keys = ALL_KEYS
    made = strokes(dice, keys, 10_000, start=0.1)
    contacts, arrived, now = Contacts(dice, made), [], 0.0
    with Board(twin.pins, STANDARD) as board:
        while now < made[-1].down + 1:
            twin.held = frozenset({stuck, *contacts.closed(now)})
            arrived += debouncer.presses(board.keys.down(), now)
            now += dice.uniform(0.004, 0.009)
    assert Counter(press.key for press in arrived) == Counter(stroke.key for stroke in made)
    for press, stroke in zip(sorted(arrived), sorted(made, key=lambda stroke: stroke.key), strict=True):
        assert stroke.down <= press.at <= stroke.up
        assert not press.held
