"""II. Develop."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.games.race.cards.facts import Card
from companion.games.race.cards.powers import Figure
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire, Term, total
from companion.games.race.rules.phases.appeal import Taste
from companion.games.race.rules.phases.placing import (
    Offer,
    held_elsewhere,
    less,
    listed,
    no_copy_left,
    paying,
    payment,
    price,
    shortfall,
)
from companion.games.race.rules.subjects import PASS, Placement, Subject
from companion.games.race.rules.turn import NONE, Outcome, Topic, Turn, drawn
from companion.play.messages import Message, say, verbatim
from companion.play.protocol import Option


def discounts(turn: Turn, card: Card | None = None) -> list[Term]:
    return [*turn.bonus_for(Action.DEVELOP, 1), *turn.empire.terms(Figure.DEVELOP_DISCOUNT, card)]


def first_draw(empire: Empire) -> list[Term]:
    return empire.terms(Figure.DRAWN_BEFORE_DEVELOPING)


def _warning(empire: Empire, card: Card, pay: int) -> Message | None:
    return say("race.warning.second-copy") if card.id in empire.tableau else shortfall(empire.hand, pay)


@dataclass(frozen=True, slots=True)
class _Developments:
    turn: Turn
    # After the first draw.
    empire: Empire
    elsewhere: Counter[str]

    def options(self) -> tuple[Option, ...]:
        taste, offers = Taste(self.empire), []
        for card in self.turn.deck.values():
            if not card.world:
                pay = price(card.cost, discounts(self.turn, card))
                warning = _warning(self.empire, card, pay)
                option = Option(card.id, verbatim(card.name), warning, paying(pay), subject=Placement(card.id))
                offers.append(Offer(card, option, 0 if warning else taste.appeal(card, pay)))
        return listed(say("race.no-development"), offers, self.elsewhere)

    def read(self, choice: str) -> Placement | None:
        if choice == NONE:
            return PASS
        return Placement(choice) if choice in self.turn.deck and not self.turn.deck[choice].world else None

    def spell(self, subject: Subject) -> str | None:
        return subject.card or NONE if isinstance(subject, Placement) else None


def play(turns: Sequence[Turn]) -> list[Outcome]:
    return list(map(_develop, turns, held_elsewhere(turns)))


def _develop(turn: Turn, elsewhere: Counter[str]) -> Outcome:
    before = first_draw(turn.empire)
    empire = turn.empire.drawing(total(before))
    question = turn.ask(Topic.DEVELOP, _Developments(turn, empire, elsewhere), PASS)
    card = turn.deck[question.subject.card] if question.subject and question.subject.card else None
    off, after = discounts(turn, card), turn.empire.terms(Figure.DRAWN_AFTER_DEVELOPING, card)
    first = drawn("race.draw-first", before)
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
        warning=no_copy_left(card, elsewhere) or _warning(empire, card, pay),
        draw_before=total(before),
        pay=pay,
        draw=total(after),
        placed=card.id,
    )
