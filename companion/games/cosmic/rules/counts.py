"""Numbers that Full tracks, and that the table is asked to count at the Encounters depth."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Final

from companion.games.cosmic.rules import board, coarse, subjects
from companion.games.cosmic.rules.asks import Ask, Choice, do
from companion.games.cosmic.rules.encounter import Stage
from companion.games.cosmic.rules.events import Counting
from companion.games.cosmic.rules.labels import tell
from companion.games.cosmic.rules.places import FULL_FLEET
from companion.games.cosmic.rules.position import Position
from companion.games.cosmic.rules.power import Power, Rule, When, active
from companion.games.cosmic.rules.sides import Side
from companion.play.messages import player, verbatim

USUAL_DEFENDERS: Final = 6
# Higher numbers are listed on request, so that a pad fits a small tablet.
MOST_ON_A_PAD: Final = 30
# Until the result, the ships in an encounter can still be counted.
OPEN: Final = (Stage.LAUNCH, Stage.ALLIANCE, Stage.PLANNING, Stage.REVEAL)


@dataclass(frozen=True, slots=True)
class Count:
    """A number that a power reads off the table. Its question is the sentence `count.NAME`."""

    name: str
    read: Callable[[Position, Power], int]
    # Any number up to twice this can be given. Those above it are listed on request.
    most: int = 20

    def value(self, p: Position, me: Power) -> int:
        return self.read(p, me) if p.tracked else p.encounter.counted.get(self.name, 0)


def _numbers(values: Iterable[int], rule: Callable[[Position, int], Position]) -> list[Choice]:
    return [Choice(f"number:{n}", verbatim(n), do(rule, n), subject=subjects.Number(n)) for n in values]


def needs(
    count: Count,
    now: Callable[[Position, Power], bool] | None = None,
    when: When = active,
    *,
    when_attacks: Callable[[Position, Power], bool] = lambda p, me: True,
) -> Rule:
    """Ask for a number that is not tracked: `now`, or else once two attacks are face up and `when_attacks` holds."""

    def note(p: Position, n: int) -> Position:
        return p.with_encounter(replace(p.encounter, counted={**p.encounter.counted, count.name: n}))

    def question(p: Position, me: Power, moment: Counting) -> Ask | None:
        if count.name in p.encounter.counted:
            return None
        if not (now(p, me) if now else moment.verdict and moment.verdict.sums and when_attacks(p, me)):
            return None
        usual = range(min(count.most, MOST_ON_A_PAD) + 1)
        rare = range(usual.stop, 2 * count.most + 1)
        asked = Ask("count", me.seat, tell(f"count.{count.name}"), lambda: _numbers(usual, note), chore=True)
        return replace(asked, alien=me.id, more=lambda: _numbers(rare, note), completes_totals=True)

    return Rule(Counting, question, when)


def asks(p: Position) -> Iterator[Ask]:
    """What the board would have told of the target planet."""
    encounter = p.encounter
    if p.tracked or encounter.target is None or encounter.defense is None:
        return
    if encounter.stage in OPEN and coarse.DEFENDERS not in encounter.counted:
        yield _defenders(p, encounter.defense, encounter.target)
    if encounter.stage in OPEN or encounter.resolved_in:
        for seat, fleet in encounter.fleets.items():
            undecided = fleet.side is Side.OFFENSE and seat not in encounter.residents
            if undecided and coarse.could_be_on(p, seat, encounter.target):
                yield _resident(p, seat, encounter.target)


def _defenders(p: Position, seat: int, target: str) -> Ask:
    present = board.ships(p, seat, target)
    most = present + board.ships(p, seat, board.pool(p, seat))

    def sizes(values: Iterable[int]) -> list[Choice]:
        return [
            Choice(f"ships:{n}", tell("ships", n=n), do(coarse.defend, n), subject=subjects.Number(n))
            for n in values
            if n <= (most if present else 0)
        ]

    return Ask(
        coarse.DEFENDERS,
        seat,
        tell("ask.defenders", player=player(seat)),
        lambda: sizes(range(USUAL_DEFENDERS + 1)),
        f"ships:{min(present, FULL_FLEET)}",
        required=p.encounter.stage in (Stage.LAUNCH, Stage.ALLIANCE),
        more=lambda: sizes(range(USUAL_DEFENDERS + 1, most + 1)),
        chore=True,
    )


def _resident(p: Position, seat: int, target: str) -> Ask:
    there = Choice("there", tell("resident"), do(coarse.reside, seat, target), before=p.encounter.resolved_in)
    text = tell("ask.resident", player=player(seat))
    return Ask("resident", seat, text, lambda: [there], required=False, chore=True, standing=True)
