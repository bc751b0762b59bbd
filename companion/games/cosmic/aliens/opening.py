"""Aliens that act from the start of a turn until alliances are formed."""

from collections.abc import Iterator
from typing import Final

from companion.games.cosmic.rules import board, hands, outcomes
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_player
from companion.games.cosmic.rules.hooks import Alien, Power, Role, announce, redraft
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import (
    FULL_HAND,
    REMOVED,
    WARP,
    Duty,
    Event,
    Loss,
    Outcome,
    Position,
    Side,
    Stage,
)
from companion.play.messages import player, players

MITE_HAND: Final = 3


def _hate_asks(p: Position, me: Power, duty: Duty) -> Ask:
    matched = [int(seat) for seat in me.draft(p)]
    rest = [seat for seat in p.others(me.seat) if seat not in matched]

    def choices() -> Iterator[Choice]:
        detail = tell("hate.losers", players=players(rest)) if rest else None
        yield Choice("done", tell("done"), do(_rage, me, duty, matched), detail=detail)
        for seat in rest:
            pick = do(redraft, me, *me.draft(p), str(seat))
            yield Choice(f"player:{seat}", tell("hate.matched", player=player(seat)), pick, hands.empty_handed(p, seat))
        if matched:
            yield Choice("clear", tell("clear"), do(redraft, me))

    return me.ask(p, choices, required=True, suggested="done")


def _rage(p: Position, me: Power, duty: Duty, matched: list[int]) -> Position:
    p = redraft(p.paid(duty), me)
    if not hands.size(p, me.seat):
        p = hands.new_hand(p, me.seat)
    p = hands.gain(p, me.seat, -1)
    for seat in p.others(me.seat):
        p = hands.gain(p, seat, -1) if seat in matched else p.owing(Loss(seat, 3, me.id, chooser=me.seat))
    for seat in (me.seat, *matched):
        p = p.after(Event("discarded", seat))
    return p


def _all_ships_lost(p: Position, me: Power) -> bool:
    return set(p.players[me.seat].ships) <= {WARP, REMOVED}


def _last_ships_at_stake(p: Position, me: Power) -> bool:
    return set(p.players[me.seat].ships) <= {WARP, REMOVED, board.station(p, me.seat)}


def _shadow_wakes(p: Position, me: Power, seat: int | None) -> Position:
    return p if seat == me.seat else p.owing(Duty(me.seat, me.id, -1 if seat is None else seat))


def _shadow_asks(p: Position, me: Power, duty: Duty) -> Ask:
    victims = p.others(me.seat) if duty.n < 0 else (duty.n,)
    leader = max(victims, key=lambda seat: (board.foreign_colonies(p, seat), len(board.colonies(p, seat))))
    return me.ask(
        p,
        lambda: each_player(victims, lambda seat: lambda p: p.paid(duty).owing(Loss(seat, 1, me.id, me.seat))),
        required=any(board.colonies(p, seat) for seat in victims),
        suggested=f"player:{leader}",
    )


def _will_asks(p: Position, me: Power) -> Ask | None:
    if p.encounter.stage is not Stage.LAUNCH or p.encounter.target or me.used(p):
        return None

    def meet(p: Position, seat: int) -> Position:
        return announce(p, me).with_encounter(defense=seat, at_home=False)

    return me.ask(p, lambda: each_player(p.others(me.seat), lambda seat: do(meet, seat)))


def _will_targets(p: Position, me: Power) -> tuple[str, ...]:
    defense = p.encounter.main(Side.DEFENSE)
    return (*board.system(p, defense), *board.colonies(p, defense))


def _mite_threatens(p: Position, me: Power) -> Position:
    return p.owing(Duty(me.seat, me.id)) if hands.size(p, p.encounter.opponent(me.seat)) > MITE_HAND else p


def _mite_asks(p: Position, me: Power, duty: Duty) -> Ask:
    defense = p.encounter.opponent(me.seat)
    n = max(0, hands.size(p, defense) - MITE_HAND)

    def concede(p: Position) -> Position:
        return outcomes.close(outcomes.land_gate(p.paid(duty)), Outcome.CONCEDED)

    choices = (
        Choice("discard", tell("discard", n=n), lambda p: hands.discard(p.paid(duty), defense, n)),
        Choice("colony", tell("mite.concede"), concede),
    )
    return me.ask(p, lambda: choices, seat=defense, required=True, suggested="discard")


def _mutant_asks(p: Position, me: Power) -> Ask | None:
    encounter, picks = p.encounter, me.draft(p)
    room = FULL_HAND - hands.size(p, me.seat) - len(picks)
    started = encounter.invited or len(encounter.fleets) > 1
    if encounter.stage is not Stage.ALLIANCE or started or me.used(p) or room <= 0:
        return None

    def take(p: Position, *sources: str) -> Position:
        if len(sources) < room:
            return redraft(p, me, *picks, *sources)
        for source in (*picks, *sources):
            if source != "deck":
                p = hands.hand_over(p, int(source), me.seat, 1)
        return hands.draw(announce(p, me), me.seat, (*picks, *sources).count("deck"))

    def choices() -> Iterator[Choice]:
        yield Choice("fill", tell("draw", n=room), do(take, *["deck"] * room))
        yield Choice("deck", tell("mutant.deck"), do(take, "deck"))
        for seat in p.others(me.seat):
            if hands.size(p, seat) > picks.count(str(seat)):
                yield Choice(f"player:{seat}", tell("mutant.take", player=player(seat)), do(take, str(seat)))
        if picks:
            yield Choice("clear", tell("clear"), do(redraft, me))

    return me.ask(p, choices, {"n": room})


ALIENS: Final = (
    Alien(
        "Hate",
        "yellow",
        Role.OFFENSE,
        ("regroup",),
        mandatory=True,
        on_turn=lambda p, me: p.owing(Duty(me.seat, me.id)),
        duty=_hate_asks,
    ),
    Alien(
        "Masochist",
        "red",
        Role.ANY,
        ("regroup",),
        mandatory=True,
        never_lost=True,
        wins_at_regroup=_all_ships_lost,
        nearly_wins=_last_ships_at_stake,
    ),
    Alien("Dictator", "red", Role.NOT_OFFENSE, ("destiny",), mandatory=True),
    Alien("Shadow", "yellow", Role.ANY, ("destiny",), mandatory=True, on_destiny=_shadow_wakes, duty=_shadow_asks),
    Alien("Will", "green", Role.OFFENSE, ("destiny", "launch"), mandatory=True, asks=_will_asks, targets=_will_targets),
    Alien("Mite", "yellow", Role.OFFENSE, ("launch",), mandatory=True, on_launch=_mite_threatens, duty=_mite_asks),
    Alien("Mind", "yellow", Role.ANY, ("alliance",)),
    Alien("Mutant", "green", Role.MAIN, ("alliance",), asks=_mutant_asks),
    Alien("Parasite", "green", Role.NOT_MAIN, ("alliance",), joins_uninvited=True),
)
