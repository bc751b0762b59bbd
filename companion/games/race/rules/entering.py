"""What players enter at the lighter depths, where the companion tracks no empires."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from companion.games.race.cards import card_list
from companion.games.race.cards.card_list import MOST_CARDS, Named
from companion.games.race.cards.catalogue import Edition, Set, played_with
from companion.games.race.cards.facts import Card, Tally
from companion.games.race.rules import entries
from companion.games.race.rules.depths import Lighten
from companion.games.race.rules.moves import Fields, HideScores, SeatFields, step
from companion.games.race.rules.state import Depth, State
from companion.play.messages import say
from companion.play.protocol import Step
from companion.play.refusals import BadInput, Outdated

LARGEST = 999
# JSON has no enums, so a set comes as its name.
Sets = Annotated[list[Annotated[Set, Field(strict=False)]], Field(max_length=20)]


class Number(SeatFields):
    kind: Literal["chips", "prestige", "goods", "tiebreak"]
    value: int = Field(ge=0, le=LARGEST)

    def apply(self, state: State) -> State:
        entry = state.entered[self.seat]
        match self.kind:
            case "chips":
                entry = replace(entry, chips=self.value)
            case "prestige":
                entry = replace(entry, prestige=self.value)
            case "goods":
                entry = replace(entry, goods=self.value)
            case "tiebreak":
                entry = replace(entry, tiebreak=self.value)
        return state.with_entry(self.seat, entry)

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, f"race.light.step.{self.kind}", n=self.value)


class Other(SeatFields):
    kind: Literal["other"]
    value: int = Field(ge=-LARGEST, le=LARGEST)

    def apply(self, state: State) -> State:
        return state.with_entry(self.seat, replace(state.entered[self.seat], other=self.value))

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, "race.light.step.other", n=self.value)


@dataclass(frozen=True, slots=True)
class Cards:
    seat: int
    found: list[Named]

    def apply(self, state: State) -> State:
        entry = state.entered[self.seat].adding(self.found)
        if len(entry.cards) > MOST_CARDS:
            raise BadInput("race.list.too-many", n=MOST_CARDS)
        return state.with_entry(self.seat, entry)

    def describe(self, before: State, after: State) -> Step:
        names = tuple(dict.fromkeys(named.card.name for named in self.found))
        return step(self.seat, "race.light.step.add-cards", cards=names)


@dataclass(frozen=True, slots=True)
class TableauIn:
    seat: int
    # The cards that come in from the camera.
    seen: list[Named]

    def apply(self, state: State) -> State:
        entry = state.entered[self.seat]
        return state.with_entry(self.seat, replace(entry.adding(self.seen[: MOST_CARDS - len(entry.cards)]), done=True))

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, "race.light.step.done", n=len(after.entered[self.seat].cards))


class CardList(SeatFields):
    kind: Literal["add-cards"]
    # Names or ids, with anything that people put between them.
    cards: str

    def _read(self, state: State) -> Cards:
        return Cards(self.seat, card_list.read(self.cards, state.mix.deck))

    def apply(self, state: State) -> State:
        return self._read(state).apply(state)

    def describe(self, before: State, after: State) -> Step:
        return self._read(before).describe(before, after)


class _OfCard(SeatFields):
    card: str = Field(max_length=100)

    def _held(self, state: State) -> Card:
        tableau = entries.tableau(state.entries[self.seat], state.mix)
        meant, *more = card_list.read(self.card, {card.id: card for card in tableau})
        if more:
            raise BadInput("race.light.refusal.one-card")
        for card in tableau:
            if card.name == meant.card.name:
                return card
        raise BadInput("race.refusal.not-there", card=meant.card.name)


class OrbTokens(_OfCard):
    kind: Literal["orb-tokens"]
    value: int = Field(ge=0, le=LARGEST)

    def apply(self, state: State) -> State:
        entry, card = state.entered[self.seat], self._held(state)
        if not any(bonus.per is Tally.ORB_TOKENS for bonus in card.bonuses):
            raise BadInput("race.light.refusal.no-tokens", card=card.name)
        return state.with_entry(self.seat, replace(entry, orb_tokens={**entry.orb_tokens, card.id: self.value}))

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, "race.light.step.orb-tokens", card=self._held(before).name, n=self.value)


class MarkCard(_OfCard):
    kind: Literal["remove-card", "start-world"]

    def apply(self, state: State) -> State:
        entry, card = state.entered[self.seat], self._held(state)
        if self.kind == "remove-card":
            return state.with_entry(self.seat, entry.without(card))
        if not card.start:
            raise BadInput("race.light.refusal.no-start-world", card=card.name)
        return state.with_entry(self.seat, replace(entry, start_world=card.id))

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, f"race.light.step.{self.kind}", card=self._held(before).name)


class CatchUp(SeatFields):
    """Several corrections of one seat as one step."""

    kind: Literal["catch-up"]
    corrections: list[Annotated[Number | Other | CardList | MarkCard, Field(discriminator="kind")]] = Field(
        default=[], max_length=200
    )

    def apply(self, state: State) -> State:
        if any(edit.seat != self.seat for edit in self.corrections):
            raise BadInput("race.refusal.own-seat-only")
        for edit in self.corrections:
            state = edit.apply(state)
        return state

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, "race.step.caught-up")


class ChangePick(SeatFields):
    """Another pick for the round that is face up."""

    kind: Literal["pick"]
    choice: str = Field(max_length=100)

    def apply(self, state: State) -> State:
        if not state.round.picks:
            raise Outdated("race.light.refusal.nothing-revealed")
        pick = state.possible_picks.get(self.choice)
        if pick is None:
            raise BadInput("no-such-option", choice=self.choice)
        revealed = tuple(pick if seat == self.seat else old for seat, old in enumerate(state.round.picks))
        return state.with_round(replace(state.round, picks=revealed))

    def describe(self, before: State, after: State) -> Step:
        return step(self.seat, "race.light.step.pick-changed", pick=after.round.picks[self.seat].label)


class ChangeSets(Fields):
    kind: Literal["sets"]
    sets: Sets
    edition: Edition

    def apply(self, state: State) -> State:
        return replace(state, record=replace(state.record, sets=played_with(self.sets), edition=self.edition))

    def describe(self, before: State, after: State) -> Step:
        return Step(say(f"race.light.step.sets-{self.edition}", sets=tuple(each.label for each in after.record.sets)))


class NotOver(Fields):
    """The game had not ended after all."""

    kind: Literal["play-on"]

    def apply(self, state: State) -> State:
        if state.depth is Depth.SCORE:
            raise BadInput("race.light.refusal.no-rounds")
        return replace(state, ending=None, entered=tuple(entry.reopened() for entry in state.entered))

    def describe(self, before: State, after: State) -> Step:
        return Step(say("race.step.play-on"))


Corrections = Annotated[
    Number
    | Other
    | OrbTokens
    | CardList
    | MarkCard
    | CatchUp
    | ChangePick
    | ChangeSets
    | HideScores
    | NotOver
    | Lighten,
    Field(discriminator="kind"),
]
