"""A question together with what each answer does, so that no rule is written twice."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeAlias

from companion.games.cosmic.rules.labels import place_id, place_name
from companion.games.cosmic.rules.position import Position
from companion.play.messages import Message, player
from companion.play.protocol import Timer

P = ParamSpec("P")

Effect: TypeAlias = Callable[[Position], Position]


def do(rule: Callable[Concatenate[Position, P], Position], /, *args: P.args, **kwargs: P.kwargs) -> Effect:
    return lambda p: rule(p, *args, **kwargs)


def nothing(p: Position) -> Position:
    return p


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    label: Message
    effect: Effect
    warning: Message | None = None
    detail: Message | None = None
    keys: tuple[int, ...] = ()
    hold: bool = False
    odds: int = 1
    # What is left of it if a later card cancels it.
    fizzle: Effect = nothing
    # The earlier moves that it cancels.
    cancels: tuple[int, ...] = ()
    # It is entered late, and belongs just before or after this move.
    before: int | None = None
    after: int | None = None


# Built on demand: replaying an encounter looks into only one question at each step.
Choices: TypeAlias = Callable[[], Iterable[Choice]]


@dataclass(frozen=True, slots=True)
class Ask:
    """A seat has at most one question of each kind open."""

    kind: str
    seat: int | None
    text: Message
    choices: Choices
    suggested: str | None = None
    required: bool = True
    drafting: bool = False
    # Rare choices, listed only on request.
    more: Choices | None = None
    more_label: Message | None = None
    timer: Timer | None = None
    timeout: Effect = nothing
    # A phase's question is put off while ships are owed or a mandatory power is unanswered.
    waits: bool = True
    # Book-keeping: a card that cancels what came before it is still on time.
    chore: bool = False
    # The seat whose power an answer uses, and whether it carries on that power's last use.
    power: int | None = None
    continues: bool = False
    # The question belongs to the next stage, and this takes play there.
    advance: Effect = nothing
    # Going there cuts short a fleet whose ships are still being picked.
    hasty: bool = False

    def find(self, choice: str) -> Choice | None:
        listed = next((found for found in self.choices() if found.id == choice), None)
        if listed is None and self.more:
            return next((found for found in self.more() if found.id == choice), None)
        return listed


def each_place(p: Position, places: Iterable[str], effect: Callable[[str], Effect]) -> list[Choice]:
    return [Choice(place_id(place), place_name(p, place), effect(place)) for place in places]


def each_player(seats: Iterable[int], effect: Callable[[int], Effect]) -> list[Choice]:
    return [Choice(f"player:{seat}", player(seat), effect(seat)) for seat in seats]
