"""The shape of a card's facts."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Literal

from companion.play.messages import Argument, Message, Sentence, clauses, say


class Good(StrEnum):
    NOVELTY = "novelty"
    RARE = "rare"
    GENES = "genes"
    ALIEN = "alien"

    @property
    def label(self) -> Message:
        return say(f"race.good.{self}")


PRICES = {Good.NOVELTY: 2, Good.RARE: 3, Good.GENES: 4, Good.ALIEN: 5}

# The rows in which powers are printed. Scoring tells Trade powers from Consume powers.
Row = Literal["explore", "develop", "settle", "trade", "consume", "produce"]


@dataclass(frozen=True)
class Power:
    row: ClassVar[Row]
    # How the help describes it. Some facts call for the variant.
    sentence: ClassVar[Sentence]
    variant: ClassVar[Sentence]

    def describe(self) -> Message:
        return self.say()

    def say(self, *, variant: bool = False, **args: Argument) -> Message:
        return say(f"race.power.{type(self).__name__}.{'variant' if variant else 'sentence'}", **args)


@dataclass(frozen=True, slots=True, kw_only=True)
class Match:
    """Describes cards. A card matches when it has everything that is given."""

    world: bool | None = None
    military: bool | None = None
    good: Good | None = None
    windfall: bool | None = None
    production: bool | None = None
    cost: int | None = None
    min_cost: int = 0
    keyword: str | None = None
    id: str | None = None
    row: Row | None = None

    def __call__(self, card: "Card") -> bool:
        return (
            self.world in (None, card.world)
            and self.military in (None, card.military)
            and self.good in (None, card.good)
            and self.windfall in (None, card.windfall)
            and self.production in (None, card.production)
            and self.cost in (None, card.cost)
            and card.cost >= self.min_cost
            and (self.keyword is None or self.keyword in card.keywords)
            and self.id in (None, card.id)
            and (self.row is None or card.has_power(self.row))
        )


class Tally(StrEnum):
    """What a "?" card can count, other than cards."""

    MILITARY = "military"
    NEGATIVE_MILITARY = "negative-military"
    THREE_CHIPS = "three-chips"
    GOODS = "goods"
    PRESTIGE = "prestige"
    KINDS = "kinds"
    ORB_TOKENS = "orb-tokens"


@dataclass(frozen=True, slots=True)
class Bonus:
    """One line of a "?" card's table."""

    vp: int
    per: Match | Tally


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    id: str
    name: str
    world: bool
    # For a military world, its defense.
    cost: int
    vp: int
    copies: int = 1
    military: bool = False
    good: Good | None = None
    windfall: bool = False
    production: bool = False
    start: bool = False
    keywords: tuple[str, ...] = ()
    powers: tuple[Power, ...] = ()
    # Rows that hold an expansion's power which is not played here, but counts for "?" cards.
    other_powers: tuple[Row, ...] = ()
    bonuses: tuple[Bonus, ...] = ()

    def has_power(self, row: Row) -> bool:
        return row in self.other_powers or any(power.row == row for power in self.powers)

    @property
    def holds_goods(self) -> bool:
        return self.windfall or self.production


def worlds(only: Match | None) -> Message:
    """Base powers single out worlds by their good or by a keyword."""
    return say(f"race.worlds.{only.good or only.keyword if only else 'all'}")


def winnings(vp: int, cards: int) -> Message:
    parts = [say(key, n=count) for key, count in (("race.vp", vp), ("race.cards", cards)) if count]
    return clauses(parts) if parts else say("race.nothing")
