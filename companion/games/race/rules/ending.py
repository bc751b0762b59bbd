"""The end of the game: whether it is near, whether it has come, and who has won."""

from collections.abc import Sequence
from enum import StrEnum

from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.plans import best_gain
from companion.games.race.rules.scoring import score_of, tiebreak
from companion.games.race.rules.state import State
from companion.games.race.rules.timeline import Timeline, timeline
from companion.play.messages import Message, players, say, verbatim
from companion.play.protocol import Result

CHIPS_A_PLAYER = 12
FULL_TABLEAU = 12


class Stage(StrEnum):
    PLAYING = "playing"
    # The round is over, and only the picks are awaited.
    PICKING = "picking"
    OVERRUN = "overrun"
    LAST_LOOK = "last-look"
    TIE_BREAK = "tie-break"
    FINISHED = "finished"


def pool(empires: Sequence[Empire]) -> int:
    """Everyone is paid in full even when it runs out."""
    return max(0, CHIPS_A_PLAYER * len(empires) - sum(empire.chips for empire in empires))


def reasons(empires: Sequence[Empire]) -> list[str]:
    full = any(len(empire.tableau) >= FULL_TABLEAU for empire in empires)
    return ["tableau"] * full + ["pool"] * (pool(empires) == 0)


def ends(line: Timeline) -> bool:
    return line.current.round.verdict in ("looking", "end")


def overrun(line: Timeline) -> bool:
    """A changed answer has shown that the game ended with the round before this one."""
    return any(played.round.verdict is None and reasons(played.stages[-1]) for played in line.rounds[-2:-1])


def leaders(empires: Sequence[Empire]) -> list[int]:
    totals = [score_of(empire).total for empire in empires]
    return [seat for seat, total in enumerate(totals) if total == max(totals)]


def winners(empires: Sequence[Empire]) -> list[int]:
    tied = {seat: tiebreak(empires[seat]) for seat in leaders(empires)}
    return [seat for seat, held in tied.items() if held == max(tied.values())]


def yet_to_count(line: Timeline) -> list[int]:
    tied = leaders(line.empires)
    return [seat for seat in tied if len(tied) > 1 and seat not in line.current.round.counted]


def stage(line: Timeline) -> Stage:
    if overrun(line):
        return Stage.OVERRUN
    if not line.current.complete or line.unanswered():
        return Stage.PLAYING
    if not ends(line):
        return Stage.PICKING
    if line.current.round.verdict == "looking":
        return Stage.LAST_LOOK
    return Stage.TIE_BREAK if yet_to_count(line) else Stage.FINISHED


def cause(empires: Sequence[Empire]) -> Message:
    full = [seat for seat, empire in enumerate(empires) if len(empire.tableau) >= FULL_TABLEAU]
    if full:
        return say("race.end.tableau", n=len(full), players=players(full))
    return say("race.end.not-yet") if pool(empires) else say("race.end.pool")


def warning(state: State, line: Timeline) -> Message | None:
    """The end is near when one round could bring it."""
    empires = line.empires
    if reasons(empires):
        return say("race.end.last-round", cause=cause(empires))
    most = max(len(empire.tableau) for empire in empires)
    if most + (3 if state.advanced else 2) >= FULL_TABLEAU:
        ahead = [seat for seat, empire in enumerate(empires) if len(empire.tableau) == most]
        return say("race.end.near-tableau", n=len(ahead), players=players(ahead), cards=most)
    doubled = sum(2 * best_gain(empire).vp for empire in empires)
    if pool(empires) <= max(doubled, 2 * len(empires)):
        return say("race.end.near-pool", n=pool(empires))
    return None


def result(state: State) -> Result | None:
    return standing(state) if stage(timeline(state)) is Stage.FINISHED else None


def standing(state: State) -> Result:
    line = timeline(state)
    empires = line.empires
    scores = [score_of(empire) for empire in empires]
    recent = (*(played.stages[-1] for played in line.rounds[:-1]), empires)
    return Result(
        winners=tuple(winners(empires)),
        scores=tuple(score.total for score in scores),
        roles=tuple(next((card.name for card in empire.cards if card.start), "") for empire in empires),
        sources=tuple(
            (
                (say("race.source.chips"), score.chips),
                (say("race.source.cards"), score.card_vp),
                *((verbatim(bonus.card.name), bonus.vp) for bonus in score.bonuses),
            )
            for score in scores
        ),
        rounds=(*state.scores, *(tuple(score_of(empire).total for empire in after) for after in recent)),
    )
