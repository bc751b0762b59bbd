"""The destiny card, and from it the defense."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.rules import board, coarse, fleets, hands, powers, subjects
from companion.games.cosmic.rules.asks import Ask, Choice, do, each_planet, each_player, shorthand
from companion.games.cosmic.rules.card_kinds import Variable
from companion.games.cosmic.rules.deck import CARDS_A_COLOUR, SPECIALS, WILD
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import DestinyDrawn, HazardWarned, Permit
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.places import WARP
from companion.games.cosmic.rules.position import Position
from companion.play.messages import player


def best_fit(p: Position, special: str) -> int:
    """The offense is left out, and of tied players it is the first clockwise."""

    def fit(seat: int) -> int:
        measures = (board.foreign_colonies(p, seat), hands.size(p, seat), -board.ships(p, seat, WARP))
        return measures[SPECIALS.index(special)]

    return max(p.others(p.encounter.offense), key=fit)


def empty_planets(p: Position) -> list[str]:
    home = board.system(p, p.encounter.offense)
    if not p.tracked and board.home_colonies(p, p.encounter.offense) >= p.planets:
        return []
    return [planet for planet in home if not any(board.ships(p, seat, planet) for seat in p.seats)]


def intrusions(p: Position, seat: int) -> list[str]:
    is_there = board.ships if p.tracked else coarse.could_be_on
    return [planet for planet in board.system(p, p.encounter.offense) if is_there(p, seat, planet)]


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
            lambda: each_player(others, lambda p, seat: _settle_on(p, None, seat)),
            f"player:{weakest}",
        )
    elif p.encounter.destiny in SPECIALS:
        text = tell("ask.special", card=tell(f"destiny.{p.encounter.destiny}"))
        yield Ask("defense", offense, text, lambda: each_player(p.others(offense), lambda p, s: _settle_on(p, s, s)))
    else:
        text = tell("ask.own-colour", player=player(offense))
        suggested = "resettle" if p.tracked and empty_planets(p) else "redraw"
        yield Ask("defense", offense, text, lambda: _at_home(p), suggested)


def _cards(p: Position) -> Iterator[Choice]:
    offense = p.encounter.offense
    for colour in each_player((*p.others(offense), offense), _draw_colour):
        yield replace(colour, odds=CARDS_A_COLOUR)
    yield Choice(WILD, tell("destiny.wild"), do(_draw, WILD, None))
    for special in SPECIALS:
        yield _special(p, special)
    # One tap for both the card and the aim that follows it.
    theirs = (planet for seat in p.others(offense) for planet in board.system(p, seat) if p.tracked)
    yield from each_planet(p, theirs, lambda p, planet: fleets.aim(_draw_colour(p, board.owner(p, planet)), planet))


def _special(p: Position, special: str) -> Choice:
    def draw(p: Position, named: subjects.Player) -> Position:
        return _draw(p, special, named.seat)

    if not p.tracked and special != SPECIALS[0]:
        # Hands and the warp are not known, so the table says whom it points at.
        return Choice(special, tell(f"destiny.{special}"), do(_draw, special, None))
    seat = best_fit(p, special)
    choice = shorthand(special, tell(f"destiny.{special}"), subjects.Player(seat), draw, lambda named: True)
    return replace(choice, detail=player(seat))


def _draw_colour(p: Position, seat: int) -> Position:
    return _draw(p, p.players[seat].colour, seat)


def _draw(p: Position, card: str, seat: int | None) -> Position:
    p = p.drawing_destiny()
    p = p.with_encounter(replace(p.encounter, destiny=card, draws=p.encounter.draws + 1)).moved_on(Stage.DESTINY)
    return p if seat in (None, p.encounter.offense) else _settle_on(p, seat, seat)


def _at_home(p: Position) -> Iterator[Choice]:
    offense = p.encounter.offense
    yield Choice("redraw", tell("destiny.redraw"), _redraw)
    crowded = None if empty_planets(p) else tell("warn.no-empty-planet")
    yield Choice("resettle", tell("destiny.resettle"), do(_settle_on, offense, None, at_home=True), crowded)
    roams = powers.may(p, offense, Permit.MEET_ANYONE_AT_HOME)
    others = p.others(offense)
    meetings = each_player(others, lambda p, seat: _settle_on(p, offense, seat, at_home=True))
    for seat, choice in zip(others, meetings, strict=True):
        absent = None if roams or intrusions(p, seat) else tell("warn.no-intruder", player=player(seat))
        yield replace(choice, warning=absent)


def _settle_on(p: Position, pointed_at: int | None, defense: int | None, *, at_home: bool = False) -> Position:
    p = p.with_encounter(replace(p.encounter, stage=Stage.LAUNCH, defense=defense, at_home=at_home))
    return powers.notify(p, DestinyDrawn(p.encounter.destiny, pointed_at))


def _redraw(p: Position) -> Position:
    drawn = DestinyDrawn(p.encounter.destiny, p.encounter.offense)
    return powers.notify(p.with_encounter(replace(p.encounter, destiny=None)), drawn)


def warning_asks(p: Position) -> Iterator[Ask]:
    """Only the expansions' destiny cards bear a hazard warning. It can be entered until the result."""
    encounter = p.encounter
    if len(p.boxes) <= 1 or encounter.hazard_warnings >= encounter.draws or encounter.resolved_in or encounter.outcome:
        return

    def warn(p: Position) -> Position:
        warned = replace(p.encounter, hazard_warnings=p.encounter.hazard_warnings + 1)
        return powers.notify(p.with_encounter(warned), HazardWarned())

    matters = p.hazards is not None or bool(powers.in_play(p, HazardWarned))
    varies = any(isinstance(card, Variable) for card in (*encounter.cards.values(), *encounter.replacements.values()))
    awaited = (matters and encounter.stage in (Stage.DESTINY, Stage.LAUNCH)) or (
        varies and not encounter.hazard_warnings
    )
    choices = [Choice("warning", tell("kind.hazard-warning"), warn)]
    text = tell("ask.hazard-warning")
    yield Ask("hazard-warning", encounter.offense, text, lambda: choices, required=False, standing=not awaited)
