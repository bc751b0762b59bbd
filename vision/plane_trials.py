"""Find the table's plane where hardly a card is whole: the right plane is the one on which the headers fit best."""

from dataclasses import dataclass

from vision import quads
from vision.arrays import Array
from vision.headers import End, Header, HeaderFinder
from vision.photo import Photo
from vision.plane import Plane
from vision.quads import Quad

_REFINEMENTS = 2
_ENOUGH_WHOLE = 6  # with fewer, the cards that show one side are measured too
_WORTHLESS = 0.45  # a header's score


@dataclass(frozen=True, slots=True)
class _Trial:
    plane: Plane
    headers: list[Header]

    @property
    def worth(self) -> float:
        """A right end fits almost as well at any width, so it counts for little."""
        return sum((each.score - _WORTHLESS) ** 2 * (1 if each.end is End.LEFT else 0.1) for each in self.headers)


def likeliest_plane(photo: Photo, finder: HeaderFinder, edges: Array, cards: list[Quad]) -> Plane | None:
    """`cards` were fitted by their frames alone, and any of them may be askew."""
    first = finder.first(photo, edges)
    width, height = finder.template.layout.size
    widths = [width / height * quads.height(card) / quads.width(card) for card in cards]
    from_above = [quads.part(card, 0, 0, full, 1) for card, full in zip(cards, widths, strict=True) if full > 1.05]
    starts = [([card], True) for card in (*cards, *from_above[:1], first) if card is not None]
    if cards:
        starts.append((cards, False))
    trials = (_tried(photo, finder, edges, seeds, level=level) for seeds, level in starts)
    best = max(trials, key=lambda trial: trial.worth, default=None)
    if best is None:
        return None
    for _ in range(_REFINEMENTS):
        whole = [header.quad for header in best.headers if header.whole]
        if len(whole) < _ENOUGH_WHOLE:
            whole = [quad for header in best.headers if (quad := finder.measured(photo, header)) is not None]
        if len(whole) < 2 or (refined := _tried(photo, finder, edges, whole, level=False)).worth <= best.worth:
            break
        best = refined
    return best.plane


def _tried(photo: Photo, finder: HeaderFinder, edges: Array, seeds: list[Quad], *, level: bool) -> _Trial:
    trial = _Trial(Plane(finder.template.layout.size, seeds, level=level), [])

    def taken(header: Header) -> bool:
        return bool(quads.around(header.shown, [other.shown for other in trial.headers]))

    for header in finder.find(photo, trial.plane, edges, taken):
        if header.certain:
            trial.headers.append(header)
    return trial
