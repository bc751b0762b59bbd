"""The cards in view, by camera or by photo. Only their cut-outs are held, and only in memory."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future

from companion.devices.camera.tracking import TrackedCard, paired
from companion.play.refusals import Outdated
from companion.table.running_game import RunningGame
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from vision import sighting

# A seat, or None for the middle of the table; and whether the live camera saw it.
Place = tuple[int | None, bool]


class InView:
    def __init__(self, table: Table) -> None:
        self._table = table
        # Held by whoever reads or changes a tracked card.
        self.lock = threading.RLock()
        self._game_id: int | None = None
        self._places: dict[Place, list[TrackedCard]] = {}
        # The state in which a card last left a seat.
        self._left: dict[tuple[int | None, str | None], object] = {}
        self._blind = False

    def places(self, game_id: int) -> dict[Place, list[TrackedCard]]:
        with self.lock:
            return dict(self._places) if game_id == self._game_id else {}

    def find(self, cutout: str) -> TrackedCard | None:
        running = self._table.snapshot.running_game
        places = self.places(running.record.id).values() if running else ()
        return next((tracked for there in places for tracked in there if tracked.reported.cutout == cutout), None)

    def see(
        self, game_id: int, seat: int | None, found: Sequence[sighting.Sighting], *, live: bool
    ) -> Future[Snapshot]:
        """These are all the cards at one place now."""
        with self.lock:
            running = self._table.snapshot.running()
            if running.record.id != game_id:
                raise Outdated("moved-on")
            if game_id != self._game_id:
                self._game_id, self._places, self._left = game_id, {}, {}
            # A new photo is a new request to look, so it revives what was dismissed in the last.
            before = self._places.get((seat, live), []) if live else []
            pairs = paired(before, found)
            self._left |= {(seat, old.card): running.state for old in before if old not in pairs.values()}
            for at, old in pairs.items():
                if not _is_dismissed(running, old):
                    old.update(found[at], running.state)
            self._places[seat, live] = [
                pairs.get(at)
                or TrackedCard.of(new, seat, live=live, came=running.state, left=self._left.get((seat, new.id)))
                for at, new in enumerate(found)
            ]
            return self.tell(seat, live=live)

    def tell(self, seat: int | None, *, live: bool) -> Future[Snapshot]:
        with self.lock:
            there = [] if live and self._blind else self._places.get((seat, live), [])
            return self._table.see(seat, [tracked.reported for tracked in there], live=live, game_id=self._game_id)

    def blind(self, blind: bool) -> None:
        """A camera that has failed suggests nothing. What it saw is remembered for when it is back."""
        with self.lock:
            if blind != self._blind:
                self._blind = blind
                for seat, live in self._places:
                    if live:
                        self.tell(seat, live=True)

    def watch_only(self, seats: Sequence[int | None]) -> None:
        with self.lock:
            for seat, live in list(self._places):
                if live and seat not in seats:
                    del self._places[seat, live]
                    self.tell(seat, live=True)


def _is_dismissed(running: RunningGame, tracked: TrackedCard) -> bool:
    """A good that is put on a dismissed card does not bring it back, unless the card is in the game after all."""
    reported = tracked.reported
    return reported in running.dismissed and reported.card not in running.rules.faces.face_up(
        running.state, reported.seat
    )
