"""The marks on planets that show where a suggestion takes ships from or puts them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from companion.games.cosmic.rules.prompts import slot_of
from companion.play.messages import Argument, Message
from companion.play.protocol import Option, Prompt

SIGNS: Final = {"cosmic.ships-from": "−", "cosmic.ships-from-gate": "−", "cosmic.ships-to": "+"}


@dataclass(frozen=True, slots=True)
class Mark:
    slot: str
    # None for the gate.
    planet: "Argument | None"
    seat: int
    change: str


class Marks:
    """Read from the suggestions' own words, so that the marks cannot disagree with them."""

    def __init__(self, proposals: Sequence[tuple[Prompt, Option]]) -> None:
        self._proposed = {slot_of(prompt): option for prompt, option in proposals}
        self._marks = [mark for prompt, option in proposals for mark in _read(prompt, option)]

    def on(self, planet: Argument, slot: str | None = None) -> Mark | None:
        """A planet has room for one. A map that was drawn for one question shows that question's."""
        return next((mark for mark in self._marks if mark.planet == planet and slot in (None, mark.slot)), None)

    def show(self, prompt: Prompt, option: Option) -> bool:
        """Whether the planets show all of a list of several places, so that it need not be spelt out."""
        slot = slot_of(prompt)
        if option != self._proposed.get(slot) or (option.detail or option.label).key != "cosmic.list":
            return False
        own = [mark for mark in self._marks if mark.slot == slot]
        return len(own) > 1 and all(mark.planet and self.on(mark.planet) == mark for mark in own)


def seat_in(player: Argument) -> int:
    assert isinstance(player, Message)
    return int(str(player.args["seat"]))


def _read(prompt: Prompt, option: Option) -> Iterator[Mark]:
    losing = prompt.kind == "lose"
    # Ships that were picked for a loss are already left out of their planets' counts.
    if prompt.seat is None or (losing and prompt.drafting):
        return
    seat = seat_in(prompt.text.args["player"]) if losing else prompt.seat
    for part in _parts(option.detail or option.label):
        if sign := SIGNS.get(part.key):
            yield Mark(slot_of(prompt), part.args.get("planet"), seat, f"{sign}{part.args['n']}")
        elif part.key == "cosmic.terms.colony":
            yield Mark(slot_of(prompt), part.args["planet"], seat_in(part.args["player"]), "+")


def _parts(message: Message) -> Iterator[Message]:
    yield message
    for argument in message.args.values():
        for part in argument if isinstance(argument, tuple) else ():
            if isinstance(part, Message):
                yield from _parts(part)
