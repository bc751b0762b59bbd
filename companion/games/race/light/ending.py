"""The pool, how far the scoring has come, and who has won."""

from collections.abc import Iterator
from enum import StrEnum

from companion.games.race.light import entries
from companion.games.race.light.entries import Need, Topic
from companion.games.race.light.state import LightState
from companion.games.race.rules.ending import CHIPS_A_PLAYER
from companion.games.race.rules.scoring import Score
from companion.play.messages import Message, say, verbatim
from companion.play.protocol import Result

# The Brink of War adds these to the pool, for the prestige leader.
LEADER_CHIPS = 5


class Stage(StrEnum):
    PLAYING = "playing"
    # The pool is empty, so the game ends with this round.
    LAST_ROUND = "last-round"
    ENTERING = "entering"
    # Every tableau is in, and the result waits for something else.
    ASKING = "asking"
    FINISHED = "finished"


def pool_size(state: LightState) -> int:
    return CHIPS_A_PLAYER * len(state.seats) + LEADER_CHIPS * state.with_prestige


def pool(state: LightState) -> int:
    """Everyone is paid in full even when it runs out."""
    return max(0, pool_size(state) - sum(entry.chips for entry in state.entries))


def scores(state: LightState) -> list[Score]:
    mix = state.mix
    return [entries.score(entry, mix) for entry in state.entries]


def leaders(state: LightState) -> list[int]:
    totals = [score.total for score in scores(state)]
    return [seat for seat in state.seats if totals[seat] == max(totals)]


def winners(state: LightState) -> list[int]:
    """Until all who are tied have counted, they share the win."""
    held = {seat: state.entries[seat].tiebreak for seat in leaders(state)}
    if None in held.values():
        return list(held)
    return [seat for seat, count in held.items() if count == max(other or 0 for other in held.values())]


def needs(state: LightState) -> list[list[Need]]:
    """By seat. A tie is only a tie once every total is known."""
    mix = state.mix
    found = [list(entries.needs(entry, mix)) for entry in state.entries]
    known = all(entry.done for entry in state.entries) and all(n.given is not None for own in found for n in own)
    if known and len(tied := leaders(state)) > 1:
        for seat in tied:
            found[seat].append(Need(Topic.TIEBREAK, given=state.entries[seat].tiebreak))
    return found


def unanswered(state: LightState) -> Iterator[tuple[int, Need]]:
    """A seat is asked once its cards are in, since they decide what matters."""
    for seat, own in enumerate(needs(state)):
        yield from ((seat, need) for need in own if need.given is None and state.entries[seat].done)


def stage(state: LightState) -> Stage:
    if not state.scoring:
        return Stage.PLAYING if pool(state) or state.round.play_on else Stage.LAST_ROUND
    if not all(entry.done for entry in state.entries):
        return Stage.ENTERING
    return Stage.ASKING if any(unanswered(state)) else Stage.FINISHED


def sources(score: Score) -> tuple[tuple[Message, int], ...]:
    extras = ((say("race.tally.prestige"), score.prestige), (say("race.light.other"), score.other))
    return (
        (say("race.source.chips"), score.chips),
        (say("race.source.cards"), score.card_vp),
        *((verbatim(bonus.card.name), bonus.vp) for bonus in score.bonuses),
        *(extra for extra in extras if extra[1]),
    )


def result(state: LightState) -> Result | None:
    return standing(state) if stage(state) is Stage.FINISHED else None


def standing(state: LightState) -> Result:
    found, mix = scores(state), state.mix
    starts = (entries.start_world(entry, mix) for entry in state.entries)
    return Result(
        winners=tuple(winners(state))
        if state.scoring and all(entry.names or entry.done for entry in state.entries)
        else (),
        scores=tuple(score.total for score in found),
        roles=tuple(card.name if card else "" for card in starts),
        sources=tuple(map(sources, found)),
        # The tableaus are known only at the end, and chips alone are no score.
        rounds=(),
        timed=state.depth == "reveal",
    )
