"""What happens around the phases: the prestige leader and its reward, and the hand limit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.games.race.cards.facts import Special
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.picks import Pick

Empires = tuple[Empire, ...]


@dataclass(frozen=True, slots=True)
class Reward:
    vp: int = 0
    cards: int = 0


def most_prestige(empires: Sequence[Empire]) -> list[int]:
    most = max((empire.prestige for empire in empires), default=0)
    return [seat for seat, empire in enumerate(empires) if empire.prestige == most > 0]


def leader(empires: Sequence[Empire]) -> int | None:
    seats = most_prestige(empires)
    return seats[0] if len(seats) == 1 else None


def leader_checked(empires: Empires) -> Empires:
    """After a phase, only the sole leader stays marked."""
    sole = leader(empires)
    return tuple(replace(e, marked=False) if e.marked and seat != sole else e for seat, e in enumerate(empires))


def rewards(empires: Empires) -> tuple[Reward, ...]:
    """As the next round begins."""
    seats = most_prestige(empires)
    return tuple(
        Reward(int(seat in seats), int(seats == [seat] and empire.marked)) for seat, empire in enumerate(empires)
    )


def rewarded(empire: Empire, reward: Reward) -> Empire:
    if not reward.vp and not empire.marked:
        return empire
    return replace(empire, chips=empire.chips + reward.vp, hand=empire.hand + reward.cards, marked=False)


def revealing(empire: Empire, pick: Pick) -> Empire:
    """A prestige action is paid for at the reveal. A search is only used up if it finds a card."""
    return replace(empire.gaining(-1), spent=True) if pick.boosted else empire


def hand_limit(empires: Empires) -> tuple[Empires, tuple[int, ...], tuple[int, ...]]:
    """The empires after it, what each discards, and what each salvages of the others' discards."""
    over = tuple(max(0, empire.hand - empire.hand_limit) for empire in empires)
    salvaged = tuple(
        sum(over) - over[seat] if Special.SALVAGES in empire.specials else 0 for seat, empire in enumerate(empires)
    )
    return tuple(empire.drawing(salvaged[seat] - over[seat]) for seat, empire in enumerate(empires)), over, salvaged
