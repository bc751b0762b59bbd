"""Aliens that act from the set-up until the cards are picked."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic import aliens
from companion.games.cosmic.rules import (
    board,
    hands,
    offers,
    outcomes,
)
from companion.games.cosmic.rules.alien import Alien, Role, Timing, Tokens
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.encounter import Stage, Trigger
from companion.games.cosmic.rules.events import (
    AlliesJoined,
    Casualties,
    Ended,
    Penalty,
    Permission,
    Permit,
    Pinned,
    RegroupOpened,
    SetUp,
    TurnStarted,
)
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Discards, Duty, Loss
from companion.games.cosmic.rules.places import FULL_FLEET
from companion.games.cosmic.rules.position import Memory, Position, World
from companion.games.cosmic.rules.power import (
    Power,
    always,
    asks,
    asks_on_duty,
    changes,
    on,
    once_used,
    uses_on,
)
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import player, text


class Partying(Memory):
    seats: tuple[int, ...] = ()


def _needs_invitations(p: Position, me: Power, asked: Permission) -> Permission:
    watching = asked.permit is Permit.HAVE_INVITATIONS_ENTERED and me.seat not in p.encounter.main_players
    return replace(asked, granted=True) if watching else asked


def _snubbed(p: Position, me: Power, joined: AlliesJoined) -> Position:
    for side, guests in p.encounter.invited.items() if me.seat not in p.encounter.main_players else ():
        if me.seat not in guests:
            p = p.owing(Loss(p.encounter.main(side), 1, me.id, p.encounter.main(side)))
    return p


def _celebrate(p: Position, me: Power, ended: Ended) -> Position:
    return p.remember(Partying(seats=board.members(ended.before, me.own_side))) if ended.verdict.won(me.side) else p


ANIMAL: Final = Alien(
    "Animal",
    "yellow",
    Role.ANY,
    ("alliance", "resolution"),
    moments=(Timing.ALLIANCE, Timing.RESULT),
    mandatory=True,
    gist="Costs a ship to those who do not invite it; its winning side draws cards.",
    power="When it is not a main player, each main player who leaves it uninvited loses one ship of their "
    "choice. When it is on the winning side, everyone on that side may draw a card.",
    rules=(
        changes(Permission, _needs_invitations),
        uses_on(AlliesJoined, _snubbed),
        on(Ended, _celebrate),
        asks(lambda p, me: offers.who_draws(p, me, dict.fromkeys(p.recall(Partying).seats, 1))),
    ),
)

SPIN: Final = 3


def _bandit_asks(p: Position, me: Power, duty: Duty) -> Ask:
    def keep(p: Position, n: int) -> Position:
        return hands.gain(p.paid(duty), me.seat, n).after(Trigger("discarded", me.seat, SPIN - n))

    def jackpot(p: Position, n: int) -> Position:
        p = keep(p, n)
        for seat in p.others(me.seat):
            p = p.owing(Discards(seat, me.id))
        return p

    choices = (
        Choice("discard", tell("bandit.three"), lambda p: hands.discard(keep(p, 0), me.seat, 1)),
        *offers.numbers("pair", (1, 0), lambda n: tell("bandit.pair", n=n), keep),
        *offers.numbers("all", range(SPIN, -1, -1), lambda n: tell("bandit.all", n=n), jackpot),
    )
    return me.offer("what", lambda: choices, "pair:1", required=True)


BANDIT: Final = Alien(
    "Bandit",
    "red",
    Role.ANY,
    ("regroup",),
    moments=(Timing.TURN_START,),
    mandatory=True,
    gist="Turns up three cards each turn; matching types pay out.",
    power="As each turn starts it turns up three cards from the deck. Three types: it discards a card from "
    "hand. Two alike: it may keep any one of the three. All alike: it may keep any of them, and the other "
    "players discard all they hold of that type. What it does not keep is discarded.",
    full_only=True,
    says={
        "bandit.three": text("Three types: it discards a card"),
        "bandit.pair": text("Two alike: it keeps {n}"),
        "bandit.all": text("All alike: it keeps {n}"),
    },
    rules=(on(TurnStarted, lambda p, me, _: p.owing(Duty(me.seat, me.id))), asks_on_duty(_bandit_asks)),
)


def _butler_asks(p: Position, me: Power) -> Ask | None:
    offense = p.encounter.offense
    if me.used or not offers.before_launch(p) or not hands.size(p, offense):
        return None
    return offers.simply(me, tell("terms.gives", player=player(offense), n=1), do(hands.hand_over, offense, me.seat, 1))


BUTLER: Final = Alien(
    "Butler",
    "yellow",
    Role.NOT_OFFENSE,
    ("launch",),
    moments=(Timing.AFTER_DESTINY,),
    gist="Does the table’s chores and is tipped in cards.",
    power="Does the offense’s handling of destiny, gate and ships. The offense may tip it one random card, and "
    "is then obeyed. With no tip it may choose either the target planet, among the legal ones, or which "
    "colonies the offense’s ships come from; the offense still says how many.",
    full_only=True,
    rules=(asks(_butler_asks),),
)


def _ripen(p: Position, me: Power, opened: RegroupOpened) -> Position:
    p = me.with_tokens(p, max(0, me.tokens(p) - 1))
    return p if me.tokens(p) else p.owing(Duty(me.seat, me.id))


def _chrysalis_asks(p: Position, me: Power, duty: Duty) -> Ask:
    def hatch(p: Position, alien: Alien) -> Position:
        return hands.gain(aliens.seated_as(p.paid(duty), me.seat, alien.id), me.seat)

    return offers.pick_alien(p, me, aliens.ALIENS, hatch)


CHRYSALIS: Final = Alien(
    "Chrysalis",
    "red",
    Role.ANY,
    ("regroup",),
    moments=(Timing.REGROUP,),
    mandatory=True,
    decides=True,
    setup="Put eight tokens on its sheet, or six in the four-planet game.",
    gist="Counts down, then turns into another alien.",
    power="Drops a token as each encounter opens. When none is left it looks at ten unused flares and picks one "
    "whose alien has no set-up. It takes that flare into its hand, discards the other nine, and is that "
    "alien from then on.",
    keeps=(Tokens(lambda planets: 2 * planets - 2),),
    rules=(on(RegroupOpened, _ripen), asks_on_duty(_chrysalis_asks)),
)


def _general_asks(p: Position, me: Power) -> Ask | None:
    if not offers.after_alliances(p):
        return None
    allies = board.members(p, me.own_side)[1:]
    return offers.who_draws(p, me, {me.seat: len(allies), **dict.fromkeys(allies, 1)})


GENERAL: Final = Alien(
    "General",
    "green",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    mandatory=True,
    gist="Draws cards according to its number of allies.",
    power="Once alliances are formed, may draw a card for each of its allies. Each of those allies may then draw one.",
    full_only=True,
    rules=(asks(_general_asks),),
)


def _petrify(p: Position, me: Power, pinned: Pinned) -> Pinned:
    if pinned.seat == me.seat:
        return pinned
    return replace(pinned, planets=(*pinned.planets, *board.system(p, me.seat), *board.colonies(p, me.seat)))


GORGON: Final = Alien(
    "Gorgon",
    "red",
    Role.ANY,
    moments=(Timing.AFTER_DESTINY, Timing.ALLIANCE),
    mandatory=True,
    never_lost=True,
    gist="Pins other players’ ships where they are.",
    power="Other players’ ships on its home planets, or on any planet that it shares, cannot be moved away: "
    "they stay, or go to the warp. They can still be lost, captured or removed. It keeps this power "
    "however few home colonies it has.",
    full_only=True,
    rules=(changes(Pinned, _petrify),),
)

TO_STRIKE: Final = 3
TO_STOP: Final = 2


def _is_anothers_second(p: Position, me: Power) -> bool:
    return p.encounter.nth == 2 and p.encounter.offense != me.seat and not p.encounter.resumed


def _charge_up(p: Position, me: Power, opened: RegroupOpened) -> Position:
    return me.gain_tokens(p, 1) if _is_anothers_second(p, me) else p


def _lightning_asks(p: Position, me: Power) -> Ask | None:
    encounter = p.encounter

    def strike(p: Position) -> Position:
        return me.gain_tokens(p.with_encounter(replace(p.encounter, claimed_by=me.seat)), -TO_STRIKE)

    def stop(p: Position) -> Position:
        return outcomes.call_off(me.gain_tokens(p, -TO_STOP))

    if encounter.stage is Stage.END and encounter.claimed_by is None:
        choice = Choice("encounter", tell("next.extra", player=player(me.seat)), strike)
        return me.offer("use", lambda: [choice]) if me.tokens(p) >= TO_STRIKE and hands.size(p, me.seat) else None
    opening = encounter.stage is Stage.REGROUP and not encounter.regrouped and _is_anothers_second(p, me)
    choice = Choice("stop", tell("outcome.called_off"), stop)
    return me.offer("use", lambda: [choice]) if opening and me.tokens(p) >= TO_STOP else None


LIGHTNING: Final = Alien(
    "Lightning",
    "yellow",
    Role.ANY,
    ("regroup", "resolution"),
    moments=(Timing.AFTER_ENCOUNTER, Timing.REGROUP),
    mandatory=True,
    gist="Charges up on others’ second encounters, to add or deny encounters.",
    power="Gains a token whenever another player takes a second encounter. After any encounter it may spend "
    "three to have one encounter at once, if it holds an encounter card; play then goes on where it "
    "stood. As a player’s second encounter opens, it may spend two to end it.",
    keeps=(Tokens(lambda planets: 0),),
    rules=(on(RegroupOpened, _charge_up), asks(_lightning_asks)),
)


def _small_worlds(p: Position, me: Power, set_up: SetUp) -> Position:
    first = board.system(p, me.seat)
    second = [f"{p.players[me.seat].colour}{board.number(planet) + p.planets}" for planet in first]
    for planet in (*first, *second):
        p = p.with_world(planet, World(me.seat, worth=0.5, room=FULL_FLEET))
    for source, planet in zip(first, second, strict=True):
        p = board.move(p, me.seat, source, planet, FULL_FLEET // 2)
    return p


PYGMY: Final = Alien(
    "Pygmy",
    "green",
    Role.ANY,
    moments=(Timing.RESULT,),
    mandatory=True,
    setup="Add the planets of a colour that nobody plays to its system, and put two ships on each planet.",
    spare_colour=True,
    never_lost=True,
    never_zapped=True,
    never_taken=True,
    gist="Has twice the planets, each worth half a colony to others.",
    power="Has twice the home planets, with two ships on each. None of them ever holds more than four ships in "
    "all, and winners land in timing order. For other players, colonies there count half each, rounded "
    "down. The power cannot be zapped, lost, taken or copied.",
    rules=(on(SetUp, _small_worlds, always),),
)


class Doubted(Memory):
    seat: int | None = None


def _skeptic_asks(p: Position, me: Power) -> Ask | None:
    if not offers.before_cards(p, me):
        return None
    doubted = p.encounter.main(me.own_side.other)
    give_in = do(outcomes.concede, me.consult) if me.side is Side.OFFENSE else outcomes.call_off
    return offers.reply(me, doubted, give_in, lambda p: p.remember(Doubted(seat=doubted)))


def _has_staked(p: Position, me: Power, seat: int) -> bool:
    doubted = p.recall(Doubted).seat
    return doubted is not None and seat in (me.seat, doubted)


def _double_loss(p: Position, me: Power, toll: Casualties) -> Casualties:
    doubled = _has_staked(p, me, toll.seat) and toll.verdict.outcome.defeats(toll.side)
    return replace(toll, extra=toll.extra + len(toll.places)) if doubled else toll


def _double_penalty(p: Position, me: Power, penalty: Penalty) -> Penalty:
    return replace(penalty, n=2 * penalty.n) if _has_staked(p, me, penalty.seat) and penalty.n > 0 else penalty


SKEPTIC: Final = Alien(
    "Skeptic",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    decides=True,
    gist="Raises the ship stakes by doubting the opponent.",
    power="Before cards are picked, may doubt that the opposing main player will win. An offense who agrees "
    "ends the turn, and all ships go home. A defense who agrees lets the gate’s ships land beside its "
    "own, and its allies go home. If the player disagrees, play goes on, and that player and the Skeptic "
    "each lose twice the usual ships from a defeat or a failed deal.",
    order=1,
    rules=(
        asks(_skeptic_asks),
        changes(Casualties, _double_loss, once_used),
        changes(Penalty, _double_penalty, once_used),
    ),
)
