"""What a check of tableaus would change. Nothing is stored until the one correction that it comes to is sent."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from companion.games.race.camera.differences import Comparison, Difference, Unlike, compare, recorded
from companion.games.race.camera.seen_goods import is_current
from companion.games.race.camera.sightings import suggest
from companion.games.race.cards.catalogue import all_sets, has_namesake
from companion.games.race.cards.facts import Card
from companion.games.race.rules import commands as rules
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.moves import answer_label
from companion.games.race.rules.record import Slot
from companion.games.race.rules.state import State
from companion.games.race.rules.subjects import Placement
from companion.games.race.rules.turn import PLACEMENTS
from companion.play.messages import Message
from companion.play.protocol import Correction, Proposal, Sighting
from companion.play.refusals import Refusal

Fields = dict[str, object]
ARRIVING = (Unlike.NEW, Unlike.FORMER, Unlike.UNSURE, Unlike.OTHER_SET, Unlike.CUT, Unlike.HELD, Unlike.TYPED)


class Said(StrEnum):
    """What a person has said of a card or a difference."""

    # The record stays as it is.
    LEAVE = "leave"
    # As the picture shows it.
    ACCEPT = "accept"
    REMOVE = "remove"
    # It is there, without a good or with one.
    BARE = "bare"
    GOOD = "good"


@dataclass(frozen=True, slots=True)
class Told:
    """What the players have said so far."""

    # The one seat that is checked, or None for the whole table.
    seat: int | None = None
    phase: int | None = None
    round: int | None = None
    # By seat, and the key of a difference or the id of a card.
    said: Mapping[tuple[int, str], Said] = field(default_factory=dict)
    # By seat, and the kind of the correction that sets it.
    counts: Mapping[tuple[int, str], int] = field(default_factory=dict)

    @property
    def moves_on(self) -> bool:
        return (self.phase, self.round) != (None, None)


@dataclass(frozen=True, slots=True)
class Item:
    difference: Difference
    # None while it is unanswered, which changes nothing.
    said: Said | None

    @property
    def accepted(self) -> bool:
        return self.said not in (None, Said.LEAVE)


@dataclass(frozen=True, slots=True)
class SeatCheck:
    seat: int
    matched: Mapping[str, Sighting]
    items: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class Preview:
    seats: tuple[SeatCheck, ...]
    fields: Fields
    # The game once it has moved on as told, and once all is applied.
    moved: State
    after: State
    # The question that each new card answers, by seat and card.
    placed: Mapping[tuple[int, str], Slot]
    # How many things it changes.
    changes: int
    # Why it cannot be applied as it stands.
    refusal: Message | None


def counts(state: State, seat: int) -> dict[str, int]:
    """The numbers that no picture shows."""
    if not state.tracks_empires:
        entry = state.entries[seat]
        return {"chips": entry.chips} | ({"prestige": entry.prestige or 0} if state.with_prestige else {})
    empire = state.empires[seat]
    return {"chips": empire.chips, "hand": empire.hand} | ({"prestige": empire.prestige} if state.with_prestige else {})


def preview(state: State, sightings: Sequence[Sighting], told: Told, dismissed: Collection[Sighting] = ()) -> Preview:
    silent = {(seen.seat, seen.cutout or seen.card) for seen in sightings if seen in dismissed}
    return _Check(state, told, silent).of(sightings)


@dataclass
class _Check:
    state: State
    told: Told
    # Each by its seat and cut-out, which stay the same when a card is read as its namesake.
    dismissed: set[tuple[int | None, str]]
    answers: list[Fields] = field(default_factory=list)
    placed: dict[tuple[int, str], Slot] = field(default_factory=dict)

    def of(self, sightings: Sequence[Sighting]) -> Preview:
        state, told = self.state, self.told
        seats = state.seats if told.seat is None else [told.seat]
        checks = [self._cards(seat, compare(state, seat, sightings)) for seat in seats]
        moved = state
        if state.tracks_empires:
            checks = [self._with_answers(check) for check in checks]
            moved = self._applying(self.answers)
            checks = [replace(check, items=(*check.items, *self._goods(moved, check))) for check in checks]
        edits = [{"seat": check.seat, **edit} for check in checks for edit in self._edits(moved, check)]
        numbers = [
            {"kind": what, "seat": seat, "value": value}
            for (seat, what), value in told.counts.items()
            if seat in seats and value != counts(moved, seat).get(what, value)
        ]
        corrections = [*self.answers, *edits, *numbers]
        try:
            after, refusal = self._applying(corrections), None
        except Refusal as refused:
            after, refusal = moved, refused.message
        # A card that is placed and then given its good is one change.
        changes = sum((fix["seat"], fix.get("card")) not in self.placed for fix in corrections) + told.moves_on
        return Preview(tuple(checks), self._fields(corrections), moved, after, self.placed, changes, refusal)

    def _fields(self, corrections: Sequence[Fields]) -> Fields:
        fields: Fields = {"kind": "catch-up", "seat": self.told.seat, "corrections": list(corrections)}
        return fields | {"phase": self.told.phase, "round": self.told.round} if self.told.moves_on else fields

    def _applying(self, corrections: Sequence[Fields]) -> State:
        if not corrections and not self.told.moves_on:
            return self.state
        return rules.apply(self.state, Correction(self._fields(corrections)))

    def _is_dismissed(self, seen: Sighting | None) -> bool:
        return seen is not None and (seen.seat, seen.cutout or seen.card) in self.dismissed

    def _item(self, seat: int, difference: Difference, *, plain: bool = False) -> Item:
        """Only what is `plain`, and takes nothing away, comes with its answer ticked."""
        usual = Said.LEAVE if self._is_dismissed(difference.seen) else Said.ACCEPT if plain else None
        return Item(difference, self.told.said.get((seat, difference.key), usual))

    def _cards(self, seat: int, compared: Comparison) -> SeatCheck:
        state = self.state
        # Where only the score is asked for, the cards tell which sets were played.
        plain = (Unlike.NEW,) if state.tracks_empires else (Unlike.NEW, Unlike.OTHER_SET)
        items = [self._item(seat, each, plain=each.kind in plain) for each in compared.differences]
        cards, listed = all_sets(state.record.edition), {each.key for each in compared.differences}
        listed |= {*compared.matched, *(card.id for card in recorded(state, seat))}
        items += (
            Item(Difference(Unlike.TYPED, card, cards[card]), said)
            for (whose, card), said in self.told.said.items()
            if whose == seat and card in cards and card not in listed
        )
        return SeatCheck(seat, compared.matched, tuple(items))

    def _arriving(self, check: SeatCheck) -> dict[str, Item]:
        """By card: those to be added, each once, however many pictures show it."""
        names, found = set(self.state.entries[check.seat].names), {}
        for item in check.items:
            card = item.difference.card
            wanted = item.accepted and item.said is not Said.REMOVE and item.difference.kind in ARRIVING
            if card and wanted and card.name not in names:
                names.add(card.name)
                found[card.id] = item
        return found

    def _with_answers(self, check: SeatCheck) -> SeatCheck:
        """A card that can answer a question does, so that it is paid for and its powers count."""
        arriving = self._arriving(check)
        new = [replace(s, card=card, cut=False) for card, item in arriving.items() if (s := item.difference.seen)]
        there = [seen for seen in check.matched.values() if not self._is_dismissed(seen)]
        offers = list(self._offers([*there, *new]))
        placements = [(slot, offer) for slot, offer, _ in offers if slot.topic in PLACEMENTS and not offer.warning]
        for slot, offer in placements:
            # With more cards than the phases explain, which of them a phase to come will place is a mere guess.
            due = self.state.is_due(slot.round, slot.phase) or self._is_skipped(slot)
            way = self._way(slot, offer) if due or len(placements) == len(new) else None
            if way and self._answer({**offer.fields, "choice": way}):
                self.placed[check.seat, offer.sighting.card] = slot
        items = list(check.items)
        for slot, offer, is_open in offers:
            if slot.topic in PLACEMENTS:
                continue
            if not is_open:
                move = Difference(Unlike.MOVE, slot.key, seen=offer.sighting, move=offer)
                items.append(self._item(check.seat, move, plain=offer.sighting.live and not offer.warning))
            # An open question is left to its phase, unless the table moves past that.
            if self._is_skipped(slot) if is_open else items[-1].accepted:
                self._answer(offer.fields)
        return replace(check, items=tuple(items))

    def _way(self, slot: Slot, offer: Proposal) -> str | None:
        """The way that is offered or else the next likeliest, if it gives up only cards that someone has removed."""
        asked, choice = self._applying(self.answers).find(slot.key), str(offer.fields["choice"])
        offered = asked.question.choices.read(choice) if asked else None
        if asked is None or not isinstance(offered, Placement):
            return None
        others = ((each.id, each.subject) for each in asked.question.options_with(offered.card) if not each.warning)
        for name, way in ((choice, offered), *others):
            if not isinstance(way, Placement) or (way.card, way.owner) != (offered.card, offered.owner):
                continue
            if all(self.told.said.get((slot.seat, card)) is Said.REMOVE for card in way.given_up):
                return name
        return None

    def _offers(self, sightings: Sequence[Sighting]) -> Iterator[tuple[Slot, Proposal, bool]]:
        """Each answer that these cards show, with its question, and whether it is the suggestion for an open one."""
        advice = suggest(self.state, sightings)
        for key, seen in advice.suggestions.items():
            if asked := self.state.find(key):
                fields = {"kind": "change", "seat": asked.slot.seat, "question": key, "choice": seen.choice}
                yield asked.slot, Proposal(answer_label(asked), fields, seen.sighting), True
        for offer in advice.proposals:
            if asked := self.state.find(str(offer.fields.get("question"))):
                yield asked.slot, offer, False

    def _is_skipped(self, slot: Slot) -> bool:
        return self.told.round is not None or (self.told.phase is not None and slot.phase <= self.told.phase)

    def _answer(self, fields: Mapping[str, object]) -> bool:
        """An answer that an earlier one has overtaken is left to the corrections."""
        with suppress(Refusal):
            self._applying([*self.answers, dict(fields)])
            self.answers.append(dict(fields))
            return True
        return False

    def _shows_good(self, moved: State, seen: Sighting, card: Card) -> bool | None:
        """Whether the picture has a good on this world, if it tells and no phase to come would explain it."""
        if not (card.holds_goods and is_current(self.state, seen)) or (seen.covered and not seen.has_good):
            return None
        explained = any((card.id in then.goods) == seen.has_good for then in _ahead(moved, seen.seat or 0))
        return None if explained else seen.has_good

    def _goods(self, moved: State, check: SeatCheck) -> Iterator[Item]:
        empire = moved.empires[check.seat]
        for card, seen in check.matched.items():
            good = self._shows_good(moved, seen, empire.card(card)) if card in empire.tableau else None
            if good is not None:
                kind = Unlike.GOOD_ON if good else Unlike.GOOD_OFF
                yield self._item(check.seat, Difference(kind, card, empire.card(card), seen))

    def _lost_by_assumption(self, moved: State, check: SeatCheck) -> Iterator[str]:
        """The defense against a takeover that the check enters is assumed, and may give up a pictured development."""
        staying = _ahead(self.state, check.seat)[-1]
        for card in (card for card in check.matched if card in staying.tableau):
            gone = card not in moved.empires[check.seat].tableau + _ahead(moved, check.seat)[-1].tableau
            if gone and not staying.card(card).world and self.told.said.get((check.seat, card)) is not Said.REMOVE:
                yield card

    def _edits(self, moved: State, check: SeatCheck) -> Iterator[Fields]:
        """Cards go before any come, so that the tableau is never too large on the way."""
        said = {card: self.told.said.get((check.seat, card.id)) for card in recorded(moved, check.seat)}
        for gone in (card for card in said if said[card] is Said.REMOVE):
            # One that pays for a world still to come leaves with that phase.
            if not moved.tracks_empires or gone.id in _ahead(moved, check.seat)[-1].tableau:
                yield {"kind": "remove-card", "card": gone.id}
        arriving = self._arriving(check)
        if not moved.tracks_empires:
            for each in (item.difference for item in arriving.values()):
                if each.card:
                    # Which of two namesakes a picture shows is asked later, if the score depends on it.
                    by_title = each.seen and has_namesake(each.card.id)
                    yield {"kind": "add-cards", "cards": each.card.name if by_title else each.card.id}
            return
        for kept in self._lost_by_assumption(moved, check):
            yield {"kind": "add-card", "card": kept}
        empire, goods = moved.empires[check.seat], {}
        for item in check.items:
            card, seen = item.difference.card, item.difference.seen
            if card and item.accepted and (item.difference.kind not in ARRIVING or arriving.get(card.id) is item):
                shown = self._shows_good(moved, seen, card) if seen else None
                goods[card.id] = _has_good(item.said, shown)
        goods |= {card.id: _has_good(said[card], goods.get(card.id)) for card in said}
        for card_id, good in goods.items():
            if card_id in empire.tableau:
                staying = said.get(empire.card(card_id)) is not Said.REMOVE
                if staying and good not in (None, card_id in empire.goods):
                    yield {"kind": "good", "card": card_id, "good": good}
            # A card that answers a phase still to come arrives with that phase.
            elif card_id in arriving and card_id not in _ahead(moved, check.seat)[-1].tableau:
                yield {"kind": "add-card", "card": card_id, "good": bool(good)}


def _has_good(said: Said | None, otherwise: bool | None) -> bool | None:
    return said is Said.GOOD if said in (Said.GOOD, Said.BARE) else otherwise


def _ahead(state: State, seat: int) -> list[Empire]:
    """The empire now, and after each phase to come."""
    return [stage[seat] for stage in state.current.stages[state.finished_by(seat) :]]
