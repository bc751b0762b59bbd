"""The start of a turn, with its new hand, and the ship that the offense takes from the warp."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, fleets, hands, powers, victory
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_ship
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import Permit, RegroupOpened
from companion.games.cosmic.rules.labels import place_id, tell
from companion.games.cosmic.rules.phases import destiny
from companion.games.cosmic.rules.places import GATE, WARP
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.subjects import Number
from companion.play.messages import player


def new_hand(p: Position, seat: int) -> Ask:
    def choices() -> Iterator[Choice]:
        yield Choice("draw", tell("new-hand"), do(hands.new_hand, seat))
        if powers.may(p, seat, Permit.KEEP_ARTIFACTS):
            for n in range(1, hands.size(p, seat) + 1):
                yield Choice(f"keep:{n}", tell("new-hand.keep", n=n), do(hands.new_hand, seat, n), subject=Number(n))

    return Ask("new-hand", seat, tell("ask.new-hand", player=player(seat)), choices, required=False, waits=False)


def _needs_cards(p: Position) -> bool:
    return p.encounter.opens_turn and not hands.holds_cards(p, p.encounter.offense)


def open_regroup(p: Position) -> Position:
    """An empty hand can hold no encounter card, so its owner must have drawn a new one."""
    if p.encounter.stage is not Stage.START:
        return p
    if _needs_cards(p):
        p = hands.new_hand(p, p.encounter.offense)
    return powers.notify(p.with_encounter(replace(p.encounter, stage=Stage.REGROUP, lost={})), RegroupOpened())


def start_asks(p: Position) -> Iterator[Ask]:
    """Nobody has to open the regroup: any answer that belongs to it does."""
    offense = p.encounter.offense
    if p.encounter.opens_turn and p.tracked:
        yield new_hand(p, offense)
    if winners := victory.winners_at_regroup(p):
        call = victory.call("regroup", winners)
        yield Ask("begin", None, tell("ask.finish"), lambda: [call], "regroup", waits=False)
        return
    warning = tell("warn.no-cards", player=player(offense)) if _needs_cards(p) else None
    begin = Choice("regroup", tell("phase.regroup"), open_regroup, warning)
    yield Ask("begin", None, tell("ask.begin", player=player(offense)), lambda: [begin], required=False, standing=True)


def asks(p: Position) -> Iterator[Ask]:
    offense = p.encounter.offense
    if not p.tracked or p.encounter.regrouped or not board.ships(p, offense, WARP):
        yield from destiny.asks(p)
        return

    def regroup(p: Position, place: str) -> Position:
        return board.retrieve(p.with_encounter(replace(p.encounter, regrouped=True)), offense, 1, place)

    yield Ask(
        "regroup",
        offense,
        tell("ask.regroup", player=player(offense)),
        lambda: each_ship(p, offense, fleets.havens(p, offense) or [GATE], regroup, arriving=True),
        place_id(next(iter(board.berths(p, offense, 1)), GATE)),
    )
