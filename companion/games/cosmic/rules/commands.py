"""Carrying out a command, and telling the log about it."""

from dataclasses import replace

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import corrections, flow, history, prompts, zaps
from companion.games.cosmic.rules.asks import Ask, Choice
from companion.games.cosmic.rules.corrections import Change, Fix
from companion.games.cosmic.rules.history import Move, State
from companion.games.cosmic.rules.labels import tell
from companion.play.messages import Message, player
from companion.play.protocol import Answer, Command, Source, Step
from companion.play.refusals import BadInput, NotAllowed, Outdated, parse


def apply(state: State, command: Command) -> State:
    counted = replace(state, count=state.count + 1)
    if isinstance(command, Answer):
        return _answer(counted, _asked(state, command), command)
    fix = parse(corrections.CORRECTION, command.fields)
    return _change(counted, fix) if isinstance(fix, Change) else _correct(counted, fix)


def _asked(state: State, answer: Answer) -> Ask:
    name = answer.key.partition("/")[0]
    for ask in prompts.open_asks(state):
        if prompts.slot(ask.kind, ask.seat) == name and prompts.key(state, ask.kind, ask.seat) == answer.key:
            return ask
    raise Outdated("cosmic.refusal.closed")


def _chosen(ask: Ask, choice: str, source: Source = Source.TABLE) -> Choice:
    if ask.timer and choice == ask.timer.choice and source is Source.CLOCK:
        return Choice(choice, tell(f"deal.{choice}"), ask.timeout)
    if found := ask.find(choice):
        return found
    raise BadInput("cosmic.refusal.no-choice", choice=choice[:60])


def _move(number: int, ask: Ask, choice: Choice) -> Move:
    plain, overruled = zaps.plainly(choice.id), bool(choice.warning)
    return Move(number, ask.kind, ask.seat, plain, choice.label, overruled, choice.cancels, hasty=ask.hasty)


def _refold(state: State, ask: Ask) -> State:
    slot = prompts.slot(ask.kind, ask.seat)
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
    if choice.cancels or choice.before or choice.after:
        return history.insert(state, move, before=choice.before, after=choice.after)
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
        return history.insert(state, move, after=choice.after)
    return history.insert(state, move, before=choice.before or old.number)


def _replace(state: State, old: Move, ask: Ask, choice: Choice) -> State:
    """The new answer takes the old one's number, so it keeps its place among the cards that cancel each other."""
    return history.exchange(state, old, _move(old.number, ask, choice))


def _change(state: State, change: Change) -> State:
    old = state.move(change.move)
    if old is None:
        raise Outdated("cosmic.refusal.too-old")
    if change.seat is not None and change.seat != old.seat:
        raise NotAllowed("cosmic.refusal.not-yours")
    if change.choice is None:
        return replace(state, revising=old.number, rewritten=state.count)
    ask = history.find(flow.asks(history.position_before(state, old.number)), old)
    if ask is None:
        raise BadInput("cosmic.refusal.no-choice", choice=change.choice)
    return _replace(state, old, ask, _chosen(ask, change.choice))


def _correct(state: State, fix: Fix) -> State:
    before = corrections.belongs_before(state.position, fix)
    base = history.position_before(state, before) if before else state.position
    corrected = corrections.correct(base, fix, state.count)
    label = corrections.wording(base, fix)
    move = Move(state.count, history.CORRECTION, getattr(fix, "seat", None), fix.kind, label, fix=fix)
    if before:
        return history.insert(state, move, before=before)
    if state.revising:
        state = replace(state, revising=None, rewritten=state.count)
    return history.extend(state, move, corrected)


def subject(kind: str) -> Message:
    name, _, rest = kind.partition(":")
    if name == "lose":
        return tell("kind.lose", player=player(int(rest)))
    return ALIENS[rest].title if name == "power" else tell(f"kind.{name}")


def line(kind: str, seat: int | None, label: Message) -> Message:
    if seat is None or kind == history.CORRECTION:
        return tell("step.table", subject=subject(kind), answer=label)
    return tell("step.seat", player=player(seat), subject=subject(kind), answer=label)


def describe(before: State, command: Command, after: State) -> Step:
    if isinstance(command, Answer):
        ask = _asked(before, command)
        folding = ask.more and command.choice in (prompts.MORE, prompts.FEWER)
        label = tell(command.choice) if folding else _chosen(ask, command.choice, command.source).label
        seat = None if command.source is Source.CLOCK else ask.seat
        return Step(line(ask.kind, seat, label), seat)
    fix = parse(corrections.CORRECTION, command.fields)
    if not isinstance(fix, Change):
        label = corrections.wording(before.position, fix)
        return Step(line(history.CORRECTION, None, label), getattr(fix, "seat", None))
    move = after.move(fix.move) or before.move(fix.move)
    answer = line(move.kind, move.seat, move.label) if move else tell("kind.correction")
    return Step(tell("step.changed" if fix.choice else "step.reopened", answer=answer), fix.seat)
