"""The options of one play in Settle: which ways are listed, and how an id spells one.

An id is a world's for the likeliest way to place it, or `world:how+...` for another. Its parts are what is given up
(see `spending`), and `by=CARD`, `with=CARD`, `from=SEAT` and `replaces=WORLD`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product

from companion.games.race.cards.expansion_powers import PlaceTopCard, ReplaceWorld, SpendGoodToSettle
from companion.games.race.cards.facts import Card
from companion.games.race.rules.empire import total
from companion.games.race.rules.phases.appeal import Taste
from companion.games.race.rules.phases.placing import listed
from companion.games.race.rules.phases.spending import MOST_BOOSTS, NOTHING, Outlay
from companion.games.race.rules.phases.ways import Plays, Way, named
from companion.games.race.rules.subjects import NO_EXTRA, PASS, Extra, How, Placement, Subject
from companion.games.race.rules.turn import NONE, CardChoices, Offer, Topic
from companion.play.messages import clauses, verbatim
from companion.play.protocol import Option

TOP_CARD = "top-card"
# Of the ways to add just enough military, these few are listed for each world. The chosen world has more.
CHEAPEST_BOOSTS = 3


@dataclass(frozen=True)
class WorldChoices(CardChoices):
    plays: Plays
    elsewhere: Counter[str]

    @property
    def suggested(self) -> Placement:
        """Turning up the top card costs nothing, and most often it goes into the hand."""
        turning = (card for card, power in self.plays.allowances.items() if isinstance(power, PlaceTopCard))
        return next((Placement(None, by=card) for card in turning), PASS)

    def options(self) -> tuple[Option, ...]:
        turn, play = self.plays.means.turn, (self.plays.made, self.plays.means.now)
        return self._listed(turn.offers_for(play, lambda: self._from_hand(turn.deck.values())))

    def options_with(self, card: str | None) -> tuple[Option, ...]:
        deck = self.plays.means.turn.deck
        return self._listed(self._from_hand([deck[card]]) if card and card in deck else ())

    def _listed(self, from_hand: Iterable[Offer]) -> tuple[Option, ...]:
        kept, offers = self.suggested, (*from_hand, *self._takeover_offers)
        passing, *others = listed(named(PASS, further=bool(self.plays.made)), offers, self.elsewhere)
        return (passing, *([] if kept == PASS else [Option(TOP_CARD, named(kept), subject=kept)]), *others)

    def read(self, choice: str) -> Placement | None:
        if choice in (NONE, TOP_CARD):
            return PASS if choice == NONE else None if self.suggested == PASS else self.suggested
        name, _, spelt = choice.partition(":")
        world = self.plays.means.turn.deck.get(name)
        if world is None or not world.world:
            return None
        way = self.plays.way(self._parsed(world, spelt)) if spelt else next(iter(self._ways(world)), None)
        return way.placement if way else None

    def spell(self, subject: Subject) -> str | None:
        if not isinstance(subject, Placement):
            return None
        if subject.card is None:
            return NONE if subject == PASS else TOP_CARD if subject == self.suggested else None
        likeliest = self.read(subject.card)
        if likeliest and (likeliest == subject or subject.how is None):
            return subject.card
        return self._id(subject) if self.plays.way(subject) else None

    def _id(self, play: Placement) -> str:
        discards = list(play.discards)
        for card in self.plays.implied(play):
            discards.remove(card)
        facts = {"by": play.by, "with": play.power, "from": play.owner, "replaces": play.replaces}
        parts = [f"{name}={value}" for name, value in facts.items() if value is not None]
        return f"{play.card}:{'+'.join([str(play.how), *parts, *Outlay(tuple(discards), play.extra).parts])}"

    def _parsed(self, world: Card, spelt: str) -> Placement | None:
        how, *parts = spelt.split("+")
        told = [part for part in parts if part.partition("=")[0] in ("by", "with", "from", "replaces")]
        facts = {name: value for name, _, value in (part.partition("=") for part in told)}
        seats: dict[str | None, int | None] = {None: None, **{str(seat): seat for seat in range(len(self.plays.table))}}
        if how not in tuple(How) or facts.get("from") not in seats:
            return None
        by, power, owner = facts.get("by"), facts.get("with"), seats[facts.get("from")]
        play = Placement(world.id, How(how), by=by, power=power, owner=owner, replaces=facts.get("replaces"))
        return _adding(self._whole(play), Outlay.read([part for part in parts if part not in told]))

    def _whole(self, play: Placement) -> Placement:
        """With the cards that give themselves up for it."""
        implied = self.plays.implied(play)
        return _adding(play, Outlay(tuple(implied))) if implied else play

    @cached_property
    def _taste(self) -> Taste:
        return Taste(self.plays.means.turn.empire)

    def _offer(self, way: Way, choice: str, rank: int) -> Offer:
        play, means = way.placement, self.plays.means
        world, detail = means.turn.deck[str(play.card)], clauses([line.text for line in way.lines])
        option = Option(choice, verbatim(world.name), way.warning, detail, subject=play)
        if way.warning:
            return Offer(world, option, 0)
        # What is given up is part of the price, and so is passing over a better way.
        given_up = 0 if way.means is means else means.sacrifice(Outlay(play.discards, play.extra))
        return Offer(
            world, option, self._taste.appeal(world, way.pay + given_up + rank * world.cost + way.odds_against)
        )

    def _from_hand(self, cards: Iterable[Card]) -> Iterator[Offer]:
        turn = self.plays.means.turn
        chosen = self.plays.way(turn.standing(Topic.SETTLE, len(self.plays.made)))
        for world in cards:
            ways = self._ways(world) if world.world else []
            likeliest = bool(ways)
            if chosen and chosen.placement.card == world.id and chosen.placement.how is not How.TAKEOVER:
                ways = list({way.placement: way for way in (*ways, chosen, *self._variations(chosen, world))}.values())
            for rank, way in enumerate(ways):
                yield self._offer(way, world.id if likeliest and not rank else self._id(way.placement), rank)

    def _ways(self, world: Card) -> list[Way]:
        """From the hand. Legal ways come first, and among them those that give up least, and then gain most."""
        ways = [way for by in self.plays.allowances for way in self._ways_by(world, by)]
        if len(ways) > 1:
            ways.sort(key=self._reluctance)
        return ways

    def _reluctance(self, way: Way) -> tuple[bool, int, bool, float, int]:
        play, extra = way.placement, way.placement.extra
        cards = way.pay + (0 if extra is NO_EXTRA else self.plays.means.sacrifice(Outlay(extra=extra)))
        return bool(way.warning), len(play.given_up), bool(extra.goods or extra.prestige), cards, -total(way.prestige)

    def _ways_by(self, world: Card, by: str | None) -> list[Way]:
        hows, power, ways = self.plays.hows(by), self.plays.allowances[by], list[Way]()
        if How.CONQUER in hows and (world.military or self.plays.conquering):
            for bare in self._legal(self._aided(Placement(world.id, How.CONQUER, by=by), world)):
                ways += (bare, *self._boosted(bare, world))
        if How.PAY in hows and (not world.military or self.plays.buyers):
            play = Placement(world.id, How.PAY_FOR_MILITARY if world.military else How.PAY, by=by)
            if full_price := self.plays.way(play):
                ways += (full_price, *self._legal(_adding(play, outlay) for outlay in self._bargains))
        if How.FREE in hows:
            ways += self._legal([self._whole(Placement(world.id, How.FREE, by=by))])
        if isinstance(power, ReplaceWorld):
            olds = (old for old in self.plays.replaceable if power.allows(old, world))
            ways += self._legal(Placement(world.id, How.REPLACE, by=by, replaces=old.id) for old in olds)
        return ways

    def _legal(self, plays: Iterable[Placement]) -> list[Way]:
        return [way for way in map(self.plays.way, plays) if way]

    def _aided(self, play: Placement, world: Card) -> list[Placement]:
        """A non-military world can only be attacked by giving up a card that allows it."""
        play = self._whole(play)
        return [play] if world.military else [_adding(play, Outlay((card,))) for card in self.plays.conquering]

    @cached_property
    def _bargains(self) -> list[Outlay]:
        means = self.plays.means
        goods = filter(None, means.goods_to_spend(means.unused(SpendGoodToSettle)))
        return [*(Outlay(extra=Extra(goods=spent)) for spent in goods), *(Outlay((ship,)) for ship in self.plays.ships)]

    def _boosted(self, bare: Way, world: Card) -> list[Way]:
        boosts = self.plays.means.boosts(world)[1:]
        if not boosts:
            return []
        military, needed = self.plays.conquest(bare.means, bare.placement, world)
        short = needed - total(military)
        enough = (boost for boost in boosts if boost.amount - boost.smallest < short <= boost.amount)
        tactics = (boost for boost in boosts if boost.outlay.extra == NO_EXTRA and world.military)
        outlays = dict.fromkeys(boost.outlay for boost in (*tactics, *islice(enough, CHEAPEST_BOOSTS)))
        return self._legal(_adding(bare.placement, outlay) for outlay in outlays)

    def _variations(self, chosen: Way, world: Card) -> list[Way]:
        """For the world that was chosen: other goods, and more military than it needs."""
        play, means = chosen.placement, self.plays.means
        plays = [
            replace(play, extra=other.extra) for other in means.with_other_goods(Outlay(play.discards, play.extra))
        ]
        if play.how is How.CONQUER:
            kept = tuple(card for card in play.discards if card not in self.plays.tactics)
            bare = replace(play, discards=kept, extra=NO_EXTRA)
            plays += (_adding(bare, boost.outlay) for boost in means.boosts(world)[:MOST_BOOSTS])
        return self._legal(plays)

    @cached_property
    def _takeover_offers(self) -> list[Offer]:
        return [self._offer(way, self._id(way.placement), 0) for way in self._takeovers()]

    def _takeovers(self) -> Iterator[Way]:
        plays = self.plays
        allowing = [by for by in plays.allowances if How.TAKEOVER in plays.hows(by)]
        rivals = [(owner, turn) for owner, turn in enumerate(plays.table) if owner != plays.seat]
        for (card, _), by, (owner, turn) in product(plays.attackers, allowing, rivals):
            for world in (world for world in turn.empire.cards if world.world):
                play = Placement(world.id, How.TAKEOVER, by=by, power=card.id, owner=owner)
                yield from self._legal(self._aided(play, world))


def _adding(play: Placement, outlay: Outlay) -> Placement:
    if outlay == NOTHING:
        return play
    discards = tuple(sorted((*play.discards, *outlay.discards)))
    return Placement(play.card, play.how, discards, outlay.extra, play.by, play.power, play.owner, play.replaces)
