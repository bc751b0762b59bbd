"""The Horde, whose tokens are counted among its ships."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, Final

from companion.games.cosmic.rules import (
    board,
    captives,
    offers,
    subjects,
)
from companion.games.cosmic.rules.alien import Alien, ExtraShips, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, each_planet, each_ship, shorthand
from companion.games.cosmic.rules.encounter import Stage, Trigger
from companion.games.cosmic.rules.events import (
    Fate,
    Moved,
)
from companion.games.cosmic.rules.labels import ships_to, tell
from companion.games.cosmic.rules.owed import Duty
from companion.games.cosmic.rules.places import REMOVED
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    after,
    always,
    asks,
    asks_on_duty,
    changes,
    on,
)
from companion.play.messages import counted, text


class HordeTokens(Memory):
    """A place for each. They are the last ships to leave it, unless their player says that one was sent."""

    lasts_the_game: ClassVar[bool] = True
    seat: int = 0
    places: tuple[str, ...] = ()


def _places(p: Position, seat: int) -> tuple[str, ...]:
    tokens = p.recall(HordeTokens)
    return tokens.places if tokens.seat == seat else ()


TOKENS: Final = ExtraShips(_places, lambda p, seat, places: p.remember(HordeTokens(seat=seat, places=places)))


def _tokens(p: Position, me: Power) -> Counter[str]:
    return Counter(_places(p, me.seat))


def _mark(p: Position, me: Power, tokens: Counter[str]) -> Position:
    return TOKENS.write(p, me.seat, tuple(tokens.elements()))


def _breed(p: Position, me: Power, gain: Trigger) -> Position:
    if gain.seat != me.seat:
        return p
    owed = next((debt for debt in p.encounter.debts if isinstance(debt, Duty) and debt.alien == me.id), None)
    return p.paid(owed, replace(owed, n=owed.n + gain.n)) if owed else p.owing(Duty(me.seat, me.id, gain.n))


def _place_asks(p: Position, me: Power, duty: Duty) -> Ask | None:
    if not (thinnest := board.berths(p, me.seat, duty.n)):
        return None

    def place(p: Position, *planets: str) -> Position:
        for planet in planets:
            p = board.supply(p, me.seat, planet, 1)
        rest = replace(duty, n=duty.n - len(planets))
        p = offers.draft(p, me, *(planets if rest.n else ()))
        return _mark(p, me, _tokens(p, me) + Counter(planets)).paid(duty, rest if rest.n else None)

    roomy = [planet for planet in board.colonies(p, me.seat) if board.room(p, planet)]

    def fits(meant: subjects.Ships) -> bool:
        return len(meant.places) == len(thinnest) and set(meant.places) <= set(roomy)

    def choices() -> Iterator[Choice]:
        spread = subjects.Ships(me.seat, thinnest, arriving=True)
        yield shorthand("suggested", ships_to(p, thinnest), spread, lambda p, meant: place(p, *meant.places), fits)
        yield from each_ship(p, me.seat, roomy, place, arriving=True)
        # Cards from the reward deck bring none.
        yield Choice("done", tell("done"), lambda p: offers.draft(p.paid(duty), me))

    question = replace(me.ask(choices, "suggested", required=True), text=tell("ask.horde", n=duty.n), owed=duty.n)
    return replace(question, continues=bool(offers.drafted(p, me)))


def _send_asks(p: Position, me: Power) -> Ask | None:
    fleet, tokens = p.encounter.fleets.get(me.seat), _tokens(p, me)
    if fleet is None or p.encounter.stage not in (Stage.ALLIANCE, Stage.PLANNING):
        return None
    station = board.station(p, me.seat)
    sources = [planet for planet in dict.fromkeys(fleet.origin) if tokens[planet]]
    if not sources or tokens[station] >= board.committed(p, me.seat):
        return None
    choices = each_planet(p, sources, lambda p, planet: _mark(p, me, tokens - Counter([planet]) + Counter([station])))
    return replace(me.ask(lambda: choices), text=tell("horde.sent"), chore=True)


def _adrift(p: Position, me: Power) -> Counter[str]:
    """The tokens whose places no longer have that many ships."""
    return _tokens(p, me) - Counter(p.players[me.seat].ships)


def _discard(p: Position, me: Power, fate: Fate) -> Fate:
    n = min(fate.warp, _adrift(p, me).total()) if fate.seat == me.seat else 0
    return replace(fate, warp=fate.warp - n, removed=fate.removed + n)


def _follow(p: Position, me: Power, moved: Moved) -> Position:
    if not (adrift := _adrift(p, me)):
        return p
    tokens = _tokens(p, me) - adrift
    removed_first = sorted(captives.arrivals(moved.before, p, me.seat), key=lambda place: place != REMOVED)
    for place in removed_first[: adrift.total()]:
        if captives.is_lost(place):
            p = board.supply(p, me.seat, place, -1)
        else:
            tokens[place] += 1
    return _mark(p, me, tokens)


HORDE: Final = Alien(
    "Horde",
    "red",
    Role.ANY,
    moments=(Timing.DRAW, Timing.RETRIEVAL),
    watches="itself",
    mandatory=True,
    never_taken=True,
    gist="Gains tokens that serve as ships.",
    power="For each card that it draws from the cosmic deck and each ship that it takes from the warp, it puts "
    "a token on one of its colonies. Tokens work as its ships, and stay if the power is lost. One that "
    "would go to the warp, leave the game or be captured is discarded. The power cannot be taken or "
    "copied.",
    full_only=True,
    keeps=(TOKENS,),
    says={
        "ask.horde": counted("Where does the Horde put {n} token?", "Where does the Horde put {n} tokens?"),
        "horde.sent": text("Did the Horde send a token? From which planet?"),
    },
    rules=(
        after(("drew", "retrieved"), _breed),
        asks_on_duty(_place_asks),
        asks(_send_asks, always),
        changes(Fate, _discard, always),
        on(Moved, _follow, always),
    ),
)
