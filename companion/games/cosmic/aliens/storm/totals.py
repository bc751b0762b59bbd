"""Aliens that change the cards or the totals."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import (
    board,
    coarse,
    hands,
    offers,
)
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_planet
from companion.games.cosmic.rules.counts import Count, needs
from companion.games.cosmic.rules.encounter import Stage, Trigger
from companion.games.cosmic.rules.events import (
    Attacks,
    Counting,
    Targets,
    Verdict,
)
from companion.games.cosmic.rules.labels import card_name, side_name, signed, tell
from companion.games.cosmic.rules.places import FULL_FLEET
from companion.games.cosmic.rules.position import FULL_HAND, Memory, Position
from companion.games.cosmic.rules.power import (
    Power,
    Rule,
    adds,
    asks_at_reveal,
    changes,
    once_used,
    use,
)
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import Message, player, text


def _ships_nearby(p: Position, me: Power) -> int:
    if p.encounter.target is None:
        return 0
    nearby = board.colonies_in(p, me.seat, board.owner(p, p.encounter.target))
    return sum(n for planet, n in nearby.items() if planet != board.station(p, me.seat))


NEARBY: Final = Count("nearby", _ships_nearby)

NEIGHBOR: Final = Alien(
    "Neighbor",
    "green",
    Role.MAIN_OR_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="Counts its other ships in the target system too.",
    power="When its side shows an attack, the total rises by 1 for each of its ships in the target system that "
    "is outside the encounter.",
    says={"count.nearby": text("How many ships does the Neighbor have in the target system, outside the encounter?")},
    rules=(needs(NEARBY), adds(NEARBY.value)),
)


def _phantasm_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if me.used or not p.encounter.cards:
        return None
    other = offers.using(me, "none", tell("card.none"), lambda p: p.after(Trigger("discarded", me.seat)))
    return replace(offers.replace_card(p, me, list(Side), lambda p, side, card: use(p, me), other), required=True)


PHANTASM: Final = Alien(
    "Phantasm",
    "green",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    mandatory=True,
    decides=True,
    gist="May replace a revealed card with the top of the deck.",
    power="After the reveal it turns up the deck’s top card. An encounter card must replace one of the two "
    "cards shown, whichever it picks. Anything else is discarded.",
    rules=(asks_at_reveal(_phantasm_asks),),
)


class Quills(Memory):
    value: int = 0


def _porcupine_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    most = hands.size(p, me.seat) if p.tracked else 2 * FULL_HAND
    if me.used or not most or not verdict.sums or not verdict.outcome.defeats(me.own_side):
        return None

    def discard(p: Position, n: int) -> Position:
        return hands.discard(use(p, me), me.seat, abs(n)).remember(Quills(value=n))

    def choices(values: range) -> list[Choice]:
        side = side_name(me.own_side)
        found = offers.numbers("cards", values, lambda n: tell("reinforce", side=side, value=signed(n)), discard)
        return [
            replace(choice, if_cancelled=do(hands.discard, me.seat, abs(n)))
            for n, choice in zip(values, found, strict=True)
        ]

    return replace(
        me.offer("cards", lambda: choices(range(1, most + 1))), more=lambda: choices(range(-1, -most - 1, -1))
    )


PORCUPINE: Final = Alien(
    "Porcupine",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist="When losing, discards cards to shift the total.",
    power="When two attacks meet and its side is losing, may discard any number of cards, and move its side’s "
    "total up or down by that number.",
    rules=(asks_at_reveal(_porcupine_asks), adds(lambda p, me: p.recall(Quills).value)),
)

VOLUME: Final = 11


class Amplified(Memory):
    side: Side = Side.OFFENSE


def _vox_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    values = {side: card for side, card in verdict.shown.items() if isinstance(card, int)}
    if verdict.sums:
        # Its turn comes after the other powers and before a kicker.
        values = me.consult(p, Attacks(values)).values
    low = [side for side, value in values.items() if value < VOLUME]

    def label(side: Side) -> Message:
        return tell("step.table", subject=side_name(side), answer=card_name(VOLUME))

    choices = offers.each_side(low, label, lambda p, side: use(p, me).remember(Amplified(side=side)))
    return me.offer("use", lambda: choices) if choices and not me.used else None


def _amplify(p: Position, me: Power, attacks: Attacks) -> Attacks:
    side = p.recall(Amplified).side
    return Attacks({**attacks.values, side: max(VOLUME, attacks.values[side])})


VOX: Final = Alien(
    "Vox",
    "green",
    Role.MAIN_OR_OFFENSIVE_ALLY,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    gist="Raises a low attack card to 11.",
    power="May turn one attack below 11, on either side, into an 11.",
    order=4,
    rules=(asks_at_reveal(_vox_asks), changes(Attacks, _amplify, once_used)),
)


def _burrow(p: Position, target: str) -> Position:
    """Where planets are not told apart, all that was counted at the old one is forgotten."""
    for seat in p.encounter.residents:
        p = coarse.single_out(p, seat, target, 0)
    return p.with_encounter(replace(p.encounter, residents=(), counted={}))


def _defenders_asks(p: Position, me: Power, now: Counting) -> Ask | None:
    if p.encounter.stage is not Stage.REVEAL or coarse.DEFENDERS in p.encounter.counted:
        return None
    defense = p.encounter.main(Side.DEFENSE)
    possible = board.committed(p, defense) or coarse.could_be_on(p, defense, board.station(p, defense))
    most = 2 * FULL_FLEET if possible else 0
    sizes = offers.numbers("ships", range(most + 1), lambda n: tell("ships", n=n), coarse.defend)
    question = me.ask(lambda: sizes, required=True)
    return replace(question, text=tell("ask.defenders", player=player(defense)), continues=True, completes_totals=True)


def _worm_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    offense, defense, target = p.encounter.offense, p.encounter.main(Side.DEFENSE), p.encounter.target
    if me.used or target is None or not p.encounter.cards:
        return None
    if not p.tracked:
        return offers.simply(me, tell("use.worm"), do(_burrow, target))
    reached = me.consult(p, Targets((*board.system(p, defense), *board.colonies_in(p, defense, offense)))).planets
    planets = [planet for planet in dict.fromkeys(reached) if planet != target and not board.ships(p, offense, planet)]

    def move_gate(p: Position, planet: str) -> Position:
        return use(p.with_encounter(replace(p.encounter, target=planet)), me)

    question = me.offer("planet", lambda: each_planet(p, planets, move_gate))
    return replace(question, title=tell("use.worm")) if planets else None


WORM: Final = Alien(
    "Worm",
    "yellow",
    Role.MAIN,
    ("reveal",),
    moments=(Timing.AFTER_REVEAL,),
    decides=True,
    setup="Spread its ships over its planets as it likes, at least one on each.",
    gist="Moves the gate to another target.",
    power="At set-up it spreads its ships over its planets as it likes, at least one on each. After the reveal "
    "it may move the gate, with all allies, to any planet of any system where the offense could meet this "
    "defense and has no colony yet.",
    says={"use.worm": text("Move the gate")},
    rules=(asks_at_reveal(_worm_asks), Rule(Counting, _defenders_asks, once_used)),
)
