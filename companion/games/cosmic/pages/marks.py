"""The marks on planets that show where a suggestion takes ships from or puts them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from companion.games.cosmic.rules import subjects
from companion.games.cosmic.rules.position import GATE
from companion.play.protocol import Option


@dataclass(frozen=True, slots=True)
class Mark:
    slot: str
    place: str
    seat: int
    change: str


class Marks:
    def __init__(self, proposed: Mapping[str, Option]) -> None:
        """From the option that is proposed for each question, by the question's slot."""
        self._proposed = proposed
        self._marks = [mark for slot, option in proposed.items() for mark in _marks(slot, option.subject)]

    def on(self, planet: str, slot: str | None = None) -> Mark | None:
        """A planet has room for one. A map that was drawn for one question shows that question's."""
        return next((mark for mark in self._marks if mark.place == planet and slot in (None, mark.slot)), None)

    def show_all(self, slot: str, option: Option) -> bool:
        """Whether the planets show each of an option's several places, so that they need not be spelt out."""
        if option != self._proposed.get(slot):
            return False
        own = [mark for mark in self._marks if mark.slot == slot]
        return len(own) > 1 and all(mark.place != GATE and self.on(mark.place) == mark for mark in own)


def _marks(slot: str, subject: object) -> Iterator[Mark]:
    match subject:
        case subjects.Ships(seat, places, arriving):
            for place, n in Counter(places).items():
                yield Mark(slot, place, seat, f"+{n}" if arriving else f"−{n}")
        case subjects.Fleet(ships=ships):
            yield from _marks(slot, ships)
        case subjects.Deal(terms):
            for seat, planet in terms.colonies.items():
                yield Mark(slot, planet, seat, "+")
