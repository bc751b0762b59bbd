"""Flares. The companion keeps their limits; what they do is entered as corrections."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import board, hands, powers, subjects
from companion.games.cosmic.rules.alien import BASE
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.encounter import Play
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import Position
from companion.play.messages import Message, player


def effect(p: Position, seat: int, alien: str) -> str:
    return "super" if any((me.seat, me.id) == (seat, alien) and me.on for me in powers.in_play(p)) else "wild"


def asks(p: Position) -> Iterator[Ask]:
    for seat in board.timing_order(p):
        yield _ask(p, seat)


def _ask(p: Position, seat: int) -> Ask:
    def choices() -> Iterator[Choice]:
        # The aliens at the table come first. An expansion's flares are listed with its box or one of its aliens.
        seated = [name for other in p.players for name in (other.alien, other.second_alien) if name]
        boxes = {BASE, *p.boxes, *(ALIENS[name].box for name in seated)}
        for name in dict.fromkeys((*seated, *(name for name, alien in ALIENS.items() if alien.box in boxes))):
            alien = ALIENS[name]
            kind = effect(p, seat, name) if name in seated else "wild"
            yield Choice(
                f"{kind}:{name}",
                tell(f"flare.{kind}", alien=alien.title),
                do(_play, seat, name),
                _objection(p, seat, name),
                subject=subjects.Alien(name),
                if_cancelled=do(_zapped, seat, name),
            )

    text = tell("ask.flare", player=player(seat))
    return Ask("flare", seat, text, tuple, required=False, more=choices, more_label=tell("kind.flare"), standing=True)


def _objection(p: Position, seat: int, alien: str) -> Message | None:
    if any(who == seat for who, _ in p.encounter.flares):
        return tell("warn.second-flare", player=player(seat))
    if any(name == alien for _, name in p.encounter.flares):
        return tell("warn.same-flare")
    return hands.empty_handed(p, seat)


def _play(p: Position, seat: int, alien: str) -> Position:
    """A flare goes back to where it came from."""
    p = p.with_encounter(replace(p.encounter, flares=(*p.encounter.flares, (seat, alien))))
    return hands.close_pile(p, seat).with_play(Play((p.encounter.move,), "flare", seat))


def _zapped(p: Position, seat: int, alien: str) -> Position:
    return _play(hands.spend(p, seat), seat, alien)


def note_correction(p: Position, move: int, kind: str, seat: int | None, *, from_seat: bool) -> Position:
    """Count a correction as the effect of the flare just played, if it is, so that a Card Zap cancels it too.

    What another player corrects from their own seat is their own business. Of the table's corrections to other
    players, those count that are of the same kind as the flare's first.
    """
    play = p.encounter.fresh_play
    if play is None or play.card != "flare":
        return p
    if seat not in (None, play.seat) and (from_seat or play.effect not in (None, kind)):
        return p
    return p.with_play(replace(play, moves=(*play.moves, move), effect=play.effect or kind))
