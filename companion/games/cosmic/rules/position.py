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
# Ships that an alien holds are at this and its id.
HELD: Final = "held:"

NEGOTIATE: Final = "negotiate"
MORPH: Final = "morph"
CROOKED_DEAL: Final = "crooked-deal"
RETREAT: Final = "retreat"
REVERSE_POLARITY: Final = "reverse-polarity"
SELF_DESTRUCT: Final = "self-destruct"


@dataclass(frozen=True, slots=True)
class Variable:
    """An attack with a second value, for an encounter in which a hazard warning was drawn."""

    usual: int
    warned: int


@dataclass(frozen=True, slots=True)
class Intimidate:
    """An attack against an attack, and a negotiate against anything else."""

    value: int
    # The ally who laid it, if the main player took it in place of their own card.
    ally: int | None = None


# An attack is its value, and so is a kicker that only multiplies.
Card: TypeAlias = int | Literal["negotiate", "morph", "crooked-deal", "retreat"] | Variable | Intimidate
Kicker: TypeAlias = int | Literal["reverse-polarity", "self-destruct"]
Switch: TypeAlias = Literal["auto", "on", "off"]

FULL_HAND: Final = 8
FULL_FLEET: Final = 4


class Depth(StrEnum):
    """How much is tracked, from most to least."""

    FULL = auto()
    ENCOUNTERS = auto()
    LIGHT = auto()


def is_planet(place: str) -> bool:
    return place[-1:].isdigit()


def negotiates(card: Card | None) -> bool:
    return card in (NEGOTIATE, CROOKED_DEAL)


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
    marker: float = 0
    homes: int = 0

    @property
    def aliens(self) -> tuple[str, ...]:
        if self.alien is None:
            return ()
        return (self.alien, self.second_alien) if self.second_alien else (self.alien,)


@dataclass(frozen=True, slots=True)
class World:
    """A planet that is not as an ordinary game has it. It keeps its name wherever it goes."""

    # The system that it is in, or None once it has left the game.
    system: int | None
    # What a foreign colony there counts for, and the most ships that it holds.
    worth: float = 1
    room: int | None = None
    # The player for whom it counts as a foreign colony, with or without ships.
    prize_of: int | None = None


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


# Cards are drawn from the deck, collected as compensation, or taken blind from a hand. A whole hand is renewed.
TriggerKind: TypeAlias = Literal[
    "drew", "collected", "took", "renewed", "discarded", "revealed", "retrieved", "lost", "landed"
]


@dataclass(frozen=True, slots=True)
class Trigger:
    """Something that has just happened, and that a power may answer until play moves on."""

    kind: TriggerKind
    seat: int
    n: int = 1
    removed: int = 0
    # The player whose cards were taken, or the planet on which ships landed.
    giver: int | None = None
    planet: str | None = None
    # The aliens that have answered it.
    answered: tuple[str, ...] = ()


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
    # One place for each ship that may be picked, if those are not the ships on colonies.
    among: tuple[str, ...] | None = None
    # They go with no question.
    at_once: bool = False
    # They count as lost in the encounter, on this side.
    side: Side | None = None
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
class Founding:
    """A colony that a power gives, waiting for its planet and then its ships."""

    seat: int
    planets: tuple[str, ...]
    # The one place that its ships come from, if they do not come from any colonies.
    source: str | None = None
    most: int = FULL_FLEET
    # The ships are on their way down, so `most` of them land.
    whole: bool = False
    planet: str | None = None
    landed: int = 0
    kind: Literal["founding"] = "founding"


@dataclass(frozen=True, slots=True)
class Discards:
    """Cards of some kind, which only their holder can count."""

    seat: int
    # The alien that calls for them. Otherwise it is a Plague.
    alien: str | None = None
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


Debt: TypeAlias = Loss | Rewards | Settlement | Founding | Discards | Duty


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
class Interrupted:
    """Where a turn stood when an extra encounter came into it."""

    offense: int
    nth: int
    # Its encounter was over. Otherwise it starts afresh.
    over: bool = False
    success: bool = False
    # Why it may not have another.
    objection: Message | None = None


@dataclass(frozen=True, slots=True)
class Encounter:
    # Counted through the game, and through the turn.
    number: int
    offense: int
    nth: int = 1
    stage: Stage = Stage.START
    # In an extra encounter: what play goes back to afterwards, the latest last.
    interrupted: tuple[Interrupted, ...] = ()
    # It starts afresh after an extra encounter.
    resumed: bool = False
    # The player who has an extra encounter after this one.
    claimed_by: int | None = None
    regrouped: bool = False
    # How many destiny cards have been drawn, and how many of them bore a hazard warning.
    draws: int = 0
    hazard_warnings: int = 0
    hazard: str | None = None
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
    kickers: dict[Side, Kicker] = field(default_factory=dict)
    replacements: dict[Side, Card] = field(default_factory=dict)
    # A power has settled it with no cards compared.
    decided: Outcome | None = None
    # Where a main player's ships stand, if that is not the gate or the target.
    stations: dict[int, str] = field(default_factory=dict)
    # The cards as they counted when it was resolved.
    final_cards: dict[Side, Card] = field(default_factory=dict)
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
    # Those that the powers have yet to be told of.
    unheard: tuple[Trigger, ...] = ()
    # A seat for each card that has been played, and how many cards are out of each hand until the encounter ends.
    played: tuple[int, ...] = ()
    aside: dict[int, int] = field(default_factory=dict)
    # Ships that reached the warp, by seat.
    lost: dict[int, int] = field(default_factory=dict)
    # The pile that a seat's next card comes from, if not its hand.
    open_piles: dict[int, str] = field(default_factory=dict)
    # The powers that have been called.
    used: tuple[str, ...] = ()
    # Who has borrowed each alien.
    lent: dict[str, int] = field(default_factory=dict)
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
    def opens_turn(self) -> bool:
        return self.nth == 1 and not self.interrupted and not self.resumed

    @property
    def whose_turn(self) -> int:
        return self.interrupted[0].offense if self.interrupted else self.offense

    @property
    def allies(self) -> dict[int, Side]:
        """Those who shared in the result. They have left before a deal."""
        fought = () if self.outcome in (Outcome.DEAL, Outcome.FAILED_DEAL) else self.parties
        return {party.seat: party.side for party in fought if party.seat != self.main(party.side)}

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
    worlds: dict[str, World] = field(default_factory=dict)
    # The hazards that outlast their encounter, or None in a game without the hazard deck.
    hazards: tuple[str, ...] | None = None
    # Since the destiny deck was last known to be whole, or None once play has gone uncounted.
    destiny_drawn: int | None = None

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
        encounter = self.encounter
        return self.with_encounter(
            replace(encounter, triggers=(*encounter.triggers, trigger), unheard=(*encounter.unheard, trigger))
        )

    def with_world(self, planet: str, world: World) -> "Position":
        return replace(self, worlds={**self.worlds, planet: world})

    def replacing_card(self, side: Side, card: Card) -> "Position":
        return self.with_encounter(replace(self.encounter, replacements={**self.encounter.replacements, side: card}))

    def drawing_destiny(self) -> "Position":
        return self if self.destiny_drawn is None else replace(self, destiny_drawn=self.destiny_drawn + 1)

    def moved_on(self, stage: Stage) -> "Position":
        """Go to a stage. What could have been answered until now no longer can."""
        return self.with_encounter(replace(self.encounter, stage=stage, triggers=(), debts=()))
