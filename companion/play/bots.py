"""A player that knows no rules: it chooses among listed options. It drives the demo and the property tests."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from companion.play.protocol import Option, Prompt

T = TypeVar("T")


class Dice(Protocol):
    """The part of `random.Random` that a bot needs."""

    def random(self) -> float: ...
    def choice(self, seq: Sequence[T], /) -> T: ...


def choose(prompts: Sequence[Prompt], dice: Dice, *, whim: float = 0.5, daring: float = 0.0) -> tuple[Prompt, Option]:
    """Leave the suggestion with probability `whim`; take up optional prompts and overrule warnings with `daring`."""
    prompt = dice.choice(prompts if dice.random() < daring else [prompt for prompt in prompts if prompt.required])
    suggested = prompt.option(prompt.suggested)
    if suggested and dice.random() >= whim:
        return prompt, suggested
    legal = [option for option in prompt.options if option.warning is None for _ in range(option.odds)]
    return prompt, dice.choice(legal if legal and dice.random() >= daring else prompt.options)
