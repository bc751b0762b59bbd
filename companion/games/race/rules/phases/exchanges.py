"""What Consume offers beside goods: cards from hand and prestige, given up or staked for something else."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.games.race.cards.effects import NO_GAIN
from companion.games.race.cards.expansion_powers import Exchange, GambleWithAnte
from companion.games.race.cards.facts import Card, winnings
from companion.games.race.cards.powers import DiscardForVP
from companion.games.race.rules.empire import Empire
from companion.games.race.rules.phases.spending import lacking_prestige
from companion.games.race.rules.subjects import Ante, Discards, Exchanging, Stake, Subject
from companion.games.race.rules.turn import NONE, Line, Listed, Question, Topic, Turn, too_few
from companion.play.messages import Message, say, verbatim
from companion.play.protocol import Option

# For the prestige bonus of Trade.
BONUS_DISCARDS = 2


class _Offer(NamedTuple):
    card: Card
    # None is the gamble with a stake.
    power: Exchange | None = None
    nth: int = 0

    def order(self) -> tuple[int, int, bool]:
        """Those that bring cards, then the gamble, then those that bring prestige, and last those that bring VP."""
        gain = self.power.gain if self.power else NO_GAIN
        return -gain.cards, gain.vp, self.power is not None


@dataclass
class Exchanges:
    """One seat's, once its goods have been dealt with. Whatever it has drawn or gained by then can be used."""

    turn: Turn
    empire: Empire
    multiplier: int
    vp: int = 0
    draw: int = 0
    lines: list[Line] = field(default_factory=list)
    questions: list[Question[Subject]] = field(default_factory=list)

    def make(self, *, bonus_discards: bool) -> None:
        """One can pay for another, so each is asked as soon as it is affordable."""
        start = self.turn.empire
        offers = [_Offer(card, power, nth) for nth, (card, power) in enumerate(start.powers(Exchange))]
        offers += [_Offer(card) for card, _ in start.powers(GambleWithAnte)][:1]
        offers.sort(key=_Offer.order)
        while offers:
            offer = next((offer for offer in offers if not self._lack(offer.power)), offers[0])
            offers.remove(offer)
            card, power, nth = offer
            if power is None:
                self._ante(card)
            elif not self._lack(power) or self.turn.answered(Topic.EXCHANGE, nth):
                self._exchange(nth, card, power)
        self._discards(bonus=bonus_discards)

    def _lack(self, power: Exchange | None) -> Message | None:
        hand, prestige = (power.from_hand, power.from_prestige) if power else (1, 0)
        return too_few(hand, self.empire.hand) or lacking_prestige(self.empire, prestige)

    def _exchange(self, nth: int, card: Card, power: Exchange) -> None:
        vp, prestige, cards = power.gain.vp * self.multiplier, power.gain.prestige, power.gain.cards
        price = winnings(0, power.from_hand, power.from_prestige)
        label, name = say("race.exchange", price=price, gain=winnings(vp, cards, prestige)), verbatim(card.name)
        options = (
            Option(NONE, say("race.no-exchange", card=card.name), subject=Exchanging(card.id, used=False)),
            Option(card.id, label, self._lack(power), name, subject=Exchanging(card.id, used=True)),
        )
        usual = self.empire.usual_exchanges
        suggested = Exchanging(card.id, used=card.id in usual and not self._lack(power))
        question = self.turn.ask(Topic.EXCHANGE, Listed(Exchanging, options), suggested, nth)
        self.questions.append(question)
        used = question.subject == Exchanging(card.id, used=True)
        if question.subject != suggested:
            others = tuple(other for other in usual if other != card.id)
            self.empire = replace(self.empire, usual_exchanges=(*others, card.id) if used else others)
        if used:
            self.empire = self.empire.drawing(-power.from_hand).drawing(cards).gaining(prestige - power.from_prestige)
            self.vp, self.draw = self.vp + vp, self.draw + cards
            self.lines.append(Line(label, (name,)))

    def _ante(self, card: Card) -> None:
        if self._lack(None) and not self.turn.answered(Topic.ANTE):
            return
        labels = {Stake.SKIPPED: "race.no-gamble", Stake.WON: "race.gamble-won", Stake.LOST: "race.gamble-lost"}
        options = (
            Option(stake, say(key), None if stake is Stake.SKIPPED else self._lack(None), subject=Ante(stake))
            for stake, key in labels.items()
        )
        question = self.turn.ask(Topic.ANTE, Listed(Ante, options), Ante(Stake.SKIPPED))
        self.questions.append(question)
        if question.subject == Ante(Stake.WON):
            self.empire, self.draw = self.empire.drawing(1), self.draw + 1
            self.lines.append(Line(say("race.draw", n=1), (verbatim(card.name),)))
        elif question.subject == Ante(Stake.LOST):
            self.empire = self.empire.drawing(-1)
            self.lines.append(Line(say("race.discard", n=1), (verbatim(card.name),)))

    def _discards(self, *, bonus: bool) -> None:
        """Their VP is never doubled."""
        powers, hand = self.turn.empire.powers(DiscardForVP), self.empire.hand
        most = sum(power.up_to for _, power in powers) + (BONUS_DISCARDS if bonus else 0)
        if not most or not (hand or self.turn.answered(Topic.DISCARD)):
            return
        options = (
            Option(
                str(cards),
                say("race.discard-for-vp", n=cards) if cards else say("race.discard-none"),
                too_few(cards, hand),
                subject=Discards(cards),
            )
            for cards in range(most + 1)
        )
        suggested = Discards(min(self.empire.usual_discards, most, hand))
        question = self.turn.ask(Topic.DISCARD, Listed(Discards, options), suggested)
        self.questions.append(question)
        cards = question.subject.cards if question.subject else 0
        if question.subject != suggested:
            self.empire = replace(self.empire, usual_discards=cards)
        if cards:
            sources = tuple(verbatim(card.name) for card, _ in powers)
            if bonus:
                sources += (say("race.prestige-bonus"),)
            self.empire, self.vp = self.empire.drawing(-cards), self.vp + cards
            self.lines.append(Line(say("race.discard-for-vp", n=cards), sources))
