"""What catching up would change. Nothing is stored until the one correction that it comes to is sent."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum

from companion.games.race.camera.seen_goods import is_current
from companion.games.race.camera.sightings import of_this_deck, suggest
from companion.games.race.cards.catalogue import Cards
from companion.games.race.cards.facts import Card
from companion.games.race.rules import commands as rules
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.placing import no_copy_left
from companion.games.race.rules.scoring import score_of
from companion.games.race.rules.state import State
from companion.play.messages import Message
from companion.play.protocol import UNNAMED, Correction, Sighting
from companion.play.refusals import Refusal

Fields = dict[str, object]


class Lying(StrEnum):
    GONE = "gone"
    BARE = "bare"
    WITH_GOOD = "good"


@dataclass(frozen=True, slots=True)
class Told:
    """What the players have said so far. It outranks the camera."""

    # The one seat that catches up, or None for the whole table.
    seat: int | None = None
    phase: int | None = None
    round: int | None = None
    cards: Mapping[tuple[int, str], Lying] = field(default_factory=dict)
    # By seat, and "chips" or "hand".
    counts: Mapping[tuple[int, str], int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CardChange:
    card: Card
    before: Lying
    after: Lying
    warning: Message | None = None


@dataclass(frozen=True, slots=True)
class SeatChange:
    """Each figure is a pair: before and after."""

    seat: int
    cards: tuple[CardChange, ...]
    chips: tuple[int, int]
    hand: tuple[int, int]
    score: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Preview:
    seats: tuple[SeatChange, ...]
    fields: Fields
    changes: bool
    # Why it cannot be applied as it stands.
    refusal: Message | None


def preview(state: State, sightings: Sequence[Sighting], told: Told) -> Preview:
    seats = state.seats if told.seat is None else [told.seat]
    sightings = [seen for seen in of_this_deck(state, sightings) if seen.seat in seats and is_current(state, seen)]

    def fields(corrections: list[Fields]) -> Fields:
        return {
            "kind": "catch-up",
            "seat": told.seat,
            "phase": told.phase,
            "round": told.round,
            "corrections": corrections,
        }

    corrections: list[Fields] = []
    moved = rules.apply(state, Correction(fields([])))
    for answer in _answers_seen(state, [s for s in sightings if told.cards.get((s.seat or 0, s.card)) != Lying.GONE]):
        # An answer that an earlier one has overtaken is left to the corrections.
        with suppress(Refusal):
            moved = rules.apply(state, Correction(fields([*corrections, answer])))
            corrections.append(answer)
    wanted = {}
    for seat in seats:
        empire, ahead = moved.empires[seat], [stage[seat] for stage in moved.current.stages[moved.finished_by(seat) :]]
        wanted[seat] = _lying(empire) | _seen(ahead, seat, [s for s in sightings if s.seat == seat], state.record.deck)
        wanted[seat] |= {card: lying for (whose, card), lying in told.cards.items() if whose == seat}
        # A card that answers a phase still to come arrives with that phase.
        coming = set(ahead[-1].tableau) - set(empire.tableau)
        edits = (edit for edit in _edits(empire, wanted[seat]) if edit["card"] not in coming)
        corrections += ({"seat": seat, **edit} for edit in edits)
    corrections += (
        {"kind": what, "seat": seat, "value": value} for (seat, what), value in told.counts.items() if seat in seats
    )
    try:
        after, refusal = rules.apply(state, Correction(fields(corrections))), None
    except Refusal as refused:
        after, refusal = moved, refused.message
    was, will_be = state.empires, after.empires
    changes = tuple(_change(seat, was[seat], will_be, wanted[seat]) for seat in seats)
    return Preview(changes, fields(corrections), after != state, refusal)


def _answers_seen(state: State, sightings: Sequence[Sighting]) -> Iterator[Fields]:
    """A card that can answer a question does, so that it is paid for and its powers count."""
    advice = suggest(state, sightings)
    for offer in advice.proposals:
        if offer.fields["kind"] == "change" and offer.warning is None:
            yield dict(offer.fields)
    for key, seen in advice.suggestions.items():
        yield {"kind": "change", "seat": seen.sighting.seat, "question": key, "choice": seen.choice}


def _lying(empire: Empire) -> dict[str, Lying]:
    return {card: Lying.WITH_GOOD if card in empire.goods else Lying.BARE for card in empire.tableau}


def _seen(ahead: Sequence[Empire], seat: int, sightings: Sequence[Sighting], catalogue: Cards) -> dict[str, Lying]:
    """`ahead` is the empire now and after each phase to come. What those phases explain needs no correction."""
    empire = ahead[0]
    cards = [seen for seen in sightings if seen.card in catalogue]
    found = {}
    # A card that could not be named may be the missing one, and a photo says nothing of cards placed after it.
    if cards and all(seen.card != UNNAMED for seen in sightings):
        photo = next((seen.came for seen in cards if not seen.live), None)
        found = dict.fromkeys(photo.empires[seat].tableau if photo else empire.tableau, Lying.GONE)
    for seen in cards:
        # Something lies on it, so it may have a good that was not made out.
        good = seen.has_good or (seen.covered and seen.card in empire.goods)
        found[seen.card] = Lying.WITH_GOOD if good and catalogue[seen.card].holds_goods else Lying.BARE
    now, moments = _lying(empire), [_lying(moment) for moment in ahead]
    explained = {card for card in now if any(then.get(card, Lying.GONE) == found.get(card) for then in moments)}
    return {card: lying for card, lying in found.items() if card not in explained}


def _edits(empire: Empire, wanted: Mapping[str, Lying]) -> Iterator[Fields]:
    """Cards go before any come, so that the tableau is never too large on the way."""
    now = _lying(empire)
    for card in empire.tableau:
        if wanted[card] is Lying.GONE:
            yield {"kind": "remove-card", "card": card}
    for card, lying in wanted.items():
        if lying not in (Lying.GONE, now.get(card)):
            yield {"kind": "good" if card in now else "add-card", "card": card, "good": lying is Lying.WITH_GOOD}


def _change(seat: int, before: Empire, table: Sequence[Empire], wanted: Mapping[str, Lying]) -> SeatChange:
    was, after = _lying(before), table[seat]
    elsewhere = Counter(card for other, empire in enumerate(table) if other != seat for card in empire.tableau)
    cards = (
        CardChange(
            card,
            was.get(card.id, Lying.GONE),
            wanted.get(card.id, Lying.GONE),
            no_copy_left(card, elsewhere) if card.id in after.tableau and card.id not in was else None,
        )
        for card in map(before.card, {**was, **wanted})
    )
    return SeatChange(
        seat=seat,
        cards=tuple(cards),
        chips=(before.chips, after.chips),
        hand=(before.hand, after.hand),
        score=(score_of(before).total, score_of(after).total),
    )
