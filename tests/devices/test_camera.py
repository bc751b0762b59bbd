"""The camera's station, with the real recogniser behind a stand-in for rpicam."""

import os
import signal

import pytest

from tests.devices.film import advice, look
from tests.hardware.lens import Lens
from tests.server import until
from tests.vision.drawing import fill_gallery, row_of


@pytest.fixture
def lens(tmp_path, monkeypatch):
    return Lens(tmp_path / "bin", monkeypatch)


def problem(room):
    status = room.table.snapshot.devices["camera"]
    return status.problem and status.problem.key


def test_the_game_goes_on_through_an_unplugged_camera_a_silent_one_and_a_crash(room, lens):
    def look_until(condition):
        until(lambda: look(room) or condition(), 90)

    fill_gallery(room.folder.gallery("race"), ["gem-world", "comet-zone", "spice-world"])
    lens.show(row_of("gem-world", "comet-zone", card_width=130).photo())
    room.race()
    room.answer("action", "settle", "settle")
    look(room)
    assert (lens.calls, room.table.snapshot.devices) == ([], {}), "nobody has asked for a camera"

    room.call("/camera/source", {"source": "pi:0"})
    look(room)
    assert problem(room) == "camera.unmarked"
    look_until(room.cameras.camera.is_ready)
    started = len(lens.calls)
    room.call("/camera/areas", {"area": "0", "box": [0, 0, 0.21, 1]})
    room.call("/camera/areas", {"area": "1", "box": [0.21, 0, 1, 1]})
    ann, bo = (0, "gem-world", "gem-world"), (1, "comet-zone", "comet-zone")
    look_until(lambda: advice(room) == {ann, bo})
    assert len(lens.calls) == started, "marking areas leaves the camera running"
    room.call("/seats/1/dismiss", {"cards": ["comet-zone"]})

    lens.unplug()
    look_until(lambda: problem(room))
    assert advice(room) == set()
    assert "has stopped (Device timeout detected)" in room.request("/sheets/menu").text
    room.correct(kind="chips", seat=0, value=3)
    lens.go_silent()
    look_until(lambda: problem(room) == "camera.silent")
    for _ in range(25):
        look(room)
        assert problem(room), "it opens again, and is still silent"

    lens.show(row_of("gem-world", "comet-zone", card_width=130).photo())
    look_until(lambda: not problem(room))
    assert advice(room) == {ann}

    recogniser = room.cameras.recognisers["race"]
    os.kill(recogniser.pid, signal.SIGKILL)
    lens.show(row_of("gem-world", "comet-zone", "spice-world", card_width=130).photo())
    look_until(lambda: len(advice(room)) > 1)
    assert advice(room) == {ann, (1, "spice-world", "spice-world")}

    room.call("/camera/source", {"source": None})
    look(room)
    assert (advice(room), room.table.snapshot.devices, recogniser.pid) == (set(), {}, None)


def test_areas_never_overlap_and_are_kept_for_the_next_game_of_that_size(room):
    def marked():
        return room.table.snapshot.preferences["camera-areas/race/3"]

    room.new_game(("Ann", "Bo", "Cy"))
    room.call("/camera/areas", {"area": "0", "box": [0, 0, 0.6, 1]})
    room.call("/camera/areas", {"area": "1", "box": [0.5, 0, 1, 1]})
    room.restart()
    assert marked() == {"0": [0, 0, 0.5, 1], "1": [0.5, 0, 1, 1]}
    room.new_game(("Di", "Ed", "Flo"))
    room.call("/camera/areas", {"area": "2", "box": [0.05, 0, 0.5, 1]})
    assert marked().keys() == {"1", "2"}


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/camera/areas", {"area": "middle", "box": [0, 0, 1, 1]}, "no such area"),
        ("/camera/areas", {"area": "0", "box": [0.5, 0.5, 0.5, 0.5]}, "too small"),
        ("/camera/areas", {"area": "0", "box": [0, 0, 2, 1]}, "“box” is wrong"),
        ("/camera/focus", {}, "Only a Pi camera"),
        ("/camera/source", {"source": "film.avi"}, "no longer plugged in"),
    ],
)
def test_bad_set_ups_are_refused(room, lens, path, body, cause):
    room.race()
    assert cause in room.request(path, body).json["error"]
    assert room.request(path, body, key=room.claim(0)).status_code == 403
