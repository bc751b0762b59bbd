"""What is owed before play moves on. Different players settle up side by side."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, hands, losses, powers
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_place
from companion.games.cosmic.rules.labels import on_planet, ships_from, ships_to, tell
from companion.games.cosmic.rules.position import (
    GATE,
    RETURNING,
    WARP,
    Debt,
    Discards,
    Duty,
    Event,
    Loss,
    Position,
    Rewards,
    Settlement,
    Stage,
)
from companion.play.messages import clauses, player

# Attack, negotiate, morph, reinforcement, artifact and flare.
CARD_TYPES = 6


def tidy(p: Position) -> Position:
    """Do what needs no question: drop debts that cannot be paid, and start ships on their way home."""
    for debt in p.encounter.debts:
        if _void(p, debt):
            p = p.paid(debt)
    stage = p.encounter.stage
    for seat in p.seats:
        if _owes(p, seat, Settlement):
            continue
        dismissed = stage in (Stage.DEAL, Stage.TERMS) and seat not in p.encounter.main_players
        if dismissed or (stage is Stage.END and not _owes(p, seat, Loss)):
            p = board.send_home(p, seat)
        if (stranded := board.ships(p, seat, RETURNING)) and not board.colonies(p, seat):
            p = board.move(p, seat, RETURNING, WARP, stranded)
    return p


def _owes(p: Position, seat: int, kind: type[Debt]) -> bool:
    return any(isinstance(debt, kind) and debt.seat == seat for debt in p.encounter.debts)


def _void(p: Position, debt: Debt) -> bool:
    match debt:
        case Loss():
            return not debt.n or not losses.stock(p, debt)
        case Discards():
            return not hands.size(p, debt.seat)
        case Duty():
            # It outlives the loss of the power that set it off, but not a zap.
            silenced = debt.seat in p.encounter.zapped or p.players[debt.seat].switch == "off"
            return silenced or all(me.id != debt.alien for me in powers.held(p, debt.seat))
    return False


def asks(p: Position) -> Iterator[Ask]:
    """In the order in which the rules settle them: losses, then returns, then rewards."""
    debts = p.encounter.debts
    for debt in debts:
        match debt:
            case Loss():
                yield losses.ask(p, debt)
            case Settlement():
                yield _settlement(p, debt)
            case Discards():
                yield _discards(p, debt)
            case Duty():
                for me in powers.held(p, debt.seat):
                    if me.id == debt.alien and me.alien.duty and (ask := me.alien.duty(p, me, debt)):
                        yield ask
    for seat in board.timing_order(p):
        if board.ships(p, seat, RETURNING) and board.colonies(p, seat):
            yield _return(p, seat)
    for debt in debts:
        if isinstance(debt, Rewards) and not _owes(p, debt.seat, Loss):
            yield _rewards(p, debt)


def _return(p: Position, seat: int) -> Ask:
    n = board.ships(p, seat, RETURNING)

    def place(p: Position, *planets: str) -> Position:
        for planet in planets:
            p = board.land(p, seat, RETURNING, planet)
        return p

    def choices() -> Iterator[Choice]:
        planets = board.way_home(p, seat)
        yield Choice("suggested", ships_to(p, planets), do(place, *planets))
        yield from each_place(p, board.colonies(p, seat), lambda planet: do(place, planet))

    return Ask("return", seat, tell("ask.return", player=player(seat), n=n), choices, "suggested", chore=True)


def _rewards(p: Position, due: Rewards) -> Ask:
    seat = due.seat
    most = min(due.n, board.ships(p, seat, WARP)) if board.colonies(p, seat) else 0

    def take(p: Position, planets: tuple[str, ...], cards: int) -> Position:
        for planet in planets:
            p = board.move(p, seat, WARP, planet)
        rest = replace(due, n=due.n - len(planets) - cards, ships_taken=due.ships_taken + len(planets))
        if rest.n:
            return p.paid(due, rest)
        p = hands.draw(p.paid(due), seat, cards)
        return p.after(Event("retrieved", seat)) if rest.ships_taken else p

    def choices() -> Iterator[Choice]:
        for ships in range(most, -1, -1):
            planets, cards = board.berths(p, seat, ships), due.n - ships
            parts = [*([ships_to(p, planets)] if ships else []), *([tell("draw", n=cards)] if cards else [])]
            yield Choice(f"cards:{cards}", clauses(parts), do(take, planets, cards))
        if most:
            yield from each_place(p, board.colonies(p, seat), lambda planet: do(take, (planet,), 0))

    text = tell("ask.rewards", player=player(seat), n=due.n)
    return Ask("rewards", seat, text, choices, f"cards:{due.n - most}", drafting=bool(due.ships_taken), chore=True)


def _settlement(p: Position, due: Settlement) -> Ask:
    seat, planet = due.seat, due.planet
    settled, on_gate = board.ships(p, seat, planet), board.ships(p, seat, GATE)
    stock = {place: n for place, n in {GATE: on_gate, **board.colonies(p, seat)}.items() if n and place != planet}

    def finish(p: Position, *places: str) -> Position:
        return board.gather(p.paid(due), seat, places, planet)

    def choices() -> Iterator[Choice]:
        if settled or not stock:
            yield Choice("done", tell("done"), finish)
        else:
            places = board.spare_ships(stock, on_gate or 1)
            yield Choice("suggested", ships_from(p, places), do(finish, *places))
        yield from each_place(p, stock, lambda place: do(board.move, seat, place, planet))

    text = on_planet(p, "ask.settle", planet, player=player(seat))
    suggested = "done" if settled or not stock else "suggested"
    return Ask("settle", seat, text, choices, suggested, drafting=bool(settled), chore=True)


def _discards(p: Position, due: Discards) -> Ask:
    most = min(CARD_TYPES, hands.size(p, due.seat))

    def discard(p: Position, n: int) -> Position:
        return hands.discard(p.paid(due), due.seat, n, artifacts=1)

    return Ask(
        "discards",
        due.seat,
        tell("ask.discards", player=player(due.seat)),
        lambda: [Choice(f"cards:{n}", tell("cards", n=n), do(discard, n)) for n in range(most + 1)],
        f"cards:{min(3, most)}",
        chore=True,
    )
