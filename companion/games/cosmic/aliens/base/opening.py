"""Aliens that act from the start of a turn until alliances are formed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import board, hands, offers, outcomes
from companion.games.cosmic.rules.alien import Alien, Role, Timing
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player
from companion.games.cosmic.rules.encounter import Trigger
from companion.games.cosmic.rules.events import DestinyDrawn, Launched, Permit, Targets, TurnStarted, WinTime
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.owed import Duty, Loss
from companion.games.cosmic.rules.position import FULL_HAND, Memory, Position
from companion.games.cosmic.rules.power import Power, asks, asks_on_duty, changes, on, permits, use, wins
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import counted, player, players, text


class HateMatched(Memory):
    seats: tuple[int, ...] = ()


def _hate_asks(p: Position, me: Power, duty: Duty) -> Ask:
    matched = p.recall(HateMatched).seats
    rest = [seat for seat in p.others(me.seat) if seat not in matched]

    def rage(p: Position) -> Position:
        p = p.paid(duty).remember(HateMatched())
        if not hands.size(p, me.seat):
            p = hands.new_hand(p, me.seat)
        for seat in rest:
            p = p.owing(Loss(seat, 3, me.id, chooser=me.seat))
        for seat in (me.seat, *matched):
            p = hands.gain(p, seat, -1).after(Trigger("discarded", seat))
        return p

    def choices() -> Iterator[Choice]:
        yield Choice("done", tell("done"), rage, detail=tell("hate.losers", players=players(rest)) if rest else None)
        picks = each_player(rest, lambda p, seat: p.remember(HateMatched(seats=(*matched, seat))))
        for seat, pick in zip(rest, picks, strict=True):
            yield replace(pick, label=tell("hate.matched", player=player(seat)), warning=hands.empty_handed(p, seat))
        if matched:
            yield Choice("clear", tell("clear"), lambda p: p.remember(HateMatched()))

    return me.ask(choices, "done", required=True, drafting=bool(matched))


HATE: Final = Alien(
    "Hate",
    "yellow",
    Role.OFFENSE,
    ("regroup",),
    moments=(Timing.TURN_START,),
    mandatory=True,
    gist=text("Match its discard or lose ships"),
    power=text(
        "Its turn starts with a discard. Anyone who cannot or will not match it loses three ships of Hate’s choosing."
    ),
    says={
        "ask.hate": text("Who matched Hate’s discard?"),
        "hate.matched": text("{player} matched it"),
        "hate.losers": text("Three ships are lost by {players}"),
    },
    rules=(on(TurnStarted, lambda p, me, _: p.owing(Duty(me.seat, me.id))), asks_on_duty(_hate_asks)),
)


def _all_ships_lost(p: Position, me: Power) -> bool:
    return not board.colonies(p, me.seat) and not board.committed(p, me.seat)


def _last_ships_at_stake(p: Position, me: Power) -> bool:
    return set(board.colonies(p, me.seat)) <= {board.station(p, me.seat)}


MASOCHIST: Final = Alien(
    "Masochist",
    "red",
    Role.ANY,
    ("regroup",),
    moments=(Timing.REGROUP,),
    mandatory=True,
    never_lost=True,
    gist=text("Wins with no ships left"),
    power=text(
        "It wins if it has lost every ship when a regroup starts. Losing home colonies never costs it this power."
    ),
    rules=(wins(WinTime.REGROUP, _all_ships_lost), wins(WinTime.SOON, _last_ships_at_stake)),
)

DICTATOR: Final = Alien(
    "Dictator",
    "red",
    Role.NOT_OFFENSE,
    ("destiny",),
    moments=(Timing.BEFORE_DESTINY,),
    mandatory=True,
    gist=text("Chooses the destiny card"),
    power=text("It decides which destiny card the other players get."),
)


def _shadow_strikes(p: Position, me: Power, destiny: DestinyDrawn) -> Position:
    return p if destiny.seat == me.seat else p.owing(Duty(me.seat, me.id, victim=destiny.seat))


def _shadow_asks(p: Position, me: Power, duty: Duty) -> Ask:
    victims = p.others(me.seat) if duty.victim is None else (duty.victim,)
    leader = max(victims, key=lambda seat: (board.foreign_colonies(p, seat), len(board.colonies(p, seat))))
    return me.ask(
        lambda: each_player(victims, lambda p, seat: p.paid(duty).owing(Loss(seat, 1, me.id, me.seat))),
        f"player:{leader}",
        required=any(board.colonies(p, seat) for seat in victims),
    )


SHADOW: Final = Alien(
    "Shadow",
    "yellow",
    Role.ANY,
    ("destiny",),
    moments=(Timing.AFTER_DESTINY,),
    mandatory=True,
    gist=text("Destiny costs a ship"),
    power=text(
        "Whoever else the destiny card names loses one ship of the Shadow’s choosing. A wild lets it name the victim."
    ),
    says={"ask.shadow": text("Whose ship does the Shadow take?")},
    rules=(on(DestinyDrawn, _shadow_strikes), asks_on_duty(_shadow_asks)),
)


def _will_asks(p: Position, me: Power) -> Ask | None:
    # A tap on a planet enters the destiny card and aims the gate at once, so the aim is taken back.
    if me.used or not offers.before_launch(p) or (p.encounter.target and not p.tracked):
        return None

    def meet(p: Position, seat: int) -> Position:
        return use(p.with_encounter(replace(p.encounter, defense=seat, at_home=False, target=None, fleets={})), me)

    return me.ask(lambda: each_player(p.others(me.seat), meet))


def _will_targets(p: Position, me: Power, targets: Targets) -> Targets:
    defense = p.encounter.main(Side.DEFENSE)
    return Targets((*targets.planets, *board.system(p, defense), *board.colonies(p, defense)))


WILL: Final = Alien(
    "Will",
    "green",
    Role.OFFENSE,
    ("destiny", "launch"),
    moments=(Timing.AFTER_DESTINY,),
    mandatory=True,
    gist=text("Chooses its opponent"),
    power=text("Whatever destiny says, it picks its opponent, and may attack any of their planets or colonies."),
    says={"ask.will": text("Does the Will meet someone else?")},
    rules=(asks(_will_asks), changes(Targets, _will_targets), permits(Permit.MEET_ANYONE_AT_HOME)),
)

MITE_HAND: Final = 3


def _mite_threatens(p: Position, me: Power, launch: Launched) -> Position:
    return p.owing(Duty(me.seat, me.id)) if hands.size(p, p.encounter.opponent(me.seat)) > MITE_HAND else p


def _mite_asks(p: Position, me: Power, duty: Duty) -> Ask:
    defense = p.encounter.opponent(me.seat)
    n = max(0, hands.size(p, defense) - MITE_HAND)

    def concede(p: Position) -> Position:
        return outcomes.concede(p.paid(duty), me.consult)

    label = tell("discard", n=n) if p.tracked else tell("mite.discard")
    choices = (
        Choice("discard", label, lambda p: hands.discard(p.paid(duty), defense, n)),
        Choice("colony", tell("mite.concede"), concede),
    )
    return replace(me.ask(lambda: choices, "discard", required=True), seat=defense)


MITE: Final = Alien(
    "Mite",
    "yellow",
    Role.OFFENSE,
    ("launch",),
    moments=(Timing.AFTER_LAUNCH,),
    decides=True,
    mandatory=True,
    gist=text("Discard, or let it land"),
    power=text("A defense with more than three cards must drop to three, or let the Mite land unopposed."),
    says={
        "ask.mite": text("The Mite threatens. Discard, or let it land?"),
        "mite.concede": text("Let it land"),
        "mite.discard": text("Keep three cards or fewer"),
    },
    rules=(on(Launched, _mite_threatens), asks_on_duty(_mite_asks)),
)

MIND: Final = Alien(
    "Mind",
    "yellow",
    Role.ANY,
    ("alliance",),
    moments=(Timing.BEFORE_INVITES,),
    gist=text("May look at a hand"),
    power=text("Before invitations it may look through a main player’s hand, and may not tell."),
)


class MutantPicks(Memory):
    # The hand that each card comes from, or None for the deck.
    sources: tuple[int | None, ...] = ()


def _mutant_asks(p: Position, me: Power) -> Ask | None:
    picks = p.recall(MutantPicks).sources
    room = FULL_HAND - hands.size(p, me.seat) - len(picks)
    if not offers.before_invites(p) or me.used or room <= 0:
        return None

    def take(p: Position, *more: int | None) -> Position:
        sources = (*picks, *more)
        if len(more) < room:
            return p.remember(MutantPicks(sources=sources))
        for source in sources:
            if source is not None:
                p = hands.hand_over(p, source, me.seat, 1)
        return hands.draw(use(p, me), me.seat, sources.count(None))

    def choices() -> Iterator[Choice]:
        yield Choice("fill", tell("draw", n=room), do(take, *[None] * room))
        yield Choice("deck", tell("mutant.deck"), do(take, None))
        givers = [seat for seat in p.others(me.seat) if hands.size(p, seat) > picks.count(seat)]
        for giver in each_player(givers, take):
            yield replace(giver, label=tell("mutant.take", player=giver.label))
        if picks:
            yield Choice("clear", tell("clear"), lambda p: p.remember(MutantPicks()))

    return replace(me.ask(choices, drafting=bool(picks)), text=tell("ask.mutant", n=room))


MUTANT: Final = Alien(
    "Mutant",
    "green",
    Role.MAIN,
    ("alliance",),
    moments=(Timing.BEFORE_INVITES,),
    full_only=True,
    gist=text("Fills its hand to eight"),
    power=text("As a main player it may top its hand up to eight, from the deck or blindly from other hands."),
    says={
        "ask.mutant": counted(
            "The Mutant may take {n} more card. From where?", "The Mutant may take {n} more cards. From where?"
        ),
        "mutant.deck": text("One from the deck"),
        "mutant.take": text("One from {player}"),
    },
    rules=(asks(_mutant_asks),),
)

PARASITE: Final = Alien(
    "Parasite",
    "green",
    Role.NOT_MAIN,
    ("alliance",),
    moments=(Timing.ALLIANCE,),
    gist=text("Joins uninvited"),
    power=text("It needs no invitation to be an ally."),
    rules=(permits(Permit.JOIN_UNINVITED),),
)
