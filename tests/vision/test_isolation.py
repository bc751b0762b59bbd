"""The companion tells nobody. It runs under strace in a network namespace of its own, so nothing can leave."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.server import ROOT
from tests.vision.drawing import row_of

pytestmark = pytest.mark.slow

NO_NETWORK = ["unshare", "--map-root-user", "--net"]
WRITES = re.compile(r"O_WRONLY|O_RDWR|O_CREAT|^\d+ +(creat|mkdir|mknod|rename|link|symlink|unlink|rmdir|truncate)")


def can_isolate():
    tools = shutil.which("unshare") and shutil.which("strace")
    return tools and subprocess.run([*NO_NETWORK, "strace", "true"], capture_output=True).returncode == 0


def test_serving_and_recognising_write_only_to_the_data_folder_and_contact_nobody(tmp_path):
    if not can_isolate():
        pytest.skip("It needs strace, and leave to make a network namespace.")
    home, data, photo, trace = (tmp_path / name for name in ("home", "data", "photo.jpg", "trace"))
    home.mkdir()
    photo.write_bytes(row_of("gem-world").photo())
    # Nothing else is inherited: ORT_DISABLE_TELEMETRY or CI would switch the telemetry off from outside.
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [*NO_NETWORK, sys.executable, "-m", "tests.vision.traced_evening", data, photo, trace]
    done = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr

    calls = trace.read_text().splitlines()
    assert any('.onnx"' in call for call in calls), "no title was read"
    written = {path for call in calls if WRITES.search(call) for path in paths_in(call)}
    assert f"{data}/gallery/race/old-earth.jpg" in written
    allowed = (str(data), "/dev/null", "/proc/self/")
    assert sorted(path for path in written if not path.startswith(allowed)) == []
    assert list(home.iterdir()) == []
    assert [call for call in calls if re.search(r"\b(connect|send\w+)\(.*sa_family=AF_(INET|UNIX)", call)] == []


def paths_in(call):
    """A name may be relative to a folder's descriptor, after which strace gives the folder's path."""
    return [os.path.join(*parts) for parts in re.findall(r'(?:<([^>]*)>, )?"([^"]*)"', call)]  # noqa: PTH118
