"""Takeovers: the attack as it is declared, and once all plays are made, prevention, defense and the result.

A question is only put once all that comes before it has been answered. Until then it is played as suggested.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from companion.games.race.cards.catalogue import start_worlds
from companion.games.race.cards.expansion_powers import PreventTakeover, TakeOver
from companion.games.race.cards.facts import Card, Special
from companion.games.race.cards.powers import DiscardForMilitary
from companion.games.race.rules.empire import Term, total
from companion.games.race.rules.phases.settling import Settling
from companion.games.race.rules.phases.spending import MOST_BOOSTS, NOTHING, Means, Outlay, lacking_prestige
from companion.games.race.rules.phases.ways import Way, attack, defense, opening_defense
from companion.games.race.rules.subjects import Prevention, Reinforcement, Subject
from companion.games.race.rules.turn import (
    NONE,
    Given,
    Line,
    Listed,
    Question,
    Takeover,
    TakeoverResult,
    Topic,
    Turn,
    summed,
    too_few,
)
from companion.play.messages import Message, clauses, player, say, verbatim
from companion.play.protocol import Option


@dataclass(frozen=True)
class _Attack:
    attacker: int
    defender: int
    world: Card
    card: Card
    power: TakeOver
    way: Way
    # The number of the attacker's play.
    nth: int

    @classmethod
    def of(cls, seat: Settling, way: Way, nth: int) -> "_Attack":
        play = way.placement
        card, power = next(found for found in seat.turn.empire.powers(TakeOver) if found[0].id == play.power)
        return cls(seat.seat, play.owner or 0, seat.turn.deck[str(play.card)], card, power, way, nth)

    def strength(self, means: Means) -> list[Term]:
        return attack(means, self.world, self.card, self.power)


@dataclass(frozen=True)
class _Reinforcements:
    """The temporary military that one side can add."""

    means: Means
    attack: _Attack
    # The attack and the defense, from what this side then has.
    sums: Callable[[Means], tuple[int, int]]
    defending: bool
    standing: Subject | None

    def subject(self, outlay: Outlay) -> Reinforcement:
        return Reinforcement(self.attack.world.id, self.attack.attacker, *outlay)

    def after(self, outlay: Outlay) -> Means | None:
        tactics = {card.id for card, _ in self.means.discardable(DiscardForMilitary)}
        return self.means.spending(outlay) if tactics.issuperset(outlay.discards) else None

    @cached_property
    def cheapest_win(self) -> Outlay | None:
        strength, resistance = self.sums(self.means)
        needed = strength - resistance + 1 if self.defending else resistance - strength
        return next((boost.outlay for boost in self.means.boosts(self.attack.world) if boost.amount >= needed), None)

    def options(self) -> tuple[Option, ...]:
        # The cheapest way to each amount, and then as many others as there is room for.
        boosts = self.means.boosts(self.attack.world)
        cheapest = {boost.amount: boost.outlay for boost in reversed(boosts)}
        outlays = [*cheapest.values(), *(boost.outlay for boost in boosts[: max(0, MOST_BOOSTS - len(cheapest))])]
        chosen = self.cheapest_win or NOTHING
        if isinstance(self.standing, Reinforcement) and self.spell(self.standing):
            chosen = Outlay(self.standing.discards, self.standing.extra)
        outlays += (chosen, *self.means.with_other_goods(chosen))
        return tuple(map(self._option, sorted(dict.fromkeys(outlays), key=self.means.sacrifice)))

    def _option(self, outlay: Outlay) -> Option:
        strength, resistance = self.sums(self.after(outlay) or self.means)
        lines = [line.text for line in self.means.lines(outlay)] or [say("race.add-nothing")]
        key = "race.attack-wins" if strength >= resistance else "race.defense-wins"
        detail, subject = say(key, attack=strength, defense=resistance), self.subject(outlay)
        return Option("+".join(outlay.parts) or NONE, clauses(lines), self.warning(outlay), detail, subject=subject)

    def warning(self, outlay: Outlay) -> Message | None:
        now = self.means.now
        return too_few(outlay.extra.hand, now.hand) or lacking_prestige(now, outlay.extra.prestige)

    def read(self, choice: str) -> Reinforcement | None:
        outlay = NOTHING if choice == NONE else Outlay.read(choice.split("+"))
        return self.subject(outlay) if self.after(outlay) else None

    def spell(self, subject: Subject) -> str | None:
        if not isinstance(subject, Reinforcement):
            return None
        outlay = Outlay(subject.discards, subject.extra)
        return "+".join(outlay.parts) or NONE if subject == self.subject(outlay) and self.after(outlay) else None


def _reinforce(seat: Settling, topic: Topic, nth: int, choices: _Reinforcements) -> Question[Reinforcement]:
    question = seat.turn.ask(topic, choices, choices.subject(choices.cheapest_win or NOTHING), nth)
    outlay = Outlay(question.subject.discards, question.subject.extra) if question.subject else NOTHING
    seat.lines += seat.means.lines(outlay)
    seat.warning = seat.warning or choices.warning(outlay)
    seat.means, seat.discard = choices.after(outlay) or seat.means, seat.discard + outlay.extra.hand
    return question


def declare(seat: Settling, way: Way, nth: int, table: Sequence[Turn]) -> None:
    """The attacker adds temporary military now, before anyone prevents or defends."""
    declared = _Attack.of(seat, way, nth)
    seat.declared.append((nth, way))
    resistance = opening_defense(table[declared.defender], declared.world)

    def sums(means: Means) -> tuple[int, int]:
        return total(declared.strength(means)), resistance

    standing = seat.turn.standing(Topic.ATTACK, nth)
    if standing or len(seat.means.boosts(declared.world)) > 1:
        choices = _Reinforcements(seat.means, declared, sums, False, standing)
        seat.questions.append(_reinforce(seat, Topic.ATTACK, nth, choices))


def _in_turn_order(seats: Sequence[Settling]) -> list[Settling]:
    """From the start world with the lowest number."""
    order = start_worlds()
    numbers = [order.index(home) if (home := seat.turn.empire.home) else len(order) for seat in seats]
    first = numbers.index(min(numbers))
    return [*seats[first:], *seats[:first]]


def resolve(seats: Sequence[Settling]) -> None:
    order = _in_turn_order(seats)
    attacks = [_Attack.of(seat, way, nth) for seat in order for nth, way in seat.declared]
    stopped: list[_Attack] = []
    for seat in order:
        stopped += _prevent(seats, seat, [each for each in attacks if each not in stopped])
    defended = dict.fromkeys(range(len(seats)), 0)
    for each in attacks:
        attacker, defender = seats[each.attacker], seats[each.defender]
        defender.attacked = True
        failed = any(t.result not in (TakeoverResult.TAKEN, TakeoverResult.DESTROYED) for t in attacker.takeovers)
        if each in stopped:
            _record(seats, each, TakeoverResult.PREVENTED)
        elif failed or each.world.id not in defender.empire.tableau:
            _record(seats, each, TakeoverResult.VOID)
        else:
            _defend(seats, each, defended[each.defender])
            _fight(seats, each)
        defended[each.defender] += 1


def _all_decided(seats: Sequence[Settling]) -> bool:
    return all(seat.decided for seat in seats)


def _prevent(seats: Sequence[Settling], seat: Settling, attacks: Sequence[_Attack]) -> list[_Attack]:
    """Suggested is to save a world of its own that nothing else can hold."""
    powers = seat.turn.empire.powers(PreventTakeover)
    if not powers or not attacks or not (seat.empire.prestige or seat.turn.answered(Topic.PREVENT)):
        return []
    options = [Option(NONE, say("race.prevent-none"), subject=Prevention(None))]
    for each in attacks:
        label = say("race.prevent", player=player(each.attacker), world=each.world.name)
        subject, warning = Prevention(each.world.id, each.attacker), lacking_prestige(seat.empire, 1)
        options.append(
            Option(f"{each.world.id}:{each.attacker}", label, warning, say("race.spend-prestige"), subject=subject)
        )
    own = (each for each in attacks if each.defender == seat.seat and seat.empire.prestige)
    lost = (each for each in own if _defenses(seats, each).cheapest_win is None)
    suggested = next((Prevention(each.world.id, each.attacker) for each in lost), Prevention(None))
    question = seat.turn.ask(Topic.PREVENT, Listed(Prevention, options), suggested)
    if _all_decided(seats):
        seat.questions.append(question)
    stopped = [each for each in attacks if question.subject == Prevention(each.world.id, each.attacker)][:1]
    if stopped:
        seat.empire, seat.attacked = seat.empire.gaining(-1), True
        seat.lines.append(Line(say("race.spend-prestige"), (verbatim(powers[0][0].name),)))
    return stopped


def _defenses(seats: Sequence[Settling], declared: _Attack, standing: Subject | None = None) -> _Reinforcements:
    strength = total(declared.strength(seats[declared.attacker].means))

    def sums(means: Means) -> tuple[int, int]:
        return strength, total(defense(means, declared.world))

    return _Reinforcements(seats[declared.defender].means, declared, sums, True, standing)


def _defend(seats: Sequence[Settling], declared: _Attack, nth: int) -> None:
    """The defender is asked only if the world would fall, and could still be held."""
    defender = seats[declared.defender]
    standing = defender.turn.standing(Topic.DEFENSE, nth)
    choices = _defenses(seats, declared, standing)
    if len(defender.means.boosts(declared.world)) == 1 and not (standing and choices.spell(standing)):
        return
    question = _reinforce(defender, Topic.DEFENSE, nth, choices)
    if choices.cheapest_win in (None, NOTHING) and not question.given:
        # Military that cannot change the result may still be added, by changing this answer.
        question = replace(question, given=Given(question.subject))
    if _all_decided(seats):
        defender.questions.append(question)


def _fight(seats: Sequence[Settling], declared: _Attack) -> None:
    attacker, defender, world = seats[declared.attacker], seats[declared.defender], declared.world
    sums = declared.strength(attacker.means), defense(defender.means, world)
    if total(sums[0]) < total(sums[1]):
        _record(seats, declared, TakeoverResult.HELD, sums)
        return
    _record(seats, declared, TakeoverResult.DESTROYED if declared.power.destroys else TakeoverResult.TAKEN, sums)
    if not declared.power.destroys:
        # It keeps its goods, and the cards under it.
        own, goods = attacker.empire, [world.id] * defender.empire.goods.count(world.id)
        saved = defender.empire.saved if Special.STARTS_BY_SAVING in world.special else own.saved
        attacker.empire = replace(own, tableau=(*own.tableau, world.id), saved=saved).with_goods((*own.goods, *goods))
        attacker.placements.append(world.id)
    defender.empire = defender.empire.without(world.id)
    attacker.after_world(world, list(declared.way.prestige), bonus=not declared.nth)


def _record(
    seats: Sequence[Settling],
    declared: _Attack,
    result: TakeoverResult,
    sums: tuple[list[Term], list[Term]] | None = None,
) -> None:
    attacker, defender, world = declared.attacker, declared.defender, declared.world
    text = say(f"race.takeover.{result}", attacker=player(attacker), defender=player(defender), world=world.name)
    takeover, lines = Takeover(attacker, defender, world.id, result, text), [Line(text)]
    if sums:
        strength, resistance = map(total, sums)
        first = summed(say("race.attack", n=strength), sums[0])
        second = summed(say("race.defense", n=resistance), sums[1])
        takeover = replace(takeover, attack=strength, defense=resistance, attack_line=first, defense_line=second)
        lines = [first, second, *lines]
    seats[attacker].takeovers.append(takeover)
    seats[attacker].lines += lines
    seats[defender].lines += lines
