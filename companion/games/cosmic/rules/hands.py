"""Hand sizes. What a hand holds is unknown, and a count that has gone wrong never stops a card being played."""

from dataclasses import replace

from companion.games.cosmic.rules.encounter import FromPile, LaidAs, Trigger, TriggerKind
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.position import FULL_HAND, Position
from companion.play.messages import Message, player


def size(p: Position, seat: int) -> int:
    return p.players[seat].hand


def gain(p: Position, seat: int, n: int = 1) -> Position:
    """A hand that is not tracked is always taken to be full."""
    return p.with_player(seat, replace(p.players[seat], hand=max(0, size(p, seat) + n))) if p.tracked else p


def draw(p: Position, seat: int, n: int = 1) -> Position:
    """From the deck."""
    return gain(p, seat, n).after(Trigger("drew", seat, n)).telling(seat, tell("draw", n=n)) if n else p


def discard(p: Position, seat: int, n: int, *, artifacts: int | None = None) -> Position:
    """`artifacts` is the most that there can be among them, where a rule says so."""
    n = min(n, size(p, seat))
    return gain(p, seat, -n).after(Trigger("discarded", seat, min(n, artifacts or n))) if n > 0 else p


def hand_over(p: Position, giver: int, receiver: int, n: int, trigger: TriggerKind | None = None) -> Position:
    """A short hand gives what it has."""
    if p.tracked:
        n = min(n, size(p, giver))
    if n <= 0:
        return p
    p = gain(gain(p, giver, -n), receiver, n).telling(receiver, tell("do.take", n=n, giver=player(giver)))
    return p.after(Trigger(trigger, receiver, n, giver=giver)) if trigger else p


def new_hand(p: Position, seat: int, keep: int = 0) -> Position:
    return draw(discard(p, seat, size(p, seat) - keep), seat, FULL_HAND).after(Trigger("renewed", seat))


def set_aside(p: Position, seat: int, n: int) -> Position:
    """Keep cards out of a hand until the encounter ends or, with a negative number, give some back."""
    was = p.encounter.aside.get(seat, 0)
    n = max(-was, min(n, size(p, seat)))
    return gain(p.with_encounter(replace(p.encounter, aside={**p.encounter.aside, seat: was + n})), seat, -n)


def take_back(p: Position) -> Position:
    """Every card that was set aside."""
    for seat, n in p.encounter.aside.items():
        p = set_aside(p, seat, -n)
    return p


def holds_cards(p: Position, seat: int) -> bool:
    return bool(size(p, seat)) or any(p.players[seat].piles.values())


def set_pile(p: Position, seat: int, pile: str, n: int) -> Position:
    return p.with_player(seat, replace(p.players[seat], piles={**p.players[seat].piles, pile: max(0, n)}))


def _add_to(p: Position, seat: int, pile: str | None, n: int) -> Position:
    """To the hand, or to a pile. That of a borrowed power lies with its owner, and one that refills is not counted."""
    if pile is None:
        return gain(p, seat, n)
    keeper = next((other for other in p.clockwise(seat) if pile in p.players[other].piles), None)
    return p if keeper is None else set_pile(p, keeper, pile, p.players[keeper].piles[pile] + n)


def spend(p: Position, seat: int, laid_as: LaidAs | None = None) -> Position:
    """Play one card."""
    played, pile = p.encounter.played, p.encounter.open_piles.get(seat)
    from_piles = (*p.encounter.from_piles, *([FromPile(len(played), pile, laid_as)] if pile else []))
    p = p.with_encounter(replace(p.encounter, played=(*played, seat), from_piles=from_piles))
    return _add_to(close_pile(p, seat) if pile else p, seat, pile, -1)


def pile_of(p: Position, seat: int, laid_as: LaidAs) -> str | None:
    """The pile from which a player laid that card, if it was not the hand."""
    own = (card for card in p.encounter.from_piles if p.encounter.played[card.nth] == seat)
    return next((card.pile for card in own if card.laid_as == laid_as), None)


def pick_up(p: Position, seat: int, laid_as: LaidAs) -> Position:
    """A card that lies face down goes back to where it came from."""
    return _add_to(p, seat, pile_of(p, seat, laid_as), 1)


def unplay(p: Position, kept: int) -> Position:
    """All but the encounter's first `kept` cards go back to where they came from."""
    played, piles = p.encounter.played, {card.nth: card.pile for card in p.encounter.from_piles}
    for nth in range(kept, len(played)):
        p = _add_to(p, played[nth], piles.get(nth), 1)
    from_piles = tuple(card for card in p.encounter.from_piles if card.nth < kept)
    return p.with_encounter(replace(p.encounter, played=played[:kept], from_piles=from_piles))


def open_pile(p: Position, seat: int, pile: str) -> Position:
    """The player's next card comes from there."""
    return p.with_encounter(replace(p.encounter, open_piles={**p.encounter.open_piles, seat: pile}))


def close_pile(p: Position, seat: int) -> Position:
    return p.with_encounter(
        replace(
            p.encounter, open_piles={other: pile for other, pile in p.encounter.open_piles.items() if other != seat}
        )
    )


def empty_handed(p: Position, seat: int) -> Message | None:
    """The warning for a card played from a hand that should have none."""
    if size(p, seat) or seat in p.encounter.open_piles:
        return None
    return tell("warn.no-cards", player=player(seat))
