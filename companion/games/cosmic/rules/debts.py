"""What is owed before play moves on. Different players settle up side by side."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce

from companion.games.cosmic.aliens import ALIENS, sheets
from companion.games.cosmic.rules import board, fleets, founding, hands, losses, powers
from companion.games.cosmic.rules.asks import (
    Ask,
    Choice,
    each_number_of_cards,
    each_ship,
    first_of_each_topic,
    shorthand,
)
from companion.games.cosmic.rules.encounter import Stage, Trigger
from companion.games.cosmic.rules.events import Happened, Moved
from companion.games.cosmic.rules.labels import on_planet, ships_from, ships_to, tell
from companion.games.cosmic.rules.owed import Debt, Discards, Duty, Founding, Loss, Rewards, Settlement
from companion.games.cosmic.rules.places import BESIDE, GATE, RETURNING, WARP
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.power import Power
from companion.games.cosmic.rules.subjects import Ships
from companion.play.messages import clauses, player

# Attack, negotiate, morph, reinforcement, artifact and flare.
CARD_TYPES = 6


def settle(before: Position, p: Position) -> Position:
    """Finish a step: tell the powers what has moved and happened, and do all that then needs no question."""
    while True:
        if p.players is not before.players:
            p = powers.notify(p, Moved(before))
        before, p = p, _tidy(p)
        if p is before and (unheard := p.encounter.unheard):
            p = powers.notify(p.with_encounter(replace(p.encounter, unheard=unheard[1:])), Happened(unheard[0]))
        if p is before:
            return p


def _tidy(p: Position) -> Position:
    """Do what needs no question: drop debts that cannot be paid, and start ships on their way home."""
    for debt in p.encounter.debts:
        if _void(p, debt):
            p = p.paid(debt)
    if unasked := next((debt for debt in p.encounter.debts if _needs_no_question(p, debt)), None):
        return _unasked(p, unasked)
    stage = p.encounter.stage
    for seat in p.seats:
        for place, n in board.held(p, seat).items():
            # An alien that has left the game holds nothing.
            p = p if place in sheets(p) else board.move(p, seat, place, WARP, n)
        if any(_lands_from_gate(debt) and debt.seat == seat for debt in p.encounter.debts):
            continue
        dismissed = stage in (Stage.DEAL, Stage.TERMS) and seat not in p.encounter.main_players
        done = dismissed or (stage is Stage.END and not _owes(p, seat, Loss))
        if done and (n := board.ships(p, seat, GATE) + board.ships(p, seat, BESIDE)):
            p = board.send_home(p, seat).telling(seat, tell("do.home", n=n))
        if (stranded := board.ships(p, seat, RETURNING)) and not fleets.havens(p, seat):
            p = board.move(p, seat, RETURNING, WARP, stranded)
        elif stranded and not p.tracked:
            p = board.land(p, seat, RETURNING, fleets.havens(p, seat)[0], stranded)
    return p


def _needs_no_question(p: Position, debt: Debt) -> bool:
    return (isinstance(debt, Loss) and debt.at_once) or not (p.tracked or isinstance(debt, Duty))


def _lands_from_gate(debt: Debt) -> bool:
    return isinstance(debt, Settlement) or (isinstance(debt, Founding) and debt.whole)


def _unasked(p: Position, debt: Debt) -> Position:
    """Without planets and hands there is nothing to enter, so the table is only told what to do."""
    match debt:
        case Loss():
            return losses.unasked(p, debt)
        case Settlement():
            on_gate = board.ships(p, debt.seat, GATE)
            ships = board.spare_ships(_settlers(p, debt), on_gate or 1)
            deed = tell("do.settle-home" if board.owner(p, debt.planet) == debt.seat else "do.settle")
            p = _settled(board.gather(p, debt.seat, ships, debt.planet), debt).telling(debt.seat, deed)
            return p.telling(debt.seat, tell("do.gate-settles")) if on_gate else p
        case Founding():
            return founding.unasked(p, debt)
        case Discards(alien=str()):
            return p.paid(debt)
        case Rewards():
            # They may be cards or ships, so the table is reminded of the powers that answer either.
            p = p.after(Trigger("drew", debt.seat, debt.n)).after(Trigger("retrieved", debt.seat, debt.n))
            return p.paid(debt).telling(debt.seat, tell("do.rewards", n=debt.n))
    return p.paid(debt).telling(debt.seat, tell("do.plague"))


def _owes(p: Position, seat: int, kind: type[Debt]) -> bool:
    return any(isinstance(debt, kind) and debt.seat == seat for debt in p.encounter.debts)


def _void(p: Position, debt: Debt) -> bool:
    match debt:
        case Loss():
            return not debt.n or not losses.stock(p, debt)
        case Discards():
            return not hands.size(p, debt.seat)
        case Founding():
            return founding.is_void(p, debt)
        case Duty():
            # It outlives the loss of the power that set it off, but not a zap.
            silenced = debt.seat in p.encounter.zapped or p.players[debt.seat].switch == "off"
            return silenced or not _bound_by(p, debt)
    return False


def _bound_by(p: Position, duty: Duty) -> list[Power]:
    return [me for me in powers.in_play(p, Duty) if (me.seat, me.id) == (duty.seat, duty.alien) and me.rules]


def asks(p: Position) -> Iterator[Ask]:
    """In the order in which the rules settle them: losses, then returns, then rewards.

    Next accepts their suggestions together, so ships are placed on the board as the earlier suggestions leave it.
    """
    debts = p.encounter.debts
    first = [ask for debt in debts for ask in _before_returns(p, debt)]
    yield from first
    returning = [seat for seat in board.timing_order(p) if board.ships(p, seat, RETURNING) and fleets.havens(p, seat)]
    rewards = [debt for debt in debts if isinstance(debt, Rewards) and not _owes(p, debt.seat, Loss)]
    if not returning and not rewards:
        return
    ahead = p
    for ask in first_of_each_topic(first):
        ahead = _as_suggested(ahead, ask)
    for seat in returning:
        ask = _return(p, seat, ahead if board.berths(ahead, seat, 1) else p)
        ahead = _as_suggested(ahead, ask)
        yield ask
    for due in rewards:
        yield _rewards(p, due, ahead if board.berths(ahead, due.seat, 1) else p)


def _before_returns(p: Position, debt: Debt) -> list[Ask]:
    match debt:
        case Loss():
            return [losses.ask(p, debt)]
        case Settlement():
            return [_settlement(p, debt)]
        case Founding():
            return [founding.ask(p, debt)]
        case Discards():
            return [_discards(p, debt)]
        case Duty():
            return powers.questions(p, debt, _bound_by(p, debt))
    return []


def _as_suggested(p: Position, ask: Ask) -> Position:
    choice = ask.find(ask.suggested) if ask.suggested and ask.required and not ask.drafting else None
    return choice.effect(p) if choice else p


def _can_land(p: Position, ships: Ships, n: int) -> bool:
    promised = (debt.planet for debt in p.encounter.debts if isinstance(debt, Settlement) and debt.seat == ships.seat)
    roomy = all(board.room(p, planet, count) == count for planet, count in Counter(ships.places).items())
    return len(ships.places) == n and roomy and set(ships.places) <= {*fleets.havens(p, ships.seat), *promised}


def _return(p: Position, seat: int, ahead: Position) -> Ask:
    n = board.ships(p, seat, RETURNING)

    def land(p: Position, planet: str) -> Position:
        return board.land(p, seat, RETURNING, planet)

    def land_all(p: Position, ships: Ships) -> Position:
        return reduce(land, ships.places, p)

    def choices() -> Iterator[Choice]:
        ships = Ships(seat, board.way_home(ahead, seat)[:n] or (fleets.havens(p, seat)[0],), arriving=True)
        yield shorthand("suggested", ships_to(p, ships.places), ships, land_all, partial(_can_land, p, n=n))
        yield from each_ship(p, seat, fleets.havens(p, seat), land, arriving=True)

    return Ask("return", seat, tell("ask.return", player=player(seat), n=n), choices, "suggested", chore=True, owed=n)


def _rewards(p: Position, due: Rewards, ahead: Position) -> Ask:
    seat = due.seat
    wanted = min(due.n, board.ships(p, seat, WARP))
    most = len(board.berths(ahead, seat, wanted))

    def take(p: Position, planets: tuple[str, ...], cards: int) -> Position:
        for planet in planets:
            p = board.move(p, seat, WARP, planet)
        rest = replace(due, n=due.n - len(planets) - cards, ships_taken=due.ships_taken + len(planets))
        if rest.n:
            return p.paid(due, rest)
        p = hands.draw(p.paid(due), seat, cards)
        return p.after(Trigger("retrieved", seat, rest.ships_taken)) if rest.ships_taken else p

    def take_all(p: Position, ships: Ships) -> Position:
        return take(p, ships.places, due.n - len(ships.places))

    def choices() -> Iterator[Choice]:
        for n in range(most, -1, -1):
            ships, cards = Ships(seat, board.berths(ahead, seat, n), arriving=True), due.n - n
            parts = [*([ships_to(p, ships.places)] if n else []), *([tell("draw", n=cards)] if cards else [])]
            yield shorthand(f"cards:{cards}", clauses(parts), ships, take_all, partial(_can_land, p, n=n))
        if wanted:
            yield from each_ship(p, seat, fleets.havens(p, seat), lambda p, at: take(p, (at,), 0), arriving=True)

    text, suggested = tell("ask.rewards", player=player(seat), n=due.n), f"cards:{due.n - most}"
    return Ask("rewards", seat, text, choices, suggested, drafting=bool(due.ships_taken), chore=True, owed=due.n)


def _settlers(p: Position, due: Settlement) -> dict[str, int]:
    stock = {GATE: board.ships(p, due.seat, GATE), **fleets.stock(p, due.seat)}
    return {place: n for place, n in stock.items() if n and place != due.planet and board.room(p, due.planet)}


def _settled(p: Position, due: Settlement) -> Position:
    n = board.ships(p, due.seat, due.planet)
    return p.paid(due).after(Trigger("landed", due.seat, n, planet=due.planet)) if n else p.paid(due)


def _settlement(p: Position, due: Settlement) -> Ask:
    seat, planet = due.seat, due.planet
    settled, on_gate = board.ships(p, seat, planet), board.ships(p, seat, GATE)
    stock = _settlers(p, due)

    def settle(p: Position, ships: Ships) -> Position:
        return _settled(board.gather(p, seat, ships.places, planet), due)

    def choices() -> Iterator[Choice]:
        if settled or not stock:
            yield Choice("done", tell("done"), lambda p: _settled(p, due))
        else:
            ships = Ships(seat, board.spare_ships(stock, board.room(p, planet, on_gate or 1)))
            fits = partial(board.can_spare, stock, len(ships.places))
            yield shorthand("suggested", ships_from(p, ships.places), ships, settle, fits)
        yield from each_ship(p, seat, stock, lambda p, place: board.move(p, seat, place, planet))

    text = on_planet(p, "ask.settle", planet, player=player(seat))
    suggested = "done" if settled or not stock else "suggested"
    return Ask("settle", seat, text, choices, suggested, drafting=bool(settled), chore=True)


def _discards(p: Position, due: Discards) -> Ask:
    most = hands.size(p, due.seat) if due.alien else min(CARD_TYPES, hands.size(p, due.seat))

    def discard(p: Position, n: int) -> Position:
        return hands.discard(p.paid(due), due.seat, n, artifacts=None if due.alien else 1)

    text, suggested = tell("ask.discards", player=player(due.seat)), f"cards:{min(3, most)}"
    if due.alien:
        text, suggested = tell("ask.discards.for", player=player(due.seat), alien=ALIENS[due.alien].title), "cards:0"
    return Ask("discards", due.seat, text, lambda: each_number_of_cards(most, discard), suggested, chore=True)
