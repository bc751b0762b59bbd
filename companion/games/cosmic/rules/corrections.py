"""Corrections: the table is the truth, so anything that is tracked can be set."""

from collections import Counter
from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from pydantic import ConfigDict, Field, GetPydanticSchema, StrictInt, StrictStr, TypeAdapter
from pydantic.dataclasses import dataclass
from pydantic_core import core_schema

from companion.games.cosmic.aliens import ALIENS, PILES, STACKS, extra_ships, sheets, signed_tokens
from companion.games.cosmic.cards.hazards import HAZARDS
from companion.games.cosmic.rules import (
    board,
    catching_up,
    coarse,
    debts,
    destiny_deck,
    flares,
    fleets,
    hands,
    hazards,
    light,
    powers,
    turns,
)
from companion.games.cosmic.rules.encounter import Bonus, Fleet
from companion.games.cosmic.rules.labels import on_planet, place_name, side_name, signed, tell
from companion.games.cosmic.rules.phases.reveal import forecast
from companion.games.cosmic.rules.places import BESIDE, GATE, OFF_PLANET, SUPPLY
from companion.games.cosmic.rules.position import Depth, Position, Switch
from companion.games.cosmic.rules.sides import Outcome, Side
from companion.play.messages import Message, player, verbatim
from companion.play.refusals import BadInput, Outdated

Seat: TypeAlias = Annotated[StrictInt, Field(ge=0, le=7)]
Amount: TypeAlias = Annotated[StrictInt, Field(ge=0, le=200)]
Value: TypeAlias = Annotated[StrictInt, Field(ge=-999, le=999)]
Name: TypeAlias = Annotated[StrictStr, Field(max_length=60)]
EXACT = ConfigDict(extra="forbid")


def _one_of(*kinds: str) -> GetPydanticSchema:
    """A `Literal` of kinds, some of which the aliens bring."""
    return GetPydanticSchema(lambda _type, _handler: core_schema.literal_schema(list(kinds)))


@dataclass(frozen=True, config=EXACT)
class MoveShips:
    kind: Literal["ships"]
    seat: Seat
    source: Name
    to: Name
    n: Annotated[StrictInt, Field(ge=1, le=20)] = 1


@dataclass(frozen=True, config=EXACT)
class ResizeFleet:
    """Set how many ships a player has in the encounter. With a `side`, the player joins it or goes over to it."""

    kind: Literal["fleet"]
    seat: Seat
    value: Annotated[StrictInt, Field(ge=0, le=20)]
    side: Side | None = None
    # An ally who was entered by mistake, and whose place this player takes.
    instead_of: Seat | None = None


@dataclass(frozen=True, config=EXACT)
class SetCount:
    kind: Annotated[str, _one_of("hand", *PILES, "colonies", "homes")]
    seat: Seat
    value: Amount


@dataclass(frozen=True, config=EXACT)
class SetTokens:
    """They may stand for a sum of attacks, which can be negative."""

    kind: Literal["tokens"]
    seat: Seat
    value: Annotated[StrictInt, Field(ge=-200, le=200)]


@dataclass(frozen=True, config=EXACT)
class SwitchPower:
    kind: Literal["power"]
    seat: Seat
    switch: Switch


@dataclass(frozen=True, config=EXACT)
class SetAlien:
    kind: Literal["alien", "incarnation"]
    seat: Seat
    alien: Name | None


@dataclass(frozen=True, config=EXACT)
class SetStack:
    kind: Annotated[str, _one_of(*STACKS)]
    planet: Name
    values: Annotated[tuple[Value, ...], Field(max_length=20)]


@dataclass(frozen=True, config=EXACT)
class AddToTotal:
    kind: Literal["total"]
    side: Side
    value: Value
    # Lets the player of a flare enter it from their own seat.
    seat: Seat | None = None


@dataclass(frozen=True, config=EXACT)
class Overrule:
    kind: Literal["outcome"]
    outcome: Literal["offense_wins", "defense_wins", "both_lose", "deal"] | None


@dataclass(frozen=True, config=EXACT)
class SetTurn:
    kind: Literal["turn"]
    offense: Seat


@dataclass(frozen=True, config=EXACT)
class ShipsOnPlanet:
    seat: Seat
    planet: Name
    n: Annotated[StrictInt, Field(ge=0, le=20)]


@dataclass(frozen=True, config=EXACT)
class CatchUp:
    kind: Literal["catch-up"]
    offense: Seat
    # Whatever is not named stays as it is.
    ships: Annotated[tuple[ShipsOnPlanet, ...], Field(max_length=320)] = ()
    # Where planets are not tracked: every seat's foreign colonies and, at the Encounters depth, home colonies.
    colonies: Annotated[tuple[Amount, ...], Field(max_length=8)] = ()
    homes: Annotated[tuple[Amount, ...], Field(max_length=8)] = ()


@dataclass(frozen=True, config=EXACT)
class SetDepth:
    """Only ever lighter, since nobody could say afterwards where every ship is."""

    kind: Literal["depth"]
    depth: Literal["encounters", "light"]


@dataclass(frozen=True, config=EXACT)
class CountDestiny:
    """How many cards are left in the destiny deck."""

    kind: Literal["destiny-deck"]
    value: Amount


@dataclass(frozen=True, config=EXACT)
class DiscardHazard:
    kind: Literal["discard-hazard"]
    hazard: Name


@dataclass(frozen=True, config=EXACT)
class Change:
    """Give an earlier answer another choice or, with none, open its question again."""

    kind: Literal["change"]
    move: Annotated[StrictInt, Field(ge=1, le=10**9)]
    choice: Name | None = None
    seat: Seat | None = None


Fix: TypeAlias = (
    MoveShips
    | ResizeFleet
    | SetCount
    | SetTokens
    | SwitchPower
    | SetAlien
    | SetStack
    | AddToTotal
    | Overrule
    | SetTurn
    | CatchUp
    | SetDepth
    | CountDestiny
    | DiscardHazard
)
CORRECTION: TypeAdapter[Fix | Change] = TypeAdapter(Annotated[Fix | Change, Field(discriminator="kind")])


def belongs_before(p: Position, fix: Fix) -> int | None:
    """A correction to the totals or the outcome goes back to before the result, and an ally to the alliances."""
    if isinstance(fix, ResizeFleet) and fix.side and fix.seat not in p.encounter.main_players:
        return p.encounter.allied_in
    return p.encounter.resolved_in if isinstance(fix, AddToTotal | Overrule | ResizeFleet) else None


def seat_of(fix: Fix) -> int | None:
    """The player whom it is about, and who may send it."""
    personal = MoveShips | ResizeFleet | SetCount | SetTokens | SwitchPower | SetAlien | AddToTotal
    return fix.seat if isinstance(fix, personal) else None


def correct(p: Position, fix: Fix, move: int, *, from_seat: bool) -> Position:
    _check_seat(p, fix.offense if isinstance(fix, SetTurn | CatchUp) else seat_of(fix))
    p = flares.note_correction(p, move, fix.kind, seat_of(fix), from_seat=from_seat)
    return debts.settle(p, _set(replace(p, winners=()), fix))


def _set(p: Position, fix: Fix) -> Position:
    match fix:
        case MoveShips():
            return _move(p, fix)
        case SetCount():
            return _set_count(p, fix)
        case SetTokens():
            return _set_tokens(p, fix)
        case SwitchPower():
            return powers.switch(p, fix.seat, fix.switch)
        case SetAlien():
            return _set_alien(p, fix)
        case SetTurn():
            return turns.begin(p, fix.offense)
        case CatchUp():
            return replace(_catch_up(p, fix), destiny_drawn=None)
        case DiscardHazard():
            return hazards.discard(p, fix.hazard)
        case SetDepth():
            return light.drop_to(p, Depth(fix.depth))
        case _ if p.light:
            raise BadInput("cosmic.refusal.depth")
        case CountDestiny():
            return destiny_deck.counted(p, fix.value)
        case ResizeFleet():
            return _resize(p, fix)
        case SetStack():
            _check_place(fix.planet, board.planets(p))
            return STACKS[fix.kind].write(p, fix.planet, fix.values)
        case AddToTotal():
            return p.with_bonus(Bonus(fix.side, fix.value))
        case Overrule():
            if p.encounter.outcome:
                raise Outdated("cosmic.refusal.no-cards")
            return p.with_encounter(replace(p.encounter, overruled=Outcome(fix.outcome) if fix.outcome else None))


def _check_seat(p: Position, seat: int | None) -> None:
    if seat is not None and seat not in p.seats:
        raise BadInput("cosmic.refusal.no-seat", seat=seat)


def _check_place(place: str, places: tuple[str, ...]) -> None:
    if place not in places:
        raise BadInput("cosmic.refusal.no-place", place=place)


def _set_tokens(p: Position, fix: SetTokens) -> Position:
    if fix.value < 0 and not signed_tokens(p, fix.seat):
        raise BadInput("cosmic.refusal.negative-tokens", player=player(fix.seat))
    return p.with_player(fix.seat, replace(p.players[fix.seat], tokens=fix.value))


def _set_count(p: Position, fix: SetCount) -> Position:
    if (fix.kind in ("colonies", "homes")) == p.tracked or (fix.kind == "homes" and p.light):
        raise BadInput("cosmic.refusal.depth")
    if fix.kind == "colonies":
        return coarse.count(p, fix.seat, fix.value - board.foreign_colonies(p, fix.seat), home=False)
    if fix.kind == "homes":
        return coarse.count(p, fix.seat, fix.value - board.home_colonies(p, fix.seat), home=True)
    if fix.kind == "hand":
        return p.with_player(fix.seat, replace(p.players[fix.seat], hand=fix.value))
    return hands.set_pile(p, fix.seat, fix.kind, fix.value)


def _resize(p: Position, fix: ResizeFleet) -> Position:
    _check_seat(p, fix.instead_of)
    encounter, side = p.encounter, board.side_of(p, fix.seat)
    if encounter.target is None or encounter.defense is None or encounter.outcome:
        raise Outdated("cosmic.refusal.no-fleets")
    main = encounter.main_players
    if not (side or fix.side) or fix.instead_of in main or (fix.seat in main and fix.side not in (None, side)):
        raise Outdated("cosmic.refusal.no-ally", player=player(fix.seat if fix.instead_of is None else fix.instead_of))
    if fix.instead_of is not None:
        p = fleets.dismiss(p, fix.instead_of)
    if fix.side and fix.side is not board.side_of(p, fix.seat):
        p = fleets.dismiss(p, fix.seat).with_fleet(fix.seat, Fleet(fix.side))
    return fleets.resize(p, fix.seat, fix.value)


def _move(p: Position, fix: MoveShips) -> Position:
    if not p.tracked:
        raise BadInput("cosmic.refusal.depth")
    if SUPPLY in (fix.source, fix.to):
        return _supply(p, fix)
    for place in (fix.source, fix.to):
        _check_place(place, (*board.planets(p), *OFF_PLANET, *sheets(p)))
    if board.ships(p, fix.seat, fix.source) < fix.n:
        raise Outdated("cosmic.refusal.too-few", player=player(fix.seat), place=place_name(p, fix.source))
    if fix.to in (GATE, BESIDE):
        # Nobody is on both sides, and a main player's ships stand where the rules look for them.
        placed = board.side_of(p, fix.seat) and (
            fix.seat in p.encounter.main_players or fix.source not in (GATE, BESIDE)
        )
        if placed and fix.to != board.station(p, fix.seat):
            raise BadInput("cosmic.refusal.wrong-side", place=place_name(p, board.station(p, fix.seat)))
    return board.move(p, fix.seat, fix.source, fix.to, fix.n)


def _supply(p: Position, fix: MoveShips) -> Position:
    if (pieces := extra_ships(p, fix.seat)) is None:
        raise BadInput("cosmic.refusal.no-place", place=SUPPLY)
    tokens = Counter(pieces.read(p, fix.seat))
    place, n = (fix.to, fix.n) if fix.source == SUPPLY else (fix.source, -fix.n)
    _check_place(place, board.planets(p) if n > 0 else (*board.planets(p), *OFF_PLANET))
    if n < 0:
        # Which pieces are tokens is only assumed, so any that the player has will do.
        if min(tokens.total(), board.ships(p, fix.seat, place)) < fix.n:
            raise Outdated("cosmic.refusal.too-few-tokens", player=player(fix.seat), place=place_name(p, place))
        tokens -= Counter(sorted(tokens.elements(), key=lambda at: at != place)[: fix.n])
    else:
        tokens[place] += n
    return pieces.write(board.supply(p, fix.seat, place, n), fix.seat, tuple(tokens.elements()))


def _catch_up(p: Position, fix: CatchUp) -> Position:
    if fix.ships and not p.tracked:
        raise BadInput("cosmic.refusal.depth")
    for kind, numbers in (("colonies", fix.colonies), ("homes", fix.homes)):
        for seat, n in zip(p.seats, numbers, strict=False):
            p = _set_count(p, SetCount(kind, seat, n))
        if numbers and len(numbers) != len(p.players):
            raise BadInput("cosmic.refusal.colonies")
    ships: dict[int, dict[str, int]] = {}
    for placed in fix.ships:
        _check_seat(p, placed.seat)
        _check_place(placed.planet, board.planets(p))
        ships.setdefault(placed.seat, {})[placed.planet] = placed.n
    return catching_up.catch_up(p, fix.offense, ships)


def _set_alien(p: Position, fix: SetAlien) -> Position:
    if fix.alien is not None and fix.alien not in ALIENS:
        raise BadInput("cosmic.refusal.no-alien", alien=fix.alien)
    if fix.kind == "alien":
        p = powers.equip(p, fix.seat, fix.alien)
    else:
        p = p.with_player(fix.seat, replace(p.players[fix.seat], second_alien=fix.alien))
    names = [name for other in p.players for name in (other.alien, other.second_alien)]
    if fix.alien and names.count(fix.alien) > 1:
        raise BadInput("cosmic.refusal.alien-twice", alien=ALIENS[fix.alien].title)
    return p


def wording(p: Position, fix: Fix) -> Message:
    match fix:
        case MoveShips():
            source, to = place_name(p, fix.source), place_name(p, fix.to)
            return tell("fix.ships", player=player(fix.seat), n=fix.n, source=source, to=to)
        case ResizeFleet():
            if fix.side is None:
                return tell("fix.fleet", player=player(fix.seat), n=fix.value)
            joins = tell("fix.ally", player=player(fix.seat), side=side_name(fix.side))
            return joins if fix.instead_of is None else tell("fix.instead", joins=joins, player=player(fix.instead_of))
        case SetCount() | SetTokens():
            return tell(f"fix.{fix.kind}", player=player(fix.seat), n=fix.value)
        case SwitchPower():
            return tell(f"fix.power-{fix.switch}", player=player(fix.seat))
        case SetAlien():
            if fix.alien is None:
                return tell(f"fix.no-{fix.kind}", player=player(fix.seat))
            return tell(f"fix.{fix.kind}", player=player(fix.seat), alien=ALIENS[fix.alien].title)
        case SetStack():
            return on_planet(p, f"fix.{fix.kind}", fix.planet, total=sum(fix.values))
        case AddToTotal():
            return tell("reinforce", value=signed(fix.value), side=side_name(fix.side))
        case Overrule():
            return forecast(Outcome(fix.outcome)) if fix.outcome else tell("fix.outcome-auto")
        case SetTurn():
            return tell("next.pass", player=player(fix.offense))
        case CatchUp():
            return tell("fix.catch-up", player=player(fix.offense))
        case SetDepth():
            return tell(f"fix.{fix.depth}")
        case CountDestiny():
            return tell("fix.destiny-deck", n=fix.value)
        case DiscardHazard():
            return tell("fix.discard-hazard", hazard=verbatim(HAZARDS[fix.hazard].name))
