"""The rules of consuming, power by power. They know goods and powers, not cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from companion.games.race.cards.effects import Effect, Gain, HeldGood, added
from companion.games.race.cards.facts import Good
from companion.games.race.rules.subjects import Plan, Use


def taken(plan: Plan) -> tuple[str, ...]:
    """The worlds that give a good, by name. One that holds several may come more than once."""
    return tuple(sorted(world for use in plan for world in use.goods))


class ConsumePower(NamedTuple):
    card: str
    effect: Effect
    # Which of the card's powers that take goods, from 0.
    number: int = 0

    def on(self, goods: Iterable[HeldGood]) -> Use:
        return Use(self.card, tuple(good.world for good in goods), self.number)


@dataclass(frozen=True, slots=True)
class GoodsLeft:
    """The goods and the unused powers, at the start of a plan or part of the way through. Both are in tableau order."""

    goods: tuple[HeldGood, ...]
    powers: tuple[ConsumePower, ...]

    def usable_powers(self) -> list[ConsumePower]:
        """Consuming is compulsory: the plan goes on while there are any of these."""
        return [power for power in dict.fromkeys(self.powers) if power.effect.must_take(self.goods)]

    def possible_powers(self) -> list[ConsumePower]:
        """With those that may take a good of no fixed kind, and need not."""
        if all(good.kind for good in self.goods):
            return self.usable_powers()
        named = [[good._replace(kind=good.kind or kind) for good in self.goods] for kind in Good]
        return [power for power in dict.fromkeys(self.powers) if any(map(power.effect.must_take, named))]

    def power_for(self, use: Use) -> ConsumePower | None:
        return next((power for power in self.powers if power.card == use.card and power.number == use.power), None)

    def split(self, worlds: Iterable[str]) -> tuple[list[HeldGood], list[HeldGood]]:
        """A good from each of these worlds that has one, and the other goods. A world that holds two may come twice."""
        chosen, others = [], list(self.goods)
        for world in worlds:
            if good := next((good for good in others if good.world == world), None):
                chosen.append(good)
                others.remove(good)
        return chosen, others

    def after(self, use: Use) -> "GoodsLeft | None":
        """None if the use breaks a rule."""
        power = self.power_for(use)
        chosen, others = self.split(use.goods)
        if power is None or not chosen or len(chosen) < len(use.goods):
            return None
        if not power.effect.can_take(chosen) or power.effect.must_go_on(chosen, others):
            return None
        at = self.powers.index(power)
        return GoodsLeft(tuple(others), self.powers[:at] + self.powers[at + 1 :])

    def follow(self, plan: Plan) -> "GoodsLeft | None":
        """What the plan leaves, or None if it breaks a rule on the way."""
        left: GoodsLeft | None = self
        for use in plan:
            left = left.after(use) if left else None
        return left

    def is_whole(self, plan: Plan) -> bool:
        left = self.follow(plan)
        return left is not None and not left.usable_powers()

    def gain(self, *uses: Use) -> Gain:
        powers = ((self.power_for(use), use) for use in uses)
        return added(power.effect.gain(self.split(use.goods)[0]) for power, use in powers if power)
