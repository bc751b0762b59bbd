"""Which cards exist, by edition and by set."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache
from typing import Literal

from companion.games.race.cards.facts import Card, Power
from companion.games.race.cards.sets import (
    alien_artifacts,
    base,
    brink_of_war,
    gathering_storm,
    rebel_vs_imperium,
    second_edition,
    xeno_invasion,
)
from companion.play.messages import Message, say

Edition = Literal[1, 2]
Cards = Mapping[str, Card]


class Set(StrEnum):
    BASE = "base"
    GATHERING_STORM = "gathering_storm"
    REBEL_VS_IMPERIUM = "rebel_vs_imperium"
    BRINK_OF_WAR = "brink_of_war"
    ALIEN_ARTIFACTS = "alien_artifacts"
    XENO_INVASION = "xeno_invasion"

    @property
    def label(self) -> Message:
        return say(f"race.set.{self}")

    @property
    def needs(self) -> tuple["Set", ...]:
        """The other expansions that it is played with."""
        return FIRST_ARC[: FIRST_ARC.index(self)] if self in FIRST_ARC else ()

    @property
    def most_players(self) -> int:
        return 4 if self is Set.BASE else 6 if self.has_takeovers else 5

    @property
    def has_goals(self) -> bool:
        return self in FIRST_ARC

    @property
    def has_takeovers(self) -> bool:
        return self in FIRST_ARC[1:]

    @property
    def has_side_game(self) -> bool:
        """The orb or the invasion, which is scored as one number at the end."""
        return self in (Set.ALIEN_ARTIFACTS, Set.XENO_INVASION)

    @property
    def deals_two_start_worlds(self) -> bool:
        return self not in (Set.BASE, Set.GATHERING_STORM)


EXPANSIONS = {
    Set.GATHERING_STORM: gathering_storm.CARDS,
    Set.REBEL_VS_IMPERIUM: rebel_vs_imperium.CARDS,
    Set.BRINK_OF_WAR: brink_of_war.CARDS,
    Set.ALIEN_ARTIFACTS: alien_artifacts.CARDS,
    Set.XENO_INVASION: xeno_invasion.CARDS,
}
FIRST_ARC = (Set.GATHERING_STORM, Set.REBEL_VS_IMPERIUM, Set.BRINK_OF_WAR)
# Base cards that an expansion takes out of the deck, and those of which it brings one more.
REPLACED = {"gambling-world": Set.REBEL_VS_IMPERIUM}
EXTRA_COPY = {"contact-specialist": Set.GATHERING_STORM, "research-labs": Set.REBEL_VS_IMPERIUM}

_SET_OF = {card.id: expansion for expansion, cards in EXPANSIONS.items() for card in cards}


def base_game(edition: Edition) -> Cards:
    return deck((Set.BASE,), edition)


@cache
def all_sets(edition: Edition) -> Cards:
    """The cards that can be scored."""
    extras = (*second_edition.START_WORLDS, *(card for cards in EXPANSIONS.values() for card in cards))
    return {**base_game(edition), **{card.id: card for card in extras}}


def titles() -> dict[str, str]:
    return {card.id: card.name for card in all_sets(1).values()}


def set_of(card_id: str) -> Set:
    return _SET_OF.get(card_id, Set.BASE)


def played_with(sets: Iterable[Set]) -> tuple[Set, ...]:
    """These sets and all that they need."""
    needed = {Set.BASE}.union(*((each, *each.needs) for each in sets))
    return tuple(each for each in Set if each in needed)


def fit_together(sets: Iterable[Set]) -> bool:
    """Alien Artifacts and Xeno Invasion are each played with the base game alone."""
    expansions = set(sets) - {Set.BASE}
    return len(expansions) == 1 or expansions <= set(FIRST_ARC)


def toggling(sets: Sequence[Set], changed: Set) -> list[Set]:
    """With one more, or one less. Taking one out also takes out those that need it."""
    if changed not in sets:
        return [*sets, changed]
    return [each for each in sets if each is not changed and changed not in each.needs]


@cache
def deck(sets: tuple[Set, ...], edition: Edition) -> Cards:
    """The cards of a game with these sets."""
    cards: tuple[Card, ...] = base.CARDS
    if edition == 2:
        cards = (*map(second_edition.revised, cards), *second_edition.START_WORLDS)
    cards += tuple(card for each in sets for card in EXPANSIONS.get(each, ()))
    more = (replace(card, copies=card.copies + 1) if EXTRA_COPY.get(card.id) in sets else card for card in cards)
    return {card.id: card for card in more if REPLACED.get(card.id) not in sets}


@cache
def kinds_of_power(sets: tuple[Set, ...]) -> frozenset[type[Power]]:
    return frozenset(type(power) for card in deck(sets, 1).values() for power in card.powers)


@cache
def start_worlds() -> list[str]:
    """In the order of their numbers, which decides who resolves a takeover first."""
    others = (card for cards in (base.CARDS, *EXPANSIONS.values()) for card in cards if card.start)
    return [card.id for card in (*second_edition.START_WORLDS, *others)]


@cache
def namesakes(name: str) -> tuple[str, ...]:
    """The ids of the cards that bear this name."""
    return tuple(card.id for card in all_sets(1).values() if card.name == name)


def has_namesake(card_id: str) -> bool:
    return len(namesakes(all_sets(1)[card_id].name)) > 1
