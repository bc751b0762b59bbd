"""What becomes of ships that are lost, and the question of which ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import board, powers
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_place
from companion.games.cosmic.rules.hooks import Fate, Power
from companion.games.cosmic.rules.labels import ships_from, tell
from companion.games.cosmic.rules.position import GATE, REMOVED, RETURNING, WARP, Event, Loss, Position
from companion.play.messages import player


def doom(p: Position, judges: Sequence[Power], places: Sequence[str], fate: Fate) -> tuple[Position, Fate]:
    """Send ships to the warp, or where a power sends them instead.

    `judges` are the powers from just before the ships moved: one still acts on the loss that costs it its power.
    """
    seat = fate.seat
    p = board.gather(p, seat, places, WARP)
    for me in judges:
        if me.alien.ship_fate and (changed := me.alien.ship_fate(p, me, fate)) != fate:
            p, fate = powers.acted(p, me), changed
    p = board.move(board.move(p, seat, WARP, REMOVED, fate.removed), seat, WARP, RETURNING, fate.spared)
    if p.encounter.target:
        p = board.move(p, seat, WARP, p.encounter.target, fate.landed)
    if fate.warp or fate.removed:
        p = p.with_encounter(lost={**p.encounter.lost, seat: p.encounter.lost.get(seat, 0) + fate.warp})
        p = p.after(Event("lost", seat, fate.warp, fate.removed))
    for me in judges:
        if me.alien.on_loss:
            p = me.alien.on_loss(p, me, fate)
    return p, fate


def stock(p: Position, loss: Loss) -> Counter[str]:
    """The ships that may be picked."""
    ships = Counter(board.colonies(p, loss.seat))
    if loss.from_gate:
        ships[GATE] = board.ships(p, loss.seat, GATE)
    return ships - Counter(loss.exempt)


def ask(p: Position, loss: Loss) -> Ask:
    available = stock(p, loss)
    # A ship that was picked may have been moved since.
    picked = tuple((Counter(loss.picked) & available).elements())
    left = available - Counter(picked)
    n = min(loss.n - len(picked), left.total())

    def pick(p: Position, *places: str) -> Position:
        if len(places) < n:
            return p.paid(loss, replace(loss, picked=(*picked, *places)))
        lost = (*picked, *places)
        return doom(p.paid(loss), powers.acting(p), lost, Fate(loss.seat, len(lost)))[0]

    def choices() -> Iterator[Choice]:
        rest = board.spare_ships(left, n)
        yield Choice("suggested", ships_from(p, (*picked, *rest)), do(pick, *rest))
        yield from each_place(p, left, lambda place: do(pick, place))
        if picked:
            yield Choice("clear", tell("clear"), lambda p: p.paid(loss, replace(loss, picked=())))

    cause = ALIENS[loss.cause].title if loss.cause in ALIENS else tell(f"cause.{loss.cause}")
    text = tell("ask.lose", player=player(loss.seat), n=n, cause=cause)
    return Ask(f"lose:{loss.seat}", loss.chooser, text, choices, "suggested", drafting=bool(picked), chore=True)
