"""II. Develop."""

from collections.abc import Sequence
from functools import lru_cache

from companion.games.race.cards.catalogue import base_game
from companion.games.race.cards.facts import Card
from companion.games.race.cards.powers import DevelopDiscount, DrawAfterDeveloping, DrawBeforeDeveloping
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.appeal import Taste
from companion.games.race.rules.phases.placing import (
    Offer,
    held_by,
    less,
    listed,
    no_copy_left,
    paying,
    payment,
    price,
    shortfall,
)
from companion.games.race.rules.turn import NONE, Outcome, Term, Topic, Turn, drawn, total
from companion.play.messages import Message, say, verbatim
from companion.play.protocol import Option


def discounts(turn: Turn) -> list[Term]:
    powers = ((card.name, power.amount) for card, power in turn.empire.powers(DevelopDiscount))
    return [*turn.bonus_for(Action.DEVELOP, 1), *powers]


def _warning(empire: Empire, card: Card, pay: int) -> Message | None:
    return say("race.warning.second-copy") if card.id in empire.tableau else shortfall(empire.hand, pay)


@lru_cache(maxsize=16)
def _offers(empire: Empire, discount: int) -> tuple[Offer, ...]:
    taste, offers = Taste(empire), []
    for card in base_game(empire.edition).values():
        if not card.world:
            pay = max(0, card.cost - discount)
            option = Option(card.id, verbatim(card.name), _warning(empire, card, pay), paying(pay))
            offers.append(Offer(card, option, 0 if option.warning else taste.appeal(card, pay)))
    return tuple(offers)


def play(turn: Turn, rivals: Sequence[Turn]) -> Outcome:
    before: list[Term] = [(card.name, power.cards) for card, power in turn.empire.powers(DrawBeforeDeveloping)]
    after: list[Term] = [(card.name, power.cards) for card, power in turn.empire.powers(DrawAfterDeveloping)]
    off = discounts(turn)
    empire = turn.empire.drawing(total(before))
    catalogue = base_game(empire.edition)

    def options() -> tuple[Option, ...]:
        return listed(say("race.no-development"), _offers(empire, total(off)), held_by(rivals))

    def fits(choice: str) -> bool:
        return choice == NONE or (choice in catalogue and not catalogue[choice].world)

    question = turn.ask(Topic.DEVELOP, NONE, options, fits)
    first = drawn("race.draw-first", before)
    card = catalogue.get(question.choice or NONE)
    if card is None:
        cheaper = [less(say("race.developments-cost-less", n=total(off)), off)] if off else []
        return Outcome(
            empire=empire,
            headline=say("race.no-development"),
            lines=(*first, *cheaper, *drawn("race.draw-if-placing", after)),
            questions=(question,),
            draw_before=total(before),
        )
    pay = price(card.cost, off)
    return Outcome(
        empire=empire.placing(card).drawing(-1 - pay).drawing(total(after)),
        headline=verbatim(card.name),
        lines=(*first, payment(card, off), *drawn("race.draw", after)),
        questions=(question,),
        warning=no_copy_left(card, held_by(rivals)) or _warning(empire, card, pay),
        draw_before=total(before),
        pay=pay,
        draw=total(after),
        placed=card.id,
    )
