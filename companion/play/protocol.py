"""What a game is to the table: prompts, the commands that answer them, and the functions between."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any, Generic, TypeVar

from companion.play.messages import Message

S = TypeVar("S")
# The `card` of a sighting that could not be named.
UNNAMED = "unnamed"
# The `card` of a part of a photo that looks like cards, and in which none was found.
UNEXPLAINED = "unexplained"
# The kind of the moment that the table adds when a game is won. Its subject is the `Result`.
WIN = "win"


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    label: Message
    # A move that looks illegal is still listed: the players may overrule the warning.
    warning: Message | None = None
    # What choosing it gives or costs.
    detail: Message | None = None
    # The seat's keys (0 to 6) that choose it. Two keys are pressed one after the other, in either order.
    keys: tuple[int, ...] = ()
    # Too grave for a stray touch: its button or key must be held.
    hold: bool = False
    # How often people choose it, against the other options. Bots go by that; 0 is for what is no move.
    odds: int = 1
    # What it is, as a small frozen value of the game's own. Pages draw from this, and never parse the id.
    subject: object = None
    # How often the seat's OK key is held before its `keys`, which then count in their order.
    shift: int = 0
    # Each choice of it adds one more, and its question then comes back under a new key. This name stays the same
    # meanwhile, which tells a page that the button has kept its meaning and may be tapped as fast as one likes.
    series: str | None = None


@dataclass(frozen=True, slots=True)
class Timer:
    """Runs while an open prompt names it. One that is named again later goes on from where it stood."""

    name: str
    seconds: int
    # The answer given when it runs out. It need not be among the options.
    choice: str
    # Shown large on every screen, with sound.
    alarm: bool = False


@dataclass(frozen=True, slots=True)
class Prompt:
    """One choice among listed options, for a seat or (with no seat) for the whole table."""

    # The same for as long as this question stays open, and never shared with a different question,
    # so that a late or doubled answer cannot land on the next one.
    key: str
    seat: int | None
    kind: str
    text: Message
    options: tuple[Option, ...]
    suggested: str | None = None
    required: bool = True
    secret: bool = False
    timer: Timer | None = None
    # Its seat is part of the way through building an answer, so Next leaves it alone.
    drafting: bool = False
    # It has an answer, and stays open so that the answer can be changed.
    answered: bool = False
    # What it is about, as a small frozen value of the game's own, so that nothing parses the key.
    subject: object = None
    # For the legend of the keys, where some options have a `shift`: what holding OK does.
    shifts: Message | None = None
    # Where there are too many answers to list: finds one of the others by its id.
    unlisted: Callable[[str], Option | None] | None = field(default=None, compare=False, repr=False)
    # Its options are a secret too. The table is shown them only for a seat that has no phone.
    private: bool = False

    def option(self, choice: str | None) -> Option | None:
        listed = self._listed(choice)
        return self.unlisted(choice) if self.unlisted and choice and not listed else listed

    def _listed(self, choice: str | None) -> Option | None:
        return next((option for option in self.options if option.id == choice), None)

    @property
    def keyed(self) -> list[Option]:
        """The options that a seat's keys can choose."""
        return [option for option in self.options if option.keys or option.shift]

    @property
    def routine(self) -> bool:
        """Whether Next may answer it."""
        return self.required and not self.secret and self.timer is None


class Source(Enum):
    SEAT = auto()
    TABLE = auto()
    CLOCK = auto()


@dataclass(frozen=True, slots=True)
class Answer:
    key: str
    choice: str
    source: Source = Source.TABLE
    # The camera's suggestions by prompt key, for an answer that makes the game accept what is suggested.
    seen: Mapping[str, str] = field(default_factory=dict)
    # It came with Next, which accepts many suggestions at one touch, so nobody need have read this one.
    by_next: bool = False


@dataclass(frozen=True, slots=True)
class Correction:
    """A correction or a changed answer, in the game's own fields. A seat may send one whose `seat` is its own."""

    fields: Mapping[str, object]
    source: Source = Source.TABLE


Command = Answer | Correction


class Ending(StrEnum):
    """How the players ended a game before its rules did."""

    SCORED = "scored"
    AWARDED = "awarded"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Result:
    """All that is kept of a finished game, beside its log. It is read without the rules."""

    winners: tuple[int, ...]
    # Scores, roles, sources and colours are by seat.
    scores: tuple[int, ...]
    # Who each player was: a start world or an alien.
    roles: tuple[str, ...]
    # Where each score came from.
    sources: tuple[tuple[tuple[Message, int], ...], ...]
    # The scores at the start and after each round, where they are known.
    rounds: tuple[tuple[int, ...], ...]
    # False where the companion was only asked for the score, and so does not know how long the game took.
    timed: bool = True
    # The table fills these in.
    colours: tuple[str, ...] = ()
    ending: Ending | None = None
    # By seat, or else a seat's number is its shape. And the time of day, by the players' own clock.
    shapes: tuple[int, ...] = ()
    began: str | None = None
    # What brought the end, and what decided the win where the scores alone do not tell.
    cause: Message | None = None
    decider: Message | None = None


@dataclass(frozen=True, slots=True)
class Moment:
    """Something that each screen shows and the voice says, once. It never holds a secret."""

    kind: str
    # What a brief voice says, and what a full one says in its place.
    brief: Message | None = None
    full: Message | None = None
    # What it is about, as a small frozen value of the game's own, for the page that draws it.
    subject: object = None
    # How long it fills a screen that nobody touches.
    seconds: float = 4


@dataclass(frozen=True, slots=True)
class Step:
    """A command as the log and the Undo button tell it. It never holds a secret."""

    text: Message
    # Whose step it is.
    seat: int | None = None
    # It turned secret answers face up.
    reveal: bool = False
    # The players ended the game with it. As a step, that can be undone like any other.
    result: Result | None = None
    # They are told when the step is taken, and are not stored with it.
    moments: tuple[Moment, ...] = ()


@dataclass(frozen=True, slots=True)
class Sighting:
    """A card that a camera saw in front of a seat, or in the middle of the table."""

    seat: int | None
    card: str
    has_good: bool = False
    # Names the picture of it that the screens show.
    cutout: str | None = None
    # Something lies on it, so it may have a good that was not made out.
    covered: bool = False
    # A camera is watching it, so it is there now. A photo grows old.
    live: bool = False
    # The game's states when it came, when a card of its name last left this place, and when it last lost a good.
    # They tell this round's cards from the last one's.
    came: Any = field(default=None, compare=False, repr=False)
    left: Any = field(default=None, compare=False, repr=False)
    emptied: Any = field(default=None, compare=False, repr=False)
    # What an unnamed card may be, the likeliest first.
    candidates: tuple[str, ...] = field(default=(), compare=False)
    # The edge of a photo cuts it, so it may be a neighbour's.
    cut: bool = False
    # Names the photo that shows it. Its corners are in that photo's pixels, or the camera's, from its own top left.
    photo: str | None = None
    outline: tuple[tuple[float, float], ...] = field(default=(), compare=False, repr=False)

    @property
    def handle(self) -> str:
        """What dismisses it and no other card."""
        return self.cutout if self.cutout and self.card in (UNNAMED, UNEXPLAINED) else self.card


@dataclass(frozen=True, slots=True)
class Suggestion:
    choice: str
    sighting: Sighting


@dataclass(frozen=True, slots=True)
class Proposal:
    """A correction that a person may accept."""

    text: Message
    fields: Mapping[str, object]
    sighting: Sighting
    warning: Message | None = None


@dataclass(frozen=True, slots=True)
class Advice:
    # By prompt key. A key may be that of a prompt that has not opened yet.
    suggestions: Mapping[str, Suggestion] = field(default_factory=dict)
    proposals: tuple[Proposal, ...] = ()


@dataclass(frozen=True, slots=True)
class Faces:
    """What a camera needs to know in order to learn a game's cards."""

    # By id, the likeliest first.
    names: Callable[[], Mapping[str, Message]] = dict
    # From a state: the cards that it has face up in front of a seat, or (for None) in the middle.
    face_up: Callable[[Any, int | None], Sequence[str]] = lambda state, seat: ()
    # From a state: its round or encounter. A card that leaves the record as this changes was no mistake.
    period: Callable[[Any], int] = lambda state: 0
    # Cards are also played to the middle of the table.
    middle: bool = False
    # From a state: the cards that the game is played with, where those are fewer than all.
    in_play: Callable[[Any], frozenset[str] | None] = lambda state: None


@dataclass(frozen=True)
class Game(Generic[S]):
    """A game's rules. Its state is a frozen dataclass that pydantic can turn into JSON and back."""

    name: str
    state_type: type[S]
    # From the number of players and the options, all of which have defaults.
    start: Callable[[int, Mapping[str, object]], S]
    # Until the game ends, at least one of them is required.
    prompts: Callable[[S], tuple[Prompt, ...]]
    # Raises a `Refusal` for a command that it cannot carry out.
    apply: Callable[[S, Command], S]
    # From the states before and after.
    describe: Callable[[S, Command, S], Step]
    # For a seat, or for the table (None): a tree of dataclasses, tuples, dicts, plain values and messages.
    view: Callable[[S, int | None], object]
    suggest: Callable[[S, Sequence[Sighting]], Advice]
    # Forget a seat's unrevealed answers, and deal again whatever only that seat has seen.
    withdraw: Callable[[S, int], S]
    # None until the game has ended by its rules.
    result: Callable[[S], Result | None]
    # The result if it were ended now, as it lies. It has no winners while too little is known to score it.
    standing: Callable[[S], Result]
    # Each seat's colour, by its name in the style sheet.
    colours: Callable[[S], tuple[str, ...]]
    # The options that a correction can change, as they stand now.
    options: Callable[[S], Mapping[str, object]] = lambda state: {}
    # Options for a game of four that is worth watching. The demo takes one of these.
    samples: tuple[Mapping[str, object], ...] = ({},)
    # The first turns a stored state of version 1 into version 2, and so on.
    migrations: tuple[Callable[[dict[str, Any]], dict[str, Any]], ...] = ()
    faces: Faces = field(default_factory=Faces)
    # A seat's unrevealed answer, in words that only that seat is shown.
    secret: Callable[[S, int], Message | None] = lambda state, seat: None
    # A seat's numbers, by the `kind` of the correction whose `value` sets each. The table turns a `by` into that value.
    counts: Callable[[S, int], Mapping[str, int]] = lambda state, seat: {}
    # The seats that the table is waiting for. Without it: those with a required prompt that has no answer yet.
    awaited: Callable[[S], tuple[int, ...]] | None = None
    # A game that draws or deals is handed a seed by the table, straight after `start`, and keeps it in its state.
    deal: Callable[[S, int], S] = lambda state, seed: state
    # For a game that deals in secret: forget the seed, and deal all that is still hidden from this other one.
    redeal: Callable[[S, int], S] | None = None
    # From the options: the sets that were played. Statistics count only games that are alike in this.
    variant: Callable[[Mapping[str, object]], Message | None] = lambda options: None
    # What a seat loses when a reveal is undone, if that is less than `withdraw` takes.
    unreveal: Callable[[S, int], S] | None = None
