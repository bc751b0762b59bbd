"""IV. Consume: the sale, the plan, the gamble and the discards, each a question only where there is a choice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.games.race.cards.facts import winnings
from companion.games.race.cards.powers import DiscardForVP, Figure, Gamble, SellGood
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire, total
from companion.games.race.rules.phases.consuming import taken
from companion.games.race.rules.phases.plans import (
    best_gain_without,
    best_plans,
    goods_left,
    goods_powers,
    has_choice,
    is_whole,
    listed_plans,
    read,
    sale_price,
    spell,
)
from companion.games.race.rules.subjects import Consumption, Discards, Drafting, Plan, Sale, Subject, Use, Wager
from companion.games.race.rules.turn import Line, Listed, Outcome, Question, Topic, Turn, drawn, summed
from companion.play.messages import Message, clauses, say, verbatim
from companion.play.protocol import Option

# The option that starts building a plan step by step.
BUILD = "build"


def feeding(empire: Empire, use: Use) -> Message:
    goods = tuple(empire.card(world).name for world in use.goods)
    return say("race.feeding", card=empire.card(use.card).name, goods=goods, n=len(goods))


def multiplier(turn: Turn) -> int:
    return 2 if Action.CONSUME_X2 in turn.bonus else 1


def sale(turn: Turn) -> tuple[str | None, Question[Sale] | None]:
    """The good sold for the Trade bonus. Suggested is the one that leads to most VP, then to most cards."""
    empire = turn.empire
    if Action.CONSUME_TRADE not in turn.bonus or not empire.goods:
        return None, None
    if len(empire.goods) == 1:
        return empire.goods[0], None
    prices = {world: total(sale_price(empire, world)) for world in empire.goods}
    later = best_gain_without(empire)

    def merit(world: str) -> tuple[int, int, int, bool]:
        return later[world].vp, later[world].cards + prices[world], -prices[world], empire.card(world).production

    options = (
        Option(world, verbatim(empire.card(world).name), detail=say("race.cards", n=price), subject=Sale(world))
        for world, price in sorted(prices.items(), key=lambda sold: -sold[1])
    )
    question = turn.ask(Topic.SALE, Listed(Sale, options), Sale(max(prices, key=merit)))
    return question.subject.world if question.subject else None, question


def selling(empire: Empire, world: str | None) -> Empire:
    return empire.with_goods(good for good in empire.goods if good != world) if world else empire


def stock(turn: Turn) -> Empire:
    """The goods and powers that a plan has to work with."""
    return selling(turn.empire, sale(turn)[0])


@dataclass(frozen=True, slots=True)
class _Plans:
    stock: Empire
    multiplier: int

    def options(self) -> tuple[Option, ...]:
        whole, start = [], goods_left(self.stock)
        for plan in listed_plans(self.stock):
            gain = start.gain(*plan)
            label = winnings(gain.vp * self.multiplier, gain.cards)
            if kept := tuple(self.stock.card(world).name for world in self.stock.goods if world not in taken(plan)):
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
    best = best_plans(goods)[0]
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


def _discards(turn: Turn, hand: int) -> Question[Discards] | None:
    most = sum(power.up_to for _, power in turn.empire.powers(DiscardForVP))
    # An answer stands, with a warning, even if a later change leaves the counted hand empty.
    if not most or not (hand or (Topic.DISCARD, 0) in turn.answers):
        return None
    options = (
        Option(
            str(cards),
            say("race.discard-for-vp", n=cards) if cards else say("race.discard-none"),
            say("race.warning.too-few-cards", n=cards, hand=hand) if cards > hand else None,
            subject=Discards(cards),
        )
        for cards in range(most + 1)
    )
    return turn.ask(Topic.DISCARD, Listed(Discards, options), Discards(min(turn.empire.usual_discards, most, hand)))


def play(turns: Sequence[Turn]) -> list[Outcome]:
    return list(map(_consume, turns))


def _consume(turn: Turn) -> Outcome:
    empire = turn.empire
    lines: list[Line] = []
    vp = draw = 0

    world, sale_question = sale(turn)
    if world:
        price = sale_price(empire, world)
        draw += total(price)
        lines.append(summed(say("race.sell", world=empire.card(world).name, n=total(price)), price))

    plan, plan_question = _plan(turn, selling(empire, world))
    sold = [world] if world else []
    consumed: list[str] = []
    start = goods_left(empire)
    for use in plan:
        use_vp, _, use_cards = start.gain(use)
        vp, draw = vp + use_vp * multiplier(turn), draw + use_cards
        (sold if isinstance(goods_powers(empire.card(use.card))[use.power], SellGood) else consumed).extend(use.goods)
        doubled = (say("race.doubled"),) if use_vp and multiplier(turn) > 1 else ()
        lines.append(Line(winnings(use_vp * multiplier(turn), use_cards), (feeding(empire, use), *doubled)))

    gamble = _gamble(turn)
    free = empire.terms(Figure.DRAWN_IN_CONSUME)
    free += [(card.name, 1) for card, _ in empire.powers(Gamble) if gamble and gamble.subject == Wager(won=True)]
    draw += total(free)
    lines += drawn("race.draw", free)
    after = empire.with_goods(set(empire.goods).difference(sold, consumed)).drawing(draw)

    # Cards drawn earlier in the phase may be discarded, and their VP is never doubled.
    discards = _discards(turn, after.hand)
    discarded = discards.subject.cards if discards and discards.subject else 0
    if discarded:
        cards = tuple(verbatim(card.name) for card, _ in empire.powers(DiscardForVP))
        lines.append(Line(say("race.discard-for-vp", n=discarded), cards))
    if discards and discards.subject != discards.suggested:
        after = replace(after, usual_discards=discarded)
    vp += discarded

    return Outcome(
        empire=replace(after.drawing(-discarded), chips=empire.chips + vp),
        headline=winnings(vp, draw),
        lines=tuple(lines),
        questions=tuple(question for question in (sale_question, plan_question, gamble, discards) if question),
        draw=draw,
        vp=vp,
        sold=tuple(sold),
        consumed=tuple(consumed),
    )
