"""Aliens that change what a result costs or pays."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import board, hands
from companion.games.cosmic.rules.alien import Alien, Role, Timing, Tokens
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_number_of_cards, each_player
from companion.games.cosmic.rules.events import AlliesJoined, Ended, Fate, Payout, PayoutDue, Permit, Verdict, WinTime
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.places import REMOVED
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    always,
    asks_at_reveal,
    changes,
    in_any_role,
    on,
    permits,
    use,
    wins,
)
from companion.games.cosmic.rules.sides import Outcome
from companion.play.messages import text


class Loot(Memory):
    cards: int = 0


def _barbarian_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if verdict.outcome is not Outcome.OFFENSE_WINS or me.used:
        return None
    most = min(board.committed(p, me.seat), hands.size(p, p.encounter.opponent(me.seat)))

    def keep(p: Position, n: int) -> Position:
        return use(p, me).remember(Loot(cards=n))

    return me.ask(lambda: each_number_of_cards(most, keep), f"cards:{most}", required=most > 0)


def _loot(p: Position, me: Power, due: PayoutDue) -> Position:
    if due.outcome is not Outcome.OFFENSE_WINS:
        return p
    defense = p.encounter.opponent(me.seat)
    p = hands.hand_over(p, defense, me.seat, p.recall(Loot).cards)
    return hands.discard(p, defense, hands.size(p, defense))


BARBARIAN: Final = Alien(
    "Barbarian",
    "green",
    Role.OFFENSE,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    full_only=True,
    gist=text("Loots the beaten hand"),
    power=text(
        "On winning as offense it keeps one of the defense’s cards for each of its ships, and throws the rest away."
    ),
    says={"ask.barbarian": text("How many of the defense’s cards does the Barbarian keep?")},
    rules=(asks_at_reveal(_barbarian_asks), on(PayoutDue, _loot)),
)


def _smash(p: Position, me: Power, ended: Ended) -> Position:
    if ended.outcome.winner is not me.own_side or not ended.verdict.attacked(me.own_side):
        return p
    opponent = p.encounter.opponent(me.seat)
    return p.owing(Loss(opponent, board.committed(ended.before, me.seat), me.id, opponent, side=me.own_side.other))


CUDGEL: Final = Alien(
    "Cudgel",
    "green",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    gist=text("Its wins cost extra ships"),
    power=text("Whoever it beats with an attack loses an extra ship for each of the Cudgel’s."),
    rules=(on(Ended, _smash),),
)


class Grudges(Memory):
    seats: tuple[int, ...] = ()


def _mark_grudges(p: Position, me: Power, joined: AlliesJoined) -> Position:
    loyal = [seat for seat, fleet in p.encounter.fleets.items() if fleet.side is me.side]
    invited = p.encounter.invited.get(me.own_side, ())
    return use(p, me).remember(Grudges(seats=tuple(seat for seat in invited if seat not in loyal)))


def _take_revenge(p: Position, me: Power, ended: Ended) -> Position:
    content = ended.outcome is Outcome.DEAL or ended.outcome.winner is me.side
    for seat in p.recall(Grudges).seats if me.on else ():
        fleet = p.encounter.fleets.get(seat)
        p = p.owing(Loss(seat, 1 if content else 4, me.id, seat, exempt=fleet.landed if fleet else ()))
    return p


GRUDGE: Final = Alien(
    "Grudge",
    "red",
    Role.MAIN,
    ("alliance", "resolution"),
    moments=(Timing.AFTER_ALLIANCES,),
    mandatory=True,
    gist=text("Punishes those who refuse it"),
    power=text("Turning down its invitation costs one ship if it succeeds, and four if it does not."),
    rules=(permits(Permit.HAVE_INVITATIONS_ENTERED), on(AlliesJoined, _mark_grudges), on(Ended, _take_revenge)),
)


class Hacked(Memory):
    payer: int | None = None


def _hacker_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if me.used or not verdict.compensates(me.own_side) or "ionic-gas" in p.encounter.artifacts:
        return None
    return me.ask(lambda: each_player(p.others(me.seat), lambda p, seat: use(p, me).remember(Hacked(payer=seat))))


def _hack(p: Position, me: Power, due: Payout) -> Payout:
    payer = p.recall(Hacked).payer
    return replace(due, payer=payer) if due.seat == me.seat and None not in (payer, due.payer) else due


HACKER: Final = Alien(
    "Hacker",
    "green",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    gist=text("Chooses its compensation"),
    power=text("It chooses who pays its compensation, and chooses the cards whether it is paid or paying."),
    says={"ask.hacker": text("Who pays the Hacker’s compensation?")},
    rules=(asks_at_reveal(_hacker_asks), changes(Payout, _hack)),
)


ZOMBIE: Final = Alien(
    "Zombie",
    "green",
    moments=(Timing.LOSS,),
    mandatory=True,
    order=4,
    gist=text("Lost ships go to its colonies"),
    power=text("Its ships return to its colonies instead of the warp, and it can free ships from the warp in a deal."),
    rules=(
        changes(Fate, lambda p, me, fate: fate.sparing(p, fate.warp) if fate.seat == me.seat else fate),
        permits(Permit.FREE_SHIPS_IN_A_DEAL),
    ),
)


def _protect(p: Position, me: Power, fate: Fate) -> Fate:
    """All through the resolution, so also from what a power takes outside the encounter."""
    side = p.encounter.allies.get(fate.seat)
    if side is None or fate.side is side.other:
        return fate
    return fate.sparing(p, fate.warp) if me.seat in (fate.seat, p.encounter.main(side)) else fate


OBSERVER: Final = Alien(
    "Observer",
    "green",
    Role.MAIN_OR_ALLY,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    order=4,
    gist=text("Allies lose no ships"),
    power=text("It loses no ships as an ally, and its own allies lose none either."),
    rules=(changes(Fate, _protect, when=in_any_role),),
)

SPIFF_MARGIN: Final = 10


def _crushed(verdict: Verdict | None) -> bool:
    return verdict is not None and verdict.outcome is Outcome.DEFENSE_WINS and (verdict.margin or 0) >= SPIFF_MARGIN


def _spiff_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if me.used or not _crushed(verdict):
        return None
    return me.ask(lambda: [Choice("use", tell("use.spiff"), do(use, me))])


def _crash_land(p: Position, me: Power, fate: Fate) -> Fate:
    if (
        fate.seat == me.seat
        and fate.warp
        and me.used
        and _crushed(fate.verdict)
        and board.room(p, p.encounter.target or "")
    ):
        return replace(fate, warp=fate.warp - 1, landed=1)
    return fate


SPIFF: Final = Alien(
    "Spiff",
    "green",
    Role.OFFENSE,
    ("resolution",),
    moments=(Timing.RESULT,),
    order=2,
    gist=text("Lands even when crushed"),
    power=text("Beaten by 10 or more as offense, it may still land one ship."),
    says={"ask.spiff": text("Does the Spiff crash-land a ship?"), "use.spiff": text("Land one ship")},
    rules=(asks_at_reveal(_spiff_asks), changes(Fate, _crash_land)),
)


def _tick(p: Position, me: Power, ended: Ended) -> Position:
    if ended.outcome not in (Outcome.DEFENSE_WINS, Outcome.DEAL):
        return p
    return me.with_tokens(p, max(0, me.tokens(p) - 1))


TICK_TOCK: Final = Alien(
    "Tick-Tock",
    "yellow",
    Role.ANY,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    setup=text("Put two tokens on its sheet for each home planet."),
    keeps=(Tokens(lambda planets: 2 * planets),),
    gist=text("Wins as its tokens run out"),
    power=text("Every deal and every win for a defense takes one of its tokens. With none left, it wins."),
    rules=(
        on(Ended, _tick),
        wins(WinTime.END, lambda p, me: me.tokens(p) == 0, when=always),
        wins(WinTime.SOON, lambda p, me: me.tokens(p) == 1),
    ),
)


def _eradicate(p: Position, me: Power, fate: Fate) -> Fate:
    if not fate.beaten_by(me.side):
        return fate
    in_game = sum(p.players[fate.seat].ships.values()) - board.ships(p, fate.seat, REMOVED)
    removed = max(0, min(fate.warp, in_game - p.planets))
    return replace(fate, warp=fate.warp - removed, removed=fate.removed + removed)


VOID: Final = Alien(
    "Void",
    "red",
    Role.MAIN,
    ("resolution",),
    moments=(Timing.RESULT,),
    mandatory=True,
    order=1,
    gist=text("Beaten ships leave the game"),
    power=text("The ships that it defeats are gone for good, though each player keeps enough to win with."),
    rules=(changes(Fate, _eradicate),),
)
