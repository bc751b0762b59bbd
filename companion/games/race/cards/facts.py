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
    # None for one that no "?" card or goal counts.
    row: ClassVar[Row | None]
    # How the help describes it. Some facts call for the variant.
    sentence: ClassVar[Sentence]
    variant: ClassVar[Sentence]
    # It gives prestige without taking a good.
    gives_prestige: ClassVar[bool] = False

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


class Special(StrEnum):
    """A card's rule that belongs to no phase."""

    STARTS_WITH_THREE_CARDS = "starts-with-three-cards"
    STARTS_BY_SAVING = "starts-by-saving"
    HAND_OF_12 = "hand-of-12"
    ENDS_AT_14 = "ends-at-14"
    SALVAGES = "salvages"
    PICKS_LAST = "picks-last"
    PRESTIGE = "prestige"
    GOOD_FOR_A_CARD = "good-for-a-card"
    SURVEY_TEAM = "survey-team"

    def describe(self) -> Message:
        return say(f"race.special.{self}")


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
    special: tuple[Special, ...] = ()
    bonuses: tuple[Bonus, ...] = ()

    def has_power(self, row: Row) -> bool:
        return any(power.row == row for power in self.powers)

    @property
    def holds_goods(self) -> bool:
        return self.windfall or self.good is not None

    @property
    def any_kind(self) -> bool:
        """Alien Oort Cloud Refinery: its owner names its kind each time that it matters."""
        return self.windfall and self.good is None

    @property
    def stockpiles(self) -> bool:
        """Tranship Point holds any number of goods, and is neither a windfall nor a production world."""
        return self.good is not None and not self.windfall and not self.production

    @property
    def kind(self) -> Message:
        return self.good.label if self.good else say("race.good.any")


def worlds(only: Match | None) -> Message:
    """Powers single out worlds by their good or by a keyword."""
    return say(f"race.worlds.{only.good or only.keyword if only else 'all'}")


def described(match: Match, *, brief: bool = False) -> Message:
    """All that a card must have in order to match. A brief one does not say that any type of card will do."""
    if match.windfall or match.production:
        kind = "windfall" if match.windfall else "production"
    elif match.military is not None:
        kind = "military-world" if match.military else "peaceful-world"
    else:
        kind = {None: "card", True: "world", False: "development"}[match.world]
    found = [] if brief and kind == "card" else [say(f"race.light.trait.{kind}")]
    found += [match.good.label] if match.good else []
    found += [say("race.light.cost", n=match.cost)] if match.cost else []
    found += [say("race.least-cost", n=match.min_cost)] if match.min_cost else []
    return clauses([*found, *(say(f"race.light.trait.{name}") for name in (match.keyword, match.row) if name)])


def winnings(vp: int, cards: int, prestige: int = 0) -> Message:
    counts = (("race.vp", vp), ("race.prestige", prestige), ("race.cards", cards))
    parts = [say(key, n=count) for key, count in counts if count]
    return clauses(parts) if parts else say("race.nothing")
