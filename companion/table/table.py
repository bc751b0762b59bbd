"""The table: takes commands from any thread, and publishes what has become of the game."""

import secrets
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from companion.play.messages import Message, say
from companion.play.protocol import Ending, Game, Sighting
from companion.play.refusals import NotAllowed, Outdated
from companion.table import keys, names, notices, roster, seats, switching
from companion.table.database import transaction
from companion.table.keys import TABLE, Role, Viewer
from companion.table.moves import Moves
from companion.table.queue import Queue
from companion.table.roster import Person, Roster
from companion.table.running_game import RunningGame
from companion.table.snapshot import DeviceStatus, Snapshot
from companion.table.storage import disk, records, settings
from companion.table.storage.journal import Bookmark, Journal
from companion.table.storage.saving import NotSaved, saving
from companion.table.timekeeper import Timekeeper

T = TypeVar("T")

# A second press of Next or Undo this soon after the first was meant for the same screen.
GUARD_SECONDS = 0.7
ENTRY_SECONDS = 8.0


class Table:
    """Each command gives a future of the snapshot after it, which is on disk by then, or of a `Refusal`."""

    def __init__(
        self, connection: sqlite3.Connection, games: Sequence[Game[Any]], *, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.games = {game.name: game for game in games}
        self.clock = clock
        self._connection = connection
        self._journal = Journal(connection)
        self._pressed: dict[str, tuple[str | None, float]] = {}
        self._timekeeper = Timekeeper(connection, self._journal, clock())
        self._disk_due = clock()
        self._watchers: list[Callable[[Snapshot, Snapshot], None]] = []
        self._last_start: object = None
        with transaction(connection):
            keyring = keys.load(connection)
        self.snapshot = Snapshot(keyring, preferences=settings.read(connection, "preferences") or {})
        # On a full disk the game is shown all the same. Only the pausing of its timers goes unsaved.
        with suppress(NotSaved), saving(connection):
            self.snapshot = switching.reopen(connection, Moves(self._journal, clock()), self.games, self.snapshot)
        playing = self.snapshot.running_game.people if self.snapshot.running_game else ()
        self.snapshot = replace(self.snapshot, roster=roster.read(connection) or Roster().only(playing))
        self._mind_the_disk(clock())
        self._queue = Queue(clock, self._tend)

    def close(self) -> None:
        self._queue.close()
        self._publish(replace(self.snapshot, closed=True))

    def watch(self, watcher: Callable[[Snapshot, Snapshot], None]) -> None:
        """It is given each snapshot with the one before. It must return at once."""
        self._watchers.append(watcher)

    def caught_up(self) -> Future[Snapshot]:
        """Done once all earlier commands are, and every timer that is due has run out."""
        return self._queue.put(lambda _: self.snapshot)

    # Playing

    def answer(self, viewer: Viewer, command_id: str | None, prompt_id: str, choice: str) -> Future[Snapshot]:
        def move(moves: Moves, running: RunningGame) -> RunningGame:
            prompt = running.asked.get(prompt_id)
            # Whatever the choice, or guessing would find out the options.
            if prompt and viewer.role is Role.TABLE and not self.snapshot.may_read(viewer, prompt):
                raise NotAllowed("only-on-the-phone")
            after = moves.answer(running, viewer, prompt_id, choice)
            return notices.with_replaced_pick(after, running.asked[prompt_id]) if viewer == TABLE else after

        return self._play(viewer, command_id, move)

    def next(
        self, viewer: Viewer, command_id: str | None, answers: Mapping[str, str], *, presser: str | None = None
    ) -> Future[Snapshot]:
        """A page or a key names itself as `presser`, and is then guarded against a doubled press."""

        def move(moves: Moves, running: RunningGame) -> RunningGame:
            self._guard("next", presser, moves.now, repeatable=False)
            running = moves.next(running, viewer, answers)
            if viewer == TABLE:
                self._pressed["next"] = presser, moves.now
            return running

        return self._play(viewer, command_id, move)

    def correct(self, viewer: Viewer, command_id: str | None, fields: Mapping[str, object]) -> Future[Snapshot]:
        return self._play(viewer, command_id, lambda moves, running: moves.correct(running, viewer, fields))

    def undo(
        self, viewer: Viewer, command_id: str | None, revision: int, *, presser: str | None = None
    ) -> Future[Snapshot]:
        def change(moves: Moves, snapshot: Snapshot) -> Snapshot:
            self._guard("undo", presser, moves.now, repeatable=True)
            before = snapshot.running_for(viewer)
            after = moves.undo(before, viewer, revision)
            self._pressed["undo"] = presser, moves.now
            told = notices.recent_claims(snapshot, moves.now)
            if any(step.reveal for step in after.undone):
                told = (*told, say("notice.reveal-undone"))
            if not after.undone[-1].reveal:
                after = notices.with_changed_picks(before, after)
            return replace(snapshot, running_game=after, notices=told)

        return self._store(command_id, change)

    def redo(self, viewer: Viewer, command_id: str | None, revision: int) -> Future[Snapshot]:
        def move(moves: Moves, before: RunningGame) -> RunningGame:
            after = moves.redo(before, viewer, revision)
            revealed = after.undo and after.undo.reveal
            return after if revealed else notices.with_changed_picks(before, after, redone=True)

        return self._play(viewer, command_id, move)

    def pause(self, command_id: str | None, *, paused: bool) -> Future[Snapshot]:
        return self._play(TABLE, command_id, lambda moves, running: moves.pause(running, paused=paused))

    def end(
        self, command_id: str | None, game_id: int, ending: Ending, winners: Sequence[int] = ()
    ) -> Future[Snapshot]:
        def move(moves: Moves, running: RunningGame) -> RunningGame:
            if running.record.id != game_id:
                raise Outdated("moved-on")
            return moves.end(running, ending, winners)

        return self._play(TABLE, command_id, move)

    # Players and keys

    def arrange(self, command_id: str | None, change: Callable[[Roster], Roster]) -> Future[Snapshot]:
        return self._store(command_id, lambda _moves, snapshot: replace(snapshot, roster=change(snapshot.roster)))

    def rename(self, command_id: str | None, old: str, new: str, personal: Sequence[str] = ()) -> Future[Snapshot]:
        """`personal` are the prefixes of Home's options that go by a player's name."""

        def change(moves: Moves, snapshot: Snapshot) -> Snapshot:
            (name,) = names.tidy([new])
            renamed = seats.rename(self._connection, moves, snapshot, old, name)
            return replace(renamed, roster=snapshot.roster.renaming(old, name, personal))

        return self._store(command_id, change)

    def renew_keys(self) -> Future[Snapshot]:
        return self._store(None, lambda _moves, snapshot: replace(snapshot, keyring=keys.renew(self._connection)))

    def claim(self, seat: int) -> Future[Snapshot]:
        return self._store(None, lambda moves, snapshot: seats.claim(self._connection, moves, snapshot, seat))

    def release(self, seat: int) -> Future[Snapshot]:
        return self._store(None, lambda _moves, snapshot: seats.release(self._connection, snapshot, seat))

    def join(
        self, name: str, held: str | None, *, typed: bool = False, command_id: str | None = None
    ) -> Future[Snapshot]:
        """A name that is `typed` is meant for a new player, and so takes nobody's seat."""

        def change(moves: Moves, snapshot: Snapshot) -> Snapshot:
            # A request that comes again has lost its reply, and with it the key. It gets another.
            if typed and (command_id is None or self._journal.is_new(command_id)):
                seats.check_no_phone(snapshot, name, held)
            return seats.join(self._connection, moves, snapshot, name, held)

        return self._store(None, change)

    # Games

    def start(
        self,
        command_id: str | None,
        game: str,
        players: Sequence[str],
        options: Mapping[str, object],
        date: str,
        *,
        people: Sequence[Person] = (),
        time: str | None = None,
        button: str | None = None,
    ) -> Future[Snapshot]:
        """The `people` keep their colours and shapes. A `button` that is pressed again does nothing, until something
        has happened in its game or has been changed on Home."""

        def change(moves: Moves, snapshot: Snapshot) -> Snapshot:
            old, wanted = snapshot.running_game, (button, game, tuple(players), date, tuple(people))
            untouched = old and old.bookmark.revision == 0 and not snapshot.roster.changes.get(game)
            if old and untouched and self._last_start == (old.record.uid, wanted):
                return snapshot
            rules = switching.rules_of(self.games, game)
            state = rules.deal(rules.start(len(players), options), secrets.randbits(63))
            record = self._journal.create(game, names.tidy(players), options, date)
            colours, shapes = tuple(p.colour for p in people), tuple(p.shape for p in people)
            running = moves.begin(rules, record, state, Bookmark(colours=colours, shapes=shapes, began=time))
            here = snapshot.roster.including(people) if people else snapshot.roster.only(running.people)
            self._last_start = (record.uid, wanted) if button else None
            return replace(switching.switch(self._connection, moves, snapshot, running), roster=here.started(game))

        return self._store(command_id, change)

    def resume(self, game_id: int, date: str | None = None) -> Future[Snapshot]:
        """With a date, it counts as a game of that evening."""

        def change(moves: Moves, snapshot: Snapshot) -> Snapshot:
            if snapshot.running_game and snapshot.running_game.record.id == game_id:
                return snapshot
            if date:
                records.redate(self._connection, game_id, date)
            running = switching.load(self._connection, moves, self.games, game_id, same_prompts=False)
            here = snapshot.roster.including(running.people)
            return replace(switching.switch(self._connection, moves, snapshot, running), roster=here)

        return self._store(None, change)

    def redate(self, game_id: int, date: str) -> Future[Snapshot]:
        """For a game that was left on the table, and goes on in a later evening."""

        def change(_moves: Moves, snapshot: Snapshot) -> Snapshot:
            running = snapshot.running_game
            if running is None or running.record.id != game_id or running.result:
                return snapshot
            records.redate(self._connection, game_id, date)
            return replace(snapshot, running_game=replace(running, record=replace(running.record, date=date)))

        return self._store(None, change)

    def discard(self, game_id: int) -> Future[Snapshot]:
        def change(_moves: Moves, snapshot: Snapshot) -> Snapshot:
            if snapshot.running_game and snapshot.running_game.record.id == game_id:
                raise Outdated("game-on-the-table")
            records.delete(self._connection, game_id)
            return replace(snapshot)

        return self._store(None, change)

    def prefer(self, name: str, value: object) -> Future[Snapshot]:
        def change(_moves: Moves, snapshot: Snapshot) -> Snapshot:
            preferences = {**snapshot.preferences, name: value}
            settings.write(self._connection, "preferences", preferences)
            return replace(snapshot, preferences=preferences)

        return self._store(None, change)

    def write(self, change: Callable[[sqlite3.Connection], T]) -> Future[T]:
        """Change what is stored beside the running game, in turn with play, so that neither locks the other out."""

        def job(_now: float) -> T:
            with saving(self._connection):
                return change(self._connection)

        return self._queue.put(job)

    # What is not stored

    def see(
        self, seat: int | None, sightings: Sequence[Sighting], *, live: bool = False, game_id: int | None = None
    ) -> Future[Snapshot]:
        """Replace what the photos, or else the live camera, have seen in front of one seat."""

        def note(running: RunningGame, _now: float) -> RunningGame:
            if game_id not in (None, running.record.id):
                raise Outdated("moved-on")
            return running.seeing((*(s for s in running.in_view if (s.seat, s.live) != (seat, live)), *sightings))

        return self._note(note)

    def dismiss(self, seat: int | None, cards: Sequence[str]) -> Future[Snapshot]:
        """`cards` are the sightings' handles or cut-outs."""

        def note(running: RunningGame, _now: float) -> RunningGame:
            there = (seen for seen in running.sightings if seen.seat == seat)
            return running.dismissing(seen for seen in there if seen.handle in cards or seen.cutout in cards)

        return self._note(note)

    def entering(self, prompt_id: str, *, active: bool) -> Future[Snapshot]:
        """Someone is typing an answer, so Next leaves the prompt alone. Their page keeps saying so."""

        def note(running: RunningGame, now: float) -> RunningGame:
            others = {other: until for other, until in running.entering.items() if other != prompt_id}
            return replace(running, entering=others | ({prompt_id: now + ENTRY_SECONDS} if active else {}))

        return self._note(note)

    def tell(self, notice: Message) -> Future[Snapshot]:
        return self._queue.put(lambda _now: self._tell(notice))

    def report(self, device: str, status: DeviceStatus | None) -> Future[Snapshot]:
        """None is for a device that has been switched off."""

        return self._queue.put(lambda _now: self._report(device, status))

    # All below runs on the queue's thread.

    def _tell(self, notice: Message) -> Snapshot:
        others = (old for old in self.snapshot.notices if old != notice)
        return self._publish(replace(self.snapshot, notices=(*others, notice)))

    def _report(self, device: str, status: DeviceStatus | None) -> Snapshot:
        devices = {name: known for name, known in {**self.snapshot.devices, device: status}.items() if known}
        return self._publish(replace(self.snapshot, devices=devices))

    def _note(self, note: Callable[[RunningGame, float], RunningGame]) -> Future[Snapshot]:
        return self._queue.put(
            lambda now: self._publish(replace(self.snapshot, running_game=note(self.snapshot.running(), now)))
        )

    def _play(
        self, viewer: Viewer, command_id: str | None, move: Callable[[Moves, RunningGame], RunningGame]
    ) -> Future[Snapshot]:
        def change(moves: Moves, snapshot: Snapshot) -> Snapshot:
            before = snapshot.running_for(viewer)
            after = move(moves, before)
            # A notice outlasts the secret picks, which leave the same prompts open.
            if after.asked.keys() == before.asked.keys():
                return replace(snapshot, running_game=after)
            return replace(snapshot, running_game=after, notices=notices.recent_claims(snapshot, moves.now))

        return self._store(command_id, change)

    def _store(self, command_id: str | None, change: Callable[[Moves, Snapshot], Snapshot]) -> Future[Snapshot]:
        def job(now: float) -> Snapshot:
            # A deadline that could not be saved still comes before whatever arrived after it.
            self._run_out(now)
            with saving(self._connection):
                if command_id is not None and not self._journal.is_new(command_id):
                    return self.snapshot
                moves = Moves(self._journal, now)
                snapshot = seats.without_phones(moves, self.snapshot, change(moves, self.snapshot))
                if snapshot.roster is not self.snapshot.roster:
                    roster.write(self._connection, snapshot.roster)
            return self._publish(snapshot)

        return self._queue.put(job)

    def _publish(self, snapshot: Snapshot) -> Snapshot:
        before, self.snapshot = self.snapshot, snapshot
        for watcher in self._watchers:
            watcher(before, snapshot)
        return snapshot

    def _guard(self, button: str, presser: str | None, now: float, *, repeatable: bool) -> None:
        if presser is not None and button in self._pressed:
            who, when = self._pressed[button]
            if now - when < GUARD_SECONDS and not (repeatable and who == presser):
                raise Outdated(f"{button}-just-pressed")

    def _tend(self, now: float) -> float:
        """Mind the disk, forget stale entries, and keep the timers. It says when it is next due."""
        if now >= self._disk_due:
            self._mind_the_disk(now)
        running = self.snapshot.running_game
        if running and any(until <= now for until in running.entering.values()):
            running = replace(running, entering={key: until for key, until in running.entering.items() if until > now})
            self._publish(replace(self.snapshot, running_game=running))
        try:
            self._run_out(now)
        except NotSaved as failure:
            self._tell(failure.message)
            return now + 1
        self._timekeeper.sync(self.snapshot.running_game)
        return self._timekeeper.save_time_left(self.snapshot.running_game, now)

    def _mind_the_disk(self, now: float) -> None:
        self._disk_due, problem = now + disk.CHECK_SECONDS, disk.warning(self._connection)
        status = DeviceStatus(say("disk"), problem) if problem else None
        if status != self.snapshot.devices.get("disk"):
            self._report("disk", status)

    def _run_out(self, now: float) -> None:
        while running := self._timekeeper.run_out(self.snapshot.running_game, now):
            self._publish(replace(self.snapshot, running_game=running, notices=()))
