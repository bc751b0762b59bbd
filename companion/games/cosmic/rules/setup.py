"""Setting a game up."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from typing import Annotated, TypeAlias

from pydantic import Field, StrictBool, StrictInt, TypeAdapter
from pydantic.dataclasses import dataclass

from companion.games.cosmic.aliens import ALIENS, BOXES, as_played
from companion.games.cosmic.cards.hazards import HAZARD_BOXES
from companion.games.cosmic.rules import draft, seating
from companion.games.cosmic.rules.alien import BASE, Alert
from companion.games.cosmic.rules.card_kinds import ExtraCards
from companion.games.cosmic.rules.corrections import EXACT, Name, Seat, Value
from companion.games.cosmic.rules.deck import COLOURS
from companion.games.cosmic.rules.encounter import Encounter
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Depth, Player, Position
from companion.play.messages import Message, clauses, verbatim
from companion.play.refusals import BadInput, parse

FEWEST_PLAYERS = 3
Aliens: TypeAlias = Annotated[tuple[Name, ...], Field(max_length=len(ALIENS))]
MOST_EXTRA_CARDS = 50
Values: TypeAlias = Annotated[tuple[Value, ...], Field(max_length=MOST_EXTRA_CARDS)]


@dataclass(frozen=True, config=EXACT)
class Extras:
    """`ExtraCards` as a request gives them."""

    attacks: Values = ()
    variables: Annotated[tuple[tuple[Value, Value], ...], Field(max_length=MOST_EXTRA_CARDS)] = ()
    intimidates: Values = ()
    kickers: Values = ()
    reinforcements: Values = ()


@dataclass(frozen=True, config=EXACT)
class Options:
    depth: Depth = Depth.FULL
    planets: Annotated[StrictInt, Field(ge=4, le=5)] = 5
    deal_seconds: Annotated[StrictInt, Field(ge=1, le=3600)] = 60
    # By seat. A player with no alien has no power.
    colours: tuple[Name, ...] | None = None
    aliens: tuple[Name | None, ...] | None = None
    first: Seat = 0
    # The expansions whose aliens are played. The others are reminders.
    boxes: tuple[Name, ...] | None = None
    face_down: StrictBool = False
    hazards: StrictBool = False
    extra_cards: Extras = Extras()
    # How many each player chooses from, in secret, and on what terms.
    deal_aliens: Annotated[StrictInt, Field(ge=0, le=3)] = 0
    one_of_each_alert: StrictBool = False
    banned: Aliens = ()
    played_lately: Aliens = ()
    # Green aliens, and no flares.
    first_game: StrictBool = False
    # A deal has one anyway.
    checklist: StrictBool = False


OPTIONS = TypeAdapter(Options)


def start(seats: int, fields: Mapping[str, object]) -> State:
    if not FEWEST_PLAYERS <= seats <= len(COLOURS):
        raise BadInput("cosmic.refusal.players", fewest=FEWEST_PLAYERS, most=len(COLOURS))
    options = parse(OPTIONS, fields)
    colours, aliens = options.colours or COLOURS[:seats], options.aliens or (None,) * seats
    if len(colours) != seats or len(set(colours) & set(COLOURS)) != seats:
        raise BadInput("cosmic.refusal.colours", colours=COLOURS)
    if len(aliens) != seats:
        raise BadInput("cosmic.refusal.aliens")
    if options.first >= seats:
        raise BadInput("cosmic.refusal.no-seat", seat=options.first)

    seated = tuple(Player(colour, {}) for colour in colours)
    p = Position(seated, Encounter(0, options.first), options.planets, Depth.FULL, options.deal_seconds)
    p = replace(p, face_down=options.face_down, boxes=() if options.boxes is None else _boxes(options.boxes))
    p = replace(p, extra_cards=ExtraCards(*astuple(options.extra_cards)))
    _check(p, [name for name in aliens if name is not None])
    if options.hazards and not HAZARD_BOXES.intersection(p.boxes):
        raise BadInput("cosmic.refusal.no-hazards")
    empty_table = replace(p, hazards=() if options.hazards else None)
    fixed = None if "first" in fields else seating.must_start(p, aliens)
    p = seating.seated(empty_table, aliens, options.first if fixed is None else fixed, options.depth)
    checklist = seating.Checklist(empty_table, has_flares=not options.first_game)
    if options.deal_aliens:
        return State(p, (), p, draft=draft.begin(_terms(options, p), seats), checklist=checklist)
    return State(p, (), p, checklist=checklist if options.checklist else None)


def _terms(options: Options, p: Position) -> draft.Terms:
    if any(options.aliens or ()):
        raise BadInput("cosmic.refusal.dealt-and-named")
    for name in (*options.banned, *options.played_lately):
        if name not in ALIENS:
            raise BadInput("cosmic.refusal.no-alien", alien=name)
    places: tuple[Alert | None, ...] = ("green" if options.first_game else None,) * options.deal_aliens
    if options.one_of_each_alert:
        if options.first_game or options.deal_aliens != len(draft.ALERTS):
            raise BadInput("cosmic.refusal.one-of-each")
        places = draft.ALERTS
    return draft.Terms(places, p.boxes or (BASE,), options.banned, options.played_lately)


def boxes_played(fields: Mapping[str, object]) -> Message:
    named = _boxes(parse(OPTIONS, fields).boxes or ())[1:]
    return clauses(verbatim(BOXES[box]) for box in named) if named else tell("base-game")


def _boxes(names: Sequence[str]) -> tuple[str, ...]:
    for name in names:
        if name not in (BASE, *BOXES):
            raise BadInput("cosmic.refusal.no-box", box=name, boxes=tuple(BOXES))
    return (BASE, *(box for box in BOXES if box in names))


def _check(p: Position, aliens: Sequence[str]) -> None:
    for name in aliens:
        if name not in ALIENS:
            raise BadInput("cosmic.refusal.no-alien", alien=name)
        if aliens.count(name) > 1:
            raise BadInput("cosmic.refusal.alien-twice", alien=ALIENS[name].title)
        # Without its box an alien is only a reminder, and the table may seat it beside any other.
        for other in set(aliens).intersection(as_played(p, name).not_with):
            raise BadInput("cosmic.refusal.aliens-clash", alien=ALIENS[name].title, other=ALIENS[other].title)
