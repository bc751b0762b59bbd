"""The Light depth, which plays no encounters, and the tallies by plus and minus that it shares with Encounters."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, coarse, powers, subjects, turns, victory
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.phases import deal
from companion.games.cosmic.rules.position import Depth, Position
from companion.games.cosmic.rules.sides import Outcome
from companion.play.messages import player
from companion.play.refusals import Outdated


def drop_to(p: Position, depth: Depth) -> Position:
    """The encounter is dropped, and the turn stays with the offense."""
    if p.light or p.depth is depth:
        raise Outdated("cosmic.refusal.light-already" if p.light else "cosmic.refusal.depth-already")
    lighter = replace(coarse.blurred(p), depth=depth, report=None)
    for seat in p.seats:
        homes = p.planets if lighter.light else board.home_colonies(p, seat)
        lighter = coarse.pooled(lighter, seat, victory.score(p, seat) + board.colony_worth(p, seat) % 1, homes)
        if lighter.light and any(me.lost for me in powers.held(p, seat)):
            lighter = powers.switch(lighter, seat, "off")
    return turns.resume(lighter, p.encounter.offense)


def asks(p: Position) -> Iterator[Ask]:
    winners = victory.winners(p)
    text = tell("ask.finish") if winners else tell("ask.turn", player=player(p.encounter.offense))
    yield Ask("turn", None, text, lambda: _turn(p, winners), "finish" if winners else "pass")
    yield from tallies(p)


def tallies(p: Position) -> list[Ask]:
    return [] if p.tracked else [_tally(p, seat) for seat in p.seats]


def _turn(p: Position, winners: tuple[int, ...]) -> Iterator[Choice]:
    following = turns.next_player(p)
    if winners:
        yield victory.call("finish", winners)
    else:
        yield Choice("pass", tell("next.pass", player=player(following)), do(turns.begin, following))
    for seat in p.seats:
        if board.foreign_colonies(p, seat) < p.planets:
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
        if board.foreign_colonies(p, seat) > 0:
            yield Choice("minus", tell("light.minus"), do(_mark, seat, -1), repeatable=True)
        if not p.light:
            homes = board.home_colonies(p, seat)
            if homes < p.planets:
                yield Choice("home-plus", tell("light.home-plus"), do(coarse.count, seat, 1, home=True))
            if homes > 0:
                yield Choice("home-minus", tell("light.home-minus"), do(coarse.count, seat, -1, home=True))
        elif any(me.lost for me in powers.held(p, seat)):
            yield Choice("regain-power", tell("light.regain-power"), do(powers.switch, seat, "auto"))
        elif p.players[seat].alien:
            yield Choice("lose-power", tell("light.lose-power"), do(powers.switch, seat, "off"))

    return Ask(
        "tally", seat, tell("ask.tally", player=player(seat)), choices, required=False, chore=True, standing=True
    )


def _mark(p: Position, seat: int, n: int) -> Position:
    return coarse.count(p, seat, n, home=False)


def _start_clock(p: Position, defense: int) -> Position:
    return deal.resume(p.with_encounter(replace(p.encounter, defense=defense, resolved_in=p.encounter.move)))
