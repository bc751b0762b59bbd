"""What an alien is: a few facts, and the hooks at which the phases consult it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any, Literal, TypeAlias

from companion.games.cosmic.rules.asks import Ask, Choices
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import FULL_FLEET, Card, Duty, Outcome, Position, Side, Term, add_up
from companion.play.messages import Argument, Message, verbatim


class Role(StrEnum):
    """Who a player must be for the power to apply."""

    OFFENSE = auto()
    MAIN = auto()
    MAIN_OR_ALLY = auto()
    NOT_OFFENSE = auto()
    NOT_MAIN = auto()
    ANY = auto()


Phase: TypeAlias = Literal["regroup", "destiny", "launch", "alliance", "planning", "reveal", "resolution"]


@dataclass(frozen=True, slots=True)
class Verdict:
    """How the encounter would end if it were resolved now. `DEAL` here means an attempt at one."""

    # As they count: after morphs, replacements and the powers that change a value.
    cards: dict[Side, Card]
    outcome: Outcome
    # Only when two attacks are compared.
    sums: dict[Side, tuple[Term, ...]] | None = None

    @property
    def totals(self) -> dict[Side, int] | None:
        return add_up(self.sums) if self.sums else None

    def attacked(self, side: Side) -> bool:
        return isinstance(self.cards.get(side), int)

    def compensates(self, side: Side) -> bool:
        return self.outcome.winner is side.other and self.attacked(side.other) and not self.attacked(side)


@dataclass(frozen=True, slots=True)
class Count:
    """How one player's ships enter a total."""

    seat: int
    ships: int
    worth: int = 1
    multiplies: bool = False


@dataclass(frozen=True, slots=True)
class Fate:
    """Where the ships that a player is losing will go."""

    seat: int
    warp: int
    removed: int = 0
    landed: int = 0
    spared: int = 0
    # Set when they are lost in the encounter itself.
    side: Side | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True, slots=True)
class Ending:
    """A result, with the position just before its ships moved."""

    before: Position
    verdict: Verdict

    @property
    def outcome(self) -> Outcome:
        return self.verdict.outcome


Act: TypeAlias = "Callable[[Position, Power], Position]"
Test: TypeAlias = "Callable[[Position, Power], bool]"


@dataclass(frozen=True, slots=True)
class Alien:
    name: str
    alert: Literal["green", "yellow", "red"]
    role: Role = Role.ANY
    # When the screen reminds the table of it. With none it may matter at any time.
    phases: tuple[Phase, ...] = ()
    mandatory: bool = False
    expansion: str | None = None
    not_with: tuple[str, ...] = ()
    needs_setup: bool = False
    # Its tokens at the start, by the number of home planets.
    tokens: Callable[[int], int] | None = None
    hoard: int = 0
    # Of two powers on one hook, the lower goes first.
    order: int = 0
    never_lost: bool = False
    # Its hooks are called even while it is zapped, and look at `Power.on` themselves.
    outlasts_zap: bool = False

    # Permits.
    fleet_limit: int = FULL_FLEET
    joins_uninvited: bool = False
    needs_invitations: bool = False
    endless_turn: bool = False
    frees_ships: bool = False
    keeps_artifacts: bool = False
    targets: "Callable[[Position, Power], Iterable[str]] | None" = None
    may_redraw: "Test | None" = None

    # Moments.
    on_turn: "Act | None" = None
    # With the seat at which the card points, or None for a wild.
    on_destiny: "Callable[[Position, Power, int | None], Position] | None" = None
    on_launch: "Act | None" = None
    on_alliances: "Act | None" = None
    on_result: "Callable[[Position, Power, Ending], Position] | None" = None
    on_loss: "Callable[[Position, Power, Fate], Position] | None" = None

    # Questions: one that is open now, one that depends on the cards, and one for a `Duty` that it took on.
    asks: "Callable[[Position, Power], Ask | None] | None" = None
    asks_at_reveal: "Callable[[Position, Power, Verdict], Ask | None] | None" = None
    duty: "Callable[[Position, Power, Duty], Ask | None] | None" = None

    # The reveal.
    card_value: "Callable[[Position, Power, dict[Side, int]], dict[Side, int]] | None" = None
    ship_value: "Callable[[Position, Power, Count], Count] | None" = None
    bonus: "Callable[[Position, Power], int] | None" = None
    # The side that its bonus goes to, if not its own.
    bonus_side: Side | None = None
    winner: "Callable[[Position, Power, Verdict], Verdict] | None" = None

    # The resolution.
    ship_fate: "Callable[[Position, Power, Fate], Fate] | None" = None
    loot: "Callable[[Position, Power, Ending], Position] | None" = None
    payer: "Callable[[Position, Power], int | None] | None" = None
    payout_rate: int = 1

    # Other ways to win: as a regroup opens, and when an encounter is over.
    wins_at_regroup: "Test | None" = None
    wins_at_end: "Test | None" = None
    nearly_wins: "Test | None" = None

    @property
    def id(self) -> str:
        return self.name.lower().replace(" (alternate timeline)", "-alt").replace(" ", "-")

    @property
    def title(self) -> Message:
        return verbatim(self.name)

    @property
    def summary(self) -> Message:
        return tell("alien.expansion", set=self.expansion) if self.expansion else tell(f"alien.{self.id}")

    @property
    def shapes_result(self) -> bool:
        return any((self.card_value, self.ship_value, self.bonus, self.winner))


@dataclass(frozen=True, slots=True)
class Power:
    """An alien in the hands of a player."""

    seat: int
    alien: Alien
    id: str
    side: Side | None
    lost: bool
    zapped: bool

    @property
    def on(self) -> bool:
        return not self.lost and not self.zapped

    def note(self, p: Position) -> tuple[int, ...] | None:
        """What it announced in this encounter. That stands even if the power is then lost or zapped."""
        return p.encounter.notes.get(self.id)

    def used(self, p: Position) -> bool:
        return self.id in p.encounter.notes

    def draft(self, p: Position) -> tuple[str, ...]:
        return p.encounter.drafts.get(self.id, ())

    def ask(self, p: Position, choices: Choices, words: dict[str, Argument] | None = None, **details: Any) -> Ask:
        """Its question, which is optional unless `details` say otherwise."""
        drafting = bool(self.draft(p))
        text = tell(f"ask.{self.id}", **(words or {}))
        plain = Ask(f"power:{self.id}", self.seat, text, choices, required=False, drafting=drafting)
        return replace(plain, **{"power": self.seat, "continues": drafting, **details})


def announce(p: Position, me: Power, *values: int) -> Position:
    return redraft(p, me).with_encounter(notes={**p.encounter.notes, me.id: (*(me.note(p) or ()), *values)})


def redraft(p: Position, me: Power, *picks: str) -> Position:
    drafts = {name: draft for name, draft in {**p.encounter.drafts, me.id: picks}.items() if draft}
    return p.with_encounter(drafts=drafts)
