"""Each command, as the log and the Undo button tell it."""

from companion.games.race.rules import corrections
from companion.games.race.rules.commands import find
from companion.games.race.rules.corrections import CatchUp, Change, HideScores
from companion.games.race.rules.phases.consume import BUILD
from companion.games.race.rules.prompts import ACTION, CANCEL, DRAFT, HAND, LAST_LOOK, OVERRUN
from companion.games.race.rules.state import State
from companion.games.race.rules.timeline import Asked, timeline
from companion.games.race.rules.turn import PLACEMENTS, Topic
from companion.play.messages import Message, clauses, player, say
from companion.play.protocol import Answer, Command, Source, Step


def describe(before: State, command: Command, after: State) -> Step:
    if after.round.number > before.round.number and after.round.picks:
        picks = (
            say(
                "race.step.said",
                player=player(seat),
                answer=say("race.list", items=tuple(a.label for a in pick.actions)),
            )
            for seat, pick in enumerate(after.round.picks)
        )
        return Step(say("race.step.reveal", n=after.round.number, picks=clauses(picks)), reveal=True)
    if isinstance(command, Answer):
        return _answer(before, command, after)
    match corrections.read(before, command.fields):
        case HideScores(hidden=hidden):
            return Step(say("race.step.scores-hidden" if hidden else "race.step.scores-shown"))
        case Change(question=key, choice=choice):
            return _decision(before, key, choice, after)
        case CatchUp(seat=int(seat)):
            return Step(say("race.step.caught-up", player=player(seat)), seat)
        case CatchUp():
            return Step(say("race.step.table-caught-up", n=after.round.number))
        case edit:
            return Step(corrections.describe(before, edit), edit.seat)


def answer_label(asked: Asked) -> Message:
    """The answer that stands, or is suggested."""
    if asked.slot.topic in (*PLACEMENTS, Topic.CONSUME):
        return asked.outcome.headline
    label = next(option.label for option in asked.question.options() if option.id == asked.question.choice)
    if asked.slot.topic is Topic.SALE:
        return say("race.sale-of", world=label)
    return say("race.windfall-on", worlds=label) if asked.slot.topic is Topic.WINDFALL else label


def _answer(before: State, answer: Answer, after: State) -> Step:
    kind, *rest = answer.key.split("/")
    if kind in (LAST_LOOK, OVERRUN):
        return Step(say(f"race.step.{answer.choice}"))
    if kind not in (ACTION, HAND, DRAFT):
        return _decision(before, answer.key, answer.choice, after)
    seat = int(rest[0])
    if kind == ACTION:
        return Step(say(f"race.step.pick{'-by-table' * (answer.source is Source.TABLE)}", player=player(seat)), seat)
    if kind == HAND:
        return Step(say("race.step.hand", player=player(seat), n=int(answer.choice)), seat)
    if answer.choice == CANCEL:
        return Step(say("race.step.plan-dropped", player=player(seat)), seat)
    return _decision(before, rest[1], BUILD, after)


def _decision(before: State, key: str, choice: str, after: State) -> Step:
    asked = find(before, key)
    seat = asked.slot.seat
    if choice == BUILD and any(draft.slot == asked.slot for draft in after.drafts):
        return Step(say("race.step.planning", player=player(seat)), seat)
    label = answer_label(timeline(after).find(key) or asked)
    if asked.question.given:
        return Step(say("race.step.changed", player=player(seat), answer=label), seat)
    return Step(say("race.step.said", player=player(seat), answer=label), seat)
