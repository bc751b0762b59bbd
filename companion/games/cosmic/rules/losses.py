"""What becomes of ships that are lost, and the question of which ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import board, powers
from companion.games.cosmic.rules.asks import Ask, Choice, each_ship, shorthand
from companion.games.cosmic.rules.encounter import Trigger
from companion.games.cosmic.rules.events import Fate, ShipsLost, Verdict
from companion.games.cosmic.rules.labels import ships_from, tell
from companion.games.cosmic.rules.owed import Loss
from companion.games.cosmic.rules.places import GATE, REMOVED, RETURNING, WARP
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.power import Power
from companion.games.cosmic.rules.sides import Outcome
from companion.games.cosmic.rules.subjects import Ships
from companion.play.messages import Message, player


def lose(p: Position, judges: Sequence[Power], places: Sequence[str], fate: Fate) -> tuple[Position, Fate]:
    """Send ships to the warp, or where a power sends them instead. `judges` are the powers from before they moved."""
    seat = fate.seat
    p = board.gather(p, seat, places, WARP)
    for me, changed in powers.changes(p, fate, judges):
        p, fate = powers.acted(p, me), changed
    p = board.move(board.move(p, seat, WARP, REMOVED, fate.removed), seat, WARP, RETURNING, fate.spared)
    if p.encounter.target and fate.landed:
        p = board.move(p, seat, WARP, p.encounter.target, fate.landed)
        p = p.after(Trigger("landed", seat, fate.landed, planet=p.encounter.target))
    for place in fate.captured:
        p = board.move(p, seat, WARP, place)
    ends = {"warp": fate.warp, "removed": fate.removed, "spared": fate.spared, "land": fate.landed}
    for where, n in {**ends, "captured": len(fate.captured)}.items():
        if n:
            p = p.telling(seat, tell(f"do.{where}", n=n))
    if fate.warp or fate.removed:
        p = p.with_encounter(
            replace(p.encounter, lost={**p.encounter.lost, seat: p.encounter.lost.get(seat, 0) + fate.warp})
        )
        p = p.after(Trigger("lost", seat, fate.warp, fate.removed))
    return powers.notify(p, ShipsLost(fate), judges), fate


def stock(p: Position, loss: Loss) -> Counter[str]:
    """The ships that may be picked."""
    if loss.among is not None:
        return Counter(loss.among) & Counter(p.players[loss.seat].ships)
    ships = Counter(board.takeable(p, loss.seat, powers.consult))
    if loss.from_gate:
        ships[GATE] = board.ships(p, loss.seat, GATE)
    return ships - Counter(loss.exempt)


def fate_of(p: Position, loss: Loss, n: int, outcome: Outcome | None = None) -> Fate:
    outcome = outcome or p.encounter.outcome
    return Fate(loss.seat, n, side=loss.side, verdict=Verdict({}, outcome) if loss.side and outcome else None)


def cause(loss: Loss) -> Message:
    return ALIENS[loss.cause].title if loss.cause in ALIENS else tell(f"cause.{loss.cause}")


def unasked(p: Position, loss: Loss) -> Position:
    """There is nothing to pick or, where planets are not tracked, the companion only says how many."""
    told = len(p.encounter.instructions)
    places = board.spare_ships(stock(p, loss), loss.n)
    p = lose(p.paid(loss), powers.in_play(p), places, fate_of(p, loss, len(places)))[0]
    earlier, new = p.encounter.instructions[:told], p.encounter.instructions[told:]
    explained = (replace(line, text=tell("do.because", deed=line.text, cause=cause(loss))) for line in new)
    p = p.with_encounter(replace(p.encounter, instructions=(*earlier, *explained)))
    # The gate's ships are taken to be the ones that are lost, but their player may give up others.
    emptied = loss.cause == "failed-deal" and GATE in places and not board.ships(p, loss.seat, GATE)
    return p.telling(loss.seat, tell("do.gate-home")) if emptied else p


def ask(p: Position, loss: Loss) -> Ask:
    available = stock(p, loss)
    # A ship that was picked may have been moved since.
    picked = tuple((Counter(loss.picked) & available).elements())
    left = available - Counter(picked)
    n = min(loss.n - len(picked), left.total())

    def pay(p: Position, ships: Ships) -> Position:
        return lose(p.paid(loss), powers.in_play(p), ships.places, fate_of(p, loss, len(ships.places)))[0]

    def pick(p: Position, place: str) -> Position:
        places = (*picked, place)
        return p.paid(loss, replace(loss, picked=places)) if n > 1 else pay(p, Ships(loss.seat, places))

    def choices() -> Iterator[Choice]:
        ships = Ships(loss.seat, (*picked, *board.spare_ships(left, n)))
        fits = partial(board.can_spare, available, len(ships.places))
        yield shorthand("suggested", ships_from(p, ships.places), ships, pay, fits)
        yield from each_ship(p, loss.seat, left, pick)
        if picked:
            yield Choice("clear", tell("clear"), lambda p: p.paid(loss, replace(loss, picked=())))

    text = tell("ask.lose", player=player(loss.seat), n=n, cause=cause(loss))
    question = Ask("lose", loss.chooser, text, choices, "suggested", drafting=bool(picked), chore=True)
    return replace(question, victim=loss.seat, owed=n, picked=picked)
