"""Aliens that act between the alliances and the reveal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Final

from companion.games.cosmic.rules import board, deck, hands
from companion.games.cosmic.rules.asks import Ask, Choice, Effect, do, each_place, each_player
from companion.games.cosmic.rules.hooks import Alien, Ending, Power, Role, Verdict, announce, redraft
from companion.games.cosmic.rules.labels import card_id, card_name, ships_from, tell
from companion.games.cosmic.rules.position import RETURNING, Loss, Position, Side, Stage, victory_for


def _unused(p: Position, me: Power) -> bool:
    return p.encounter.stage is Stage.PLANNING and not me.used(p)


def _offer(p: Position, me: Power, effect: Effect | None = None) -> Ask | None:
    """A power that is simply used or not."""
    if not _unused(p, me):
        return None
    return me.ask(p, lambda: [Choice("use", tell(f"use.{me.id}"), effect or do(announce, me))])


def _mirror(p: Position, me: Power, values: dict[Side, int]) -> dict[Side, int]:
    if not me.used(p):
        return values
    return {side: int(f"{abs(value):02}"[::-1]) * (-1 if value < 0 else 1) for side, value in values.items()}


def _equalise(p: Position, me: Power, values: dict[Side, int]) -> dict[Side, int]:
    low = min(values.values())
    return {side: value - low if value > low else value for side, value in values.items()} if me.used(p) else values


def _upset(p: Position, me: Power, verdict: Verdict) -> Verdict:
    winner = verdict.outcome.winner
    return replace(verdict, outcome=victory_for(winner.other)) if winner and me.used(p) else verdict


def _swap_hands(p: Position, me: Power) -> Position:
    opponent = p.encounter.opponent(me.seat)
    mine, theirs = hands.size(p, me.seat), hands.size(p, opponent)
    return announce(p, me).with_player(me.seat, hand=theirs).with_player(opponent, hand=mine)


def _kamikaze_asks(p: Position, me: Power) -> Ask | None:
    most = min(4, sum(board.colonies(p, me.seat).values()))
    if not _unused(p, me) or not most:
        return None

    def sacrifice(p: Position, n: int) -> Position:
        return hands.draw(announce(p, me), me.seat, 2 * n).owing(Loss(me.seat, n, me.id, me.seat))

    return me.ask(
        p,
        lambda: [
            Choice(f"ships:{n}", tell("ships", n=n), do(sacrifice, n), detail=tell("draw", n=2 * n))
            for n in range(1, most + 1)
        ],
    )


def _philanthropist_asks(p: Position, me: Power) -> Ask | None:
    if not _unused(p, me) or not hands.size(p, me.seat):
        return None
    takers = [seat for seat in p.encounter.main_players if seat != me.seat]
    return me.ask(
        p, lambda: each_player(takers, lambda seat: lambda p: hands.hand_over(announce(p, me), me.seat, seat, 1))
    )


def _amoeba_asks(p: Position, me: Power) -> Ask | None:
    present, station, picks = board.committed(p, me.seat), board.station(p, me.seat), me.draft(p)
    if not _unused(p, me) or not present:
        return None

    def ooze_in(p: Position) -> Position:
        return board.gather(announce(p, me), me.seat, picks, station)

    def ooze_out(p: Position, n: int) -> Position:
        return board.move(announce(p, me), me.seat, station, RETURNING, n)

    def choices() -> Iterator[Choice]:
        if picks:
            yield Choice("done", tell("amoeba.add", n=len(picks)), ooze_in, detail=ships_from(p, picks))
            yield Choice("clear", tell("clear"), do(redraft, me))
        else:
            for n in range(1, present + 1):
                yield Choice(f"withdraw:{n}", tell("amoeba.withdraw", n=n), do(ooze_out, n))
        left = Counter(board.colonies(p, me.seat)) - Counter(picks)
        sources = [planet for planet in left if planet != station]
        yield from each_place(p, sources, lambda planet: do(redraft, me, *picks, planet))

    return me.ask(p, choices)


def _citadel_asks(p: Position, me: Power) -> Ask | None:
    """Building leaves an empty note, and switching the citadels on fills it."""
    encounter = p.encounter
    standing = p.citadels.get(encounter.target or "")
    if encounter.stage is Stage.PLANNING and standing and not _citadel_on(p, me):
        label = tell("use.citadel", n=sum(standing))
        return me.ask(p, lambda: [Choice("use", label, do(announce, me, 1))])
    if encounter.stage is not Stage.LAUNCH or me.used(p) or not hands.size(p, me.seat):
        return None
    if not me.draft(p):
        # A zap leaves the site chosen, so that the card laid there is still spent.
        sites = partial(each_place, p, board.planets(p), lambda planet: do(redraft, me, planet))
        return me.ask(p, lambda: [replace(site, fizzle=site.effect) for site in sites()])
    (planet,) = me.draft(p)

    def lay(p: Position) -> Position:
        return hands.spend(announce(p, me), me.seat)

    def build(p: Position, value: int) -> Position:
        return replace(lay(p), citadels={**p.citadels, planet: (*p.citadels.get(planet, ()), value)})

    def attacks(values: Iterable[int]) -> list[Choice]:
        return [Choice(card_id(value), card_name(value), do(build, value), fizzle=lay) for value in values]

    clear = Choice("clear", tell("clear"), do(redraft, me))
    return me.ask(p, lambda: [*attacks(deck.ATTACKS), clear], more=lambda: attacks(deck.OTHER_ATTACKS))


def _citadel_on(p: Position, me: Power) -> bool:
    return bool(me.note(p))


def _citadel_bonus(p: Position, me: Power) -> int:
    return sum(p.citadels.get(p.encounter.target or "", ())) if _citadel_on(p, me) else 0


def _citadels_fall(p: Position, me: Power, ending: Ending) -> Position:
    if not _citadel_on(p, me) or not ending.outcome.defeats(Side.DEFENSE):
        return p
    return replace(p, citadels={planet: cards for planet, cards in p.citadels.items() if planet != p.encounter.target})


ALIENS: Final = (
    Alien("Amoeba", "yellow", Role.MAIN, ("planning",), asks=_amoeba_asks),
    Alien("Calculator", "yellow", Role.MAIN, ("planning",), order=2, asks=_offer, card_value=_equalise),
    Alien(
        "Citadel",
        "red",
        Role.ANY,
        ("destiny", "planning"),
        asks=_citadel_asks,
        bonus=_citadel_bonus,
        bonus_side=Side.DEFENSE,
        on_result=_citadels_fall,
    ),
    Alien("Kamikaze", "yellow", Role.MAIN, ("planning",), asks=_kamikaze_asks),
    Alien("Loser", "green", Role.MAIN, ("planning",), order=3, asks=_offer, winner=_upset),
    Alien("Mirror", "yellow", Role.MAIN, ("planning",), order=1, asks=_offer, card_value=_mirror),
    Alien("Oracle", "green", Role.MAIN, ("planning",), mandatory=True),
    Alien(
        "Philanthropist",
        "yellow",
        Role.MAIN_OR_ALLY,
        ("alliance",),
        asks=_philanthropist_asks,
        may_redraw=lambda p, me: me.used(p),
    ),
    Alien("Sorcerer", "green", Role.MAIN, ("planning",), not_with=("gambler",)),
    Alien("Trader", "green", Role.MAIN, ("planning",), asks=lambda p, me: _offer(p, me, do(_swap_hands, me))),
)
