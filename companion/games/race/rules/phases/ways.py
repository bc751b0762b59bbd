"""The ways to make one play in Settle.

An option's id is a world's for the likeliest way to place it, or `world:how+...` for another. Its parts are what is
given up (see `spending`), and `by=CARD`, `with=CARD`, `from=SEAT` and `replaces=WORLD`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from companion.games.race.cards.catalogue import all_sets
from companion.games.race.cards.expansion_powers import (
    REBEL_MILITARY_WORLD,
    ConquerWithLeftovers,
    DiscardForFreeWorld,
    DiscardForSecondConquest,
    DiscardToConquer,
    FurtherPlay,
    PlaceTopCard,
    ReplaceWorld,
    SecondWorld,
    SpendGoodToSettle,
    TakeOver,
    Target,
)
from companion.games.race.cards.facts import Card, Good
from companion.games.race.cards.powers import (
    DiscardForMilitary,
    DiscardToSettleFree,
    Figure,
    Military,
    PayForMilitary,
)
from companion.games.race.rules.empire import Term, total
from companion.games.race.rules.phases.appeal import Taste
from companion.games.race.rules.phases.placing import Offer, listed, payment, price
from companion.games.race.rules.phases.spending import NOTHING, Means, Outlay, lacking_prestige
from companion.games.race.rules.subjects import PASS, Extra, How, Placement, Subject
from companion.games.race.rules.turn import NONE, Line, Topic, Turn, summed, too_few
from companion.play.messages import Message, clauses, player, say, verbatim
from companion.play.protocol import Option

TOP_CARD = "top-card"
# Of the ways to add just enough military, these few are listed for each world. The chosen world has more.
CHEAPEST_BOOSTS, MOST_BOOSTS = 3, 30
_USUAL = frozenset({How.PAY, How.CONQUER, How.PAY_FOR_MILITARY, How.TAKEOVER})
_HOWS: dict[type[FurtherPlay], frozenset[How]] = {
    SecondWorld: _USUAL,
    DiscardForSecondConquest: frozenset({How.CONQUER}),
    ConquerWithLeftovers: frozenset({How.CONQUER}),
    DiscardForFreeWorld: frozenset({How.FREE}),
    PlaceTopCard: frozenset({How.FREE}),
    ReplaceWorld: frozenset({How.REPLACE}),
}
_DISCARDING = (DiscardForSecondConquest, DiscardForFreeWorld)


class Way(NamedTuple):
    placement: Placement
    # Once all but the payment has been given up.
    means: Means
    lines: tuple[Line, ...]
    pay: int = 0
    warning: Message | None = None
    # What this way gains, beside what any world does.
    prestige: tuple[Term, ...] = ()
    # The power that allows it, if it is a further play.
    allowed_by: FurtherPlay | None = None


def attack(means: Means, world: Card, card: Card, power: TakeOver) -> list[Term]:
    rebels = power.per_rebel_world * sum(map(REBEL_MILITARY_WORLD, means.turn.empire.cards))
    return [*means.military(world), (card.name, rebels)]


def defense(means: Means, world: Card) -> list[Term]:
    return [(world.name, world.cost), *means.military(world), *means.turn.empire.terms(Figure.TAKEOVER_DEFENSE)]


@dataclass(frozen=True)
class Plays:
    """What a seat can do with its first play, or with one after those that it has `made`."""

    means: Means
    seat: int
    table: Sequence[Turn]
    elsewhere: Counter[str]
    made: tuple[Placement, ...] = ()

    @cached_property
    def allowances(self) -> dict[str | None, FurtherPlay | None]:
        """The cards that allow a play now. The first play needs none."""
        if not self.made:
            return {None: None}
        powers = self.means.unused(FurtherPlay)
        return {card.id: power for card, power in powers if self._allows(card, power, self.made[0])}

    def _allows(self, card: Card, power: FurtherPlay, first: Placement) -> bool:
        match power:
            case DiscardForFreeWorld():
                return card.id in self.means.now.tableau
            case DiscardForSecondConquest():
                return first.card is not None and card.id in self.means.now.tableau
            case ConquerWithLeftovers():
                return first.how is How.CONQUER
            case PlaceTopCard():
                return first.card is None
            case ReplaceWorld():
                return bool(self._replaceable)
        return first.card is not None

    @property
    def suggested(self) -> Placement:
        """Turning up the top card costs nothing, and most often it goes into the hand."""
        turning = (card for card, power in self.allowances.items() if isinstance(power, PlaceTopCard))
        return next((Placement(None, by=card) for card in turning), PASS)

    def options(self) -> tuple[Option, ...]:
        turn, taste, offers = self.means.turn, Taste(self.means.turn.empire), []
        standing = self.way(turn.standing(Topic.SETTLE, len(self.made)))
        for world in turn.deck.values():
            ways = self._ways(world) if world.world else []
            likeliest = ways[0].placement if ways else None
            if standing and standing.placement.card == world.id:
                ways = list({way.placement: way for way in (*ways, standing, *self._variations(standing))}.values())
            for rank, way in enumerate([*ways, *self._takeovers(world)]):
                choice = world.id if way.placement == likeliest else self._id(way.placement)
                detail = clauses(line.text for line in way.lines)
                option = Option(choice, verbatim(world.name), way.warning, detail, subject=way.placement)
                # What is given up is part of the price, and so is passing over a better way.
                pay = way.pay + self._sacrifice(way) + rank * world.cost
                offers.append(Offer(world, option, 0 if way.warning else taste.appeal(world, pay)))
        passing, *others = listed(named(PASS, further=bool(self.made)), offers, self.elsewhere)
        kept = self.suggested
        return (passing, *([] if kept == PASS else [Option(TOP_CARD, named(kept), subject=kept)]), *others)

    def read(self, choice: str) -> Placement | None:
        if choice in (NONE, TOP_CARD):
            return PASS if choice == NONE else None if self.suggested == PASS else self.suggested
        name, _, spelt = choice.partition(":")
        world = self.means.turn.deck.get(name)
        if world is None or not world.world:
            return None
        way = self.way(self._parsed(world, spelt)) if spelt else next(iter(self._ways(world)), None)
        return way.placement if way else None

    def spell(self, subject: Subject) -> str | None:
        if not isinstance(subject, Placement):
            return None
        if subject.card is None:
            return NONE if subject == PASS else TOP_CARD if subject == self.suggested else None
        likeliest = self.read(subject.card)
        if likeliest and (likeliest == subject or subject.how is None):
            return subject.card
        return self._id(subject) if self.way(subject) else None

    def _id(self, play: Placement) -> str:
        implied = self._implied(play)
        outlay = Outlay(tuple((Counter(play.discards) - Counter(implied)).elements()), play.extra)
        facts = {"by": play.by, "with": play.power, "from": play.owner, "replaces": play.replaces}
        parts = [f"{name}={value}" for name, value in facts.items() if value is not None]
        return f"{play.card}:{'+'.join([str(play.how), *parts, *outlay.parts])}"

    def _parsed(self, world: Card, spelt: str) -> Placement | None:
        how, *parts = spelt.split("+")
        told = [part for part in parts if part.partition("=")[0] in ("by", "with", "from", "replaces")]
        facts = {name: value for name, _, value in (part.partition("=") for part in told)}
        seats: dict[str | None, int | None] = {None: None, **{str(seat): seat for seat in range(len(self.table))}}
        if how not in tuple(How) or facts.get("from") not in seats:
            return None
        by, power, owner = facts.get("by"), facts.get("with"), seats[facts.get("from")]
        play = Placement(world.id, How(how), by=by, power=power, owner=owner, replaces=facts.get("replaces"))
        return self._giving_up(play, Outlay.read([part for part in parts if part not in told]))

    def _implied(self, play: Placement) -> list[str]:
        """The cards that give themselves up for it."""
        if play.by is None and play.power is None:
            return []
        attackers = (card.id for card, power in self._attackers if card.id == play.power and power.discards_itself)
        return [*islice(attackers, 1), *[str(play.by)] * isinstance(self.allowances.get(play.by), _DISCARDING)]

    def _giving_up(self, play: Placement, outlay: Outlay) -> Placement:
        discards = tuple(sorted((*outlay.discards, *self._implied(play))))
        return replace(play, discards=discards, extra=outlay.extra) if discards or outlay != NOTHING else play

    def _sacrifice(self, way: Way) -> float:
        outlay = Outlay(way.placement.discards, way.placement.extra)
        return 0 if outlay == NOTHING else self.means.sacrifice(outlay)

    # The ways that are listed.

    def _ways(self, world: Card) -> list[Way]:
        """From the hand. Legal ways come first, and among them those that give up least."""
        if world.id in self.means.now.tableau:
            return []
        plays = (play for by, power in self.allowances.items() for play in self._candidates(world, by, power))
        ways = [way for play in dict.fromkeys(plays) if (way := self.way(play))]
        if len(ways) > 1:
            ways.sort(key=self._reluctance)
        return ways

    def _reluctance(self, way: Way) -> tuple[bool, int, bool, float]:
        extra = way.placement.extra
        cards = way.pay + self.means.sacrifice(Outlay(extra=extra))
        return bool(way.warning), len(way.placement.discards), bool(extra.goods or extra.prestige), cards

    def _candidates(self, world: Card, by: str | None, power: FurtherPlay | None) -> Iterator[Placement]:
        hows = _HOWS[type(power)] if power else _USUAL
        if How.CONQUER in hows:
            for conqueror in [()] if world.military else self._conquerors:
                bare = self._giving_up(Placement(world.id, How.CONQUER, by=by), Outlay(conqueror))
                yield bare
                yield from self._boosted(bare, world)
        if How.PAY in hows and (not world.military or self._buyers):
            play = Placement(world.id, How.PAY_FOR_MILITARY if world.military else How.PAY, by=by)
            yield from (self._giving_up(play, outlay) for outlay in self._bargains)
        if How.FREE in hows:
            yield self._giving_up(Placement(world.id, How.FREE, by=by), NOTHING)
        if isinstance(power, ReplaceWorld):
            olds = (old for old in self._replaceable if power.allows(old, world))
            yield from (Placement(world.id, How.REPLACE, by=by, replaces=old.id) for old in olds)

    def _boosted(self, bare: Placement, world: Card) -> Iterator[Placement]:
        boosts = self.means.boosts(world)[1:]
        if boosts and (way := self.way(bare)):
            military, needed = self._conquest(way.means, bare, world)
            short = needed - total(military)
            enough = (boost for boost in boosts if boost.amount - boost.smallest < short <= boost.amount)
            tactics = (boost for boost in boosts if boost.outlay.extra == NOTHING.extra and world.military)
            yield from (_adding(bare, boost.outlay) for boost in (*tactics, *islice(enough, CHEAPEST_BOOSTS)))

    def _variations(self, chosen: Way) -> Iterator[Way]:
        """For the world that was chosen: other goods, and more military than it needs."""
        play, world = chosen.placement, self.means.turn.deck[str(chosen.placement.card)]
        others = self.means.with_other_goods(Outlay(play.discards, play.extra))
        plays = [replace(play, extra=outlay.extra) for outlay in others]
        if play.how is How.CONQUER:
            kept = tuple(card for card in play.discards if card not in self._tactics)
            bare = replace(play, discards=kept, extra=NOTHING.extra)
            plays += (_adding(bare, boost.outlay) for boost in self.means.boosts(world)[:MOST_BOOSTS])
        return (way for way in map(self.way, plays) if way)

    def _takeovers(self, world: Card) -> Iterator[Way]:
        for card, _ in self._attackers:
            for owner in (seat for seat, turn in enumerate(self.table) if world.id in turn.empire.tableau):
                for by in self.allowances:
                    play = Placement(world.id, How.TAKEOVER, by=by, power=card.id, owner=owner)
                    plays = (self._giving_up(play, Outlay(c)) for c in ([()] if world.military else self._conquerors))
                    standing = self.means.turn.standing(Topic.SETTLE, len(self.made))
                    yield from (way for each in plays if each != standing and (way := self.way(each)))

    @cached_property
    def _attackers(self) -> list[tuple[Card, TakeOver]]:
        if not self.means.turn.variant.takeovers:
            return []
        return list(dict.fromkeys(self.means.unused(TakeOver)))

    @cached_property
    def _tactics(self) -> set[str]:
        return {card.id for card, _ in self.means.discardable(DiscardForMilitary)}

    @cached_property
    def _ships(self) -> list[str]:
        return list(dict.fromkeys(card.id for card, _ in self.means.discardable(DiscardToSettleFree)))

    @cached_property
    def _conquering(self) -> dict[str, tuple[Card, DiscardToConquer]]:
        return {card.id: (card, power) for card, power in self.means.discardable(DiscardToConquer)}

    @property
    def _conquerors(self) -> list[tuple[str, ...]]:
        return [(card,) for card in self._conquering]

    @cached_property
    def _buyers(self) -> list[tuple[Card, PayForMilitary]]:
        """Two such powers do not add up: the best that fits is used."""
        return sorted(self.means.turn.empire.powers(PayForMilitary), key=lambda found: -found[1].discount)

    @cached_property
    def _bargains(self) -> list[Outlay]:
        goods = self.means.goods_to_spend(self.means.unused(SpendGoodToSettle))
        return [*(Outlay(extra=Extra(goods=spent)) for spent in goods), *(Outlay((ship,)) for ship in self._ships)]

    @cached_property
    def _replaceable(self) -> list[Card]:
        cards = self.means.turn.empire.cards
        return [card for card in cards if card.world and not card.military and card.id in self.means.now.tableau]

    # Any way, listed or not.

    def way(self, play: Subject | None) -> Way | None:
        """None if the rules have no such play. One that cannot be afforded has a warning."""
        if not isinstance(play, Placement) or play.card is None or play.by not in self.allowances:
            return None
        world, power = self.means.turn.deck[play.card], self.allowances[play.by]
        told = (play.power is not None, play.owner is not None, play.replaces is not None)
        if told != (play.how is How.TAKEOVER, play.how is How.TAKEOVER, play.how is How.REPLACE):
            return None
        if play.how not in (_HOWS[type(power)] if power else _USUAL) or world.id in self.means.now.tableau:
            return None
        outlay = Outlay(play.discards, play.extra)
        if (means := self.means.spending(outlay)) is None:
            return None
        way = self._priced(play, world, means.using(play.by) if play.by else means)
        if way is None:
            return None
        from_hand = play.how is not How.TAKEOVER and not isinstance(power, PlaceTopCard)
        warning = way.warning or too_few(from_hand + way.pay + play.extra.hand, self.means.now.hand)
        if play.by is None and outlay == NOTHING:
            return way._replace(warning=warning) if warning else way
        lines = [*way.lines, *self.means.lines(outlay)]
        if play.by and play.by not in play.discards:
            lines.append(Line(say("race.allowed-by", card=means.now.card(play.by).name)))
        warning = warning or lacking_prestige(self.means.now, play.extra.prestige)
        return way._replace(lines=tuple(lines), warning=warning, allowed_by=power)

    def _aids(self, play: Placement) -> list[str]:
        """The cards given up for the world itself, and not for military or for the play."""
        if not play.discards:
            return []
        chosen = (Counter(play.discards) - Counter(self._implied(play))).elements()
        return [card for card in chosen if card not in self._tactics]

    def _priced(self, play: Placement, world: Card, means: Means) -> Way | None:
        aids = self._aids(play)
        if play.how in (How.PAY, How.PAY_FOR_MILITARY):
            return self._paid(play, world, means, aids)
        if play.how in (How.FREE, How.REPLACE):
            return None if aids else self._free(play, world, means)
        # One card serves one non-military world.
        if len(aids) != (not world.military) or not all(map(self._conquering.__contains__, aids)):
            return None
        prestige = tuple((card.name, power.prestige) for card, power in map(self._conquering.__getitem__, aids))
        way = self._takeover(play, world, means) if play.how is How.TAKEOVER else self._conquered(play, world, means)
        return way._replace(prestige=(*way.prestige, *prestige)) if way and prestige else way

    def _paid(self, play: Placement, world: Card, means: Means, aids: list[str]) -> Way | None:
        turn, first, prestige = means.turn, list[Term](), list[Term]()
        if world.military != (play.how is How.PAY_FOR_MILITARY):
            return None
        if world.military:
            first += [(card.name, power.discount) for card, power in self._buyers if power.fits(world)][:1]
            if not first:
                return None
            first += turn.empire.terms(Figure.PAY_FOR_MILITARY_DISCOUNT)
            prestige = turn.empire.terms(Figure.PRESTIGE_FOR_PAYING)
        if aids:
            free = len(aids) == 1 and aids[0] in self._ships and world.good is not Good.ALIEN
            return Way(play, means, (Line(say("race.pay-nothing")),), prestige=tuple(prestige)) if free else None
        off = [*first, *turn.empire.terms(Figure.SETTLE_DISCOUNT, world), *turn.boost(3), *means.discounts]
        return Way(play, means, (payment(world, off),), price(world.cost, off), prestige=tuple(prestige))

    def _conquest(self, means: Means, play: Placement, world: Card) -> tuple[list[Term], int]:
        """The military, and the defense."""
        military = means.military(world)
        if isinstance(self.allowances[play.by], ConquerWithLeftovers):
            first = means.turn.deck[str(self.made[0].card)]
            powers = (power for _, power in means.turn.empire.powers(Military) if power.only)
            covered = sum(
                power.amount for power in powers if power.only and power.only(first) and not power.only(world)
            )
            military.append((first.name, -max(0, first.cost - covered)))
        return military, world.cost - sum(self._conquering[card][1].discount for card in self._aids(play))

    def _conquered(self, play: Placement, world: Card, means: Means) -> Way:
        terms, needed = self._conquest(means, play, world)
        military = total(terms)
        line = summed(say("race.conquer", military=military, defense=needed), terms)
        short = (
            say("race.warning.too-little-military", military=military, defense=needed) if military < needed else None
        )
        return Way(play, means, (line,), warning=short)

    def _free(self, play: Placement, world: Card, means: Means) -> Way | None:
        power = self.allowances[play.by]
        if isinstance(power, ReplaceWorld):
            old = next((old for old in self._replaceable if old.id == play.replaces), None)
            if old is None or not power.allows(old, world):
                return None
            prestige = ((means.now.card(str(play.by)).name, power.prestige),)
            line = Line(say("race.replace", world=old.name))
            return Way(play, means.having(means.now.without(old.id)), (line,), prestige=prestige)
        if isinstance(power, PlaceTopCard):
            allowed = not world.military
        else:
            buyable = not world.military or any(power.fits(world) for _, power in self._buyers)
            allowed = buyable and world.good is not Good.ALIEN
        return Way(play, means, (Line(say("race.pay-nothing")),)) if allowed else None

    def _takeover(self, play: Placement, world: Card, means: Means) -> Way | None:
        found = next(((card, power) for card, power in self._attackers if card.id == play.power), None)
        if found is None or play.owner is None or play.owner == self.seat:
            return None
        (card, power), owner = found, self.table[play.owner]
        if world.id not in owner.empire.tableau or not power.reaches(world, owner.empire.cards):
            return None
        if not all(self._conquering[aid][1].in_takeovers for aid in self._aids(play)):
            return None
        fee = int(power.target is Target.ANY_FOR_PRESTIGE)
        sums = total(attack(means, world, card, power)), total(defense(Means(owner, "settle", owner.empire), world))
        text = say("race.declare", player=player(play.owner), card=card.name, attack=sums[0], defense=sums[1])
        lines = (Line(text), *[Line(say("race.spend-prestige"))] * fee)
        after = means.using(card.id).having(means.now.gaining(-fee))
        return Way(play, after, lines, 0, lacking_prestige(means.now, fee), ((card.name, power.prestige),))


def _adding(play: Placement, outlay: Outlay) -> Placement:
    return replace(play, discards=tuple(sorted((*play.discards, *outlay.discards))), extra=outlay.extra)


def named(play: Placement, *, further: bool = False) -> Message:
    """An answer in a few words."""
    if play.card is None:
        return say("race.top-card-kept" if play.by else "race.no-further-world" if further else "race.no-world")
    name = all_sets(1)[play.card].name
    return say("race.takeover-of", world=name) if play.how is How.TAKEOVER else verbatim(name)
