"""The minute in which to agree, and then the terms."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import board, coarse, hands, kickers, outcomes, powers, subjects
from companion.games.cosmic.rules.asks import Ask, Choice, do, shorthand
from companion.games.cosmic.rules.card_kinds import CROOKED_DEAL
from companion.games.cosmic.rules.encounter import Stage, Terms
from companion.games.cosmic.rules.events import Ended, Penalty, Permit, Verdict
from companion.games.cosmic.rules.labels import on_planet, tell
from companion.games.cosmic.rules.owed import Loss, Settlement
from companion.games.cosmic.rules.phases import resolution
from companion.games.cosmic.rules.places import WARP
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.sides import Outcome, Side
from companion.play.messages import Message, clauses, player
from companion.play.protocol import Timer

TIME_UP: Final = "time-up"
LAPSE_SECONDS: Final = 10
PENALTY: Final = 3
AGREE_KEY: Final = 0
WALK_AWAY_KEY: Final = 6


def asks(p: Position) -> Iterator[Ask]:
    encounter = p.encounter
    clock = Timer(f"deal-{encounter.number}-{encounter.resolved_in}", p.deal_seconds, TIME_UP, alarm=True)
    walk_away = Choice("walk-away", tell("deal.walk-away"), fail, keys=(WALK_AWAY_KEY,), hold=True)

    def undecided(seat: int) -> Ask:
        agree = Choice("agree", tell("deal.agree"), do(_agree, seat), keys=(AGREE_KEY,), odds=4)
        text = tell("ask.deal", player=player(seat))
        return Ask("deal", seat, text, lambda: (agree, walk_away), timer=clock, timeout=fail, waits=False)

    def waiting(seat: int) -> Ask:
        return Ask(
            "agreed",
            seat,
            tell("ask.agreed", player=player(seat)),
            lambda: (Choice("retract", tell("deal.retract"), resume), walk_away),
            required=False,
            timer=Timer(f"agreement-{encounter.agreed[seat]}", LAPSE_SECONDS, "lapse"),
            timeout=resume,
            waits=False,
        )

    for seat in encounter.main_players:
        yield waiting(seat) if seat in encounter.agreed else undecided(seat)


def _agree(p: Position, seat: int) -> Position:
    p = p.with_encounter(replace(p.encounter, agreed={**p.encounter.agreed, seat: p.encounter.move}))
    if len(p.encounter.agreed) < len(p.encounter.main_players):
        return p
    return _back_to_turn(p, Outcome.DEAL) if p.light else p.with_encounter(replace(p.encounter, stage=Stage.TERMS))


def resume(p: Position) -> Position:
    """Back to the clock, where it stood."""
    return p.with_encounter(replace(p.encounter, stage=Stage.DEAL, agreed={}, terms=Terms(), outcome=None))


def fail(p: Position) -> Position:
    if p.light:
        return _back_to_turn(p, Outcome.FAILED_DEAL)
    ending = Ended(p, Verdict({}, Outcome.FAILED_DEAL))
    p = p.with_encounter(replace(p.encounter, terms=Terms()))
    for seat in p.encounter.main_players:
        n = _penalty(p, seat)
        p = board.retrieve(p, seat, -n) if n < 0 else p.owing(Loss(seat, n, "failed-deal", seat, from_gate=True))
    return resolution.conclude(p, ending, powers.in_play(ending.before))


def costs_as_usual(p: Position) -> bool:
    return all(_penalty(p, seat) == PENALTY for seat in p.encounter.main_players)


def stakes(p: Position) -> Message:
    """What failing costs, with any kicker, crooked deal or power."""
    if costs_as_usual(p):
        return tell("outcome.failed_deal")
    penalties = ((seat, _penalty(p, seat)) for seat in p.encounter.main_players)
    costs = tuple(
        tell("terms.frees" if n < 0 else "deal.loses", player=player(seat), n=abs(n)) for seat, n in penalties
    )
    return tell("step.table", subject=tell("deal.walk-away"), answer=costs)


def _penalty(p: Position, seat: int) -> int:
    """A negative kicker turns it into ships from the warp."""
    cards, own = p.encounter.final_cards, Side.OFFENSE if seat == p.encounter.offense else Side.DEFENSE
    n = powers.consult(p, Penalty(seat, PENALTY * kickers.on_negotiate(p.encounter, own.other, cards.get(own.other)))).n
    crooked = (cards.get(own.other) == CROOKED_DEAL) - (cards.get(own) == CROOKED_DEAL)
    return n + crooked if n < 0 else max(0, n + crooked)


def _back_to_turn(p: Position, outcome: Outcome) -> Position:
    p = outcomes.close(p, outcome)
    return p.with_encounter(replace(p.encounter, stage=Stage.TURN))


def openings(p: Position, receiver: int) -> list[str]:
    """Where the other main player can give a colony: the target first, and a home planet last."""
    planets = [to for to in board.colonies(p, p.encounter.opponent(receiver)) if not board.ships(p, receiver, to)]
    planets = [planet for planet in planets if board.room(p, planet)]
    if not p.tracked:
        planets = _coarse_openings(p, receiver, planets)
    return sorted(planets, key=lambda planet: (board.owner(p, planet) == receiver, planet != p.encounter.target))


def _coarse_openings(p: Position, receiver: int, planets: list[str]) -> list[str]:
    """One colony abroad is as good as another. A home planet can be given back by whoever might be on it."""
    giver, home = p.encounter.opponent(receiver), coarse.another_home(p, receiver)
    abroad = [planet for planet in planets if board.owner(p, planet) != receiver]
    returnable = board.home_colonies(p, receiver) < p.planets and board.foreign_colonies(p, giver) > 0
    return [*abroad[-1:], *([home] if returnable else [])]


def wording(p: Position, terms: Terms) -> Message:
    return clauses(each_term(p, terms))


def each_term(p: Position, terms: Terms) -> tuple[Message, ...]:
    return (
        *(on_planet(p, "terms.colony", to, player=player(s)) for s, to in terms.colonies.items()),
        *(tell("terms.gives", player=player(seat), n=n) for seat, n in terms.gives.items()),
        *(tell("terms.frees", player=player(seat), n=n) for seat, n in terms.frees.items()),
    )


def terms_asks(p: Position) -> Iterator[Ask]:
    encounter, terms = p.encounter, p.encounter.terms
    settlers = [seat for seat in encounter.main_players if board.committed(p, seat) or board.colonies(p, seat)]
    swap = Terms({seat: planets[0] for seat in settlers if (planets := openings(p, seat))})
    drafting = terms != Terms()
    can_swap, is_a_deal = bool(swap.colonies) and not drafting, bool(terms.colonies or terms.gives)
    dispute = Choice("dispute", tell("terms.dispute"), resume)

    def fits(deal: subjects.Deal) -> bool:
        return all(seat in settlers and to in openings(p, seat) for seat, to in deal.terms.colonies.items())

    def choices() -> Iterator[Choice]:
        if can_swap:
            yield replace(shorthand("swap", wording(p, swap), subjects.Deal(swap), _carry_out, fits), if_cancelled=fail)
        if is_a_deal:
            deal = subjects.Deal(terms)
            yield Choice("done", wording(p, terms), do(_carry_out, deal), subject=deal, if_cancelled=fail)
        yield from _additions(p, settlers)
        if not is_a_deal:
            yield Choice("done", tell("terms.empty"), resume, tell("warn.empty-deal"))
        if drafting:
            yield Choice("clear", tell("clear"), do(_draft, Terms()))
        yield dispute

    suggested = "swap" if can_swap else None
    if is_a_deal:
        suggested = "done"
    yield Ask("terms", encounter.offense, tell("ask.terms"), choices, suggested, drafting=drafting)
    yield Ask("dispute", encounter.defense, tell("ask.dispute"), lambda: [dispute], required=False, waits=False)


def _additions(p: Position, settlers: list[int]) -> Iterator[Choice]:
    terms, main = p.encounter.terms, p.encounter.main_players
    for seat in settlers:
        for planet in openings(p, seat):
            added = replace(terms, colonies={**terms.colonies, seat: planet})
            term = subjects.Deal(Terms({seat: planet}), planet)
            yield Choice(f"colony:{seat}:{planet}", wording(p, term.terms), do(_draft, added), subject=term)
    for seat in main:
        n = terms.gives.get(seat, 0) + 1
        short = tell("warn.short-hand", player=player(seat)) if n > hands.size(p, seat) else None
        added = replace(terms, gives={**terms.gives, seat: n})
        term = subjects.Deal(Terms(gives={seat: n}))
        yield Choice(f"give:{seat}", wording(p, term.terms), do(_draft, added), short, subject=term, repeatable=True)
    if freed := [p.encounter.opponent(seat) for seat in main if powers.may(p, seat, Permit.FREE_SHIPS_IN_A_DEAL)]:
        for seat in p.seats:
            if (n := terms.frees.get(seat, 0) + 1) <= board.ships(p, seat, WARP):
                added = replace(terms, frees={**terms.frees, seat: n})
                term = subjects.Deal(Terms(frees={seat: n}))
                stranger = None if seat in freed else tell("warn.other-party")
                yield Choice(
                    f"free:{seat}", wording(p, term.terms), do(_draft, added), stranger, subject=term, repeatable=True
                )


def _draft(p: Position, terms: Terms) -> Position:
    return p.with_encounter(replace(p.encounter, terms=terms))


def _carry_out(p: Position, deal: subjects.Deal) -> Position:
    terms, ending = deal.terms, Ended(p, Verdict({}, Outcome.DEAL))
    given = {seat: min(n, hands.size(p, seat)) for seat, n in terms.gives.items()}
    p = p.with_encounter(replace(p.encounter, terms=terms, dealt_in=p.encounter.move))
    for seat, n in given.items():
        p = hands.hand_over(p, seat, p.encounter.opponent(seat), n)
    for seat, planet in terms.colonies.items():
        p = p.owing(Settlement(seat, planet))
    for seat, n in terms.frees.items():
        p = board.retrieve(p, seat, n)
    return resolution.conclude(p, ending, powers.in_play(ending.before))
