"""Everything that moves a running game on. Each writes the journal, inside the caller's transaction."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import StrictInt, StrictStr, TypeAdapter

from companion.play.messages import Message, clauses, players, say
from companion.play.protocol import Answer, Command, Correction, Ending, Game, Prompt, Source, Step
from companion.play.refusals import BadInput, NotAllowed, Outdated, parse
from companion.table.keys import Role, Viewer
from companion.table.moments import with_moments
from companion.table.running_game import RunningGame
from companion.table.storage.journal import Bookmark, Journal
from companion.table.storage.records import Record

# A longer wait between two steps was a break, and does not count as play.
LONGEST_THOUGHT_SECONDS = 600
# For so long, a seat may take back its own step that started a clock.
SLIP_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Moves:
    journal: Journal
    # When the command entered the queue.
    now: float

    def begin(self, rules: Game[Any], record: Record, state: object, bookmark: Bookmark | None = None) -> RunningGame:
        bookmark = bookmark or Bookmark()
        self.journal.append(record.id, 0, Step(say("step.started")), rules, state)
        return self._arrive(RunningGame(rules, record, state, bookmark, {}, None, None, None), bookmark, state)

    def resume(self, rules: Game[Any], record: Record, *, same_prompts: bool) -> RunningGame:
        bookmark = self.journal.bookmark(record.id)
        if not same_prompts:
            bookmark = replace(bookmark, prompt_ids={})
        state = self.journal.state(record.id, bookmark.position, rules)
        return self._arrive(
            RunningGame(rules, record, state, bookmark, {}, None, None, None), bookmark, state, back=True
        )

    def save(self, running: RunningGame) -> None:
        stored = replace(running.bookmark, timers=running.bookmark.timers.stopped(self.now))
        self.journal.mark(running.record, stored, running.result)

    def answer(self, running: RunningGame, viewer: Viewer, prompt_id: str, choice: str) -> RunningGame:
        prompt = running.asked.get(prompt_id)
        if prompt is None:
            raise Outdated("prompt-closed")
        _check_choice(viewer, prompt, choice)
        return self._step(_overruling_camera(running, prompt, choice), _answer(running, viewer, prompt, choice))

    def next(self, running: RunningGame, viewer: Viewer, answers: Mapping[str, str]) -> RunningGame:
        shown = running.prompts
        chosen = [(prompt, answers[prompt_id]) for prompt_id, prompt in shown.items() if prompt_id in answers]
        for prompt, choice in chosen:
            _check_choice(viewer, prompt, choice)
            if not prompt.routine:
                raise BadInput("not-for-next")
        busy = running.busy
        state, asked, steps = running.state, list(running.asked.values()), []
        for prompt, choice in chosen:
            # An earlier answer may have closed it, or changed what the option means.
            if prompt.seat not in busy and any(_means_the_same(prompt, still, choice) for still in asked):
                command = replace(_answer(running, viewer, prompt, choice), by_next=True)
                before, state = state, running.rules.apply(state, command)
                steps.append(running.rules.describe(before, command, state))
                asked = list(running.rules.prompts(state))
        if not steps:
            raise Outdated("next-mid-entry" if busy else "next-closed")
        text = say("step.next", answers=clauses(step.text for step in steps))
        moments = tuple(moment for step in steps for moment in step.moments)
        together = Step(text, viewer.seat, any(step.reveal for step in steps), moments=moments)
        return self._record(running, steps[0] if len(steps) == 1 else together, state)

    def correct(self, running: RunningGame, viewer: Viewer, fields: Mapping[str, object]) -> RunningGame:
        _check_speaker(viewer, fields.get("seat"))
        if running.called_off:
            raise Outdated("game-ended")
        return self._step(running, Correction(_with_value(running, fields), _source(viewer)))

    def end(self, running: RunningGame, ending: Ending, winners: Sequence[int]) -> RunningGame:
        """Only an awarded game takes its winners from the players."""
        if running.result:
            raise Outdated("game-ended")
        standing = running.rules.standing(running.state)
        for seat in winners:
            check_seat(running, seat)
        if ending is Ending.SCORED and not standing.winners:
            raise Outdated("not-scorable")
        if ending is Ending.AWARDED and not winners:
            raise BadInput("no-winner")
        won = {Ending.SCORED: standing.winners, Ending.AWARDED: tuple(sorted(set(winners))), Ending.ABANDONED: ()}
        result = replace(standing, winners=won[ending], ending=ending, cause=None)
        text = say(f"step.ended-{ending}", players=players(result.winners))
        return self._record(running, Step(text, result=result), running.state)

    def run_out(self, running: RunningGame, name: str) -> RunningGame:
        prompt, timer = next((p, p.timer) for p in running.asked.values() if p.timer and p.timer.name == name)
        command = Answer(prompt.key, timer.choice, Source.CLOCK)
        state = running.rules.apply(running.state, command)
        # It is no seat's step, so that only the table can take it back.
        return self._record(running, replace(running.rules.describe(running.state, command, state), seat=None), state)

    def pause(self, running: RunningGame, *, paused: bool) -> RunningGame:
        if not running.timers:
            raise Outdated("no-clock")
        bookmark = running.bookmark
        timers = replace(bookmark.timers, paused=paused).running(running.timers, self.now, bookmark.position)
        running = replace(running, bookmark=replace(bookmark, timers=timers))
        self.save(running)
        return running

    def undo(self, running: RunningGame, viewer: Viewer, revision: int) -> RunningGame:
        step = _check_step(running, viewer, revision, running.undo, "nothing-to-undo")
        earlier = [at for at in self.journal.positions(running.record.id) if at < running.bookmark.position]
        if step.reveal:
            # Everyone has seen those picks, so no further undo may bring them back either.
            seats, forget = range(len(running.record.players)), running.rules.unreveal or running.rules.withdraw
            earlier = self._forget(running, self._since_reveal(running, earlier), seats, forget)
        return replace(self._go_to(running, viewer, earlier[-1]), undone=(*running.undone, step))

    def redo(self, running: RunningGame, viewer: Viewer, revision: int) -> RunningGame:
        _check_step(running, viewer, revision, running.redo, "nothing-to-redo")
        positions = self.journal.positions(running.record.id)
        return self._go_to(running, viewer, positions[positions.index(running.bookmark.position) + 1])

    def withdraw(self, running: RunningGame, seat: int) -> RunningGame:
        """Take a seat's secrets out of every state that undo or redo could show to whoever claims it."""
        here, positions = running.bookmark.position, self.journal.positions(running.record.id)
        earlier = self._since_reveal(running, [at for at in positions if at <= here])
        kept = self._forget(running, earlier + [at for at in positions if at > here], [seat], running.rules.withdraw)
        position = max(at for at in kept if at <= here)
        state = self.journal.state(running.record.id, position, running.rules)
        revision = running.bookmark.revision + (state != running.state)
        return self._arrive(running, replace(running.bookmark, position=position, revision=revision), state)

    def _since_reveal(self, running: RunningGame, positions: list[int]) -> list[int]:
        for index in reversed(range(len(positions))):
            if self.journal.step(running.record.id, positions[index]).reveal:
                return positions[index:]
        return positions

    def _forget(
        self, running: RunningGame, positions: Sequence[int], seats: Sequence[int], forget: Callable[[Any, int], Any]
    ) -> list[int]:
        """Withdraw secrets from stored states, drop those seats' steps that then change nothing, and give the rest."""
        game_id, rules = running.record.id, running.rules
        kept, previous, touched = [], None, False
        for position in positions:
            try:
                state = stored = self.journal.state(game_id, position, rules)
            except Outdated:
                # A damaged state can show nobody anything.
                kept.append(position)
                continue
            for seat in seats:
                state = forget(state, seat)
            touched |= state != stored
            if touched and state == previous and self.journal.step(game_id, position).seat in seats:
                self.journal.drop(game_id, position)
                continue
            if state != stored:
                self.journal.store(game_id, position, rules, state)
            kept.append(position)
            previous = state
        return kept

    def _step(self, running: RunningGame, command: Command) -> RunningGame:
        state = running.rules.apply(running.state, command)
        return self._record(running, running.rules.describe(running.state, command, state), state)

    def _record(self, running: RunningGame, step: Step, state: object) -> RunningGame:
        old = running.bookmark
        self.journal.append(running.record.id, old.position + 1, replace(step, moments=()), running.rules, state)
        thought = min(self.now - (running.last_step_at or self.now), LONGEST_THOUGHT_SECONDS)
        bookmark = replace(old, position=old.position + 1, revision=old.revision + 1, played=old.played + thought)
        after = self._arrive(replace(running, last_step_at=self.now), bookmark, state)
        running = with_moments(running, step, after, self.now)
        # A sighting that has been used is kept for an undo, but not for so long that it could speak up rounds later.
        if step.reveal:
            advised = running.advised
            return replace(running, in_view=tuple(s for s in running.in_view if s.live or s in advised))
        return running

    def _go_to(self, running: RunningGame, viewer: Viewer, position: int) -> RunningGame:
        running = replace(running, moments=())
        state = self.journal.state(running.record.id, position, running.rules)
        bookmark = replace(running.bookmark, position=position, revision=running.bookmark.revision + 1)
        if viewer.role is Role.TABLE:
            return self._arrive(running, bookmark, state, back=True)
        # Only the table pauses a clock or gives it more time, so after a seat's undo it runs on.
        after = self._arrive(running, bookmark, state)
        alarm = running.alarm(self.now)
        stopped = alarm and not alarm.paused and after.alarm(self.now) is None
        if alarm and stopped and alarm.seconds - alarm.remaining_ms / 1000 > SLIP_SECONDS:
            raise NotAllowed("not-your-clock")
        return after

    def _arrive(self, running: RunningGame, bookmark: Bookmark, state: object, *, back: bool = False) -> RunningGame:
        game_id, position = running.record.id, bookmark.position
        step = self.journal.step(game_id, position)
        result = step.result or running.rules.result(state)
        if result:
            colours = bookmark.colours or running.rules.colours(state)
            result = replace(result, colours=colours, shapes=bookmark.shapes, began=bookmark.began)
        # A prompt that stays open keeps its id. Any other gets one that was never used.
        asked, issued = {}, bookmark.issued
        for prompt in () if step.result else running.rules.prompts(state):
            issued += prompt.key not in bookmark.prompt_ids
            asked[bookmark.prompt_ids.get(prompt.key, f"{game_id}-{issued}")] = prompt
        named = [prompt.timer for prompt in asked.values() if prompt.timer]
        timers = (bookmark.timers.brought_back if back else bookmark.timers.running)(named, self.now, position)
        ids = {prompt.key: prompt_id for prompt_id, prompt in asked.items()}
        positions = self.journal.positions(game_id)
        later = next((at for at in positions if at > position), None)
        running = replace(
            running,
            private_notices=_still_true(running, state) if asked.keys() == running.asked.keys() else {},
            record=replace(running.record, options={**running.record.options, **running.rules.options(state)}),
            state=state,
            bookmark=replace(bookmark, prompt_ids=ids, issued=issued, timers=timers),
            asked=asked,
            result=result,
            undo=step if position > positions[0] else None,
            redo=None if later is None else self.journal.step(game_id, later),
            undone=(),
            opened={prompt_id: running.opened.get(prompt_id, self.now) for prompt_id in asked},
        ).seeing(running.in_view)
        self.save(running)
        return running


@dataclass(frozen=True, slots=True)
class _Difference:
    kind: StrictStr
    seat: StrictInt
    by: StrictInt


_DIFFERENCE = TypeAdapter(_Difference)


def _with_value(running: RunningGame, fields: Mapping[str, object]) -> Mapping[str, object]:
    """A correction `by` a difference, as the one that sets the number. Differences add up in whatever order."""
    if "by" not in fields or "value" in fields:
        return fields
    difference = parse(_DIFFERENCE, fields)
    check_seat(running, difference.seat)
    count = running.rules.counts(running.state, difference.seat).get(difference.kind)
    if count is None:
        raise BadInput("not-a-count", kind=difference.kind[:40])
    return {name: value for name, value in fields.items() if name != "by"} | {"value": count + difference.by}


def _still_true(running: RunningGame, state: object) -> dict[int, Message]:
    """The private notices of the seats whose secrets are the same in the next state."""
    secret = running.rules.secret
    return {
        seat: notice
        for seat, notice in running.private_notices.items()
        if secret(state, seat) == secret(running.state, seat)
    }


def check_seat(running: RunningGame, seat: int) -> None:
    if seat not in range(len(running.record.players)):
        raise BadInput("no-such-seat", seat=seat, last=len(running.record.players) - 1)


def _check_speaker(viewer: Viewer, seat: object) -> None:
    if not viewer.speaks_for(seat):
        raise NotAllowed("not-your-seat")


def _check_choice(viewer: Viewer, prompt: Prompt, choice: str) -> None:
    _check_speaker(viewer, prompt.seat)
    if prompt.option(choice) is None:
        raise BadInput("no-such-option", choice=choice[:100])


def _check_step(running: RunningGame, viewer: Viewer, revision: int, step: Step | None, nothing: str) -> Step:
    if revision != running.bookmark.revision:
        raise Outdated("moved-on")
    if step is None:
        raise Outdated(nothing)
    if not viewer.speaks_for(step.seat):
        raise NotAllowed("not-your-step")
    return step


def _means_the_same(shown: Prompt, now: Prompt, choice: str) -> bool:
    if now.key != shown.key:
        return False
    was, still = shown.option(choice), now.option(choice)
    return was is not None and still is not None and still.subject == was.subject


def _source(viewer: Viewer) -> Source:
    return Source.TABLE if viewer.role is Role.TABLE else Source.SEAT


def _answer(running: RunningGame, viewer: Viewer, prompt: Prompt, choice: str) -> Answer:
    seen = {key: suggestion.choice for key, suggestion in running.advice.suggestions.items()}
    return Answer(prompt.key, choice, _source(viewer), seen)


def _overruling_camera(running: RunningGame, prompt: Prompt, choice: str) -> RunningGame:
    """A sighting that a person has answered against is not offered again."""
    seen = running.advice.suggestions.get(prompt.key)
    # What the camera went on to suggest would give a secret answer away.
    if seen is None or seen.choice == choice or prompt.secret:
        return running
    return running.dismissing([seen.sighting])
