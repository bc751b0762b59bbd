"""IV. Consume: the sale, the plan, the gamble and the exchanges, each a question only where there is a choice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.games.race.cards.effects import Gain, added
from companion.games.race.cards.expansion_powers import CannotBeSold
from companion.games.race.cards.facts import PRICES, Good, winnings
from companion.games.race.cards.powers import Figure, Gamble, SellGood
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire, Term, total
from companion.games.race.rules.phases.consuming import taken
from companion.games.race.rules.phases.exchanges import Exchanges
from companion.games.race.rules.phases.plans import (
    best_gain_without,
    best_plan,
    goods_left,
    goods_powers,
    has_choice,
    is_whole,
    listed_plans,
    read,
    sale_price,
    spell,
)
from companion.games.race.rules.subjects import Consumption, Drafting, NamedKind, Plan, Sale, Subject, Use, Wager
from companion.games.race.rules.turn import Line, Listed, Outcome, Question, Topic, Turn, drawn, summed
from companion.play.messages import Message, clauses, say, verbatim
from companion.play.protocol import Option

# The option that starts building a plan step by step.
BUILD = "build"
# Cards more for every sale, with the prestige bonus of Trade.
PREMIUM = 3


def feeding(empire: Empire, use: Use) -> Message:
    goods = tuple(empire.card(world).name for world in use.goods)
    return say("race.feeding", card=empire.card(use.card).name, goods=goods, n=len(goods))


def multiplier(turn: Turn) -> int:
    """Of two, the greater applies."""
    if turn.boosted is Action.CONSUME_X2:
        return 3
    return 2 if Action.CONSUME_X2 in turn.bonus or turn.boosted else 1


def _trader(turn: Turn) -> Empire:
    return replace(turn.empire, premium=PREMIUM) if turn.boosted is Action.CONSUME_TRADE else turn.empire


def _trade_price(empire: Empire, world: str) -> list[Term]:
    return [*sale_price(empire, world), (say("race.prestige-bonus"), empire.premium)]


def sale(turn: Turn) -> tuple[str | None, Question[Sale] | None]:
    """The good sold for the Trade bonus. Suggested is the one that leads to most VP, then to most cards."""
    if Action.CONSUME_TRADE not in turn.bonus:
        return None, None
    empire, unsaleable = _trader(turn), {card.id for card, _ in turn.empire.powers(CannotBeSold)}
    prices = {world: total(_trade_price(empire, world)) for world in empire.goods if world not in unsaleable}
    if len(prices) < 2:
        return next(iter(prices), None), None
    later = best_gain_without(empire)

    def merit(world: str) -> tuple[int, int, int, int, bool]:
        vp, prestige, cards = later[world]
        return vp, prestige, cards + prices[world], -prices[world], empire.card(world).production

    options = (
        Option(world, verbatim(empire.card(world).name), detail=say("race.cards", n=price), subject=Sale(world))
        for world, price in sorted(prices.items(), key=lambda sold: -sold[1])
    )
    question = turn.ask(Topic.SALE, Listed(Sale, options), Sale(max(prices, key=merit)))
    return question.subject.world if question.subject else None, question


def selling(empire: Empire, world: str | None) -> Empire:
    return empire.without_goods([world]) if world else empire


def stock(turn: Turn) -> Empire:
    """The goods and powers that a plan has to work with."""
    return selling(_trader(turn), sale(turn)[0])


@dataclass(frozen=True, slots=True)
class _Plans:
    stock: Empire
    multiplier: int

    def options(self) -> tuple[Option, ...]:
        whole, start = [], goods_left(self.stock)
        for plan in listed_plans(self.stock):
            gain = start.gain(*plan)
            label = winnings(gain.vp * self.multiplier, gain.cards, gain.prestige)
            left = Counter(self.stock.goods) - Counter(taken(plan))
            if kept := tuple(self.stock.card(world).name for world in left.elements()):
                label = clauses([label, say("race.keeping", worlds=kept, n=len(kept))])
            detail = clauses(feeding(self.stock, use) for use in plan)
            whole.append(Option(spell(plan), label, detail=detail, subject=Consumption(plan)))
        return (*whole, Option(BUILD, say("race.build-plan"), subject=Drafting(())))

    def read(self, choice: str) -> Consumption | None:
        plan = read(choice)
        return Consumption(plan) if is_whole(self.stock, plan) else None

    def spell(self, subject: Subject) -> str | None:
        return spell(subject.plan) if isinstance(subject, Consumption) and is_whole(self.stock, subject.plan) else None


def _plan(turn: Turn, goods: Empire) -> tuple[Plan, Question[Consumption] | None]:
    if not goods.goods:
        return (), None
    best = best_plan(goods)
    if not has_choice(goods):
        return best, None
    question = turn.ask(Topic.CONSUME, _Plans(goods, multiplier(turn)), Consumption(best))
    return question.subject.plan if question.subject else best, question


def _gamble(turn: Turn) -> Question[Wager] | None:
    if not any(turn.empire.powers(Gamble)):
        return None
    options = (
        Option("lost", say("race.gamble-lost"), subject=Wager(won=False)),
        Option("won", say("race.gamble-won"), subject=Wager(won=True)),
    )
    return turn.ask(Topic.GAMBLE, Listed(Wager, options), Wager(won=False))


def _named_kind(turn: Turn, goods: Empire, world: str, power: SellGood) -> tuple[Gain, Question[NamedKind]]:
    """The price of a good of no fixed kind that a power sells."""
    prices = {kind: total(sale_price(goods, world, kind)) if power.trade_bonuses else PRICES[kind] for kind in Good}
    options = (
        Option(kind, kind.label, detail=say("race.cards", n=price + goods.premium), subject=NamedKind(kind))
        for kind, price in prices.items()
    )
    dearest = NamedKind(max(prices, key=prices.__getitem__))
    question = turn.ask(Topic.KIND, Listed(NamedKind, options), dearest)
    return Gain(cards=prices[(question.subject or dearest).kind] + goods.premium), question


def play(turns: Sequence[Turn]) -> list[Outcome]:
    return list(map(_consume, turns))


def _consume(turn: Turn) -> Outcome:
    empire, times = _trader(turn), multiplier(turn)
    multiplied = {1: (), 2: (say("race.doubled"),), 3: (say("race.tripled"),)}[times]
    lines: list[Line] = []
    gains: list[Gain] = []

    world, sale_question = sale(turn)
    if world:
        price = _trade_price(empire, world)
        gains.append(Gain(cards=total(price)))
        lines.append(summed(say("race.sell", world=empire.card(world).name, n=total(price)), price))

    plan, plan_question = _plan(turn, selling(empire, world))
    questions: list[Question[Subject] | None] = [sale_question, plan_question]
    sold = [world] if world else []
    consumed: list[str] = []
    start = goods_left(empire)
    for use in plan:
        gain, power = start.gain(use), goods_powers(empire.card(use.card))[use.power]
        if isinstance(power, SellGood) and empire.card(use.goods[0]).any_kind:
            gain, kind_question = _named_kind(turn, empire, use.goods[0], power)
            questions.append(kind_question)
        gains.append(gain)
        (sold if isinstance(power, SellGood) else consumed).extend(use.goods)
        why = (feeding(empire, use), *(multiplied if gain.vp else ()))
        lines.append(Line(winnings(gain.vp * times, gain.cards, gain.prestige), why))

    if unearned := empire.terms(Figure.VP_IN_CONSUME):
        line = summed(winnings(total(unearned) * times, 0), unearned)
        lines.append(Line(line.text, (*line.why, *multiplied)))
    questions.append(gamble := _gamble(turn))
    free = empire.terms(Figure.DRAWN_IN_CONSUME)
    free += [(card.name, 1) for card, _ in empire.powers(Gamble) if gamble and gamble.subject == Wager(won=True)]
    lines += drawn("race.draw", free)
    gained = added([*gains, Gain(vp=total(unearned), cards=total(free))])

    after = turn.empire.without_goods(sold + consumed).drawing(gained.cards).gaining(gained.prestige)
    exchanges = Exchanges(turn, after, times)
    exchanges.make(bonus_discards=turn.boosted is Action.CONSUME_TRADE)
    vp, draw = gained.vp * times + exchanges.vp, gained.cards + exchanges.draw
    return Outcome(
        empire=replace(exchanges.empire, chips=empire.chips + vp),
        headline=winnings(vp, draw, max(0, exchanges.empire.prestige - empire.prestige)),
        lines=(*lines, *exchanges.lines),
        questions=(*filter(None, questions), *exchanges.questions),
        draw=draw,
        vp=vp,
        sold=tuple(sold),
        consumed=tuple(consumed),
    )
