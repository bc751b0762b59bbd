"""Teaches the owner's gallery from what the players accept, type in and correct."""

import logging
import threading
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass

from companion.devices.camera.in_view import InView, Place
from companion.devices.camera.tracking import TrackedCard
from companion.devices.faults import explained
from companion.play.messages import Message
from companion.table.folder import DataFolder
from companion.table.running_game import RunningGame
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from vision.errors import VisionError
from vision.gallery import Gallery
from vision.spooling import rewound

REVIEW_SECONDS = 0.5
# People type a card in before they put it down, and undo slips. Either shows within this time.
DOUBT_SECONDS = 10.0
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Inference:
    """A card that was typed in, and the one card in view that it can be."""

    card: str
    tracked: TrackedCard
    taken_for: str | None
    beside: tuple[TrackedCard, ...]
    due: float


class Teacher:
    def __init__(self, table: Table, in_view: InView, folder: DataFolder) -> None:
        self._table, self._in_view, self._folder = table, in_view, folder
        self._steps: deque[tuple[RunningGame, RunningGame]] = deque(maxlen=100)
        self._inferences: dict[Place, _Inference] = {}
        # By seat: what came into the record with the round, such as an action card. It need not be in view.
        self._with_the_round: dict[int | None, Counter[str]] = {}
        self._failure: Message | None = None
        table.watch(self._note)

    def run(self, stop: threading.Event) -> None:
        while not stop.wait(REVIEW_SECONDS):
            try:
                self.review()
            except Exception:
                log.exception("The gallery could not be taught.")

    def review(self) -> None:
        """Writing a picture takes too long for the table's own thread."""
        try:
            with self._in_view.lock:
                while self._steps:
                    self._follow(*self._steps.popleft())
                if running := self._table.snapshot.running_game:
                    self._teach_inferred(running)
                    self._teach_certain(running)
        except VisionError as error:
            if explained(error) != self._failure:
                self._failure = explained(error)
                self._table.tell(self._failure)

    def name(self, tracked: TrackedCard, card: str, *, inferred: bool = False) -> bool:
        """This is that card. If it was taken for another, the picture that misled is unlearnt.

        It says whether the card was learnt. A picture that the card has already is never replaced unasked.
        """
        with self._in_view.lock:
            gallery = self._gallery(self._table.snapshot.running())
            # A name that a person gave by mistake says nothing against a picture that the gallery had before.
            wrong = tracked.card if tracked.taught or not tracked.given else None
            tracked.rename(card, inferred=inferred)
            self._in_view.tell(tracked.reported.seat, live=tracked.reported.live)
            if not tracked.whole_cutout:
                return False
            learnt = card not in gallery.pictures()
            tracked.offered, tracked.taught = True, learnt or (tracked.taught and wrong == card)
            if learnt:
                gallery.teach(card, tracked.whole_cutout)
            if wrong and wrong != card:
                gallery.forget(wrong)
            return learnt

    def confirm(self, tracked: TrackedCard, card: str) -> None:
        """An unsure card is what it looked like. It is learnt at the next review, if the gallery lacks it."""
        with self._in_view.lock:
            tracked.rename(card)
            self._in_view.tell(tracked.reported.seat, live=tracked.reported.live)

    def replace_picture(self, tracked: TrackedCard) -> None:
        """The gallery is to know this card as it was seen here."""
        with self._in_view.lock:
            if tracked.card and tracked.whole_cutout:
                self._gallery(self._table.snapshot.running()).teach(tracked.card, tracked.whole_cutout)
                tracked.taught = True

    def name_back(self, tracked: TrackedCard) -> None:
        """This is a card that lies face down, so none like it is asked about again."""
        self._table.dismiss(tracked.reported.seat, [tracked.reported.handle]).result()
        if tracked.whole_cutout:
            self._gallery(self._table.snapshot.running()).teach_back(tracked.whole_cutout)

    def renamed(self, game: str, wrong: str, right: str) -> None:
        """A picture of this game's gallery has another name now, and so have the cards in view that had its old one."""
        running = self._table.snapshot.running_game
        if running is None or running.record.game != game:
            return
        with self._in_view.lock:
            for (seat, live), there in self._in_view.places(running.record.id).items():
                for tracked in (tracked for tracked in there if tracked.card == wrong):
                    tracked.rename(right)
                    tracked.offered = tracked.taught = True
                self._in_view.tell(seat, live=live)

    def _note(self, before: Snapshot, after: Snapshot) -> None:
        if before.running_game and after.running_game and before.running_game.state is not after.running_game.state:
            self._steps.append((before.running_game, after.running_game))

    def _follow(self, before: RunningGame, after: RunningGame) -> None:
        if before.record.id != after.record.id:
            self._inferences, self._with_the_round = {}, {}
            return
        faces, places = after.rules.faces, self._in_view.places(after.record.id)
        if faces.period(before.state) != faces.period(after.state):
            seats = range(len(after.record.players))
            self._with_the_round = {seat: _face_up(after, seat) - _face_up(before, seat) for seat in seats}
            for tracked in (tracked for there in places.values() for tracked in there):
                tracked.passed_over, tracked.doubted = True, False
            return
        for place, there in places.items():
            had, has = _face_up(before, place[0]), _face_up(after, place[0])
            self._removed(after, place, there, had - has)
            for tracked in there:
                overruled = tracked.reported in after.dismissed - before.dismissed and bool(has - had)
                tracked.doubted = (tracked.doubted or overruled) and tracked.card not in has
            self._entered(after, place, there, has - had)

    def _removed(self, running: RunningGame, place: Place, there: list[TrackedCard], cards: Counter[str]) -> None:
        if (inference := self._inferences.get(place)) and inference.card in cards:
            del self._inferences[place]
        for tracked in there:
            if tracked.card and tracked.card in cards:
                tracked.doubted = True
                if tracked.inferred:
                    if tracked.taught:
                        self._gallery(running).forget(tracked.card)
                    tracked.rename(None)
                    self._in_view.tell(place[0], live=place[1])

    def _entered(self, running: RunningGame, place: Place, there: list[TrackedCard], cards: Counter[str]) -> None:
        seat, live = place
        unseen = _face_up(running, seat) - _names(there)
        new = list((cards & unseen).elements())
        if not new:
            return
        heeded = [tracked for tracked in there if not tracked.reported.cut]
        unnamed = [tracked for tracked in heeded if not tracked.card and tracked.reported not in running.dismissed]
        suspects = unnamed + [tracked for tracked in there if tracked.doubted]
        # An unnamed card could as well be any other of the record's that is not in view.
        doubtful = any(
            tracked.passed_over or (unseen - self._with_the_round.get(seat, Counter())).total() > 1
            for tracked in unnamed
        )
        if len(new) == len(suspects) == 1 and not doubtful and place not in self._inferences:
            due = self._table.clock() + DOUBT_SECONDS * live
            self._inferences[place] = _Inference(new[0], suspects[0], suspects[0].card, tuple(there), due)
        else:
            for tracked in unnamed:
                tracked.passed_over = True

    def _teach_inferred(self, running: RunningGame) -> None:
        places = self._in_view.places(running.record.id)
        for place, inference in list(self._inferences.items()):
            there, tracked = places.get(place, []), inference.tracked
            since = [other for other in there if other not in inference.beside]
            settled = inference.card in _names(there) or tracked.card != inference.taken_for
            if settled or any(not other.card for other in since):
                del self._inferences[place]
            elif self._table.clock() >= inference.due:
                del self._inferences[place]
                # A card that the gallery has would have been named, so an unnamed one is not that card.
                if tracked.card or inference.card not in self._gallery(running).pictures():
                    self.name(tracked, inference.card, inferred=True)

    def _teach_certain(self, running: RunningGame) -> None:
        """Cards whose title was read beyond doubt, and those that the players have accepted."""
        for (seat, _), there in self._in_view.places(running.record.id).items():
            waiting = [tracked for tracked in there if not tracked.offered and tracked.card and tracked.whole_cutout]
            accepted = _face_up(running, seat) if waiting else Counter()
            for tracked in waiting:
                card = tracked.card
                if card and tracked.whole_cutout and (tracked.found.teachable or tracked.given or card in accepted):
                    tracked.offered, gallery = True, self._gallery(running)
                    if card not in gallery.pictures():
                        gallery.teach(card, tracked.whole_cutout)
                        tracked.taught, self._failure = True, None

    def _gallery(self, running: RunningGame) -> Gallery:
        """The recogniser's cut-outs are small JPEGs already, and are kept as they are."""
        return Gallery(self._folder.gallery(running.record.game), to_jpeg=lambda cutout: rewound(cutout).read())


def _face_up(running: RunningGame, seat: int | None) -> Counter[str]:
    return Counter(running.rules.faces.face_up(running.state, seat))


def _names(cards: Iterable[TrackedCard]) -> Counter[str]:
    return Counter(tracked.card for tracked in cards if tracked.card)
