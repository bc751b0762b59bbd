"""III. Settle: every seat's plays, and then the takeovers. `ways` has what one play can be."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.race.cards.expansion_powers import (
    FurtherPlay,
    GoodOnProductionWorld,
    PlaceTopCard,
    SaveWhenSettling,
)
from companion.games.race.cards.facts import Card, Special, worlds
from companion.games.race.cards.powers import Figure, Military, PayForMilitary, SettleDiscount
from companion.games.race.rules.empire import Empire, total
from companion.games.race.rules.phases import takeovers
from companion.games.race.rules.phases.placing import held_elsewhere, less, no_copy_left, own_prestige, saving
from companion.games.race.rules.phases.purchases import purchase
from companion.games.race.rules.phases.settling import Settling, draws
from companion.games.race.rules.phases.spending import Means
from companion.games.race.rules.phases.ways import Plays, Way, named
from companion.games.race.rules.phases.world_choices import WorldChoices
from companion.games.race.rules.subjects import PASS, How
from companion.games.race.rules.turn import Line, Outcome, Topic, Turn, drawn, summed
from companion.play.messages import say, verbatim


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
    seats = [_plays(turns, seat, elsewhere) for seat, elsewhere in enumerate(held_elsewhere(turns))]
    if any(seat.declared for seat in seats):
        takeovers.resolve(seats)
    return list(map(_outcome, seats))


def _plays(turns: Sequence[Turn], number: int, elsewhere: Counter[str]) -> Settling:
    turn = turns[number]
    seat = Settling(number, Means(turn, "settle", turn.empire))
    plays = Plays(seat.means, number, turns)
    while plays.allowances:
        nth, choices = len(plays.made), WorldChoices(plays, elsewhere)
        question = turn.ask(Topic.SETTLE, choices, choices.suggested, nth)
        seat.questions.append(question)
        chosen = question.subject or PASS
        if chosen == PASS and nth:
            break
        if way := plays.way(chosen):
            seat.means, seat.discard = way.means, seat.discard + chosen.extra.hand
            seat.lines += way.lines
            world = turn.deck[str(chosen.card)]
            if chosen.how is How.TAKEOVER:
                takeovers.declare(seat, way, nth, turns)
            else:
                seat.warning = seat.warning or no_copy_left(world, elsewhere)
                _place(seat, way, world, nth)
            seat.warning = seat.warning or way.warning
        elif chosen.by:
            seat.means, seat.draw = seat.means.using(chosen.by).having(seat.empire.drawing(1)), seat.draw + 1
        if chosen != PASS:
            seat.names.append(named(chosen))
        plays = replace(plays, means=seat.means, made=(*plays.made, chosen))
    return seat


def _place(seat: Settling, way: Way, world: Card, nth: int) -> None:
    turn, from_deck = seat.turn, isinstance(way.allowed_by, PlaceTopCard)
    saved = saving(turn.empire.powers(SaveWhenSettling), way.pay)
    seat.pay, seat.save, seat.lines = seat.pay + way.pay, seat.save + len(saved), seat.lines + saved
    seat.empire = seat.empire.placing(world).drawing(0 if from_deck else -1 - way.pay)
    if saved and Special.STARTS_BY_SAVING in seat.empire.specials:
        seat.empire = replace(seat.empire, saved=seat.empire.saved + len(saved))
    seat.placements.append(world.id)
    prestige, stocked = [*own_prestige(turn, world), *way.prestige], world.windfall
    if way.placement.how is How.REPLACE:
        seat.gain(prestige)
    else:
        stocked = stocked or (world.production and bool(turn.empire.powers(GoodOnProductionWorld)))
        stocked = stocked or (Special.GOOD_FOR_A_CARD in world.special and _buy_good(seat, world, nth))
        seat.after_world(world, prestige, bonus=not nth or from_deck)
    if stocked:
        seat.empire = seat.empire.with_goods((*seat.empire.goods, world.id))
        seat.lines.append(Line(say("race.comes-with-good")))


def _buy_good(seat: Settling, world: Card, nth: int) -> bool:
    question = purchase(seat.turn, world, seat.empire.hand, nth)
    seat.questions += [question] if question else []
    if not (question and question.subject and question.subject.bought):
        return False
    seat.empire, seat.discard = seat.empire.drawing(-1), seat.discard + 1
    seat.lines.append(Line(say("race.discard", n=1), (verbatim(world.name),)))
    return True


def _prospects(turn: Turn) -> Iterator[Line]:
    """For a seat that has played nothing."""
    yield from militaries(turn.empire)
    yield from _bargains(turn.empire)
    if turn.boosted:
        yield Line(say("race.settle-boost"), (say("race.prestige-bonus"),))
    for card, power in turn.empire.powers(FurtherPlay):
        yield Line(power.describe(), (verbatim(card.name),))
    yield from drawn("race.draw-if-placing", draws(turn, bonus=True))


def _outcome(seat: Settling) -> Outcome:
    names = seat.names or [named(PASS)]
    return Outcome(
        empire=seat.empire,
        headline=names[0] if len(names) == 1 else say("race.list", items=tuple(names)),
        lines=tuple(seat.lines or _prospects(seat.turn)),
        questions=tuple(seat.questions),
        warning=seat.warning,
        pay=seat.pay,
        draw=seat.draw,
        discard=seat.discard,
        save=seat.save,
        placements=tuple(seat.placements),
        takeovers=tuple(seat.takeovers),
        waits=bool(seat.declared) or seat.attacked,
    )
