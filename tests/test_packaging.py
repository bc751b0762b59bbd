"""The wheel, installed outside the checkout. scripts/check-release also installs its dependencies afresh."""

import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.installed import try_out
from tests.server import ROOT

pytestmark = pytest.mark.slow


def test_the_wheel_works_on_its_own(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist() if ".dist-info" not in name}
    assert tops == {"companion", "firmware", "hardware", "vision"}

    environment = tmp_path / "environment"
    venv.create(environment, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "--no-index", "--no-deps", "--no-compile", wheel], check=True)
    # The libraries are borrowed. A borrowed folder's own .pth files are not read, so the checkout stays out of reach.
    (packages,) = environment.glob("lib/python*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    (tmp_path / "elsewhere").mkdir()
    try_out(environment, tmp_path / "elsewhere")
