"""Race's reveal for programs, while photos are being read, and at many screens."""

import threading
from contextlib import contextmanager

from benchmarks.instant.bench import Served
from benchmarks.instant.reveal import REVEALS, floor, measure, row
from companion.table.folder import DataFolder
from tests.vision import drawing

CARDS = [f"card-{number}" for number in range(30)]


def rows(bench):
    reveals = bench.times(REVEALS)
    drawing.fill_gallery(DataFolder(bench.folder / "data").gallery("race"), CARDS)
    eight, twenty = floor(bench, 8, reveals), floor(bench, 19, reveals, stalled=True)
    with bench.companion() as companion:
        yield row("Race, over `/api/events`", measure(companion, reveals, path="/api/events"), eight, target=None)
        with photos_being_read(companion) as read:
            times = measure(companion, reveals)
        yield row(f"Race, while photos are recognised ({len(read)})", times, eight, target=None)
        times = measure(companion, reveals, screens=19, stalled=True)
        yield row("Race, at 20 screens, one of them stalled", times, twenty, target=None)


@contextmanager
def photos_being_read(companion):
    phone, photo = Served(companion.pid, companion.port, companion.key), drawing.row_of(*CARDS[:5]).photo()
    stop, read = threading.Event(), []

    def send():
        while not stop.is_set():
            phone.send("/seats/0/photo", photo)
            reply = phone.connection.getresponse()
            # One that was on its way when a new game began is refused.
            if reply.read() and reply.status == 200:
                read.append(reply)

    # The first one starts the recogniser and indexes the gallery.
    phone.call("/seats/0/photo", photo)
    sender = threading.Thread(target=send)
    sender.start()
    try:
        yield read
    finally:
        stop.set()
        sender.join()
        phone.connection.close()
    assert read
