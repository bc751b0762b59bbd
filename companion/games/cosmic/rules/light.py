"""The Light depth: the turn, colonies by plus and minus, lost powers, the win check and the deal clock."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, powers, subjects, turns, victory
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.phases import deal
from companion.games.cosmic.rules.position import Outcome, Position
from companion.play.messages import player
from companion.play.refusals import Outdated


def from_full(p: Position) -> Position:
    """The encounter is dropped, and the turn stays with the offense."""
    if p.light:
        raise Outdated("cosmic.refusal.light-already")
    seated = []
    for seat, old in enumerate(p.players):
        lost = any(me.lost for me in powers.held(p, seat))
        # No ship moves at this depth, so none may be left where a power would go on counting it.
        ships = board.starting_ships(p, seat)
        seated.append(replace(old, ships=ships, marker=victory.score(p, seat), switch="off" if lost else old.switch))
    return turns.begin(replace(p, players=tuple(seated), light=True, report=None), p.encounter.offense)


def asks(p: Position) -> Iterator[Ask]:
    winners = victory.winners(p)
    text = tell("ask.finish") if winners else tell("ask.turn", player=player(p.encounter.offense))
    yield Ask("turn", None, text, lambda: _turn(p, winners), "finish" if winners else "pass")
    for seat in p.seats:
        yield _tally(p, seat)


def _turn(p: Position, winners: tuple[int, ...]) -> Iterator[Choice]:
    following = turns.next_player(p)
    if winners:
        yield victory.call("finish", winners)
    else:
        yield Choice("pass", tell("next.pass", player=player(following)), do(turns.begin, following))
    for seat in p.seats:
        if p.players[seat].marker < p.planets:
            yield Choice(
                f"colony:{seat}", tell("light.colony", player=player(seat)), do(_mark, seat, 1), repeatable=True
            )
    for seat in p.others(p.encounter.offense):
        label = tell("light.deal", player=player(seat))
        yield Choice(f"deal:{seat}", label, do(_start_clock, seat), subject=subjects.Player(seat))
    if p.encounter.outcome is Outcome.DEAL:
        yield Choice("dispute", tell("terms.dispute"), lambda p: deal.resume(replace(p, report=None)))


def _tally(p: Position, seat: int) -> Ask:
    def choices() -> Iterator[Choice]:
        yield Choice("plus", tell("light.plus"), do(_mark, seat, 1))
        if p.players[seat].marker:
            yield Choice("minus", tell("light.minus"), do(_mark, seat, -1), repeatable=True)
        if any(me.lost for me in powers.held(p, seat)):
            yield Choice("regain-power", tell("light.regain-power"), do(powers.switch, seat, "auto"))
        elif p.players[seat].alien:
            yield Choice("lose-power", tell("light.lose-power"), do(powers.switch, seat, "off"))

    return Ask("tally", seat, tell("ask.tally", player=player(seat)), choices, required=False, standing=True)


def _mark(p: Position, seat: int, n: int) -> Position:
    return p.with_player(seat, replace(p.players[seat], marker=p.players[seat].marker + n))


def _start_clock(p: Position, defense: int) -> Position:
    return deal.resume(p.with_encounter(replace(p.encounter, defense=defense, resolved_in=p.encounter.move)))
