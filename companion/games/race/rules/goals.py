"""Goals: drawing them, awarding them, and how near each player is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from companion.games.race.cards.catalogue import Set
from companion.games.race.cards.expansion_powers import TakeOver
from companion.games.race.cards.goals import FIRST_IN_PLAY, GOALS, MOST_IN_PLAY, TIED_VP, Condition, Goal, Measure
from companion.games.race.rules.empire import Empire
from companion.play.refusals import BadInput


@dataclass(frozen=True, slots=True)
class Progress:
    have: int
    need: int


@dataclass(frozen=True, slots=True)
class Standing:
    goal: Goal
    holders: tuple[int, ...]
    # Those who are level with the best for a "most" goal, and do not hold it.
    tied: tuple[int, ...]
    # Of the others, those who have come furthest. Nobody, once a "first" goal is taken.
    nearest: tuple[int, ...]
    # By seat, along the way on which that seat has come furthest.
    progress: tuple[Progress, ...]


def available(sets: Sequence[Set]) -> list[Goal]:
    return [goal for goal in GOALS.values() if goal.set in sets]


def has_room(named: Sequence[str], goal: Goal) -> bool:
    alike = sum(GOALS[other].first == goal.first for other in named)
    return goal.id not in named and alike < (FIRST_IN_PLAY if goal.first else MOST_IN_PLAY)


def laid_out(named: Sequence[str], sets: Sequence[Set]) -> tuple[str, ...]:
    """These goals in their usual order, or a refusal that names the first that cannot be in play."""
    for at, name in enumerate(named):
        if name not in GOALS or GOALS[name].set not in sets:
            raise BadInput("race.refusal.no-such-goal", text=name[:100])
        if not has_room(named[:at], GOALS[name]):
            raise BadInput("race.refusal.too-many-goals", goal=GOALS[name].name)
    return tuple(goal for goal in GOALS if goal in named)


def drawn(named: Sequence[str], sets: Sequence[Set], seed: int) -> tuple[str, ...]:
    """These goals, and as many more as make up the six."""
    chosen = list(named)
    for goal in sorted(available(sets), key=lambda goal: sha256(f"{seed}/{goal.id}".encode()).digest()):
        if has_room(chosen, goal):
            chosen.append(goal.id)
    return laid_out(chosen, sets)


def points(empire: Empire) -> dict[str, int]:
    return {goal: GOALS[goal].vp for goal in empire.goals} | dict.fromkeys(empire.tied_goals, TIED_VP)


@dataclass(frozen=True, slots=True)
class Goals:
    in_play: tuple[str, ...]
    takeovers: bool

    def checked(self, empires: Sequence[Empire], discards: Sequence[int] = ()) -> tuple[Empire, ...]:
        """`discards` are those to the hand limit, at the end of a round."""
        if not self.in_play:
            return tuple(empires)
        discarding = {seat for seat, cards in enumerate(discards) if cards}
        awards = {goal: self._awarded(GOALS[goal], empires, discarding) for goal in self.in_play}
        checked = []
        for seat, empire in enumerate(empires):
            held = tuple(goal for goal, (holders, _) in awards.items() if seat in holders)
            tied = tuple(goal for goal, (_, level) in awards.items() if seat in level)
            same = (held, tied) == (empire.goals, empire.tied_goals)
            checked.append(empire if same else replace(empire, goals=held, tied_goals=tied))
        return tuple(checked)

    def standings(self, empires: Sequence[Empire]) -> Iterator[Standing]:
        for goal in map(GOALS.__getitem__, self.in_play):
            holders = tuple(seat for seat, empire in enumerate(empires) if goal.id in empire.goals)
            tied = tuple(seat for seat, empire in enumerate(empires) if goal.id in empire.tied_goals)
            progress = tuple(self._progress(goal, empire) for empire in empires)
            shares = {seat: own.have / own.need for seat, own in enumerate(progress) if seat not in holders}
            best = 0 if goal.first and holders else max(shares.values(), default=0)
            nearest = tuple(seat for seat, share in shares.items() if share == best > 0)
            yield Standing(goal, holders, tied, nearest, progress)

    def _awarded(self, goal: Goal, empires: Sequence[Empire], discarding: set[int]) -> tuple[list[int], list[int]]:
        """Its holders, and those who are level with the best."""
        holders = [seat for seat, empire in enumerate(empires) if goal.id in empire.goals]
        if goal.first:
            return holders or [s for s, e in enumerate(empires) if self._meets(goal, e, s in discarding)], []
        ((condition,),) = goal.ways
        counts = [self._count(condition, empire) for empire in empires]
        best = max([condition.at_least, *counts])
        top = [seat for seat, count in enumerate(counts) if count == best]
        holders = top if len(top) == 1 else [seat for seat in holders if seat in top][:1]
        return holders, [seat for seat in top if seat not in holders]

    def _meets(self, goal: Goal, empire: Empire, discarded: bool) -> bool:
        return any(all(self._count(each, empire, discarded) >= each.at_least for each in way) for way in goal.ways)

    def _progress(self, goal: Goal, empire: Empire) -> Progress:
        ways = []
        for way in goal.ways:
            counts = [(max(0, self._count(condition, empire)), condition.at_least) for condition in way]
            have = sum(min(count, least) if goal.first else count for count, least in counts)
            ways.append(Progress(have, sum(least for _, least in counts)))
        return max(ways, key=lambda way: way.have / way.need)

    def _count(self, condition: Condition, empire: Empire, discarded: bool = False) -> int:
        match condition.of:
            case tuple():
                return sum(map(condition.cards.__contains__, empire.tableau))
            case Measure.CHIPS:
                return empire.chips
            case Measure.PRESTIGE:
                return empire.prestige
            case Measure.GOODS:
                return len(empire.goods)
            case Measure.MILITARY:
                return empire.military
            case Measure.NEGATIVE_MILITARY:
                return -empire.military
            case Measure.KINDS:
                return len({card.good for card in empire.cards if card.holds_goods})
            case Measure.ROWS:
                return len({power.row for card in empire.cards for power in card.powers} - {None})
            case Measure.SCORING_DEVELOPMENTS:
                return sum(not card.world and card.cost == 6 and bool(card.bonuses) for card in empire.cards)
            case Measure.TAKEOVER_POWERS:
                return len(empire.powers(TakeOver)) if self.takeovers else 0
            case Measure.DISCARDS_TO_THE_LIMIT:
                return int(discarded)
