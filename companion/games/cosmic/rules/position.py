"""Everything on the table at one moment. Nothing here is changed in place, the dicts included."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Annotated, ClassVar, Final, Literal, TypeAlias, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, SerializeAsAny

from companion.games.cosmic.rules.card_kinds import Card, ExtraCards
from companion.games.cosmic.rules.encounter import Bonus, Encounter, Fleet, Instruction, Play, Stage, Trigger
from companion.games.cosmic.rules.owed import Debt
from companion.games.cosmic.rules.sides import Report, Side
from companion.play.deriving import Deriving
from companion.play.messages import Message

Switch: TypeAlias = Literal["auto", "on", "off"]

FULL_HAND: Final = 8


class Depth(StrEnum):
    """How much is tracked, from most to least."""

    FULL = auto()
    ENCOUNTERS = auto()
    LIGHT = auto()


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


class Memory(BaseModel):
    """A power's own state. Every field needs a default, and it is stored under the name of its class."""

    model_config = ConfigDict(frozen=True)
    # Otherwise it is forgotten when the encounter is over.
    lasts_the_game: ClassVar[bool] = False


M = TypeVar("M", bound=Memory)


def _read_memories(stored: dict[str, object]) -> dict[str, Memory]:
    kinds = {kind.__name__: kind for kind in Memory.__subclasses__()} if stored else {}
    return {name: kinds[name].model_validate(fields) for name, fields in stored.items()}


@dataclass(frozen=True)
class Position(Deriving):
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
    extra_cards: ExtraCards = field(default_factory=ExtraCards)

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
