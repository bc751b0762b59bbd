"""Aliens that change the cards, the totals or who wins."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import (
    board,
    cards,
    deck,
    hands,
    offers,
    subjects,
)
from companion.games.cosmic.rules.alien import Alien, Role, Timing, Tokens
from companion.games.cosmic.rules.asks import Ask, do, nothing
from companion.games.cosmic.rules.card_kinds import NEGOTIATE
from companion.games.cosmic.rules.events import (
    Cards,
    DestinyDrawn,
    Payout,
    PayoutDue,
    Permission,
    Permit,
    Verdict,
)
from companion.games.cosmic.rules.labels import card_name, tell
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.power import (
    Power,
    asks,
    changes,
    counts_each,
    on,
    once_used,
)
from companion.games.cosmic.rules.sides import Outcome, Side, victory_for
from companion.play.messages import text

HARMLESS: Final = 10


def _peace_asks(p: Position, me: Power) -> Ask | None:
    if me.used or not offers.before_invites(p):
        return None
    return offers.simply(me, tell("use.bleeding-heart"), nothing, subjects.Declaration())


def _soften(p: Position, me: Power, shown: Cards) -> Cards:
    low = [side for side, card in shown.cards.items() if isinstance(card, int) and card <= HARMLESS]
    return Cards({side: NEGOTIATE if side in low else card for side, card in shown.cards.items()})


def _double_compensation(p: Position, me: Power, due: Payout) -> Payout:
    return due if due.payer is None else replace(due, each=2 * due.each)


BLEEDING_HEART: Final = Alien(
    "Bleeding Heart",
    "green",
    Role.ANY,
    ("alliance",),
    moments=(Timing.BEFORE_INVITES,),
    decides=True,
    gist="May turn attacks of 10 or under into negotiates.",
    power="Before invitations in any encounter, may declare that attacks of 10 or less become negotiates when "
    "shown, and that compensation is doubled.",
    order=1,
    says={"use.bleeding-heart": text("Declare peace")},
    rules=(asks(_peace_asks), changes(Cards, _soften, once_used), changes(Payout, _double_compensation, once_used)),
)


def _coward_asks(p: Position, me: Power) -> Ask | None:
    flee = do(cards.decide_face_down, victory_for(me.own_side.other), offers.because(me))
    return offers.simply(me, tell("use.coward"), flee) if offers.before_cards(p, me) else None


def _save_its_side(p: Position, me: Power, verdict: Verdict) -> Verdict:
    return replace(verdict, saved=(*verdict.saved, me.own_side))


def _leave_the_planet(p: Position, me: Power, due: PayoutDue) -> Position:
    return board.withdraw(p, me.seat) if due.outcome.defeats(me.own_side) else p


def _reward_flight(p: Position, me: Power, due: Payout) -> Payout:
    if due.seat != me.seat or due.payer is not None:
        return due
    pursuer = p.encounter.opponent(me.seat)
    ships = (party.ships for party in p.encounter.parties if party.seat == pursuer and party.side is not me.side)
    return replace(due, extra=due.extra + sum(ships))


def _count_a_success(p: Position, me: Power, asked: Permission) -> Permission:
    """The Reincarnator comes by the power after a defeat, and has not fled from that."""
    fled = p.encounter.decided is not None and (asked.seat, asked.permit) == (me.seat, Permit.COUNT_A_SUCCESS)
    return replace(asked, granted=True) if fled else asked


def _has_fled(me: Power) -> bool:
    return me.used and me.in_role


COWARD: Final = Alien(
    "Coward",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist="May run from an encounter before the reveal.",
    power="With cards face down, may flee. The opponent wins, but all ships of its own side go back to "
    "colonies, and for it the encounter is a success and no loss. Both cards are discarded. It then takes "
    "one reward for each ship that the opponent had there.",
    says={"use.coward": text("Flee")},
    rules=(
        asks(_coward_asks),
        changes(Verdict, _save_its_side, _has_fled),
        on(PayoutDue, _leave_the_planet, _has_fled),
        changes(Payout, _reward_flight, _has_fled),
        changes(Permission, _count_a_success, _has_fled),
    ),
)


def _maven_asks(p: Position, me: Power) -> Ask | None:
    def rule(p: Position, outcome: Outcome) -> Position:
        p = hands.spend(p.with_encounter(replace(p.encounter, kickers={})), me.seat)
        return cards.out_of_reach(cards.decide_face_down(p, outcome, offers.because(me)), *Side)

    if not offers.before_cards(p, me) or not hands.size(p, me.seat):
        return None
    choices = (
        offers.using(me, "even", tell("maven.even"), do(rule, Outcome.OFFENSE_WINS)),
        offers.using(me, "odd", tell("maven.odd"), do(rule, Outcome.DEFENSE_WINS)),
        offers.using(me, NEGOTIATE, card_name(NEGOTIATE), do(rule, Outcome.DEAL)),
    )
    return offers.spending(me, me.offer("card", lambda: choices))


MAVEN: Final = Alien(
    "Maven",
    "red",
    Role.OUTSIDER,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist="Decides the result of encounters that it stays out of.",
    power="From outside the encounter, with cards face down, may put away unseen all the cards laid in "
    "planning, and discard a card that settles it: an even attack and the offense wins, an odd one and "
    "the defense wins, a negotiate and they try for a deal. The cards put away return when their deck is "
    "remade.",
    says={"maven.even": text("An even attack"), "maven.odd": text("An odd attack")},
    rules=(asks(_maven_asks),),
)


def _multiply(p: Position, me: Power, drawn: DestinyDrawn) -> Position:
    if drawn.card == deck.WILD:
        return me.with_tokens(p, 1)
    return me.gain_tokens(p, me.tokens(p)) if drawn.card in (p.players[me.seat].colour, *deck.SPECIALS) else p


MULTITUDE: Final = Alien(
    "Multitude",
    "green",
    Role.ANY,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    mandatory=True,
    decides=True,
    gist="Its ships’ worth grows by a rising factor.",
    power="Each of its ships in an encounter counts as its factor in a total. The factor doubles whenever its "
    "colour or a special is drawn from the destiny deck, and drops back to 1 on a wild.",
    keeps=(Tokens(lambda planets: 1),),
    rules=(on(DestinyDrawn, _multiply), counts_each(lambda p, me: me.tokens(p))),
)
