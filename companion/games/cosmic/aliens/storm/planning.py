"""Aliens that act between the launch and the reveal."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import (
    board,
    cards,
    hands,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask, do, each_player
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import (
    FleetLimit,
    Payout,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.places import FULL_FLEET
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    asks,
    changes,
    in_any_role,
    once_used,
    use,
)
from companion.games.cosmic.rules.sides import Outcome, Side
from companion.play.messages import player


class Threatened(Memory):
    seat: int | None = None


def _brute_asks(p: Position, me: Power) -> Ask | None:
    if me.used or not offers.after_alliances(p):
        return None
    side, seat = me.own_side.other, p.recall(Threatened).seat
    if seat is None:
        others = board.members(p, side)
        return me.offer("player", lambda: each_player(others, lambda p, seat: p.remember(Threatened(seat=seat))))
    choices = (
        offers.using(me, "card", tell("terms.gives", player=player(seat), n=1), do(hands.hand_over, seat, me.seat, 1)),
        offers.using(
            me, "leave", tell("do.home", n=board.committed(p, seat, side)), do(board.withdraw, seat, side=side)
        ),
    )
    return replace(me.offer("reply", lambda: choices, required=True, drafting=True), seat=seat)


BRUTE: Final = Alien(
    "Brute",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    decides=True,
    gist="Makes an opposing player choose between pulling out and a penalty.",
    power="Once alliances are formed, may threaten one player of the other side. That player either shows it "
    "their hand and lets it take a card, or takes all their ships in the encounter back to colonies. A "
    "main player then goes on with no ships, and an ally is out.",
    rules=(asks(_brute_asks),),
)


def _send_token(p: Position, me: Power, limit: FleetLimit) -> FleetLimit:
    """Resettling has no cards, at which the ships could follow."""
    return replace(limit, most=0) if limit.seat == me.seat and p.encounter.defense is not None else limit


def _sloth_asks(p: Position, me: Power) -> Ask | None:
    """The cards are laid first, so it holds up nothing until they have been entered."""
    fleet, revealed = p.encounter.fleets.get(me.seat), p.encounter.stage is Stage.REVEAL
    if fleet is None or fleet.origin or me.used or not (p.encounter.stage is Stage.PLANNING or revealed):
        return None

    def arrive(p: Position, places: tuple[str, ...]) -> Position:
        p = board.gather(use(p, me), me.seat, places, board.ally_station(fleet.side))
        return p.with_fleet(me.seat, replace(fleet, origin=places, pledged=False))

    stock = board.movable(p, me.seat, me.consult)
    question = offers.pick_ships(p, me, me.seat, stock, range(FULL_FLEET + 1), arrive)
    return replace(question, required=revealed, completes_totals=revealed)


SLOTH: Final = Alien(
    "Sloth",
    "yellow",
    Role.OFFENSE_OR_ALLY,
    ("launch", "alliance"),
    moments=(Timing.BEFORE_REVEAL, Timing.AFTER_LAUNCH, Timing.ALLIANCE),
    mandatory=True,
    decides=True,
    setup="Take its token.",
    gist="Commits its ships late in the encounter.",
    power="As offense or ally it sends a token and no ships. With cards face down it replaces the token with 0 "
    "to 4 ships from its colonies. With none, an offense plays on and an ally is out.",
    rules=(changes(FleetLimit, _send_token, in_any_role), asks(_sloth_asks, in_any_role)),
)

HEARTLESS: Final = 3


def _squee_asks(p: Position, me: Power) -> Ask | None:
    offense = p.encounter.offense
    give_up = do(cards.decide_face_down, Outcome.DEFENSE_WINS, offers.because(me))
    if not offers.before_cards(p, me):
        return None
    return offers.reply(me, offense, give_up, lambda p: p.owing(Loss(offense, HEARTLESS, me.id, offense)))


def _pity(p: Position, me: Power, due: Payout) -> Payout:
    owed = due.seat == me.seat and due.payer is not None and due.verdict.attacked(Side.OFFENSE)
    return replace(due, earned=1) if owed else due


SQUEE: Final = Alien(
    "Squee",
    "red",
    Role.DEFENSE,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist="As defense, pleads with the offense, who pays for pressing on.",
    power="With cards face down, may ask the offense to give up. If so, the defense wins and both cards are "
    "discarded. If not, the offense loses three ships of its choice, and should it then win with an "
    "attack, the Squee is compensated whatever it played.",
    rules=(asks(_squee_asks), changes(Payout, _pity, once_used)),
)
