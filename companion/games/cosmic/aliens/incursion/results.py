"""Aliens that change what a result costs or pays."""

from collections import Counter
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import (
    board,
    hands,
    kickers,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask, nothing
from companion.games.cosmic.rules.events import (
    Casualties,
    Landing,
    Payout,
    PayoutDue,
    Verdict,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    asks_at_reveal,
    changes,
    on,
    once_used,
    use,
)
from companion.games.cosmic.rules.sides import Outcome, Side
from companion.play.messages import counted, text


class Bullied(Memory):
    places: tuple[str, ...] = ()


def _overpowers(me: Power, verdict: Verdict) -> bool:
    return verdict.sums is not None and verdict.won(me.side)


def _within_reach(p: Position, me: Power, seat: int) -> dict[str, int]:
    return board.takeable(p, seat, me.consult) | {board.station(p, seat): board.committed(p, seat)}


def _bully_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    loser = p.encounter.opponent(me.seat)
    n = board.committed(p, loser)
    if me.used or not n or not _overpowers(me, verdict):
        return None

    def name(p: Position, places: tuple[str, ...]) -> Position:
        return use(p, me).remember(Bullied(places=places))

    def from_elsewhere(p: Position, ships: int) -> Position:
        return name(p, (pool,) * ships + (board.station(p, loser),) * (n - ships))

    if not p.tracked:
        pool = board.pool(p, loser)
        sizes = range(1, min(n, _within_reach(p, me, loser).get(pool, 0)) + 1)
        choices = offers.numbers("elsewhere", sizes, lambda n: tell("ships", n=n), from_elsewhere)
        return me.ask(lambda: choices) if choices else None
    return offers.pick_ships(p, me, loser, _within_reach(p, me, loser), range(n, n + 1), name)


def _lose_those_named(p: Position, me: Power, toll: Casualties) -> Casualties:
    if toll.side is me.side or toll.seat != p.encounter.opponent(me.seat) or not _overpowers(me, toll.verdict):
        return toll
    places = p.recall(Bullied).places
    # They may have been moved since they were named.
    still_there = len(places) == len(toll.places) and Counter(places) <= Counter(_within_reach(p, me, toll.seat))
    return replace(toll, places=places) if still_there else toll


BULLY: Final = Alien(
    "Bully",
    "yellow",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    gist="After winning, picks which ships the opponent loses.",
    power="After winning with attack against attack, may name the ships that the opposing main player loses: as "
    "many as that player had in the encounter, taken from anywhere. Defending ships left on the planet "
    "share it with those that land. Ships left on the gate go back to colonies.",
    says={"ask.bully": text("How many ships does the Bully take from outside the encounter?")},
    rules=(asks_at_reveal(_bully_asks), changes(Casualties, _lose_those_named, once_used)),
)


class FromTheDeck(Memory):
    cards: int = 0


def _ethic_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    side, ships = me.own_side, board.committed(p, me.seat)
    due = verdict.compensates(side) or (verdict.sums and verdict.won(side.other))
    if me.used or not due or not p.tracked or "ionic-gas" in p.encounter.artifacts:
        return None
    ships += me.consult(p, Casualties(me.seat, side, verdict, (board.station(p, me.seat),) * ships)).extra
    most = me.consult(p, kickers.compensation(p.encounter, verdict, me.seat, side, ships)).n

    def draw(p: Position, n: int) -> Position:
        return use(p, me).remember(FromTheDeck(cards=n))

    choices = offers.numbers("cards", range(1, most + 1), lambda n: tell("cards", n=n), draw)
    return me.ask(lambda: choices) if choices else None


def _claim(p: Position, me: Power, due: Payout) -> Payout:
    if due.seat != me.seat or due.payer is None:
        return due
    return replace(due, earned=1 if due.verdict.sums else due.earned, from_deck=p.recall(FromTheDeck).cards)


ETHIC: Final = Alien(
    "Ethic",
    "green",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Is compensated after losing attack against attack.",
    power="When it loses with attack against attack, it is compensated as a negotiator would be. Any "
    "compensation that it gets may come from the deck, wholly or in part, and not from the opponent.",
    says={"ask.ethic": text("How much of the Ethic’s compensation comes from the deck?")},
    rules=(asks_at_reveal(_ethic_asks), changes(Payout, _claim)),
)

GENIUS_HAND: Final = 20


def _genius_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    target, n = p.encounter.target, board.committed(p, me.seat)
    if me.used or not n or target is None or me.side is not Side.OFFENSE or not verdict.won(Side.OFFENSE):
        return None
    foreign = board.owner(p, target) != me.seat and not board.ships(p, me.seat, target)
    return offers.simply(me, tell("use.genius", n=n), nothing) if foreign else None


def _stay_away(p: Position, me: Power, landing: Landing) -> Landing:
    return replace(landing, ships=0) if landing.seat == me.seat else landing


def _study(p: Position, me: Power, due: PayoutDue) -> Position:
    return hands.draw(p, me.seat, board.committed(due.before, me.seat)) if due.outcome is Outcome.OFFENSE_WINS else p


GENIUS: Final = Alien(
    "Genius",
    "red",
    Role.MAIN_OR_ALLY,
    ("resolution",),
    moments=(Timing.RESULT,),
    gist="May take cards in place of colonies, and wins with a hand of 20.",
    power="When a won encounter would give it a foreign colony, may send those ships back to its colonies and "
    "draw one card for each. It wins if it holds 20 or more cards as anyone’s turn starts.",
    says={"use.genius": counted("{n} card in place of the colony", "{n} cards in place of the colony")},
    rules=(
        asks_at_reveal(_genius_asks),
        changes(Landing, _stay_away, once_used),
        on(PayoutDue, _study, once_used),
        *offers.wins_as_regroup_opens(lambda p, me: p.encounter.opens_turn and hands.size(p, me.seat) >= GENIUS_HAND),
    ),
)


def _own_rewards(me: Power, due: Payout) -> bool:
    return due.seat == me.seat and due.payer is None and due.verdict.won(due.side)


def _feast(p: Position, me: Power, due: Payout) -> Payout:
    return replace(due, extra=due.extra + due.fallen) if _own_rewards(me, due) else due


GHOUL: Final = Alien(
    "Ghoul",
    "red",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Earns a reward for each enemy ship that it sends to the warp.",
    power="After winning, takes one reward for each ship of the losing side that the loss sent to the warp.",
    rules=(changes(Payout, _feast),),
)


def _harry(p: Position, me: Power, toll: Casualties) -> Casualties:
    if toll.side is me.side or not toll.verdict.won(toll.side):
        return toll
    n = board.committed(p, toll.seat, toll.side) - 1
    return replace(toll, places=(board.station(p, toll.seat, toll.side),) * n)


GUERRILLA: Final = Alien(
    "Guerrilla",
    "green",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Those who beat it keep only one ship each.",
    power="When it loses, every player on the winning side keeps just one ship in the encounter. The rest go to "
    "the warp, before landings and rewards.",
    rules=(changes(Casualties, _harry),),
)


def _charge(p: Position, me: Power, due: Payout) -> Payout:
    return replace(due, earned=due.earned + 1) if _own_rewards(me, due) else due


MERCENARY: Final = Alien(
    "Mercenary",
    "green",
    Role.MAIN_OR_OFFENSIVE_ALLY,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist="Takes rewards for any win, on offense too.",
    power="When its side wins and it is a main player or an offensive ally, it also takes one reward for each "
    "ship that it had in the encounter.",
    rules=(changes(Payout, _charge),),
)
