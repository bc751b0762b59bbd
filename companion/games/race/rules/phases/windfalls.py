"""Which windfall worlds get a good in Produce. A choice is spelt as their ids, with commas between."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import comb
from typing import NamedTuple

from companion.games.race.cards.expansion_powers import ProduceOnOtherWindfall
from companion.games.race.cards.facts import PRICES, Card, Good
from companion.games.race.cards.powers import ProduceOnWindfall
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.subjects import Subject, Windfalls
from companion.games.race.rules.turn import NONE, Topic, Turn, too_few
from companion.play.messages import Message, clauses, say
from companion.play.protocol import Option

# Past this many sets of worlds, only those that are one world away from the chosen one are listed.
MOST_LISTED = 40
Worlds = tuple[Card, ...]


class Filler(NamedTuple):
    """A power or a bonus that fills one windfall world."""

    good: Good | None = None
    paid: bool = False
    never: str | None = None

    def fits(self, world: Card) -> bool:
        return world.id != self.never and (self.good is None or world.any_kind or self.good is world.good)


def names(empire: Empire, worlds: Sequence[str]) -> Message:
    found = tuple(empire.card(world).name for world in worlds)
    return say("race.list", items=found) if found else say("race.no-windfall")


def _price(world: Card) -> int:
    """A good of no fixed kind cannot be traded."""
    return PRICES[world.good] if world.good else 1


def _assignments(worlds: Worlds, fillers: tuple[Filler, ...]) -> Iterator[tuple[tuple[Filler, ...], ...]]:
    """Every way to give each world a filler of its own: those given, and those left."""
    if not worlds:
        yield (), fillers
        return
    for filler in dict.fromkeys(fillers):
        if filler.fits(worlds[0]):
            at = fillers.index(filler)
            for given, left in _assignments(worlds[1:], fillers[:at] + fillers[at + 1 :]):
                yield (filler, *given), left


@dataclass(frozen=True)
class WindfallChoices:
    turn: Turn
    # With its goods as they lie when the windfalls are filled.
    empire: Empire
    # The cards that can be paid, with those that the phase draws.
    hand: int

    @cached_property
    def _empty(self) -> Worlds:
        return tuple(card for card in self.empire.cards if card.windfall and card.id not in self.empire.goods)

    @cached_property
    def _fillers(self) -> tuple[Filler, ...]:
        """The free ones first, and of those the fussiest, so that none is wasted."""
        powers = (
            Filler(power.good, power.costs_a_card, card.id if isinstance(power, ProduceOnOtherWindfall) else None)
            for card, power in self.empire.powers(ProduceOnWindfall)
        )
        bonuses = [Filler() for earned in (Action.PRODUCE in self.turn.bonus, self.turn.boosted) if earned]
        return tuple(sorted((*powers, *bonuses), key=lambda each: (each.paid, not each.good, not each.never)))

    @cached_property
    def suggested(self) -> Windfalls:
        """The dearest worlds that cost nothing."""
        chosen: list[Card] = []
        for filler in self._fillers:
            fitting = [world for world in self._empty if not filler.paid and filler.fits(world) and world not in chosen]
            chosen += [max(fitting, key=_price)] if fitting else []
        return Windfalls(tuple(world.id for world in self._empty if world in chosen))

    def _cards(self, subject: Windfalls) -> Worlds:
        return tuple(world for world in self._empty if world.id in subject.worlds)

    def _legal(self, worlds: Worlds) -> Iterator[tuple[Filler, ...]]:
        """A free filler cannot be declined, and one for a kind goes before one for any."""
        bare = [world for world in self._empty if world not in worlds]
        for given, left in _assignments(worlds, self._fillers) if len(worlds) <= len(self._fillers) else ():
            general = [world for world, filler in zip(worlds, given, strict=True) if filler.paid or not filler.good]
            wanting = (*bare, *general) if bare else ()
            if not any(filler.fits(world) for filler in left if not filler.paid for world in wanting):
                yield given

    def _paid(self, worlds: Worlds) -> int | None:
        """None if the rules do not allow just these to be filled."""
        if worlds not in self._payments:
            costs = (sum(filler.paid for filler in given) for given in self._legal(worlds))
            self._payments[worlds] = min(costs, default=None)
        return self._payments[worlds]

    @cached_property
    def _payments(self) -> dict[Worlds, int | None]:
        return {}

    def paid(self, subject: Windfalls) -> int:
        return self._paid(self._cards(subject)) or 0

    def payable(self, subject: Windfalls) -> list[str]:
        """The worlds whose good may be one that was paid for."""
        return [world.id for world in self._cards(subject) if any(f.paid and f.fits(world) for f in self._fillers)]

    def kinds(self, subject: Windfalls, world: Card) -> list[Good]:
        """What a world of no fixed kind can have produced: the kind of the power that filled it, or any."""
        worlds = self._cards(subject)
        filled_as = {given[worlds.index(world)].good for given in self._legal(worlds)}
        return [kind for kind in Good if kind in filled_as or None in filled_as]

    def _near(self, chosen: Worlds) -> Iterator[Worlds]:
        """With a world more, a world less, or one for another."""
        for dropped in (None, *chosen):
            for new in (None, *(world for world in self._empty if world not in chosen)):
                yield tuple(
                    world for world in self._empty if world is new or (world in chosen and world is not dropped)
                )

    @property
    def has_choice(self) -> bool:
        best = self._cards(self.suggested)
        return any(worlds != best and self._paid(worlds) is not None for worlds in self._near(best))

    def options(self) -> tuple[Option, ...]:
        best, standing = self._cards(self.suggested), self.turn.standing(Topic.WINDFALL)
        chosen = self._cards(standing) if isinstance(standing, Windfalls) and self.spell(standing) else best
        sizes = range(len(best), len(best) + sum(filler.paid for filler in self._fillers) + 1)
        candidates = [best, *self._near(chosen)]
        if sum(comb(len(self._empty), size) for size in sizes) <= MOST_LISTED:
            candidates[:0] = (worlds for size in sizes for worlds in combinations(self._empty, size))
        legal = {worlds: paid for worlds in candidates if (paid := self._paid(worlds)) is not None}
        ranked = sorted(legal, key=lambda worlds: (legal[worlds], -sum(map(_price, worlds))))
        return tuple(self._option(worlds, legal[worlds]) for worlds in ranked)

    def _option(self, worlds: Worlds, paid: int) -> Option:
        ids = tuple(world.id for world in worlds)
        kinds = [world.kind for world in worlds]
        detail = clauses([*kinds, say("race.pay", n=paid)] if paid else kinds)
        label, warning = names(self.empire, ids), too_few(paid, self.hand)
        return Option(",".join(ids) or NONE, label, warning, detail, subject=Windfalls(ids))

    def read(self, choice: str) -> Windfalls | None:
        named = Windfalls(() if choice == NONE else tuple(choice.split(",")))
        return Windfalls(tuple(world.id for world in self._cards(named))) if self.spell(named) else None

    def spell(self, subject: Subject) -> str | None:
        if not isinstance(subject, Windfalls):
            return None
        worlds = self._cards(subject)
        legal = len(worlds) == len(subject.worlds) and self._paid(worlds) is not None
        return ",".join(world.id for world in worlds) or NONE if legal else None
