"""The moments that screens are told of. None is stored, so no undo, redo or restart can bring one back."""

from dataclasses import replace

from companion.play.messages import player, players, say
from companion.play.protocol import WIN, Ending, Moment, Result, Step
from companion.table.running_game import RunningGame, Told

# More than any screen could still be showing or have waiting.
KEPT = 8


def with_moments(before: RunningGame, step: Step, after: RunningGame, now: float) -> RunningGame:
    new = list(step.moments)
    won_before = before.result.winners if before.result else ()
    if after.result and after.result.winners and after.result.winners != won_before:
        new.append(_win(after.result))
    if not new:
        return after
    told = (Told(after.record.id, after.bookmark.revision, index, now, moment) for index, moment in enumerate(new))
    return replace(after, moments=(*before.moments, *told)[-max(KEPT, len(new)) :])


def _win(result: Result) -> Moment:
    first, *others = result.winners
    verdict = (
        say("result.shared", players=players(result.winners)) if others else say("result.wins", player=player(first))
    )
    if result.ending is Ending.AWARDED:
        return Moment(WIN, verdict, subject=result)
    ranked = sorted(enumerate(result.scores), key=lambda entry: (entry[0] not in result.winners, -entry[1]))
    scores = tuple(say("moment.score", player=player(seat), score=score) for seat, score in ranked)
    return Moment(WIN, verdict, say("moment.win", verdict=verdict, scores=scores), subject=result)
