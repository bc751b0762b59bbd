"""Everything that looks at cards, put together: photos, the camera and the teaching of the gallery."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from companion.devices.camera.in_view import InView
from companion.devices.camera.photos import Photos
from companion.devices.camera.station import CameraStation
from companion.devices.camera.teaching import Teacher
from companion.table.folder import DataFolder
from companion.table.table import Table
from vision.process import RecogniserProcess


class Cameras:
    """`recognisers` has one for each game, by name."""

    def __init__(
        self, table: Table, folder: DataFolder, recognisers: Mapping[str, RecogniserProcess], camera: str | None = None
    ) -> None:
        self.recognisers = recognisers
        self.in_view = InView(table)
        self.photos = Photos(table, recognisers, self.in_view)
        self.camera = CameraStation(table, self.in_view, recognisers, camera)
        self.teacher = Teacher(table, self.in_view, folder)

    @contextmanager
    def running(self) -> Iterator[None]:
        stop = threading.Event()
        threads = [threading.Thread(target=part.run, args=(stop,), daemon=True) for part in (self.camera, self.teacher)]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
            for thread in threads:
                thread.join(timeout=1)
