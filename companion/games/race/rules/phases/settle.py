"""III. Settle.

An option is a world's id for the likeliest way to place it, or `world:way` for another.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from companion.games.race.cards.catalogue import base_game
from companion.games.race.cards.facts import Card, Good
from companion.games.race.cards.powers import (
    DiscardForMilitary,
    DiscardToSettleFree,
    DrawAfterSettling,
    Military,
    PayForMilitary,
    SettleDiscount,
)
from companion.games.race.cards.texts import worlds
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.appeal import Taste
from companion.games.race.rules.phases.placing import (
    Offer,
    held_by,
    less,
    listed,
    no_copy_left,
    payment,
    price,
    shortfall,
)
from companion.games.race.rules.turn import NONE, Line, Outcome, Term, Topic, Turn, drawn, summed, total
from companion.play.messages import Message, clauses, say, verbatim
from companion.play.protocol import Option


@dataclass(frozen=True)
class Way:
    """One way to place a world."""

    how: str
    line: Line
    pay: int = 0
    # Cards given up from the tableau.
    discards: tuple[Card, ...] = ()
    too_weak: Message | None = None

    @property
    def id(self) -> str:
        return "+".join([self.how, *(card.id for card in self.discards)])

    @property
    def lines(self) -> tuple[Line, ...]:
        return (self.line, *(Line(say("race.give-up", card=card.name)) for card in self.discards))

    @cached_property
    def detail(self) -> Message:
        return clauses(line.text for line in self.lines)

    def warning(self, hand: int) -> Message | None:
        return self.too_weak or shortfall(hand, self.pay)


def _settlers(empire: Empire) -> Empire:
    """Only the cards with a Settle power. They change seldom, so the ways that they open are worth keeping."""
    return Empire(empire.edition, tuple(card.id for card in empire.cards if card.has_power("settle")))


@lru_cache(maxsize=1024)
def _all_ways(settlers: Empire, world_id: str) -> list[Way]:
    world = settlers.card(world_id)
    if world.military:
        return [*_conquests(settlers, world), *_purchases(settlers, world)]
    return list(_payments(settlers, world, "pay", []))


def _ways(settlers: Empire, world: Card, hand: int) -> list[Way]:
    """Legal ways come first, and among them those that give up least."""
    found = _all_ways(settlers, world.id)
    return sorted(found, key=lambda way: (bool(way.warning(hand)), len(way.discards))) if found[1:] else found


def _conquests(empire: Empire, world: Card) -> Iterator[Way]:
    military: list[Term] = [
        (card.name, power.amount) for card, power in empire.powers(Military) if not power.only or power.only(world)
    ]

    def conquest(discards: tuple[Card, ...]) -> Way:
        line = summed(say("race.conquer", military=total(military), defense=world.cost), military)
        weak = say("race.warning.too-little-military", military=total(military), defense=world.cost)
        return Way("conquer", line, discards=discards, too_weak=weak if total(military) < world.cost else None)

    discards: tuple[Card, ...] = ()
    yield conquest(discards)
    for card, power in empire.powers(DiscardForMilitary):
        discards += (card,)
        military.append((card.name, power.amount))
        yield conquest(discards)


def _purchases(empire: Empire, world: Card) -> Iterator[Way]:
    # Two such powers do not add up: one of them is used.
    best = max(empire.powers(PayForMilitary), key=lambda found: found[1].discount, default=None)
    if best and world.good is not Good.ALIEN:
        yield from _payments(empire, world, "pay-for-military", [(best[0].name, best[1].discount)])


def _payments(empire: Empire, world: Card, how: str, first: list[Term]) -> Iterator[Way]:
    off = first + [
        (card.name, power.amount)
        for card, power in empire.powers(SettleDiscount)
        if not power.only or power.only(world)
    ]
    yield Way(how, payment(world, off), price(world.cost, off))
    ship = next((card for card, _ in empire.powers(DiscardToSettleFree)), None)
    if ship and world.good is not Good.ALIEN:
        yield Way(how, Line(say("race.pay-nothing")), discards=(ship,))


def _chosen(empire: Empire, choice: str) -> tuple[Card, Way] | None:
    world_id, _, way_id = choice.partition(":")
    world = base_game(empire.edition).get(world_id)
    if world is None or not world.world or world.id in empire.tableau:
        return None
    return next(((world, way) for way in _ways(_settlers(empire), world, empire.hand) if way_id in ("", way.id)), None)


@lru_cache(maxsize=32)
def _priced(settlers: Empire, hand: int) -> list[tuple[Card, Option, int]]:
    priced = []
    for world in base_game(settlers.edition).values():
        for rank, way in enumerate(_ways(settlers, world, hand) if world.world else ()):
            option = Option(
                f"{world.id}:{way.id}" if rank else world.id, verbatim(world.name), way.warning(hand), way.detail
            )
            # A card given up is part of the price, and so is passing over a better way.
            priced.append((world, option, way.pay + sum(card.cost + 1 for card in way.discards) + rank * world.cost))
    return priced


@lru_cache(maxsize=16)
def _offers(empire: Empire) -> tuple[Offer, ...]:
    taste = Taste(empire)
    return tuple(
        Offer(world, option, 0 if option.warning else taste.appeal(world, pay))
        for world, option, pay in _priced(_settlers(empire), empire.hand)
        if world.id not in empire.tableau
    )


def militaries(empire: Empire) -> Iterator[Line]:
    """First against any world, then against each kind that has a power of its own."""
    powers = empire.powers(Military)
    for only in dict.fromkeys([None, *(power.only for _, power in powers)]):
        terms: list[Term] = [(card.name, power.amount) for card, power in powers if power.only in (None, only)]
        if only:
            yield summed(say("race.military-against", n=total(terms), worlds=worlds(only)), terms)
        elif terms:
            yield summed(say("race.military", n=total(terms)), terms)


def _bargains(empire: Empire) -> Iterator[Line]:
    discounts = empire.powers(SettleDiscount)
    for only in dict.fromkeys([None, *(power.only for _, power in discounts)]):
        if terms := [(card.name, power.amount) for card, power in discounts if power.only in (None, only)]:
            yield less(say("race.worlds-cost-less", n=total(terms), worlds=worlds(only)), terms)
    for card, _ in empire.powers(PayForMilitary):
        yield Line(say("race.may-pay-for-military"), (verbatim(card.name),))


def play(turn: Turn, rivals: Sequence[Turn]) -> Outcome:
    empire = turn.empire
    after = turn.bonus_for(Action.SETTLE, 1)
    after += [(card.name, power.cards) for card, power in empire.powers(DrawAfterSettling)]
    question = turn.ask(
        Topic.SETTLE,
        NONE,
        lambda: listed(say("race.no-world"), _offers(turn.empire), held_by(rivals)),
        lambda choice: choice == NONE or _chosen(turn.empire, choice) is not None,
    )
    chosen = _chosen(empire, question.choice or NONE)
    if chosen is None:
        lines = (*militaries(empire), *_bargains(empire), *drawn("race.draw-if-placing", after))
        return Outcome(empire=empire, headline=say("race.no-world"), lines=lines, questions=(question,))
    world, way = chosen
    for card in way.discards:
        empire = empire.without(card.id)
    windfall = [Line(say("race.comes-with-good"))] if world.windfall else []
    return Outcome(
        empire=empire.placing(world).drawing(-1 - way.pay).drawing(total(after)),
        headline=verbatim(world.name),
        lines=(*way.lines, *drawn("race.draw", after), *windfall),
        questions=(question,),
        warning=no_copy_left(world, held_by(rivals)) or way.warning(turn.empire.hand),
        pay=way.pay,
        draw=total(after),
        placed=world.id,
    )
