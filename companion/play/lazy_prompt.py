"""A prompt with so many options that they are listed only when someone reads them."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.play.protocol import Option, Prompt


@dataclass(frozen=True, slots=True)
class LazyOptions:
    listed: Callable[[], tuple[Option, ...]]
    # Finds one by its id, without listing the others.
    find: Callable[[str | None], Option | None]


class _Options:
    """The field is read as a tuple, like any prompt's. So `replace` hands it one."""

    def __get__(self, prompt: "LazyPrompt | None", _kind: type) -> tuple[Option, ...]:
        if prompt is None:
            raise AttributeError("The field has no default.")
        given: tuple[Option, ...] | LazyOptions = vars(prompt)["options"]
        return given.listed() if isinstance(given, LazyOptions) else given

    def __set__(self, prompt: "LazyPrompt", given: tuple[Option, ...] | LazyOptions) -> None:
        vars(prompt)["options"] = given


@dataclass(frozen=True)
class LazyPrompt(Prompt):
    """None of its options has keys."""

    options: _Options = _Options()

    def _listed(self, choice: str | None) -> Option | None:
        given = vars(self)["options"]
        return given.find(choice) if isinstance(given, LazyOptions) else super()._listed(choice)

    @property
    def keyed(self) -> list[Option]:
        return []
