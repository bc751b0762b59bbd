"""The scores round by round. What a catch-up adds was earned earlier, so it is spread over those rounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.race.rules.record import PlayedRound
from companion.games.race.rules.scoring import score_of
from companion.games.race.rules.state import CaughtUp, State
from companion.games.race.rules.upkeep import Empires


def caught_up(state: State, rounds: int | None = None) -> Iterator[CaughtUp]:
    """For each round within reach, or for the first few, that was caught up or played without the companion."""
    before = state.record.checkpoint
    for played in state.record.played[:rounds]:
        missed = played.round.number > 0 and not played.round.picks
        if missed or any(fix.catching_up for fix in played.round.fixes):
            yield CaughtUp(played.round.number, _corrected(before, played), missed)
        before = played.following


def _corrected(before: Empires, played: PlayedRound) -> tuple[int | None, ...]:
    gained: list[int | None] = [None] * len(before)
    stages = (before, *(tuple(outcome.empire for outcome in phase.outcomes) for phase in played.phases))
    without = replace(played.round, fixes=tuple(fix for fix in played.round.fixes if not fix.catching_up))
    for after, empires in enumerate(stages):
        fixed, behind = played.round.fixed(empires, after=after), without.fixed(empires, after=after)
        for seat in {fix.seat for fix in played.round.fixes if fix.after == after and fix.scores and fix.catching_up}:
            gained[seat] = (gained[seat] or 0) + score_of(fixed[seat]).total - score_of(behind[seat]).total
    return tuple(gained)


def spread(state: State, scores: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    """Evenly, over the missed rounds that led up to it, or else over all since that seat last caught up."""
    rounds = [list(own) for own in scores]
    corrections = (*state.caught_up, *caught_up(state))
    missed, last = {each.round for each in corrections if each.missed}, [0] * len(state.seats)
    for each in corrections:
        played = next(number for number in range(each.round, -1, -1) if number not in missed)
        for seat, gained in enumerate(each.gained):
            if gained is not None:
                since = max(last[seat], played) if each.missed else last[seat]
                for number in range(since + 1, each.round):
                    rounds[number][seat] += round(gained * (number - since) / (each.round - since))
                last[seat] = each.round
    return tuple(map(tuple, rounds))
