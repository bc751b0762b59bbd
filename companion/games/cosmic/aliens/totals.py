"""Aliens that change the cards, the totals or who wins."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import board, deck, hands
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.hooks import Alien, Count, Ending, Power, Role, Verdict, announce
from companion.games.cosmic.rules.labels import card_id, card_name, side_name, signed, tell
from companion.games.cosmic.rules.position import (
    NEGOTIATE,
    WARP,
    Bonus,
    Card,
    Event,
    Loss,
    Outcome,
    Position,
    Side,
    Stage,
    victory_for,
)
from companion.play.messages import player

RESERVE_LIMIT: Final = 6


def _side(me: Power) -> Side:
    """For a power whose role already puts it in the encounter."""
    return me.side or Side.OFFENSE


def _subtract_ships(p: Position, me: Power, count: Count) -> Count:
    return count if count.seat == p.encounter.opponent(me.seat) else replace(count, worth=-count.worth)


def _lower_total_wins(p: Position, me: Power, verdict: Verdict) -> Verdict:
    if not (totals := verdict.totals):
        return verdict
    lower = Side.OFFENSE if totals[Side.OFFENSE] < totals[Side.DEFENSE] else Side.DEFENSE
    return replace(verdict, outcome=victory_for(lower))


def _chosen_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if me.used(p):
        return None

    def turn_up(p: Position, *added: int) -> Position:
        return announce(p, me, *added).after(Event("discarded", me.seat, 3))

    def swap(p: Position, card: Card) -> Position:
        return turn_up(p).with_encounter(replacements={_side(me): card})

    def choices(cards: Iterable[Card]) -> Iterator[Choice]:
        for card in cards:
            yield Choice(f"replace:{card_id(card)}", tell("chosen.replace", card=card_name(card)), do(swap, card))
        for card in cards:
            if isinstance(card, int) and verdict.attacked(_side(me)):
                yield Choice(f"add:{card_id(card)}", tell("chosen.add", card=card_name(card)), do(turn_up, card))

    neither = Choice("neither", tell("chosen.neither"), turn_up)
    return me.ask(p, lambda: [neither, *choices(deck.ENCOUNTER_CARDS)], more=lambda: choices(deck.OTHER_ATTACKS))


def _noted(p: Position, me: Power) -> int:
    return sum(me.note(p) or ())


def _fodder_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    mine, theirs = verdict.cards[_side(me)], verdict.cards[_side(me).other]
    if not isinstance(mine, int) or not isinstance(theirs, int) or theirs - mine < 2 or not hands.size(p, me.seat):
        return None
    spend = do(hands.spend, me.seat)

    def choices(values: Iterable[int]) -> list[Choice]:
        return [
            Choice(card_id(value), card_name(value), do(lambda p, n: announce(spend(p), me, n), value), fizzle=spend)
            for value in values
            if mine < value < theirs
        ]

    return me.ask(p, lambda: choices(deck.ATTACKS), more=lambda: choices(deck.OTHER_ATTACKS), continues=me.used(p))


def _gambler_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if me.used(p):
        return None

    def penalise(p: Position, seat: int) -> Position:
        n = board.committed(p, seat)
        return announce(p, me).owing(Loss(seat, n, me.id, seat, exempt=(board.station(p, seat),) * n))

    choices = (
        Choice("lie", tell("gambler.lie"), do(penalise, me.seat)),
        Choice("truth", tell("gambler.truth"), do(penalise, p.encounter.opponent(me.seat))),
    )
    return me.ask(p, lambda: choices)


def _zap_wins(p: Position, me: Power, verdict: Verdict) -> Verdict:
    if p.encounter.zapped.get(me.seat) is not Stage.REVEAL:
        return verdict
    return replace(verdict, outcome=victory_for(_side(me)), sums=None)


def _peace_wins(p: Position, me: Power, verdict: Verdict) -> Verdict:
    if verdict.cards[_side(me)] == NEGOTIATE and verdict.attacked(_side(me).other):
        return replace(verdict, outcome=victory_for(_side(me)))
    return verdict


def _reserve_asks(p: Position, me: Power, verdict: Verdict) -> Ask | None:
    if not hands.size(p, me.seat):
        return None
    spend = do(hands.spend, me.seat)

    def reinforce(p: Position, side: Side, value: int) -> Position:
        return spend(p).with_encounter(bonuses=(*p.encounter.bonuses, Bonus(side, value, me.seat, p.encounter.move)))

    def cancel(p: Position, bonus: Bonus) -> Position:
        return spend(p).with_encounter(bonuses=tuple(other for other in p.encounter.bonuses if other != bonus))

    def attacks(values: Iterable[int]) -> Iterator[Choice]:
        for side in (_side(me), _side(me).other):
            for value in (value for value in values if value <= RESERVE_LIMIT):
                label = tell("reinforce", value=signed(value), side=side_name(side))
                yield Choice(f"{side}:{value}", label, do(reinforce, side, value), fizzle=spend)

    def choices() -> Iterator[Choice]:
        theirs = [(bonus, bonus.seat) for bonus in p.encounter.bonuses if bonus.seat not in (None, me.seat)]
        for bonus, seat in theirs[-1:]:
            label = tell("reserve.cancel", player=player(seat or 0), value=signed(bonus.value))
            late = tell("warn.too-late") if bonus.move < p.encounter.latest else None
            yield Choice("cancel", label, do(cancel, bonus), late, fizzle=spend)
        yield from attacks(deck.ATTACKS)

    return me.ask(p, choices, more=lambda: attacks(deck.OTHER_ATTACKS))


def _triple(p: Position, me: Power, values: dict[Side, int]) -> dict[Side, int]:
    value = values[_side(me)]
    return {**values, _side(me): value * 3 if value <= 10 else -(-value // 3)}


def _gain_experience(p: Position, me: Power, ending: Ending) -> Position:
    """A zap does not stop this."""
    setback = ending.outcome is Outcome.FAILED_DEAL or ending.outcome.defeats(_side(me))
    gained = (2 if setback else 1) + (p.planets == 4)
    return p.with_player(me.seat, tokens=p.players[me.seat].tokens + gained)


ALIENS: Final = (
    Alien(
        "Anti-Matter",
        "yellow",
        Role.MAIN,
        ("reveal",),
        mandatory=True,
        ship_value=_subtract_ships,
        winner=_lower_total_wins,
    ),
    Alien(
        "Chosen",
        "green",
        Role.MAIN,
        ("reveal",),
        order=4,
        asks_at_reveal=_chosen_asks,
        card_value=lambda p, me, values: {**values, _side(me): values[_side(me)] + _noted(p, me)},
    ),
    Alien("Fodder", "yellow", Role.MAIN, ("reveal",), asks_at_reveal=_fodder_asks, bonus=_noted),
    Alien("Gambler", "red", Role.MAIN, ("reveal",), not_with=("sorcerer",), asks_at_reveal=_gambler_asks),
    Alien(
        "Human",
        "yellow",
        Role.MAIN_OR_ALLY,
        ("reveal",),
        mandatory=True,
        order=2,
        outlasts_zap=True,
        bonus=lambda p, me: 4 if me.on else 0,
        winner=_zap_wins,
    ),
    Alien(
        "Macron",
        "green",
        Role.MAIN_OR_ALLY,
        ("launch", "alliance", "reveal"),
        mandatory=True,
        fleet_limit=1,
        payout_rate=2,
        ship_value=lambda p, me, count: replace(count, worth=count.worth * 4) if count.seat == me.seat else count,
    ),
    Alien("Pacifist", "green", Role.MAIN, ("reveal",), mandatory=True, order=1, winner=_peace_wins),
    Alien("Reserve", "green", Role.MAIN_OR_ALLY, ("reveal",), asks_at_reveal=_reserve_asks),
    Alien("Tripler", "red", Role.MAIN, ("reveal",), mandatory=True, order=3, card_value=_triple),
    Alien(
        "Virus",
        "red",
        Role.MAIN,
        ("reveal",),
        mandatory=True,
        ship_value=lambda p, me, count: replace(count, multiplies=True) if count.seat == me.seat else count,
    ),
    Alien(
        "Warpish",
        "red",
        Role.MAIN,
        ("reveal",),
        mandatory=True,
        bonus=lambda p, me: sum(board.ships(p, seat, WARP) for seat in p.seats),
    ),
    Alien(
        "Warrior",
        "green",
        Role.MAIN,
        ("reveal", "resolution"),
        mandatory=True,
        outlasts_zap=True,
        tokens=lambda planets: 0,
        bonus=lambda p, me: p.players[me.seat].tokens if me.on else 0,
        on_result=_gain_experience,
    ),
)
