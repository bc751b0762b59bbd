from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.cli.test_install_service import USER
from tests.devices.test_focus import sharp_and_blurred
from tests.hardware.lens import Lens
from tests.vision.drawing import row_of

pytestmark = pytest.mark.slow


@pytest.fixture
def companion(tmp_path):
    def run(command, *arguments):
        result = CliRunner().invoke(main, [command, "--data", str(tmp_path / "data"), *arguments])
        return result.exit_code, " ".join(result.output.split())

    return run


def test_the_doctor_judges_the_picture_and_names_a_missing_camera(companion, tmp_path, monkeypatch):
    lens = Lens(tmp_path / "bin", monkeypatch)
    assert "Camera Not in use" in companion("doctor")[1]
    assert lens.calls == []
    code, said = companion("doctor", "--camera", "pi")
    assert code == 1
    assert "FAILED Camera No Pi camera was found" in said
    lens.show(row_of("copper-moon", card_width=96).photo())
    code, said = companion("doctor", "--camera", "pi")
    assert code == 0
    assert "1280 × 720 and shows 1 card" in said
    assert "CHECK Camera The cards are too small for their titles" in said
    assert not (tmp_path / "data").exists()


def test_the_doctor_waits_for_the_focus(companion, tmp_path, monkeypatch):
    lens = Lens(tmp_path / "bin", monkeypatch)
    lens.be_sharp_at(1.4)
    lens.show(*sharp_and_blurred())
    said = companion("doctor", "--camera", "pi")[1]
    assert "shows 1 card; named: 1" in said
    assert "blurred" not in said
    assert lens.positions == [1.0, 1.4]


def test_the_service_is_given_the_camera(companion):
    assert "--camera=usb" in companion("install-service", "--print", "--user", USER, "--camera", "usb")[1]


def test_a_slip_in_the_option_is_refused(companion):
    code, said = companion("serve", "--camera", "webcam")
    assert code == 2
    assert "“webcam” is not pi, pi:N, usb" in said


def test_without_a_camera_the_server_loads_no_picture_library(serve):
    server = serve()
    server.race()
    for path in ("/", "/camera", "/gallery", "/devices"):
        with server.open(path) as response:
            assert response.status == 200
    loaded = Path(f"/proc/{server.process.pid}/maps").read_text()
    assert "sqlite" in loaded
    assert [name for name in ("/cv2/", "/numpy/", "/onnxruntime/") if name in loaded] == []
