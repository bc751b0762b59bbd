"""The ways to make one play in Settle, and what each costs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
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
from companion.games.race.rules.phases.placing import payment, price
from companion.games.race.rules.phases.spending import Means, Outlay, lacking_prestige
from companion.games.race.rules.subjects import NO_EXTRA, How, Placement, Subject
from companion.games.race.rules.turn import Line, Turn, summed, too_few
from companion.play.messages import Message, player, say, verbatim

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
    # By how much a takeover's attack is short of the defense, before either side adds anything.
    odds_against: int = 0


def attack(means: Means, world: Card, card: Card, power: TakeOver) -> list[Term]:
    rebels = power.per_rebel_world * sum(map(REBEL_MILITARY_WORLD, means.turn.empire.cards))
    return [*means.military(world), (card.name, rebels)]


def defense(means: Means, world: Card) -> list[Term]:
    own = say("race.worlds-defense"), world.cost
    return [own, *means.military(world), *means.turn.empire.terms(Figure.TAKEOVER_DEFENSE)]


def opening_defense(owner: Turn, world: Card) -> int:
    """As the phase begins, before the owner adds anything."""
    return total(defense(Means(owner, "settle", owner.empire), world))


@dataclass(frozen=True)
class Plays:
    """What a seat can do with its first play, or with one after those that it has `made`."""

    means: Means
    seat: int
    table: Sequence[Turn]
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
                return bool(self.replaceable)
        return first.card is not None

    def hows(self, by: str | None) -> frozenset[How]:
        power = self.allowances[by]
        return _HOWS[type(power)] if power else _USUAL

    def implied(self, play: Placement) -> list[str]:
        """The cards that give themselves up for it."""
        if play.by is None and play.power is None:
            return []
        cards = [card.id for card, power in self.attackers if card.id == play.power and power.discards_itself]
        if play.by and isinstance(self.allowances.get(play.by), _DISCARDING):
            cards.append(play.by)
        return cards

    @cached_property
    def attackers(self) -> list[tuple[Card, TakeOver]]:
        if not self.means.turn.variant.takeovers:
            return []
        return list(dict.fromkeys(self.means.unused(TakeOver)))

    @cached_property
    def tactics(self) -> set[str]:
        return {card.id for card, _ in self.means.discardable(DiscardForMilitary)}

    @cached_property
    def ships(self) -> list[str]:
        return list(dict.fromkeys(card.id for card, _ in self.means.discardable(DiscardToSettleFree)))

    @cached_property
    def conquering(self) -> dict[str, tuple[Card, DiscardToConquer]]:
        return {card.id: (card, power) for card, power in self.means.discardable(DiscardToConquer)}

    @cached_property
    def buyers(self) -> list[tuple[Card, PayForMilitary]]:
        """Two such powers do not add up: the best that fits is used."""
        return sorted(self.means.turn.empire.powers(PayForMilitary), key=lambda found: -found[1].discount)

    @cached_property
    def replaceable(self) -> list[Card]:
        cards = self.means.turn.empire.cards
        return [card for card in cards if card.world and not card.military and card.id in self.means.now.tableau]

    def way(self, play: Subject | None) -> Way | None:
        """None if the rules have no such play. One that cannot be afforded has a warning."""
        if not isinstance(play, Placement) or play.card is None or play.by not in self.allowances:
            return None
        world, power = self.means.turn.deck[play.card], self.allowances[play.by]
        told = (play.power is not None, play.owner is not None, play.replaces is not None)
        if told != (play.how is How.TAKEOVER, play.how is How.TAKEOVER, play.how is How.REPLACE):
            return None
        # A takeover's military is a question of its own.
        if play.how is How.TAKEOVER and (play.extra != NO_EXTRA or not self.tactics.isdisjoint(play.discards)):
            return None
        if play.how not in self.hows(play.by) or world.id in self.means.now.tableau:
            return None
        outlay = Outlay(play.discards, play.extra)
        if (means := self.means.spending(outlay)) is None:
            return None
        way = self._priced(play, world, means.using(play.by) if play.by else means)
        if way is None:
            return None
        from_hand = play.how is not How.TAKEOVER and not isinstance(power, PlaceTopCard)
        warning = way.warning or too_few(from_hand + way.pay + play.extra.hand, self.means.now.hand)
        if play.by is None and means is self.means:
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
        chosen = (Counter(play.discards) - Counter(self.implied(play))).elements()
        return [card for card in chosen if card not in self.tactics]

    def _priced(self, play: Placement, world: Card, means: Means) -> Way | None:
        aids = self._aids(play)
        if play.how in (How.PAY, How.PAY_FOR_MILITARY):
            return self._paid(play, world, means, aids)
        if play.how in (How.FREE, How.REPLACE):
            return None if aids else self._free(play, world, means)
        # One card serves one non-military world.
        if len(aids) != (not world.military) or not all(map(self.conquering.__contains__, aids)):
            return None
        prestige = tuple((card.name, power.prestige) for card, power in map(self.conquering.__getitem__, aids))
        way = self._takeover(play, world, means) if play.how is How.TAKEOVER else self._conquered(play, world, means)
        return way._replace(prestige=(*way.prestige, *prestige)) if way and prestige else way

    def _paid(self, play: Placement, world: Card, means: Means, aids: list[str]) -> Way | None:
        turn, first, prestige = means.turn, list[Term](), list[Term]()
        if world.military != (play.how is How.PAY_FOR_MILITARY):
            return None
        if world.military:
            first += [(card.name, power.discount) for card, power in self.buyers if power.fits(world)][:1]
            if not first:
                return None
            first += turn.empire.terms(Figure.PAY_FOR_MILITARY_DISCOUNT)
            prestige = turn.empire.terms(Figure.PRESTIGE_FOR_PAYING)
        if aids:
            free = set(aids) <= set(self.ships) and world.good is not Good.ALIEN
            return Way(play, means, (Line(say("race.pay-nothing")),), prestige=tuple(prestige)) if free else None
        off = [*first, *turn.empire.terms(Figure.SETTLE_DISCOUNT, world), *turn.boost(3), *means.discounts]
        return Way(play, means, (payment(world, off),), price(world.cost, off), prestige=tuple(prestige))

    def conquest(self, means: Means, play: Placement, world: Card) -> tuple[list[Term], int]:
        """The military, and the defense."""
        military = means.military(world)
        if isinstance(self.allowances[play.by], ConquerWithLeftovers):
            first = means.turn.deck[str(self.made[0].card)]
            powers = (power for _, power in means.turn.empire.powers(Military) if power.only)
            covered = sum(
                power.amount for power in powers if power.only and power.only(first) and not power.only(world)
            )
            military.append((first.name, -max(0, first.cost - covered)))
        return military, world.cost - sum(self.conquering[card][1].discount for card in self._aids(play))

    def _conquered(self, play: Placement, world: Card, means: Means) -> Way:
        terms, needed = self.conquest(means, play, world)
        military = total(terms)
        line = summed(say("race.conquer", military=military, defense=needed), terms)
        short = (
            say("race.warning.too-little-military", military=military, defense=needed) if military < needed else None
        )
        return Way(play, means, (line,), warning=short)

    def _free(self, play: Placement, world: Card, means: Means) -> Way | None:
        power = self.allowances[play.by]
        if isinstance(power, ReplaceWorld):
            old = next((old for old in self.replaceable if old.id == play.replaces), None)
            if old is None or not power.allows(old, world):
                return None
            prestige = ((means.now.card(str(play.by)).name, power.prestige),)
            line = Line(say("race.replace", world=old.name))
            return Way(play, means.having(means.now.without(old.id)), (line,), prestige=prestige)
        if isinstance(power, PlaceTopCard):
            allowed = not world.military
        else:
            buyable = not world.military or any(power.fits(world) for _, power in self.buyers)
            allowed = buyable and world.good is not Good.ALIEN
        return Way(play, means, (Line(say("race.pay-nothing")),)) if allowed else None

    def _takeover(self, play: Placement, world: Card, means: Means) -> Way | None:
        found = next(((card, power) for card, power in self.attackers if card.id == play.power), None)
        if found is None or play.owner is None or play.owner == self.seat:
            return None
        (card, power), owner = found, self.table[play.owner]
        if world.id not in owner.empire.tableau or not power.reaches(world, owner.empire.cards):
            return None
        if not all(self.conquering[aid][1].in_takeovers for aid in self._aids(play)):
            return None
        fee = int(power.target is Target.ANY_FOR_PRESTIGE)
        strength, resistance = total(attack(means, world, card, power)), opening_defense(owner, world)
        text = say("race.declare", player=player(play.owner), card=card.name, attack=strength, defense=resistance)
        lines = (Line(text), Line(say("race.spend-prestige"))) if fee else (Line(text),)
        return Way(
            play,
            means.using(card.id).having(means.now.gaining(-fee)),
            lines,
            warning=lacking_prestige(means.now, fee),
            prestige=((card.name, power.prestige),),
            odds_against=max(0, resistance - strength),
        )


def named(play: Placement, *, further: bool = False) -> Message:
    """An answer in a few words."""
    if play.card is None:
        return say("race.top-card-kept" if play.by else "race.no-further-world" if further else "race.no-world")
    name = all_sets(1)[play.card].name
    return say("race.takeover-of", world=name) if play.how is How.TAKEOVER else verbatim(name)
