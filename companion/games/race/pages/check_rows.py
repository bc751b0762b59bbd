"""The rows of a check: each difference with its answers, and each card of the record."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from companion.games.race.camera.checking import ARRIVING, Item, Preview, Said
from companion.games.race.camera.differences import Difference, Unlike, holders, recorded
from companion.games.race.cards.catalogue import set_of
from companion.games.race.cards.facts import Card
from companion.games.race.pages import tiles
from companion.games.race.pages.tiles import Tile
from companion.games.race.rules.state import State
from companion.play.messages import Message, players, say, verbatim
from companion.play.protocol import Sighting
from companion.web.rendering.pictures import Mark
from vision.sighting import too_small_to_read

MATCHED = Mark("matched", "check")
_NEW, _GONE = Mark("new", "add"), Mark("gone", "minus")
_DOUBT, _UNKNOWN = Mark("doubt", "question"), Mark("unknown", "lens")
MARKS = dict.fromkeys(Unlike, _DOUBT) | {
    Unlike.NEW: _NEW,
    Unlike.TYPED: _NEW,
    Unlike.GOOD_ON: _NEW,
    Unlike.MISSING: _GONE,
    Unlike.GOOD_OFF: _GONE,
    Unlike.UNNAMED: _UNKNOWN,
    Unlike.UNEXPLAINED: _UNKNOWN,
}
_ANSWERS = {
    Unlike.MISSING: (Said.REMOVE, "race.check.remove"),
    Unlike.GOOD_ON: (Said.ACCEPT, "race.check.put-on"),
    Unlike.GOOD_OFF: (Said.ACCEPT, "race.check.take-off"),
    Unlike.MOVE: (Said.ACCEPT, "race.control.accept"),
}


@dataclass(frozen=True, slots=True)
class Press:
    """A button that leads to the same screen with one more thing said, or to a sheet on the way there."""

    id: str
    label: Message
    # Empty while it can do nothing.
    sheet: str
    # None for one that is no choice.
    pressed: bool | None = None


@dataclass(frozen=True, slots=True)
class Row:
    key: str
    kind: Unlike
    mark: Mark
    label: Message
    title: Message
    note: Message
    warning: Message | None
    tile: Tile | None
    # Shown in place of the tile, where the name is in doubt.
    picture: Sighting | None
    # The sheet for saying which card it is.
    naming: str | None
    good: Press | None
    answers: tuple[Press, ...]


@dataclass(frozen=True, slots=True)
class Held:
    """A card of the record."""

    tile: Tile
    name: str
    good: Press | None
    remove: Press


@dataclass(frozen=True)
class Rows:
    state: State
    preview: Preview
    seat: int
    # The screen's address with these changes.
    link: Callable[[dict[str, object]], str]
    # The sheet that lists cards to add.
    adding: str

    def row(self, item: Item) -> Row:
        each = item.difference
        card, seen = each.card, each.seen
        naming = None
        if seen and seen.cutout and each.kind in (*ARRIVING, Unlike.UNNAMED):
            naming = f"/cutouts/{seen.cutout}/name?{urlencode({'back': self.link({})})}"
        leave = Press(f"leave-{each.key}", say("race.check.leave"), self._saying(each.key, Said.LEAVE))
        return Row(
            key=each.key,
            kind=each.kind,
            mark=MARKS[each.kind],
            label=say(f"race.check.kind.{each.kind}"),
            title=self._title(each),
            note=self._note(item),
            warning=self._warning(item),
            tile=self._tile(card) if card else None,
            picture=seen if naming and seen and seen.card != (card and card.id) else None,
            naming=naming,
            good=self._good_of_new(item),
            answers=(self._answer(item, naming), replace(leave, pressed=item.said is Said.LEAVE)),
        )

    def record(self, said: Callable[[str], Said | None]) -> tuple[Held, ...]:
        held = []
        for card in dict.fromkeys(recorded(self.preview.moved, self.seat)):
            if (self.seat, card.id) not in self.preview.placed:
                gone, label = said(card.id) is Said.REMOVE, say("race.check.take-out", card=card.name)
                remove = Press(f"out-{card.id}", label, self._saying(card.id, None if gone else Said.REMOVE), gone)
                good = self._good(card, card.id, "held-good", enabled=not gone)
                held.append(Held(self._tile(card), card.name, good, remove))
        return tuple(held)

    def _saying(self, key: str, said: Said | None) -> str:
        return self.link({f"{key}.{self.seat}": said})

    def _has_good(self, card: Card) -> bool:
        return self.state.tracks_empires and card.id in self.preview.after.empires[self.seat].goods

    def _tile(self, card: Card) -> Tile:
        after = self.preview.after
        scored = {table.card.id: table.vp for table in after.scores[self.seat].bonuses}
        tile = replace(tiles.tile(card), goods=self._has_good(card))
        return replace(tile, vp=card.vp + scored[card.id]) if card.id in scored and not after.scores_hidden else tile

    def _can_be_added(self, card: Card | None) -> bool:
        return card is not None and (not self.state.tracks_empires or card.id in self.state.record.deck)

    def _is_recorded(self, card: Card | None) -> bool:
        return card is not None and card.name in self.state.entries[self.seat].names

    def _answer(self, item: Item, naming: str | None) -> Press:
        each, name = item.difference, f"take-{item.difference.key}"
        if each.kind in _ANSWERS:
            said, label = _ANSWERS[each.kind]
            return Press(name, say(label), self._saying(each.key, said), item.said is said)
        if self._can_be_added(each.card):
            label = "race.check.that-is-it" if self._is_recorded(each.card) else "race.check.add"
            said = item.said if item.said in (Said.BARE, Said.GOOD) else Said.ACCEPT
            return Press(name, say(label), self._saying(each.key, said), item.accepted)
        if naming:
            return Press(name, say("race.check.name-it"), naming)
        return Press(name, say("race.check.add-a-card"), self.adding)

    def _good_of_new(self, item: Item) -> Press | None:
        each, card = item.difference, item.difference.card
        if card is None or each.kind not in ARRIVING or not self._can_be_added(card) or self._is_recorded(card):
            return None
        there = item.accepted and card in recorded(self.preview.after, self.seat)
        return self._good(card, each.key, "good", enabled=there)

    def _good(self, card: Card, key: str, name: str, *, enabled: bool) -> Press | None:
        if not (self.state.tracks_empires and card.holds_goods):
            return None
        has = self._has_good(card)
        sheet = self._saying(key, Said.BARE if has else Said.GOOD) if enabled else ""
        return Press(f"{name}-{key}", say("race.check.good-on", card=card.name), sheet, has)

    def _title(self, each: Difference) -> Message:
        if each.move:
            return each.move.text
        if each.card is None:
            return say("race.check.cards-here" if each.kind is Unlike.UNEXPLAINED else "race.check.which-card")
        named = each.seen is None or each.seen.card == each.card.id
        return verbatim(each.card.name) if named else say("race.check.perhaps", card=each.card.name)

    def _note(self, item: Item) -> Message:
        each, card = item.difference, item.difference.card
        if card and (each.kind is Unlike.OTHER_SET or not self._can_be_added(card)):
            return say("race.check.note.other-set", set=set_of(card.id).label)
        if each.kind is Unlike.UNNAMED and each.seen and each.seen.outline and too_small_to_read(each.seen.outline):
            return say("race.check.note.too-small")
        if card and each.kind is Unlike.HELD:
            return say("race.check.note.held", players=players(holders(self.state, self.seat, card)))
        slot = self.preview.placed.get((self.seat, card.id)) if card and item.accepted else None
        if card and slot and slot.round:
            phase = say(f"race.phase.{slot.topic}")
            if card in recorded(self.preview.after, self.seat):
                return say("race.check.note.placed", phase=phase, round=slot.round)
            return say("race.check.note.coming", phase=phase)
        return say(f"race.check.note.{each.kind}")

    def _warning(self, item: Item) -> Message | None:
        """A card that the check adds may be the last copy, which another seat has or is given in the same check."""
        each, card = item.difference, item.difference.card
        if each.move:
            return each.move.warning
        if card is None or each.kind not in ARRIVING or each.kind is Unlike.HELD:
            return None
        return say("race.warning.no-copy-left") if holders(self.preview.after, self.seat, card) else None
