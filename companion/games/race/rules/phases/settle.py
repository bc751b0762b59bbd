"""III. Settle.

An option's id is a world's for the likeliest way to place it, or `world:way` for another.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.games.race.cards.facts import Card, Good, worlds
from companion.games.race.cards.powers import (
    DiscardForMilitary,
    DiscardToSettleFree,
    Figure,
    Military,
    PayForMilitary,
    SettleDiscount,
)
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire, Term, total
from companion.games.race.rules.phases.appeal import Taste
from companion.games.race.rules.phases.placing import (
    Offer,
    held_elsewhere,
    less,
    listed,
    no_copy_left,
    payment,
    price,
    shortfall,
)
from companion.games.race.rules.subjects import PASS, How, Placement, Subject
from companion.games.race.rules.turn import NONE, Line, Outcome, Topic, Turn, drawn, summed
from companion.play.messages import Message, clauses, say, verbatim
from companion.play.protocol import Option


class Way(NamedTuple):
    """One way to place a world."""

    placement: Placement
    lines: tuple[Line, ...]
    pay: int
    warning: Message | None

    @property
    def id(self) -> str:
        return f"{self.placement.card}:{'+'.join([str(self.placement.how), *self.placement.discards])}"


class _Worlds:
    """The worlds that a seat can place, and the ways."""

    def __init__(self, turn: Turn, elsewhere: Counter[str]) -> None:
        self._deck, self._empire, self._elsewhere = turn.deck, turn.empire, elsewhere
        self._tactics = turn.empire.powers(DiscardForMilitary)
        self._ships = [card for card, _ in turn.empire.powers(DiscardToSettleFree)]
        # Two such powers do not add up: one of them is used.
        self._buyer = max(turn.empire.powers(PayForMilitary), key=lambda found: found[1].discount, default=None)

    def options(self) -> tuple[Option, ...]:
        taste, offers = Taste(self._empire), []
        for world in self._deck.values():
            for rank, way in enumerate(self._ways(world.id)):
                choice, detail = way.id if rank else world.id, clauses(line.text for line in way.lines)
                option = Option(choice, verbatim(world.name), way.warning, detail, subject=way.placement)
                # A card given up is part of the price, and so is passing over a better way.
                pay = way.pay + sum(self._deck[card].cost + 1 for card in way.placement.discards) + rank * world.cost
                offers.append(Offer(world, option, 0 if way.warning else taste.appeal(world, pay)))
        return listed(say("race.no-world"), offers, self._elsewhere)

    def read(self, choice: str) -> Placement | None:
        if choice == NONE:
            return PASS
        world, _, named_way = choice.partition(":")
        return next((way.placement for way in self._ways(world) if way.id == choice or not named_way), None)

    def spell(self, subject: Subject) -> str | None:
        if not isinstance(subject, Placement):
            return None
        if subject.card is None:
            return NONE
        for rank, way in enumerate(self._ways(subject.card)):
            if way.placement == subject or subject.how is None:
                return way.id if rank else subject.card
        return None

    def way(self, placement: Placement | None) -> Way | None:
        ways = self._ways(placement.card) if placement and placement.card else []
        return next((way for way in ways if way.placement == placement), None)

    def _ways(self, world_id: str) -> list[Way]:
        """Legal ways come first, and among them those that give up least."""
        world = self._deck.get(world_id)
        if world is None or not world.world or world_id in self._empire.tableau:
            return []
        ways = list(self._conquests(world) if world.military else self._payments(world, How.PAY, []))
        if world.military and self._buyer and world.good is not Good.ALIEN:
            card, power = self._buyer
            ways += self._payments(world, How.PAY_FOR_MILITARY, [(card.name, power.discount)])
        return sorted(ways, key=lambda way: (bool(way.warning), len(way.placement.discards)))

    def _conquests(self, world: Card) -> Iterator[Way]:
        standing = self._empire.terms(Figure.MILITARY, world)
        for used in (self._tactics[:count] for count in range(len(self._tactics) + 1)):
            terms: list[Term] = [*standing, *((card.name, power.amount) for card, power in used)]
            military, defense = total(terms), world.cost
            line = summed(say("race.conquer", military=military, defense=defense), terms)
            way = self._way(world, How.CONQUER, line, 0, [card for card, _ in used])
            if military < defense:
                way = way._replace(warning=say("race.warning.too-little-military", military=military, defense=defense))
            yield way

    def _payments(self, world: Card, how: How, first: list[Term]) -> Iterator[Way]:
        off = first + self._empire.terms(Figure.SETTLE_DISCOUNT, world)
        yield self._way(world, how, payment(world, off), price(world.cost, off), [])
        if self._ships and world.good is not Good.ALIEN:
            yield self._way(world, how, Line(say("race.pay-nothing")), 0, self._ships[:1])

    def _way(self, world: Card, how: How, line: Line, pay: int, discards: list[Card]) -> Way:
        lines = (line, *(Line(say("race.give-up", card=card.name)) for card in discards))
        placement = Placement(world.id, how, tuple(card.id for card in discards))
        return Way(placement, lines, pay, shortfall(self._empire.hand, pay))


def militaries(empire: Empire) -> Iterator[Line]:
    """First against any world, then against each kind that has a power of its own."""
    for only in dict.fromkeys([None, *(power.only for _, power in empire.powers(Military))]):
        terms = empire.terms(Figure.MILITARY, only)
        if only:
            yield summed(say("race.military-against", n=total(terms), worlds=worlds(only)), terms)
        elif terms:
            yield summed(say("race.military", n=total(terms)), terms)


def _bargains(empire: Empire) -> Iterator[Line]:
    for only in dict.fromkeys([None, *(power.only for _, power in empire.powers(SettleDiscount))]):
        if terms := empire.terms(Figure.SETTLE_DISCOUNT, only):
            yield less(say("race.worlds-cost-less", n=total(terms), worlds=worlds(only)), terms)
    for card, _ in empire.powers(PayForMilitary):
        yield Line(say("race.may-pay-for-military"), (verbatim(card.name),))


def play(turns: Sequence[Turn]) -> list[Outcome]:
    return list(map(_settle, turns, held_elsewhere(turns)))


def _settle(turn: Turn, elsewhere: Counter[str]) -> Outcome:
    empire, choices = turn.empire, _Worlds(turn, elsewhere)
    after = turn.bonus_for(Action.SETTLE, 1) + empire.terms(Figure.DRAWN_AFTER_SETTLING)
    question = turn.ask(Topic.SETTLE, choices, PASS)
    way = choices.way(question.subject)
    if way is None or way.placement.card is None:
        lines = (*militaries(empire), *_bargains(empire), *drawn("race.draw-if-placing", after))
        return Outcome(empire=empire, headline=say("race.no-world"), lines=lines, questions=(question,))
    world = turn.deck[way.placement.card]
    for card in way.placement.discards:
        empire = empire.without(card)
    windfall = [Line(say("race.comes-with-good"))] if world.windfall else []
    return Outcome(
        empire=empire.placing(world).drawing(-1 - way.pay).drawing(total(after)),
        headline=verbatim(world.name),
        lines=(*way.lines, *drawn("race.draw", after), *windfall),
        questions=(question,),
        warning=no_copy_left(world, elsewhere) or way.warning,
        pay=way.pay,
        draw=total(after),
        placed=world.id,
    )
