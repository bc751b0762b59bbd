"""The cards in view, by camera or by photo. Cut-outs and photos are held only in memory."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future

from companion.devices.camera.album import Photo, with_photo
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
        self._albums: dict[int | None, list[Photo]] = {}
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

    def photo(self, seat: int, name: str) -> Photo | None:
        running = self._table.snapshot.running_game
        with self.lock:
            album = self._albums.get(seat, []) if running and running.record.id == self._game_id else []
        return next((photo for photo in album if photo.name == name), None)

    def see(self, game_id: int, seat: int | None, found: Sequence[sighting.Sighting]) -> Future[Snapshot]:
        """These are all the cards that the live camera sees at one place now."""
        with self.lock:
            running, before = self._running(game_id), self._places.get((seat, True), [])
            pairs = paired(before, found)
            self._left |= {(seat, old.card): running.state for old in before if old not in pairs.values()}
            for at, old in pairs.items():
                if not _is_dismissed(running, old):
                    old.update(found[at], running.state)
            self._places[seat, True] = [
                pairs.get(at) or TrackedCard.of(new, seat, came=running.state, left=self._left.get((seat, new.id)))
                for at, new in enumerate(found)
            ]
            return self.tell(seat, live=True)

    def add_photo(self, game_id: int, seat: int, survey: sighting.Survey) -> Future[Snapshot]:
        """A new photo is a new request to look, so it revives those of its cards that were dismissed in another."""
        with self.lock:
            photo = Photo.of(survey, self._running(game_id), seat)
            return self._keep(seat, with_photo(self._albums.get(seat, []), photo))

    def drop_photo(self, game_id: int, seat: int, name: str) -> Future[Snapshot]:
        with self.lock:
            self._running(game_id)
            return self._keep(seat, [photo for photo in self._albums.get(seat, []) if photo.name != name])

    def tell(self, seat: int | None, *, live: bool) -> Future[Snapshot]:
        with self.lock:
            there = [] if live and self._blind else self._places.get((seat, live), [])
            seen = [tracked.reported for tracked in there]
            seen += (area for photo in self._albums.get(seat, []) if not live for area in photo.unexplained)
            return self._table.see(seat, seen, live=live, game_id=self._game_id)

    def _keep(self, seat: int, album: list[Photo]) -> Future[Snapshot]:
        self._albums[seat] = album
        self._places[seat, False] = [tracked for photo in album for tracked in photo.cards]
        return self.tell(seat, live=False)

    def _running(self, game_id: int) -> RunningGame:
        running = self._table.snapshot.running()
        if running.record.id != game_id:
            raise Outdated("moved-on")
        if game_id != self._game_id:
            self._game_id, self._places, self._albums, self._left = game_id, {}, {}, {}
        return running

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
