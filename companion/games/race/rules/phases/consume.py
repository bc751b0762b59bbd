"""IV. Consume: the sale, the plan, the gamble and the discards, each a question only where there is a choice."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from companion.games.race.cards.powers import DiscardForVP, DrawInConsume, Gamble, SellGood
from companion.games.race.cards.texts import winnings
from companion.games.race.rules.actions import Action
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.plans import (
    Plan,
    Use,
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
    taken,
)
from companion.games.race.rules.turn import Line, Outcome, Question, Term, Topic, Turn, drawn, summed, total
from companion.play.messages import Message, clauses, say, verbatim
from companion.play.protocol import Option

# The option that starts building a plan step by step.
BUILD = "build"
WON, LOST = "won", "lost"


def feeding(empire: Empire, use: Use) -> Message:
    goods = tuple(empire.card(world).name for world in use.goods)
    return say("race.feeding", card=empire.card(use.card).name, goods=goods, n=len(goods))


def multiplier(turn: Turn) -> int:
    return 2 if Action.CONSUME_X2 in turn.bonus else 1


def sale(turn: Turn) -> tuple[str | None, Question | None]:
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
        Option(world, verbatim(empire.card(world).name), detail=say("race.cards", n=price))
        for world, price in sorted(prices.items(), key=lambda sold: -sold[1])
    )
    question = turn.ask_among(Topic.SALE, max(prices, key=merit), options)
    return question.choice, question


def selling(empire: Empire, world: str | None) -> Empire:
    """What the powers have to work on. Hand and chips are left out, as no plan depends on them."""
    return Empire(empire.edition, empire.tableau, tuple(good for good in empire.goods if good != world))


def _plan(turn: Turn, stock: Empire) -> tuple[Plan, Question | None]:
    plans = best_plans(stock)
    if not has_choice(stock):
        return plans[0], None

    def options() -> tuple[Option, ...]:
        whole, start = [], goods_left(stock)
        for plan in listed_plans(stock):
            vp, _, cards = start.gain(*plan)
            label = winnings(vp * multiplier(turn), cards)
            if kept := tuple(stock.card(world).name for world in stock.goods if world not in taken(plan)):
                label = clauses([label, say("race.keeping", worlds=kept, n=len(kept))])
            whole.append(Option(spell(plan), label, detail=clauses(feeding(stock, use) for use in plan)))
        return (*whole, Option(BUILD, say("race.build-plan")))

    question = turn.ask(Topic.CONSUME, spell(plans[0]), options, lambda choice: is_whole(stock, read(choice)))
    return read(question.choice or ""), question


def _gamble(turn: Turn) -> Question | None:
    if not any(turn.empire.powers(Gamble)):
        return None
    options = (Option(LOST, say("race.gamble-lost")), Option(WON, say("race.gamble-won")))
    return turn.ask_among(Topic.GAMBLE, LOST, options)


def _discards(turn: Turn, hand: int) -> Question | None:
    most = sum(power.up_to for _, power in turn.empire.powers(DiscardForVP))
    # An answer stands, with a warning, even if a later change leaves the counted hand empty.
    if not most or not (hand or Topic.DISCARD in turn.answers):
        return None
    options = (
        Option(
            str(cards),
            say("race.discard-for-vp", n=cards) if cards else say("race.discard-none"),
            say("race.warning.too-few-cards", n=cards, hand=hand) if cards > hand else None,
        )
        for cards in range(most + 1)
    )
    return turn.ask_among(Topic.DISCARD, str(min(turn.empire.usual_discards, most, hand)), options)


def play(turn: Turn, _rivals: Sequence[Turn]) -> Outcome:
    return _play(turn)


@lru_cache(maxsize=32)
def _play(turn: Turn) -> Outcome:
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
    free: list[Term] = [(card.name, power.cards) for card, power in empire.powers(DrawInConsume)]
    free += [(card.name, 1) for card, _ in empire.powers(Gamble) if gamble and gamble.choice == WON]
    draw += total(free)
    lines += drawn("race.draw", free)
    after = empire.with_goods(set(empire.goods).difference(sold, consumed)).drawing(draw)

    # Cards drawn earlier in the phase may be discarded, and their VP is never doubled.
    discards = _discards(turn, after.hand)
    discarded = int(discards.choice or 0) if discards else 0
    if discarded:
        cards = tuple(verbatim(card.name) for card, _ in empire.powers(DiscardForVP))
        lines.append(Line(say("race.discard-for-vp", n=discarded), cards))
    if discards and discards.choice != discards.suggested:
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
