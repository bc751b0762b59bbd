"""The open questions as the table sees them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.aliens import ALIENS
from companion.games.cosmic.rules import face_down, history
from companion.games.cosmic.rules.asks import Ask, Choice, nothing
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.subjects import Question, Topic
from companion.play.messages import Message, player
from companion.play.protocol import Option, Prompt

MORE: Final = "more"
FEWER: Final = "fewer"
REVISE: Final = "revise"


def heading(topic: Topic) -> Message:
    if topic.victim is not None:
        return tell("kind.lose", player=player(topic.victim))
    return ALIENS[topic.alien].title if topic.alien else tell(f"kind.{topic.kind}")


def key(state: State, topic: Topic) -> str:
    """It changes only when this very question is answered or refolded, or when the past changes."""
    answered = sum(move.topic == topic for move in state.moves)
    folds = state.unfolded.get(topic.slot, 0)
    laid = f".{card.changes}" if (card := face_down.laid(state, topic)) else ""
    return f"{topic.slot}/{state.position.encounter.number}.{state.rewritten}.{answered}.{folds}{laid}"


def is_unfolded(state: State, ask: Ask) -> bool:
    return state.unfolded.get(ask.topic.slot, 0) % 2 == 1


def open_asks(state: State) -> dict[str, Ask]:
    """By key."""
    return state.derive(_open_asks)


def _open_asks(state: State) -> dict[str, Ask]:
    asks = [*face_down.reveal_asks(state), *(face_down.as_asked(state, ask) for ask in state.asks)]
    if move := state.move(state.revising):
        # The questions of that moment: the move's own to change it, and the others for what was forgotten.
        own = history.find(asks, move)
        choices = (Choice("keep", tell("revise.keep"), nothing), Choice("remove", tell("revise.remove"), nothing))
        asks = [
            Ask(REVISE, move.topic.seat, tell("ask.revise", answer=move.label), lambda: choices, "keep"),
            *(replace(ask, required=False, timer=None) for ask in sorted(asks, key=lambda ask: ask is not own)),
        ]
    return {key(state, ask.topic): ask for ask in asks}


def prompts(state: State) -> tuple[Prompt, ...]:
    return tuple(_prompt(state, prompt_key, ask) for prompt_key, ask in open_asks(state).items())


def _prompt(state: State, prompt_key: str, ask: Ask) -> Prompt:
    secret = face_down.is_secret(state, ask)
    return Prompt(
        prompt_key,
        ask.seat,
        ask.topic.prompt_kind,
        ask.text,
        tuple(_options(state, ask)),
        ask.suggested,
        ask.required,
        secret=secret,
        answered=secret and face_down.laid(state, ask.topic) is not None,
        timer=ask.timer and replace(ask.timer, name=f"{ask.timer.name}-{state.timeouts}"),
        drafting=ask.drafting,
        subject=Question(
            ask.topic, ask.owed, ask.title or ask.text, ask.hint, ask.standing, heading(ask.topic), ask.picked
        ),
    )


def _options(state: State, ask: Ask) -> Iterator[Option]:
    unfolded = ask.more and is_unfolded(state, ask)
    series = f"{ask.topic.slot}/{state.position.encounter.number}"
    for c in (*ask.usual, *ask.rare) if unfolded else ask.usual:
        yield Option(
            c.id,
            c.label,
            c.warning,
            c.detail,
            c.keys,
            c.hold,
            c.odds,
            c.subject,
            series=series if c.repeatable else None,
        )
    if ask.more:
        yield Option(FEWER, tell("fewer"), odds=0) if unfolded else Option(MORE, ask.more_label or tell("more"), odds=0)
