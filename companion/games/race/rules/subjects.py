"""What the options of a phase's questions stand for. An answer is stored as one of these, and never as its id."""

from dataclasses import dataclass
from enum import StrEnum

from companion.games.race.cards.facts import Good


class How(StrEnum):
    PAY = "pay"
    CONQUER = "conquer"
    PAY_FOR_MILITARY = "pay-for-military"
    TAKEOVER = "takeover"
    REPLACE = "replace"
    FREE = "free"


@dataclass(frozen=True, slots=True, order=True)
class SpentGood:
    # Whose power, and whose good.
    card: str
    world: str


@dataclass(frozen=True, slots=True)
class Extra:
    """What is spent for military or a discount, beside cards of the tableau."""

    hand: int = 0
    goods: tuple[SpentGood, ...] = ()
    prestige: bool = False


NO_EXTRA = Extra()


@dataclass(frozen=True, slots=True)
class Placement:
    # None is a pass, or with `by` a card from the deck that went into the hand.
    card: str | None
    # For a world in Settle. The first release did not store the likeliest way, so its answers may have none.
    how: How | None = None
    # Cards given up from the tableau.
    discards: tuple[str, ...] = ()
    extra: Extra = NO_EXTRA
    # The card that allows a further play.
    by: str | None = None
    # For a takeover: the card whose power is used, and the seat that is attacked.
    power: str | None = None
    owner: int | None = None
    replaces: str | None = None

    @property
    def given_up(self) -> tuple[str, ...]:
        """The cards that leave the player's tableau for it."""
        return (*self.discards, self.replaces) if self.replaces else self.discards


PASS = Placement(None)


@dataclass(frozen=True, slots=True)
class Sale:
    world: str


@dataclass(frozen=True, slots=True)
class Use:
    """One consume power, used on the goods of these worlds."""

    card: str
    goods: tuple[str, ...]
    # Which of the card's powers that take goods, from 0.
    power: int = 0


Plan = tuple[Use, ...]


@dataclass(frozen=True, slots=True)
class Consumption:
    plan: Plan


@dataclass(frozen=True, slots=True)
class Wager:
    won: bool


@dataclass(frozen=True, slots=True)
class Discards:
    cards: int


@dataclass(frozen=True, slots=True)
class Windfalls:
    worlds: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Search:
    found: bool


@dataclass(frozen=True, slots=True)
class Reinforcement:
    """Temporary military for one side of a takeover."""

    target: str
    attacker: int
    discards: tuple[str, ...] = ()
    extra: Extra = NO_EXTRA


@dataclass(frozen=True, slots=True)
class Prevention:
    # The world that is attacked. None lets every takeover go ahead.
    stopped: str | None
    attacker: int | None = None


@dataclass(frozen=True, slots=True)
class Purchase:
    """A card from hand for a good on this world."""

    onto: str
    bought: bool


@dataclass(frozen=True, slots=True)
class Exchanging:
    power: str
    used: bool


class Stake(StrEnum):
    SKIPPED = "skipped"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Ante:
    stake: Stake


@dataclass(frozen=True, slots=True)
class NamedKind:
    """For the good of Alien Oort Cloud Refinery."""

    kind: Good


@dataclass(frozen=True, slots=True)
class EarlyDraw:
    """A power that counts produced goods drew before these were paid for, and so left them out."""

    drawer: str
    left_out: tuple[str, ...] = ()


# Each needs a field that no other has, by which a stored one is known.
Subject = (
    Placement
    | Sale
    | Consumption
    | Wager
    | Discards
    | Windfalls
    | Search
    | Reinforcement
    | Prevention
    | Purchase
    | Exchanging
    | Ante
    | NamedKind
    | EarlyDraw
)


@dataclass(frozen=True, slots=True)
class Drafting:
    """A Consume plan as far as it has been built. None drops it."""

    plan: Plan | None
    # It ends here, though a good of no fixed kind could still be consumed.
    done: bool = False
