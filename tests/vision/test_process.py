import os
import resource
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from tests.vision.drawing import TITLES, fill_gallery, ids, row_of
from tests.vision.test_decoding import saved
from vision.default_layout import DEFAULT_LAYOUT
from vision.errors import NotAPicture, OutOfMemory, RecogniserFailed
from vision.process import RecogniserProcess

pytestmark = pytest.mark.slow


@pytest.fixture
def recogniser(tmp_path, drawn):
    with RecogniserProcess(tmp_path / "gallery", **drawn) as recogniser:
        yield recogniser


def test_it_starts_at_the_first_photo_at_low_priority_and_stops_on_close(recogniser):
    assert recogniser.pid is None
    assert ids(recogniser.recognise(row_of("iron-garden").photo())) == ["iron-garden"]
    pid = recogniser.pid
    assert os.getpriority(os.PRIO_PROCESS, pid) >= min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10)
    recogniser.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_each_thread_gets_the_cards_of_its_own_photo(recogniser):
    cards = list(TITLES)[:4]
    with ThreadPoolExecutor(4) as pool:
        seen = pool.map(recogniser.recognise, [row_of(card).photo() for card in cards])
    assert [ids(each) for each in seen] == [[card] for card in cards]


def test_a_refused_file_leaves_the_process_running(recogniser):
    with pytest.raises(NotAPicture):
        recogniser.recognise(row_of().photo()[:2000])
    pid = recogniser.pid
    assert ids(recogniser.recognise(row_of("amber-relay").photo())) == ["amber-relay"]
    assert recogniser.pid == pid


@pytest.mark.parametrize(("ending", "key"), [(signal.SIGTERM, "crashed$"), (signal.SIGKILL, "crashed-for-memory")])
def test_a_crash_is_reported_and_the_next_photo_is_read(tmp_path, ending, key):
    def crash_once(done, total):
        if not crashed:
            crashed.append(os.kill(recogniser.pid, ending))

    crashed = []
    gallery, photo = fill_gallery(tmp_path / "gallery", TITLES), row_of("paper-fleet").photo()
    with RecogniserProcess(gallery, cache=tmp_path / "cache", on_indexing=crash_once) as recogniser:
        with pytest.raises(RecogniserFailed, match=key):
            recogniser.recognise(photo)
        assert ids(recogniser.recognise(photo)) == ["paper-fleet"]


@pytest.mark.parametrize("size", [10, 5_000_000], ids=["waiting for the reply", "sending the photo"])
def test_a_hung_process_is_replaced(recogniser, size):
    photo = row_of("paper-fleet").photo()
    recogniser.recognise(photo)
    os.kill(recogniser.pid, signal.SIGSTOP)
    recogniser.patience = 0.2
    with pytest.raises(RecogniserFailed, match=r"(hung|crashed)$"):
        recogniser.recognise(photo + bytes(size))
    recogniser.patience = 120
    assert ids(recogniser.recognise(photo)) == ["paper-fleet"]


PARENT = """
import sys
from pathlib import Path
import vision.importing
from vision.process import RecogniserProcess
folder = Path(sys.argv[1])
recogniser = RecogniserProcess(folder / "missing", cache=folder)
recogniser.recognise((folder / "photo.jpg").read_bytes())
print("cv2" in sys.modules or "numpy" in sys.modules, flush=True)
sys.stdin.read()
"""


def test_the_caller_loads_no_opencv_and_takes_the_process_with_it_when_killed(tmp_path):
    (tmp_path / "photo.jpg").write_bytes(row_of().photo())
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PARENT, tmp_path], **pipes) as parent:
        assert parent.stdout.readline() == b"False\n"
        parent.kill()
        # The child shares its parent's stderr, which therefore ends only when both have gone.
        assert select.select([parent.stderr], [], [], 30)[0]
        assert parent.stderr.read() == b""


@pytest.mark.parametrize("size", [(1, 1), (32_000, 1), (2, 32_000), (60_000, 16), (40, 33_000)])
def test_a_picture_of_an_odd_shape_has_no_cards(recogniser, size):
    assert recogniser.recognise(saved(Image.effect_noise(size, 60), "PNG")) == []


@pytest.mark.parametrize(
    ("kind", "options"),
    [("PNG", {"compress_level": 1}), ("WEBP", {"method": 0}), ("JPEG", {"progressive": True, "subsampling": 0})],
)
def test_a_lack_of_memory_is_not_called_damage(recogniser, kind, options):
    small, large = (saved(Image.new("RGB", size), kind, **options) for size in ((40, 30), (4000, 3000)))
    recogniser.gallery.teach("iron-garden", small)
    used = int(Path(f"/proc/{recogniser.pid}/statm").read_text().split()[0]) * resource.getpagesize()
    resource.prlimit(recogniser.pid, resource.RLIMIT_AS, (used + 20_000_000,) * 2)
    with pytest.raises(OutOfMemory, match="out-of-memory"):
        recogniser.recognise(large)
    assert recogniser.recognise(small) == []


def test_a_picture_that_is_dear_to_decode_gets_a_fresh_process(recogniser):
    recogniser.recognise(row_of().photo())
    pid, large = recogniser.pid, Image.new("L", (5000, 3500))
    recogniser.gallery.teach("iron-garden", saved(large, "JPEG"))
    assert recogniser.pid == pid
    recogniser.gallery.teach("copper-moon", saved(large, "PNG", compress_level=1))
    assert recogniser.pid != pid
    assert list(recogniser.gallery.pictures()) == ["copper-moon", "iron-garden"]


def test_titles_are_read_only_where_the_layout_says(tmp_path):
    photo = row_of("copper-moon").photo()
    elsewhere = replace(DEFAULT_LAYOUT, title=replace(DEFAULT_LAYOUT.title, left=30, right=120))
    for layout, named in [(DEFAULT_LAYOUT, ["copper-moon"]), (elsewhere, []), (None, [])]:
        with RecogniserProcess(tmp_path / "gallery", cache=tmp_path, titles=TITLES, layout=layout) as recogniser:
            assert [seen.id for seen in recogniser.recognise(photo) if seen.id] == named
