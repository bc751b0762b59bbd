"""Cards that are laid face down. They are kept beside the moves, so nothing that is worked out can depend on them."""

from dataclasses import replace
from typing import Final

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import powers, subjects
from companion.games.cosmic.rules.alien import Timing
from companion.games.cosmic.rules.asks import Ask, Choice, nothing
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.history import Laid, State
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.subjects import Topic
from companion.play.messages import Message, clauses

CARD: Final = "encounter-card"
# In the order in which they are turned up.
KINDS: Final = ("kicker", CARD)
BEFORE_THE_REVEAL: Final = (Stage.LAUNCH, Stage.ALLIANCE, Stage.PLANNING)
REVEAL: Final = "reveal"
SWAPPED: Final = "swapped"
TAKE_BACK: Final = Choice("take-back", tell("face-down.take-back"), nothing, odds=0)


def is_secret(state: State, ask: Ask) -> bool:
    p = state.position
    return p.face_down and ask.kind in KINDS and state.revising is None and p.encounter.stage in BEFORE_THE_REVEAL


def is_hidden(state: State, ask: Ask, choice: Choice) -> bool:
    """Having no encounter card is said aloud."""
    return is_secret(state, ask) and (
        ask.kind != CARD or choice is TAKE_BACK or isinstance(choice.subject, subjects.Card)
    )


def laid(state: State, topic: Topic) -> Laid | None:
    return next((card for card in state.laid if card.topic == topic), None)


def as_asked(state: State, ask: Ask) -> Ask:
    """Every choice is listed at once, since asking for the rare ones would give the card away."""
    if not is_secret(state, ask):
        return ask
    is_in = laid(state, ask.topic) is not None
    choices = (*ask.unfolded, TAKE_BACK) if is_in else ask.unfolded
    return replace(ask, choices=lambda: choices, more=None, required=ask.required and not is_in)


def lay(state: State, ask: Ask, choice: Choice, *, unseen: bool) -> State:
    others = tuple(card for card in state.laid if card.topic != ask.topic)
    old = laid(state, ask.topic)
    new = Laid(ask.topic, choice.id, choice.label, old.changes + 1 if old else 0, unseen)
    return state.with_laid(others if choice is TAKE_BACK else (*others, new))


def all_in(state: State) -> bool:
    wanted = [ask.topic for ask in state.asks if ask.kind == CARD and is_secret(state, ask)]
    return bool(wanted) and all(laid(state, topic) for topic in wanted)


def may_swap(state: State) -> bool:
    p = state.position
    able = (me for me in powers.in_play(p) if me.on and me.in_role)
    return not p.encounter.cards and any(ALIENS[me.id].exchanges_cards for me in able)


def may_bluff(state: State) -> bool:
    """Turning the cards up would give a bluff away, whoever enters the last of them."""
    able = (me for me in powers.in_play(state.position) if me.on and me.in_role and ALIENS[me.id].bluffs)
    return any((card := laid(state, Topic(CARD, me.seat))) and card.unseen for me in able)


def held_up(state: State) -> bool:
    """A power may still be called while the cards lie face down, so the table says when they are turned up."""
    able = (me for me in powers.in_play(state.position) if me.on and me.in_role and not me.mandatory)
    asking = {ask.alien for ask in state.asks}
    # One that is played from its sheet asks nothing, and one that adds a hidden card is entered after the reveal.
    unspoken = (me for me in able if not me.rules or me.id in asking)
    due = any(Timing.BEFORE_REVEAL in ALIENS[me.id].moments for me in unspoken)
    return due or any(ask.alien and not ask.standing for ask in state.asks)


def reveal_asks(state: State) -> list[Ask]:
    if not all_in(state):
        return []
    choices = [Choice(REVEAL, tell("face-down.reveal"), nothing)]
    if may_swap(state):
        choices.append(Choice(SWAPPED, tell("face-down.swapped"), nothing))
    question = tell("ask.reveal-bluff") if may_bluff(state) else tell("ask.reveal")
    return [Ask(REVEAL, None, question, lambda: choices, REVEAL)]


def turned_up(state: State, *, swapped: bool) -> list[Laid]:
    """What was laid, for the side that then shows it. Kickers stay where they are."""
    encounter = state.position.encounter
    return [
        replace(card, topic=Topic(CARD, encounter.opponent(seat))) if swapped and kind == CARD else card
        for kind in KINDS
        for seat in encounter.main_players
        if (card := laid(state, Topic(kind, seat)))
    ]


def withdraw(state: State, seat: int) -> State:
    kept = tuple(card for card in state.laid if card.topic.seat != seat)
    return state if kept == state.laid else replace(state, laid=kept)


def secret(state: State, seat: int) -> Message | None:
    own = [card.label for card in state.laid if card.topic.seat == seat]
    return clauses(own) if own else None
