"""How far a seat's chips and prestige could be from what is counted, given the answers that were only assumed.

An answer is assumed unless its own player gave it, somebody chose it at the table, or the camera saw it. What earns
chips and leaves no trace on the table has no suggestion the first time, so that it cannot be assumed unnoticed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.games.race.cards.effects import Gain
from companion.games.race.cards.expansion_powers import DiscardBeforeExploring, Exchange, ProduceOnOtherWindfall
from companion.games.race.cards.powers import DiscardForVP, ProduceOnWindfall
from companion.games.race.rules import upkeep
from companion.games.race.rules.actions import Action, Phase
from companion.games.race.rules.empire import Doubt
from companion.games.race.rules.phases import consume
from companion.games.race.rules.phases.consuming import taken
from companion.games.race.rules.phases.exchanges import BONUS_DISCARDS
from companion.games.race.rules.phases.plan_search import BEST_FEW
from companion.games.race.rules.phases.plans import (
    best_gain_without,
    best_gains,
    best_plan,
    best_plans,
    gains,
    has_choice,
)
from companion.games.race.rules.subjects import Consumption, Discards, Exchanging, Purchase, Subject
from companion.games.race.rules.turn import PLACEMENTS, Outcome, Question, Topic, Turn


def weighed(phase: Phase, turn: Turn, outcome: Outcome) -> Outcome:
    """The outcome with the doubt that it leaves, and with no suggestion for what must be asked outright."""
    seat = _Seat(turn, outcome, turn.empire.doubt)
    if phase is Phase.EXPLORE:
        seat.explore()
    elif phase is Phase.CONSUME:
        seat.consume()
    elif phase is Phase.PRODUCE:
        seat.produce()
    seat.buy_goods()
    questions = tuple(map(seat.outright, outcome.questions))
    doubt = replace(seat.doubt, hand=seat.loose_hand)
    if doubt == outcome.empire.doubt and questions == outcome.questions:
        return outcome
    return replace(outcome, empire=replace(outcome.empire, doubt=doubt), questions=questions)


def with_rewards_in_doubt(empires: upkeep.Empires) -> upkeep.Empires:
    """As a round begins. Where prestige is in doubt, so is who has just had the leader's chip."""
    if not any(empire.doubt.prestige for empire in empires):
        return empires
    least = [max(0, empire.prestige - empire.doubt.prestige.fewer) for empire in empires]
    most = [empire.prestige + empire.doubt.prestige.more for empire in empires]
    found = []
    for seat, (empire, reward) in enumerate(zip(empires, upkeep.rewards(empires), strict=True)):
        surely = least[seat] >= max(1, *most[:seat], *most[seat + 1 :])
        possibly = most[seat] >= max(1, *least[:seat], *least[seat + 1 :])
        chips = empire.doubt.chips.allowing(surely - reward.vp, possibly - reward.vp)
        found.append(replace(empire, doubt=replace(empire.doubt, chips=chips)))
    return tuple(found)


def _is_assumed(question: Question[Subject] | None) -> bool:
    given = question.given if question else None
    return question is not None and (given is None or given.subject is None or given.unchecked)


def _results(found: Sequence[Gain]) -> list[Gain]:
    """Only the best few are searched for, so where there may be more, one of them may be to gain nothing."""
    return list(found) if len(found) < BEST_FEW else [*found, Gain()]


@dataclass
class _Seat:
    turn: Turn
    outcome: Outcome
    doubt: Doubt

    def question(self, topic: Topic, nth: int = 0) -> Question[Subject] | None:
        return next((each for each in self.outcome.questions if (each.topic, each.nth) == (topic, nth)), None)

    @property
    def loose_hand(self) -> bool:
        """Whether the hand may be larger than it is counted, and so allow what was not even offered."""
        before = self.turn.empire.doubt
        others = (question for question in self.outcome.questions if question.topic not in PLACEMENTS)
        return before.hand or bool(before.goods) or any(map(_is_assumed, others))

    def allow(self, chips: Sequence[int] = (), prestige: Sequence[int] = ()) -> None:
        """Other answers would have given so many more, or fewer."""
        doubt = self.doubt
        self.doubt = replace(doubt, chips=doubt.chips.allowing(*chips), prestige=doubt.prestige.allowing(*prestige))

    def doubt_goods(self, worlds: set[str]) -> None:
        self.doubt = replace(self.doubt, goods=tuple(w for w in self.outcome.empire.tableau if w in worlds))

    def outright(self, question: Question[Subject]) -> Question[Subject]:
        source = self._unseen_gain(question)
        if source is None or source in self.doubt.told:
            return question
        if question.given is None:
            return replace(question, suggested=None, choice=None)
        self.doubt = replace(self.doubt, told=(*self.doubt.told, source))
        return question

    def _unseen_gain(self, question: Question[Subject]) -> str | None:
        """A name for what the question offers. A second card that takes discards makes it a new offer."""
        if question.topic is Topic.EXCHANGE:
            card, power = self.turn.empire.powers(Exchange)[question.nth]
            return card.id if power.gain.vp or power.gain.prestige or power.from_prestige else None
        if question.topic in (Topic.DISCARD, Topic.EXPLORE):
            return f"{question.topic}/{len(question.options) - 1}"
        return None

    def _discards(self, topic: Topic, most: int) -> tuple[int, ...]:
        question = self.question(topic)
        if question is None:
            return (most,) if self.loose_hand else ()
        cards = question.subject.cards if isinstance(question.subject, Discards) else 0
        return (-cards, most - cards) if _is_assumed(question) else ()

    def explore(self) -> None:
        self.allow(prestige=self._discards(Topic.EXPLORE, len(self.turn.empire.powers(DiscardBeforeExploring))))

    def consume(self) -> None:
        self._consume_goods()
        for nth, (_, power) in enumerate(self.turn.empire.powers(Exchange)):
            self._exchange(self.question(Topic.EXCHANGE, nth), power)
        most = sum(power.up_to for _, power in self.turn.empire.powers(DiscardForVP))
        self.allow(self._discards(Topic.DISCARD, most + BONUS_DISCARDS * (self.turn.boosted is Action.CONSUME_TRADE)))

    def _exchange(self, question: Question[Subject] | None, power: Exchange) -> None:
        affordable = self.doubt.prestige.more > 0 if power.from_prestige else self.loose_hand
        if _is_assumed(question) or (question is None and affordable):
            sign = -1 if question and isinstance(question.subject, Exchanging) and question.subject.used else 1
            chips, prestige = power.gain.vp * consume.multiplier(self.turn), power.gain.prestige - power.from_prestige
            self.allow([sign * chips], [sign * prestige])

    def _consume_goods(self) -> None:
        turn, doubtful = self.turn, set(self.doubt.goods)
        sale, plan = self.question(Topic.SALE), self.question(Topic.CONSUME)
        any_sale = _is_assumed(sale) or (sale is None and bool(doubtful) and Action.CONSUME_TRADE in turn.bonus)
        if not any_sale:
            doubtful -= {consume.sale(turn)[0]}
        if not any_sale and not _is_assumed(plan) and (plan or not doubtful):
            self.doubt_goods(doubtful - {*self.outcome.sold, *self.outcome.consumed})
            return
        stock = consume.stock(turn)
        start = turn.empire if any_sale else stock
        fullest = start.with_goods([*start.goods, *doubtful.difference(start.goods)])
        barest = start.with_goods(world for world in start.goods if world not in doubtful)
        if plan is None or _is_assumed(plan):
            chosen = plan.subject.plan if plan and isinstance(plan.subject, Consumption) else best_plan(stock)
            gained, times = gains(stock, chosen), consume.multiplier(turn)
            others = _results([gains(stock, each) for each in best_plans(stock)])
            if any_sale:
                others += [*best_gain_without(fullest).values(), Gain()]
            elif doubtful:
                others += [*_results(best_gains(fullest)), *_results(best_gains(barest))]
            self.allow([times * (g.vp - gained.vp) for g in others], [g.prestige - gained.prestige for g in others])
        # Its gains often show that there is a choice, without a search for its plans.
        any_plan = any_sale or (bool(doubtful) and len(best_gains(fullest)) > 1) or has_choice(fullest)
        gone = set() if any_plan else set(taken(best_plan(fullest)))
        if any_plan or len(gone & doubtful) > 1:
            self.doubt_goods(set(fullest.goods))
        else:
            # Without the doubtful good, a power that takes two may have left the other.
            self.doubt_goods((doubtful - gone) | (set(barest.goods) - set(taken(best_plan(barest)))) & gone)

    def produce(self) -> None:
        empire, question = self.turn.empire, self.question(Topic.WINDFALL)
        doubtful = {world for world in self.doubt.goods if not empire.card(world).production}
        fills = Action.PRODUCE in self.turn.bonus or empire.powers(ProduceOnWindfall)
        if _is_assumed(question) or (doubtful and not question and (fills or empire.powers(ProduceOnOtherWindfall))):
            doubtful |= {card.id for card in empire.cards if card.windfall and card.id not in empire.goods}
        self.doubt_goods(doubtful)

    def buy_goods(self) -> None:
        offers = (question.subject for question in self.outcome.questions if _is_assumed(question))
        if worlds := {offer.onto for offer in offers if isinstance(offer, Purchase)}:
            self.doubt_goods({*self.doubt.goods, *worlds})
