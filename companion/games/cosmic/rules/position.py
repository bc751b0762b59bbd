"""Everything on the table at one moment. Nothing here is changed in place, the dicts included."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Annotated, ClassVar, Final, Literal, TypeAlias, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, SerializeAsAny

from companion.play.messages import Message

# A ship is on a planet ("blue3") or in one of these places.
GATE: Final = "gate"
BESIDE: Final = "beside"
WARP: Final = "warp"
REMOVED: Final = "removed"
# Picked up and bound for a colony that its owner has yet to name.
RETURNING: Final = "returning"
OFF_PLANET: Final = (GATE, BESIDE, WARP, REMOVED, RETURNING)

NEGOTIATE: Final = "negotiate"
MORPH: Final = "morph"
# An attack is its value.
Card: TypeAlias = int | Literal["negotiate", "morph"]
Switch: TypeAlias = Literal["auto", "on", "off"]

FULL_HAND: Final = 8
FULL_FLEET: Final = 4


class Depth(StrEnum):
    """How much is tracked, from most to least."""

    FULL = auto()
    ENCOUNTERS = auto()
    LIGHT = auto()


class Side(StrEnum):
    OFFENSE = auto()
    DEFENSE = auto()

    @property
    def other(self) -> "Side":
        return Side.DEFENSE if self is Side.OFFENSE else Side.OFFENSE


class Stage(StrEnum):
    START = auto()
    REGROUP = auto()
    DESTINY = auto()
    LAUNCH = auto()
    ALLIANCE = auto()
    PLANNING = auto()
    REVEAL = auto()
    DEAL = auto()
    TERMS = auto()
    END = auto()
    # The whole of a turn at the Light depth.
    TURN = auto()


class Outcome(StrEnum):
    OFFENSE_WINS = auto()
    DEFENSE_WINS = auto()
    BOTH_LOSE = auto()
    DEAL = auto()
    FAILED_DEAL = auto()
    RESETTLED = auto()
    CONCEDED = auto()
    CALLED_OFF = auto()

    @property
    def winner(self) -> Side | None:
        return {Outcome.OFFENSE_WINS: Side.OFFENSE, Outcome.DEFENSE_WINS: Side.DEFENSE}.get(self)

    @property
    def success(self) -> bool:
        return self in (Outcome.OFFENSE_WINS, Outcome.DEAL, Outcome.RESETTLED, Outcome.CONCEDED)

    def defeats(self, side: Side) -> bool:
        return self is Outcome.BOTH_LOSE or self.winner is side.other


def victory_for(side: Side) -> Outcome:
    return Outcome.OFFENSE_WINS if side is Side.OFFENSE else Outcome.DEFENSE_WINS


@dataclass(frozen=True, slots=True)
class Player:
    colour: str
    ships: dict[str, int]
    hand: int = FULL_HAND
    alien: str | None = None
    # It is played as well as the first.
    second_alien: str | None = None
    tokens: int = 0
    # The sizes of the piles of cards that are kept beside the hand, by name.
    piles: dict[str, int] = field(default_factory=dict)
    # Set by the players, it overrules the count of home colonies.
    switch: Switch = "auto"
    # Where planets are not tracked: the foreign and the home colonies that the player's pool stands for.
    marker: int = 0
    homes: int = 0

    @property
    def aliens(self) -> tuple[str, ...]:
        if self.alien is None:
            return ()
        return (self.alien, self.second_alien) if self.second_alien else (self.alien,)


@dataclass(frozen=True, slots=True)
class Fleet:
    """What a player sent into the encounter, with one planet for each ship."""

    side: Side
    origin: tuple[str, ...] = ()
    landed: tuple[str, ...] = ()
    # More ships may follow.
    loading: bool = True


@dataclass(frozen=True, slots=True)
class Bonus:
    side: Side
    value: int
    # Who played it as a reinforcement, and in which move. The table's own additions have neither.
    seat: int | None = None
    move: int = 0


@dataclass(frozen=True, slots=True)
class Trigger:
    """Something that has just happened, and that a power may answer until play moves on."""

    kind: Literal["drew", "retrieved", "discarded", "lost"]
    seat: int
    n: int = 1
    removed: int = 0


@dataclass(frozen=True, slots=True)
class Loss:
    """Ships owed to the warp. They are picked one by one and leave together."""

    seat: int
    n: int
    # An alien's id, "plague" or "failed-deal".
    cause: str
    chooser: int
    from_gate: bool = False
    # One planet for each ship that may not be picked.
    exempt: tuple[str, ...] = ()
    picked: tuple[str, ...] = ()
    kind: Literal["loss"] = "loss"


@dataclass(frozen=True, slots=True)
class Rewards:
    seat: int
    n: int
    ships_taken: int = 0
    kind: Literal["rewards"] = "rewards"


@dataclass(frozen=True, slots=True)
class Settlement:
    """A colony won in a deal, waiting for its ships."""

    seat: int
    planet: str
    kind: Literal["settlement"] = "settlement"


@dataclass(frozen=True, slots=True)
class Discards:
    """The cards that a Plague costs, which only the victim can count."""

    seat: int
    kind: Literal["discards"] = "discards"


@dataclass(frozen=True, slots=True)
class Duty:
    """A mandatory power that has been set off and needs an answer."""

    seat: int
    alien: str
    # How many ships it concerns and whose, where the power needs to know.
    n: int = 0
    victim: int | None = None
    kind: Literal["duty"] = "duty"


Debt: TypeAlias = Loss | Rewards | Settlement | Discards | Duty


@dataclass(frozen=True, slots=True)
class Terms:
    # By receiver, by giver, and by the owner of the ships.
    colonies: dict[int, str] = field(default_factory=dict)
    gives: dict[int, int] = field(default_factory=dict)
    frees: dict[int, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Use:
    """A power's latest use, by the moves in which it acted. A zap reaches back to it."""

    moves: tuple[int, ...]
    automatic: bool


@dataclass(frozen=True, slots=True)
class Play:
    """An artifact or a flare, by its move and then those of the corrections that carried it out."""

    moves: tuple[int, ...]
    card: str
    seat: int | None
    # The kind of the first of those corrections.
    effect: str | None = None


@dataclass(frozen=True, slots=True)
class Term:
    """One part of a total."""

    text: Message
    value: int
    # Its text already says what it does to the total, as a card's value or a multiplication does.
    spelt_out: bool = False
    # Whose ships or power it is, and how it stands in the sum where that is not its value with a sign.
    seat: int | None = None
    short: str | None = None
    # The alien whose power made it or changed it.
    alien: str | None = None


def add_up(sums: dict[Side, tuple[Term, ...]]) -> dict[Side, int]:
    return {side: sum(term.value for term in terms) for side, terms in sums.items()}


@dataclass(frozen=True, slots=True)
class Instruction:
    """Something that a player now does with the cardboard."""

    seat: int
    text: Message
    move: int


@dataclass(frozen=True, slots=True)
class Party:
    """A player's part in the encounter."""

    seat: int
    side: Side
    ships: int


@dataclass(frozen=True, slots=True)
class Report:
    outcome: Outcome
    totals: dict[Side, int] | None = None


@dataclass(frozen=True, slots=True)
class Encounter:
    # Counted through the game, and through the turn.
    number: int
    offense: int
    nth: int = 1
    stage: Stage = Stage.START
    regrouped: bool = False
    # A colour, "wild" or a special.
    destiny: str | None = None
    defense: int | None = None
    # The offense's own colour was drawn and kept: to meet the defense there or, with none, to resettle.
    at_home: bool = False
    target: str | None = None
    # A side is missing until its invitations are entered, and anyone may then join it.
    invited: dict[Side, tuple[int, ...]] = field(default_factory=dict)
    invitations_closed: tuple[Side, ...] = ()
    declined: tuple[int, ...] = ()
    fleets: dict[int, Fleet] = field(default_factory=dict)
    cards: dict[Side, Card] = field(default_factory=dict)
    replacements: dict[Side, Card] = field(default_factory=dict)
    bonuses: tuple[Bonus, ...] = ()
    # The artifacts whose effect lasts.
    artifacts: tuple[str, ...] = ()
    flares: tuple[tuple[int, str], ...] = ()
    zapped: dict[int, Stage] = field(default_factory=dict)
    overruled: Outcome | None = None
    # The move in which a main player agreed to deal.
    agreed: dict[int, int] = field(default_factory=dict)
    terms: Terms = field(default_factory=Terms)
    outcome: Outcome | None = None
    # As they stood before the result moved any ship.
    parties: tuple[Party, ...] = ()
    sums: dict[Side, tuple[Term, ...]] | None = None
    why: Message | None = None

    debts: tuple[Debt, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    # Ships that reached the warp, by seat.
    lost: dict[int, int] = field(default_factory=dict)
    # The pile that a seat's next card comes from, if not its hand.
    open_piles: dict[int, str] = field(default_factory=dict)
    # The powers that have been called.
    used: tuple[str, ...] = ()
    instructions: tuple[Instruction, ...] = ()
    # Where planets are not tracked: the numbers that the table has counted, and who had a colony on the target.
    counted: dict[str, int] = field(default_factory=dict)
    residents: tuple[int, ...] = ()

    # Moves are numbered as they are entered, so that a later card can name the one that it cancels.
    move: int = 0
    # The moves that were more than book-keeping.
    actions: tuple[int, ...] = ()
    # Set while a move is replayed. Newer ones that were put in before it must not make it late.
    replaying: int | None = None
    allied_in: int | None = None
    resolved_in: int | None = None
    dealt_in: int | None = None
    uses: dict[int, Use] = field(default_factory=dict)
    # By the move that played each.
    plays: dict[int, Play] = field(default_factory=dict)

    def _newest(self, moves: Iterable[int]) -> int:
        return max((move for move in moves if self.replaying is None or move <= self.replaying), default=0)

    @property
    def latest(self) -> int:
        return self._newest(self.actions)

    @property
    def play(self) -> Play | None:
        return self.plays.get(self._newest(self.plays))

    @property
    def fresh_play(self) -> Play | None:
        """The card that has only just been played."""
        return self.plays.get(self.latest)

    @property
    def to_do(self) -> tuple[Instruction, ...]:
        """What the result has the players do or, before it, what the latest move has."""
        return tuple(line for line in self.instructions if line.move >= (self.resolved_in or self.latest))

    @property
    def main_players(self) -> tuple[int, ...]:
        return (self.offense,) if self.defense is None else (self.offense, self.defense)

    def main(self, side: Side) -> int:
        return self.offense if side is Side.OFFENSE or self.defense is None else self.defense

    def opponent(self, seat: int) -> int:
        return self.main(Side.DEFENSE) if seat == self.offense else self.offense


class Memory(BaseModel):
    """A power's own state. Every field needs a default, and it is stored under the name of its class."""

    model_config = ConfigDict(frozen=True)
    # Otherwise it is forgotten when the encounter is over.
    lasts_the_game: ClassVar[bool] = False


M = TypeVar("M", bound=Memory)


def _read_memories(stored: dict[str, object]) -> dict[str, Memory]:
    kinds = {kind.__name__: kind for kind in Memory.__subclasses__()}
    return {name: kinds[name].model_validate(fields) for name, fields in stored.items()}


@dataclass(frozen=True, slots=True)
class Position:
    players: tuple[Player, ...]
    encounter: Encounter
    # Home planets each, which is also the number of foreign colonies that wins.
    planets: int = 5
    depth: Depth = Depth.FULL
    deal_seconds: int = 60
    face_down: bool = False
    memories: Annotated[dict[str, SerializeAsAny[Memory]], BeforeValidator(_read_memories)] = field(
        default_factory=dict
    )
    # How the last encounter to end went.
    report: Report | None = None
    winners: tuple[int, ...] = ()
    # The boxes whose aliens are played. A game that was started without that option has none, not even the base game.
    boxes: tuple[str, ...] = ()

    @property
    def tracked(self) -> bool:
        """Whether planets, the warp and hands are known. Otherwise they are assumed, as `coarse` explains."""
        return self.depth is Depth.FULL

    @property
    def light(self) -> bool:
        return self.depth is Depth.LIGHT

    @property
    def seats(self) -> range:
        return range(len(self.players))

    def clockwise(self, first: int) -> tuple[int, ...]:
        return (*self.seats[first:], *self.seats[:first])

    def others(self, seat: int) -> tuple[int, ...]:
        return self.clockwise(seat)[1:]

    def recall(self, kind: type[M]) -> M:
        memory = self.memories.get(kind.__name__)
        return memory if isinstance(memory, kind) else kind()

    def remember(self, memory: Memory) -> "Position":
        return replace(self, memories={**self.memories, type(memory).__name__: memory})

    def with_encounter(self, encounter: Encounter) -> "Position":
        return replace(self, encounter=encounter)

    def with_player(self, seat: int, player: Player) -> "Position":
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def with_bonus(self, bonus: Bonus) -> "Position":
        return self.with_encounter(replace(self.encounter, bonuses=(*self.encounter.bonuses, bonus)))

    def with_fleet(self, seat: int, fleet: Fleet) -> "Position":
        return self.with_encounter(replace(self.encounter, fleets={**self.encounter.fleets, seat: fleet}))

    def with_play(self, play: Play) -> "Position":
        return self.with_encounter(replace(self.encounter, plays={**self.encounter.plays, play.moves[0]: play}))

    def telling(self, seat: int, text: Message) -> "Position":
        instructions = (*self.encounter.instructions, Instruction(seat, text, self.encounter.move))
        return self.with_encounter(replace(self.encounter, instructions=instructions))

    def owing(self, debt: Debt) -> "Position":
        return self.with_encounter(replace(self.encounter, debts=(*self.encounter.debts, debt)))

    def paid(self, debt: Debt, rest: Debt | None = None) -> "Position":
        """Strike a debt out, or put what is left of it in its place."""
        debts = self.encounter.debts
        at = debts.index(debt)
        return self.with_encounter(
            replace(self.encounter, debts=(*debts[:at], *([rest] if rest else []), *debts[at + 1 :]))
        )

    def after(self, trigger: Trigger) -> "Position":
        return self.with_encounter(replace(self.encounter, triggers=(*self.encounter.triggers, trigger)))

    def moved_on(self, stage: Stage) -> "Position":
        """Go to a stage. What could have been answered until now no longer can."""
        return self.with_encounter(replace(self.encounter, stage=stage, triggers=(), debts=()))
