"""What the screen of a check shows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from companion.games.race.camera import checking
from companion.games.race.camera.checking import Preview, Said, SeatCheck, Told
from companion.games.race.camera.differences import Unlike, of_this_deck
from companion.games.race.pages.check_rows import MARKS, MATCHED, Held, Press, Row, Rows
from companion.games.race.pages.race_screen import RaceScreen
from companion.games.race.pages.view import phase_views
from companion.games.race.rules.corrections import MOST_ROUNDS_SKIPPED
from companion.games.race.rules.empire import FULL_TABLEAU, LARGER_FULL_TABLEAU
from companion.games.race.rules.ending import Stage
from companion.play.messages import Message, player, say
from companion.play.protocol import UNNAMED
from companion.web.rendering.blocks import Button, Player
from companion.web.rendering.pictures import Picture, pictures

# More differences of one kind than this are listed after the rest.
MANY = 2


class Link(Protocol):
    """The screen's address, or another, with all that has been said and these changes."""

    def __call__(self, changes: dict[str, object], path: str | None = None) -> str: ...


@dataclass(frozen=True, slots=True)
class Count:
    kind: str
    # Its name in the address.
    name: str
    label: Message
    note: Message
    value: int
    differs: bool
    less: str
    more: str


@dataclass(frozen=True, slots=True)
class Tab:
    player: Player
    differences: int
    sheet: str


@dataclass(frozen=True, slots=True)
class Whereabouts:
    """Where the real table is."""

    phases: tuple[Press, ...]
    round_over: Press
    earlier: str
    later: str


@dataclass(frozen=True, slots=True)
class Check:
    player: Player
    headline: Message
    # Only where the whole table catches up.
    tabs: tuple[Tab, ...]
    whereabouts: Whereabouts | None
    pictures: tuple[Picture, ...]
    # It is shown in place of the pictures where there are none, or on request.
    record: tuple[Held, ...] | None
    switch: Press | None
    rows: tuple[Row, ...]
    counts: tuple[Count, ...]
    adding: str
    # Before and after, unless the scores are hidden.
    score: tuple[int, int] | None
    note: Message | None
    refusal: Message | None
    apply: Button
    unsaved: bool


@dataclass(frozen=True)
class CheckScreen:
    race: RaceScreen
    told: Told
    # The seat that is shown.
    seat: int
    link: Link
    by_hand: bool

    @cached_property
    def _preview(self) -> Preview:
        running = self.race.screen.running_game
        return checking.preview(self.race.state, running.in_view, self.told, running.dismissed)

    @cached_property
    def _own(self) -> SeatCheck:
        return next(check for check in self._preview.seats if check.seat == self.seat)

    def view(self) -> Check:
        race, seat, preview, whole = self.race, self.seat, self._preview, self.told.seat is None
        adding = self.link({"table": 1 if whole else None}, f"/race/seats/{seat}/check/cards")
        rows, shown = Rows(race.state, preview, seat, self.link, adding), self._pictures()
        switch = say("race.check.show-picture" if self.by_hand else "race.check.show-record")
        unanswered = sum(item.said is None for check in preview.seats for item in check.items)
        scores = race.state.scores[seat].total, preview.after.scores[seat].total
        return Check(
            player=race.players[seat],
            headline=self._headline(),
            tabs=tuple(map(self._tab, preview.seats)) if whole else (),
            whereabouts=self._whereabouts() if whole else None,
            pictures=shown,
            record=rows.record(lambda card: self.told.said.get((seat, card))) if self.by_hand or not shown else None,
            switch=Press("switch", switch, self.link({"record": None if self.by_hand else 1})) if shown else None,
            rows=tuple(map(rows.row, self._in_order())),
            counts=tuple(self._counts()),
            adding=adding,
            score=None if race.view.scores_hidden else scores,
            note=say("race.check.unanswered", n=unanswered) if unanswered else None,
            refusal=preview.refusal,
            apply=self._apply(),
            unsaved=bool(self.told.said or self.told.counts or self.told.moves_on),
        )

    def _headline(self) -> Message:
        matched, differences = (
            len(self._own.matched),
            sum(i.difference.kind is not Unlike.TYPED for i in self._own.items),
        )
        if differences:
            if not matched:
                return say("race.check.to-check", n=differences)
            return say("race.check.headline", n=matched, differences=differences)
        return say("race.check.all-match", n=matched) if matched else say("race.check.by-hand")

    def _in_order(self) -> list[checking.Item]:
        """The few come before the many, so that one missing card is not buried under ten new ones, nor the reverse.

        Among the many, cards in doubt come first: new ones are ticked already, and a close-up lacks all but one.
        """
        items, kinds = self._own.items, list(Unlike)
        sizes = Counter(item.difference.kind for item in items)

        def place(item: checking.Item) -> tuple[bool, bool, bool, int]:
            kind = item.difference.kind
            many = sizes[kind] > MANY
            return kind is Unlike.TYPED, many, many and kind in (Unlike.NEW, Unlike.MISSING), kinds.index(kind)

        return sorted(items, key=place)

    def _pictures(self) -> tuple[Picture, ...]:
        marks = {seen.handle: MATCHED for seen in self._own.matched.values()}
        marks |= {
            seen.handle: MARKS[item.difference.kind] for item in self._own.items if (seen := item.difference.seen)
        }
        return pictures(self.seat, of_this_deck(self.race.state, self.race.screen.running_game.in_view), marks)

    def _counts(self) -> Iterator[Count]:
        for kind, recorded in checking.counts(self._preview.moved, self.seat).items():
            name, value = f"{kind}.{self.seat}", self.told.counts.get((self.seat, kind), recorded)
            less, more = self.link({name: value - 1}) if value > 0 else "", self.link({name: value + 1})
            label, note = say(f"race.check.count.{kind}"), say("race.check.count-them", n=recorded)
            yield Count(kind, name, label, note, value, value != recorded, less, more)

    def _tab(self, check: SeatCheck) -> Tab:
        own = sum(fix == check.seat for fix, _ in self.told.counts)
        return Tab(self.race.players[check.seat], len(check.items) + own, self.link({"seat": check.seat}))

    def _whereabouts(self) -> Whereabouts:
        view, told = self.race.view, self.told
        running = enumerate(phase for phase in phase_views(self.race.state) if phase.status != "skipped")
        phases = tuple(
            Press(
                f"at-{index}",
                phase.name,
                self.link({"round": view.round, "phase": index}),
                told.round is None and (told.phase == index or (told.phase is None and phase.status == "open")),
            )
            for index, phase in running
            if phase.status != "done"
        )
        last = view.round if told.round is None else told.round

        def ending_with(number: int) -> str:
            within = view.round <= number <= view.round + MOST_ROUNDS_SKIPPED
            return self.link({"round": number, "phase": None}) if within else ""

        label = say("race.check.round-over", n=last) if last else say("race.check.set-up-over")
        over = Press("round-over", label, ending_with(last), told.round is not None or view.stage is not Stage.PLAYING)
        return Whereabouts(phases, over, ending_with(last - 1), ending_with(last + 1))

    def _apply(self) -> Button:
        preview = self._preview
        body = {"correction": preview.fields if preview.changes else None, "seats": list(map(_settled, preview.seats))}
        label = say("race.check.apply", n=preview.changes) if preview.changes else say("race.control.done")
        warning = next(filter(None, map(self._overfull, preview.seats)), None)
        return Button(label, "/checks", body, warning, enabled=preview.refusal is None)

    def _overfull(self, check: SeatCheck) -> Message | None:
        """A card too many would end the game, or be scored, so one that the pictures lack is not passed over."""
        missing = [
            item.difference.card for item in check.items if item.difference.kind is Unlike.MISSING and not item.said
        ]
        before, after = (len(state.entries[check.seat].cards) for state in (self.race.state, self._preview.after))
        if after <= before:
            return None
        if missing and after >= FULL_TABLEAU:
            names = tuple(card.name for card in missing if card)
            return say("race.check.overfull", player=player(check.seat), n=after, cards=names)
        # Photos add up, so one that was taken for the wrong seat joins two tableaus.
        return say("race.check.too-many", player=player(check.seat), n=after) if after > LARGER_FULL_TABLEAU else None


def _settled(check: SeatCheck) -> dict[str, object]:
    seen = [(item, item.difference.seen) for item in check.items if item.difference.seen]
    unsure = [(s.cutout, item.difference.card) for item, s in seen if item.accepted and s.card == UNNAMED]
    return {
        "seat": check.seat,
        "left": [name for item, s in seen if item.said is Said.LEAVE for name in (s.handle, s.cutout) if name],
        "named": {cutout: card.id for cutout, card in unsure if cutout and card},
    }
