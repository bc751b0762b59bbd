"""The destiny card, and from it the defense."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, fleets, hands, powers
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_place, each_player
from companion.games.cosmic.rules.deck import CARDS_A_COLOUR, SPECIALS, WILD
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import WARP, Position, Stage
from companion.play.messages import player


def best_fit(p: Position, special: str) -> int:
    """The offense is left out, and of tied players it is the first clockwise."""

    def fit(seat: int) -> int:
        measures = (board.foreign_colonies(p, seat), hands.size(p, seat), -board.ships(p, seat, WARP))
        return measures[SPECIALS.index(special)]

    return max(p.others(p.encounter.offense), key=fit)


def empty_planets(p: Position) -> list[str]:
    home = board.system(p, p.encounter.offense)
    return [planet for planet in home if not any(board.ships(p, seat, planet) for seat in p.seats)]


def intrusions(p: Position, seat: int) -> list[str]:
    return [planet for planet in board.system(p, p.encounter.offense) if board.ships(p, seat, planet)]


def asks(p: Position) -> Iterator[Ask]:
    offense = p.encounter.offense
    if p.encounter.destiny is None:
        yield Ask("destiny", offense, tell("ask.destiny", player=player(offense)), lambda: _cards(p))
    elif p.encounter.destiny == WILD:
        others = p.others(offense)
        weakest = min(others, key=lambda seat: board.foreign_colonies(p, seat))
        yield Ask(
            "defense",
            offense,
            tell("ask.wild", player=player(offense)),
            lambda: each_player(others, lambda seat: do(_settle_on, None, seat)),
            f"player:{weakest}",
        )
    else:
        text = tell("ask.own-colour", player=player(offense))
        yield Ask("defense", offense, text, lambda: _at_home(p), "resettle" if empty_planets(p) else "redraw")


def _cards(p: Position) -> Iterator[Choice]:
    offense = p.encounter.offense
    for seat in (*p.others(offense), offense):
        yield Choice(f"player:{seat}", player(seat), do(_draw, p.players[seat].colour, seat), odds=CARDS_A_COLOUR)
    yield Choice(WILD, tell("destiny.wild"), do(_draw, WILD, None))
    for special in SPECIALS:
        seat = best_fit(p, special)
        yield Choice(special, tell(f"destiny.{special}"), do(_draw, special, seat), detail=player(seat))
    # One tap for both the card and the aim that follows it.
    theirs = (planet for seat in p.others(offense) for planet in board.system(p, seat))
    yield from each_place(p, theirs, lambda planet: do(_draw_and_aim, planet))


def _draw_and_aim(p: Position, planet: str) -> Position:
    seat = board.owner(p, planet)
    return fleets.aim(_draw(p, p.players[seat].colour, seat), planet)


def _draw(p: Position, card: str, seat: int | None) -> Position:
    p = p.moved_on(Stage.DESTINY, destiny=card)
    return p if seat in (None, p.encounter.offense) else _settle_on(p, seat, seat)


def _at_home(p: Position) -> Iterator[Choice]:
    offense = p.encounter.offense
    yield Choice("redraw", tell("destiny.redraw"), lambda p: _pointed_at(p.with_encounter(destiny=None), offense))
    crowded = None if empty_planets(p) else tell("warn.no-empty-planet")
    yield Choice("resettle", tell("destiny.resettle"), do(_settle_on, offense, None, at_home=True), crowded)
    roams = any(me.alien.targets for me in powers.working(p, offense))
    others = p.others(offense)
    meetings = each_player(others, lambda seat: do(_settle_on, offense, seat, at_home=True))
    for seat, choice in zip(others, meetings, strict=True):
        absent = None if roams or intrusions(p, seat) else tell("warn.no-intruder", player=player(seat))
        yield replace(choice, warning=absent)


def _settle_on(p: Position, pointed_at: int | None, defense: int | None, *, at_home: bool = False) -> Position:
    return _pointed_at(p.with_encounter(stage=Stage.LAUNCH, defense=defense, at_home=at_home), pointed_at)


def _pointed_at(p: Position, seat: int | None) -> Position:
    for me in powers.acting(p):
        if me.alien.on_destiny:
            p = me.alien.on_destiny(p, me, seat)
    return p
