"""The open questions as the table sees them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from companion.games.cosmic.rules import flow, history
from companion.games.cosmic.rules.asks import Ask, Choice, nothing
from companion.games.cosmic.rules.history import State
from companion.games.cosmic.rules.labels import tell
from companion.play.protocol import Option, Prompt

MORE: Final = "more"
FEWER: Final = "fewer"
REVISE: Final = "revise"


def slot(kind: str, seat: int | None) -> str:
    return f"{kind}@{'table' if seat is None else seat}"


def slot_of(prompt: Prompt) -> str:
    """Names a question through all the small answers that build its whole one."""
    return prompt.key.partition("/")[0]


def key(state: State, kind: str, seat: int | None) -> str:
    """It changes only when this very question is answered or refolded, or when the past changes."""
    answered = sum(move.kind == kind and move.seat == seat for move in state.moves)
    folds = state.unfolded.get(slot(kind, seat), 0)
    return f"{slot(kind, seat)}/{state.position.encounter.number}.{state.rewritten}.{answered}.{folds}"


def is_unfolded(state: State, ask: Ask) -> bool:
    return state.unfolded.get(slot(ask.kind, ask.seat), 0) % 2 == 1


def open_asks(state: State) -> list[Ask]:
    move = state.move(state.revising)
    if move is None:
        return flow.asks(state.position)
    # The questions of that moment: the move's own to change it, and the others for what was forgotten.
    past = flow.asks(history.position_before(state, move.number))
    own = history.find(past, move)
    choices = (Choice("keep", tell("revise.keep"), nothing), Choice("remove", tell("revise.remove"), nothing))
    return [
        Ask(REVISE, move.seat, tell("ask.revise", answer=move.label), lambda: choices, "keep"),
        *(replace(ask, required=False, timer=None) for ask in sorted(past, key=lambda ask: ask is not own)),
    ]


def prompts(state: State) -> tuple[Prompt, ...]:
    return tuple(_prompt(state, ask) for ask in open_asks(state))


def _prompt(state: State, ask: Ask) -> Prompt:
    timer = ask.timer and replace(ask.timer, name=f"{ask.timer.name}-{state.timeouts}")
    return Prompt(
        key(state, ask.kind, ask.seat),
        ask.seat,
        # Hate picks several players' losses at once, and each is a question of its own.
        "lose" if ask.kind.startswith("lose:") else ask.kind,
        ask.text,
        tuple(_options(state, ask)),
        ask.suggested,
        ask.required,
        timer=timer,
        drafting=ask.drafting,
    )


def _options(state: State, ask: Ask) -> Iterator[Option]:
    unfolded = ask.more and is_unfolded(state, ask)
    for choice in (*ask.choices(), *(ask.more() if ask.more and unfolded else ())):
        yield Option(choice.id, choice.label, choice.warning, choice.detail, choice.keys, choice.hold, choice.odds)
    if ask.more:
        yield Option(FEWER, tell("fewer"), odds=0) if unfolded else Option(MORE, ask.more_label or tell("more"), odds=0)
