"""What a player is scored by, and what the score still depends on. Where no phases are played, the player enters it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from companion.games.race.cards.card_list import Named
from companion.games.race.cards.catalogue import (
    Cards,
    Edition,
    Set,
    all_sets,
    deck,
    has_namesake,
    namesakes,
    played_with,
    set_of,
)
from companion.games.race.cards.facts import Card, Tally
from companion.games.race.rules import goals, scoring
from companion.games.race.rules.empire import Empire


@dataclass(frozen=True, slots=True)
class Entry:
    """None stands for what nobody has said. It counts as 0."""

    cards: tuple[str, ...] = ()
    # Those that were told apart from another card of their name.
    certain: tuple[str, ...] = ()
    # The names of cards that were taken out, which a photo must not bring back.
    struck: tuple[str, ...] = ()
    start_world: str | None = None
    chips: int = 0
    other: int = 0
    prestige: int | None = None
    goods: int | None = None
    orb_tokens: Mapping[str, int] = field(default_factory=dict)
    # Cards in hand plus goods.
    tiebreak: int | None = None
    done: bool = False
    # The start world where it is tracked, even if it has been given up or lost since.
    home: str | None = None
    # The VP of each goal, where they are tracked.
    goals: Mapping[str, int] = field(default_factory=dict)
    # When the game dropped to a lighter depth. It counts until the player says how much there is now.
    last_tracked_prestige: int = 0

    @property
    def names(self) -> list[str]:
        return [all_sets(1)[card].name for card in self.cards]

    def filled_in(self, empire: Empire) -> "Entry":
        """With all that is known of an empire whose phases were played."""
        cards, held = empire.tableau, len(empire.goods)
        start = next((card.id for card in empire.cards if card.start), None)
        known = replace(self, cards=cards, certain=cards, start_world=start, chips=empire.chips, goods=held)
        known = replace(known, home=empire.home, prestige=empire.prestige, goals=goals.points(empire))
        return replace(known, tiebreak=empire.hand + held, done=True)

    def adding(self, found: Iterable[Named]) -> "Entry":
        """A tableau holds a card only once, so a list may repeat what a photo has shown."""
        cards = dict(zip(self.names, self.cards, strict=True))
        certain = set(self.certain)
        for named in found:
            if named.certain or named.card.name not in cards:
                cards[named.card.name] = named.card.id
            if named.certain and has_namesake(named.card.id):
                certain.add(named.card.id)
        kept = tuple(cards.values())
        return replace(self, cards=kept, certain=tuple(card for card in kept if card in certain))

    def reopened(self) -> "Entry":
        """For a game that goes on after all. What was counted for its end will have changed by the real one."""
        other = self.other + sum(self.goals.values())
        untracked = replace(self, home=None, goals={}, other=other)
        return replace(untracked, done=False, prestige=None, goods=None, orb_tokens={}, tiebreak=None)

    def without(self, card: Card) -> "Entry":
        gone = namesakes(card.name)
        return replace(
            self,
            cards=tuple(other for other in self.cards if other not in gone),
            certain=tuple(other for other in self.certain if other not in gone),
            struck=tuple(dict.fromkeys((*self.struck, card.name))),
        )


@dataclass(frozen=True, slots=True)
class Mix:
    """The sets that a game was played with."""

    edition: Edition
    chosen: tuple[Set, ...]
    # With those that the cards on the table give away.
    evident: tuple[Set, ...]

    @classmethod
    def of(cls, edition: Edition, sets: Iterable[Set], entries: Iterable[Entry] = ()) -> "Mix":
        chosen = played_with(sets)
        telling = {set_of(card) for entry in entries for card in entry.cards if not has_namesake(card)}
        return cls(edition, chosen, played_with((*chosen, *telling)))

    @property
    def deck(self) -> Cards:
        return deck(self.evident, self.edition)


class Needed(StrEnum):
    WHICH_CARD = "which-card"
    PRESTIGE = "prestige"
    GOODS = "goods"
    ORB_TOKENS = "orb-tokens"
    TIEBREAK = "tiebreak"


@dataclass(frozen=True, slots=True)
class Need:
    """Something beside cards and chips that changes the result."""

    topic: Needed
    # The card that makes it matter.
    card: Card | None = None
    given: int | None = None


def readings(entry: Entry, card_id: str, mix: Mix) -> list[Card]:
    """The cards that an entered one can be, the likeliest first."""
    cards = all_sets(mix.edition)
    if card_id in entry.certain or not has_namesake(card_id):
        return [cards[card_id]]
    alike = sorted(namesakes(cards[card_id].name), key=lambda other: other != card_id)
    for sets in (mix.chosen, mix.evident):
        alike = [other for other in alike if other in deck(sets, mix.edition)] or alike
    return [cards[other] for other in alike]


def tableau(entry: Entry, mix: Mix) -> list[Card]:
    return [readings(entry, card, mix)[0] for card in entry.cards]


def score(entry: Entry, mix: Mix) -> scoring.Score:
    holdings = scoring.Holdings(
        chips=entry.chips,
        goods=entry.goods or 0,
        prestige=entry.last_tracked_prestige if entry.prestige is None else entry.prestige,
        orb_tokens=entry.orb_tokens,
        goals=entry.goals,
        other=entry.other,
    )
    return scoring.score(tableau(entry, mix), holdings)


def totals_by_reading(entry: Entry, card: Card, mix: Mix) -> dict[Card, int]:
    return {other: score(entry.adding([Named(other, True)]), mix).total for other in readings(entry, card.id, mix)}


def worlds_for_goods(cards: Iterable[Card]) -> list[Card]:
    """Tranship Point holds goods, though it is neither a windfall nor a production world."""
    return [card for card in cards if card.good or card.holds_goods]


def needs(entry: Entry, mix: Mix) -> Iterator[Need]:
    cards = tableau(entry, mix)
    for card in cards:
        if len(readings(entry, card.id, mix)) > 1 and len(set(totals_by_reading(entry, card, mix).values())) > 1:
            yield Need(Needed.WHICH_CARD, card)
    if Set.BRINK_OF_WAR in mix.evident or entry.prestige:
        yield Need(Needed.PRESTIGE, given=entry.prestige)
    for card in cards:
        counted = {bonus.per for bonus in card.bonuses}
        if Tally.GOODS in counted and worlds_for_goods(cards):
            yield Need(Needed.GOODS, card, entry.goods)
        if Tally.ORB_TOKENS in counted:
            yield Need(Needed.ORB_TOKENS, card, entry.orb_tokens.get(card.id))


def start_world(entry: Entry, mix: Mix) -> Card | None:
    """Start worlds that nobody was dealt join the deck, so of two it is not known which came first."""
    if entry.home:
        return all_sets(mix.edition)[entry.home]
    starts = [card for card in tableau(entry, mix) if card.start]
    return starts[0] if len(starts) == 1 else next((card for card in starts if card.id == entry.start_world), None)
