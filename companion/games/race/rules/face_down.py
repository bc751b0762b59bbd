"""Cards that are laid face down in Develop and Settle, and turned together.

Until it is turned, a card is in `State.laid` and not in the record. So nothing that is worked out from the record, from
a hand count to a warning about copies, can depend on it. A pass is laid like a card.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.games.race.rules.actions import Phase
from companion.games.race.rules.moves import Decision, Move, answer_label, step
from companion.games.race.rules.record import Asked, Slot
from companion.games.race.rules.state import Laid, State
from companion.games.race.rules.subjects import PASS, Placement
from companion.games.race.rules.turn import Given, Topic
from companion.play.messages import Message, clauses, player, say
from companion.play.protocol import Moment, Option, Step

TURNED = "turned"
_TOPICS = (Topic.DEVELOP, Topic.SETTLE)
_AFTER_PLACING = ("race.draw", "race.then-discard")


@dataclass(frozen=True, slots=True)
class Lay:
    decision: Decision
    placement: Placement

    def apply(self, state: State) -> State:
        slot = self.decision.asked.slot
        others = (laid for laid in state.laid if laid.slot != slot)
        return replace(state, record=state.record.without_answer(slot), laid=(*others, Laid(slot, self.placement)))

    def describe(self, before: State, after: State) -> Step:
        slot = self.decision.asked.slot
        return step(slot.seat, "race.step.laid") if after.has_laid(slot) else self.decision.describe(before, after)


def is_secret(state: State, slot: Slot) -> bool:
    """What a player's own device says of a Develop or Settle that is not over yet is laid face down."""
    return state.face_down and slot.topic in _TOPICS and (slot.round, slot.phase) >= (state.round.number, state.reached)


def from_a_seat(state: State, decision: Decision) -> Move:
    if is_secret(state, decision.asked.slot) and isinstance(decision.subject, Placement):
        return Lay(decision, decision.subject)
    return decision


def blanked(state: State) -> State:
    """With a pass for every card that lies face down: for whatever looks ahead on everyone's behalf."""
    return state.derive(_blanked) if state.laid else state


def _blanked(state: State) -> State:
    return replace(state, laid=tuple(Laid(laid.slot, PASS) for laid in state.laid))


def withdrawn(state: State, seat: int) -> State:
    return replace(state, laid=tuple(laid for laid in state.laid if laid.slot.seat != seat))


def chosen(state: State, slot: Slot) -> Option | None:
    """What lies there, for the eyes of its own seat only."""
    for laid in state.laid:
        if laid.slot == slot and (asked := state.find(slot.key)):
            return asked.question.listed(asked.question.choices.spell(laid.placement))
    return None


def waits(state: State, slot: Slot) -> bool:
    """A further play depends on the first, so it is not asked for while that lies face down."""
    alike = (laid.slot for laid in state.laid if (laid.slot.phase, laid.slot.seat) == (slot.phase, slot.seat))
    return any(first.round == slot.round and first.nth < slot.nth for first in alike)


def _plays(state: State, slot: Slot) -> Iterator[Asked]:
    """Every seat's question in this slot's phase, up to its play."""
    for asked in state.questions():
        other = asked.slot
        if (other.round, other.phase, other.topic) == (slot.round, slot.phase, slot.topic) and other.nth <= slot.nth:
            yield asked


def _all_in(state: State, slot: Slot) -> bool:
    return all(asked.question.given or state.has_laid(asked.slot) for asked in _plays(state, slot))


def turned_when_all_in(state: State) -> State:
    for laid in state.laid:
        slot = laid.slot
        # Its question has gone with a dropped round, a lighter depth or a correction.
        if state.find(slot.key) is None:
            state = replace(state, laid=tuple(other for other in state.laid if other is not laid))
        elif state.is_due(slot.round, slot.phase) and _all_in(state, slot):
            return _turned(state, [each for each in state.laid if replace(each.slot, seat=slot.seat) == slot])
    return state


def turned_before(state: State, phase: int) -> State:
    """The table has moved on to that phase."""
    return _turned(state, [laid for laid in state.laid if laid.slot.phase < phase])


def _turned(state: State, cards: list[Laid]) -> State:
    for laid in cards:
        state = state.with_answer(laid.slot, Given(laid.placement))
    return state


@dataclass(frozen=True, slots=True)
class TurnedCard:
    seat: int
    # None for a pass.
    card: str | None
    label: Message
    # What it costs and what the seat then draws, as the lines of its lane have them.
    price: Message | None


@dataclass(frozen=True, slots=True)
class Turned:
    phase: Phase
    cards: tuple[TurnedCard, ...]

    @property
    def said(self) -> Message:
        placed = (each for each in self.cards if each.card)
        return clauses(say("race.step.said", player=player(each.seat), answer=each.label) for each in placed)

    @property
    def moment(self) -> Moment:
        return Moment(TURNED, None, self.said, self)


def turnings(before: State, after: State) -> Iterator[Turned]:
    """Those of one step. Where everyone has passed there is nothing to turn."""
    for slot in dict.fromkeys(replace(laid.slot, seat=0) for laid in before.laid if not after.has_laid(laid.slot)):
        plays = [asked for asked in _plays(after, slot) if asked.slot.nth == slot.nth]
        if all(asked.question.given for asked in plays):
            cards = tuple(map(_card, plays))
            if any(each.card for each in cards):
                yield Turned(Phase(slot.topic), cards)


def _card(asked: Asked) -> TurnedCard:
    subject = asked.question.subject
    card = subject.card if isinstance(subject, Placement) else None
    option = asked.question.listed(asked.question.choice) if card else None
    price = clauses((option.detail, *_draws(asked))) if option and option.detail else None
    return TurnedCard(asked.slot.seat, card, answer_label(asked), price)


def _draws(asked: Asked) -> list[Message]:
    """The lanes move on as the cards are turned, so only the turning can tell of these.

    The lines are the whole phase's, so a further world would repeat those of the first. A takeover may yet fail.
    """
    if asked.slot.nth or asked.outcome.takeovers:
        return []
    return [line.text for line in asked.outcome.lines if line.text.key in _AFTER_PLACING]
