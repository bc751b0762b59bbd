"""When a Pi camera focuses, with the real recogniser behind a stand-in for rpicam."""

import cv2
import pytest

from companion.devices.camera.focus import JUDGE_SECONDS
from tests.devices.film import look
from tests.hardware.lens import Lens
from tests.server import until
from tests.vision.drawing import Table, draw_card, jpeg


def one_card():
    return Table((480, 400), card_width=180).lay(draw_card("Gem World"), 240, 200)


def sharp_and_blurred():
    frame = one_card().frame()
    return jpeg(frame), jpeg(cv2.GaussianBlur(frame, (0, 0), 3))


@pytest.fixture
def lens(tmp_path, monkeypatch):
    return Lens(tmp_path / "bin", monkeypatch)


def settle(room):
    until(lambda: look(room) or room.cameras.camera.is_ready(), 90)
    room.table.caught_up().result()


def switch_on(room):
    room.folder.gallery("race").mkdir(parents=True, exist_ok=True)
    (room.folder.gallery("race") / "gem-world.jpg").write_bytes(jpeg(draw_card("Gem World")))
    room.race()
    room.call("/camera/source", {"source": "pi:0"})
    settle(room)


def kept(room):
    return room.table.snapshot.preferences.get("lens-position/0")


def page(room):
    return room.request("/camera/look", {}).text


def test_it_waits_for_cards_to_focus_on_and_keeps_the_position_until_the_camera_is_moved(room, lens):
    lens.be_sharp_at(1.4)
    lens.show(one_card().photo(light=0.1))
    switch_on(room)
    assert (lens.scans, kept(room)) == (0, None), "it is dark"
    lens.show(Table((480, 400)).photo())
    until(lambda: look(room) or "too dark" not in page(room), 90)
    room.wait(JUDGE_SECONDS)
    settle(room)
    assert (lens.scans, kept(room)) == (0, None), "the table is bare"

    lens.show(*sharp_and_blurred())
    until(lambda: look(room) or "shows 1 card" in page(room), 90)
    settle(room)
    assert (lens.scans, lens.positions, kept(room)) == (1, [1.0, 1.4], 1.4)

    room.restart()
    settle(room)
    assert (lens.scans, lens.positions[2:]) == (1, [1.4])

    lens.be_sharp_at(0.8)
    room.restart()
    settle(room)
    assert (lens.scans, kept(room)) == (2, 0.8)


def test_the_button_focuses_once_for_a_double_tap(room, lens):
    lens.show(*sharp_and_blurred())
    switch_on(room)
    assert 'data-post="/camera/focus"' in room.request("/camera").text
    lens.be_sharp_at(1.2)
    room.call("/camera/focus", {})
    room.call("/camera/focus", {})
    assert "Focusing" in page(room)
    assert "The camera is focusing" in room.request("/devices").text
    settle(room)
    assert (lens.scans, kept(room)) == (2, 1.2)
    assert "Light, focus and size are good" in page(room)


def test_scans_that_find_nothing_stop_and_leave_the_lens_where_it_was(room, lens):
    lens.be_sharp_at("none")
    lens.show(*sharp_and_blurred())
    switch_on(room)
    assert "found nothing to focus on" in page(room)
    room.wait(60)
    look(room)
    assert (lens.scans, set(lens.positions), kept(room)) == (3, {1.0}, None)


def test_a_lens_with_no_motor_is_tried_once_and_named_only_to_someone_who_asks(room, lens):
    lens.be_sharp_at("fixed")
    lens.show(one_card().photo())
    switch_on(room)
    assert (lens.scans, kept(room)) == (1, None)
    assert "no motor" not in page(room)
    room.call("/camera/focus", {})
    settle(room)
    assert "no motor" in page(room)
