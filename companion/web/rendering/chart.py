"""Where things go in the result page's drawings."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, count

WIDTH, HEIGHT = 480, 270
LEFT, RIGHT, TOP, BOTTOM = 48, 22, 14, 34
MOST_GRID_LINES, MOST_ROUND_LABELS = 6, 10
MARKER = 14

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Chart:
    """The scores round by round."""

    # By seat.
    lines: list[list[Point]]
    markers: list[Point]
    # Each label with its place on its axis.
    scores: list[tuple[int, float]]
    rounds: list[tuple[int, float]]


def score_chart(rounds: Sequence[Sequence[int]]) -> Chart:
    low, high = min(0, *map(min, rounds)), max(1, *map(max, rounds))
    step = _step(high - low, MOST_GRID_LINES - 1)
    low, high, last = low // step * step, -(-high // step) * step, max(1, len(rounds) - 1)

    def x(number: int) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * number / last, 1)

    def y(score: int) -> float:
        return round(HEIGHT - BOTTOM - (HEIGHT - TOP - BOTTOM) * (score - low) / (high - low), 1)

    by_seat = list(zip(*rounds, strict=True))
    # Equal scores are set slightly apart, so that no line or marker hides another.
    spread = [2.0 * (seat - (len(by_seat) - 1) / 2) for seat in range(len(by_seat))]
    lines = [[(x(n), y(score) + spread[seat]) for n, score in enumerate(own)] for seat, own in enumerate(by_seat)]
    ties = [rounds[-1][:seat].count(score) for seat, score in enumerate(rounds[-1])]
    return Chart(
        lines=lines,
        markers=[(x(last) - (MARKER + 2) * ties[seat], y(own[-1])) for seat, own in enumerate(by_seat)],
        scores=[(score, y(score)) for score in range(low, high + 1, step)],
        rounds=[(n, x(n)) for n in range(0, last + 1, _step(last, MOST_ROUND_LABELS)) if n],
    )


def stacked(points: Sequence[int], longest: int) -> list[Point]:
    """The start and length of each part of a bar, in percent. Points that were lost take no room."""
    widths = [100 * max(0, part) / max(1, longest) for part in points]
    return [(round(end - width, 2), round(width, 2)) for end, width in zip(accumulate(widths), widths, strict=True)]


def _step(span: int, most: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span <= step * most))
