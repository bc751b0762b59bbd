"""The twenty goals."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from companion.games.race.cards.catalogue import Set, all_sets
from companion.games.race.cards.facts import Good, Match
from companion.play.messages import Message, say

FIRST_IN_PLAY, MOST_IN_PLAY = 4, 2
FIRST_VP, MOST_VP, TIED_VP = 3, 5, 3


class Measure(Enum):
    """What a goal can count, other than cards that match."""

    CHIPS = auto()
    PRESTIGE = auto()
    GOODS = auto()
    MILITARY = auto()
    NEGATIVE_MILITARY = auto()
    KINDS = auto()
    ROWS = auto()
    SCORING_DEVELOPMENTS = auto()
    TAKEOVER_POWERS = auto()
    DISCARDS_TO_THE_LIMIT = auto()


@dataclass(frozen=True)
class Condition:
    at_least: int
    # A card counts if it fits any of the matches.
    of: Measure | tuple[Match, ...]

    @cached_property
    def cards(self) -> frozenset[str]:
        """Those that count. The second edition changes nothing that a goal looks at."""
        matches = self.of if isinstance(self.of, tuple) else ()
        return frozenset(card.id for card in all_sets(1).values() if any(match(card) for match in matches))


@dataclass(frozen=True, slots=True)
class Goal:
    name: str
    set: Set
    # It goes to the first who meet it, for good. The others go to whoever has the most.
    first: bool
    # It is met when all the conditions of any one way hold. A "most" goal has one condition.
    ways: tuple[tuple[Condition, ...], ...]

    @property
    def id(self) -> str:
        return self.name.lower().replace(" ", "-").replace("/", "-")

    @property
    def vp(self) -> int:
        return FIRST_VP if self.first else MOST_VP

    @property
    def needs(self) -> Message:
        return say(f"race.goal.{self.id}")


def _cards(at_least: int, *matches: Match) -> Condition:
    return Condition(at_least, matches)


def _first(name: str, box: Set, *conditions: Condition, otherwise: tuple[Condition, ...] = ()) -> Goal:
    return Goal(name, box, True, (conditions, otherwise) if otherwise else (conditions,))


def _most(name: str, box: Set, condition: Condition) -> Goal:
    return Goal(name, box, False, ((condition,),))


_STORM, _REBEL, _BRINK = Set.GATHERING_STORM, Set.REBEL_VS_IMPERIUM, Set.BRINK_OF_WAR
_INDUSTRY = (Match(good=Good.NOVELTY), Match(good=Good.RARE), Match(id="alien-oort-cloud-refinery"))
_ALL = (
    _first("Galactic Standard of Living", _STORM, Condition(5, Measure.CHIPS)),
    _first("System Diversity", _STORM, Condition(4, Measure.KINDS)),
    _first("Overlord Discoveries", _STORM, _cards(3, Match(keyword="alien"))),
    _first("Budget Surplus", _STORM, Condition(1, Measure.DISCARDS_TO_THE_LIMIT)),
    _first("Innovation Leader", _STORM, Condition(6, Measure.ROWS)),
    _first("Galactic Status", _STORM, Condition(1, Measure.SCORING_DEVELOPMENTS)),
    _first("Uplift Knowledge", _REBEL, _cards(3, Match(keyword="uplift"))),
    _first("Galactic Riches", _REBEL, Condition(4, Measure.GOODS)),
    _first("Expansion Leader", _REBEL, _cards(8, Match())),
    _first(
        "Peace/War Leader",
        _BRINK,
        _cards(2, Match(world=True)),
        Condition(1, Measure.NEGATIVE_MILITARY),
        otherwise=(_cards(2, Match(military=True)), Condition(1, Measure.TAKEOVER_POWERS)),
    ),
    _first("Galactic Standing", _BRINK, Condition(2, Measure.PRESTIGE), Condition(3, Measure.CHIPS)),
    _first(
        "Military Influence", _BRINK, _cards(3, Match(keyword="imperium")), otherwise=(_cards(4, Match(military=True)),)
    ),
    _most("Greatest Military", _STORM, Condition(6, Measure.MILITARY)),
    _most("Largest Industry", _STORM, _cards(3, *_INDUSTRY)),
    _most("Greatest Infrastructure", _STORM, _cards(4, Match(world=False))),
    _most("Production Leader", _STORM, _cards(4, Match(production=True))),
    _most("Research Leader", _REBEL, _cards(3, Match(row="explore"))),
    _most("Propaganda Edge", _REBEL, _cards(3, Match(military=True, keyword="rebel"))),
    _most("Galactic Prestige", _BRINK, Condition(3, Measure.PRESTIGE)),
    _most("Prosperity Lead", _BRINK, _cards(3, Match(row="consume"))),
)
GOALS = {goal.id: goal for goal in _ALL}
