"""Key presses become answers. The options say which keys choose them, so nothing here knows a rule."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from companion.play.messages import Message, player, say
from companion.play.protocol import Option, Prompt
from companion.play.refusals import Refusal
from companion.table.keys import TABLE, Role, Viewer
from companion.table.running_game import RunningGame
from companion.table.snapshot import Snapshot
from companion.table.table import GUARD_SECONDS, Table
from hardware.keys import NEXT, OK, TABLE_COLUMN, UNDO, Press

# OK also accepts suggestions, so it may be held by accident. That must not change a pick that is made minutes later.
SHIFT_SECONDS = 10


def prompt_for(running: RunningGame, seat: int, key: int) -> tuple[str, Prompt] | None:
    """The prompt that one of a seat's action keys answers now, with its id."""
    own = ((prompt_id, prompt) for prompt_id, prompt in running.asked.items() if prompt.seat == seat)
    return next((found for found in own if any(key in option.keys for option in found[1].keyed)), None)


def shifts(running: RunningGame, seat: int) -> Message | None:
    """What holding OK does for this seat now, if anything."""
    return next((prompt.shifts for prompt in running.asked.values() if prompt.seat == seat and prompt.shifts), None)


def needs_holding(option: Option) -> bool:
    """Where a screen would ask "Do it anyway?", a key is held."""
    return option.hold or option.warning is not None


def okayed(running: RunningGame, seat: int) -> dict[str, str]:
    """What a seat's OK key accepts: the seat's suggestions, or else the only thing that a tap on a key could say."""
    viewer = Viewer(Role.SEAT, seat)
    if suggested := running.suggestions(viewer):
        return suggested
    for prompt_id, prompt in running.prompts_for(viewer).items():
        keyed = [option for option in prompt.keyed if option.keys and not option.hold]
        if prompt.required and not prompt.secret and len(keyed) == 1 and not keyed[0].warning:
            return {prompt_id: keyed[0].id}
    return {}


class _Typed(NamedTuple):
    """What a seat has pressed towards an answer."""

    prompt_id: str | None = None
    keys: tuple[int, ...] = ()
    # How often OK was held before them.
    shift: int = 0
    # When it was last held.
    shifted_at: float = 0

    def chooses(self, option: Option) -> bool:
        same_keys = option.keys == self.keys if self.shift else sorted(option.keys) == sorted(self.keys)
        return option.shift == self.shift and same_keys


class KeyBridge:
    """`heard(seat)` is called for each press that counts, and is not told which key it was."""

    def __init__(self, table: Table, heard: Callable[[int], None]) -> None:
        self._table, self._heard = table, heard
        self._presses: dict[int, _Typed] = {}
        # The pins and the pods are read on different threads.
        self._lock = threading.Lock()
        table.watch(self._forget_withdrawn)

    def press(self, press: Press) -> None:
        with self._lock:
            running = self._table.snapshot.running_game
            if running is None:
                return
            if press.key.column < TABLE_COLUMN:
                self._choose(running, press)
            elif press.held:
                if press.key.column == OK:
                    self._shift(running, press)
            elif press.key.column == OK:
                self._okay(running, press)
            elif press.key == NEXT:
                shown = _open_by(press.at, running, running.suggestions(TABLE))
                self._watch(self._table.next(TABLE, None, shown, presser="keys"))
            elif press.key == UNDO:
                self._watch(self._table.undo(TABLE, None, running.bookmark.revision, presser="keys"))

    def _forget_withdrawn(self, earlier: Snapshot, later: Snapshot) -> None:
        """After an undo, the first press of a new pair must not join the last press of the old one."""
        if earlier.running_game and later.running_game:
            for prompt_id, prompt in later.running_game.asked.items():
                before = earlier.running_game.asked.get(prompt_id)
                if before and before.answered and not prompt.answered and prompt.seat is not None:
                    with self._lock:
                        self._presses.pop(prompt.seat, None)

    def _choose(self, running: RunningGame, press: Press) -> None:
        seat, key = press.key
        found = prompt_for(running, seat, key)
        if found is None:
            return
        prompt_id, prompt = found
        if press.at < running.opened[prompt_id]:
            if not press.held:
                self._table.tell(say("keys.too-late", player=player(seat)))
            return
        # The last player's second press of a key must not become their pick for the round after.
        if prompt.secret and press.at - running.opened[prompt_id] < GUARD_SECONDS:
            return
        typed = self._typed(press, prompt_id)
        if not press.held:
            longest = max(len(option.keys) for option in prompt.options if option.shift == typed.shift)
            self._presses[seat] = typed = typed._replace(keys=(*typed.keys, key)[-longest:])
            self._heard(seat)
        elif typed.keys[-1:] != (key,):
            return
        chosen = next(filter(typed.chooses, prompt.options), None)
        if chosen and needs_holding(chosen) == press.held:
            self._answer(seat, prompt_id, chosen)
        elif chosen and not press.held and not prompt.secret:
            if chosen.warning:
                self._table.tell(say("keys.hold-to-overrule", player=player(seat), warning=chosen.warning))
            else:
                self._table.tell(say("keys.hold", player=player(seat), choice=chosen.label))

    def _typed(self, press: Press, prompt_id: str) -> _Typed:
        typed = self._presses.get(press.key.row, _Typed())
        lapsed = typed.shift and press.at - typed.shifted_at > SHIFT_SECONDS
        return typed if typed.prompt_id == prompt_id and not lapsed else _Typed(prompt_id)

    def _shift(self, running: RunningGame, press: Press) -> None:
        """Each hold of OK goes on to the next shift that an option has, and after the last back to none."""
        seat = press.key.row
        for prompt_id, prompt in running.asked.items():
            offered = {option.shift for option in prompt.keyed} if prompt.seat == seat and prompt.shifts else set()
            if any(offered) and press.at >= running.opened[prompt_id]:
                later = (shift for shift in offered if shift > self._typed(press, prompt_id).shift)
                self._presses[seat] = typed = _Typed(prompt_id, shift=min(later, default=0), shifted_at=press.at)
                self._heard(seat)
                if typed.shift and (chosen := next(filter(typed.chooses, prompt.options), None)):
                    self._answer(seat, prompt_id, chosen)
                return

    def _answer(self, seat: int, prompt_id: str, chosen: Option) -> None:
        # A shift serves one answer.
        if chosen.shift:
            del self._presses[seat]
        self._watch(self._table.answer(Viewer(Role.SEAT, seat), None, prompt_id, chosen.id))

    def _okay(self, running: RunningGame, press: Press) -> None:
        seat = press.key.row
        # A doubled press must not also accept whatever the first one brought up.
        answers = _open_by(press.at - GUARD_SECONDS, running, okayed(running, seat))
        if not answers:
            return
        self._heard(seat)
        viewer, (prompt_id, choice) = Viewer(Role.SEAT, seat), next(iter(answers.items()))
        if running.asked[prompt_id].routine:
            self._watch(self._table.next(viewer, None, answers))
        else:
            self._watch(self._table.answer(viewer, None, prompt_id, choice))

    def _watch(self, command: Future[Snapshot]) -> None:
        """A key has no screen of its own, so the table's says why it was refused."""

        def show_refusal(done: Future[Snapshot]) -> None:
            if isinstance(refusal := done.exception(), Refusal):
                self._table.tell(refusal.message)

        command.add_done_callback(show_refusal)


def _open_by(moment: float, running: RunningGame, answers: dict[str, str]) -> dict[str, str]:
    return {prompt_id: choice for prompt_id, choice in answers.items() if running.opened[prompt_id] <= moment}
