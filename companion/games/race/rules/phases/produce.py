"""V. Produce."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from companion.games.race.cards.expansion_powers import BuyOwnGood, DrawPerTwoGoods, GatherGoods, TakeSavedCards
from companion.games.race.cards.facts import Card, Good, winnings
from companion.games.race.cards.powers import (
    DrawIfMost,
    DrawInProduce,
    DrawPerGood,
    DrawPerKind,
    Figure,
    ProduceGood,
    Situation,
)
from companion.games.race.rules.empire import Empire, Term, total
from companion.games.race.rules.phases.purchases import purchase
from companion.games.race.rules.phases.windfalls import WindfallChoices, names
from companion.games.race.rules.subjects import EarlyDraw, NamedKind, Subject, Windfalls
from companion.games.race.rules.turn import NONE, Line, Listed, Outcome, Question, Topic, Turn, drawn
from companion.play.messages import clauses, say, verbatim
from companion.play.protocol import Option

# For the prestige bonus.
BONUS_CARDS = 3


@dataclass
class _Production:
    turn: Turn
    # Once its goods have been gathered.
    empire: Empire
    # In tableau order. A world of no fixed kind has the kind that it produced.
    worlds: list[Card] = field(default_factory=list)
    # How many goods were paid for, and the worlds that those may be on.
    paid: int = 0
    payable: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    questions: list[Question[Subject]] = field(default_factory=list)

    def draws(self, worlds: Sequence[Card]) -> list[Term]:
        """As if nobody else produced."""
        situation = Situation(self.empire.cards, produced=worlds)
        return [*self.turn.boost(BONUS_CARDS), *self.empire.terms_in(Figure.DRAWN_IN_PRODUCE, situation)]

    @property
    def saved(self) -> int:
        return self.empire.saved if self.empire.saved and self.empire.powers(TakeSavedCards) else 0

    def cards_to_pay(self, more: Sequence[Card] = ()) -> int:
        """The card for a good may be one that this phase draws."""
        return self.empire.hand + self.saved + total(self.draws([*self.worlds, *more])) - self.paid


def play(turns: Sequence[Turn]) -> list[Outcome]:
    rivalry = any(power.good for turn in turns for _, power in turn.empire.powers(DrawIfMost))
    made = [_production(turn, rivalry=rivalry) for turn in turns]
    return [_outcome(own, [other for other in made if other is not own]) for own in made]


def _production(turn: Turn, *, rivalry: bool) -> _Production:
    made = _Production(turn, turn.empire)
    _gather(made)
    empire = made.empire
    made.worlds = [card for card, _ in empire.powers(ProduceGood) if card.id not in empire.goods]
    free = WindfallChoices(turn, empire, empire.hand).suggested
    choices = WindfallChoices(turn, empire, made.cards_to_pay(list(map(empire.card, free.worlds))))
    chosen: Windfalls = free
    if choices.has_choice:
        made.questions.append(question := turn.ask(Topic.WINDFALL, choices, free))
        chosen = question.subject or free
    made.worlds += map(empire.card, chosen.worlds)
    made.paid = choices.paid(chosen)
    made.payable = choices.payable(chosen) if made.paid else []
    for nth, (card, _) in enumerate(empire.powers(BuyOwnGood)):
        bought = purchase(turn, card, max(0, made.cards_to_pay()), nth) if card.id not in empire.goods else None
        made.questions += [bought] if bought else []
        if bought and bought.subject and bought.subject.bought:
            made.worlds, made.payable, made.paid = [*made.worlds, card], [*made.payable, card.id], made.paid + 1
    made.worlds.sort(key=lambda world: empire.tableau.index(world.id))
    for world in (world for world in made.worlds if world.any_kind):
        _name_kind(made, world, choices.kinds(chosen, world), rivalry=rivalry)
    return made


def _gather(made: _Production) -> None:
    for card, _ in made.empire.powers(GatherGoods):
        empire = made.empire
        if moved := [world for world in empire.goods if world != card.id and empire.card(world).good is card.good]:
            made.empire = empire.with_goods(card.id if world in moved else world for world in empire.goods)
            made.lines.append(Line(say("race.gather", n=len(moved), world=card.name), (names(empire, moved),)))


def _name_kind(made: _Production, world: Card, kinds: Sequence[Good], *, rivalry: bool) -> None:
    """It is asked only where somebody's draw depends on it."""
    worlds = {kind: [replace(each, good=kind) if each is world else each for each in made.worlds] for kind in kinds}
    draws = {kind: total(made.draws(produced)) for kind, produced in worlds.items()}
    chosen = NamedKind(max(kinds, key=draws.__getitem__))
    if len(set(draws.values())) > 1 or (len(kinds) > 1 and (rivalry or made.paid)):
        options = (Option(k, k.label, detail=say("race.cards", n=n), subject=NamedKind(k)) for k, n in draws.items())
        made.questions.append(question := made.turn.ask(Topic.KIND, Listed(NamedKind, options), chosen))
        chosen = question.subject or chosen
    made.worlds = worlds[chosen.kind]


def _early_draws(made: _Production) -> Iterator[Term]:
    """A draw that counts goods may be taken first, to pay for one of them, which it then leaves out."""
    # Programs that play the base game do not know this question.
    if not made.turn.variant.expansions:
        return
    payable = [world.id for world in made.worlds if world.id in made.payable]
    sets = [ids for count in range(made.paid + 1) for ids in combinations(payable, count)]
    for nth, (card, power) in enumerate(made.empire.powers(DrawInProduce) if made.paid else ()):
        if not isinstance(power, DrawPerGood | DrawPerKind | DrawPerTwoGoods) or isinstance(power, DrawIfMost):
            continue
        counted = {ids: [world for world in made.worlds if world.id not in ids] for ids in sets}
        cards = {ids: power.value(card, Situation(made.empire.cards, produced=counted[ids])) for ids in sets}
        options = [
            Option(
                ",".join(ids) or NONE,
                say("race.draw-early" if ids else "race.draw-last", card=card.name, worlds=names(made.empire, ids)),
                detail=say("race.cards", n=cards[ids]),
                subject=EarlyDraw(card.id, ids),
            )
            for ids in sets
            if not ids or cards[ids] < cards[()]
        ]
        if len(options) > 1:
            question = made.turn.ask(Topic.EARLY_DRAW, Listed(EarlyDraw, options), EarlyDraw(card.id), nth)
            made.questions.append(question)
            if question.subject and (ids := question.subject.left_out):
                yield say("race.draw-early", card=card.name, worlds=names(made.empire, ids)), cards[ids] - cards[()]


def _outcome(made: _Production, rivals: Sequence[_Production]) -> Outcome:
    empire, produced = made.empire, tuple(world.id for world in made.worlds)
    situation = Situation(
        empire.cards,
        produced=made.worlds,
        rivals_produced=[Counter(world.good for world in rival.worlds) for rival in rivals],
        rival_tableaus=[rival.empire.cards for rival in rivals],
    )
    draws = [*made.turn.boost(BONUS_CARDS), *empire.terms_in(Figure.DRAWN_IN_PRODUCE, situation), *_early_draws(made)]
    prestige = empire.terms_in(Figure.PRESTIGE_IN_PRODUCE, situation)
    goods = [Line(say("race.goods", n=len(produced)), (names(empire, produced),))] if produced else []
    gained = [line.text for line in goods]
    if total(draws) or made.saved or prestige:
        gained.append(winnings(0, total(draws) + made.saved, total(prestige)))
    payment = [Line(say("race.pay", n=made.paid))] if made.paid else []
    lines = [*made.lines, *goods, *payment, *drawn("race.draw", draws)]
    after = empire.with_goods(empire.goods + produced).drawing(total(draws) + made.saved - made.paid)
    if made.saved:
        savers = tuple(verbatim(card.name) for card, _ in empire.powers(TakeSavedCards))
        lines.append(Line(say("race.take-saved", n=made.saved), savers))
        after = replace(after, saved=0)
    return Outcome(
        empire=after.gaining(total(prestige)),
        headline=clauses(gained) if gained else say("race.nothing"),
        lines=(*lines, *drawn("race.gain-prestige", prestige)),
        questions=tuple(made.questions),
        pay=made.paid,
        draw=total(draws),
        take_saved=made.saved,
        produced=produced,
    )
