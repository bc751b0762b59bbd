"""Photos become sightings."""

from collections.abc import Mapping

from companion.devices.camera.in_view import InView
from companion.play.protocol import Sighting
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from vision import sighting
from vision.process import RecogniserProcess
from vision.spooling import Contents


def tableau_in(photo: Contents, recogniser: RecogniserProcess) -> list[sighting.Sighting]:
    """The cards that the photo was taken of. One that lies mostly outside the frame is a neighbour's."""
    return recogniser.recognise(photo, neighbours=False)


class Photos:
    """The photo itself is never kept."""

    def __init__(self, table: Table, recognisers: Mapping[str, RecogniserProcess], in_view: InView) -> None:
        self._table = table
        self._recognisers = recognisers
        self._in_view = in_view

    def read(self, seat: int, photo: Contents) -> tuple[Snapshot, list[Sighting]]:
        """Tell the table which cards lie in front of a seat. Raises a `VisionError` for what is no picture."""
        record = self._table.snapshot.running().record
        found = tableau_in(photo, self._recognisers[record.game])
        snapshot = self._in_view.see(record.id, seat, found, live=False).result()
        return snapshot, [seen for seen in snapshot.running().sightings if seen.seat == seat and not seen.live]
