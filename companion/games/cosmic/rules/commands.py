"""Carrying out a command, and telling the log about it."""

from dataclasses import replace

from companion.games.cosmic.rules import corrections, face_down, flow, history, moments, prompts, zaps
from companion.games.cosmic.rules.asks import Ask, Choice
from companion.games.cosmic.rules.corrections import Change, Fix
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.history import Move, State
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.phases import deal
from companion.games.cosmic.rules.subjects import Topic
from companion.play.messages import Message, clauses, player
from companion.play.protocol import Answer, Command, Source, Step
from companion.play.refusals import BadInput, NotAllowed, Outdated, parse


def apply(state: State, command: Command) -> State:
    if isinstance(command, Answer) and (unrevealed := _face_down(state, _asked(state, command), command)):
        return unrevealed
    counted = replace(state, count=state.count + 1)
    if isinstance(command, Answer):
        after, changes_past = _answer(counted, _asked(state, command), command), state.revising is not None
    elif isinstance(fix := parse(corrections.CORRECTION, command.fields), Change):
        after, changes_past = _change(counted, fix), True
    else:
        after, changes_past = _correct(counted, fix, from_seat=command.source is Source.SEAT), False
    if command.source is Source.SEAT and _touches_clock(state, after, changes_past=changes_past):
        raise NotAllowed("cosmic.refusal.clock")
    return after


def _face_down(state: State, ask: Ask, answer: Answer) -> State | None:
    """The state after an answer that lays a card face down or turns the cards up, or None for any other."""
    if ask.kind == face_down.REVEAL:
        return _reveal(state, swapped=_chosen(ask, answer.choice).id == face_down.SWAPPED)
    if not face_down.is_secret(state, ask) or not face_down.is_hidden(
        state, ask, choice := _chosen(ask, answer.choice)
    ):
        return None
    unseen = answer.source is Source.SEAT
    state = face_down.lay(state, ask, choice, unseen=unseen)
    # The table enters cards that it can see, so it need not wait for a power.
    waits = (unseen and face_down.held_up(state)) or face_down.may_bluff(state)
    return _reveal(state) if ask.kind == face_down.CARD and face_down.all_in(state) and not waits else state


def _reveal(state: State, *, swapped: bool = False) -> State:
    cards, state = face_down.turned_up(state, swapped=swapped), state.with_laid(())
    for card in cards:
        ask = next((ask for ask in state.asks if ask.topic == card.topic), None)
        if ask and ask.find(card.choice):
            state = _answer(replace(state, count=state.count + 1), ask, Answer("", card.choice))
    return state


def _touches_clock(before: State, after: State, *, changes_past: bool) -> bool:
    """Whether a command takes back "Time ran out", or stops or restarts the deal clock other than by playing on."""
    was, now = before.position.encounter, after.position.encounter
    if was.number != now.number:
        return False
    for move in before.standing:
        if move.choice == deal.TIME_UP and (after.move(move.number) != move or after.revising == move.number):
            return True
    if not changes_past:
        return False
    if was.stage is Stage.DEAL:
        return now.stage is not Stage.DEAL or after.revising is not None
    has_run = any(move.topic.kind == "deal" for move in before.standing)
    return has_run and now.stage is Stage.DEAL


def _asked(state: State, answer: Answer) -> Ask:
    if ask := prompts.open_asks(state).get(answer.key):
        return ask
    raise Outdated("cosmic.refusal.closed")


def _chosen(ask: Ask, choice: str, source: Source = Source.TABLE) -> Choice:
    if ask.timer and choice == ask.timer.choice and source is Source.CLOCK:
        return Choice(choice, tell(f"deal.{choice}"), ask.timeout)
    if found := ask.find(choice):
        return found
    raise BadInput("cosmic.refusal.no-choice", choice=choice[:60])


def _move(number: int, ask: Ask, choice: Choice) -> Move:
    move = Move(number, ask.topic, zaps.stored_id(choice), choice.label, choice.subject)
    return replace(move, overruled=bool(choice.warning), cancels=choice.cancels, closes_fleet=ask.closes_fleet)


def _refold(state: State, ask: Ask) -> State:
    slot = ask.topic.slot
    return replace(state, unfolded={**state.unfolded, slot: state.unfolded.get(slot, 0) + 1})


def _answer(state: State, ask: Ask, answer: Answer) -> State:
    if ask.more and answer.choice in (prompts.MORE, prompts.FEWER):
        return _refold(state, ask)
    choice = _chosen(ask, answer.choice, answer.source)
    if prompts.is_unfolded(state, ask):
        state = _refold(state, ask)
    if revised := state.move(state.revising):
        return _revise(state, revised, ask, choice)
    move = _move(state.count, ask, choice)
    if choice.after:
        return history.insert_after(state, move, choice.after)
    if choice.cancels or choice.before:
        return history.insert_before(state, move, choice.before)
    if ask.timer and ask.timer.alarm and choice.id == ask.timer.choice:
        state = replace(state, timeouts=state.timeouts + 1)
    return history.extend(state, move, flow.answer(state.position, ask, choice.effect, move.number))


def _revise(state: State, old: Move, ask: Ask, choice: Choice) -> State:
    if ask.kind == prompts.REVISE:
        if choice.id == "remove":
            return history.exchange(state, old, None)
        return replace(state, revising=None, rewritten=state.count)
    if history.find([ask], old) and ask.kind not in (*history.CARDS, "reinforce"):
        return _replace(state, old, ask, choice)
    move = _move(state.count, ask, choice)
    if choice.after:
        return history.insert_after(state, move, choice.after)
    return history.insert_before(state, move, choice.before or old.number)


def _replace(state: State, old: Move, ask: Ask, choice: Choice) -> State:
    """The new answer takes the old one's number, so it keeps its place among the cards that cancel each other."""
    return history.exchange(state, old, _move(old.number, ask, choice))


def _change(state: State, change: Change) -> State:
    old = state.move(change.move)
    if old is None:
        raise Outdated("cosmic.refusal.too-old")
    if change.seat is not None and change.seat != old.topic.seat:
        raise NotAllowed("cosmic.refusal.not-yours")
    if change.choice is None:
        return replace(state, revising=old.number, rewritten=state.count)
    ask = history.find(flow.asks(history.position_before(state, old.number)), old)
    if ask is None:
        raise BadInput("cosmic.refusal.no-choice", choice=change.choice)
    return _replace(state, old, ask, _chosen(ask, change.choice))


def alternatives(state: State, number: int) -> tuple[tuple[Choice, ...], tuple[Choice, ...]]:
    """The usual and the rare choices that an earlier answer can be changed to."""
    move = state.move(number)
    ask = move and history.find(flow.asks(history.position_before(state, number)), move)
    return (ask.usual, ask.rare) if ask else ((), ())


def _correct(state: State, fix: Fix, *, from_seat: bool) -> State:
    before = corrections.belongs_before(state.position, fix)
    base = history.position_before(state, before) if before else state.position
    corrected = corrections.correct(base, fix, state.count, from_seat=from_seat)
    label = corrections.wording(base, fix)
    topic = Topic(history.CORRECTION, corrections.seat_of(fix))
    move = Move(state.count, topic, fix.kind, label, fix=fix, from_seat=from_seat)
    if before:
        return history.insert_before(state, move, before)
    if state.revising:
        state = replace(state, revising=None, rewritten=state.count)
    return history.extend(state, move, corrected)


def line(topic: Topic, label: Message) -> Message:
    if topic.seat is None or topic.kind == history.CORRECTION:
        return tell("step.table", subject=prompts.heading(topic), answer=label)
    return tell("step.seat", player=player(topic.seat), subject=prompts.heading(topic), answer=label)


def describe(before: State, command: Command, after: State) -> Step:
    return replace(_step(before, command, after), moments=moments.between(before.position, after.position))


def _face_down_step(before: State, ask: Ask, choice: Choice, after: State) -> Step:
    if ask.kind != face_down.REVEAL and not face_down.is_hidden(before, ask, choice):
        return Step(line(ask.topic, choice.label), ask.seat)
    if shown := [move for move in after.standing if move.number > before.count]:
        return Step(clauses(line(move.topic, move.label) for move in shown), reveal=True)
    return Step(line(ask.topic, choice.label if choice is face_down.TAKE_BACK else tell("face-down.laid")), ask.seat)


def _step(before: State, command: Command, after: State) -> Step:
    if isinstance(command, Answer):
        ask = _asked(before, command)
        if ask.kind == face_down.REVEAL or face_down.is_secret(before, ask):
            return _face_down_step(before, ask, _chosen(ask, command.choice), after)
        folding = ask.more and command.choice in (prompts.MORE, prompts.FEWER)
        label = tell(command.choice) if folding else _chosen(ask, command.choice, command.source).label
        seat = None if command.source is Source.CLOCK else ask.seat
        return Step(line(replace(ask.topic, seat=seat), label), seat)
    fix = parse(corrections.CORRECTION, command.fields)
    if not isinstance(fix, Change):
        label = corrections.wording(before.position, fix)
        return Step(line(Topic(history.CORRECTION, None), label), corrections.seat_of(fix))
    move = after.move(fix.move) or before.move(fix.move)
    answer = line(move.topic, move.label) if move else tell("kind.correction")
    return Step(tell("step.changed" if fix.choice else "step.reopened", answer=answer), fix.seat)
