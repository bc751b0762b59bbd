"""Where the cards that were seen in front of a seat differ from its record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from companion.games.race.camera.seen_goods import is_current
from companion.games.race.cards.catalogue import all_sets, namesakes
from companion.games.race.cards.facts import Card
from companion.games.race.rules import entries
from companion.games.race.rules.state import State
from companion.play.protocol import UNEXPLAINED, UNNAMED, Proposal, Sighting


class Unlike(StrEnum):
    """How what was seen is unlike the record."""

    NEW = "new"
    # It was in the record and has left it, so the picture may be the older of the two.
    FORMER = "former"
    MISSING = "missing"
    UNSURE = "unsure"
    UNNAMED = "unnamed"
    UNEXPLAINED = "unexplained"
    OTHER_SET = "other-set"
    CUT = "cut"
    # Other seats hold every copy of it.
    HELD = "held"
    GOOD_ON = "good-on"
    GOOD_OFF = "good-off"
    # Another sale, plan or windfall than the record's, which the goods show.
    MOVE = "move"
    # A person has added it, with no picture.
    TYPED = "typed"


@dataclass(frozen=True, slots=True)
class Difference:
    kind: Unlike
    # What its answer is kept under: the card, or else the picture of what has no name.
    key: str
    # Of an unsure card, the likeliest.
    card: Card | None = None
    seen: Sighting | None = None
    move: Proposal | None = None


@dataclass(frozen=True, slots=True)
class Comparison:
    # The cards of the record that were seen, by id.
    matched: dict[str, Sighting]
    differences: tuple[Difference, ...]


def of_this_deck(state: State, sightings: Sequence[Sighting]) -> list[Sighting]:
    """A title cannot tell two cards of one name apart, but the sets can."""
    deck, cards = state.mix.deck, all_sets(1)
    return [
        replace(seen, card=_played_as(state, seen.card)) if seen.card in cards and seen.card not in deck else seen
        for seen in sightings
    ]


def _played_as(state: State, card: str) -> str:
    deck = state.mix.deck
    return next((other for other in (card, *namesakes(all_sets(1)[card].name)) if other in deck), card)


def holders(state: State, seat: int, card: Card) -> tuple[int, ...]:
    """The other seats that have this card, if they have every copy of it."""
    deck = state.mix.deck
    copies = sum(deck[alike].copies for alike in namesakes(card.name) if alike in deck) or card.copies
    held = [other for other, entry in enumerate(state.entries) if other != seat for n in entry.names if n == card.name]
    return tuple(dict.fromkeys(held)) if len(held) >= copies else ()


def recorded(state: State, seat: int) -> list[Card]:
    return entries.tableau(state.entries[seat], state.mix)


def compare(state: State, seat: int, sightings: Sequence[Sighting]) -> Comparison:
    """The cards alone, and not their goods. It goes by names, since a title cannot tell namesakes apart."""
    cards = all_sets(state.record.edition)
    there = of_this_deck(state, [seen for seen in sightings if seen.seat == seat])
    # Of several sightings of a card, the last counts: a whole one before a cut one, and a camera's before a photo's.
    ranked = sorted(there, key=lambda seen: (not seen.cut, seen.live))
    named = {cards[seen.card].name: seen for seen in ranked if seen.card in cards}
    known = {card.name: card for card in (*recorded(state, seat), *_coming(state, seat))}
    found = [_new(state, seat, cards[seen.card], seen) for name, seen in named.items() if name not in known]
    found += (_nameless(state, seen) for seen in there if seen.card in (UNNAMED, UNEXPLAINED))
    unsure = {each.card.name for each in found if each.kind is Unlike.UNSURE and each.card}
    found += (
        Difference(Unlike.MISSING, card.id, card)
        for card in _expected(state, seat, [seen for seen in there if seen.card in cards or seen.card == UNNAMED])
        if card.name not in named and card.name not in unsure
    )
    return Comparison({known[name].id: seen for name, seen in named.items() if name in known}, tuple(found))


def _coming(state: State, seat: int) -> Sequence[Card]:
    """The tableau once the round's phases have run, with the cards that have been given for them already."""
    return state.current.stages[-1][seat].cards if state.tracks_empires else ()


def _new(state: State, seat: int, card: Card, seen: Sighting) -> Difference:
    if seen.cut:
        kind = Unlike.CUT
    elif _has_left(state, seat, card):
        kind = Unlike.FORMER
    elif holders(state, seat, card):
        kind = Unlike.HELD
    else:
        kind = Unlike.NEW if card.id in state.record.deck else Unlike.OTHER_SET
    return Difference(kind, card.id, card, seen)


def _has_left(state: State, seat: int, card: Card) -> bool:
    if not state.tracks_empires:
        return card.name in state.entries[seat].struck
    return any(card.id in stage[seat].tableau for played in state.record.played for stage in played.stages)


def _nameless(state: State, seen: Sighting) -> Difference:
    if seen.card == UNEXPLAINED:
        return Difference(Unlike.UNEXPLAINED, seen.handle, seen=seen)
    # The recogniser has preferred the sets in play already, so a card of another set does not yield to a worse fit.
    cards = all_sets(state.record.edition)
    likeliest = next((cards[_played_as(state, card)] for card in seen.candidates if card in cards), None)
    kind = Unlike.CUT if seen.cut else Unlike.UNSURE if likeliest else Unlike.UNNAMED
    return Difference(kind, seen.handle, likeliest, seen)


def _expected(state: State, seat: int, sightings: Sequence[Sighting]) -> Iterator[Card]:
    """The cards that the pictures should show. A photo cannot show one that was placed after it was taken."""
    current = [seen for seen in sightings if is_current(state, seen)]
    if not current:
        return
    then: State = state if any(seen.live for seen in current) else current[-1].came or state
    staying = _coming(state, seat) or recorded(state, seat)
    for card in dict.fromkeys(recorded(state, seat)):
        if card.name in then.entries[seat].names and card in staying:
            yield card
