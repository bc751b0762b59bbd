"""Aliens that change the cards, the totals or who wins."""

from dataclasses import replace
from typing import ClassVar, Final

from companion.games.cosmic.rules import (
    board,
    cards,
    deck,
    hands,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_planet
from companion.games.cosmic.rules.card_kinds import MORPH, NEGOTIATE, RETREAT, Card
from companion.games.cosmic.rules.counts import Count, needs
from companion.games.cosmic.rules.encounter import Stage, Trigger
from companion.games.cosmic.rules.events import (
    Launched,
    Payout,
    ShipValue,
    Verdict,
)
from companion.games.cosmic.rules.labels import card_name, place_id, tell
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    adds,
    after,
    asks,
    asks_at_reveal,
    changes,
    use,
    uses_on,
)
from companion.games.cosmic.rules.sides import Side, victory_for
from companion.play.messages import Message, player, text

STUNTS: Final = range(1, 9)
CLOSE_CALL: Final = 4


class Stunt(Memory):
    value: int = 0


def _daredevil_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    def discard(p: Position, card: Card) -> Position:
        return hands.spend(use(p, me), me.seat).remember(Stunt(value=card if isinstance(card, int) else 0))

    if me.used or not p.encounter.cards or not hands.size(p, me.seat):
        return None
    return offers.spending(me, replace(offers.pick_card(me, STUNTS, (), discard), more=None))


def _thrill(p: Position, me: Power, due: Payout) -> Payout:
    margin = due.verdict.margin
    close = margin is not None and margin <= CLOSE_CALL and due.verdict.won(me.side)
    return replace(due, earned=due.earned + 1) if close and due.payer is None and due.side is me.side else due


DAREDEVIL: Final = Alien(
    "Daredevil",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist="Lowers its own total, and is rewarded for narrow wins.",
    power="After the reveal, may discard an attack of 01 to 08, which is subtracted from its side’s total. When "
    "its side wins by 4 or less, everyone on it also takes one reward for each ship that they had there.",
    rules=(asks_at_reveal(_daredevil_asks), adds(lambda p, me: -p.recall(Stunt).value), changes(Payout, _thrill)),
)

ATTACK: Final = "attack"
JOKES: Final = (*[ATTACK] * 6, NEGOTIATE, MORPH, RETREAT)


class Jokes(Memory):
    lasts_the_game: ClassVar[bool] = True
    wild: int = 8
    # The kinds of the tokens that lie face down.
    told: tuple[str, ...] = ()


class Joked(Memory):
    sides: tuple[Side, ...] = ()


def _wild_asks(p: Position, me: Power) -> Ask | None:
    def name(p: Position, card: Card) -> Position:
        return p.remember(Jokes(wild=card, told=p.recall(Jokes).told)) if isinstance(card, int) else p

    if p.encounter.stage is not Stage.START or not p.encounter.opens_turn or p.encounter.offense != me.seat:
        return None
    question = offers.pick_card(me, deck.ATTACKS, deck.other_attacks(p), name)
    return replace(question, text=tell("ask.joker", card=card_name(p.recall(Jokes).wild)))


def _token_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    jokes, done = p.recall(Jokes), p.recall(Joked).sides
    sides = [side for side in p.encounter.cards if side not in done and cards.laid(p.encounter, side) == jokes.wild]

    def kind(card: Card) -> str:
        return ATTACK if isinstance(card, int) else str(card)

    def tell_it(p: Position, side: Side, card: Card) -> Position:
        told = (*jokes.told, kind(card))
        return p.remember(Jokes(wild=jokes.wild, told=told if len(told) < len(JOKES) else ())).remember(
            Joked(sides=(*done, side))
        )

    def objection(card: Card) -> Message | None:
        return tell("warn.power") if jokes.told.count(kind(card)) >= JOKES.count(kind(card)) else None

    if not sides:
        return None
    as_it_is = Choice("none", tell("revise.keep"), lambda p: p.remember(Joked(sides=(*done, *sides))))
    return replace(offers.replace_card(p, me, sides, tell_it, as_it_is, objection=objection), required=True)


JOKER: Final = Alien(
    "Joker",
    "red",
    Role.ANY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    setup="Lay its nine tokens face up on its sheet. The wild attack is 08.",
    gist="Declares an attack value wild.",
    power="Has nine tokens: six attacks, a negotiate, a morph and a retreat. Every encounter card shown with "
    "the wild value, at first 08, becomes the face-up token of its choice. Used tokens stay face down "
    "until all nine are used. It may name a new wild attack as its turn starts.",
    says={"ask.joker": text("The wild card is {card}. Does the Joker name another?")},
    rules=(asks(_wild_asks), asks_at_reveal(_token_asks)),
)


def _blind(p: Position, me: Power) -> Position:
    opponent = p.encounter.opponent(me.seat)
    return hands.set_aside(p, opponent, board.committed(p, opponent))


def _blind_again(p: Position, me: Power, renewed: Trigger) -> Position:
    """The new hand came first, so the cards that were picked have gone with the old one."""
    if renewed.seat != p.encounter.opponent(me.seat) or renewed.seat not in p.encounter.aside:
        return p
    return _blind(p.with_encounter(replace(p.encounter, aside={**p.encounter.aside, renewed.seat: 0})), me)


def _laser_asks(p: Position, me: Power) -> Ask | None:
    if me.used or p.encounter.stage not in (Stage.ALLIANCE, Stage.PLANNING) or p.encounter.cards:
        return None
    opponent = p.encounter.opponent(me.seat)
    win = do(cards.decide_before_cards, victory_for(me.own_side), offers.because(me))
    claim = offers.using(me, "use", tell("use.laser", player=player(opponent)), win)
    # The win and the picking are one use of the power, so a zap gives the cards back too.
    choices = [replace(claim, if_cancelled=hands.take_back)]
    if p.tracked and opponent == p.encounter.defense and offers.before_invites(p):
        choices.append(
            Choice("new-hand", tell("laser.new-hand", player=player(opponent)), do(hands.new_hand, opponent))
        )
    return me.offer("what", lambda: choices)


LASER: Final = Alien(
    "Laser",
    "green",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.BEFORE_INVITES,),
    mandatory=True,
    decides=True,
    gist="Sets part of the opponent’s hand out of reach.",
    power="Before invitations, and after any new hand that the opponent needs, it picks blind up to as many of "
    "the opponent’s cards as that player has ships there. Those cards are out of the hand until the "
    "encounter ends. An opponent left with no encounter card loses.",
    says={
        "use.laser": text("{player} has no encounter card left"),
        "laser.new-hand": text("{player} needed a new hand first"),
    },
    rules=(uses_on(Launched, lambda p, me, _: _blind(p, me)), after(("renewed",), _blind_again), asks(_laser_asks)),
)


class Illusion(Memory):
    """The ships on the two colonies that were named."""

    own: int | None = None
    theirs: int | None = None


OWN: Final = Count("own-colony", lambda p, me: p.recall(Illusion).own or 0, most=8)
THEIRS: Final = Count("their-colony", lambda p, me: p.recall(Illusion).theirs or 0, most=8)


def _mirage_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    own, opponent = p.recall(Illusion).own, p.encounter.opponent(me.seat)
    seat = me.seat if own is None else opponent
    if (
        me.used
        or not p.tracked
        or not p.encounter.cards
        or not all(board.colonies(p, one) for one in (me.seat, opponent))
    ):
        return None

    def name(p: Position, planet: str) -> Position:
        n = board.ships(p, seat, planet)
        return p.remember(Illusion(own=n)) if own is None else use(p, me).remember(Illusion(own=own, theirs=n))

    colonies = board.colonies(p, seat)
    best = (max if own is None else min)(colonies, key=colonies.__getitem__)
    question = me.ask(lambda: each_planet(p, colonies, name), place_id(best), required=verdict.sums is not None)
    return replace(question, text=tell("ask.mirage", player=player(seat)), continues=own is not None)


def _seem(p: Position, me: Power, ships: ShipValue) -> ShipValue:
    named = me.used if p.tracked else THEIRS.name in p.encounter.counted
    if not named or ships.seat != p.encounter.main(ships.side):
        return ships
    return replace(ships, counts_as=(OWN if ships.seat == me.seat else THEIRS).value(p, me))


MIRAGE: Final = Alien(
    "Mirage",
    "green",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Counts ships from chosen colonies in place of those in the encounter.",
    power="After the reveal it names one colony of its own and one of the opponent’s. The ships on those count "
    "in the totals in place of the two main players’ ships in the encounter. Allies count as usual, and "
    "the real ships are the ones that land or are lost.",
    order=5,
    says={
        "ask.mirage": text("Which of {player}’s colonies does the Mirage name?"),
        "count.own-colony": text("How many ships are on the colony of its own that the Mirage names?"),
        "count.their-colony": text("How many ships are on the opponent’s colony that the Mirage names?"),
    },
    rules=(needs(OWN), needs(THEIRS), asks_at_reveal(_mirage_asks), changes(ShipValue, _seem)),
)
