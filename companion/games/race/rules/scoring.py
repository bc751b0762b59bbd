"""Scoring, for a tableau of any set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.games.race.cards.facts import Card, Good, Match, Tally
from companion.games.race.cards.goals import GOALS
from companion.games.race.cards.powers import military
from companion.games.race.rules import goals
from companion.games.race.rules.empire import Empire
from companion.play.messages import Message, say, verbatim

# Galactic Exchange, by the number of kinds among the worlds.
VP_FOR_KINDS = (0, 1, 3, 6, 10)


@dataclass(frozen=True, slots=True, kw_only=True)
class Holdings:
    """What counts beside the cards."""

    chips: int = 0
    goods: int = 0
    prestige: int = 0
    # By card, since each counts tokens of its own kind.
    orb_tokens: Mapping[str, int] = field(default_factory=dict)
    # By goal, where they are tracked.
    goals: Mapping[str, int] = field(default_factory=dict)
    # From the orb game, the invasion game, and goals that are not tracked.
    other: int = 0


@dataclass(frozen=True, slots=True)
class Item:
    source: Message
    vp: int


@dataclass(frozen=True, slots=True)
class CardBonus:
    """What one "?" card scores, item by item."""

    card: Card
    items: tuple[Item, ...]
    # Where others score it differently.
    note: Message | None = None

    @property
    def vp(self) -> int:
        return sum(item.vp for item in self.items)


@dataclass(frozen=True, slots=True)
class Score:
    chips: int
    prestige: int
    card_vp: int
    bonuses: tuple[CardBonus, ...]
    other: int
    goals: tuple[Item, ...] = ()

    @property
    def total(self) -> int:
        itemised = sum(bonus.vp for bonus in self.bonuses) + sum(goal.vp for goal in self.goals)
        return self.chips + self.prestige + self.other + self.card_vp + itemised

    @property
    def sources(self) -> tuple[Item, ...]:
        extras = (
            Item(say("race.source.goals"), sum(goal.vp for goal in self.goals)),
            Item(say("race.tally.prestige"), self.prestige),
            Item(say("race.light.other"), self.other),
        )
        return (
            Item(say("race.source.chips"), self.chips),
            Item(say("race.source.cards"), self.card_vp),
            *(Item(verbatim(bonus.card.name), bonus.vp) for bonus in self.bonuses),
            *(extra for extra in extras if extra.vp),
        )


def score(tableau: Sequence[Card], holdings: Holdings) -> Score:
    # Alien Oort Cloud Refinery is of whichever one kind scores best.
    undecided = [card for card in tableau if card.any_kind]
    if undecided:
        tableaus = ([replace(card, good=good) if card in undecided else card for card in tableau] for good in Good)
        return max((score(decided, holdings) for decided in tableaus), key=lambda found: found.total)
    bonuses = tuple(CardBonus(c, _items(c, tableau, holdings), _note(c, tableau)) for c in tableau if c.bonuses)
    won = tuple(Item(verbatim(GOALS[goal].name), vp) for goal, vp in holdings.goals.items())
    return Score(holdings.chips, holdings.prestige, sum(card.vp for card in tableau), bonuses, holdings.other, won)


def score_of(empire: Empire) -> Score:
    holdings = Holdings(
        chips=empire.chips, goods=len(empire.goods), prestige=empire.prestige, goals=goals.points(empire)
    )
    return score(empire.cards, holdings)


def _note(scorer: Card, tableau: Sequence[Card]) -> Message | None:
    loses = any(bonus.per is Tally.NEGATIVE_MILITARY for bonus in scorer.bonuses) and military(tableau) > 0
    return say("race.note.positive-military") if loses else None


def _items(scorer: Card, tableau: Sequence[Card], holdings: Holdings) -> tuple[Item, ...]:
    items, lines = [], [(bonus.per, bonus.vp) for bonus in scorer.bonuses if isinstance(bonus.per, Match)]
    for card in tableau:
        # A card scores the first line that it matches, and no other.
        for matches, vp in lines:
            if matches(card):
                items.append(Item(verbatim(card.name), vp))
                break
    for bonus in scorer.bonuses:
        if isinstance(bonus.per, Tally):
            count = _count(bonus.per, scorer, tableau, holdings)
            items.append(Item(say(f"race.tally.{bonus.per}"), bonus.vp * count))
    return tuple(item for item in items if item.vp)


def _count(tally: Tally, scorer: Card, tableau: Sequence[Card], holdings: Holdings) -> int:
    match tally:
        case Tally.MILITARY:
            return military(tableau)
        case Tally.NEGATIVE_MILITARY:
            return -military(tableau)
        case Tally.THREE_CHIPS:
            return holdings.chips // 3
        case Tally.GOODS:
            return holdings.goods
        case Tally.PRESTIGE:
            return holdings.prestige
        case Tally.KINDS:
            return VP_FOR_KINDS[len({card.good for card in tableau if card.good})]
        case Tally.ORB_TOKENS:
            return holdings.orb_tokens.get(scorer.id, 0)
