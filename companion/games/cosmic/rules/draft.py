"""Dealing aliens. Every shuffle comes from the game's seed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Final, get_args

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules.alien import ALTERNATE, BASE, Alert
from companion.games.cosmic.rules.labels import tell
from companion.play.refusals import BadInput

ALERTS: Final[tuple[Alert, ...]] = get_args(Alert)
FEWEST_FLARES: Final = 10
COLOURS_IN_BOX: Final = {BASE: 5, "incursion": 1, "conflict": 1, "alliance": 1}


@dataclass(frozen=True, slots=True)
class Terms:
    # A place for each alien of a hand, with the alert level that it must have, if any.
    places: tuple[Alert | None, ...]
    boxes: tuple[str, ...]
    banned: tuple[str, ...] = ()
    # The latest first. They are dealt only when the others run out.
    played_lately: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Hand:
    aliens: tuple[str, ...] = ()
    chosen: str | None = None
    # How often it has been dealt again.
    redeals: int = 0


@dataclass(frozen=True, slots=True)
class Draft:
    terms: Terms
    hands: tuple[Hand, ...]
    seed: int = 0

    def with_hand(self, seat: int, hand: Hand) -> "Draft":
        return replace(self, hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))


def begin(terms: Terms, seats: int) -> Draft:
    """Whether a deal can be made does not depend on the seed, so this is the only place that refuses one."""
    draft = Draft(terms, (Hand(),) * seats)
    wanted = Counter(terms.places * seats)
    found = _take(draft, _least_barred_first(terms), terms.places * seats)
    for alert, needed in wanted.items():
        left = sum(alert in (None, ALIENS[name].alert) for name in found)
        if left < needed and alert:
            raise BadInput("cosmic.refusal.too-few-of-alert", alert=tell(f"alert.{alert}"), needed=needed, left=left)
        if left < needed:
            raise BadInput("cosmic.refusal.too-few-aliens", needed=needed, left=left)
    return dealt(draft, draft.seed)


def dealt(draft: Draft, seed: int) -> Draft:
    places, seats = draft.terms.places, len(draft.hands)
    draft = replace(draft, seed=seed)
    found = _take(draft, _deck(draft, "deal"), places * seats)
    if len(found) < len(places) * seats:
        found = _take(draft, _least_barred_first(draft.terms), places * seats)
    # Shuffled once more, so that those played lately, which were taken last, may go to anyone.
    found = _shuffled(found, seed, "hands")
    for seat, hand in enumerate(draft.hands):
        own = _take(draft, found, places)
        found = [name for name in found if name not in own]
        draft = draft.with_hand(seat, Hand(tuple(own), None, hand.redeals))
    return draft


def redealt(draft: Draft, seat: int) -> Draft:
    """The old hand is shuffled back first, so the new one says nothing about it."""
    old, places = draft.hands[seat], draft.terms.places
    held = [name for other, hand in enumerate(draft.hands) if other != seat for name in hand.aliens]
    found = _take(draft, _deck(draft, f"redeal/{seat}/{old.redeals}"), places, held)
    return draft.with_hand(seat, Hand(tuple(found) if len(found) == len(places) else old.aliens, None, old.redeals + 1))


def flares_needed(seats: int) -> int:
    return max(FEWEST_FLARES, 2 * seats)


def flares(draft: Draft) -> tuple[str, ...]:
    """The chosen aliens', made up from the declined and then from the rest. From A to Z, which hides who had which."""
    chosen = [hand.chosen for hand in draft.hands if hand.chosen]
    declined = (name for hand in draft.hands for name in hand.aliens)
    rest = (
        *_shuffled(_allowed(draft.terms), draft.seed, "flares"),
        *_shuffled(_owned(draft.terms), draft.seed, "bans"),
    )
    # An alien and its alternate never share a game.
    by_original: dict[str, str] = {}
    for name in (*chosen, *_shuffled(declined, draft.seed, "declined"), *rest):
        by_original.setdefault(name.removesuffix(ALTERNATE), name)
    return tuple(sorted(list(by_original.values())[: flares_needed(len(draft.hands))]))


def _owned(terms: Terms) -> list[str]:
    return [name for name, alien in ALIENS.items() if alien.box in terms.boxes]


def _allowed(terms: Terms) -> list[str]:
    return [name for name in _owned(terms) if name not in terms.banned]


def _shuffled(names: Iterable[str], seed: int, purpose: str) -> list[str]:
    return sorted(names, key=lambda name: sha256(f"{seed}/{purpose}/{name}".encode()).digest())


def _deck(draft: Draft, purpose: str) -> list[str]:
    freshness = {name: age for age, name in enumerate(reversed(draft.terms.played_lately), start=1)}
    return sorted(_shuffled(_allowed(draft.terms), draft.seed, purpose), key=lambda name: freshness.get(name, 0))


def _least_barred_first(terms: Terms) -> list[str]:
    """The order that fits the most aliens into one game."""
    allowed = _allowed(terms)
    pairs = {frozenset((name, other)) for name in allowed for other in ALIENS[name].bars if other in allowed}
    bars = Counter(name for pair in pairs for name in pair)
    return sorted(allowed, key=lambda name: bars[name])


def _take(draft: Draft, deck: Iterable[str], places: Sequence[Alert | None], held: Sequence[str] = ()) -> list[str]:
    """From the top, as many as fill these places. Any of them and of those `held` can be played together."""
    wanted, taken = Counter(places), list(held)
    colours = sum(COLOURS_IN_BOX.get(box, 0) for box in draft.terms.boxes)
    for name in deck:
        alien = ALIENS[name]
        place = alien.alert if wanted[alien.alert] else None
        if not wanted[place] or name in taken:
            continue
        if any(other in alien.bars or name in ALIENS[other].bars for other in taken):
            continue
        if alien.spare_colour and len(draft.hands) + sum(ALIENS[other].spare_colour for other in taken) >= colours:
            continue
        wanted[place] -= 1
        taken.append(name)
    return taken[len(held) :]
