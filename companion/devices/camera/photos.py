"""Photos become sightings."""

from collections.abc import Mapping

from companion.devices.camera.in_view import InView
from companion.play.protocol import Sighting
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from vision.process import RecogniserProcess
from vision.spooling import Contents


class Photos:
    """The photo itself is never stored. A small copy is held in memory, for checking it."""

    def __init__(self, table: Table, recognisers: Mapping[str, RecogniserProcess], in_view: InView) -> None:
        self._table = table
        self._recognisers = recognisers
        self._in_view = in_view

    def read(self, seat: int, photo: Contents) -> tuple[Snapshot, list[Sighting]]:
        """Tell the table what this photo shows in front of a seat. Raises a `VisionError` for what is no picture."""
        running = self._table.snapshot.running()
        in_play = running.rules.faces.in_play(running.state)
        survey = self._recognisers[running.record.game].survey(photo, in_play=in_play, with_picture=True)
        snapshot = self._in_view.add_photo(running.record.id, seat, survey).result()
        there = [seen for seen in snapshot.running().in_view if seen.seat == seat and seen not in running.in_view]
        return snapshot, [seen for seen in there if not seen.live]
