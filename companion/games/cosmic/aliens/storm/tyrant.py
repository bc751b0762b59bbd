"""The Tyrant, and what it does with the ships that it has captured."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import (
    board,
    captives,
    hands,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, HeldShips, Role, Timing
from companion.games.cosmic.rules.asks import Ask, each_player
from companion.games.cosmic.rules.counts import Count, needs
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import (
    Fate,
    Launched,
    ShipsLost,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    adds,
    asks,
    changes,
    in_any_role,
    on,
    uses_on,
)
from companion.games.cosmic.rules.sides import Outcome, Side
from companion.play.messages import text


def _capture(p: Position, me: Power, fate: Fate) -> Fate:
    takes = fate.warp and fate.beaten_by(me.side) and fate.verdict and fate.verdict.attacked(me.own_side)
    return fate.capturing(me.sheet, 1) if takes else fate


def _of_the_opponent(p: Position, me: Power) -> int:
    return board.ships(p, p.encounter.opponent(me.seat), me.sheet)


SUBJECTS: Final = Count("subjects", _of_the_opponent, most=6)


def _attacks_a_subject(p: Position, me: Power) -> bool:
    return me.side is Side.OFFENSE and p.encounter.defense in captives.owners(p, me)


def _cow(p: Position, me: Power, launch: Launched) -> Position:
    return hands.discard(p, p.encounter.offense, _of_the_opponent(p, me)) if me.side is Side.DEFENSE else p


class Scapegoats(Memory):
    seats: tuple[int, ...] = ()


def _scapegoat_asks(p: Position, me: Power, n: int) -> Ask | None:
    picked = p.recall(Scapegoats).seats
    seats = [seat for seat in p.seats if board.ships(p, seat, me.sheet) > picked.count(seat)]
    if len(picked) >= n or not seats:
        return None
    choices = each_player(seats, lambda p, seat: p.remember(Scapegoats(seats=(*picked, seat))))
    return replace(me.ask(lambda: [replace(choice, repeatable=True) for choice in choices]), continues=bool(picked))


def _spare_own(p: Position, me: Power, fate: Fate) -> Fate:
    return fate.sparing(p, min(fate.warp, len(p.recall(Scapegoats).seats))) if fate.seat == me.seat else fate


def _sacrifice(p: Position, me: Power, lost: ShipsLost) -> Position:
    picked = p.recall(Scapegoats).seats
    if lost.fate.seat != me.seat or not picked:
        return p
    return captives.to_the_warp(p, me, picked[: lost.fate.spared]).remember(Scapegoats())


def _release_asks(p: Position, me: Power) -> Ask | None:
    dealing = p.encounter.stage is Stage.TERMS or p.encounter.outcome is Outcome.DEAL
    if not dealing or not p.tracked or not (seats := captives.owners(p, me)):
        return None
    choices = each_player(seats, lambda p, seat: board.go_home(p, seat, me.sheet, 1))
    return replace(me.ask(lambda: [replace(choice, repeatable=True) for choice in choices]), text=tell("tyrant.free"))


TYRANT: Final = Alien(
    "Tyrant",
    "red",
    Role.MAIN,
    ("destiny", "reveal"),
    moments=(Timing.RESULT, Timing.AFTER_DESTINY, Timing.AFTER_REVEAL),
    mandatory=True,
    decides=True,
    gist="Keeps ships from the sides that it beats.",
    power="When it wins with an attack, it captures one ship in the encounter from each loser. When it attacks "
    "a player, with an attack card, its total rises by that player’s ships that it holds. A player who "
    "attacks it discards as many cards at random, and the encounter ends if no encounter card is left. It "
    "may lose held ships to the warp in place of its own, or free them in a deal.",
    order=3,
    keeps=(HeldShips(),),
    says={
        "ask.tyrant": text("Whose captured ship does the Tyrant lose in place of its own?"),
        "tyrant.free": text("Whose captured ship does the deal free?"),
        "count.subjects": text("How many of the defense’s ships does the Tyrant hold?"),
    },
    rules=(
        changes(Fate, _capture),
        captives.NOTING,
        needs(SUBJECTS, when_attacks=_attacks_a_subject),
        adds(lambda p, me: SUBJECTS.value(p, me) if me.side is Side.OFFENSE else 0),
        uses_on(Launched, _cow),
        offers.asks_before_loss(_scapegoat_asks),
        changes(Fate, _spare_own, in_any_role),
        on(ShipsLost, _sacrifice, in_any_role),
        asks(_release_asks),
    ),
)
