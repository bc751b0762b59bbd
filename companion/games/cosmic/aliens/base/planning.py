"""Aliens that act between the alliances and the reveal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import board, hands, offers, subjects
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player, each_ship
from companion.games.cosmic.rules.encounter import Trigger
from companion.games.cosmic.rules.events import Attacks, Permit, Pinned, Verdict
from companion.games.cosmic.rules.labels import ships_from, tell
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.places import RETURNING
from companion.games.cosmic.rules.position import Memory, Position
from companion.games.cosmic.rules.power import Power, asks, changes, permits, use
from companion.games.cosmic.rules.sides import victory_for
from companion.play.messages import counted, text


def _declare(p: Position, me: Power) -> Ask | None:
    call = Choice("use", tell(f"use.{me.id}"), do(use, me), subject=subjects.Declaration())
    return me.ask(lambda: [call]) if offers.in_planning(p, me) else None


def _reverse_digits(p: Position, me: Power, attacks: Attacks) -> Attacks:
    def reverse(value: int) -> int:
        return -reverse(-value) if value < 0 else int(f"{value:02}"[::-1])

    return Attacks({side: reverse(value) for side, value in attacks.values.items()}) if me.used else attacks


MIRROR: Final = Alien(
    "Mirror",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    order=1,
    gist=text("May reverse the digits"),
    power=text("If it says so before the reveal, both attacks are read backwards: 15 becomes 51."),
    says={"ask.mirror": text("Does the Mirror reverse the digits?"), "use.mirror": text("Reverse the digits")},
    rules=(asks(_declare), changes(Attacks, _reverse_digits)),
)


def _equalise(p: Position, me: Power, attacks: Attacks) -> Attacks:
    if not me.used:
        return attacks
    low = min(attacks.values.values())
    return Attacks({side: value - low if value > low else value for side, value in attacks.values.items()})


CALCULATOR: Final = Alien(
    "Calculator",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    order=2,
    gist=text("May cut the higher attack"),
    power=text("If it says so before the reveal, the higher attack is cut by the lower."),
    says={"ask.calculator": text("Does the Calculator equalise the attacks?"), "use.calculator": text("Equalise")},
    rules=(asks(_declare), changes(Attacks, _equalise)),
)


def _upset(p: Position, me: Power, verdict: Verdict) -> Verdict:
    winner = verdict.outcome.winner
    if winner is None or not me.used:
        return verdict
    return replace(verdict, outcome=victory_for(winner.other), why=tell("why.upset"))


LOSER: Final = Alien(
    "Loser",
    "green",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    decides=True,
    order=3,
    gist=text("May reverse the result"),
    power=text(
        "It may call an upset before cards are chosen: both must attack if they can, and the result is reversed."
    ),
    says={
        "ask.loser": text("Does the Loser call an upset?"),
        "use.loser": text("Call an upset"),
        "why.upset": text("The Loser’s upset reverses the result."),
    },
    rules=(asks(_declare), changes(Verdict, _upset)),
)


def _trader_asks(p: Position, me: Power) -> Ask | None:
    def swap_hands(p: Position) -> Position:
        opponent = p.encounter.opponent(me.seat)
        more = hands.size(p, opponent) - hands.size(p, me.seat)
        return hands.gain(hands.gain(use(p, me), me.seat, more), opponent, -more).after(Trigger("traded", me.seat))

    return me.ask(lambda: [Choice("use", tell("use.trader"), swap_hands)]) if offers.in_planning(p, me) else None


TRADER: Final = Alien(
    "Trader",
    "green",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    full_only=True,
    gist=text("May exchange hands"),
    power=text("Before cards are chosen it may exchange hands with its opponent."),
    says={"ask.trader": text("Does the Trader swap hands?"), "use.trader": text("Swap hands")},
    rules=(asks(_trader_asks),),
)


def _kamikaze_asks(p: Position, me: Power) -> Ask | None:
    most = min(4, sum(board.colonies(p, me.seat).values()))
    if not offers.in_planning(p, me) or not most:
        return None

    def sacrifice(p: Position, n: int) -> Position:
        return hands.draw(use(p, me), me.seat, 2 * n).owing(Loss(me.seat, n, me.id, me.seat))

    def choices() -> Iterator[Choice]:
        for n in range(1, most + 1):
            cards = tell("draw", n=2 * n)
            yield Choice(f"ships:{n}", tell("ships", n=n), do(sacrifice, n), detail=cards, subject=subjects.Number(n))

    return me.ask(choices)


KAMIKAZE: Final = Alien(
    "Kamikaze",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    gist=text("Trades ships for cards"),
    power=text("Before cards are chosen it may trade up to four ships for two cards each."),
    says={"ask.kamikaze": text("How many ships does the Kamikaze give up?")},
    rules=(asks(_kamikaze_asks),),
)


def _philanthropist_asks(p: Position, me: Power) -> Ask | None:
    if not offers.in_planning(p, me) or offers.is_rewound(p) or not hands.size(p, me.seat):
        return None
    takers = [seat for seat in p.encounter.main_players if seat != me.seat]
    return me.ask(lambda: each_player(takers, lambda p, seat: hands.hand_over(use(p, me), me.seat, seat, 1)))


PHILANTHROPIST: Final = Alien(
    "Philanthropist",
    "yellow",
    Role.MAIN_OR_ALLY,
    ("alliance",),
    moments=(Timing.AFTER_ALLIANCES,),
    full_only=True,
    gist=text("Gives a card away"),
    power=text(
        "Once alliances are formed it may push a card on a main player. Left with no encounter card as a main "
        "player, it draws a new hand."
    ),
    says={"ask.philanthropist": text("Who gets a card from the Philanthropist?")},
    rules=(asks(_philanthropist_asks), permits(Permit.DRAW_A_NEW_HAND, when=lambda me: me.used)),
)


class AmoebaPicks(Memory):
    planets: tuple[str, ...] = ()


def _amoeba_asks(p: Position, me: Power) -> Ask | None:
    present, station, picks = board.committed(p, me.seat), board.station(p, me.seat), p.recall(AmoebaPicks).planets
    if not offers.in_planning(p, me) or not present:
        return None

    def add(p: Position) -> Position:
        return board.gather(use(p, me), me.seat, picks, station)

    def withdraw(p: Position, n: int) -> Position:
        return board.move(use(p, me), me.seat, station, RETURNING, n)

    def choices() -> Iterator[Choice]:
        if picks:
            label, ships = tell("amoeba.add", n=len(picks)), subjects.Ships(me.seat, picks)
            yield Choice("done", label, add, detail=ships_from(p, picks) if p.tracked else None, subject=ships)
            yield Choice("clear", tell("clear"), lambda p: p.remember(AmoebaPicks()))
        elif station not in me.consult(p, Pinned(me.seat)).planets:
            for n in range(1, present + 1):
                yield Choice(f"withdraw:{n}", tell("amoeba.withdraw", n=n), do(withdraw, n), subject=subjects.Number(n))
        left = Counter(board.movable(p, me.seat, me.consult)) - Counter(picks)
        sources = [planet for planet in left if planet != station]
        yield from each_ship(p, me.seat, sources, lambda p, planet: p.remember(AmoebaPicks(planets=(*picks, planet))))

    return replace(me.ask(choices, drafting=bool(picks)), hint=tell("amoeba.hint"))


AMOEBA: Final = Alien(
    "Amoeba",
    "yellow",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    gist=text("Adds ships or pulls them out"),
    power=text(
        "Before the reveal it may pour in more ships, beyond four, or pull ships out, provided that it has one there."
    ),
    says={
        "ask.amoeba": text("Does the Amoeba add ships or pull some out?"),
        "amoeba.add": counted("Add {n} ship", "Add {n} ships"),
        "amoeba.withdraw": counted("Pull out {n} ship", "Pull out {n} ships"),
        "amoeba.hint": text("Tap a planet for each ship that it adds."),
    },
    rules=(asks(_amoeba_asks),),
)

ORACLE: Final = Alien(
    "Oracle",
    "green",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_CARDS,),
    mandatory=True,
    gist=text("Sees the other card first"),
    power=text("It sees the opponent’s card before choosing its own."),
)

SORCERER: Final = Alien(
    "Sorcerer",
    "green",
    Role.MAIN,
    ("planning",),
    moments=(Timing.BEFORE_REVEAL,),
    decides=True,
    not_with=("gambler",),
    gist=text("May exchange the two cards"),
    power=text("It may exchange the two cards while they are face down. Enter each for the side that then shows it."),
    exchanges_cards=True,
)
