"""What questions and their options are about. Pages draw from these, and an answer is stored with its subject.

An option that is one fixed word, such as `done` or `clear`, needs none.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from companion.games.cosmic.rules import card_kinds, sides
from companion.games.cosmic.rules.encounter import Terms
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import Message


@dataclass(frozen=True, slots=True)
class Topic:
    """Names a question through all the small answers that build its whole one."""

    kind: str
    seat: int | None
    # The alien whose power asks it.
    alien: str | None = None
    # Whose ships are lost. One player may pick the losses of several at once.
    victim: int | None = None

    @property
    def prompt_kind(self) -> str:
        return f"{self.kind}:{self.alien}" if self.alien else self.kind

    @property
    def answer_kind(self) -> str:
        return self.prompt_kind if self.victim is None else f"{self.kind}:{self.victim}"

    @property
    def slot(self) -> str:
        return f"{self.answer_kind}@{'table' if self.seat is None else self.seat}"


@dataclass(frozen=True, slots=True)
class Question:
    """A prompt's subject."""

    topic: Topic
    # How many ships or rewards are still owed.
    owed: int | None
    # The step that the question has reached, and how to answer it on the planets.
    title: Message
    hint: Message | None
    # It is open nearly all the time, so it need not be pointed out.
    standing: bool
    # What kind of question it is, in a word or two.
    heading: Message
    # Where the ships that have been picked so far still stand.
    picked: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Ships:
    """A place for each of a player's ships: where it comes from or, if they are `arriving`, where it lands."""

    seat: int
    places: tuple[str, ...]
    arriving: bool = False
    kind: Literal["ships"] = "ships"


@dataclass(frozen=True, slots=True)
class Picks:
    """The ships that a power picks, by where they stand. It says what becomes of them, and when."""

    seat: int
    places: tuple[str, ...]
    kind: Literal["picks"] = "picks"


@dataclass(frozen=True, slots=True)
class Ship:
    """One ship, which is picked by tapping its place."""

    seat: int
    place: str
    arriving: bool = False
    kind: Literal["ship"] = "ship"


@dataclass(frozen=True, slots=True)
class Fleet:
    """These ships bring a player's fleet up to `size`. With a size of 0 the ships are yet to be picked."""

    side: Side
    size: int
    ships: Ships
    kind: Literal["fleet"] = "fleet"


@dataclass(frozen=True, slots=True)
class Planet:
    planet: str
    kind: Literal["planet"] = "planet"


@dataclass(frozen=True, slots=True)
class Player:
    seat: int
    kind: Literal["player"] = "player"


@dataclass(frozen=True, slots=True)
class Card:
    card: card_kinds.Card
    # What a power does with it, where the power has more than one use.
    use: Message | None = None
    kind: Literal["card"] = "card"


@dataclass(frozen=True, slots=True)
class Kicker:
    kicker: card_kinds.Kicker
    kind: Literal["kicker"] = "kicker"


@dataclass(frozen=True, slots=True)
class Overrule:
    """The table's own result, in place of the one that was worked out."""

    outcome: sides.Outcome
    kind: Literal["overrule"] = "overrule"


@dataclass(frozen=True, slots=True)
class Number:
    """A number of cards or ships, as the question says."""

    n: int
    kind: Literal["number"] = "number"


@dataclass(frozen=True, slots=True)
class Reinforcement:
    side: Side
    value: int
    kind: Literal["reinforcement"] = "reinforcement"


@dataclass(frozen=True, slots=True)
class Artifact:
    name: str
    target: int | None = None
    kind: Literal["artifact"] = "artifact"


@dataclass(frozen=True, slots=True)
class Alien:
    """An alien, or its flare."""

    id: str
    kind: Literal["alien"] = "alien"


@dataclass(frozen=True, slots=True)
class Hazard:
    id: str
    kind: Literal["hazard"] = "hazard"


@dataclass(frozen=True, slots=True)
class Deal:
    terms: Terms
    # The planet that is tapped to add a colony there to the terms.
    planet: str | None = None
    kind: Literal["deal"] = "deal"


@dataclass(frozen=True, slots=True)
class Declaration:
    """A power that is called before the reveal, and has no visible effect until then."""

    kind: Literal["declaration"] = "declaration"


Subject: TypeAlias = Annotated[
    Ships
    | Picks
    | Ship
    | Fleet
    | Planet
    | Player
    | Card
    | Kicker
    | Overrule
    | Number
    | Reinforcement
    | Artifact
    | Alien
    | Hazard
    | Deal
    | Declaration,
    Field(discriminator="kind"),
]
